//! Practice questions, their right answers, and the feedback on wrong ones.

use super::records::{run, search};
use crate::search::record::Record;
use crate::search::views::{Exercise, Topic};

fn feedback(record: &Record, topic: Topic, step: u32, answer: &str) -> String {
    let judged = Exercise::find(record, topic, step)
        .unwrap()
        .judge(record, answer);
    judged.map_or_else(|error| error.to_string(), |feedback| feedback.words)
}

#[test]
fn the_next_node_is_right_and_a_dearer_one_is_told_its_f() {
    let record = search(&run("maze", "sheet", "search", &[]));
    let exercise = Exercise::find(&record, Topic::NextNode, 1).unwrap();
    assert_eq!(
        exercise.choices(&record),
        [
            "A: (0, 2) ←, g = 1, h = 8",
            "B: (1, 1) ↑, g = 1, h = 8",
            "C: (1, 3) ↓, g = 1, h = 8",
            "D: (2, 2) →, g = 1, h = 6"
        ]
    );
    assert_eq!(
        feedback(&record, Topic::NextNode, 1, "d"),
        "Right. D has f = 7, and the least f goes first."
    );
    assert_eq!(
        feedback(&record, Topic::NextNode, 1, "A"),
        "Not quite. A has f = 9, but D has f = 7, and the least f goes first."
    );
}

#[test]
fn every_question_on_the_next_node_has_just_one_right_choice() {
    for algorithm in ["bfs", "dfs", "ucs", "greedy", "astar"] {
        let record = search(&run("maze", "marsh", "search", &[("algorithm", algorithm)]));
        for step in 1..record.last_step() / 2 {
            let exercise = Exercise::find(&record, Topic::NextNode, step).unwrap();
            let next = record.step(exercise.step() + 1).unwrap().node;
            let cell = record[next].label.cell().unwrap();
            let place = format!("({}, {})", cell.x, cell.y);
            let choices = exercise.choices(&record);
            let choice = choices.iter().find(|choice| choice.contains(&place));
            let is_right = |choice: &&String| exercise.judge(&record, choice).unwrap().is_right;
            let right = Vec::from_iter(choices.iter().filter(is_right));
            assert_eq!(right, [choice.unwrap()]);
        }
    }
}

#[test]
fn a_value_is_read_as_students_type_it_and_a_slip_is_named() {
    let record = search(&run("tree", "dice", "alphabeta", &[]));
    for typed in ["3", " 3.0 ", "3,0", "6/2", "= 3"] {
        let reply = feedback(&record, Topic::Value, 0, typed);
        assert!(reply.starts_with("Right."), "{typed}");
    }
    assert_eq!(
        feedback(&record, Topic::Value, 0, "2"),
        "Not quite. That is the least. MAX takes the greatest of its branches' values (2.5, 3, 2), which is 3."
    );
    assert!(feedback(&record, Topic::Value, 0, "three").starts_with("Write a number"));
}

#[test]
fn the_cuts_of_a_whole_tree_are_judged_branch_by_branch() {
    let record = search(&run("tree", "small", "alphabeta", &[]));
    for (answer, expected) in [
        ("rr and lrr", "Right. It cuts LRR, RR."),
        (
            "LRR",
            "Not quite. MIN at R cuts all of RR, since α = 5 ≥ β = 2. It cuts LRR, RR.",
        ),
        (
            "LRR RR RLR",
            "Not quite. RLR is searched, since MAX at RL then has α = 5 < β = ∞. It cuts LRR, RR.",
        ),
        (
            "RL",
            "Not quite. RL is the first branch of MIN at R, and a first branch is never cut. It cuts LRR, RR.",
        ),
        ("", "Name the branches, or write none."),
    ] {
        assert_eq!(feedback(&record, Topic::Cuts, 0, answer), expected);
    }
}

#[test]
fn a_single_cut_is_asked_about_just_before_it_does_or_does_not_happen() {
    let settings = [("depth", "3")];
    let record = search(&run("connect-four", "middle-game", "alphabeta", &settings));
    let mut cuts = 0;
    let mut step = 0;
    while let Ok(exercise) = Exercise::find(&record, Topic::Cuts, step) {
        let [yes, no] =
            ["Yes", "No"].map(|answer| exercise.judge(&record, answer).unwrap().is_right);
        assert_ne!(yes, no);
        cuts += usize::from(yes);
        step = exercise.solution_step(&record);
    }
    let nodes = record.generated(record.last_step());
    assert!(cuts > 0 && cuts == nodes.filter(|&node| !record.cuts(node).is_empty()).count());
}
