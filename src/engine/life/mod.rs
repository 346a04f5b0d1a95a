//! Life and death.
