//! Puzzles, trees, boards and mazes as people write them, from `tests/inputs/cases.json`.
//!
//! A case has `args`, perhaps `stdin`, and one of: `json`, the values at dotted paths, where a list
//! allows any of its values; `last`, the fields that the final lines end with; and `refused`, words
//! of which the error has one.

use std::process::Output;

use serde_json::Value as Json;

use crate::sandbox::{Sandbox, source};

fn is_same(got: &str, wanted: &str) -> bool {
    match (got.parse::<f64>(), wanted.parse::<f64>()) {
        (Ok(got), Ok(wanted)) => (got - wanted).abs() <= 1e-4,
        _ => got == wanted,
    }
}

fn strings(list: &Json) -> Vec<&str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item.as_str().unwrap()).collect()
}

fn has_values(printed: &str, wanted: &Json) -> bool {
    let document: Json = serde_json::from_str(printed).unwrap();
    wanted.as_object().unwrap().iter().all(|(path, value)| {
        let got = path.split('.').fold(&document, |object, key| &object[key]);
        let allowed = value.as_array().cloned().unwrap_or(vec![value.clone()]);
        allowed
            .iter()
            .any(|value| is_same(&got.to_string(), &value.to_string()))
    })
}

fn has_endings(printed: &str, endings: &[&str]) -> bool {
    let ends_with = |(line, ending): (&str, &&str)| {
        let mut fields = line.split_whitespace().rev();
        let mut wanted = ending.split_whitespace().rev();
        wanted.all(|wanted| fields.next().is_some_and(|got| is_same(got, wanted)))
    };
    printed.lines().count() == endings.len() && printed.lines().zip(endings).all(ends_with)
}

#[test]
fn every_case_gets_its_answer() {
    let sandbox = Sandbox::new();
    let cases = std::fs::read_to_string(source("tests/inputs/cases.json")).unwrap();
    let cases: Vec<Json> = serde_json::from_str(&cases).unwrap();
    let mut failures = Vec::new();
    for case in &cases {
        let mut command = sandbox.command("");
        command
            .args(strings(&case["args"]))
            .current_dir(source("tests/inputs"));
        let input = case["stdin"].as_str().unwrap_or_default();
        let output = assert_cmd::Command::from_std(command)
            .write_stdin(input)
            .output();
        let Output {
            status,
            stdout,
            stderr,
        } = output.unwrap();
        let printed = String::from_utf8(stdout).unwrap();
        let said = String::from_utf8(stderr).unwrap().to_lowercase();
        let passes = if let Some(words) = case.get("refused") {
            status.code() == Some(1) && strings(words).iter().any(|word| said.contains(word))
        } else if let Some(values) = case.get("json") {
            status.success() && has_values(&printed, values)
        } else {
            status.success() && has_endings(&printed, &strings(&case["last"]))
        };
        if !passes {
            failures.push(format!("{}: {printed}{said}", case["name"]));
        }
    }
    assert!(
        cases.len() >= 75 && failures.is_empty(),
        "{}",
        failures.join("\n")
    );
}
