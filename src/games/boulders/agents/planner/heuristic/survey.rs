//! What the parts of the heuristic know of one state, and what they find.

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
}

/// Work that the player has to do before a source gives its diamonds, or the exit can be reached.
#[derive(Clone, Copy)]
pub struct Task<const N: usize> {
    pub cost: i32,
    /// Where he can do it.
    pub sites: Bitboard<N>,
}
