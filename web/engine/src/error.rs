//! JavaScript gets nothing of an error but its message, so any kind will do.

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
