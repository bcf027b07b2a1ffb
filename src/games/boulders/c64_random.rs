//! The Commodore 64's random numbers.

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
