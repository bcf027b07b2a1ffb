//! Tuning an agent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::lab::{Table, Tuning, all_cores};
use crate::model::Error;
use crate::run::Setup;

/// Its progress counts games.
#[derive(Serialize, Deserialize)]
pub struct Tune {
    /// One for each level. The agent to tune is in the first seat, and any opponent in the second.
    runs: Vec<SentRun>,
    names: Vec<String>,
    games: u64,
    judging_seeds: u64,
}

impl Tune {
    pub fn new(tuning: &Tuning) -> Self {
        let run = |setup| tuning.run_on(setup).into();
        Self {
            runs: tuning.setups.iter().map(run).collect(),
            names: tuning.names.clone(),
            games: tuning.games,
            judging_seeds: tuning.judging_seeds,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuned {
    pub settings: BTreeMap<String, String>,
    pub table: Table,
}

impl Request for Tune {
    type Answer = Tuned;

    fn serve(self, server: Server<'_, Tuned>) -> Result<Tuned, Error> {
        let runs = server.runs.open_all(self.runs)?;
        let tuning = Tuning {
            setups: runs.iter().map(|run| Setup::clone(run.setup())).collect(),
            player: runs[0].player_at(0, 0).clone(),
            opponent: runs[0].players_at(0).get(1).cloned(),
            names: self.names,
            games: self.games,
            judging_seeds: self.judging_seeds,
            jobs: all_cores(),
        };
        let tuned = tuning.run(server.progress)?;
        Ok(Tuned {
            settings: tuned.player.settings.to_text(),
            table: tuned.table,
        })
    }
}
