//! Rankings, findings, worst games and tuning follow each game's objective and the sweep's question.

use itertools::Itertools;
use serde_json::Value as Json;

use crate::sandbox::{Sandbox, source};

/// The names of a sweep's ranked settings, best first.
fn ranked(summary: &Json) -> Vec<&str> {
    let settings = summary["settings"].as_array().unwrap().iter();
    let ranks =
        settings.filter_map(|setting| setting["rank"].as_u64().zip(setting["name"].as_str()));
    ranks.sorted().map(|(_, name)| name).collect()
}

/// Straight on is 4 ticks and costs 28. The way round is 6 ticks and costs 6.
const SWAMP: &str = "S999G\n.....\n";

#[test]
fn a_maze_is_ranked_by_cost_in_the_sweep_and_in_a_report_from_its_rows() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(
        "sweep maze --level marsh --level generated --vary algorithm=bfs,astar --seeds 0..12 \
         --csv s.csv",
    );
    assert_eq!(
        ranked(&summary),
        ["search algorithm=astar", "search algorithm=bfs"]
    );
    assert_eq!(summary["comparisons"][0]["cheaper_a"], 0);
    assert_eq!(sandbox.json("report s.csv --out out"), summary);
    let page = sandbox.read("out/index.html");
    assert!(page.contains("First in the ranking, search algorithm=astar"));
    assert!(page.contains("clearly costs less than algorithm=bfs"));
}

#[test]
fn costs_are_kept_with_their_fractions() {
    let sandbox = Sandbox::new();
    let path = source("tests/formats/sweep-3-maze.csv");
    std::fs::copy(path, sandbox.path("s.csv")).unwrap();
    let stored = sandbox.json("report s.csv --out out");
    let played = sandbox.json("run maze --level marsh --rule moves=8 --set algorithm=astar");
    assert_eq!(stored["settings"][1]["cost_of_wins"], played["cost"]);
    assert_ne!(played["cost"].as_f64().unwrap().fract(), 0.0);
}

#[test]
fn a_mazes_csv_with_no_costs_is_continued_and_ranked_by_its_scores() {
    let sandbox = Sandbox::new();
    let stored = std::fs::read_to_string(source("tests/formats/sweep-2-maze.csv")).unwrap();
    sandbox.write("s.csv", stored.lines().take(2).join("\n") + "\n");
    sandbox.run("sweep maze --level marsh --vary algorithm=bfs,astar --csv s.csv");
    assert_eq!(sandbox.read("s.csv"), stored);
    let summary = sandbox.json("report s.csv --out out");
    assert_eq!(ranked(&summary)[0], "search algorithm=astar");
}

#[test]
fn the_worst_maze_is_the_costliest_and_not_the_longest() {
    let sandbox = Sandbox::new();
    sandbox.write("short.txt", "S99G\n");
    sandbox.write("long.txt", "S......G\n");
    sandbox.run("sweep maze --level long.txt --level short.txt --save-worst worst");
    assert_eq!(sandbox.json("replay worst/01-search.ron")["cost"], 19.0);
}

#[test]
fn tuning_a_maze_lowers_its_cost_though_that_takes_more_ticks() {
    let sandbox = Sandbox::new();
    sandbox.write("swamp.txt", SWAMP);
    let greedy = "--level swamp.txt --set 'heuristic=w * manhattan where w = 20'";
    assert_eq!(sandbox.json(&format!("run maze {greedy}"))["cost"], 28.0);
    sandbox.run(&format!(
        "tune maze {greedy} --param w --games 64 --save p.ron"
    ));
    let tuned = sandbox.json("run maze --level swamp.txt --preset p.ron");
    assert_eq!(tuned["cost"], 6.0);
}

/// The rows of `sweep`, with each one's outcome, ticks and score replaced in turn, as a report
/// ranks them.
fn ranked_with_results(sweep: &str, results: &[(&str, u32, i32)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("sweep {sweep} --max-ticks 1 --csv played.csv"));
    let mut reader = csv::Reader::from_path(sandbox.path("played.csv")).unwrap();
    let mut writer = csv::Writer::from_path(sandbox.path("edited.csv")).unwrap();
    writer.write_record(reader.headers().unwrap()).unwrap();
    for (record, (outcome, ticks, score)) in reader.records().zip_eq(results) {
        let mut cells = record.unwrap().iter().map(str::to_owned).collect_vec();
        cells.splice(
            4..7,
            [(*outcome).to_owned(), ticks.to_string(), score.to_string()],
        );
        writer.write_record(cells).unwrap();
    }
    writer.flush().unwrap();
    let summary = sandbox.json("report edited.csv --out out");
    ranked(&summary).into_iter().map(str::to_owned).collect()
}

