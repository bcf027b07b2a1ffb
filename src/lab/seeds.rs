//! The seeds that a sweep's games are played from.
//!
//! The cave uses `java.util.Random`, as GVGAI does, whose first outputs are nearly equal for
//! consecutive seeds. Games from the seeds 0, 1, 2 would not be independent samples, so there each
//! number is first permuted to a distant seed.

use crate::model::mix;
use crate::run::GameKind;

/// Only this many bits change, so a seed stays short enough for a spreadsheet to keep its digits.
const HALF_BITS: u32 = 15;
const HALF_MASK: u64 = (1 << HALF_BITS) - 1;

/// Whether consecutive seeds give correlated random numbers in `game`.
pub fn needs_scattering(game: &GameKind) -> bool {
    (game.dice)(0).has_correlated_seeds()
}

/// The seed that `number` stands for in `game`.
pub fn seed_of(game: &GameKind, number: i64) -> i64 {
    if needs_scattering(game) {
        scattered(number)
    } else {
        number
    }
}

/// A Feistel network over the low bits, so no two numbers give the same seed.
fn scattered(number: i64) -> i64 {
    let bits = number.cast_unsigned();
    let high = bits >> (2 * HALF_BITS);
    let mut left = (bits >> HALF_BITS) & HALF_MASK;
    let mut right = bits & HALF_MASK;
    for round in 0..4 {
        left ^= mix(mix(high * 4 + round) ^ right) & HALF_MASK;
        std::mem::swap(&mut left, &mut right);
    }
    (high << (2 * HALF_BITS) | left << HALF_BITS | right).cast_signed()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn no_two_numbers_share_a_seed() {
        let numbers = (-50_000..50_000).chain([i64::MIN, i64::MAX, 1 << 30]);
        assert!(numbers.map(scattered).all_unique());
    }
}
