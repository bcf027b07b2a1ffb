//! Where a tuning's games are played.

use super::games::Game;
use crate::lab::pool;
use crate::lab::row::{GameResult, Row};
use crate::model::Error;
use crate::run::{Player, Run, Setup};
use crate::search::Progress;

/// No game that was not won has so great a reward.
pub const LEAST_FOR_A_WIN: f64 = 1.0;

pub struct Arena<'a> {
    pub setups: &'a [Setup],
    pub opponent: Option<&'a Player>,
    pub jobs: usize,
    /// Counts games.
    pub progress: &'a Progress,
}

/// How a game went for the player that is being tuned.
pub struct Played {
    pub row: Row,
    pub reward: f64,
}

impl Arena<'_> {
    /// Plays each player's game, and gives `take` its place in `games` and how it went, in order.
    pub fn play(
        &self,
        games: &[(&Player, Game)],
        mut take: impl FnMut(usize, Played) + Send,
    ) -> Result<(), Error> {
        let play = |number: u64, progress: &Progress| {
            let (player, game) = games[number as usize];
            let mut seated = vec![player.clone()];
            seated.extend(self.opponent.cloned());
            seated.rotate_left(game.seat);
            let mut run = Run::new(self.setups[game.level].reseeded(game.seed)?, seated);
            let row = Row::play(&mut run, progress);
            let reward = reward(&row, game.seat, run.setup().start.remaining());
            Ok((number as usize, Played { row, reward }))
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

/// A finer signal than win or loss: a quicker win is better, and so is a game that was not won but
/// came nearer or lasted longer. `to_do` is what remained at the start.
fn reward(row: &Row, seat: usize, to_do: u32) -> f64 {
    let length = row.ticks as f64 / (row.ticks as f64 + 100.0);
    let mut done = 0.0;
    if row.sides.len() == 1 && to_do > 0 {
        done = (1.0 - row.remaining as f64 / f64::from(to_do)).max(0.0);
    }
    match row.result(seat) {
        GameResult::Won => LEAST_FOR_A_WIN + 0.1 * (1.0 - length),
        GameResult::Drew => 0.5,
        GameResult::Lost | GameResult::TimedOut => 0.5 * done + 0.02 * length,
        GameResult::Failed => 0.0,
    }
}
