//! Where each ghost aims, and how it moves.

use super::{Actor, Pacman, State};
use crate::model::maze::{Maze, Spot};
use crate::model::{Cell, Direction};

/// Clyde gives up the chase within this squared distance of Pac-Man.
const CLYDE_SHYNESS: i32 = 64;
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
pub(super) struct Haunt {
    pub ghost: Ghost,
    corner: Cell,
    waiting_target: Cell,
    /// The first step in which it may leave the house.
    release: u32,
}

impl Haunt {
    pub fn new(ghost: Ghost, start: Spot, maze: &Maze) -> Self {
        let (right, bottom) = (maze.width() as i32 - 1, maze.height() as i32 - 1);
        let (x, y) = [(right, 0), (0, 0), (right, bottom), (0, bottom)][ghost as usize];
        Self {
            ghost,
            corner: Cell::new(x, y),
            waiting_target: maze.cell(start).step(Direction::Up),
            release: 1 + STEPS_BETWEEN_RELEASES * ghost as u32,
        }
    }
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
pub struct Sighting {
    pub(super) pacman: Actor,
    pub(super) ghosts: [Actor; 4],
    /// The step about to be played, counted from 1.
    pub(super) step: u32,
    pub(super) was_cleared: bool,
}

impl Sighting {
    #[inline]
    pub(super) fn of(state: &State) -> Self {
        Self { pacman: state.pacman, ghosts: state.ghosts, step: state.steps + 1, was_cleared: state.dots_left == 0 }
    }
}

impl Pacman {
    /// The cell, perhaps off the board, that the maze's ghost number `index` aims at.
    #[inline]
    pub(super) fn target(&self, index: usize, seen: &Sighting) -> Cell {
        let (haunt, actor) = (&self.haunts[index], seen.ghosts[index]);
        if actor.is_housed {
            return if seen.step >= haunt.release { self.exit } else { haunt.waiting_target };
        }
        if is_scatter(seen.step) {
            return haunt.corner;
        }
        let cell = |actor: Actor| self.corridors.cell(actor.spot);
        let (pacman, (dx, dy)) = (cell(seen.pacman), seen.pacman.facing.offset());
        match haunt.ghost {
            Ghost::Blinky => pacman,
            Ghost::Pinky => Cell::new(pacman.x + 4 * dx, pacman.y + 4 * dy),
            Ghost::Inky => {
                let partner = cell(if self.haunts[0].ghost == Ghost::Blinky { seen.ghosts[0] } else { actor });
                Cell::new(2 * (pacman.x + 2 * dx) - partner.x, 2 * (pacman.y + 2 * dy) - partner.y)
            }
            Ghost::Clyde if squared_distance(cell(actor), pacman) >= CLYDE_SHYNESS => pacman,
            Ghost::Clyde => haunt.corner,
        }
    }

    /// The maze's ghost number `index` after its move.
    #[inline]
    pub(super) fn moved_ghost(&self, index: usize, seen: &Sighting) -> Actor {
        let actor = seen.ghosts[index];
        let is_leaving = actor.is_housed && seen.step >= self.haunts[index].release;
        let maze = if is_leaving { &self.with_doors } else { &self.corridors };
        let mut ways = maze.exits(actor.spot).onward(actor.facing);
        let facing = if ways.is_choice() {
            let target = self.target(index, seen);
            ways.min_by_key(|&way| squared_distance(maze.cell(maze.next(actor.spot, way)), target))
        } else {
            ways.next()
        };
        let Some(facing) = facing else { return actor };
        let spot = maze.next(actor.spot, facing);
        Actor { spot, facing, is_housed: actor.is_housed && self.house.contains(spot.index()) }
    }

    /// Whether the ghost starts outside or finds its way there, which Pac-Man cannot influence.
    pub(super) fn gets_out(&self, index: usize) -> bool {
        let mut seen = Sighting::of(&self.start);
        // Once released, it goes round for ever if it repeats a cell and a facing.
        let last_step = self.haunts[index].release + 4 * self.house.len();
        while seen.ghosts[index].is_housed && seen.step <= last_step {
            seen.ghosts[index] = self.moved_ghost(index, &seen);
            seen.step += 1;
        }
        !seen.ghosts[index].is_housed
    }
}
