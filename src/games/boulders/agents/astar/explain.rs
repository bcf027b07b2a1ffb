//! The explanation of a decision: each step's cost or refusal, the path, and the dangers.

use super::router::{Goal, Path, Place, Router};
use crate::agent::{Trace, Turn};
use crate::games::boulders::{Action, Boulders, Element};
use crate::model::{Direction, Game};
use crate::scene::{Glyph, Ink, Overlay};

pub(super) fn report(router: &Router<'_>, path: Option<&Path>, turn: &mut Turn<'_, Boulders>) {
    let is_out_of_budget = turn.budget.is_exhausted();
    turn.explain(|trace| {
        show_dangers(router, trace);
        if let Some(path) = path {
            show_path(router, path, trace);
        }
        if path.is_none_or(|path| *path.notes() == Goal::Support) {
            let reason = why_there_is_no_path(router, is_out_of_budget);
            trace.note(format!("There is no path: {reason}."));
        }
        show_steps(router, trace);
    });
}

pub(super) fn why_there_is_no_path(router: &Router<'_>, is_out_of_budget: bool) -> &'static str {
    let state = router.state;
    let has = |is_kind: fn(Element) -> bool| state.cells.iter().copied().any(is_kind);
    if !has(Element::is_exit) && state.is_gate_open() {
        "the cave has no exit"
    } else if !has(Element::is_diamond) && !state.is_gate_open() {
        "it needs more diamonds than the cave holds, and does not know how to make them"
    } else if is_out_of_budget {
        "its budget is too small to find one"
    } else if state.is_gate_open() {
        "every way to the exit is blocked or unsafe"
    } else {
        "every way to a diamond is blocked or unsafe"
    }
}

fn show_path(router: &Router<'_>, path: &Path, trace: &mut Trace) {
    let goal = match path.notes() {
        Goal::Support => "dirt that holds a boulder",
        Goal::Wanted if router.state.is_gate_open() => "the exit",
        Goal::Wanted => "the nearest diamond",
    };
    trace.figure("Goal", goal);
    trace.figure("Steps", path.actions().len());
    let cell = |place: &Place| router.cave.layout.cell(place.spot);
    let overlay = Overlay::new("Path", Ink::Yellow, Glyph::Line, "The path that A* found.");
    trace.overlay(overlay.path(path.states().iter().map(cell)).cased());
}

fn show_steps(router: &Router<'_>, trace: &mut Trace) {
    trace.caption("What each first step costs, or why it is refused. A* chooses among the others.");
    let help = "Neighbours that the search may not enter. Point at one for the reason.";
    let mut refused = Overlay::new("Refused step", Ink::Red, Glyph::Cross, help);
    let (layout, start) = (&router.cave.layout, router.start());
    for way in Direction::ALL {
        let step = router.step(start, way);
        if let Err(Some(reason)) = step {
            let cell = layout.cell(layout.step(start.spot, way));
            refused.push(refused.glyph_at(cell).hint(reason));
        }
        let (action, cost, label) = match step {
            Ok((_, cost)) => (router.first_action(way), Some(cost.into()), None),
            Err(reason) => (Action::Go(way), None, reason.or(Some("blocked"))),
        };
        trace.labelled_value(Boulders::letter(action), cost, label.map(str::to_owned));
    }
    let waiting = router.simulation_refusal(Action::Wait);
    let label = waiting.unwrap_or("only with no path").to_owned();
    trace.labelled_value(Boulders::letter(Action::Wait), None, Some(label));
    trace.overlay(refused);
}

fn show_dangers(router: &Router<'_>, trace: &mut Trace) {
    let cells = |frames: &[u16]| {
        let is_open =
            |spot: usize| matches!(router.state.cells[spot], Element::Space | Element::Dirt);
        let spots = (0..frames.len()).filter(|&spot| frames[spot] != 0 && is_open(spot));
        Vec::from_iter(spots.map(|spot| router.cave.layout.cell(spot)))
    };
    if router.options.check_boulders {
        let help = "Cells that a boulder or diamond is about to fall or roll on.";
        let overlay = Overlay::new("Falling", Ink::Red, Glyph::Triangle, help);
        trace.overlay(overlay.given().cells(cells(&router.forecast.falling)));
    }
    if router.options.check_flies {
        let help = "Cells that a fly is about to pass through or next to.";
        let overlay = Overlay::new("Near a fly", Ink::Orange, Glyph::Dot, help);
        trace.overlay(overlay.given().cells(cells(&router.forecast.flies)));
    }
}
