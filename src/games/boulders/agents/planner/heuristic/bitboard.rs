//! A set of cells with one bit for each, so that a step of a flood fill takes a few instructions a row.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::model::{Chance, Dice, ones};

/// `N` words, which hold the rows from the top. The lowest bit of a row is its left end.
#[derive(Clone, Copy, PartialEq)]
pub struct Bitboard<const N: usize>([u64; N]);

impl<const N: usize> Bitboard<N> {
    pub const EMPTY: Self = Self([0; N]);
    const WORDS_PER_ROW: usize = match N {
        ..=64 => 1,
        65..=256 => 2,
        _ => 4,
    };
    /// The cell at (x, y) is bit `y * BITS_PER_ROW + x`.
    pub const BITS_PER_ROW: usize = 64 * Self::WORDS_PER_ROW;

    /// A row needs a spare bit, so that a shift carries no cell into the next row.
    pub fn can_hold(width: usize, height: usize) -> bool {
        width < Self::BITS_PER_ROW && height * Self::WORDS_PER_ROW <= N
    }

    #[inline(always)]
    fn from_words(word_at: impl Fn(usize) -> u64) -> Self {
        // A release is 5% faster with `from_fn`. The tests' build does not inline it, and would call a
        // function for each word.
        if !cfg!(debug_assertions) {
            return Self(std::array::from_fn(word_at));
        }
        let mut words = [0; N];
        for (index, word) in words.iter_mut().enumerate() {
            *word = word_at(index);
        }
        Self(words)
    }

    #[inline]
    pub fn of(bit: usize) -> Self {
        let mut board = Self::EMPTY;
        board.toggle(bit);
        board
    }

    #[inline]
    pub fn toggle(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline]
    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub fn count(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as i32
    }

    /// The cells' bits, in reading order.
    pub fn bits(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    /// The bit of a random cell.
    pub fn pick(&self, dice: &mut Dice) -> Option<usize> {
        self.bits()
            .nth(dice.below(self.count().max(1) as u32) as usize)
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        if index < N { self.0[index] } else { 0 }
    }

    /// The cells just above these.
    #[inline(always)]
    pub fn up(self) -> Self {
        Self::from_words(|index| self.word(index + Self::WORDS_PER_ROW))
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        Self::from_words(|index| self.word(index.wrapping_sub(Self::WORDS_PER_ROW)))
    }

    #[inline(always)]
    pub fn left(self) -> Self {
        let carry = |index| {
            if Self::WORDS_PER_ROW > 1 {
                self.word(index + 1) << 63
            } else {
                0
            }
        };
        Self::from_words(|index| self.0[index] >> 1 | carry(index))
    }

    #[inline(always)]
    pub fn right(self) -> Self {
        let carry = |index: usize| {
            if Self::WORDS_PER_ROW > 1 {
                self.word(index.wrapping_sub(1)) >> 63
            } else {
                0
            }
        };
        Self::from_words(|index| self.0[index] << 1 | carry(index))
    }

    #[inline(always)]
    pub fn sideways(self) -> Self {
        self.left() | self.right()
    }

    /// These cells with their four neighbours.
    #[inline(always)]
    pub fn dilated(self) -> Self {
        self | self.sideways() | self.up() | self.down()
    }

    /// These cells with their eight neighbours.
    #[inline]
    pub fn dilated_square(self) -> Self {
        let wide = self | self.sideways();
        wide | wide.up() | wide.down()
    }

    /// These cells, and those of `within` that are connected to them.
    pub fn flood(self, within: &Self) -> Self {
        // Sweeping down and up, and filling along each row at once, beats growing cell by cell.
        let mut filled = self | (self.sideways() & *within);
        for index in 0..N {
            filled.0[index] |= runs(filled.0[index] & within.0[index], within.0[index]);
        }
        loop {
            let mut has_grown = false;
            for index in (0..N).chain((0..N).rev()) {
                let mut entering = filled.word(index.wrapping_sub(Self::WORDS_PER_ROW))
                    | filled.word(index + Self::WORDS_PER_ROW);
                if Self::WORDS_PER_ROW > 1 {
                    entering |=
                        filled.word(index.wrapping_sub(1)) >> 63 | filled.word(index + 1) << 63;
                }
                let new = entering & within.0[index] & !filled.0[index];
                if new != 0 {
                    filled.0[index] |= runs(new, within.0[index]);
                    has_grown = true;
                }
            }
            if !has_grown {
                return filled;
            }
        }
    }

    /// A breadth-first search from these cells `through` others, of fewer steps than `limit`. Gives the
    /// steps to the nearest of `targets`, and those that are so near.
    pub fn spread_to(mut self, targets: &Self, through: &Self, limit: i32) -> Option<(i32, Self)> {
        (0..limit).find_map(|steps| {
            let found = self & *targets;
            self |= self.dilated() & *through;
            found.any().then_some((steps, found))
        })
    }

    /// The cells of `through` that are straight below these, with nothing else in between.
    pub fn column_below(self, through: &Self) -> Self {
        let mut column = Self::EMPTY;
        for index in Self::WORDS_PER_ROW..N {
            let above = index - Self::WORDS_PER_ROW;
            column.0[index] = (self.0[above] | column.0[above]) & through.0[index];
        }
        column
    }

    /// The same upwards.
    pub fn column_above(self, through: &Self) -> Self {
        let mut column = Self::EMPTY;
        for below in (Self::WORDS_PER_ROW..N).rev() {
            let index = below - Self::WORDS_PER_ROW;
            column.0[index] = (self.0[below] | column.0[below]) & through.0[index];
        }
        column
    }
}

/// The runs of set bits in `mask` that contain one of `seeds`. Each round doubles the length that
/// is filled, as in a Kogge-Stone adder.
#[inline]
fn runs(seeds: u64, mask: u64) -> u64 {
    let (mut upwards, mut downwards, mut up_mask, mut down_mask) = (seeds, seeds, mask, mask);
    for shift in [1, 2, 4, 8, 16, 32] {
        upwards |= up_mask & (upwards << shift);
        downwards |= down_mask & (downwards >> shift);
        up_mask &= up_mask << shift;
        down_mask &= down_mask >> shift;
    }
    upwards | downwards
}

impl<const N: usize> BitAnd for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|index| self.0[index] & other.0[index])
    }
}

impl<const N: usize> BitOr for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|index| self.0[index] | other.0[index])
    }
}

impl<const N: usize> BitOrAssign for Bitboard<N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Bitboard<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_words(|index| self.0[index] & !other.0[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random cells in the `width` columns on the left.
    fn random<const N: usize>(width: usize, in_ten: u32, dice: &mut Dice) -> Bitboard<N> {
        let mut board = Bitboard::EMPTY;
        let bits = (0..64 * N).filter(|bit| bit % Bitboard::<N>::BITS_PER_ROW < width);
        bits.filter(|_| dice.below(10) < in_ten)
            .for_each(|bit| board.insert(bit));
        board
    }

    fn check_floods<const N: usize>(width: usize) {
        let dice = &mut Dice::new(0);
        for _ in 0..10 {
            let within = random::<N>(width, 6, dice);
            let seed = Bitboard::of(random::<N>(width, 5, dice).pick(dice).unwrap());
            let mut slowly = seed;
            while ((slowly.dilated() & within) - slowly).any() {
                slowly |= slowly.dilated() & within;
            }
            assert!(seed.flood(&within) == slowly);
        }
    }

    #[test]
    fn a_flood_fills_what_growing_cell_by_cell_does() {
        check_floods::<24>(63);
        check_floods::<128>(127);
    }
}
