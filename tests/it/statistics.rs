//! A sweep's figures are true: its intervals, its tests, and what it counts.

use itertools::Itertools;
use serde_json::Value as Json;

use crate::sandbox::{Sandbox, source, succeeded};

/// A monster stands over the avatar, and its first rolls decide the game.
fn risky_cave() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("risky.txt", "wwwww\nwwcww\nweAxw\nwwwww");
    sandbox
}

const RISKY: &str = "sweep cave --level risky.txt --rule quota=1 --max-ticks 12";

fn interval(setting: &Json) -> std::ops::Range<f64> {
    setting["interval"][0].as_f64().unwrap()..setting["interval"][1].as_f64().unwrap()
}

#[test]
fn the_intervals_of_blocks_of_seeds_cover_the_true_rate() {
    let sandbox = risky_cave();
    // It is lost if the monster steps down on one of two ticks.
    let covering = (0..40).filter(|block| {
        let seeds = format!("{}..{}", block * 200, block * 200 + 200);
        let summary = sandbox.json(&format!("{RISKY} --agent astar --seeds {seeds}"));
        interval(&summary["settings"][0]).contains(&0.875)
    });
    assert!(covering.count() >= 35);
}

#[test]
#[ignore = "needs SciPy"]
fn intervals_and_p_values_agree_with_scipy() {
    let sandbox = risky_cave();
    for options in [
        format!("{RISKY} --agent astar --agent random --vary secure=true,false --seeds 0..2000"),
        "sweep pacman --level pantry --vary depth=1,2,3,4 --rule start=random --max-ticks 45 --seeds 0..90".to_owned(),
    ] {
        let summary = sandbox.json(&format!("{options} --report out"));
        sandbox.write("summary.json", summary.to_string());
        // Debian's SciPy is for Debian's Python.
        let mut python = sandbox.program("/usr/bin/python3", "");
        python.arg(source("tests/it/with_scipy.py"));
        succeeded(python.args(["summary.json", "out/games.csv"]));
    }
}

#[test]
fn a_game_that_runs_out_of_ticks_is_a_loss_for_neither() {
    let sandbox = Sandbox::new();
    let sweep = "sweep connect-four --vary depth=1,2 --max-ticks 2 --seeds 0..5";
    for setting in sandbox.json(sweep)["settings"].as_array().unwrap() {
        let counts = ["games", "timeouts", "losses", "wins"].map(|it| setting[it].clone());
        assert_eq!(counts, [10, 10, 0, 0]);
    }
    assert_eq!(sandbox.run(sweep).matches("| timeouts |").count(), 2);
}

#[test]
fn a_game_counts_once_however_many_seeds_give_it() {
    let sandbox = Sandbox::new();
    let sweep = "sweep pacman --level pantry --vary depth=2,4 --max-ticks 30";
    let summary = sandbox.json(&format!(
        "{sweep} --rule start=random --seeds 0..400 --csv s.csv"
    ));
    let starts = sandbox.read("s.csv");
    let starts = starts
        .split(',')
        .filter(|cell| cell.len() > 12 && cell.starts_with('g'));
    let starts = starts.unique().count();
    assert!((20..60).contains(&starts), "{starts}");
    assert_eq!(summary["settings"][0]["games"], starts);
    assert_eq!(summary["settings"][0]["repeats"], 400 - starts);
    assert_eq!(summary["comparisons"][0]["shared"], starts);

    let fixed = sandbox.json(&format!("{sweep} --level generated --seeds 0..6"));
    assert_eq!(fixed["settings"][0]["games"], 1 + 6);
}

#[test]
fn equal_records_share_a_rank() {
    let tables = Sandbox::new().run(
        "sweep pacman --level pantry --agent minimin --agent random --vary budget=90000,99000 \
         --max-ticks 40",
    );
    let (_, ranking) = tables.split_once("Ranking").unwrap();
    let ranks = ranking.lines().skip(3).take(3).map(|line| &line[2..3]);
    assert_eq!(ranks.collect_vec(), ["1", "1", "3"]);
}

#[test]
fn a_report_answers_in_words_and_says_how_games_were_lost() {
    let sandbox = risky_cave();
    sandbox.run(&format!(
        "{RISKY} --agent random --agent astar --seeds 0..100 --report out"
    ));
    let comparisons = sandbox.read("out/comparisons.csv");
    assert!(
        comparisons.contains("astar,random,\"Yes, A wins more\",100,"),
        "{comparisons}"
    );
    assert!(
        sandbox
            .read("out/index.html")
            .contains("clearly wins more often than random")
    );
    let bitten = sandbox
        .read("out/games.csv")
        .matches("Bitten by a monster")
        .count();
    let losses = sandbox.read("out/losses.csv");
    assert!(
        losses.starts_with("setting,games,won,Bitten by a monster"),
        "{losses}"
    );
    let counted = losses
        .lines()
        .skip(1)
        .map(|line| line.split(',').nth(3).unwrap());
    assert_eq!(
        counted
            .map(|it| it.parse::<usize>().unwrap())
            .sum::<usize>(),
        bitten
    );
}

#[test]
fn two_players_share_the_games_between_them_and_are_rated() {
    let summary = Sandbox::new().json("sweep connect-four --vary depth=1,4 --seeds 0..10");
    let [weak, strong] = [0, 1].map(|place| &summary["settings"][place]);
    let comparison = &summary["comparisons"][0];
    assert_eq!(comparison["shared"], 20);
    assert_eq!(
        [&comparison["only_a"], &comparison["only_b"]],
        [&weak["wins"], &strong["wins"]]
    );
    assert!(strong["rating"].as_f64() > weak["rating"].as_f64());
}
