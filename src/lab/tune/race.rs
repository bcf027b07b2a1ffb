//! Iterated racing, after López-Ibáñez and others' irace.
//!
//! Each race draws candidates from a model: normal distributions around the best so far, the
//! elites, which narrow from race to race. Where irace drops candidates by a test, this keeps a
//! third of them for three times the games (successive halving), since a few games never make a
//! test clear.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::arena::{Arena, LEAST_FOR_A_WIN};
use super::dimension::Dimension;
use crate::lab::schedule::Match;
use crate::model::{Chance, Dice, Error};
use crate::run::Player;

const ELITES: usize = 6;
/// How many elites play the final against the present settings.
const FINALISTS: usize = 2;
/// One in this many of a race's candidates goes on to its next round.
const CUT: usize = 3;
/// Fewer games than this say too little to drop a candidate for.
const FEWEST_GAMES: usize = 5;
/// Beyond these, a larger budget is better spent on more races.
const MOST_RACED_GAMES: usize = 600;
const MOST_CANDIDATES: usize = 500;
/// The model's deviation in the second race and in the last, as a share of each range.
const WIDEST: f64 = 0.25;
const NARROWEST: f64 = 0.03;

struct Candidate {
    player: Player,
    numbers: Vec<f64>,
    rewards: FxHashMap<Match, f64>,
}

pub struct IteratedRace<'a> {
    arena: &'a Arena<'a>,
    dimensions: &'a [Dimension],
    dice: Dice,
    /// By the bits of their numbers, so that no game is played twice. The first is the present
    /// settings.
    candidates: IndexMap<Vec<u64>, Candidate>,
    spent: usize,
}

/// The games that the winner of a race has played, under `budget`.
fn raced_games(budget: usize) -> usize {
    (budget.isqrt() * 3 / 2)
        .min(budget / 12)
        .min(MOST_RACED_GAMES)
}

/// The most games that a search with `budget` has a use for. The final has those past the races'.
pub fn games_wanted(budget: usize) -> usize {
    (raced_games(budget) * 3).min(budget / 4 / (FINALISTS + 1))
}

impl<'a> IteratedRace<'a> {
    pub fn new(
        arena: &'a Arena<'a>,
        dimensions: &'a [Dimension],
        present: &Player,
        seed: i64,
    ) -> Self {
        let numbers = dimensions.iter().map(|each| each.start).collect_vec();
        let mut search = Self {
            arena,
            dimensions,
            dice: Dice::new(seed),
            candidates: IndexMap::new(),
            spent: 0,
        };
        search.enter(present.clone(), numbers);
        search
    }

    /// The best settings found within `budget` games, with their numbers. `None` if none did
    /// better on `games` than the present ones.
    pub fn run(
        mut self,
        games: &[Match],
        budget: usize,
    ) -> Result<Option<(Player, Vec<f64>)>, Error> {
        let mut raced = games[..games.len().min(raced_games(budget))].to_vec();
        let fresh = games.len() - raced.len();
        let for_races = budget.saturating_sub(fresh * (FINALISTS + 1));
        let rounds = rounds(raced.len());
        let cost = cost_of_a_candidate(&rounds);
        let fewest_races = 2 + self.dimensions.len().ilog2() as usize;
        let races = fewest_races.max((for_races as f64 / cost) as usize / MOST_CANDIDATES + 1);
        let mut elites = vec![0];
        self.play(&elites, &raced)?;
        for race in 0..races {
            // Rounding up may send one more candidate through every round.
            let share = for_races.saturating_sub(self.spent) / (races - race);
            let count = (share.saturating_sub(raced.len()) as f64 / cost) as usize;
            let mut runners = Vec::new();
            for _ in 0..count {
                runners.push(self.draw(&elites, race, races)?);
            }
            runners = runners.into_iter().unique().collect();
            // Each race eliminates on different games, so that the search does not overfit a few of
            // them.
            self.dice.shuffle(&mut raced);
            for (round, &end) in rounds.iter().enumerate() {
                if round > 0 {
                    runners.truncate(runners.len().div_ceil(CUT));
                }
                self.rank(&mut runners, &raced[..end])?;
            }
            elites = elites.into_iter().chain(runners).unique().collect();
            self.rank(&mut elites, &raced)?;
            elites.truncate(ELITES);
        }
        // The present settings come first, so that they stay on a tie.
        let best = elites.into_iter().take(FINALISTS);
        let mut finalists = [0].into_iter().chain(best).unique().collect_vec();
        self.rank(&mut finalists, games)?;
        // A finalist's lead in the raced games is partly selection bias. So it must also win as
        // often as the present settings, both overall and in the games that no race used.
        let holds_up =
            |finalist: usize, games: &[Match]| self.wins(finalist, games) >= self.wins(0, games);
        if self.arena.objective().puts_wins_first() {
            finalists.retain(|&runner| {
                holds_up(runner, games) && holds_up(runner, &games[raced.len()..])
            });
        }
        let winner = &self.candidates[finalists[0]];
        Ok((finalists[0] > 0).then(|| (winner.player.clone(), winner.numbers.clone())))
    }

