//! `mazemind tree`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn json_has_both_searches() {
    let result = Sandbox::new().json("tree --leaves '3 5 6 9 1 2 0 -1' --depth 3");
    let figures = |search: &str| {
        json!(["score", "leaf", "path", "leaves_read"].map(|key| &result[search][key]))
    };
    assert_eq!(
        [figures("max_first"), figures("min_first")],
        [json!([5, 1, "LLR", 5]), json!([1, 4, "RLL", 7])]
    );
}

#[test]
fn text_draws_the_tree_with_its_path_and_cuts() {
    let text = Sandbox::new().run("tree --leaves '-3,5,-4,9' --strategy");
    for line in [
        "Leaves: -3 5 -4 9",
        "Path (*): MAX left, MIN left",
        "└─R─ leaf 3: 9  (cut)",
        "at R MIN plays L for -4",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_seed_gives_the_command_and_the_game_the_same_tree() {
    let sandbox = Sandbox::new();
    let searched = &sandbox.json("tree --depth 9 --shuffle --seed -7")["max_first"];
    let played = sandbox
        .json("run tree --opponent alphabeta --rule random_depth=9 --rule shuffle=true --seed -7");
    assert_eq!(
        [&played["actions"], &played["score"]],
        [&searched["path"], &searched["score"]]
    );
}

#[test]
fn bad_trees_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tree --leaves '1 2 x 4'", "--leaves:1:5: `x` is not a leaf");
    sandbox.refuses("tree --leaves '1 2 3 4' --depth 3", "has 8 leaves, not 4");
    sandbox.refuses("tree --leaves 1 --depth 0", "1..=20");
    sandbox.refuses("tree --depth 21", "1..=20");
}
