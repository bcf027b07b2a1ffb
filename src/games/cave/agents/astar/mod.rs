//! `astar`: a state machine that plans with A* and reacts to danger.
//!
//! It follows the agent of a University of Granada course report (Ludvins/DGIIM_TSI).

mod danger;
mod decision;
mod explain;
mod options;
mod reflexes;
mod router;
mod stage;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use self::decision::Decision;
use self::options::Options;
use self::stage::Machine;
use crate::agent::{Agent, Turn};
use crate::games::cave::layout::Spot;
use crate::games::cave::phases::LAST_TICK;
use crate::games::cave::{Action, Cave, State};
use crate::model::Direction;
use crate::params::{Param, Settings};

#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    machine: Machine,
    /// The gems in the order that they will be tried. The first is the wanted one.
    gems: VecDeque<Spot>,
    /// The gems held and the settings when that order was made.
    ordered_for: Option<(u32, Settings)>,
    /// How many gems have been given up since the last pickup.
    given_up: usize,
    /// Gems given up because their rocks would close the way.
    spoilers: Vec<Spot>,
    /// The escapes made on the way to the wanted gem.
    escapes: u32,
    /// The way that an escape has turned, and has still to step.
    fleeing: Option<Direction>,
    banned: Vec<Spot>,
    /// Where the avatar is, since which tick, and the way back to where it was before.
    place: Spot,
    arrived: u32,
    way_back: Option<Direction>,
    /// The gems held, and since which tick.
    held: u32,
    last_pickup: u32,
}

impl Agent<Cave> for AStar {
    fn name(&self) -> &str {
        "astar"
    }

    fn about(&self) -> &str {
        "Orders the gems greedily, walks to each by A*, and escapes when one of three danger checks fails."
    }

    fn params(&self) -> Vec<Param> {
        options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Cave>) -> Action {
        let has_picked_up = self.observe(turn.game, turn.state);
        let mut options = Options::read(turn.settings);
        // A monster in a small pocket may never move away, so in the end the agent has to chance it.
        let overdue = (turn.state.tick() - self.last_pickup).saturating_sub(options.patience);
        options.check_monsters &= overdue == 0;
        options.accepted_risk = overdue as f32 / f32::from(LAST_TICK);
        let mut decision = Decision::new(self, turn, &options, has_picked_up);
        let action = decision.make();
        decision.report(action);
        action
    }
}

impl AStar {
    /// Catches up with what has happened, and says whether a gem was picked up.
    fn observe(&mut self, cave: &Cave, state: &State) -> bool {
        if self.place != state.avatar() {
            self.way_back = Direction::ALL
                .into_iter()
                .find(|&way| cave.layout.step(state.avatar(), way) == self.place);
            (self.place, self.arrived) = (state.avatar(), state.tick());
        }
        let has_picked_up = state.gems() > self.held;
        if has_picked_up {
            (self.held, self.last_pickup, self.given_up, self.escapes) =
                (state.gems(), state.tick(), 0, 0);
            self.spoilers.clear();
        }
        has_picked_up
    }

    /// Sends the wanted gem to the back of the order.
    fn give_up_gem(&mut self) {
        self.gems.rotate_left(self.gems.len().min(1));
        self.given_up += 1;
        self.escapes = 0;
    }
}
