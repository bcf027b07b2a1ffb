//! Files of caves on the command line: listing, replays, exports and sweeps.

use serde_json::json;

use crate::sandbox::Sandbox;

const CAVES: &str = include_str!("../boulders/replays.bd");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("caves.bd", CAVES);
    sandbox
}

#[test]
fn a_file_lists_alike_in_any_encoding() {
    let sandbox = sandbox();
    let listed = sandbox.json("list caves.bd");
    let parts = &listed["parts"];
    assert_eq!(parts[0]["name"], "Café");
    assert!(parts[1]["refusal"].as_str().unwrap().contains("`ACID`"));
    assert_eq!(parts[2]["rules"], json!({ "cave": "3" }));
    assert_eq!(parts[2]["replays"][0]["number"], 2);

    let windows = CAVES.replace('\n', "\r\n");
    let latin1 = Vec::from_iter(windows.chars().map(|letter| letter as u8));
    for bytes in [latin1, format!("\u{feff}{windows}").into_bytes()] {
        sandbox.write("caves.bd", bytes);
        assert_eq!(sandbox.json("list caves.bd"), listed);
    }
}

#[test]
fn a_file_that_cannot_be_played_says_why() {
    let sandbox = sandbox();
    sandbox.write("picture.bd", b"\x89PNG\r\n\x1a\n\0\0");
    sandbox.write("huge.bd", " ".repeat(5 << 20));
    sandbox.write("notes.bd", "to do");
    for (arguments, expected) in [
        ("run maze --level caves.bd", "for `boulders`"),
        ("sweep cave --level caves.bd", "for `boulders`"),
        (
            "run boulders --level caves.bd --rule cave=2",
            "caves.bd:27:",
        ),
        ("list picture.bd", "picture.bd:3:1: this is a picture"),
        ("list huge.bd", "4 MiB"),
        ("list notes.bd", "notes.bd:1:1: there is no `[cave]`"),
        ("replay caves.bd", "holds 2 replays"),
        ("replay caves.bd --replay 3", "from 1 to 2"),
    ] {
        sandbox.refuses(arguments, expected);
    }
}

#[test]
fn a_replay_is_taken_over_exported_and_opened_again() {
    let sandbox = sandbox();
    let won = sandbox.json("replay caves.bd --replay 1");
    assert_eq!(
        [&won["outcome"], &won["score"]],
        [&json!("win"), &json!(29)]
    );
    let played = sandbox.json("replay caves.bd --replay 2 --from 6 --agent random --save r.ron");
    sandbox.run("export r.ron out.bd");
    let (opened, warnings) = sandbox.both("replay out.bd --json");
    let opened: serde_json::Value = serde_json::from_str(&opened).unwrap();
    assert_eq!((&opened["actions"], &*warnings), (&played["actions"], ""));
}

#[test]
fn an_export_replaces_only_an_earlier_one_and_holds_only_moves() {
    let sandbox = sandbox();
    sandbox.run("replay caves.bd --replay 1 --save r.ron");
    sandbox.run("export r.ron out.bd");
    sandbox.run("export r.ron out.bd");
    assert!(sandbox.read("out.bd").contains("Player=Ada"));
    sandbox.write("out.bd", sandbox.read("out.bd").replace("Café", "Mine"));
    sandbox.run("run maze --save maze.ron");
    for (arguments, expected) in [
        ("export r.ron out.bd", "so it is kept"),
        ("export r.ron caves.bd", "so it is kept"),
        ("export caves.bd caves.bd --replay 1 --force", "an input"),
        ("export r.ron new.bd --ticks 0..3", "one whole run"),
        ("export maze.ron new.bd", "this run is of `maze`"),
    ] {
        sandbox.refuses(arguments, expected);
    }
    assert_eq!(sandbox.read("caves.bd"), CAVES);
}

#[test]
fn a_sweep_over_caves_leaves_out_only_the_refused_ones() {
    let sandbox = sandbox();
    let sweep = "sweep boulders --level caves.bd --agent random";
    let varied = format!("{sweep} --vary cave=all --vary difficulty=1,3 --csv games.csv");
    let (_, warnings) = sandbox.both(&varied);
    assert_eq!(warnings.matches("\"Acid\"").count(), 2, "{warnings}");
    let rows = sandbox.read("games.csv");
    assert_eq!(rows.lines().count(), 5, "{rows}");
    assert!(rows.contains("caves cave=3 difficulty=3"), "{rows}");
    sandbox.run("replay games.csv --row 4 --save r.ron");
    assert!(sandbox.read("r.ron").contains("Name=Drawn"));
    sandbox.refuses(&format!("{sweep} --vary cave=2"), "`ACID`");
    sandbox.refuses(&format!("{sweep} --vary difficulty=1,9"), "from 1 to 5");
}

#[test]
fn a_sweep_takes_every_difficulty_and_names_the_lines_of_the_whole_file() {
    let sandbox = sandbox();
    sandbox.write("caves.bd", CAVES.replace("Name=Drawn", "[music]"));
    let (_, warnings) = sandbox.both(
        "sweep boulders --level caves.bd --agent random --max-ticks 5 --vary cave=all \
         --vary difficulty=all --csv games.csv",
    );
    assert_eq!(sandbox.read("games.csv").lines().count(), 1 + 2 * 5);
    for expected in ["caves.bd:27:", "`[music]` on line 31"] {
        assert_eq!(warnings.matches(expected).count(), 5, "{warnings}");
    }
}

#[test]
fn a_file_of_one_kind_is_not_taken_for_another() {
    let sandbox = sandbox();
    sandbox.run("replay caves.bd --replay 1 --save r.ron");
    sandbox.write(
        "level.ron",
        r#"Level(version: 1, game: "cave", name: "a", map: "Ae")"#,
    );
    for (arguments, expected) in [
        (
            "run boulders --agent random --save out.bd",
            "mazemind export",
        ),
        ("replay r.ron --save out.BD", "mazemind export"),
        ("list r.ron", "this is a run file"),
        ("replay r.ron --replay 1", "this is a run file"),
        ("list level.ron", "one level of `cave`"),
        ("export r.ron both.png --beside caves.bd", "--save RUN.ron"),
    ] {
        sandbox.refuses(arguments, expected);
    }
    assert!(!sandbox.path("out.bd").exists());
}

#[test]
fn random_play_and_mcts_never_give_up() {
    let sandbox = sandbox();
    // With one simulation, `mcts` plays whichever action it happened to try.
    for agent in ["random", "mcts --set simulations=1"] {
        let result = sandbox.json(&format!("run boulders --max-ticks 100 --agent {agent}"));
        let actions = result["actions"].as_str().unwrap();
        assert!(actions.len() > 40 && !actions.contains('Q'), "{actions}");
    }
    let result = sandbox.json(&format!("run boulders --actions NNNNNQ{}", "N".repeat(20)));
    assert_eq!(result["outcome"], "loss");
}

#[test]
fn the_benchmark_measures_each_cave_that_can_be_played() {
    let sandbox = sandbox();
    let bench = "bench boulders --level caves.bd --parts --actions";
    let figures = sandbox.json(&format!("{bench} NUDLR"));
    let parts = figures["parts"].as_array().unwrap();
    let names = Vec::from_iter(parts.iter().map(|part| &part["name"]));
    assert_eq!(names, ["Café", "Drawn", "harmonic mean"]);
    sandbox.refuses(&format!("{bench} NZ"), "`Z`");
}
