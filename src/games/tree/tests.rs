use itertools::Itertools;

use super::agents::Minimax;
use super::analysis::{Analysis, fewest_leaves};
use super::findings::{Finding, Findings};
use super::structure::ROOT;
use super::{Outline, State, Tree, kind};
use crate::agent::decide;
use crate::games::testing::{self, first_decision, refusal};
use crate::model::{Chance, Dice, Game, Outcome, Rules};
use crate::run::Setup;
use crate::run::testing::play;
use crate::scene::{Click, Mark, Shape, View};
use crate::search::views::caption;
use crate::search::window::{Bound, Pruning};

fn load(map: &str, rules: &[(&str, &str)], seed: i64) -> Tree {
    testing::load(map, rules, seed)
}

fn analyse(tree: &Tree, pruning: Pruning) -> Analysis {
    Findings::new(tree, pruning).analysis
}

/// Where the agent's play for both sides ends, with every decision and position drawn.
fn play_out(tree: &Tree, dice: &mut Dice) -> State {
    let mut state = tree.start();
    while tree.outcome(&state).is_none() {
        let decision = decide(&mut Minimax, tree, &state, &[]).unwrap();
        assert!(decision.trace.search.is_some() && !tree.hotspots(&state).is_empty());
        tree.step(&mut state, decision.action, dice);
        assert!(
            tree.marks(&state).len() < 2000 && tree.pieces(&state)[0].centre.length().is_finite()
        );
    }
    state
}

/// A random tree as text, with its value by plain expectiminimax. It adds the value of each node to
/// `values`, after those of its children.
fn grow(layers: &[&str], is_root: bool, dice: &mut Dice, values: &mut Vec<f64>) -> (String, f64) {
    if layers.is_empty() || (!is_root && dice.below(5) == 0) {
        // Few different leaves make many ties.
        let leaf = f64::from(dice.below(9)) / 2.0 - 2.0;
        values.push(leaf);
        return (leaf.to_string(), leaf);
    }
    let count = 1 + dice.below(4);
    let (mut texts, below): (Vec<String>, Vec<f64>) = (0..count)
        .map(|_| grow(&layers[1..], false, dice, values))
        .unzip();
    let value = match layers[0] {
        "max" => below.into_iter().reduce(f64::max).unwrap(),
        "min" => below.into_iter().reduce(f64::min).unwrap(),
        _ if dice.below(2) == 0 => below.iter().sum::<f64>() / f64::from(count),
        _ => {
            let total = count * (count + 1) / 2;
            for (weight, text) in (1..).zip(&mut texts) {
                *text = format!("{weight}/{total}:{text}");
            }
            let weighted = (1..)
                .zip(below)
                .map(|(weight, value)| f64::from(weight) * value);
            weighted.sum::<f64>() / f64::from(total)
        }
    };
    values.push(value);
    (format!("[{}]", texts.join(",")), value)
}

#[test]
fn any_tree_has_the_value_of_plain_expectiminimax_and_every_bound_shown_is_true() {
    const ERROR: f64 = 1e-9;
    for seed in 0..500 {
        let dice = &mut Dice::new(seed);
        let kinds = &["max", "min", "chance"][..2 + seed as usize % 2];
        let layers = (0..=dice.below(6)).map(|_| dice.pick(kinds)).collect_vec();
        let mut values = Vec::new();
        let (text, value) = grow(&layers, true, dice, &mut values);
        let rules = [("layers", &*layers.join(","))];
        let tree = load(&text, &rules, 0);
        let copy = load(&tree.map(&tree.start()).unwrap(), &rules, 0);
        let Findings {
            analysis, nodes, ..
        } = Findings::new(&copy, Pruning::Never);
        let plain = analysis;
        let order = nodes.into_iter().map(|(node, _)| node);
        let truths: std::collections::BTreeMap<_, _> = order.zip_eq(values).collect();
        for pruning in [Pruning::Never, Pruning::Equal, Pruning::Strict] {
            let findings = Findings::new(&tree, pruning);
            let found = findings.analysis;
            assert!((found.score - value).abs() < ERROR, "{text}");
            assert_eq!(found.end, plain.end, "{text}");
            let leaves = |&node| u64::from(tree.structure[node].leaf_count);
            let skipped: u64 = findings.pruned.iter().map(leaves).sum();
            assert_eq!(found.leaves_read + skipped, plain.leaves_read);
            for (node, Finding { value, bound }) in findings.nodes {
                let holds = match bound {
                    Bound::Exact => (truths[&node] - value).abs() < ERROR,
                    Bound::AtLeast => truths[&node] > value - ERROR,
                    Bound::AtMost => truths[&node] < value + ERROR,
                };
                assert!(holds, "{text}");
            }
        }
        let line = tree.structure.line_to(play_out(&tree, dice).node);
        assert!(plain.end == ROOT || line.contains(&plain.end), "{text}");
    }
}

