use bevy::prelude::*;
use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, run};
use crate::ecs::{Appearance, Rock};
use crate::gui::dialogs::ExportCommand;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::{Opening, RunCommand, TransportCommand};
use crate::gui::search::SearchPanel;
use crate::model::{Cell, Tool};
use crate::run::Player;
use crate::scene::{Piece, PieceKind};
use crate::search::Progress;

fn pieces(window: &mut Driver, kind: PieceKind) -> Vec<Piece> {
    let world = window.state_mut().world_mut();
    let mut query = world.query::<&Appearance>();
    query
        .iter(world)
        .map(|appearance| appearance.now)
        .filter(|piece| piece.id.kind == kind)
        .collect()
}

fn rocks(window: &mut Driver) -> usize {
    let world = window.state_mut().world_mut();
    world.query_filtered::<(), With<Rock>>().iter(world).count()
}

#[test]
fn the_caves_search_is_stepped_both_ways_with_its_frontier_and_its_own_figures() {
    let mut window = Driver::paused(run("cave", "quarry", "astar", &[]));
    assert_eq!(window.playback().search_step(), None);
    window.press(Key::I);
    assert!(window.shows("1 in the frontier") && !window.shows("states searched"));
    for key in [Key::Period, Key::Period, Key::Period, Key::Comma] {
        window.press(key);
    }
    assert_eq!(
        (window.playback().tick(), window.playback().search_step()),
        (0, Some(2))
    );
    assert!(window.shows("Expand (") && window.shows("2 states searched"));
    window.press(Key::I);
    window.press(Key::Period);
    window.settle();
    assert_eq!(window.playback().tick(), 1);
}

#[test]
fn pointing_at_a_node_shows_its_position_until_the_pointer_leaves() {
    let mut window = Driver::paused(run("connect-four", "empty", "alphabeta", &[("depth", "3")]));
    let before = pieces(&mut window, PieceKind::Token).len();
    for (node, discs) in [(Some(3), 3), (Some(1), 1), (None, 0)] {
        let world = window.state_mut().world_mut();
        world.resource_mut::<SearchPanel>().pointed = node;
        window.state_mut().update();
        assert_eq!(pieces(&mut window, PieceKind::Token).len(), before + discs);
    }
}

#[test]
fn a_click_on_a_finding_goes_to_the_step_that_shows_it() {
    let settings = [("heuristic", "if(dx == dy, 0, distance)")];
    let mut run = run("maze", "trap", "search", &settings);
    let answer = run.explain(0, &Progress::default()).unwrap();
    let finding = &answer.report.trace.unwrap().findings[0];
    assert!(finding.step > 0);
    let mut window = Driver::paused(run);
    window.press(Key::I);
    window.click(&format!("Step {}: h is inconsistent", finding.step));
    assert_eq!(window.playback().search_step(), Some(finding.step));
    assert!(window.shows("h falls from"));
}

#[test]
fn home_hides_the_answer_of_the_tree() {
    let mut window = Driver::paused(run("tree", "small", "alphabeta", &[]));
    window.command(TransportCommand::ShowSearchStep(u32::MAX));
    window.settle_after(TransportCommand::StepForward);
    window.press(Key::Home);
    window.settle();
    assert!(window.playback().tick() == 0 && window.shows("The search has not begun."));
}

#[test]
fn a_rock_that_is_dropped_branches_rewinds_and_comes_back_in_the_recording() {
    let mut window = Driver::paused(run("cave", "first-dig", "astar", &[]));
    window.play_ticks(6);
    window.command(TransportCommand::Seek(3));
    let poke = Tool::Rock.at(Cell::new(9, 1));
    window.poke(poke);
    window.settle();
    assert_eq!(
        (
            window.playback().length(),
            window.history().len(),
            rocks(&mut window)
        ),
        (3, 1, 3)
    );
    window.play_ticks(2);
    window.settle_after(TransportCommand::Seek(2));
    assert_eq!(rocks(&mut window), 2);
    window.play_ticks(2);
    assert_eq!((window.playback().length(), rocks(&mut window)), (5, 3));
}

#[test]
fn four_sides_are_compared_saved_and_opened_again() {
    let mut window = Driver::paused(run("maze", "trap", "search", &[]));
    for algorithm in ["bfs", "dfs", "greedy", "ucs"] {
        window.command(RunCommand::Compare);
        window.set("algorithm", algorithm);
    }
    window.settle();
    assert!(
        window.shows("A: Search · Algorithm: A*")
            && window.shows("D: Search · Algorithm: Uniform cost")
    );
    assert!(window.playback().side(3).inspection.is_some());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("four.ron");
    let runs = window.playback().runs();
    window.command(FileCommand::Use(path.clone(), Purpose::SaveRuns(runs)));
    window.command(RunCommand::RemoveFocusedSide);
    assert_eq!(window.playback().sides().len(), 3);
    window.command(FileCommand::Use(path, Purpose::Open));
    assert_eq!(window.playback().sides().len(), 4);
}

