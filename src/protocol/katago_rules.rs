//! The rules of a query, for clients that should get an answer even if they ask for unknown ones.

use serde_json::Value;

use crate::go::Rules;

/// The rules that a name or KataGo's rules object gives. Whatever is not understood is left out,
/// with a warning: an unknown name gives the `default` rules.
pub fn nearest_rules(value: &Value, default: Rules) -> (Rules, Option<String>) {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let cause = match text.parse() {
        Ok(rules) => return (rules, None),
        Err(cause) => cause,
    };
    let parse = |object: Value| object.to_string().parse::<Rules>().ok();
    let nearest = match value.as_object() {
        Some(object) => {
            let fields = object.iter().map(|(key, value)| (key, value.clone()));
            parse(
                fields.filter(|field| parse(Value::from_iter([field.clone()])).is_some()).collect(),
            )
        }
        None => Rules::within(&text),
    };
    let rules = nearest.unwrap_or(default);
    (rules, Some(format!("{cause}; using {rules}")))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_is_not_understood_gives_the_nearest_rules_and_a_warning() {
        for (value, expected, warns) in [
            (json!("new zealand"), Rules::NewZealand, false),
            (json!({"suicide": false}), Rules::Cgos, false),
            (json!({"suicide": false, "ko": "SPIGHT"}), Rules::Cgos, true),
            (json!("Japanese (1989)"), Rules::Japanese, true),
            (json!("simple ko"), Rules::Aga, true),
            (json!(7), Rules::Aga, true),
        ] {
            let (rules, warning) = nearest_rules(&value, Rules::Aga);
            assert_eq!((rules, warning.is_some()), (expected, warns), "{value}");
        }
    }
}
