//! Typed access to the settings.
