use serde_json::{Value, json};

use super::*;

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

#[test]
fn names_round_trip_and_other_spellings_are_understood() {
    for named in Rules::all() {
        assert_eq!(named.to_string().parse::<Rules>().unwrap(), named);
    }
    assert_eq!(rules("New_Zealand"), Rules::NewZealand);
    assert_eq!(rules("Tromp Taylor"), Rules::TrompTaylor);
    assert_eq!(rules("stone_scoring").tax(), Tax::All);
    assert!(rules("AGA-button").has_button());
    assert!("chess".parse::<Rules>().unwrap_err().to_string().contains("chinese"));
}

#[test]
fn every_combination_of_fields_comes_back_as_given() {
    let flag = || vec![json!(false), json!(true)];
    let words = |words: &str| words.split(' ').map(Value::from).collect::<Vec<_>>();
    let fields = [
        ("ko", words("SIMPLE POSITIONAL SITUATIONAL")),
        ("scoring", words("AREA TERRITORY")),
        ("tax", words("NONE SEKI ALL")),
        ("whiteHandicapBonus", words("0 N-1 N")),
        ("suicide", flag()),
        ("hasButton", flag()),
        ("friendlyPassOk", flag()),
    ];
    for mut number in 0..432 {
        let mut object = json!({});
        for (key, values) in &fields {
            object[key] = values[number % values.len()].clone();
            number /= values.len();
        }
        let parsed = rules(&object.to_string());
        assert_eq!(parsed.to_json(), object);
        assert_eq!(rules(&parsed.to_string()), parsed);
    }
}

#[test]
fn the_compact_form_removes_dead_stones_unless_it_says_otherwise() {
    for text in
        ["koPOSITIONALscoreAREAtaxNONEsui1", "koSITUATIONALscoreAREAtaxNONEsui1button1komi7.5"]
    {
        assert!(rules(text).removes_dead_stones(), "{text}");
    }
    assert_eq!(rules("koPOSITIONALscoreAREAtaxNONEsui1fpok0"), Rules::TrompTaylor);
    assert_eq!(rules("koPOSITIONALscoreAREAtaxNONEsui0whbN"), Rules::Chinese);
    assert_eq!(rules("koSIMPLEscoreTERRITORYtaxSEKIsui0"), Rules::Japanese);
    assert_eq!(rules(r#"{"scoring": "territory", "komi": 6.5}"#).tax(), Tax::Seki);
}

#[test]
fn a_wrong_field_is_named() {
    for (text, cause) in [
        (r#"{"ko":"SPIGHT"}"#, "ko is one of SIMPLE, POSITIONAL, SITUATIONAL, not 'SPIGHT'"),
        (r#"{"suicide":3}"#, "suicide is one of false, true, not '3'"),
        (r#"{"tenuki":true}"#, "'tenuki' is not a field"),
        (r#"{"ko""#, "not valid JSON"),
        ("koSIMPLEscoreAREAtaxSOME", "not a rule set"),
        ("", "not a rule set"),
    ] {
        let message = text.parse::<Rules>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
