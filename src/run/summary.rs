//! A run's result, as `--json` and a sweep's rows give it.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Run;
use crate::model::Outcome;
use crate::model::text::{brief, grouped};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub game: &'static str,
    pub level: String,
    pub agent: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    pub seed: i64,
    pub outcome: &'static str,
    pub ticks: usize,
    pub score: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    pub remaining: u32,
    pub states: u64,
    pub actions: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<&'static str>,
    /// What the failed agent did, with the end of its log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    remaining_name: &'static str,
}

impl Run {
    /// How the run ended, or `stopped` if it has not.
    pub(crate) fn outcome_name(&self) -> &'static str {
        if self.failure().is_some() {
            "error"
        } else {
            self.latest().outcome().map_or("stopped", Outcome::name)
        }
    }

    /// What the failed agent did and, where two play, whose it was.
    pub(crate) fn failure_text(&self) -> Option<String> {
        let failure = self.failure()?;
        if self.setup().game.seats == 1 {
            return Some(failure.to_string());
        }
        let seat = self.latest().player();
        let role = ["first", "second"][seat];
        let name = self.latest().controls().seat_name(seat);
        let agent = &self.player_at(seat, self.len()).name;
        Some(format!("the {role} player ({name}, `{agent}`): {failure}"))
    }

    pub(crate) fn summary(&self) -> Summary {
        let setup = self.setup();
        let position = self.latest();
        let mut names = self
            .players_at(self.len())
            .into_iter()
            .map(|player| player.name);
        Summary {
            game: setup.game.name,
            level: setup.level.name.clone(),
            agent: names.next().unwrap_or_default(),
            opponent: names.next(),
            seed: setup.seed,
            outcome: self.outcome_name(),
            ticks: self.len(),
            score: position.score(),
            cost: position.json().cost(),
            remaining: position.remaining(),
            states: self.states_before(self.len()),
            actions: self.actions(),
            verdict: self.failure().map(|failure| failure.verdict.name()),
            error: self.failure_text(),
            remaining_name: setup.game.look.remaining,
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            game,
            level,
            agent,
            seed,
            outcome,
            ticks,
            score,
            remaining,
            remaining_name,
            ..
        } = self;
        write!(f, "{game} on {level}, {agent}")?;
        if let Some(opponent) = &self.opponent {
            write!(f, " against {opponent}")?;
        }
        write!(
            f,
            ", seed {seed}: {outcome} after {ticks} ticks, score {score}, \
             {remaining_name} {remaining}, "
        )?;
        if let Some(cost) = self.cost {
            write!(f, "cost {}, ", brief(cost))?;
        }
        write!(f, "{} states evaluated", grouped(self.states))?;
        if let Some(error) = &self.error {
            write!(f, "\nAt tick {ticks}, {error}")?;
        }
        Ok(())
    }
}
