use itertools::Itertools;

use super::agents::Minimax;
use super::analysis::{Analysis, Finding, Moment, fewest_leaves};
use super::{Action, Outline, State, Tree, kind, parse_leaves, random_leaves};
use crate::agent::decide;
use crate::model::{Dice, Game, Outcome, Rules};
use crate::params::Settings;
use crate::run::testing::play;
use crate::scene::{Click, Shape, View};
use crate::search::Budget;

fn load(map: &str, rules: &[(&str, &str)], seed: i64) -> Tree {
    let rules = Settings::new(Tree::rules())
        .with(rules.iter().copied())
        .unwrap();
    Tree::load(map, &rules, &mut Dice::new(seed)).unwrap()
}

fn analyse(tree: &Tree, pruning: bool) -> Analysis {
    tree.analyse(
        tree.start(),
        pruning,
        tree.depth(),
        &mut Budget::unlimited(),
    )
    .unwrap()
}

#[test]
fn the_check_trees_give_their_score_leaf_and_leaves_read() {
    let (mixed, rising) = ("3 5 6 9 1 2 0 -1", "1 2 3 4 5 6 7 8");
    let checks = [
        (mixed, "max", (5, 1, 5)),
        (mixed, "min", (1, 4, 7)),
        (rising, "max", (6, 5, 6)),
        (rising, "min", (3, 2, 6)),
    ];
    for (leaves, root, expected) in checks {
        let found = analyse(&load(leaves, &[("root", root)], 0), true);
        assert_eq!(
            (found.score, found.leaf.place, found.leaves_read),
            expected,
            "{leaves}, {root}"
        );
    }
    assert_eq!(State { ply: 3, place: 5 }.path(), "RLR");
}

#[test]
fn equal_leaves_are_read_as_knuth_and_moore_count() {
    for (depth, expected) in (1..).zip([2, 3, 5, 7, 11, 15, 23, 31, 47, 63]) {
        let tree = Tree {
            leaves: vec![7; 1 << depth],
            max_first: true,
        };
        assert_eq!(
            (analyse(&tree, true).leaves_read, fewest_leaves(depth)),
            (expected, expected)
        );
    }
}

#[test]
fn the_best_and_worst_orders_read_the_fewest_leaves_and_all() {
    let read =
        |level| analyse(&load(&kind().level(level, 0).unwrap().map, &[], 0), true).leaves_read;
    assert_eq!(["best-order", "worst-order"].map(read), [7, 16]);
}

#[test]
fn alphabeta_equals_plain_minimax_and_every_bound_that_it_shows_is_true() {
    for seed in 0..600 {
        let depth = 1 + seed as u32 % 7;
        // Small values make many ties.
        let leaves = random_leaves(depth, &mut Dice::new(seed))
            .iter()
            .map(|leaf| leaf % 5)
            .collect();
        let tree = Tree {
            leaves,
            max_first: seed % 2 == 0,
        };
        let (values, pruned, plain) = (tree.minimax(), analyse(&tree, true), analyse(&tree, false));
        let value = |node: State| values[node.ply as usize][node.place];
        let best_child = |node: State, _| {
            Action::BOTH
                .map(|side| node.child(side))
                .into_iter()
                .find(|&child| value(child) == value(node))
                .unwrap()
        };
        let expected = (values[0][0], (0..depth).fold(tree.start(), best_child));
        assert_eq!(
            [(pruned.score, pruned.leaf), (plain.score, plain.leaf)],
            [expected; 2]
        );
        let skipped: usize = pruned.pruned().map(|node| tree.leaves(&node).len()).sum();
        assert_eq!(
            [pruned.leaves_read + skipped as u64, plain.leaves_read],
            [1 << depth; 2]
        );
        assert!(pruned.leaves_read >= fewest_leaves(depth));
        for (node, moment) in pruned.log {
            let (finding, truth) = match moment {
                Moment::Leave(finding, _) => (finding, value(node)),
                Moment::HalfWay(finding, _) => (finding, value(node.child(Action::Left))),
                Moment::Enter(_) | Moment::Cut(_) => continue,
            };
            assert!(match finding {
                Finding::Exactly(value) => truth == value,
                Finding::AtLeast(bound) => truth >= bound,
                Finding::AtMost(bound) => truth <= bound,
            });
        }
    }
}

