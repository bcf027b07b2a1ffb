//! The explanation of a decision: the plan, its present aim, and where the search has been.

use super::aim::{self, Aim};
use super::plan::Plan;
use crate::agent::Trace;
use crate::games::boulders::{Boulders, State};
use crate::model::Cell;
use crate::model::text::grouped;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape, caption};

/// The steps that are drawn after the present aim. A whole plan would cover the cave.
const LATER_STEPS: usize = 60;
const LABEL_HEIGHT: f32 = 0.8;

pub fn show(cave: &Boulders, state: &State, plan: &Plan, trace: &mut Trace) {
    let aim = aim::next(cave, state, plan);
    let steps = plan.steps();
    if let Some(aim) = aim {
        trace.figure("Aim", aim.words);
    }
    let last = steps.last().map_or(state.frame(), |step| step.frame);
    let frames = last.saturating_sub(state.frame());
    trace.note(match plan.is_win {
        true => format!("The plan wins in about {frames} frames."),
        false => format!("The plan lasts {frames} frames, and no win has been found."),
    });
    trace.figure(
        "Pushes left",
        steps.iter().filter(|step| step.is_push).count(),
    );
    trace.overlay(searched(cave, plan));

    let cells = Vec::from_iter(
        [state.player_spot()]
            .into_iter()
            .chain(steps.iter().map(|step| step.player))
            .map(|spot| cave.layout.cell(spot)),
    );
    let near = aim.map_or(0, |aim| aim.steps);
    let later = Overlay::new(
        "Later",
        Ink::Yellow,
        Glyph::Dashes,
        "The next steps of the plan, after its present aim.",
    );
    trace.overlay(later.path(cells[near..].iter().copied().take(LATER_STEPS)));
    let way = Overlay::new(
        "Plan",
        Ink::Yellow,
        Glyph::Line,
        "The player's way to his present aim.",
    );
    trace.overlay(way.path(cells[..=near].iter().copied()).cased());
    trace.overlay(labelled(cave, cells[0], aim));
}

/// A ring where the aim will be reached, with its words beside it.
fn labelled(cave: &Boulders, player: Cell, aim: Option<Aim>) -> Overlay {
    let overlay = Overlay::new(
        "Aim",
        Ink::Text,
        Glyph::Ring,
        "What the plan is about to do, and where.",
    );
    let Some(Aim { words, spot, .. }) = aim else {
        return overlay;
    };
    let cell = cave.layout.cell(spot);
    let board = Point::new(cave.layout.width as f32, cave.layout.height as f32);
    let mut overlay = overlay.cells([cell]);
    // The words go above the player, if they would otherwise cover him.
    let is_covered = (1..=2).contains(&(cell.y - player.y));
    let anchor = Cell::new(cell.x, if is_covered { player.y } else { cell.y });
    overlay.push(caption(words, anchor.into(), LABEL_HEIGHT, board));
    overlay
}

/// A dot on each cell that the search had the player in. Its area shows how often.
fn searched(cave: &Boulders, plan: &Plan) -> Overlay {
    let help = "Where the player stood in the states that the last search expanded. A larger dot means more states.";
    let mut overlay = Overlay::new("Searched", Ink::Sky, Glyph::Dot, help);
    let most = plan.visits.iter().copied().max().unwrap_or(0);
    for (spot, &visits) in plan
        .visits
        .iter()
        .enumerate()
        .filter(|(_, visits)| **visits > 0)
    {
        let radius = 0.04 + 0.14 * (visits as f32 / most as f32).sqrt();
        let dot = Mark::filled(
            Shape::disc(cave.layout.cell(spot).into(), radius),
            Ink::Sky,
            0.6,
        );
        overlay.push(dot.hint(format!("{} expanded", grouped(visits.into()))));
    }
    overlay
}
