//! Where flies will go if the map stays as it is.

use super::bitboard::Bitboard;
use super::planes::Planes;
use crate::games::boulders::layout::Layout;
use crate::games::boulders::{Element, State};
use crate::model::Direction;

/// How many frames ahead a fly is followed, and how many in all when there are many flies.
const LONGEST_PATROL: usize = 96;
const MOST_FRAMES: usize = 400;

#[derive(Default)]
pub struct Patrols {
    /// The bit of each cell that a fly enters, and after how many frames.
    entries: Vec<(u32, u8)>,
}

impl Patrols {
    /// Follows `flies`, and gives all the cells that they pass. A fly keeps to one wall, so these may
    /// be far fewer than the cells that it could reach.
    pub fn follow<const N: usize>(
        &mut self,
        flies: &Bitboard<N>,
        state: &State,
        layout: &Layout,
        planes: &Planes<N>,
    ) -> Bitboard<N> {
        let frames = (MOST_FRAMES / flies.count().max(1) as usize).clamp(8, LONGEST_PATROL);
        let is_free = |spot: usize| {
            state.cells[spot] == Element::Space
                || state.cells[spot].is_fly()
                || spot == state.player_spot()
        };
        let mut passed = *flies;
        self.entries.clear();
        for start in flies.bits().map(|bit| planes.spot(bit)) {
            let fly = state.cells[start];
            let (mut spot, mut facing) = (start, fly.facing().unwrap_or(Direction::Up));
            for frame in 0..frames {
                self.entries.push((planes.bit(spot) as u32, frame as u8));
                passed.insert(planes.bit(spot));
                (spot, facing) =
                    layout
                        .around(spot)
                        .fly_move(spot, facing, fly.is_butterfly(), is_free);
                if spot == start && Some(facing) == fly.facing() {
                    break;
                }
            }
        }
        passed
    }

    /// The first of `cells` that a fly enters, and after how many frames.
    pub fn first_arrival<const N: usize>(&self, cells: &Bitboard<N>) -> Option<(usize, i32)> {
        let arrivals = self
            .entries
            .iter()
            .filter(|&&(bit, _)| cells.has(bit as usize));
        arrivals
            .min_by_key(|(_, frame)| frame)
            .map(|&(bit, frame)| (bit as usize, frame.into()))
    }
}
