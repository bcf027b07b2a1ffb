//! The three things that a cave leaves to chance.

use super::properties::{CERTAIN, Millionths};
use crate::model::{Chance, Direction};

/// Decides each chance event of a frame. Any [`Chance`] does so as the real game would.
///
/// A search can pass its own to [`Boulders::play_frame`](super::Boulders::play_frame), for instance
/// to assume that every push takes five tries.
pub trait Luck {
    /// Whether the boulder that the player pushes moves in this frame.
    fn pushes(&mut self, chance: Millionths) -> bool;

    /// The way in which the amoeba in cell number `spot` tries to grow in this frame, if it does.
    fn grows(&mut self, spot: usize, chance: Millionths) -> Option<Direction>;

    /// Whether the slime in cell number `spot` is permeable in this frame.
    fn seeps(&mut self, spot: usize, chance: Millionths) -> bool;
}

impl<C: Chance> Luck for C {
    #[inline]
    fn pushes(&mut self, chance: Millionths) -> bool {
        self.below(CERTAIN) < chance
    }

    #[inline]
    fn grows(&mut self, _spot: usize, chance: Millionths) -> Option<Direction> {
        use Direction::{Down, Left, Right, Up};
        (self.below(CERTAIN) < chance).then(|| [Up, Down, Left, Right][self.below(4) as usize])
    }

    #[inline]
    fn seeps(&mut self, _spot: usize, chance: Millionths) -> bool {
        self.below(CERTAIN) < chance
    }
}
