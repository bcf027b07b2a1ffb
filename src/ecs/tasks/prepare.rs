//! Getting a run ready to be shown.

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::model::Error;
use crate::run::programs::NamedAgent;
use crate::run::{Run, Setup};

/// Lets the agents play each run up to a tick.
#[derive(Serialize, Deserialize)]
pub struct PlayAhead {
    pub runs: Vec<SentRun>,
    pub tick: usize,
}

impl Request for PlayAhead {
    type Answer = Vec<SentRun>;

    fn serve(self, server: Server<'_, Vec<SentRun>>) -> Result<Vec<SentRun>, Error> {
        let mut runs = server.runs.open_all(self.runs)?;
        for run in &mut runs {
            while run.len() < self.tick && run.advance(server.progress).is_some() {}
            server.runs.keep(run, None);
        }
        Ok(runs.into_iter().map(SentRun::from).collect())
    }
}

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
