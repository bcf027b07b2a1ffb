use bevy::prelude::*;
use egui::Key;

use super::driver::{Driver, run};
use crate::ecs::{Appearance, Rock};
use crate::gui::dialogs::ExportCommand;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::{RunCommand, TransportCommand};
use crate::gui::search::SearchPanel;
use crate::model::{Cell, Tool};
use crate::run::Player;
use crate::scene::{Piece, PieceKind};

fn pieces(driver: &mut Driver, kind: PieceKind) -> Vec<Piece> {
    let world = driver.state_mut().world_mut();
    let mut query = world.query::<&Appearance>();
    query
        .iter(world)
        .map(|it| it.now)
        .filter(|piece| piece.id.kind == kind)
        .collect()
}

fn rocks(driver: &mut Driver) -> usize {
    let world = driver.state_mut().world_mut();
    world.query_filtered::<(), With<Rock>>().iter(world).count()
}

#[test]
fn the_caves_search_is_stepped_both_ways_with_its_frontier_and_its_own_figures() {
    let mut driver = Driver::paused(run("cave", "quarry", "astar", &[]));
    assert_eq!(driver.playback().search_step(), None);
    driver.press(Key::I);
    assert!(driver.shows("1 in the frontier") && driver.shows("states 0"));
    for key in [Key::Period, Key::Period, Key::Period, Key::Comma] {
        driver.press(key);
    }
    assert_eq!(
        (driver.playback().tick(), driver.playback().search_step()),
        (0, Some(2))
    );
    assert!(driver.shows("Expand (") && driver.shows("states 2"));
    driver.press(Key::I);
    driver.press(Key::Period);
    driver.settle();
    assert_eq!(driver.playback().tick(), 1);
}

#[test]
fn pointing_at_a_node_shows_its_position_until_the_pointer_leaves() {
    let mut driver = Driver::paused(run("connect-four", "empty", "alphabeta", &[("depth", "3")]));
    let before = pieces(&mut driver, PieceKind::Token).len();
    for (node, discs) in [(Some(3), 3), (Some(1), 1), (None, 0)] {
        let world = driver.state_mut().world_mut();
        world.resource_mut::<SearchPanel>().pointed = node;
        driver.state_mut().update();
        assert_eq!(pieces(&mut driver, PieceKind::Token).len(), before + discs);
    }
}

#[test]
fn home_hides_the_answer_of_the_tree() {
    let mut driver = Driver::paused(run("tree", "small", "alphabeta", &[]));
    driver.command(TransportCommand::ShowSearchStep(u32::MAX));
    driver.command(TransportCommand::StepForward);
    driver.settle();
    driver.press(Key::Home);
    driver.settle();
    assert!(driver.playback().tick() == 0 && driver.shows("The search has not begun."));
}

#[test]
fn a_rock_that_is_dropped_branches_rewinds_and_comes_back_in_the_recording() {
    let mut driver = Driver::paused(run("cave", "first-dig", "astar", &[]));
    driver.play_ticks(6);
    driver.command(TransportCommand::Seek(3));
    let poke = Tool::Rock.at(Cell::new(9, 1));
    driver.command(RunCommand::Poke {
        side: 0,
        poke,
        is_dragged: false,
    });
    driver.settle();
    assert_eq!(
        (
            driver.playback().length(),
            driver.history().len(),
            rocks(&mut driver)
        ),
        (3, 1, 3)
    );
    driver.play_ticks(2);
    driver.command(TransportCommand::Seek(2));
    driver.settle();
    assert_eq!(rocks(&mut driver), 2);
    driver.play_ticks(2);
    assert_eq!((driver.playback().length(), rocks(&mut driver)), (5, 3));
}

#[test]
fn four_sides_are_compared_saved_and_opened_again() {
    let mut driver = Driver::paused(run("maze", "trap", "search", &[]));
    for algorithm in ["bfs", "dfs", "greedy", "ucs"] {
        driver.command(RunCommand::Compare);
        driver.set("algorithm", algorithm);
    }
    driver.settle();
    assert!(driver.shows("A: search  algorithm=astar") && driver.shows("D: search  algorithm=ucs"));
    assert!(driver.playback().side(3).inspection.is_some());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("four.ron");
    let runs = driver.playback().runs();
    driver.command(FileCommand::Use(path.clone(), Purpose::SaveRuns(runs)));
    driver.command(RunCommand::RemoveFocusedSide);
    assert_eq!(driver.playback().sides().len(), 3);
    driver.command(FileCommand::Use(path, Purpose::Open));
    assert_eq!(driver.playback().sides().len(), 4);
}

#[test]
fn a_question_hides_the_frontier_and_a_wrong_answer_is_explained() {
    let mut driver = Driver::paused(run("maze", "sheet", "search", &[]));
    driver.click("Next node");
    driver.wait_for("Which node does A* expand next?");
    assert!(!driver.shows("in the frontier; the least f"));
    driver.click("A: (0, 2) ←, g = 1, h = 8");
    assert!(driver.shows("Not quite. A has f = 9") && driver.playback().search_step() == Some(2));
    driver.click("New problem");
    driver.wait_for("A: (");
    assert_eq!(driver.playback().setup().level.name, "generated");
}

#[test]
fn an_exercise_is_exported_with_its_solution_and_a_step_as_the_window_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let written = |driver: &mut Driver, name: &str, last: &str| {
        let purpose = Purpose::Export(crate::share::export::Format::Svg);
        driver.command(FileCommand::Use(folder.path().join(name), purpose));
        driver.update_until(|_| folder.path().join(last).exists());
    };
    let has = |name: &str, text: &str| {
        std::fs::read_to_string(folder.path().join(name))
            .unwrap()
            .contains(text)
    };
    let mut driver = Driver::paused(run("tree", "small", "alphabeta", &[]));
    driver.click("Cuts");
    driver.wait_for("Which branches");
    driver.click("As pictures…");
    written(&mut driver, "q.svg", "q-solution.svg");
    assert!(has("q.svg", "Which branches") && !has("q.svg", "≤2") && has("q-solution.svg", "≤2"));

    driver.command(TransportCommand::ShowSearchStep(2));
    driver.command(ExportCommand::Open);
    written(&mut driver, "step.svg", "step.svg");
    assert!(has("step.svg", "MIN at L begins"));
}

#[test]
fn a_decision_is_only_drawn_on_the_position_that_it_was_made_in() {
    let mut driver = Driver::paused(run("tree", "deep", "alphabeta", &[]));
    driver.command(TransportCommand::ShowSearchStep(u32::MAX));
    let mut has_seen_motion = false;
    for tick in 1..=3 {
        driver.command(TransportCommand::StepForward);
        driver.update_until(|driver| driver.playback().tick() == tick);
        let playback = driver.playback();
        let side = playback.focused();
        has_seen_motion |= side.motion < 1.0;
        let shown = side.drawn_position();
        assert_eq!(side.decision().unwrap().tick, shown.tick());
        driver.settle();
    }
    assert!(has_seen_motion);
}

#[test]
fn the_opponents_last_decision_is_explained_but_not_drawn_on_a_persons_move() {
    let mut game = run("connect-four", "empty", "alphabeta", &[("depth", "2")]);
    game.seat(1, Player::human());
    let mut driver = Driver::paused(game);
    driver.command(TransportCommand::StepForward);
    driver.settle();
    let playback = driver.playback();
    assert_eq!(playback.focused().decision().unwrap().tick, 0);
    assert!(playback.focused().drawn_decision().is_none());
}
