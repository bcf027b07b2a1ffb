//! A run's past, its branches and its memory.

use super::Run;
use super::testing::{play_on, start};
use crate::Catalog;
use crate::model::{Cell, Tool};
use crate::search::Progress;

/// Longer than two checkpoints, in a game with chance and with an agent that has a memory.
fn long_run() -> Run {
    let cave = Catalog::new().game("cave").unwrap();
    let mut run = start(&cave, "motherlode", "astar", &[], 7);
    play_on(&mut run, 140);
    assert_eq!(run.len(), 140);
    run
}

#[test]
fn each_past_position_is_the_one_that_was_played() {
    let run = long_run();
    let mut position = run.position_at(0);
    for (tick, action) in run.actions().chars().enumerate() {
        position.step(action);
        let past = run.position_at(tick + 1);
        assert_eq!(
            past.picture().pieces(),
            position.picture().pieces(),
            "{tick}"
        );
    }
}

#[test]
fn a_branch_that_changes_nothing_is_played_the_same_way() {
    let run = long_run();
    for tick in [0, 63, 64, 65, 139] {
        let mut branch = run.branch(tick);
        assert_eq!(branch.actions(), run.actions()[..tick]);
        play_on(&mut branch, 140 - tick);
        assert_eq!(branch.actions(), run.actions(), "{tick}");
    }
}

#[test]
fn a_past_decision_is_explained_with_the_memory_that_it_had() {
    let mut run = long_run();
    for tick in [139, 3, 100, 64] {
        let answer = run.explain(tick, &Progress::default()).unwrap();
        let states = run.states_before(tick + 1) - run.states_before(tick);
        assert_eq!(
            (answer.action, answer.states),
            (run.ticks()[tick].action, states)
        );
    }
}

#[test]
fn a_branch_keeps_the_pokes_up_to_its_tick() {
    let maze = Catalog::new().game("maze").unwrap();
    let mut run = start(&maze, "sheet", "search", &[], 0);
    play_on(&mut run, 2);
    run.poke(Tool::Wall.at(Cell::new(0, 0))).unwrap();
    play_on(&mut run, 2);
    assert_eq!(
        [1, 2, 3].map(|tick| run.branch(tick).pokes().count()),
        [0, 1, 1]
    );
}

#[test]
fn a_tick_limit_must_leave_room_for_what_was_played() {
    let run = long_run();
    assert!(run.with_tick_limit(139).is_err());
    assert!(run.with_tick_limit(140).unwrap().is_over());
    assert!(!run.with_tick_limit(141).unwrap().is_over());
}