#[test]
fn a_question_hides_the_frontier_and_a_wrong_answer_is_explained() {
    let mut window = Driver::paused(run("maze", "sheet", "search", &[]));
    window.click("Next node");
    window.wait_for("Which node does A* expand next?");
    assert!(!window.shows("in the frontier; the least f"));
    window.click("A: (0, 2) ←, g = 1, h = 8");
    assert!(window.shows("Not quite. A has f = 9") && window.playback().search_step() == Some(2));
    assert!(window.shows("A: (0, 2)"));
    window.click("Try again");
    assert!(!window.shows("Not quite") && window.playback().search_step() == Some(1));
    window.click("New problem");
    window.wait_for("A: (");
    assert_eq!(window.playback().setup().level.name, "generated");
}

#[test]
fn an_exercise_is_exported_with_its_solution_and_a_step_as_the_window_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let written = |window: &mut Driver, name: &str, last: &str| {
        let purpose = Purpose::Export("run", crate::share::export::Format::Svg);
        window.command(FileCommand::Use(folder.path().join(name), purpose));
        window.update_until(|_| folder.path().join(last).exists());
    };
    let has = |name: &str, text: &str| {
        std::fs::read_to_string(folder.path().join(name))
            .unwrap()
            .contains(text)
    };
    let mut window = Driver::paused(run("tree", "small", "alphabeta", &[]));
    window.click("Cuts");
    window.wait_for("Which branches");
    window.click("Export…");
    written(&mut window, "open.svg", "open-solution.svg");
    assert!(has("open.svg", "Which branches") && !has("open.svg", "≤2"));
    window.run_steps(3);
    window.click("As pictures…");
    written(&mut window, "q.svg", "q-solution.svg");
    assert!(has("q.svg", "Which branches") && !has("q.svg", "≤2") && has("q-solution.svg", "≤2"));

    window.command(TransportCommand::ShowSearchStep(2));
    window.run_steps(2);
    window.command(ExportCommand::Open);
    written(&mut window, "step.svg", "step.svg");
    assert!(has("step.svg", "MIN at L begins"));
}

#[test]
fn a_decision_is_only_drawn_on_the_position_that_it_was_made_in() {
    let mut window = Driver::paused(run("tree", "deep", "alphabeta", &[]));
    window.command(TransportCommand::ShowSearchStep(u32::MAX));
    let mut has_seen_motion = false;
    for tick in 1..=3 {
        window.command(TransportCommand::StepForward);
        window.update_until(|window| window.playback().tick() == tick);
        let playback = window.playback();
        let side = playback.focused();
        has_seen_motion |= side.motion < 1.0;
        let shown = side.drawn_position();
        assert_eq!(side.decision().unwrap().tick, shown.tick());
        window.settle();
    }
    assert!(has_seen_motion);
}

#[test]
fn the_opponents_last_decision_is_explained_but_not_drawn_on_a_persons_move() {
    let mut game = run("connect-four", "empty", "alphabeta", &[("depth", "2")]);
    game.seat(1, Player::human());
    let mut window = Driver::paused(game);
    window.settle_after(TransportCommand::StepForward);
    let playback = window.playback();
    assert_eq!(playback.focused().decision().unwrap().tick, 0);
    assert!(playback.focused().drawn_decision().is_none());
}

#[test]
fn the_next_node_is_answered_by_a_click_on_its_cell() {
    let mut window = Driver::paused(run("maze", "sheet", "search", &[]));
    window.click("Next node");
    window.wait_for("A: (0, 2)");
    let cell = window.place_of(Cell::new(0, 2));
    window.drag_through(&[cell]);
    assert!(window.shows("Not quite. A has f = 9"));
}

#[test]
fn cuts_are_answered_by_clicks_on_their_branches() {
    let mut window = Driver::paused(run("tree", "small", "alphabeta", &[]));
    window.type_into(Role::MultilineTextInput, "Leaves", "[[3, 5], [2, 9]]");
    window.press(Key::Enter);
    window.settle();
    window.click("Cuts");
    window.wait_for("Which branches");
    let spots = window.playback().focused().position().controls().hotspots();
    // The second click on a branch takes it back.
    for score in [5, 9, 5] {
        let hint = format!("is {score}. Click to retype");
        let leaf = spots.iter().find(|spot| spot.hint.contains(&hint)).unwrap();
        let place = window.place_of(leaf.centre);
        window.drag_through(&[place]);
    }
    window.click("Answer");
    assert!(window.shows("Right. It cuts RR."));
}

#[test]
fn a_step_shows_refused_moves_as_arrows() {
    let mut window = Driver::paused(run("maze", "sheet", "search", &[]));
    window.settle_after(TransportCommand::ShowSearchStep(2));
    assert!(window.shows("Refused: ← (already expanded)"));
}

#[test]
fn the_legend_follows_an_overlay_that_only_a_small_board_shows() {
    let mut window = Driver::paused(run("maze", "trap", "search", &[]));
    for (level, help) in [("trap", "Click to show"), ("sheet", "Click to hide")] {
        super::links::open(&mut window, &format!("#game=maze&level={level}&step=2"));
        window.settle();
        window.get_by_label("g and h").hover();
        window.run_steps(10);
        assert!(window.shows(help), "{level}");
    }
}

#[test]
fn the_legend_drops_another_games_overlays_while_the_agent_still_thinks() {
    let mut window = super::driver::pacman();
    window.wait_for("Ghost targets");
    let endless = [("depth", "40"), ("budget", "2000000000")];
    let game = run("connect-four", "empty", "alphabeta", &endless);
    window.command(Opening::of(vec![game]));
    window.run_steps(3);
    assert!(!window.shows("Ghost targets"));
}
