//! What the window's dialogs ask for: a check of a heuristic, or a tuning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::lab::{Table, Tuning, all_cores};
use crate::model::Error;
use crate::run::{Run, Setup};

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
        let players = [&tuning.player].into_iter().chain(&tuning.opponent);
        let run =
            |setup: &Setup| Run::new(setup.clone(), players.clone().cloned().collect()).into();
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
