//! Says in words what a plan is about to do, from the events of its forecast.

use super::forecast::Forecast;
use super::plan::Plan;
use crate::games::boulders::layout::Spot;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::{Action, AmoebaState, Boulders, Element, MagicWallState, State};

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
            .filter(|event| !plan.spontaneous.contains(event))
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
        FrameEvent::EnteredMagicWall(spot) if before.magic_wall() != MagicWallState::Spent => {
            Some(("feeding the magic wall", spot))
        }
        FrameEvent::Exploded {
            centre,
            source,
            cause,
        } if source.is_fly() => {
            let is_wall =
                |spot: Spot| matches!(before.cells[spot], Element::Brick | Element::MagicWall);
            let breaks_wall = cave.layout.around(centre).eight().into_iter().any(is_wall);
            let words = match (source.is_butterfly(), cause) {
                (_, Element::Player) => return None,
                (true, Element::Amoeba) => "leading a butterfly to the amoeba",
                (true, Element::FallingDiamond) => "dropping a diamond on the butterfly",
                (true, _) => "dropping a boulder on the butterfly",
                (false, _) if breaks_wall => "blasting a wall with a firefly",
                (false, Element::Amoeba) => "leading a firefly to the amoeba",
                (false, Element::FallingDiamond) => "dropping a diamond on the firefly",
                (false, _) => "dropping a boulder on the firefly",
            };
            Some((words, centre))
        }
        _ => None,
    }
}
