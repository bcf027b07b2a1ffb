//! One game of a sweep. A row holds all that a report needs, and enough to see the game again.

use web_time::Instant;

use super::fingerprint::start_of;
use super::versions::Checksums;
use crate::model::{Error, Outcome};
use crate::run::{Failure, Player, Run, RunOutcome};
use crate::search::Progress;

/// How many of a won game's estimates are kept.
const ESTIMATES_KEPT: usize = 24;

/// The length of a sweep's id, which is a letter and a checksum of eight digits.
pub const SWEEP_ID_LENGTH: usize = 9;

/// An agent's name, and its value of each varied parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub agent: String,
    pub values: Vec<String>,
}

/// Whether another seed might have given another game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seeded {
    #[default]
    No,
    /// We drew no random numbers, but an external agent played, and may have drawn its own.
    Unknown,
    Yes,
    /// Random numbers were drawn, but from seeds whose sequences are correlated.
    Correlated,
}

/// How one game went for one of its players, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameResult {
    Failed,
    Lost,
    TimedOut,
    Drew,
    Won,
}

impl GameResult {
    pub fn name(self) -> &'static str {
        ["Failed", "Lost", "Out of time", "Drawn", "Won"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub game: String,
    pub level: String,
    /// By seat.
    pub sides: Vec<Side>,
    pub seed: i64,
    /// The first player's.
    pub outcome: RunOutcome,
    pub ticks: u64,
    pub score: i64,
    /// What the actions cost, in a game where they differ in cost.
    pub cost: Option<f64>,
    pub remaining: u64,
    pub states: u64,
    pub actions: String,
    pub verdict: String,
    pub error: String,
    /// By seat.
    pub has_failed: [bool; 2],
    pub warnings: Vec<String>,
    pub seeded: Seeded,
    /// A hash of the start state, if no random numbers were drawn after it. Games with equal starts
    /// are then repeats of one game.
    pub start: Option<u64>,
    /// Whether `start` is hashed as in version 2 of the CSV.
    pub has_version_2_start: bool,
    /// The programs' data files that had not changed when the game ended.
    pub program_data: Checksums,
    /// In a won game: the ticks that really remained, and the estimate then.
    pub estimates: Vec<(f32, f32)>,
    /// How a game of one player was lost, from `View::loss_cause`. It is text because any game can
    /// add causes.
    pub lost_by: Option<String>,
    /// How long it took to play, by the clock.
    pub seconds: Option<f64>,
    /// The command that plays this game.
    pub play: String,
    /// The command of the whole sweep, in its first row only.
    pub command: String,
    pub index: u64,
    pub games: u64,
    pub sweep: String,
}

impl Row {
    /// Plays `run` to its end. The fields that place the row in a sweep are left empty.
    pub fn play(run: &mut Run, progress: &Progress) -> Self {
        let started = Instant::now();
        let warnings = run.play_out(progress);
        Self {
            seconds: Some(started.elapsed().as_secs_f64()),
            warnings,
            ..Self::of(run)
        }
    }

    /// What a row's score, which is the first player's, is multiplied by for the player in `seat`.
    pub fn sign(seat: usize) -> i64 {
        if seat == 0 { 1 } else { -1 }
    }

    pub fn has_moved(&self, seat: usize) -> bool {
        self.ticks > seat as u64
    }

    /// How `run` went.
    pub fn of(run: &Run) -> Self {
        let summary = run.summary();
        let end = run.latest();
        let seats = run.setup().game.seats;
        let outcome_alone = end.outcome().filter(|_| seats == 1);
        let mut estimates = Vec::new();
        if outcome_alone == Some(Outcome::Win) {
            for tick in (0..run.len()).step_by(run.len() / ESTIMATES_KEPT + 1) {
                if let Some(estimate) = run.ticks()[tick].estimate {
                    estimates.push(((run.len() - tick) as f32, estimate));
                }
            }
        }
        let is_lost = outcome_alone == Some(Outcome::Loss);
        let seeded = if run.is_seeded() {
            Seeded::Yes
        } else if run.is_repeatable() {
            Seeded::No
        } else {
            Seeded::Unknown
        };
        Self {
            game: summary.game.to_owned(),
            level: summary.level,
            sides: vec![Side::default(); seats],
            seed: summary.seed,
            outcome: run.outcome(),
            ticks: summary.ticks as u64,
            score: summary.score,
            cost: summary.cost,
            remaining: summary.remaining.into(),
            states: summary.states,
            actions: summary.actions,
            verdict: summary.verdict.unwrap_or_default().to_owned(),
            error: summary.error.unwrap_or_default(),
            has_failed: [0, 1].map(|seat| run.failure().is_some() && end.player() == seat),
            seeded,
            start: (!run.has_rolled()).then(|| start_of(run.setup())),
            estimates,
            lost_by: is_lost.then(|| end.json().loss_cause()),
            ..Self::default()
        }
    }

    /// A game that could not even be set up.
    pub fn unplayed(error: &Error) -> Self {
        Self {
            outcome: RunOutcome::Error,
            error: error.to_string(),
            has_failed: [true; 2],
            seeded: Seeded::Yes,
            ..Self::default()
        }
    }

    pub fn result(&self, seat: usize) -> GameResult {
        use RunOutcome::Ended;
        match (self.outcome, seat) {
            _ if self.has_failed[seat] => GameResult::Failed,
            (Ended(Outcome::Win), 0) | (Ended(Outcome::Loss), 1) => GameResult::Won,
            // The opponent failed.
            (RunOutcome::Error, _) => GameResult::Won,
            (Ended(Outcome::Draw), _) => GameResult::Drew,
            (Ended(Outcome::Timeout), _) => GameResult::TimedOut,
            _ => GameResult::Lost,
        }
    }

    pub fn failure(&self) -> Option<Failure> {
        Failure::from_text(&self.verdict, &self.error)
    }

    /// How the game went for the player in `seat`, in a few words.
    pub fn ending(&self, seat: usize) -> String {
        match self.result(seat) {
            GameResult::Lost if let Some(cause) = &self.lost_by => cause.clone(),
            GameResult::Failed if !self.verdict.is_empty() => format!("Failed: {}", self.verdict),
            GameResult::Won if self.outcome == RunOutcome::Error => "Won by forfeit".to_owned(),
            result => result.name().to_owned(),
        }
    }

    /// Replays this row on `run`, which has its setup and players and nothing played yet.
    /// Deterministic agents search again, so that their decisions can be explained. No external
    /// agent is started.
    pub fn replayed(&self, mut run: Run) -> Result<Run, Error> {
        if run.is_repeatable() {
            let mut thought_again = run.clone();
            thought_again.play_to_end();
            if thought_again.actions() == self.actions {
                return self.checked(thought_again);
            }
        }
        for (seat, player) in run.players_at(0).iter().enumerate() {
            let absent = Player::absent(&player.name, &player.settings.to_text());
            run.seat(seat, absent);
        }
        for action in self.actions.chars() {
            run.play_action(action).map_err(|_| self.mismatch())?;
        }
        if let Some(failure) = self.failure() {
            run.fail(failure);
        }
        self.checked(run)
    }

    fn checked(&self, run: Run) -> Result<Run, Error> {
        if run.outcome() == self.outcome && run.latest().score() == self.score {
            Ok(run)
        } else {
            Err(self.mismatch())
        }
    }

    fn mismatch(&self) -> Error {
        Error::new(format!(
            "the actions of row {} do not lead to its result; use the level and the rows as they \
             were in the sweep",
            self.index + 1
        ))
    }
}
