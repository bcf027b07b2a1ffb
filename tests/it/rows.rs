//! From a sweep's row or a saved run back to its game.

use std::collections::BTreeMap;

use crate::external::{PATIENT, with_agents};
use crate::sandbox::Sandbox;

pub fn rows(sandbox: &Sandbox, name: &str) -> Vec<BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_path(sandbox.path(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_row_is_enough_to_play_its_game_again() {
    let sandbox = Sandbox::new();
    for sweep in [
        "connect-four --vary depth=1,2 --set heuristic=runs",
        "cave --level generated --level crab-alley --agent random --max-ticks 30",
        "pacman --vary 'heuristic=mine: a * dots where a = 2' --vary a=3 --rule start=random --max-ticks 9",
    ] {
        sandbox.run(&format!("sweep {sweep} --seeds 0..2 --report out"));
        for row in rows(&sandbox, "out/games.csv") {
            let played = sandbox.json(row["play"].strip_prefix("mazemind ").unwrap());
            assert_eq!(played["actions"], row["actions"].trim_start_matches('\''));
            assert_eq!(played["seed"].to_string(), row["seed"]);
            assert_eq!(played["states"].to_string(), row["states"]);
            let replay = format!("replay out/games.csv --row {}", row["row"]);
            assert_eq!(sandbox.json(&replay), played);
        }
    }
    sandbox.refuses("replay out/games.csv", "--row");
    sandbox.refuses("replay out/games.csv --row 99", "no game has 99");
}

#[test]
fn actions_that_are_digits_stay_text_for_a_spreadsheet() {
    let sandbox = Sandbox::new();
    sandbox.run("sweep connect-four --set depth=1 --opponent random --csv s.csv");
    let row = &rows(&sandbox, "s.csv")[0];
    assert!(row["actions"].starts_with('\'') && row["command"].contains("opening=4"));
    let again = format!(
        "run connect-four --rule opening=4 --actions \"{}\"",
        row["actions"]
    );
    assert_eq!(sandbox.json(&again)["outcome"], row["outcome"]);
}

#[test]
fn a_programs_counted_game_is_the_one_saved_or_opened_even_after_a_resume() {
    let sandbox = with_agents();
    let sweep = format!(
        "sweep pacman --agent 'exec:python3 faulty.py erratic' {PATIENT} --max-ticks 40 --csv s.csv"
    );
    sandbox.run(&sweep);
    sandbox.run(&format!("{sweep} --save-worst worst"));
    let counted = &rows(&sandbox, "s.csv")[0]["actions"];
    let saved = sandbox.json("replay worst/01-exec-python3-faulty-py-erratic.ron");
    assert_eq!(saved["actions"], *counted);
    sandbox.write("faulty.py", "open('started', 'w')");
    assert_eq!(
        sandbox.json("replay s.csv --row 1 --save r.ron")["actions"],
        *counted
    );
    sandbox.refuses("replay r.ron --from 2", "name it or another with `--agent`");
    assert!(!sandbox.path("started").exists());
}

#[test]
fn a_saved_run_prints_its_states_and_plays_on_with_other_settings() {
    let sandbox = Sandbox::new();
    let states = sandbox.run("run pacman --set depth=1 --max-ticks 60 --states --save r.ron");
    assert_eq!(sandbox.run("replay r.ron --states"), states);
    assert_eq!(sandbox.run("replay r.ron --from 20 --states"), states);
    let deeper = sandbox.run("replay r.ron --from 20 --set depth=8 --states --save deeper.ron");
    assert!(deeper.lines().take(20).eq(states.lines().take(20)) && deeper != states);
    assert_eq!(sandbox.run("replay deeper.ron --states"), deeper);
    assert_eq!(
        sandbox.json("replay r.ron --from 0 --agent random")["agent"],
        "random"
    );
    sandbox.refuses("replay r.ron --from 61", "give `--from` one from 0 to");
}

#[test]
fn a_run_plays_on_past_its_tick_limit() {
    let sandbox = Sandbox::new();
    let game = "run puzzle --agent random --level fifteen";
    sandbox.run(&format!("{game} --max-ticks 70 --save r.ron"));
    let longer = sandbox.run(&format!("{game} --max-ticks 90 --states"));
    for from in [10, 70] {
        let replay = format!("replay r.ron --from {from} --max-ticks 90");
        assert_eq!(
            sandbox.run(&format!("{replay} --states --save on.ron")),
            longer
        );
        assert_eq!(sandbox.run("replay on.ron --states"), longer);
    }
    assert_eq!(sandbox.json("replay r.ron --from 70")["ticks"], 10_070);
    sandbox.refuses(
        "replay r.ron --from 50 --max-ticks 40",
        "must be from 50 to",
    );
}
