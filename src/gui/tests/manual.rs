//! The steps of `docs/start.md` that are taken in the window.

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman};
use super::links::open;
use crate::gui::playback::TransportCommand;

/// `text`, which the page must have.
#[track_caller]
fn quoted(text: &str) -> &str {
    assert!(
        include_str!("../../../docs/start.md").contains(text),
        "{text}"
    );
    text
}

fn opened(link: &str) -> Driver {
    let mut window = pacman();
    open(&mut window, quoted(link));
    window
}

#[test]
fn a_star_is_stepped_predicted_and_changed() {
    let mut window = opened("#game=maze&level=sheet&tick=0&step=0");
    window.settle();
    for key in [Key::Period, Key::Period, Key::Comma] {
        window.press(key);
    }
    assert!(window.playback().search_step() == Some(1) && window.shows("in the frontier"));
    window.click("Next node");
    window.wait_for("Which node");
    window.click("A: (0, 2) ←, g = 1, h = 8");
    assert!(window.shows("Not quite"));
    window
        .get_by_role_and_label(Role::ComboBox, "Algorithm")
        .click();
    window.run_steps(3);
    window.click("Greedy");
    assert_eq!(window.player().settings.choice("algorithm"), "greedy");

    open(&mut window, quoted("#lesson=a-star"));
    window.settle();
    window.press(Key::PageDown);
    window.wait_for("Scene 2 /");
}

#[test]
fn a_typed_tree_is_stepped_though_the_first_one_was_played_to_its_end() {
    let mut window = opened("#game=tree");
    window.settle();
    let tree = quoted("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]");
    window.type_into(Role::MultilineTextInput, "Leaves", tree);
    window.press(Key::Enter);
    window.settle();
    window.press(Key::I);
    window.press(Key::Period);
    let playback = window.playback();
    assert!(playback.setup().level.map.contains("14"));
    assert_eq!((playback.tick(), playback.search_step()), (0, Some(1)));
    window.click("Export…");
    assert!(window.shows("Export to a file…"));
}

#[test]
fn a_formula_typed_in_play_has_a_slider_that_branches_the_past() {
    let mut window = opened("#game=pacman");
    window.update_until(|window| window.playback().tick() > 8);
    window.run_steps(3);
    window.type_formula(quoted(
        "dot_tree + nearest_dot + care * ghost_pressure(8) where care = 1",
    ));
    window.press(Key::Enter);
    let played = window.playback().tick();
    window.update_until(|window| window.playback().tick() > played + 3);
    window.settle_after(TransportCommand::Seek(played + 1));
    let slider = window.get_by_role_and_label(Role::Slider, "Care").rect();
    window.drag_through(&[slider.center(), slider.right_center()]);
    assert!(window.player().settings.number("care") > 1.0);
    assert_eq!(window.playback().length(), played + 1);
}
