//! What the parts of the heuristic know of one state, and what they find.

use std::cell::Cell;

use super::bitboard::Bitboard;
use super::planes::Planes;
use super::strategy::Strategy;
use crate::games::boulders::{Boulders, State};

pub struct Survey<'a, const N: usize> {
    pub cave: &'a Boulders,
    pub state: &'a State,
    pub strategy: &'a Strategy,
    pub planes: &'a Planes<N>,
    /// The cells that the player can walk to.
    pub reached: Bitboard<N>,
    /// Those, and the ones that he can get to by moving boulders.
    pub inside: Bitboard<N>,
    /// The work done so far, in layers of a breadth-first search.
    pub layers: Cell<usize>,
}

/// A flood fill takes about as long as this many layers.
pub const FLOOD: usize = 6;

impl<const N: usize> Survey<'_, N> {
    /// Every loop reports its work, so that the budget bounds the time on any map.
    pub fn count_layers(&self, layers: usize) {
        self.layers.set(self.layers.get() + layers);
    }
}

/// Work that the player has to do before a source gives its diamonds, or the exit can be reached.
#[derive(Clone, Copy)]
pub struct Task<const N: usize> {
    pub cost: i32,
    /// Where he can do it.
    pub sites: Bitboard<N>,
}
