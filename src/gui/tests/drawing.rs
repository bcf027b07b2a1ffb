use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use super::driver::{Driver, run};
use crate::gui::sprites::Placement;
use crate::scene::Shape;

/// Where the board shows this text.
fn place_of(window: &mut Driver, wanted: &str) -> Pos2 {
    let playback = window.playback();
    let (board, marks) = (
        playback.side(0).entity,
        playback.setup().start.picture().marks(),
    );
    let centre = marks.iter().find_map(|mark| match &mark.shape {
        Shape::Text { text, centre, .. } if text == wanted => Some(*centre),
        _ => None,
    });
    let placement = *window.state().world().get::<Placement>(board).unwrap();
    Pos2::from(placement.pixel(centre.unwrap()).to_array())
}

fn drag(window: &mut Driver, from: Pos2, to: Pos2) {
    for (pos, pressed) in [(from, true), (to, false)] {
        window.event(Event::PointerMoved(pos));
        window.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        window.run_steps(2);
    }
    window.settle();
}

#[test]
fn a_node_is_dragged_and_an_edge_is_drawn_with_a_typed_weight() {
    let mut window = Driver::paused(run("graph", "early-goal", "search", &[]));
    let [start, old, goal] = ["S", "C", "G"].map(|name| place_of(&mut window, name));
    let new = old + egui::vec2(0.0, -40.0);
    window.click("Node");
    drag(&mut window, old, new);
    let moved = place_of(&mut window, "C") - place_of(&mut window, "S");
    assert!((moved - (new - start)).length() < 10.0, "{moved:?}");

    window.click("Arrow");
    let ends = ["S", "G"].map(|name| place_of(&mut window, name));
    assert!((ends[1] - ends[0] - (goal - start)).length() < 10.0);
    drag(&mut window, ends[0], ends[1]);
    window.replace_text("2.5");
    window.press(Key::Enter);
    window.settle();
    let map = window.playback().setup().level.map.clone();
    assert!(map.contains("S -> G 2.5"), "{map}");
}
