//! Ratings from the games between two players: Bradley and Terry's model, on Elo's scale.

use std::f64::consts::LN_10;

use super::statistics::Z;
use super::{Table, Tally};

/// Fitting takes a time that grows with the cube of their number.
const MOST_RATED: usize = 300;
const MEAN_RATING: f64 = 1500.0;
/// A lead of 400 points means odds of ten to one.
const POINTS_A_LOG_ODDS: f64 = 400.0 / LN_10;
/// The standard deviation of a normal prior. Without one, a player that won every game would have
/// an infinite rating.
const PRIOR_POINTS: f64 = 600.0;

pub const ABOUT_RATINGS: &str = "Ratings are on Elo's scale, with a mean of 1500: a lead of 200 \
    points means winning three games in four. A draw or a timeout counts as half a win.";

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub points: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

impl Rating {
    pub fn interval(self) -> String {
        let low = self.points - self.margin;
        format!("{low:.0} to {:.0}", self.points + self.margin)
    }
}

impl Table {
    /// Adds the columns of a rating for each row, and the note that explains them.
    pub fn add_ratings(&mut self, ratings: &[Rating]) {
        let points = ratings.iter().map(|rating| format!("{:.0}", rating.points));
        self.add_column("rating", points);
        self.add_column("95% interval", ratings.iter().map(|each| each.interval()));
        self.note(ABOUT_RATINGS);
    }
}

/// The games between two players, of which `player` won `won`, counting a draw as a half.
struct Meetings {
    player: usize,
    opponent: usize,
    games: f64,
    won: f64,
}

impl Tally {
    /// A rating for each side, in a game of two players.
    pub fn ratings(&self) -> Option<Vec<Rating>> {
        if self.columns.seats == 1 || self.sides.len() > MOST_RATED {
            return None;
        }
        let records = self.records_by(|side, matchup| (side, matchup.opponent));
        let mut meetings = Vec::new();
        for (&(player, opponent), record) in &records {
            let opponent = opponent?;
            let lost = records[&(opponent, Some(player))].wins;
            meetings.push(Meetings {
                player,
                opponent,
                games: record.games as f64,
                // The two sides' wins must add up to the games, so a game that both failed is a draw.
                won: (record.games + record.wins - lost) as f64 / 2.0,
            });
        }
        Some(fit(self.sides.len(), &meetings))
    }
}

/// The maximum a posteriori ratings, by Newton's method. `meetings` has each pair from both sides.
fn fit(players: usize, meetings: &[Meetings]) -> Vec<Rating> {
    const MOST_STEPS: usize = 100;
    let prior = (POINTS_A_LOG_ODDS / PRIOR_POINTS).powi(2);
    let mut strengths = vec![0.0; players];
    let mut covariance = Vec::new();
    for _ in 0..MOST_STEPS {
        let mut gradient: Vec<f64> = strengths.iter().map(|each| -prior * each).collect();
        let mut hessian = vec![vec![0.0; players]; players];
        for (player, line) in hessian.iter_mut().enumerate() {
            line[player] = prior;
        }
        for pair in meetings {
            let (player, opponent) = (pair.player, pair.opponent);
            let chance = 1.0 / (1.0 + libm::exp(strengths[opponent] - strengths[player]));
            let information = pair.games * chance * (1.0 - chance);
            gradient[player] += pair.won - pair.games * chance;
            hessian[player][player] += information;
            hessian[player][opponent] -= information;
        }
        covariance = inverse(hessian);
        let step_of = |line: &Vec<f64>| line.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = covariance.iter().map(step_of).collect();
        let longest = steps.iter().map(|step| step.abs()).fold(0.0, f64::max);
        // Damps the step, since a full Newton step can overshoot far from the optimum.
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    // The games fix only differences between ratings, so the variance of their mean is taken out.
    let variance_of_mean = 1.0 / (prior * players as f64);
    let rating = |player: usize| Rating {
        points: MEAN_RATING + POINTS_A_LOG_ODDS * strengths[player],
        margin: Z * POINTS_A_LOG_ODDS * (covariance[player][player] - variance_of_mean).sqrt(),
    };
    (0..players).map(rating).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_line = matrix[pivot].clone();
        let divisor = std::mem::replace(&mut pivot_line[pivot], 1.0);
        for cell in &mut pivot_line {
            *cell /= divisor;
        }
        for line in &mut matrix {
            let factor = std::mem::replace(&mut line[pivot], 0.0);
            for (cell, above) in line.iter_mut().zip(&pivot_line) {
                *cell -= factor * above;
            }
        }
        matrix[pivot] = pivot_line;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_two(won: f64, games: f64) -> Vec<Rating> {
        let meetings = [(0, won), (1, games - won)].map(|(player, won)| Meetings {
            player,
            opponent: 1 - player,
            games,
            won,
        });
        fit(2, &meetings)
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points_and_the_margin_is_that_of_the_log_odds() {
        let ratings = of_two(10_000.0, 11_000.0);
        assert!((ratings[0].points - 1700.0).abs() < 0.1, "{ratings:?}");
        let deviation = f64::sqrt(1.0 / 10_000.0 + 1.0 / 1000.0) * POINTS_A_LOG_ODDS;
        assert!((ratings[1].margin - Z * deviation / 2.0).abs() < 0.01);
    }

    #[test]
    fn a_player_that_won_every_game_has_a_finite_rating() {
        let winner = of_two(20.0, 20.0)[0];
        assert!((1700.0..2200.0).contains(&winner.points) && winner.margin < 600.0);
    }
}
