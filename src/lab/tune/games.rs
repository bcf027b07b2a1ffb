//! A tuning's training games, which it searches on, and its held-out games, which it is judged on.
//!
//! A level may have few start states, so a new seed need not give a new game. So the start states
//! themselves are split between the two sets, and one that always gives the same game is listed
//! once.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::lab::fingerprint::start_of;
use crate::lab::schedule::{Match, Pairing};
use crate::lab::seeds::seed_of;
use crate::model::Error;
use crate::run::Setup;
use crate::search::Progress;

/// One in this many starts is kept for the judging, until that has enough.
const JUDGED_EVERY: usize = 3;

/// How many seeds of a level are wanted.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub searched: usize,
    pub judged: usize,
}

/// A level's seeds.
#[derive(Default)]
pub struct Seeds {
    pub searched: Vec<i64>,
    pub judged: Vec<i64>,
}

impl Seeds {
    /// Goes through the seeds from the setup's own. `differ` says whether two seeds that have the
    /// same start give different games, and is asked at most once.
    pub fn of(
        setup: &Setup,
        wanted: Wanted,
        mut differ: impl FnMut([i64; 2]) -> Result<bool, Error>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut seeds = Self::default();
        let mut first_seeds = FxHashMap::default();
        let mut are_repeats_new = None;
        let mut fruitless = 0;
        let mut number = setup.seed;
        // A start that has not come up in this many tries is too rare to matter.
        while fruitless < 20 + 3 * first_seeds.len() && !progress.is_cancelled() {
            let seed = seed_of(&setup.game, number);
            number = number.wrapping_add(1);
            let start = if setup.is_seeded {
                start_of(&setup.reseeded(seed)?)
            } else {
                0
            };
            let first_seed = *first_seeds.entry(start).or_insert(seed);
            if first_seed != seed && are_repeats_new.is_none() {
                are_repeats_new = Some(differ([first_seed, seed])?);
            }
            if first_seed != seed && are_repeats_new == Some(false) {
                fruitless += 1;
                continue;
            }
            fruitless = 0;
            let count = seeds.searched.len() + seeds.judged.len() + 1;
            let is_judges_turn =
                count.is_multiple_of(JUDGED_EVERY) || seeds.searched.len() >= wanted.searched;
            if is_judges_turn && seeds.judged.len() < wanted.judged {
                seeds.judged.push(seed);
            } else {
                seeds.searched.push(seed);
            }
            if count >= wanted.searched + wanted.judged {
                break;
            }
        }
        Ok(seeds)
    }
}

/// The games of each level's seeds, from every seat. The levels take turns, so that the first few
/// games are of them all.
pub fn in_turn(levels: &[&[i64]], pairings: &[Pairing]) -> Vec<Match> {
    let most = levels.iter().map(|seeds| seeds.len()).max().unwrap_or(0);
    let mut games = Vec::new();
    for (turn, level) in (0..most).cartesian_product(0..levels.len()) {
        if let Some(&seed) = levels[level].get(turn) {
            for seated in pairings.iter().cloned() {
                games.push(Match {
                    level,
                    seed,
                    seated,
                });
            }
        }
    }
    games
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    fn seeds(setup: &Setup, differ: bool) -> Seeds {
        let wanted = Wanted {
            searched: 500,
            judged: 200,
        };
        Seeds::of(setup, wanted, |_| Ok(differ), &Progress::default()).unwrap()
    }

    #[test]
    fn no_start_is_met_twice_or_by_both_the_search_and_the_judging() {
        let pantry = Catalog::new().setup("pacman").level("pantry");
        let setup = pantry.rule("start", "random").build().unwrap();
        let Seeds { searched, judged } = seeds(&setup, false);
        let start = |seed: &i64| {
            let start = setup.reseeded(*seed).unwrap().start;
            start.state_json()["pacman"].to_string()
        };
        assert!(judged.len() > 5 && searched.len() >= 2 * judged.len());
        assert!(searched.iter().chain(&judged).map(start).all_unique());
    }

    #[test]
    fn one_start_is_one_game_unless_dice_are_rolled_from_it() {
        let setup = Catalog::new().setup("pacman").build().unwrap();
        let counts = |seeds: Seeds| (seeds.searched.len(), seeds.judged.len());
        assert_eq!(counts(seeds(&setup, false)), (1, 0));
        assert_eq!(counts(seeds(&setup, true)), (500, 200));
    }
}
