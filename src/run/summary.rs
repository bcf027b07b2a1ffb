//! A run's result, as `--json` and a sweep's rows give it.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Run;
use crate::model::Outcome;
use crate::model::text::{brief, grouped};

/// How a run ended, for the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RunOutcome {
    Ended(Outcome),
    /// The game has not ended.
    #[default]
    Stopped,
    /// An agent failed.
    Error,
}

impl RunOutcome {
    /// Its word in JSON and in CSV files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ended(outcome) => outcome.name(),
            Self::Stopped => "stopped",
            Self::Error => "error",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let ended = [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Timeout].map(Self::Ended);
        let mut all = ended.into_iter().chain([Self::Stopped, Self::Error]);
        all.find(|outcome| outcome.name() == name)
    }
}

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

/// What people call each seat.
pub const SEATS: [&str; 2] = ["first", "second"];

/// How the text of a failure begins in a game for two. The reader of a sweep's CSV uses this prefix
/// to tell which seat failed.
pub fn failed_player(seat: usize) -> String {
    format!("the {} player", SEATS[seat])
}

impl Run {
    pub(crate) fn outcome(&self) -> RunOutcome {
        match (self.failure(), self.latest().outcome()) {
            (Some(_), _) => RunOutcome::Error,
            (None, outcome) => outcome.map_or(RunOutcome::Stopped, RunOutcome::Ended),
        }
    }

    /// What the failed agent did and, where two play, whose it was.
    pub(crate) fn failure_text(&self) -> Option<String> {
        let failure = self.failure()?;
        if self.setup().game.seats == 1 {
            return Some(failure.to_string());
        }
        let seat = self.latest().player();
        let name = self.latest().controls().seat_name(seat);
        let agent = &self.player_at(seat, self.len()).name;
        let whose = failed_player(seat);
        Some(format!("{whose} ({name}, `{agent}`): {failure}"))
    }

    /// The line of `--states` for the position after `ticks` actions.
    pub(crate) fn state_line(&self, ticks: usize) -> serde_json::Value {
        let position = self.position_at(ticks);
        let mut line = serde_json::json!({
            "tick": ticks - 1,
            "action": self.ticks()[ticks - 1].action,
            "outcome": position.standing(),
            "score": position.score(),
        });
        for (name, value) in position.json().fields().as_object().into_iter().flatten() {
            line[name] = value.clone();
        }
        line
    }

    pub(crate) fn summary(&self) -> Summary {
        let setup = self.setup();
        let position = self.latest();
        let name = |seat| self.player_at(seat, self.len()).name.clone();
        Summary {
            game: setup.game.name,
            level: setup.level.name.clone(),
            agent: name(0),
            opponent: (setup.game.seats > 1).then(|| name(1)),
            seed: setup.seed,
            outcome: self.outcome().name(),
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
        let (seed, outcome, ticks) = (self.seed, self.outcome, self.ticks);
        write!(f, "{} on {}, {}", self.game, self.level, self.agent)?;
        if let Some(opponent) = &self.opponent {
            write!(f, " against {opponent}")?;
        }
        write!(f, ", seed {seed}: {outcome} after {ticks} ticks, ")?;
        write!(f, "score {}, ", self.score)?;
        write!(f, "{} {}, ", self.remaining_name, self.remaining)?;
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
