mod boards;
mod searches;

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::agents::{Algorithm, Greedy, GreedyProblem, Planner};
use super::goal::{BLANK_LAST, Goal};
use super::heuristics::{Heuristic, LANGUAGE, linear_conflict};
use super::patterns::Patterns;
use super::tiles::{Tiles, is_shape};
use super::*;
use crate::agent::decide;
use crate::games::testing::{self, first_decision, refusal};
use crate::model::{Dice, Direction, Game, Outcome, Rules, Stream};
use crate::params::formula::Formula;
use crate::run::Run;
use crate::run::testing::{play, reference};
use crate::scene::{Click, Key, View};
use crate::search::greedy::{Strategy, Ties, choose};
use crate::search::{Budget, Progress};

const HARDEST: &str = "8 6 7 2 5 4 3 0 1";
const EASY: &str = "2 3 6 1 5 8 4 0 7";

/// Every solvable 3 x 3 board with its fewest moves, by breadth-first search from the goal.
static EXACT: LazyLock<IndexMap<Board, u32, FxBuildHasher>> = LazyLock::new(|| {
    let mut exact = IndexMap::from_iter([(solved(3), 0)]);
    let mut next = 0;
    while let Some((&board, &moves)) = exact.get_index(next) {
        board
            .children()
            .for_each(|(_, child)| _ = exact.entry(child).or_insert(moves + 1));
        next += 1;
    }
    exact
});

fn load(map: &str, rules: &[(&str, &str)]) -> Puzzle {
    testing::load(map, rules, 0)
}

fn played(map: &str, agent: &str, settings: &[(&str, &str)]) -> Run {
    testing::finished(testing::setup(kind()).map(map), agent, settings)
}

fn solved(side: usize) -> Board {
    let goal = Goal::named(BLANK_LAST, side, side);
    goal.board(goal.tiles)
}

fn square(tiles: &[u8]) -> Board {
    let home = tiles.len() as u8 - 1;
    Board::new(Tiles::new(tiles, tiles.len().isqrt()), home)
}

fn parse(map: &str) -> Board {
    let game = load(map, &[]);
    game.board(&game.start())
}

fn fewest_moves(line: &str) -> usize {
    solver::fewest_moves(parse(line), &Progress::default())
}

fn scramble(side: usize, moves: i64, seed: i64) -> Board {
    let dice = &mut Dice::stream(seed, Stream::Setup);
    square(level::scrambled(*solved(side), moves as u32, dice).tiles())
}
