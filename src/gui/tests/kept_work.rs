//! What the user has made or set outlasts their next action.

use egui::Key;
use egui::accesskit::Role;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::app::{PreferenceCommand, Preferences};
use crate::gui::lessons::welcome;
use crate::gui::playback::{HistoryCommand, Opening, PlayerCommand, RunCommand, TransportCommand};
use crate::gui::undo::UndoCommand;
use crate::model::{Cell, Tool};
use crate::run::testing::{play_on, start};
use crate::scene::Theme;

#[test]
fn the_first_screen_has_the_last_settings_and_two_windows_keep_each_others() {
    let folder = tempfile::tempdir().unwrap();
    let load = || PreferenceCommand::Load(folder.path().join("settings.ron"));
    let mut first = Driver::paused(run("cave", "first-dig", "astar", &[]));
    let mut second = pacman();
    first.command(load());
    second.command(load());
    first.click("Rock-safe");
    second.press(Key::L);

    let mut next = pacman();
    next.command(load());
    assert_eq!(next.resource::<Preferences>().theme, Theme::Light);
    next.command(welcome(&Catalog::new(), next.resource()).unwrap());
    assert!(!next.player().settings.switch("secure"));
}

#[test]
fn hand_back_gives_the_agent_that_was_taken_over_from() {
    for restarts in [false, true] {
        let mut window = Driver::paused(run("pacman", "classic", "random", &[]));
        window.play_ticks(2);
        let minimin = pacman().player().with([("heuristic", "7 * dots")]).unwrap();
        // A scene's settings are not among the preferences.
        window.command(PlayerCommand::SeatForScene {
            seat: 0,
            player: minimin,
        });
        window.run_steps(2);
        window.click("Take over");
        if restarts {
            window.click("Restart");
            window.click("Next");
            window.command(UndoCommand::Undo);
            window.run_steps(2);
        }
        window.click("Hand back");
        assert_eq!(window.formula_text(), "7 * dots");
    }
}

#[test]
fn a_wall_outlasts_the_end_of_the_game_a_restart_and_a_new_seed() {
    let mut window = Driver::paused(run("maze", "sheet", "search", &[]));
    let pokes = |window: &mut Driver| Vec::from_iter(window.playback().focused().run().pokes());
    let wall = Tool::Wall.at(Cell::new(2, 4));
    window.play_ticks(1);
    window.poke(wall);
    window.command(TransportCommand::SetSpeed(6));
    window.settle_after(TransportCommand::Play);
    assert!(window.playback().is_at_end());
    window.set("algorithm", "bfs");
    assert_eq!(pokes(&mut window), [(0, wall)]);
    window.settle_after(TransportCommand::Pause);
    for button in ["Restart", "Next"] {
        window.click(button);
        assert_eq!(pokes(&mut window), [(0, wall)], "{button}");
    }
    window.click("Revert");
    assert_eq!(pokes(&mut window), []);
}

#[test]
fn a_typed_tree_that_was_never_played_is_kept_in_runs() {
    let mut window = Driver::paused(run("tree", "small", "alphabeta", &[]));
    for tree in ["[[1, 2], [3, 4]]", "[[5, 6], [7, 8]]"] {
        window.type_into(Role::MultilineTextInput, "Leaves", tree);
        window.press(Key::Enter);
    }
    let kept = window.history().remove(0);
    window.click("Runs");
    window.click(&kept);
    assert!(window.playback().setup().level.map.contains("3, 4"));
}

#[test]
fn a_wall_in_a_file_of_caves_outlasts_a_new_seed_or_difficulty() {
    let mut window = Driver::paused(run("boulders", "daybreak", "random", &[]));
    window.poke(Tool::Wall.at(Cell::new(4, 2)));
    window.click("Next");
    assert_eq!(window.playback().focused().run().pokes().count(), 1);
    let harder = [("difficulty".to_owned(), "2".to_owned())];
    let setup = window.playback().setup().with_changed_rules(&harder);
    window.command(RunCommand::ChangeSetup(setup.unwrap()));
    assert_eq!(window.playback().focused().run().pokes().count(), 1);
}

#[test]
fn runs_that_differ_only_in_an_unplayed_formula_are_both_kept() {
    let mut window = pacman();
    window.play_ticks(2);
    for formula in ["2 * dots", "3 * dots"] {
        window.type_formula(formula);
        window.press(Key::Enter);
        window.command(Opening::of(vec![run("tree", "small", "random", &[])]));
        window.command(UndoCommand::Undo);
        window.run_steps(2);
    }
    let labels = window.history();
    assert!(
        labels[0].contains("2 * dots") && labels[1].contains("3 * dots"),
        "{labels:?}"
    );
}

#[test]
fn a_full_list_of_runs_drops_plain_runs_before_a_typed_tree() {
    let mut window = Driver::paused(run("tree", "small", "alphabeta", &[]));
    window.type_into(Role::MultilineTextInput, "Leaves", "[[1, 2], [3, 47]]");
    window.press(Key::Enter);
    let tree = Catalog::new().game("tree").unwrap();
    for seed in 0..=100 {
        let mut plain = start(&tree, "small", "random", &[], seed);
        play_on(&mut plain, 1);
        window.command(Opening::of(vec![plain]));
    }
    assert_eq!(window.history().len(), 100);
    window.command(HistoryCommand::Reopen(0));
    assert!(window.playback().setup().level.map.contains("47"));
}
