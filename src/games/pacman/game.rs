//! A loaded maze, and the methods that read a state.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::ghosts::{Ghost, GhostRules};
use super::state::{Action, Actor, State};
use crate::games::pacman_common::maze::{Exits, Maze, Spots};
use crate::model::{ActionList, Cell, Direction};

/// A maze with Pac-Man's rules.
pub struct Pacman {
    /// The maze as Pac-Man walks it, in which the door is a wall.
    pub(super) corridors: Maze,
    /// The maze as a ghost that is leaving the house walks it.
    pub(super) with_doors: Maze,
    /// The doors, and the open cells that Pac-Man cannot reach.
    pub(super) house: Spots,
    /// The cell that a ghost aims at to leave the house.
    pub(super) exit: Cell,
    pub(super) ghost_rules: ArrayVec<GhostRules, 4>,
    // Lookup tables of moves, computed once when the maze is loaded.
    pub(super) ways_out: [Vec<Actor>; 4],
    pub(super) forced_moves: Vec<[Option<Actor>; 4]>,
    pub(super) legal: Vec<[Legal; 4]>,
    pub(super) start: State,
}

/// The moves in the order that settles ties.
const MOVES: [Direction; 4] = [
    Direction::Down,
    Direction::Left,
    Direction::Right,
    Direction::Up,
];

/// The legal actions and their number. The array has a fixed size, so that it is copied as one
/// word.
pub(super) type Legal = ([Action; 8], u8);

/// Pac-Man's legal actions, indexed by spot and facing.
pub(super) fn legal_table(maze: &Maze) -> Vec<[Legal; 4]> {
    let legal = |exits: Exits, facing| {
        let mut listed = [Action::Wait; _];
        let open = MOVES.into_iter().filter(|&way| exits.contains(way));
        let moves = listed.iter_mut().set_from(open.map(Action::Move));
        (listed, moves as u8 + u8::from(!exits.contains(facing)))
    };
    maze.spots()
        .map(|spot| Direction::ALL.map(|facing| legal(maze.exits(spot), facing)))
        .collect()
}

impl Pacman {
    /// The number of columns and rows. A move off one edge arrives at the opposite one.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.corridors.width(), self.corridors.height())
    }

    /// Whether `cell` is a wall or the door, neither of which Pac-Man can enter.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.corridors.is_wall(cell)
    }

    /// Pac-Man's cell and facing.
    pub fn pacman(&self, state: &State) -> (Cell, Direction) {
        (self.corridors.cell(state.pacman.spot), state.pacman.facing)
    }

    /// The cell and facing of each ghost that the maze has, in the order Blinky, Pinky, Inky,
    /// Clyde.
    pub fn ghosts(&self, state: &State) -> impl Iterator<Item = (Cell, Direction)> {
        self.ghost_actors(state)
            .iter()
            .map(|ghost| (self.corridors.cell(ghost.spot), ghost.facing))
    }

    /// The cells that still hold a dot, in reading order.
    pub fn dots(&self, state: &State) -> impl Iterator<Item = Cell> {
        state.dot_spots().map(|spot| self.corridors.cell(spot))
    }

    #[inline]
    pub(super) fn ghost_actors<'a>(&self, state: &'a State) -> &'a [Actor] {
        &state.ghosts[..self.ghost_rules.len()]
    }

    pub(super) fn ghost_named(&self, state: &State, name: Ghost) -> Option<Actor> {
        let mut names = self.ghost_rules.iter().map(|rules| rules.ghost);
        Some(state.ghosts[names.position(|other| other == name)?])
    }

    /// The moves that do not turn back, or the one that does in a dead end.
    #[inline]
    pub(super) fn onward_actions(&self, state: &State) -> ActionList<Action> {
        let ways = self
            .corridors
            .exits(state.pacman.spot)
            .onward(state.pacman.facing);
        MOVES
            .into_iter()
            .filter(|&way| ways.contains(way))
            .map(Action::Move)
            .collect()
    }
}
