//! A hash that identifies a search state, and therefore has 64 bits on every platform.
//!
//! `FxHasher` has only 32 in a browser, where two states of one search would share a hash.

use std::hash::{Hash, Hasher};

use super::dice::mix;

/// A well-mixed hash, fit for telling search states apart.
pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = StateHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

#[derive(Default)]
pub(crate) struct StateHasher(u64);

impl Hasher for StateHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        // Multiplication only carries bits upwards, so without mixing, the words' top bits could
        // cancel.
        self.0 = self.0.wrapping_add(mix(word)).wrapping_mul(GOLDEN_RATIO);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        if !rest.is_empty() {
            let mut last = [0; 8];
            last[..rest.len()].copy_from_slice(rest);
            self.write_u64(u64::from_le_bytes(last));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn states_that_differ_in_two_rocks_have_different_hashes() {
        let cells = (0..512).flat_map(|first| (0..first).map(move |second| [first, second]));
        let mut hashes = cells.map(|cells: [usize; 2]| {
            let mut rocks = [0_u32; 16];
            for cell in cells {
                rocks[cell / 32] |= 1 << (cell % 32);
            }
            hash(rocks)
        });
        assert!(hashes.all_unique());
    }
}
