//! Reading a request's fields, with errors that name the field.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// The most characters of a message. One that quotes a long value is cut.
const MESSAGE_LENGTH: usize = 400;

/// What is wrong with a field.
pub struct Fault {
    field: String,
    message: String,
}

impl Fault {
    pub fn new(field: &str, message: impl Display) -> Self {
        let cut = |text: &str| text.chars().take(MESSAGE_LENGTH).collect();
        Self { field: cut(field), message: cut(&message.to_string()) }
    }

    /// The reply that ends the request `id`.
    pub fn error(&self, id: &Value) -> Value {
        self.reply("error", id)
    }

    /// The reply that only remarks on the request `id`.
    pub fn warning(&self, id: &Value) -> Value {
        self.reply("warning", id)
    }

    fn reply(&self, kind: &str, id: &Value) -> Value {
        let mut reply = json!({kind: self.message, "field": self.field});
        if !id.is_null() {
            reply["id"] = id.clone();
        }
        reply
    }
}

/// The fields that have not been read yet. A null counts as a missing field.
pub struct Fields(pub Map<String, Value>);

impl Fields {
    pub fn optional<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Fault> {
        let value = self.0.remove(name).map_or(Value::Null, with_whole_numbers);
        serde_json::from_value(value).map_err(|cause| Fault::new(name, format!("{name}: {cause}")))
    }

    pub fn required<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Fault> {
        self.optional(name)?.ok_or_else(|| Fault::new(name, format!("{name} is missing")))
    }

    pub fn or_default<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T, Fault> {
        Ok(self.optional(name)?.unwrap_or_default())
    }
}

/// JSON has one kind of number, so `19.0` has to pass for `19`.
fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_whole_numbers).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (name, with_whole_numbers(value))).collect()
        }
        _ => match value.as_f64() {
            Some(number) if value.is_f64() && number == number as i64 as f64 => {
                json!(number as i64)
            }
            _ => value,
        },
    }
}
