//! One game of a sweep. A row holds all that a report needs.

use super::Plan;
use crate::model::{Error, Outcome};
use crate::run::Run;
use crate::search::Progress;

/// How many of a won game's estimates are kept.
const ESTIMATES_KEPT: usize = 24;

/// An agent's name, and its value of each varied parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub agent: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub game: String,
    pub level: String,
    /// By seat.
    pub sides: Vec<Side>,
    pub seed: i64,
    /// The first player's.
    pub outcome: String,
    pub ticks: u64,
    pub score: i64,
    pub remaining: u64,
    pub states: u64,
    pub actions: String,
    pub verdict: String,
    pub error: String,
    pub warnings: Vec<String>,
    pub is_seeded: bool,
    /// In a won game: the ticks that really remained, and the estimate then.
    pub estimates: Vec<(f32, f32)>,
    /// The command of the whole sweep, in its first row only.
    pub command: String,
    pub index: u64,
    pub games: u64,
    pub sweep: String,
}

impl Row {
    /// The row of game `index`, which may have failed even to start.
    pub fn new(plan: &Plan, index: u64, played: Result<Self, Error>) -> Self {
        let (setup, seated, seed) = plan.game(index);
        let failed = |error: Error| Self {
            outcome: "error".to_owned(),
            error: error.to_string(),
            is_seeded: true,
            ..Self::default()
        };
        Self {
            game: setup.game.name.to_owned(),
            level: setup.level.name.clone(),
            sides: seated
                .iter()
                .map(|it| Side {
                    agent: it.name.clone(),
                    values: it.values.clone(),
                })
                .collect(),
            seed,
            command: if index == 0 {
                plan.study.command()
            } else {
                String::new()
            },
            index,
            games: plan.games(),
            sweep: plan.id.clone(),
            ..played.unwrap_or_else(failed)
        }
    }

    /// Plays `run` out, and gives how it went with nothing of its place in a sweep.
    pub fn play(run: &mut Run, progress: &Progress) -> Self {
        let warnings = run.play_out(progress);
        let summary = run.summary();
        let seats = run.setup().game.seats;
        let is_won_alone = run.latest().outcome() == Some(Outcome::Win) && seats == 1;
        let mut estimates = Vec::new();
        if is_won_alone {
            for tick in (0..run.len()).step_by(run.len() / ESTIMATES_KEPT + 1) {
                if let Some(estimate) = run.ticks()[tick].estimate {
                    estimates.push(((run.len() - tick) as f32, estimate));
                }
            }
        }
        Self {
            sides: vec![Side::default(); seats],
            outcome: summary.outcome.to_owned(),
            ticks: summary.ticks as u64,
            score: summary.score,
            remaining: summary.remaining.into(),
            states: summary.states,
            actions: summary.actions,
            verdict: summary.verdict.unwrap_or_default().to_owned(),
            error: summary.error.unwrap_or_default(),
            warnings,
            is_seeded: run.is_seeded(),
            estimates,
            ..Self::default()
        }
    }
}
