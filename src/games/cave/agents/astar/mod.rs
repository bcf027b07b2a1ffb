//! `astar`: a state machine that plans with A* and reacts to danger.
//!
//! It follows the agent of a University of Granada course report (Ludvins/DGIIM_TSI).

mod danger;
mod decision;
mod explain;
mod gem_order;
mod memory;
mod options;
mod reflexes;
mod router;
mod stage;
#[cfg(test)]
mod tests;

use self::decision::Decision;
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
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Cave>) -> Action {
        let has_picked_up = self.memory.observe(turn.game, turn.state);
        let mut options = Options::read(turn.settings);
        // A monster in a small pocket may never move away, so in the end the agent has to chance
        // it.
        let overdue =
            (turn.state.tick() - self.memory.last_pickup).saturating_sub(options.patience);
        options.check_monsters &= overdue == 0;
        let mut decision = Decision::new(&mut self.memory, turn, &options, has_picked_up);
        decision.checks.accepted_risk = overdue as f32 / f32::from(LAST_TICK);
        let action = decision.make();
        decision.report(action);
        action
    }
}
