//! An upright phone. Steering by touch is in `steering.rs`.

use egui::{Event, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, run};
use super::steering::on_phone;
use crate::gui::playback::RunCommand;

fn maze() -> Driver {
    Driver::paused(run("maze", "sheet", "search", &[]))
}

#[test]
fn a_question_is_read_and_answered() {
    let mut window = maze();
    window.click("Next node");
    window.wait_for("Which node");
    let mut window = on_phone(window);
    let question = window.get_by_label_contains("Which node").rect();
    assert!(window.ctx.content_rect().contains_rect(question));
    window.click("A: (0, 2) ←, g = 1, h = 8");
    assert!(window.shows("Not quite"));
}

#[test]
fn a_tap_on_a_column_drops_a_disc() {
    let mut window = on_phone(Driver::paused(run("connect-four", "empty", "human", &[])));
    let spots = window.playback().focused().position().controls().hotspots();
    let column = spots.iter().find(|spot| spot.hint.ends_with("column 4"));
    let pos = window.place_of(column.unwrap().centre);
    let press = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    // Unlike a mouse, a finger leaves the screen in the same frame as it lets go.
    for events in [
        [Event::PointerMoved(pos), press(true)],
        [press(false), Event::PointerGone],
    ] {
        window.input_mut().events.extend(events);
        window.step();
    }
    window.settle();
    assert!(window.actions(0).starts_with('4'));
}

#[test]
fn four_boards_have_whole_counts_and_say_how_they_differ() {
    let mut window = maze();
    for algorithm in ["bfs", "dfs", "ucs"] {
        window.command(RunCommand::Compare);
        window.set("algorithm", algorithm);
    }
    window.settle();
    let window = on_phone(window);
    let screen = window.ctx.content_rect();
    let caption = window.get_by_label("D: Algorithm: Uniform cost").rect();
    assert!(caption.width() < screen.width() / 2.0);
    let mut scores = window.get_all_by_label_contains("Score ");
    assert!(scores.all(|score| screen.contains_rect(score.rect())));
}

#[test]
fn a_lessons_four_boards_stand_in_two_rows() {
    let mut window = on_phone(maze());
    super::links::open(&mut window, "#lesson=a-star&scene=2");
    window.wait_for("B: Algorithm");
    let top = |side: &str| {
        window
            .get_by_label_contains(&format!("{side}: Algorithm"))
            .rect()
            .top()
    };
    assert!(top("A") == top("B") && top("C") > top("A") + 130.0);
}
