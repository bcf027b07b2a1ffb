//! Checking a heuristic against the exact costs.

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
        let checker = setup.game.checker;
        let checker = checker.ok_or(Error::new("this game has no exact costs to check against"))?;
        let settings = &run.player_at(0, 0).settings;
        Ok(checker
            .check(&setup.start, settings, server.progress)?
            .to_string())
    }
}
