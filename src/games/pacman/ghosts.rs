//! Where each ghost aims, and how it moves.

use std::hint::select_unpredictable;

use itertools::Itertools;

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

/// By spot and facing, where a ghost outside the house goes if it has only one way. Most of its moves are such.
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
        Self {
            pacman: state.pacman,
            ghosts: state.ghosts,
            step: state.steps + 1,
            was_cleared: state.dots_left == 0,
        }
    }
}

impl Pacman {
    /// The cell, perhaps off the board, that the maze's ghost number `index` aims at.
    #[inline(always)]
    pub(super) fn target(&self, index: usize, seen: &Sighting) -> Cell {
        let (haunt, actor) = (&self.haunts[index], seen.ghosts[index]);
        if actor.is_housed {
            return if seen.step >= haunt.release {
                self.exit
            } else {
                haunt.waiting_target
            };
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
                let partner = cell(if self.haunts[0].ghost == Ghost::Blinky {
                    seen.ghosts[0]
                } else {
                    actor
                });
                Cell::new(
                    2 * (pacman.x + 2 * dx) - partner.x,
                    2 * (pacman.y + 2 * dy) - partner.y,
                )
            }
            Ghost::Clyde if squared_distance(cell(actor), pacman) >= CLYDE_SHYNESS => pacman,
            Ghost::Clyde => haunt.corner,
        }
    }

    /// The maze's ghost number `index` after its move.
    #[inline(always)]
    pub(super) fn moved_ghost(&self, index: usize, seen: &Sighting) -> Actor {
        let actor = seen.ghosts[index];
        let foregone = if actor.is_housed {
            self.ways_out[index].get(seen.step as usize - 1).copied()
        } else {
            self.forced_moves[actor.spot.index()][actor.facing as usize]
        };
        foregone.unwrap_or_else(|| self.steered_ghost(index, seen))
    }

    /// The ghost after the first of its ways that leaves it nearest its target.
    #[inline(never)]
    fn steered_ghost(&self, index: usize, seen: &Sighting) -> Actor {
        let actor = seen.ghosts[index];
        let is_leaving = actor.is_housed && seen.step >= self.haunts[index].release;
        let maze = if is_leaving {
            &self.with_doors
        } else {
            &self.corridors
        };
        let (ways, target) = (
            maze.exits(actor.spot).onward(actor.facing),
            self.target(index, seen),
        );
        // One number a way, with the tie-break in its low bits, leaves the processor no branch to guess.
        let mut best = i32::MAX;
        for way in Direction::ALL {
            let rank =
                squared_distance(maze.cell(maze.next(actor.spot, way)), target) << 2 | way as i32;
            best = best.min(select_unpredictable(ways.contains(way), rank, i32::MAX));
        }
        if best == i32::MAX {
            return actor;
        }
        let facing = Direction::ALL[best as usize & 3];
        let spot = maze.next(actor.spot, facing);
        Actor {
            spot,
            facing,
            is_housed: actor.is_housed && self.house.contains(spot.index()),
        }
    }

    /// Where the ghost is after each step that it begins in the house, which Pac-Man cannot influence.
    /// `None` if it never gets out.
    pub(super) fn way_out(&self, index: usize) -> Option<Vec<Actor>> {
        let (mut seen, mut way) = (Sighting::of(&self.start), Vec::new());
        // Once released, it goes round for ever if it repeats a cell and a facing.
        let last_step = self.haunts[index].release + 4 * self.house.len();
        while seen.ghosts[index].is_housed && seen.step <= last_step {
            seen.ghosts[index] = self.steered_ghost(index, &seen);
            seen.step += 1;
            way.push(seen.ghosts[index]);
        }
        (!seen.ghosts[index].is_housed).then_some(way)
    }
}
