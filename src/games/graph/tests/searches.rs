use std::sync::Arc;

use itertools::{Itertools, iproduct};
use pathfinding::prelude::{bfs, dijkstra};

use super::{ROMANIA, graph, level};
use crate::games::graph::agents::cheapest_path;
use crate::games::graph::kind;
use crate::games::testing::{finished, setup, verdict};
use crate::model::{Chance, Dice, Outcome};
use crate::run::Run;
use crate::run::testing::check;
use crate::search::Progress;
use crate::search::record::Record;
use crate::search::views::{self, Exercise, FrontierTable, Topic};

fn played(map: &str, settings: &[(&str, &str)]) -> Run {
    finished(setup(kind()).map(map), "search", settings)
}

fn cost(map: &str, settings: &[(&str, &str)]) -> Option<f64> {
    let run = played(map, settings);
    let is_won = run.latest().outcome() == Some(Outcome::Win);
    run.latest().json().cost().filter(|_| is_won)
}

fn record(map: &str, settings: &[(&str, &str)]) -> Arc<Record> {
    played(map, settings)
        .search_at(0, &Progress::default())
        .unwrap()
}

/// The `name` column of the search's log.
fn expanded(map: &str, settings: &[(&str, &str)]) -> String {
    let mut log = Vec::new();
    views::write_log(&record(map, settings), &mut log).unwrap();
    let rows = csv::Reader::from_reader(&log[..]).into_records();
    rows.map(|row| row.unwrap()[13].to_owned()).join(" ")
}

#[test]
fn romania_is_searched_as_in_the_textbook() {
    for mode in ["graph", "tree"] {
        let order = "Arad Sibiu Rimnicu Vilcea Fagaras Pitesti Bucharest";
        assert_eq!(expanded(ROMANIA, &[("mode", mode)]), order);
        assert_eq!(cost(ROMANIA, &[("mode", mode)]), Some(418.0));
    }
    let greedy = [("algorithm", "greedy")];
    assert_eq!(expanded(ROMANIA, &greedy), "Arad Sibiu Fagaras Bucharest");
    assert_eq!(cost(ROMANIA, &greedy), Some(450.0));
}

#[test]
fn captions_the_table_and_questions_call_nodes_by_name() {
    let record = record(ROMANIA, &[]);
    assert_eq!(
        views::caption(&record, 2),
        "Expand Sibiu: g = 140, h = 253, f = 393. Added: 3. Refused: Arad (already expanded)."
    );
    let table = FrontierTable::new(&record, 2, 1).unwrap();
    assert_eq!(table.rows[0].1, ["Rimnicu Vilcea", "220", "193", "413"]);
    let exercise = Exercise::find(&record, Topic::NextNode, 1).unwrap();
    let choice = &exercise.choices(&record)[0];
    assert_eq!(choice, "Sibiu: g = 140, h = 253");
    assert!(exercise.judge(&record, choice).unwrap().is_right);
    assert_eq!(
        exercise.judge(&record, "zerind").unwrap().words,
        "Not quite. Zerind has f = 449, but Sibiu has f = 393, and the least f goes first."
    );
}

#[test]
fn each_choice_on_which_textbooks_differ_changes_the_order() {
    let tied = "S -> C 2; S -> D 1; D -> B 1; D -> E 1; B -> G 5; h(C) = 0";
    let diamond = "S -> A 1; S -> B 1; A -> C 1; B -> C 1; C -> G 1";
    let ucs = ("algorithm", "ucs");
    for (map, settings, order) in [
        (tied, &[ucs][..], "S D B C E G"),
        (tied, &[ucs, ("ties", "oldest")], "S D C B E G"),
        (tied, &[ucs, ("ties", "newest")], "S D E B C G"),
        (tied, &[ucs, ("goal_test", "generation")], "S D B"),
        (tied, &[("algorithm", "dfs")], "S C D B G"),
        (tied, &[("algorithm", "bfs")], "S C D B E G"),
        ("S A 1\nS G 2\nh(A) = 1", &[], "S A G"),
        ("S A 1\nS G 2\nh(A) = 1", &[("ties", "nearest")], "S G"),
        (diamond, &[ucs], "S A B C G"),
        (diamond, &[ucs, ("mode", "tree")], "S A B C C G"),
        (&level("reopen"), &[], "S B C A C G"),
        (&level("reopen"), &[("reopen", "false")], "S B C A G"),
    ] {
        assert_eq!(expanded(map, settings), order, "{settings:?}");
    }
}

