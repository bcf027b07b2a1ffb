//! Checking a heuristic.

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::model::Error;

/// Whether the formula of the agent in a run's first seat is admissible and consistent, in words.
#[derive(Serialize, Deserialize)]
pub struct CheckHeuristic {
    pub run: SentRun,
}

impl Request for CheckHeuristic {
    type Answer = String;

    fn serve(self, server: Server<'_, String>) -> Result<String, Error> {
        let run = server.runs.open(self.run)?;
        let setup = run.setup();
        let formula = run.player_at(0, 0).settings.first_formula();
        let Some((check, formula)) = setup.game.check_heuristic.zip(formula) else {
            return Err(Error::new("this agent has no formula that can be checked"));
        };
        Ok(check(&setup.start, formula, server.progress)?.to_string())
    }
}