#[test]
fn each_game_of_one_player_is_ranked_by_its_own_objective() {
    let best_of = |game: &str, results| {
        let sweep = format!("{game} --agent mcts --agent random");
        ranked_with_results(&sweep, results).swap_remove(0)
    };
    let quick_and_rich = &[("win", 50, 600), ("win", 90, 900)];
    for game in ["cave", "pacman", "puzzle"] {
        assert_eq!(best_of(game, quick_and_rich), "mcts", "{game}");
    }
    assert_eq!(best_of("berkeley", quick_and_rich), "random");
    assert_eq!(
        best_of("berkeley", &[("loss", 9, -490), ("loss", 9, -90)]),
        "random"
    );
    assert_eq!(
        best_of("berkeley", &[("error", 0, 0), ("loss", 9, -490)]),
        "random"
    );
}

#[test]
fn draws_count_in_connect_four_and_only_the_score_in_a_tree() {
    // Each setting plays first and then second, and a row has the first player's result.
    let best_of = |game: &str, results| {
        let sweep = format!("{game} --agent mcts --agent random --opponent random");
        ranked_with_results(&sweep, results).swap_remove(0)
    };
    let losses_and_draws = &[
        ("loss", 9, -5),
        ("win", 9, 5),
        ("draw", 9, 0),
        ("draw", 9, 0),
    ];
    assert_eq!(best_of("connect-four", losses_and_draws), "random");
    let small_wins_and_a_gamble = &[
        ("win", 3, 1),
        ("loss", 3, -1),
        ("win", 3, 90),
        ("win", 3, 1),
    ];
    assert_eq!(best_of("tree", small_wins_and_a_gamble), "random");
    assert_eq!(best_of("connect-four", small_wins_and_a_gamble), "mcts");
}

#[test]
fn a_fixed_opponent_is_not_ranked_and_the_settings_are_compared_with_each_other() {
    let sandbox = Sandbox::new();
    let sweep = "sweep connect-four --vary depth=1,2 --opponent alphabeta --set-opponent depth=3 \
                 --seeds 0..6";
    let summary = sandbox.json(&format!("{sweep} --report out"));
    assert_eq!(ranked(&summary), ["alphabeta depth=2", "alphabeta depth=1"]);
    assert_eq!(summary["comparisons"].as_array().unwrap().len(), 1);
    assert!(!sandbox.read("out/ranking.csv").contains("opponent"));
    let page = sandbox.read("out/index.html");
    for said in [
        "ranking, alphabeta depth=2 won",
        "Second, alphabeta depth=1 won",
    ] {
        assert!(page.contains(said), "{said}");
    }
    let shard = sandbox.json(&format!("{sweep} --shard 2/2"));
    assert_eq!(ranked(&shard).len(), 2);

    let alone = sandbox
        .json("sweep connect-four --agent random --opponent alphabeta --set-opponent depth=2");
    assert_eq!(ranked(&alone), ["random"]);
    let against_default = sandbox.json("sweep connect-four --agent random --max-ticks 4");
    assert_eq!(ranked(&against_default), ["random"]);
    let round_robin = sandbox.json("sweep connect-four --vary depth=1,2,3");
    assert_eq!(ranked(&round_robin).len(), 3);
}

#[test]
fn an_agent_that_rolls_dice_gains_nothing_from_counting_an_easy_level_many_times() {
    let sandbox = Sandbox::new();
    sandbox.write("easy.txt", "SG\n");
    sandbox.write("far.txt", "S.........G\n");
    sandbox.write("near.txt", "S........G\n");
    // Neither reaches a distant goal in time, and both always win the easy level.
    sandbox.run(
        "sweep maze --level easy.txt --level far.txt --level near.txt --agent search \
         --agent random --max-ticks 2 --seeds 0..5 --report out",
    );
    let ranking = sandbox.read("out/ranking.csv");
    assert_eq!(ranking.matches(",15,5,33.3%,n/a,").count(), 2, "{ranking}");
}