#[test]
fn bad_lists_of_leaves_are_refused_with_the_cause() {
    let cases = [
        ("", None, "at least 2"),
        ("4", None, "at least 2"),
        ("1 2 3", None, "give 2 or 4"),
        ("1 2", Some(2), "has 4 leaves"),
        ("1 2.5", None, "column 3: `2.5`"),
        ("1 9007199254740993", None, "15 digits"),
    ];
    for (text, depth, cause) in cases {
        let error = parse_leaves(text, depth).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        parse_leaves("\n3,+5;\t−6 9 \n", Some(2)),
        Ok(vec![3, 5, -6, 9])
    );
}

#[test]
fn a_shuffle_follows_the_seed_and_keeps_the_leaves() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| load("1 2 3 4 5 6 7 8", &[("shuffle", "true")], seed).leaves);
    assert!(first == again && first != other);
    assert_eq!(
        first.into_iter().sorted().collect_vec(),
        (1..=8).collect_vec()
    );
}

#[test]
fn two_agents_walk_the_best_path() {
    let summary = play(&kind(), "small", "alphabeta", &[], 0).summary();
    assert_eq!((summary.actions.as_str(), summary.score), ("LLR", 5));
    let tree = load("-4 2", &[("root", "min")], 0);
    let end = tree.start().child(
        decide(&mut Minimax, &tree, &tree.start(), &[])
            .unwrap()
            .action,
    );
    assert_eq!(
        (tree.outcome(&end), tree.score(&end)),
        (Some(Outcome::Win), 4)
    );
}

#[test]
fn the_first_decision_is_replayed_node_by_node() {
    let tree = load("3 5 2 9", &[], 0);
    let trace = decide(&mut Minimax, &tree, &tree.start(), &[])
        .unwrap()
        .trace;
    let ending = [
        "MIN at R begins: α = 3, β = ∞.",
        "Leaf 2 is read: 2.",
        "MIN at R gets 2 from the left: α = 3, β = 2.",
        "MIN at R cuts its right branch, since α = 3 ≥ β = 2.",
        "MIN at R returns ≤2.",
        "MAX at the root returns 3.",
        "Best play goes LL to leaf 0, worth 3. Leaves read: 3.",
    ];
    assert_eq!(trace.steps[7..], ending);
    let windows = trace
        .overlays
        .iter()
        .find(|overlay| overlay.name == "Alpha and beta")
        .unwrap();
    let at_first = windows
        .marks
        .iter()
        .filter(|mark| mark.steps.contains(&0))
        .map(|mark| &mark.shape)
        .collect_vec();
    assert!(matches!(at_first[..], [Shape::Text { text, .. }, _] if text == "α -∞"));
}

#[test]
fn a_deep_tree_is_drawn_and_replayed_within_bounds_all_the_way_down() {
    let tree = load("", &[("random_depth", "20")], 0);
    let mut state = tree.start();
    while tree.outcome(&state).is_none() {
        let decision = decide(&mut Minimax, &tree, &state, &[]).unwrap();
        let action = decision.action;
        assert!(decision.trace.steps.len() < 100 && tree.marks(&state).len() < 200);
        state = state.child(action);
    }
    assert_eq!(tree.score(&state), tree.minimax()[0][0]);
}

#[test]
fn a_click_on_a_leaf_edits_its_own_text() {
    let tree = load("3,-15,6,100", &[], 0);
    let map = tree.map(&tree.start()).unwrap();
    let edited = tree
        .hotspots(&tree.start())
        .into_iter()
        .filter_map(|spot| match spot.click {
            Click::Edit(bytes) => Some(&map[bytes]),
            _ => None,
        });
    assert_eq!(edited.collect_vec(), ["3", "-15", "6", "100"]);
}

#[test]
fn the_strategy_covers_pruned_nodes_too() {
    let json = Outline::new(&[3, 5, 6, 9, 1, 2, 0, -1], true, true).to_json();
    assert_eq!(json["pruned"], serde_json::json!(["LRR", "RR"]));
    assert_eq!(json["strategy"], serde_json::json!(["L", "LR", "RRRL"]));
}