#[test]
fn the_check_trees_give_their_score_leaf_and_leaves_read() {
    let mixed = "3 5 6 9 1 2 0 -1";
    let rising = "1 2 3 4 5 6 7 8";
    for (leaves, root, expected) in [
        (mixed, "max", (5.0, 1, 5)),
        (mixed, "min", (1.0, 4, 7)),
        (rising, "max", (6.0, 5, 6)),
        (rising, "min", (3.0, 2, 6)),
    ] {
        let tree = load(leaves, &[("root", root)], 0);
        let found = analyse(&tree, Pruning::Equal);
        let leaf = tree.structure[found.end].first_leaf;
        assert_eq!((found.score, leaf, found.leaves_read), expected);
    }
}

#[test]
fn equal_leaves_are_read_as_knuth_and_moore_count_unless_the_cut_is_strict() {
    for (branching, leaves, expected) in
        [("2", 2, 2), ("2", 32, 11), ("2", 1024, 63), ("3", 81, 17)]
    {
        let tree = load(&"7 ".repeat(leaves), &[("branching", branching)], 0);
        assert_eq!(analyse(&tree, Pruning::Equal).leaves_read, expected);
        let fewest = fewest_leaves(&tree, tree.start(), Pruning::Equal);
        assert_eq!(fewest, Some(expected));
        assert_eq!(analyse(&tree, Pruning::Strict).leaves_read, leaves as u64);
    }
}

#[test]
fn the_best_and_worst_orders_read_the_fewest_leaves_and_all() {
    let read = |level| {
        let tree = load(&kind().level(level, 0).unwrap().map, &[], 0);
        analyse(&tree, Pruning::Equal).leaves_read
    };
    assert_eq!(["best-order", "worst-order"].map(read), [7, 16]);
}

#[test]
fn the_dice_follow_the_probabilities() {
    let tree = load("[10%:1, 0:2, 0.9:3]", &[("layers", "chance")], 0);
    let dice = &mut Dice::new(0);
    let counts = (0..1000)
        .map(|_| tree.score(&play_out(&tree, dice)))
        .counts();
    assert!((70..130).contains(&counts[&1]), "{counts:?}");
    assert!(!counts.contains_key(&2), "{counts:?}");
}

