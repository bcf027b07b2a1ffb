//! What every agent's trace shows.

use crate::agent::Trace;
use crate::games::puzzle::solver::quick_optimum;
use crate::games::puzzle::view::centre;
use crate::games::puzzle::{Action, Board, Puzzle, State};
use crate::model::Game;
use crate::model::text::brief;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};

/// Adds the moves against the optimum, and draws the trace's values and the chosen `action` on the
/// board.
pub(super) fn decision(game: &Puzzle, state: &State, action: Action, trace: &mut Trace) {
    let board = &game.board(state);
    trace.figure("Moves made", state.moves);
    if let Some(optimum) = game.optimum() {
        trace.figure("Fewest from the start", optimum);
    }
    // On a larger board this search would slow every tick.
    if board.area() <= 9
        && let Some(left) = quick_optimum(*board)
    {
        trace.figure("Fewest from here", left);
    }

    let blank = centre(board, board.blank());
    let help = "In the blank, beside the tile that would move.";
    let mut values = Overlay::new("Move values", Ink::Sky, Glyph::Label, help);
    for rated in &trace.values {
        let Some(way) = Puzzle::action(rated.action) else {
            continue;
        };
        let text = rated.value.map_or("×".to_owned(), brief);
        let height = (0.4 / Mark::text_width(&text, 1.0)).min(0.16);
        let ink = if way == action { Ink::Green } else { Ink::Sky };
        let centre = blank + unit(way) * 0.25;
        // A tile slides in under the value, which needs a background to stay legible.
        let size = Point::new(Mark::text_width(&text, height) + 0.06, height + 0.04);
        values.push(Mark::filled(Shape::Box { centre, size }, Ink::Ground, 0.92));
        values
            .push(Mark::text(&text, centre, height, ink).hint(rated.label.clone().unwrap_or(text)));
    }
    trace.overlay(values);

    let help = "The tile that slides next.";
    let mut chosen = Overlay::new("Chosen move", Ink::Green, Glyph::Triangle, help);
    let out = unit(action);
    let across = Point::new(unit(action).y, unit(action).x);
    let base = blank + out * 0.64;
    let head = Shape::Polygon(vec![
        blank + out * 0.47,
        base + across * 0.14,
        base - across * 0.14,
    ]);
    chosen.push(Mark::filled(head.clone(), Ink::Green, 1.0));
    chosen.push(Mark::outlined(head, Ink::Ground, 0.015));
    trace.overlay(chosen);
}

/// Numbers the tiles that move on the way through `boards`, which start with the present one.
pub(super) fn coming_moves(boards: &[Board]) -> Overlay {
    const MOVES_SHOWN: usize = 5;
    let help = "The order in which the next tiles slide.";
    let mut overlay = Overlay::new("Coming moves", Ink::Pink, Glyph::Ring, help);
    // Once the blank returns to a cell, the tile that moves is no longer the one that is there now.
    let shown = boards.iter().take(1 + MOVES_SHOWN);
    let cells = Vec::from_iter(shown.map(|board| board.blank()));
    let moved = (1..cells.len())
        .take_while(|&step| !cells[..step].contains(&cells[step]))
        .map(|step| cells[step]);
    for (number, at) in (1..).zip(moved) {
        let corner = centre(&boards[0], at) + Point::new(-0.3, -0.3);
        let badge = Shape::disc(corner, 0.105);
        overlay.push(Mark::filled(badge.clone(), Ink::Ground, 1.0));
        overlay.push(Mark::outlined(badge, Ink::Pink, 0.02));
        overlay.label(number, corner, 0.14);
    }
    overlay
}

fn unit(way: Action) -> Point {
    let (x, y) = way.offset();
    Point::new(x as f32, y as f32)
}
