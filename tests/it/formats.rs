//! A sample of each format version, which every later release must open. Never edit the samples.

use serde_json::json;

use crate::sandbox::{Sandbox, source};

fn sample(name: &str) -> String {
    shell_words::quote(source("tests/formats").join(name).to_str().unwrap()).into_owned()
}

#[test]
fn runs_of_every_version_replay() {
    for (name, outcome, ticks) in [
        ("run-1-cave.ron", "timeout", 30),
        ("run-1-program.ron", "error", 2),
        ("run-1-line-maze.ron", "win", 14),
        ("run-1-zero-walls.ron", "win", 8),
        ("run-2-program.ron", "error", 2),
        ("run-3-pokes.ron", "timeout", 12),
        ("run-4-search.ron", "win", 2),
        ("run-5-named-tree.ron", "win", 2),
        ("run-5-boulders.ron", "win", 9),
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
fn old_runs_give_their_results_although_maps_and_actions_are_now_read_otherwise() {
    let sandbox = Sandbox::new();
    for (name, expected) in [
        ("run-1-two-rows.ron", json!(["win", 15, "RRR", 3])),
        ("run-1-three-branches.ron", json!(["win", 3, "32", 29])),
        ("run-1-tree-timeout.ron", json!(["timeout", 0, "3", 22])),
        ("run-1-forty-branches.ron", json!(["win", 9, "Â", 846])),
    ] {
        let result = sandbox.json(&format!("replay {}", sample(name)));
        let figures = ["outcome", "score", "actions", "states"].map(|key| &result[key]);
        assert_eq!(json!(figures), expected, "{name}");
    }
    let run = std::fs::read_to_string(source("tests/formats/run-1-three-branches.ron")).unwrap();
    sandbox.write("edited.ron", run.replace("R - 4 3", "R - 5 3"));
    sandbox.refuses("replay edited.ron", "tick 2 disagrees with its checksum");
}

#[test]
fn the_search_in_a_version_4_run_can_be_stepped() {
    let sandbox = Sandbox::new();
    let run = sample("run-4-search.ron");
    sandbox.run(&format!("export {run} step.svg --ticks 0 --step 3"));
    let picture = sandbox.read("step.svg");
    assert!(picture.contains("Goal: cost 2") && !picture.contains("move_time"));
}

#[test]
fn an_edit_to_what_a_program_said_is_placed() {
    let sandbox = Sandbox::new();
    let run = std::fs::read_to_string(source("tests/formats/run-2-program.ron")).unwrap();
    for (old, new, place) in [
        ("resting", "winning", "tick 0"),
        ("1.5", "2.5", "tick 0"),
        ("(2, 1)", "(3, 1)", "tick 0"),
        ("\"path\"", "\"seen\"", "tick 0"),
        ("1: Remarks(", "7: Remarks(", "tick 1"),
        ("remarks: {", "remarks: {9: (note: \"more\"),", "the end"),
        ("last words", "all is well", "the end"),
        ("`Z`", "`N`", "the end"),
        ("version: 2", "version: 1", "before tick 0"),
    ] {
        sandbox.write("edited.ron", run.replacen(old, new, 1));
        sandbox.refuses("replay edited.ron", place);
    }
}

#[test]
fn every_run_is_written_in_the_newest_version() {
    let sandbox = Sandbox::new();
    sandbox.run("run tree --save agent.ron");
    sandbox.run("run tree --agent exec:./absent --save program.ron");
    assert!(sandbox.read("agent.ron").contains("version: 5,"));
    assert!(sandbox.read("program.ron").contains("version: 5,"));
}

#[test]
fn a_level_is_known_past_a_comment_and_without_its_name() {
    let sandbox = Sandbox::new();
    let level = std::fs::read_to_string(source("tests/formats/level-1.ron")).unwrap();
    for opening in ["/* mine */ Level(", "("] {
        sandbox.write("level.txt", level.replacen("Level(", opening, 1));
        let result = sandbox.json("run pacman --level level.txt --max-ticks 1");
        assert_eq!(result["level"], "loop");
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
fn a_version_2_study_plays_its_own_map_and_keeps_it() {
    let sandbox = Sandbox::new();
    let study = sample("study-2.ron");
    let summary = sandbox.run(&format!("sweep {study} --save-study again.ron"));
    assert!(
        summary.contains("your own") && summary.contains("100.0%"),
        "{summary}"
    );
    assert!(sandbox.read("again.ron").contains("version: 3"));
    assert_eq!(sandbox.run("sweep again.ron"), summary);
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

/// Copies a sample to `s.csv`, and gives its text and the sweep that wrote it.
fn with_csv(name: &str) -> (Sandbox, String, String) {
    let sandbox = Sandbox::new();
    let whole = std::fs::read_to_string(source("tests/formats").join(name)).unwrap();
    sandbox.write("s.csv", &whole);
    let command = &crate::rows::rows(&sandbox, "s.csv")[0]["command"];
    let sweep = command.strip_prefix("mazemind ").unwrap().to_owned();
    (sandbox, whole, sweep)
}

#[test]
fn a_csv_from_version_2_on_is_completed_as_it_was_begun() {
    for name in ["sweep-2.csv", "sweep-3.csv"] {
        let (sandbox, whole, sweep) = with_csv(name);
        sandbox.write("s.csv", &whole[..whole.len() * 2 / 3]);
        let (_, said) = sandbox.both(&format!("{sweep} --csv s.csv"));
        assert!(said.contains("of the games already"), "{said}");
        assert_eq!(sandbox.read("s.csv"), whole);
    }
}

#[test]
fn shards_of_versions_2_and_3_count_a_repeated_game_once() {
    let (sandbox, whole, sweep) = with_csv("sweep-2-starts.csv");
    let tables = sandbox.run("report s.csv --out whole");
    assert!(tables.contains("repeats"), "{tables}");
    let lines = whole.lines().enumerate();
    let first_shard = lines.filter(|(number, _)| *number == 0 || number % 2 == 1);
    sandbox.write(
        "1.csv",
        String::from_iter(first_shard.flat_map(|(_, line)| [line, "\n"])),
    );
    sandbox.run(&format!("{sweep} --shard 2/2 --csv 2.csv"));
    assert_eq!(sandbox.run("report 1.csv 2.csv --out joined"), tables);
}

#[test]
fn a_version_1_csv_is_not_continued_and_its_caves_get_no_intervals() {
    for (name, is_cave) in [("sweep-1.csv", false), ("sweep-1-cave.csv", true)] {
        let (sandbox, whole, sweep) = with_csv(name);
        let tables = sandbox.run("report s.csv --out out");
        assert_eq!(tables.contains("neighbouring seeds"), is_cave);
        assert_eq!(sandbox.read("out/summary.csv").contains(" to "), !is_cave);
        let summary = sandbox.json("report out/games.csv --out again");
        assert_eq!(summary["settings"][0]["interval"].is_null(), is_cave);
        let begun = &whole[..whole.len() * 2 / 3];
        sandbox.write("s.csv", begun);
        sandbox.refuses(&format!("{sweep} --csv s.csv --force"), "version 1");
        assert_eq!(sandbox.read("s.csv"), begun);
    }
}

#[test]
fn a_version_3_study_keeps_its_presets_and_its_marking() {
    let sandbox = Sandbox::new();
    std::fs::copy(
        source("tests/formats/preset-1.ron"),
        sandbox.path("mine.ron"),
    )
    .unwrap();
    let study = sample("study-3.ron");
    let summary = sandbox.json(&format!("sweep {study} --save-study again.ron"));
    assert_eq!(summary["settings"][0]["name"], "mine");
    let original = std::fs::read_to_string(source("tests/formats/study-3.ron")).unwrap();
    assert_eq!(sandbox.read("again.ron"), original);
}