#[test]
fn bad_trees_are_refused_with_the_cause() {
    let deep = "[".repeat(100_000);
    for (text, cause) in [
        ("", "at least 2"),
        ("4", "at least 2"),
        ("1 2 3 4 5 6 7 8 9", "`branching` to 3"),
        ("1 two", "column 3: `two`"),
        ("1 9007199254740993", "15 digits"),
        ("[[1, 2], []]", "column 10: these brackets are empty"),
        ("[1, 2)", "does not match"),
        ("[1, 2]]", "closes nothing"),
        ("[0.5:1, 0.4:2]", "add up to 0.900"),
        ("[0.5:1, 2]", "all or to none"),
        ("[0.5:1, 0.5:2]", "`layers`"),
        (&deep, "40 levels"),
        ("#####\n#S.G#\n#####", "at least 2"),
        ("S..#\n.#.G", "is not a leaf"),
        ("A B 4\nB C 2", "`B` is not a leaf"),
        ("{'A': {'B': 4, 'C': 1}, 'B': {'C': 2}}", "a graph"),
        ("{A: [B, C], B: [D], C: [D], D: 1}", "`D` is reached twice"),
        ("{A: [B, C], B: 1}", "column 9: `C` is not a leaf"),
        ("{A: [B], C: [D], B: 1, D: 2}", "one root"),
        (
            "A\n    B 3\n  C 4",
            "line 3, column 3: this line is indented",
        ),
        (
            "tree = [[3, 5], [2, 9]]\nbeta = 1000",
            "a leaf or a setting",
        ),
        ("B: 3 12 8\nC: 2 4 6", "this has none"),
        ("[[(0.5, 8), (0.5, 4)], [1, 2]]", "`0.5: 8`"),
        ("[[min, 1, 2], [max, 3, 4]]", "another player"),
        (&format!("[{}]", "1 ".repeat(101)), "100 branches"),
    ] {
        let error = refusal::<Tree>(text, &[]);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn drawn_branches_and_placeholders_are_no_leaves_and_an_old_run_keeps_its_variables() {
    let leaves = |map: &str| load(map, &[], 0).structure.scores.units;
    assert_eq!(
        leaves("A\n+-B\n| +-3\n| +-5\n+-C\n  +-2\n  +-9"),
        [3, 5, 2, 9]
    );
    assert_eq!(
        leaves("Node(0, [Node(0, [Node(3), Node(5)]), Node(2)])"),
        [3, 5, 2]
    );
    let old = super::migration::level("tree = [3, 5]\ndepth = 2").unwrap();
    assert_eq!(leaves(&old.map), [3, 5, 2]);
}

#[test]
fn one_tree_reads_the_same_however_it_is_written() {
    for text in [
        "\n3,+5;\t−6 0.5 \n",
        "tree = [[3, 5], # left\n [-6, .5]]",
        "(3 5) (–6 0.50)",
        "# mine\nTree 1\n[[3, 5], [-6, 0.5]]",
        "```\nsep=,\nExercise 3\n3.000e+00,5.000e+00\n,\n-6.000e+00,5.000e-01\n```",
    ] {
        let tree = load(text, &[], 0);
        assert_eq!(tree.depth(), 2);
        assert_eq!(tree.leaves(&tree.start()), [30, 50, -60, 5]);
    }
}

#[test]
fn a_named_tree_reads_the_same_however_it_is_written() {
    const PLAIN: &str = "A: [B: [D: 3, E: -5], C: 2]";
    for text in [
        PLAIN,
        "tree = ['A', ['B', ('D', 3), ('E', -5)], ('C', 2)]",
        "('A', [('B', [('D', 3), ('E', -5)]), ('C', 2)])",
        "('A', None, [('B', 0, [('D', 3, []), ('E', -5, [])]), ('C', 2, [])])",
        "(A (B (D 3) (E -5)) (C 2))",
        "A(B(D(3), E(-5)), C(2))",
        "{'A': {'B': {'D': 3, 'E': -5}, 'C': 2}}",
        "Node('A', children=[Node('B', [Node('D', 3), Node('E', value=-5)]), Leaf('C', 2)])",
        r#"{"name": "A", "type": "max", "value": null, "children": [{"name": "B", "children": [
            {"name": "D", "value": 3, "children": []}, {"id": "E", "score": -5}]},
            {"name": "C", "value": 2}]}"#,
        "tree = {'A': ['B', 'C'], 'B': ['D', 'E'], 'C': []}\nvalues = {'C': 2, 'D': 3, 'E': -5}",
        r#"{"root": "A", "children": {"B": ["D", "E"], "A": ["B", "C"]},
            "values": {"C": 2, "D": 3, "E": -5}}"#,
        "Exercise 1\nA (MAX)\n  B (MIN)\n    D: 3\n    E = -5\n  C 2",
        "- A\n\t- B\n\t\t- D (3)\n\t\t- E (-5)\n\t- C (2)",
        "A\n├── B\n│   ├── D: 3\n│   └── E: -5\n└── C: 2",
    ] {
        let tree = Tree::from_map(text, &[]).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(tree.settled().unwrap().map, PLAIN, "{text}");
    }
}

#[test]
fn a_typed_tree_inherits_no_layers_or_branching_and_an_edited_one_keeps_its_own() {
    for level in ["dice", "wide"] {
        let run = play(&kind(), level, "alphabeta", &[], 0);
        let reading = |setup: &Setup| setup.start.json().reading();
        let typed = run.setup().with_map("1 2 3 4").unwrap();
        let expected =
            "a list of leaves: 4 leaves, depth 2, 2 branches a node; from the root down MAX, MIN";
        assert_eq!(reading(&typed), expected);
        let own = run.setup().start.controls().map().unwrap();
        let edited = run.setup().with_map(&own).unwrap();
        assert_eq!(
            reading(&edited).split_once(':').unwrap().1,
            reading(run.setup()).split_once(':').unwrap().1
        );
    }
    let row = load("1 2 3 4 5 6 7 8", &[("branching", "8")], 0);
    assert_eq!(load(&row.settled().unwrap().map, &[], 0).depth(), 1);
    let said = load("[max, [chance, 1, 2], [chance, 3, 5]]", &[], 0);
    assert_eq!(analyse(&said, Pruning::Equal).score, 4.0);
}

#[test]
fn each_branch_has_one_action() {
    let tree = load("[1, 2, [[3], 4], 5, 6, 7, 8, 9, 10, 11]", &[], 0);
    let letters = |played| {
        let actions = tree.actions(&testing::replay(&tree, played));
        String::from_iter(actions.into_iter().map(Tree::letter))
    };
    assert_eq!(["", "3", "3L"].map(letters), ["123456789A", "LR", "1"]);
    assert_eq!(tree.score(&testing::replay(&tree, "a")), 11);
}

