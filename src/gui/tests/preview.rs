//! Text that is pasted or typed, and the rules that it needs.

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman, run};

fn paste(window: &mut Driver, text: &str) {
    window.event(egui::Event::Paste(text.to_owned()));
    window.run_steps(4);
}

#[test]
fn a_maze_in_unknown_letters_is_opened_through_the_preview_alone() {
    let mut window = pacman();
    paste(&mut window, "QYZ\nZZK");
    assert!(window.shows("unknown character `Q`"));
    for (symbol, meaning) in [("Q", "start"), ("Y", "wall"), ("Z", "floor"), ("K", "goal")] {
        window
            .get_by_role_and_label(Role::ComboBox, &format!("{symbol} means"))
            .click();
        window.run_steps(3);
        window.get_by_role_and_label(Role::Button, meaning).click();
        window.run_steps(3);
    }
    assert!(window.shows("3 x 2 cells; `Y` is a wall; from Q at 0,0 to K at 2,1"));
    window.click("Open it");
    window.play_ticks(3);
    assert_eq!(window.actions(0), "DRR");
}

#[test]
fn a_pasted_graph_is_recognised_and_a_paste_can_be_dismissed() {
    let mut window = pacman();
    paste(&mut window, "S A 1\nA G 2");
    window.press(Key::Escape);
    assert_eq!(window.playback().setup().game.name, "pacman");
    paste(&mut window, "S A 1\nA G 2");
    window.click("Open it");
    assert_eq!(window.playback().setup().game.name, "graph");
}

#[test]
fn a_typed_position_and_the_rule_that_it_needs_apply_together() {
    let mut window = Driver::paused(run("puzzle", "eight", "greedy", &[]));
    window.type_into(Role::MultilineTextInput, "Board", "2 8 3 1 6 4 7 0 5");
    window.press(Key::Enter);
    assert!(window.shows("spiral"));
    window.type_into(Role::TextInput, "Goal", "spiral");
    window.press(Key::Enter);
    window.settle();
    let setup = window.playback().setup().clone();
    assert_eq!(
        (&*setup.level.map, setup.rules.text("goal")),
        ("2 8 3 1 6 4 7 0 5", "spiral")
    );
}

#[test]
fn a_typed_tree_inherits_no_chance_layer() {
    let mut window = Driver::paused(run("tree", "dice", "alphabeta", &[]));
    window.type_into(Role::MultilineTextInput, "Leaves", "[[1, 9], [3, 4]]");
    window.press(Key::Enter);
    window.settle();
    window.play_ticks(2);
    assert_eq!(window.actions(0), "RL");
}
