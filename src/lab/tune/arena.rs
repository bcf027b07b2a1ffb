//! Where a tuning's games are played.

use crate::lab::pool;
use crate::lab::record::Record;
use crate::lab::row::{GameResult, Row};
use crate::lab::schedule::Match;
use crate::model::{Error, Objective};
use crate::run::{Player, Setup};
use crate::search::Progress;

/// If the objective puts wins first, only a win earns this much.
pub const LEAST_FOR_A_WIN: f64 = 1.0;

pub struct Arena<'a> {
    pub setups: &'a [Setup],
    pub opponent: Option<&'a Player>,
    pub jobs: usize,
    /// Counts games.
    pub progress: &'a Progress,
}

/// How a game went for the player that is being tuned.
pub struct Evaluation {
    pub row: Row,
    pub reward: f64,
}

impl Arena<'_> {
    pub fn objective(&self) -> Objective {
        self.setups[0].game.objective
    }

    /// Plays each player's game, and gives `take` its place in `games` and how it went, in order.
    pub fn play(
        &self,
        games: &[(&Player, &Match)],
        mut take: impl FnMut(usize, Evaluation) + Send,
    ) -> Result<(), Error> {
        let play = |number: u64, progress: &Progress| {
            let (player, game) = games[number as usize];
            let players = [player, self.opponent.unwrap_or(player)];
            let mut run =
                game.start(&self.setups[game.level], |index| Ok(players[index].clone()))?;
            let row = Row::play(&mut run, progress);
            let to_do = run.setup().start.remaining();
            let reward = reward(&row, tuned_seat(game), self.objective(), to_do);
            Ok((number as usize, Evaluation { row, reward }))
        };
        let numbers = 0..games.len() as u64;
        pool::in_order(numbers, self.jobs, self.progress, play, |played| {
            let (place, played) = played?;
            self.progress.report(self.progress.done() + 1);
            take(place, played);
            Ok(())
        })?;
        if self.progress.is_cancelled() {
            return Err(Error::new("the tuning was cancelled"));
        }
        Ok(())
    }
}

/// In a tuning's matches, player 0 is the one being tuned and player 1 is its opponent.
pub fn tuned_seat(game: &Match) -> usize {
    usize::from(game.seated[0] != 0)
}

/// A finer signal than win or loss, whose sum over games a race maximises. `to_do` is what remained
/// at the start.
fn reward(row: &Row, seat: usize, objective: Objective, to_do: u32) -> f64 {
    let utility = row.utility(seat, objective);
    // From 0 to 1, so that it never outweighs a win. It is nearly linear within `scale` of 0.
    let squashed = |scale: f64| {
        let value = utility.unwrap_or(0.0);
        0.5 + 0.5 * value / (value.abs() + scale)
    };
    match (objective, row.result(seat)) {
        (Objective::Score, _) => utility.unwrap_or(f64::NEG_INFINITY),
        (_, GameResult::Failed) => 0.0,
        (Objective::WinThenScore, _) => Record::of(row, seat).points() + 0.1 * squashed(1000.0),
        (_, GameResult::Won) => LEAST_FOR_A_WIN + 0.2 * squashed(100.0),
        (_, GameResult::Drew) => 0.5,
        // Ticks and cost say nothing of such a game, so it is better to come nearer or last longer.
        (_, GameResult::Lost | GameResult::TimedOut) => {
            let length = row.ticks as f64 / (row.ticks as f64 + 100.0);
            // Unlike in a marking, the last gem counts in full, since it opens the exit.
            let mut done = 0.0;
            if row.sides.len() == 1 && to_do > 0 {
                done = (1.0 - row.remaining as f64 / f64::from(to_do)).max(0.0);
            }
            0.5 * done + 0.02 * length
        }
    }
}
