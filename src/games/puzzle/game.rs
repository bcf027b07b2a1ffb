//! A loaded puzzle, its state and its actions.

use std::sync::OnceLock;

use super::board::Board;
use super::goal::Goal;
use super::tiles::Tiles;

/// The way that the blank goes.
pub type Action = crate::model::Direction;

/// A board to be put in order.
pub struct Puzzle {
    pub(super) start: Tiles,
    pub(super) goal: Goal,
    /// Whether the map gave the goal, and not the rule.
    pub(super) has_own_goal: bool,
    pub(super) reading: String,
    pub(super) warnings: Vec<String>,
    /// The fewest moves from the start, where a short search finds them. It is run when first
    /// asked for.
    pub(super) optimum: OnceLock<Option<u32>>,
}

/// The board and the moves made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) tiles: Tiles,
    pub(super) moves: u32,
}

impl Puzzle {
    /// The number of columns and rows.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.start.width(), self.start.height())
    }

    /// The tiles of the goal row by row, with 0 for the blank.
    pub fn goal(&self) -> &[u8] {
        self.goal.tiles.tiles()
    }

    /// The map of a level that starts from `tiles`.
    pub(super) fn written(&self, tiles: Tiles) -> String {
        match self.has_own_goal {
            true => format!("{tiles}\ngoal: {}", self.goal.tiles),
            false => tiles.to_string(),
        }
    }

    pub(super) fn board(&self, state: &State) -> Board {
        self.goal.board(state.tiles)
    }
}

impl State {
    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u8] {
        self.tiles.tiles()
    }
}
