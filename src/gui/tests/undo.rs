use egui::{Key, Modifiers};

use super::driver::{Driver, pacman, run};
use crate::gui::lessons::{DraftCommand, LessonDraft};
use crate::model::Cell;

fn undo(window: &mut Driver, modifiers: Modifiers) {
    window.key_press_modifiers(Modifiers::COMMAND | modifiers, Key::Z);
    window.run_steps(3);
}

#[test]
fn a_stroke_at_tick_0_is_undone_and_redone_as_one() {
    let mut window = Driver::paused(run("cave", "first-dig", "astar", &[]));
    let pokes = |window: &mut Driver| window.playback().focused().run().pokes().count();
    window.click("Wall");
    let stroke = [8, 9, 10].map(|x| window.place_of(Cell::new(x, 1)));
    window.drag_through(&stroke);
    let drawn = pokes(&mut window);
    assert!(drawn > 1);
    undo(&mut window, Modifiers::NONE);
    assert_eq!(pokes(&mut window), 0);
    undo(&mut window, Modifiers::SHIFT);
    assert_eq!(pokes(&mut window), drawn);
}

#[test]
fn the_menu_undoes_a_reset_and_then_all_that_was_typed() {
    let mut window = pacman();
    let usual = window.formula_text();
    window.type_formula("dots");
    window.replace_text("3 * dots");
    window.click("Reset");
    for expected in ["3 * dots", &usual] {
        window.click("Edit");
        window.click("Undo");
        assert_eq!(window.formula_text(), expected);
    }
}

#[test]
fn a_removed_scene_comes_back_even_after_another_change() {
    let mut window = pacman();
    window.command(DraftCommand::AddScene);
    window.run_steps(3);
    let lesson = window.resource::<LessonDraft>().lesson().clone();
    window.click("Remove");
    window.click("Add a title card");
    window.click("Undo");
    undo(&mut window, Modifiers::NONE);
    assert_eq!(*window.resource::<LessonDraft>().lesson(), lesson);
}