#[test]
fn costs_on_random_graphs_agree_with_the_pathfinding_crate() {
    let mut solved = 0;
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let mut arcs = Vec::new();
        let mut map = "start = 0; goal = 9; node = 0 9".to_owned();
        for _ in 0..18 {
            let [from, to, weight] = [10, 10, 9].map(|bound| dice.below(bound));
            let link = dice.pick(&["->", "->", "--"]);
            map += &format!("\n{from} {link} {to} {weight}");
            arcs.push((from, to, weight));
            arcs.extend((link == "--").then_some((to, from, weight)));
        }
        let edges = |&node: &u32| {
            let leaving = arcs.iter().filter(move |arc| arc.0 == node);
            leaving.map(|arc| (arc.1, arc.2))
        };
        let least = |from| dijkstra(&from, edges, |&node| node == 9).map(|(_, cost)| cost);
        // Random estimates that are admissible, and seldom consistent.
        for node in arcs.iter().map(|arc| arc.0).unique() {
            map += &format!(
                "\nh({node}) = {}",
                dice.below(least(node).unwrap_or(50) + 1)
            );
        }
        let expected = least(0).map(f64::from);
        for algorithm in ["ucs", "astar", "idastar", "bidirectional"] {
            assert_eq!(
                cost(&map, &[("algorithm", algorithm)]),
                expected,
                "{algorithm}\n{map}"
            );
        }
        let graph = graph(&map);
        assert_eq!(
            cheapest_path(&graph).map(|path| graph.cost_of(&path)),
            expected
        );
        let Some(fewest) = bfs(&0, |node| edges(node).map(|edge| edge.0), |&node| node == 9) else {
            continue;
        };
        for (algorithm, mode) in iproduct!(["bfs", "iddfs"], ["graph", "tree"]) {
            let run = played(&map, &[("algorithm", algorithm), ("mode", mode)]);
            assert_eq!(run.len(), fewest.len() - 1, "{algorithm} {mode}\n{map}");
        }
        solved += 1;
    }
    assert!(solved > 30);
}

#[test]
fn every_algorithm_reaches_the_last_of_a_hundred_neighbours() {
    let spokes = (0..100).map(|number| format!("S A{number} 2")).join("\n");
    let map = format!("{spokes}\nS Z 1\nZ G 1\nh(S) = 2");
    for algorithm in [
        "bfs",
        "dfs",
        "ucs",
        "astar",
        "iddfs",
        "idastar",
        "bidirectional",
        "rta",
        "lrta",
    ] {
        assert_eq!(
            cost(&map, &[("algorithm", algorithm)]),
            Some(2.0),
            "{algorithm}"
        );
    }
    assert_eq!(played(&map, &[]).actions(), "++V1");
}

#[test]
fn depth_first_tree_search_goes_round_a_cycle_until_the_ticks_run_out() {
    let settings = [("algorithm", "dfs"), ("mode", "tree"), ("budget", "500")];
    let run = finished(
        setup(kind()).map("S A\nS G").max_ticks(40),
        "search",
        &settings,
    );
    assert_eq!(run.latest().outcome(), Some(Outcome::Timeout));
}

#[test]
fn the_check_names_the_node_and_the_edge_at_fault() {
    for name in ["detour", "river", "generated"] {
        assert_eq!(
            verdict(kind(), name, "search", "given"),
            [true; 2],
            "{name}"
        );
    }
    let report = |name| {
        let setup = setup(kind()).level(name).build().unwrap();
        check(&setup.game, &setup.start, "search", "given").unwrap()
    };
    assert_eq!(report("overestimate").overestimate.unwrap().state, "Ferry");
    assert!(report("reopen").admissible);
    assert!(
        report("reopen")
            .to_string()
            .ends_with("from 6 to 1:\n  A  ->  C")
    );
}
