//! `astar`: a state machine that plans with A* and reacts to danger.
//!
//! It follows the agent of a University of Granada course report (Ludvins/DGIIM_TSI).

mod check;
mod controller;
mod danger;
mod explain;
mod features;
mod gem_order;
mod memory;
mod options;
mod reflexes;
mod router;
mod stage;
#[cfg(test)]
mod tests;

use self::controller::Controller;
use self::memory::Memory;
use self::options::Options;
use crate::agent::{Agent, Turn};
use crate::games::cave::phases::LAST_TICK;
use crate::games::cave::{Action, Cave};
use crate::params::Param;

#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    memory: Memory,
}

impl Agent<Cave> for AStar {
    fn name(&self) -> &str {
        "astar"
    }

    fn about(&self) -> &str {
        "Orders the gems greedily, walks to each by A*, and escapes when one of three danger \
         checks fails."
    }

    fn params(&self) -> Vec<Param> {
        Options::described()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Cave>) -> Action {
        let has_picked_up = self.memory.observe(turn.game, turn.state);
        let mut options = Options::in_force(turn.settings);
        // A monster in a small pocket may never move away, so once patience runs out the agent
        // accepts a growing risk.
        let overdue =
            (turn.state.tick() - self.memory.last_pickup).saturating_sub(options.patience);
        options.check_monsters &= overdue == 0;
        let mut controller = Controller::new(&mut self.memory, turn, options, has_picked_up);
        controller.checks.accepted_risk = overdue as f32 / f32::from(LAST_TICK);
        let action = controller.decide();
        controller.report(action);
        action
    }
}