    /// A candidate for race number `race` of `races`.
    fn draw(&mut self, elites: &[usize], race: usize, races: usize) -> Result<usize, Error> {
        let dice = &mut self.dice;
        // The lesser of two draws favours the better elites.
        let rank = dice.below(elites.len() as u32);
        let rank = rank.min(dice.below(elites.len() as u32));
        let parent = &self.candidates[elites[rank as usize]].numbers;
        let exploring = races.div_ceil(4);
        let narrowing = race.saturating_sub(exploring) as f64 / (races - exploring) as f64;
        let deviation = WIDEST * libm::pow(NARROWEST / WIDEST, narrowing);
        // Mutates only some of the numbers, since changing all at once would lose a narrow optimum.
        let surely_changed = dice.below(self.dimensions.len() as u32) as usize;
        let mut numbers = Vec::new();
        for (index, dimension) in self.dimensions.iter().enumerate() {
            numbers.push(if race < exploring {
                dimension.anywhere(dice)
            } else if index == surely_changed || dice.below(2) == 0 {
                dimension.near(parent[index], deviation, dice)
            } else {
                parent[index]
            });
        }
        let names = self.dimensions.iter().map(|dimension| &dimension.name);
        let settings = names.zip(numbers.iter().map(f64::to_string));
        let player = self.candidates[0].player.with(settings)?;
        Ok(self.enter(player, numbers))
    }

    /// The place of the candidate with these numbers, which may have run before.
    fn enter(&mut self, player: Player, numbers: Vec<f64>) -> usize {
        let bits = numbers.iter().map(|number| number.to_bits()).collect();
        let entry = self.candidates.entry(bits);
        let place = entry.index();
        entry.or_insert(Candidate {
            player,
            numbers,
            rewards: FxHashMap::default(),
        });
        place
    }

    fn wins(&self, runner: usize, games: &[Match]) -> usize {
        let rewards = &self.candidates[runner].rewards;
        let is_won = |game: &&Match| rewards[*game] >= LEAST_FOR_A_WIN;
        games.iter().filter(is_won).count()
    }

    /// Sorts `runners` from best to worst on `games`.
    fn rank(&mut self, runners: &mut [usize], games: &[Match]) -> Result<(), Error> {
        self.play(runners, games)?;
        let total = |runner: usize| -> f64 {
            let rewards = &self.candidates[runner].rewards;
            games.iter().map(|game| rewards[game]).sum()
        };
        runners.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
        Ok(())
    }

    /// Has each of `runners` play those of `games` that it has not.
    fn play(&mut self, runners: &[usize], games: &[Match]) -> Result<(), Error> {
        let pairs = runners.iter().copied().cartesian_product(games);
        let unplayed = pairs
            .filter(|(runner, game)| !self.candidates[*runner].rewards.contains_key(*game))
            .collect_vec();
        let seated = unplayed
            .iter()
            .map(|&(runner, game)| (&self.candidates[runner].player, game));
        let mut rewards = Vec::new();
        self.arena.play(&seated.collect_vec(), |_, played| {
            rewards.push(played.reward)
        })?;
        self.spent += unplayed.len();
        for ((runner, game), reward) in unplayed.into_iter().zip(rewards) {
            self.candidates[runner].rewards.insert(game.clone(), reward);
        }
        Ok(())
    }
}

/// How many of `games` a candidate has played after each round.
fn rounds(games: usize) -> Vec<usize> {
    let mut rounds = vec![games];
    while rounds[0] / CUT >= FEWEST_GAMES {
        rounds.insert(0, rounds[0] / CUT);
    }
    rounds
}

/// The games that a race plays for each candidate that starts it.
fn cost_of_a_candidate(rounds: &[usize]) -> f64 {
    let mut cost = 0.0;
    let mut still_running = 1.0;
    for (played, end) in [&0].into_iter().chain(rounds).tuple_windows() {
        cost += still_running * (end - played) as f64;
        still_running /= CUT as f64;
    }
    cost
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;
    use crate::search::Progress;

    #[test]
    fn each_round_has_three_times_the_games_for_a_third_of_the_candidates() {
        assert_eq!(rounds(90), [10, 30, 90]);
        assert_eq!(rounds(14), [14]);
        assert_eq!(
            cost_of_a_candidate(&[9, 27, 81]),
            9.0 + 18.0 / 3.0 + 54.0 / 9.0
        );
    }

    /// The weight that a race finds for A* from this one, and the games that it played. A high
    /// weight gives costly paths through the marsh.
    fn raced_weight(weight: &str, budget: usize) -> (Option<f64>, u64) {
        let setup = Catalog::new().setup("maze").level("marsh").build().unwrap();
        let player = setup.player("search").unwrap();
        let player = player.with([("weight", weight)]).unwrap();
        let progress = Progress::default();
        let arena = Arena {
            setups: &[setup],
            opponent: None,
            jobs: 1,
            progress: &progress,
        };
        let dimensions = [Dimension::new(&player, "weight").unwrap()];
        let game = |seed| Match {
            level: 0,
            seed,
            seated: [0].into_iter().collect(),
        };
        let games = (0..games_wanted(budget) as i64).map(game).collect_vec();
        let found = IteratedRace::new(&arena, &dimensions, &player, 0).run(&games, budget);
        let weight = found.unwrap().map(|(_, numbers)| numbers[0]);
        (weight, progress.done())
    }

    #[test]
    fn a_race_finds_better_settings_within_its_budget() {
        let (weight, played) = raced_weight("10", 300);
        assert!(weight.is_some_and(|weight| weight < 10.0), "{weight:?}");
        assert!((150..=300).contains(&played), "{played}");
    }

    #[test]
    fn settings_that_cannot_be_beaten_are_kept() {
        assert_eq!(raced_weight("1", 300).0, None);
    }
}
