//! Where each ghost aims, and how it moves.

use std::hint::select_unpredictable;

use super::ghosts::{Ghost, Snapshot, is_scatter, squared_distance};
use super::{Actor, Pacman};
use crate::model::{Cell, Direction};

/// Clyde gives up the chase within this squared distance of Pac-Man.
const CLYDE_SHYNESS: i32 = 64;

impl Pacman {
    /// The cell, perhaps off the board, that the maze's ghost number `index` aims at.
    #[inline(always)]
    pub(super) fn target(&self, index: usize, seen: &Snapshot) -> Cell {
        let rules = &self.ghost_rules[index];
        let actor = seen.ghosts[index];
        if actor.is_housed {
            return if seen.step >= rules.release {
                self.exit
            } else {
                rules.waiting_target
            };
        }
        if is_scatter(seen.step) {
            return rules.corner;
        }
        let cell = |actor: Actor| self.corridors.cell(actor.spot);
        let pacman = cell(seen.pacman);
        let (dx, dy) = seen.pacman.facing.offset();
        match rules.ghost {
            Ghost::Blinky => pacman,
            Ghost::Pinky => Cell::new(pacman.x + 4 * dx, pacman.y + 4 * dy),
            Ghost::Inky => {
                let has_blinky = self.ghost_rules[0].ghost == Ghost::Blinky;
                let partner = cell(if has_blinky { seen.ghosts[0] } else { actor });
                Cell::new(
                    2 * (pacman.x + 2 * dx) - partner.x,
                    2 * (pacman.y + 2 * dy) - partner.y,
                )
            }
            Ghost::Clyde if squared_distance(cell(actor), pacman) >= CLYDE_SHYNESS => pacman,
            Ghost::Clyde => rules.corner,
        }
    }

    /// The maze's ghost number `index` after its move.
    #[inline(always)]
    pub(super) fn moved_ghost(&self, index: usize, seen: &Snapshot) -> Actor {
        let actor = seen.ghosts[index];
        let precomputed = if actor.is_housed {
            self.ways_out[index].get(seen.step as usize - 1).copied()
        } else {
            self.forced_moves[actor.spot.index()][actor.facing as usize]
        };
        precomputed.unwrap_or_else(|| self.steered_ghost(index, seen))
    }

    /// The ghost after the move that leaves it nearest its target. Of equal moves, the first wins.
    #[inline(never)]
    fn steered_ghost(&self, index: usize, seen: &Snapshot) -> Actor {
        let actor = seen.ghosts[index];
        let is_leaving = actor.is_housed && seen.step >= self.ghost_rules[index].release;
        let maze = if is_leaving {
            &self.with_doors
        } else {
            &self.corridors
        };
        let ways = maze.exits(actor.spot).onward(actor.facing);
        let target = self.target(index, seen);
        // Packing the tie-break into the distance's low bits makes this loop branchless.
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

    /// Where the ghost is after each step that it begins in the house, which Pac-Man cannot
    /// influence. `None` if it never gets out.
    pub(super) fn way_out(&self, index: usize) -> Option<Vec<Actor>> {
        let mut seen = Snapshot::of(&self.start);
        let mut way = Vec::new();
        // Once it is released, repeating a cell and a facing means that it loops for ever.
        let last_step = self.ghost_rules[index].release + 4 * self.house.len();
        while seen.ghosts[index].is_housed && seen.step <= last_step {
            seen.ghosts[index] = self.steered_ghost(index, &seen);
            seen.step += 1;
            way.push(seen.ghosts[index]);
        }
        (!seen.ghosts[index].is_housed).then_some(way)
    }
}
