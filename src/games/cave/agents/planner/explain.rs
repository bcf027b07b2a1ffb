//! What a decision shows of itself: the tour, the tolls, and the risk of each action.

use super::tolls::TICK;
use super::{Planner, odds};
use crate::agent::{ActionValue, Trace, Turn};
use crate::games::cave::agents::overlays::{gem_order, way};
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::model::text::brief;
use crate::scene::{Glyph, Ink, Mark, Overlay};

/// The most states that the risk shown for one action may take. No decision depends on it.
const STATES_A_RISK: u64 = 200_000;

impl Planner {
    /// `alone` is the cave without its monsters.
    pub(super) fn explain(&self, alone: &State, turn: &mut Turn<'_, Cave>) {
        if !turn.is_watched() {
            return;
        }
        let mut trace = Trace::default();
        show_tolls(turn.game, &self.tolls(turn), &mut trace);
        self.show_tour(turn.game, alone, &mut trace);
        show_risks(turn, &mut trace);
        turn.explain(|slot| *slot = trace);
    }

    fn show_tour(&self, cave: &Cave, alone: &State, trace: &mut Trace) {
        let mut gems = Vec::new();
        let (mut state, mut cells) = (alone.clone(), vec![cave.avatar(alone)]);
        for &action in &self.plan {
            let (held, ahead) = (state.gems(), cave.avatar(&state).step(state.facing()));
            cave.step(&mut state, action, &mut |_| 0);
            cells.push(cave.avatar(&state));
            if state.gems() > held {
                gems.push(ahead);
            }
        }
        let plan = match (self.plan.len(), self.is_complete) {
            (0, _) => "none; it only keeps safe".to_owned(),
            (ticks, true) if state.head.exits == 0 => format!("wins in {ticks} ticks"),
            (ticks, true) => format!("a leg of {ticks} ticks"),
            (ticks, false) => format!("{ticks} ticks, with no win in sight"),
        };
        trace.figure("Plan", plan);
        trace.overlay(way("Tour", "The way that the plan goes.", cells));
        trace.overlay(gem_order(gems));
    }
}

fn show_tolls(cave: &Cave, tolls: &[u8], trace: &mut Trace) {
    let help =
        "Cells that a monster may bite soon, which cost a plan more. Point at one for its toll.";
    let mut reach = Overlay::new("Monsters' reach", Ink::Pink, Glyph::Wash, help);
    for (spot, &toll) in tolls.iter().enumerate().filter(|(_, toll)| **toll > 0) {
        let ticks = f32::from(toll) / TICK as f32;
        let mark = reach
            .glyph_at(cave.layout.cell(spot))
            .hint(format!("costs {} ticks more", brief(ticks.into())));
        reach.push(Mark {
            fill: (0.08 + 0.1 * ticks).min(0.35),
            ..mark
        });
    }
    trace.overlay(reach);
}

fn show_risks(turn: &Turn<'_, Cave>, trace: &mut Trace) {
    let horizon = turn.settings.integer("horizon");
    trace.caption(format!(
        "the chance of dying within {horizon} ticks, in per cent; the plan goes on while it is safest"
    ));
    let mut risky = Overlay::new(
        "Risk",
        Ink::Red,
        Glyph::Label,
        "The chance of dying soon after heading each way.",
    );
    for action in Action::ALL {
        let risk =
            f64::from(odds(turn).risk(action, &mut turn.budget.aside(STATES_A_RISK))) * 100.0;
        let label = if risk == 0.0 {
            "safe".to_owned()
        } else {
            format!("{}%", brief(risk.max(0.01)))
        };
        if let (Action::Go(direction), true) = (action, risk > 0.0) {
            let centre = turn.game.avatar(turn.state).step(direction).into();
            risky.push(
                Mark::text(format!("{:.0}%", risk.ceil()), centre, 0.45, Ink::Red)
                    .hint(label.clone()),
            );
        }
        trace.values.push(ActionValue {
            action: Cave::letter(action),
            value: Some(risk),
            label: Some(label),
        });
    }
    trace.overlay(risky);
}
