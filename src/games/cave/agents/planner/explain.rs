//! The explanation of a decision: the tour, the penalties, and the risk of each action.

use std::collections::VecDeque;

use super::options::Options;
use super::penalties::TICK;
use crate::agent::{Trace, Turn};
use crate::games::cave::agents::overlays::{gem_order, way};
use crate::games::cave::agents::risk::Expectimax;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::model::text::brief;
use crate::scene::{Glyph, Ink, Mark, Overlay};

/// The most states that the risk shown for one action may take. No decision depends on it.
const STATES_A_RISK: u64 = 200_000;

/// `alone` is the cave without its monsters, and `is_complete` says whether `plan` ends its leg.
pub(super) fn show_tour(
    cave: &Cave,
    alone: &State,
    plan: &VecDeque<Action>,
    is_complete: bool,
    trace: &mut Trace,
) {
    let mut gems = Vec::new();
    let mut state = alone.clone();
    let mut cells = vec![cave.avatar(alone)];
    for &action in plan {
        let held = state.gems();
        let ahead = cave.avatar(&state).step(state.facing());
        cave.step(&mut state, action, &mut |_| 0);
        cells.push(cave.avatar(&state));
        if state.gems() > held {
            gems.push(ahead);
        }
    }
    let plan = match (plan.len(), is_complete) {
        (0, _) => "none; it only keeps safe".to_owned(),
        (ticks, true) if state.head.exits == 0 => format!("wins in {ticks} ticks"),
        (ticks, true) => format!("a leg of {ticks} ticks"),
        (ticks, false) => format!("{ticks} ticks, with no win in sight"),
    };
    trace.figure("Plan", plan);
    trace.overlay(way("Tour", "The way that the plan goes.", cells));
    trace.overlay(gem_order(gems));
}

pub(super) fn show_penalties(cave: &Cave, penalties: &[u8], trace: &mut Trace) {
    let help =
        "Cells that a monster may bite soon, which cost a plan more. Point at one for its penalty.";
    let mut reach = Overlay::new("Monsters' reach", Ink::Pink, Glyph::Wash, help);
    for (spot, &penalty) in penalties.iter().enumerate().filter(|entry| *entry.1 > 0) {
        let ticks = f32::from(penalty) / TICK as f32;
        let hint = format!("costs {} ticks more", brief(ticks.into()));
        let mark = reach.glyph_at(cave.layout.cell(spot)).hint(hint);
        let fill = (0.08 + 0.1 * ticks).min(0.35);
        reach.push(Mark { fill, ..mark });
    }
    trace.overlay(reach);
}

/// Each action gets a search of its own, so that one running out of budget cannot affect the risk
/// shown for another.
pub(super) fn show_risks(turn: &Turn<'_, Cave>, trace: &mut Trace) {
    let Options {
        horizon, monsters, ..
    } = Options::read(turn.settings);
    trace.caption(format!(
        "the chance of dying within {horizon} ticks, in per cent; the plan goes on while it is \
         safest"
    ));
    let help = "The chance of dying soon after heading each way.";
    let mut risky = Overlay::new("Risk", Ink::Red, Glyph::Label, help);
    for action in Action::ALL {
        let mut budget = turn.budget.aside(STATES_A_RISK);
        let mut search = Expectimax::new(turn.game, turn.state, horizon, monsters);
        let risk = f64::from(search.risk(action, &mut budget)) * 100.0;
        let label = if risk == 0.0 {
            "safe".to_owned()
        } else {
            format!("{}%", brief(risk.max(0.01)))
        };
        if let Action::Go(direction) = action
            && risk > 0.0
        {
            let centre = turn.game.avatar(turn.state).step(direction).into();
            let text = format!("{:.0}%", risk.ceil());
            risky.push(Mark::text(text, centre, 0.45, Ink::Red).hint(&label));
        }
        trace.labelled_value(Cave::letter(action), Some(risk), Some(label));
    }
    trace.overlay(risky);
}
