//! What the user has made or set outlasts their next action.

use egui::Key;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::app::{PreferenceCommand, Preferences};
use crate::gui::lessons::welcome;
use crate::gui::playback::PlayerCommand;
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
        }
        window.click("Hand back");
        assert_eq!(window.formula_text(), "7 * dots");
    }
}
