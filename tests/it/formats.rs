//! A sample of each format version, which every later release must open. Never edit the samples.

use crate::sandbox::{Sandbox, source};

fn sample(name: &str) -> String {
    shell_words::quote(source("tests/formats").join(name).to_str().unwrap()).into_owned()
}

#[test]
fn version_1_runs_replay() {
    for (name, outcome, ticks) in [
        ("run-1-cave.ron", "timeout", 30),
        ("run-1-program.ron", "error", 2),
    ] {
        let result = Sandbox::new().json(&format!("replay {}", sample(name)));
        assert_eq!(
            (result["outcome"].as_str(), result["ticks"].as_u64()),
            (Some(outcome), Some(ticks)),
            "{name}"
        );
    }
}

#[test]
fn a_version_1_level_and_preset_open_whole() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "run pacman --level {} --preset {} --save r.ron",
        sample("level-1.ron"),
        sample("preset-1.ron")
    ));
    let run = sandbox.read("r.ron");
    for kept in [
        "level: \"loop\"",
        "A ring of dots.",
        "\"start\": \"random\"",
        "\"depth\": \"6\"",
        "\"greed\": \"2.5\"",
        "nearest_dot where",
    ] {
        assert!(run.contains(kept), "{kept} in {run}");
    }
}

#[test]
fn a_version_1_study_runs_and_its_rows_are_reported_on() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run(&format!("sweep {}", sample("study-1.ron")))
            .matches("minimin")
            .count(),
        4
    );
    assert_eq!(
        sandbox
            .run(&format!("report {} --out out", sample("sweep-1.csv")))
            .matches("minimin")
            .count(),
        4
    );
}
