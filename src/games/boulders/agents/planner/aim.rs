//! Says in words what a plan is about to do, from the events of its forecast.

use super::forecast::Forecast;
use super::plan::Plan;
use crate::games::boulders::layout::Spot;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::{Action, AmoebaState, Boulders, Element, State};
use crate::model::Direction;

/// A push is named only when it is this many steps off, or fewer. Until then, what it is for says more.
const STEPS_TO_A_PUSH: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// Such as "dropping a boulder on the butterfly".
    pub words: &'static str,
    /// Where that happens.
    pub spot: Spot,
    /// The steps of the plan up to and including it.
    pub steps: usize,
}

/// The first thing of note that `plan` does from `state`.
pub fn next(cave: &Boulders, state: &State, plan: &Plan) -> Option<Aim> {
    let mut forecast = Forecast::new(state);
    let mut before = forecast.state.clone();
    for (steps, step) in (1..).zip(plan.steps()) {
        let mut events = Vec::new();
        before.clone_from(&forecast.state);
        step.play(cave, &mut forecast, plan.assumptions, &mut |event| {
            events.push(event)
        });
        let described = events
            .into_iter()
            .find_map(|event| describe(cave, &before, event, steps));
        let is_enclosed = |state: &State| state.amoeba() == AmoebaState::Enclosed;
        let amoeba = || {
            forecast
                .state
                .cells
                .iter()
                .position(|&element| element == Element::Amoeba)
        };
        let enclosed = (!is_enclosed(&before) && is_enclosed(&forecast.state))
            .then(amoeba)
            .flatten();
        let left = forecast
            .is_won()
            .then(|| ("heading for the exit", forecast.state.player_spot()));
        if let Some((words, spot)) = described
            .or(enclosed.map(|spot| ("walling in the amoeba", spot)))
            .or(left)
        {
            return Some(Aim { words, spot, steps });
        }
    }
    let last = plan.steps().last()?;
    let is_still = plan.steps().iter().all(|step| step.action == Action::Wait);
    Some(Aim {
        words: if is_still { "waiting" } else { "digging ahead" },
        spot: last.player,
        steps: plan.steps().len(),
    })
}

/// `before` is the state before the step that had the `event`, which is number `steps` of the plan.
fn describe(
    cave: &Boulders,
    before: &State,
    event: FrameEvent,
    steps: usize,
) -> Option<(&'static str, Spot)> {
    match event {
        FrameEvent::DiamondCollected(spot) if before.is_gate_open() => {
            Some(("taking an extra diamond", spot))
        }
        FrameEvent::DiamondCollected(spot) => Some(("collecting a diamond", spot)),
        FrameEvent::Pushed(spot) if steps <= STEPS_TO_A_PUSH => Some(("pushing a boulder", spot)),
        FrameEvent::EnteredMagicWall(spot) => Some(("feeding the magic wall", spot)),
        FrameEvent::Exploded { centre, source } if source.is_fly() => {
            let around = cave.layout.around(centre);
            let is_near = |test: fn(Element) -> bool| {
                around
                    .eight()
                    .into_iter()
                    .any(|spot| test(before.cells[spot]))
            };
            let is_dropped_on = before.cells[around.towards(Direction::Up)].is_falling();
            let words = match (source.is_butterfly(), is_dropped_on) {
                (true, true) => "dropping a boulder on the butterfly",
                (true, false) => "leading a butterfly to the amoeba",
                (false, _)
                    if is_near(|element| {
                        matches!(element, Element::Brick | Element::MagicWall)
                    }) =>
                {
                    "blasting a wall with a firefly"
                }
                (false, true) => "dropping a boulder on the firefly",
                (false, false) => "leading a firefly to the amoeba",
            };
            Some((words, centre))
        }
        _ => None,
    }
}
