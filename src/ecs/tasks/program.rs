//! Starting an external agent.

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::model::Error;
use crate::run::programs::NamedAgent;
use crate::run::{Run, Setup};

/// Tries a command that the user typed on a run's level. The answer is a new run in which that
/// program has every seat.
#[derive(Serialize, Deserialize)]
pub struct StartProgram {
    pub command: String,
    pub run: SentRun,
}

impl Request for StartProgram {
    type Answer = SentRun;

    fn serve(self, server: Server<'_, SentRun>) -> Result<SentRun, Error> {
        let setup = Setup::clone(server.runs.open(self.run)?.setup());
        let program = NamedAgent::working_program(&self.command, &setup, server.progress)?;
        let players = vec![program; setup.game.seats];
        Ok(Run::new(setup, players).into())
    }
}