#[test]
fn names_are_drawn_and_used_in_the_outline_and_the_captions() {
    let tree = load("top: [p: [3, 5], q: [x: 2, y: 9]]", &[], 0);
    let outline = Outline::new(&tree, false, false).to_string();
    assert!(
        outline.contains("MAX to p, MIN left") && outline.contains("Pruned: y"),
        "{outline}"
    );
    let record = first_decision(Minimax, &tree, &[]).trace.search.unwrap();
    assert_eq!(caption(&record, 7), "x is worth 2, so β = 2 at q.");
    let marks = tree.marks(&tree.start());
    for name in ["top", "q", "y"] {
        let is_name = |mark: &Mark| matches!(&mark.shape, Shape::Text { text, .. } if text == name);
        assert!(marks.iter().any(is_name), "{name}");
    }
}

#[test]
fn a_shuffle_follows_the_seed_and_keeps_the_leaves() {
    let shuffled = |seed| load("1 2 3 4 5 6 7 8", &[("shuffle", "true")], seed);
    let [first, again, other] = [1, 1, 2].map(|seed| shuffled(seed).structure.scores.units);
    assert!(first == again && first != other);
    itertools::assert_equal(first.into_iter().sorted(), 1..=8);
}

#[test]
fn two_agents_walk_the_best_path() {
    let summary = play(&kind(), "small", "alphabeta", &[], 0).summary();
    assert_eq!((summary.actions.as_str(), summary.score), ("LLR", 5));
    let tree = load("-4 2", &[("root", "min")], 0);
    let end = play_out(&tree, &mut Dice::new(0));
    assert_eq!(tree.outcome(&end), Some(Outcome::Win));
    assert_eq!(tree.score(&end), 4);
}

#[test]
fn the_first_decision_is_replayed_node_by_node() {
    let tree = load("3 5 2 9", &[], 0);
    let record = first_decision(Minimax, &tree, &[]).trace.search.unwrap();
    let ending = [
        "MIN at R begins with α = 3, β = ∞.",
        "RL is worth 2, so β = 2 at R.",
        "MIN at R cuts its last branch, since α = 3 ≥ β = 2.",
        "MIN at R returns ≤2.",
        "MAX at the root returns 3.",
    ];
    let captions = (6..=record.last_step()).map(|step| caption(&record, step));
    assert_eq!(captions.collect_vec(), ending);
}

#[test]
fn a_large_tree_is_drawn_and_replayed_within_bounds_all_the_way_down() {
    for (depth, branching) in [
        ("20", "2"),
        ("4", "3"),
        ("7", "3"),
        ("3", "6"),
        ("2", "100"),
    ] {
        let tree = load("", &[("random_depth", depth), ("branching", branching)], 0);
        let best = analyse(&tree, Pruning::Never);
        assert_eq!(play_out(&tree, &mut Dice::new(0)).node, best.end);
    }
}

#[test]
fn a_click_retypes_a_leaf_or_swaps_two_branches() {
    let tree = load("[[3,-15],0.5]", &[], 0);
    let map = tree.map(&tree.start()).unwrap();
    let mut edits = Vec::new();
    for spot in tree.hotspots(&tree.start()) {
        let mut edited = map.clone();
        match spot.click {
            Click::Edit(bytes) => edited.replace_range(bytes, "?"),
            Click::Replace(bytes, text) => edited.replace_range(bytes, &text),
            Click::Play(_) => continue,
        }
        edits.push(edited);
    }
    let expected = [
        "[[?, -15], 0.5]",
        "[[3, ?], 0.5]",
        "[[-15, 3], 0.5]",
        "[[3, -15], ?]",
        "[0.5, [3, -15]]",
    ];
    assert_eq!(edits, expected);
}

#[test]
fn the_strategy_covers_pruned_nodes_too() {
    let json = Outline::new(&load("3 5 6 9 1 2 0 -1", &[], 0), false, true).to_json();
    assert_eq!(json["pruned"], serde_json::json!(["LRR", "RR"]));
    assert_eq!(json["strategy"], serde_json::json!(["L", "LR", "RRRL"]));
}

#[test]
fn every_row_is_named_in_letters_of_one_size() {
    let tree = load("[[[1, 2], 3], 4]", &[("layers", "max,chance,min")], 0);
    let marks = tree.marks(&tree.start());
    let heights = ["MAX", "CHANCE", "MIN"].map(|name| {
        let height = marks.iter().find_map(|mark| match &mark.shape {
            Shape::Text { text, height, .. } if text == name => Some(*height),
            _ => None,
        });
        height.unwrap()
    });
    assert!(heights.iter().all_equal(), "{heights:?}");
}
