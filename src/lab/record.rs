//! The record of one setting over many games.

use std::collections::{BTreeMap, BTreeSet};

use super::row::{GameResult, Row, Seeded};
use super::statistics::wilson;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub games: u64,
    /// Further games that were played, but were the same as one that is counted.
    pub repeats: u64,
    pub wins: u64,
    pub draws: u64,
    pub timeouts: u64,
    pub failures: u64,
    /// The games in which an agent gave a warning.
    pub warned: u64,
    /// The maximum over its games.
    pub seeded: Seeded,
    /// How many games were lost in each way.
    pub losses: BTreeMap<String, u64>,
    pub verdicts: BTreeSet<String>,
    ticks: f64,
    ticks_of_wins: f64,
    cost_of_wins: f64,
    /// The draws, and the timeouts in games of two players.
    undecided: u64,
    score: f64,
    score_of_failures: f64,
    remaining: f64,
    states: f64,
    timed_games: u64,
    seconds: f64,
}

impl Record {
    /// The record of the one game in `row`, for the player in `seat`.
    pub fn of(row: &Row, seat: usize) -> Self {
        let result = row.result(seat);
        let is_won = result == GameResult::Won;
        let has_failed = result == GameResult::Failed;
        let is_unfinished_match = result == GameResult::TimedOut && row.sides.len() > 1;
        let score = row.score as f64 * Row::sign(seat) as f64;
        // A maze's score is its cost, rounded and negated, for rows that have no column of costs.
        let cost = row.cost.unwrap_or(-score);
        let mut record = Self {
            games: 1,
            wins: is_won.into(),
            draws: (result == GameResult::Drew).into(),
            timeouts: (result == GameResult::TimedOut).into(),
            failures: has_failed.into(),
            warned: (!row.warnings.is_empty()).into(),
            seeded: row.seeded,
            ticks: row.ticks as f64,
            ticks_of_wins: if is_won { row.ticks as f64 } else { 0.0 },
            cost_of_wins: if is_won { cost } else { 0.0 },
            undecided: (result == GameResult::Drew || is_unfinished_match).into(),
            score,
            score_of_failures: if has_failed { score } else { 0.0 },
            remaining: row.remaining as f64,
            states: row.states as f64,
            timed_games: row.seconds.is_some().into(),
            seconds: row.seconds.unwrap_or(0.0),
            ..Self::default()
        };
        if result == GameResult::Lost
            && let Some(cause) = &row.lost_by
        {
            record.losses.insert(cause.clone(), 1);
        }
        if has_failed && !row.verdict.is_empty() {
            record.verdicts.insert(row.verdict.clone());
        }
        record
    }

    pub fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.repeats += other.repeats;
        self.wins += other.wins;
        self.draws += other.draws;
        self.timeouts += other.timeouts;
        self.failures += other.failures;
        self.warned += other.warned;
        self.seeded = self.seeded.max(other.seeded);
        for (cause, games) in &other.losses {
            *self.losses.entry(cause.clone()).or_default() += games;
        }
        self.verdicts.extend(other.verdicts.iter().cloned());
        self.ticks += other.ticks;
        self.ticks_of_wins += other.ticks_of_wins;
        self.cost_of_wins += other.cost_of_wins;
        self.undecided += other.undecided;
        self.score += other.score;
        self.score_of_failures += other.score_of_failures;
        self.remaining += other.remaining;
        self.states += other.states;
        self.timed_games += other.timed_games;
        self.seconds += other.seconds;
    }

    /// The games that were neither won, drawn, timed out nor failed.
    pub fn lost(&self) -> u64 {
        self.games - self.wins - self.draws - self.timeouts - self.failures
    }

    fn mean(&self, total: f64) -> f64 {
        total / self.games.max(1) as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins as f64)
    }

    /// The win rate, with an undecided game as half a win.
    pub fn points(&self) -> f64 {
        self.mean(self.wins as f64 + self.undecided as f64 / 2.0)
    }

    pub fn failure_rate(&self) -> f64 {
        self.mean(self.failures as f64)
    }

    /// The interval of the win rate, unless chance had no part in the games.
    pub fn interval(&self) -> Option<(f64, f64)> {
        (self.seeded == Seeded::Yes).then(|| wilson(self.wins, self.games))
    }

    pub fn ticks(&self) -> f64 {
        self.mean(self.ticks)
    }

    pub fn ticks_of_wins(&self) -> Option<f64> {
        (self.wins > 0).then(|| self.ticks_of_wins / self.wins as f64)
    }

    pub fn cost_of_wins(&self) -> Option<f64> {
        (self.wins > 0).then(|| self.cost_of_wins / self.wins as f64)
    }

    /// The mean score of the games in which the agent did not fail.
    pub fn score_without_failures(&self) -> Option<f64> {
        let games = self.games - self.failures;
        (games > 0).then(|| (self.score - self.score_of_failures) / games as f64)
    }

    pub fn score(&self) -> f64 {
        self.mean(self.score)
    }

    pub fn remaining(&self) -> f64 {
        self.mean(self.remaining)
    }

    pub fn states(&self) -> f64 {
        self.mean(self.states)
    }

    /// The mean of those games that were timed.
    pub fn seconds(&self) -> Option<f64> {
        (self.timed_games > 0).then(|| self.seconds / self.timed_games as f64)
    }
}
