//! The three things that a cave leaves to chance, and the Commodore 64's random numbers.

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

/// The original game's generator. It fills caves, and drives predictable slime. Its seed comes from
/// the cave and not from the game, so it is part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct C64Random {
    pub high: u8,
    pub low: u8,
}

impl C64Random {
    pub fn new(seed: i32) -> Self {
        Self {
            high: (seed / 256) as u8,
            low: seed as u8,
        }
    }

    /// The seed that gives the present state.
    pub fn seed(self) -> i32 {
        u16::from_be_bytes([self.high, self.low]).into()
    }

    /// This imitates 8-bit additions, each of which adds the carry of the one before.
    #[inline]
    pub fn next_byte(&mut self) -> u8 {
        let (high, low) = (u32::from(self.high), u32::from(self.low));
        let first = low + 128 * (low % 2);
        let second = first % 256 + first / 256 + 19;
        let third = high + second / 256 + 128 * (high % 2);
        self.high = (third % 256 + third / 256 + low / 2) as u8;
        self.low = second as u8;
        self.high
    }
}
