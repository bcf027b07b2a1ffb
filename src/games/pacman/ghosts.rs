//! The four ghosts: what is fixed about each, and what they know when they move.

use itertools::Itertools;

use super::{Actor, State};
use crate::games::pacman_common::maze::{Maze, Spot};
use crate::model::{Cell, Direction};

const STEPS_BETWEEN_RELEASES: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ghost {
    Blinky,
    Pinky,
    Inky,
    Clyde,
}

impl Ghost {
    pub const ALL: [Self; 4] = [Self::Blinky, Self::Pinky, Self::Inky, Self::Clyde];

    pub fn name(self) -> &'static str {
        ["Blinky", "Pinky", "Inky", "Clyde"][self as usize]
    }
}

/// What never changes about a ghost of this maze.
#[derive(Clone, Copy)]
pub(super) struct GhostRules {
    pub ghost: Ghost,
    pub corner: Cell,
    pub waiting_target: Cell,
    /// The first step in which it may leave the house.
    pub release: u32,
}

impl GhostRules {
    pub fn new(ghost: Ghost, start: Spot, maze: &Maze) -> Self {
        let right = maze.width() as i32 - 1;
        let bottom = maze.height() as i32 - 1;
        let (x, y) = [(right, 0), (0, 0), (right, bottom), (0, bottom)][ghost as usize];
        Self {
            ghost,
            corner: Cell::new(x, y),
            waiting_target: maze.cell(start).step(Direction::Up),
            release: 1 + STEPS_BETWEEN_RELEASES * ghost as u32,
        }
    }
}

/// Indexed by spot and facing, the move of a ghost outside the house where it has no choice. This
/// covers most of a ghost's moves.
pub(super) fn forced_moves(maze: &Maze) -> Vec<[Option<Actor>; 4]> {
    let forced = |spot, facing| {
        let facing = maze.exits(spot).onward(facing).exactly_one().ok()?;
        Some(Actor {
            spot: maze.next(spot, facing),
            facing,
            is_housed: false,
        })
    };
    maze.spots()
        .map(|spot| Direction::ALL.map(|facing| forced(spot, facing)))
        .collect()
}

/// Whether the ghosts head for their corners in this step, counted from 1.
#[inline]
pub(super) fn is_scatter(step: u32) -> bool {
    matches!(step, 1..=38 | 139..=176 | 276..=301 | 401..=426)
}

#[inline]
pub(super) fn squared_distance(from: Cell, to: Cell) -> i32 {
    (from.x - to.x).pow(2) + (from.y - to.y).pow(2)
}

/// What the ghosts know when they move: where everyone stood before the step.
#[derive(Clone, Copy, Default)]
pub struct Snapshot {
    pub(super) pacman: Actor,
    pub(super) ghosts: [Actor; 4],
    /// The step about to be played, counted from 1.
    pub(super) step: u32,
    pub(super) was_cleared: bool,
}

impl Snapshot {
    #[inline]
    pub(super) fn of(state: &State) -> Self {
        Self {
            pacman: state.pacman,
            ghosts: state.ghosts,
            step: state.steps + 1,
            was_cleared: state.dots_left == 0,
        }
    }
}
