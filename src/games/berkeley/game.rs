//! A loaded layout, and the methods that read a state.

use super::state::{Action, COMPASS, Ghost, State};
use crate::games::pacman_common::maze::{Maze, Spot};
use crate::model::Cell;

/// How the ghosts choose their way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    Random,
    /// Four times in five it heads for Pac-Man, or away while it is scared.
    Directional,
}

/// A layout with Berkeley's rules.
pub struct Berkeley {
    pub(super) maze: Maze,
    /// How many of a state's ghosts are in play.
    pub(super) ghost_count: usize,
    pub(super) policy: Policy,
    pub(super) start: State,
    pub(super) warnings: Vec<String>,
}

impl Berkeley {
    /// The number of columns and rows.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.maze.width(), self.maze.height())
    }

    /// Whether `cell` is a wall. Cells count from the top left, as in every game.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.maze.is_wall(cell)
    }

    /// Pac-Man's cell.
    pub fn pacman(&self, state: &State) -> Cell {
        self.maze.cell(state.pacman)
    }

    /// Each ghost's nearest cell, and the moves for which it is still scared.
    pub fn ghosts(&self, state: &State) -> impl Iterator<Item = (Cell, u32)> {
        self.ghosts_in_play(state)
            .iter()
            .map(|ghost| (ghost.cell(), ghost.scared.into()))
    }

    /// The cells that still hold a dot, in reading order.
    pub fn dots(&self, state: &State) -> impl Iterator<Item = Cell> {
        state.dot_spots().map(|spot| self.maze.cell(spot))
    }

    /// The cells that still hold a capsule, in reading order.
    pub fn capsules(&self, state: &State) -> impl Iterator<Item = Cell> {
        state
            .capsules
            .iter()
            .map(|index| self.maze.cell(Spot::at(index)))
    }

    #[inline]
    pub(super) fn ghosts_in_play<'a>(&self, state: &'a State) -> &'a [Ghost] {
        &state.ghosts[..self.ghost_count]
    }

    /// How many ghosts have a path to Pac-Man.
    pub(super) fn ghosts_in_reach(&self, state: &State) -> usize {
        let distances = self.maze.distances(state.pacman);
        self.ghosts(state)
            .filter(|&(cell, _)| distances.reaches(self.maze.spot(cell)))
            .count()
    }

    /// The move from a spot to its neighbour.
    pub(super) fn move_between(&self, from: Spot, to: Spot) -> Action {
        let way = COMPASS
            .into_iter()
            .find(|&way| self.maze.next(from, way) == to);
        way.map_or(Action::Stop, Action::Move)
    }

    /// Berkeley's coordinates of `cell`, from the bottom left.
    pub(super) fn coordinates(&self, cell: Cell) -> [i32; 2] {
        [cell.x, self.bottom_row() - cell.y]
    }

    pub(super) fn bottom_row(&self) -> i32 {
        self.maze.height() as i32 - 1
    }
}
