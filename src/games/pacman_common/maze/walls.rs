//! Adding a wall to a maze, or taking one away.

use itertools::Itertools;

use super::{Maze, Spot};

impl Maze {
    /// The same maze with `spot` open or not, if all else that can be reached from `from` still is,
    /// and nothing else that could not.
    pub fn with_open(&self, spot: Spot, is_open: bool, from: Spot) -> Result<Self, &'static str> {
        if self.is_open(spot) == is_open {
            return Err(if is_open {
                "There is no wall there."
            } else {
                "There is a wall there already."
            });
        }
        let open = self.spots().map(|other| {
            if other == spot {
                is_open
            } else {
                self.is_open(other)
            }
        });
        let changed = Self::new(self.width(), &open.collect_vec());
        let before = self.distances(from);
        let after = changed.distances(from);
        let differs = |other: Spot| {
            (before[other] == Self::UNREACHABLE) != (after[other] == Self::UNREACHABLE)
        };
        if self.spots().filter(|&other| differs(other)).eq([spot]) {
            Ok(changed)
        } else if is_open {
            Err("Dig next to a corridor, and not into a closed room.")
        } else {
            Err("A wall there would shut off a part of the maze.")
        }
    }
}
