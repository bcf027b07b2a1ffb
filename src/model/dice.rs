//! Random numbers. They are passed into the rules and never stored in a state, so no agent can
//! foresee them.
//!
//! The sequences must never change, since saved runs depend on them.

use std::ops::RangeInclusive;

use rand::Rng;
use rand_mt::Mt;
use rand_pcg::Pcg32;

/// A source of random choices. A search that wants to try each outcome passes a closure.
pub trait Chance {
    /// A uniform draw from `0..bound`, where `bound` is at least 1.
    fn below(&mut self, bound: u32) -> u32;
}

impl<F: FnMut(u32) -> u32> Chance for F {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        self(bound)
    }
}

/// The independent sequences that one seed gives.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    /// Generating a map.
    Map,
    /// Setting a level up: scrambles, start cells, openings.
    Setup,
    /// The game being played.
    Game,
    /// The decision at this tick. Each has its own, so a rewound agent needs no saved generator.
    Decision(usize),
    /// A simulation that an agent asks for at this tick, seeded with the number of its sample.
    Imagined(usize),
}

/// A seeded, portable generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(Generator);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Generator {
    Pcg(Pcg32),
    Java(u64),
    /// Boxed, since its state is 2.5 KB.
    MersenneTwister(Box<Mt>),
}

const JAVA_MULTIPLIER: u64 = 0x5_DEEC_E66D;

impl Dice {
    /// PCG-XSH-RR 64/32, seeded with `seed`.
    pub fn new(seed: i64) -> Self {
        Self::stream(seed, Stream::Game)
    }

    pub(crate) fn stream(seed: i64, stream: Stream) -> Self {
        let number = match stream {
            Stream::Map => 0,
            Stream::Setup => 1,
            Stream::Game => 2,
            Stream::Decision(tick) => 3 + tick as u64,
            Stream::Imagined(tick) => (1 << 62) + tick as u64,
        };
        // PCG's streams are correlated when they start from one state, so the state is mixed too.
        let state = mix(mix(seed.cast_unsigned()).wrapping_add(number));
        Self(Generator::Pcg(Pcg32::new(state, number)))
    }

    /// Draws as `java.util.Random` does wherever the bound is a power of two.
    pub(crate) fn java(seed: i64) -> Self {
        Self(Generator::Java(seed.cast_unsigned() ^ JAVA_MULTIPLIER))
    }

    /// MT19937, seeded with the low 32 bits of `seed`. A draw is the remainder of an output.
    pub fn mersenne_twister(seed: i64) -> Self {
        Self(Generator::MersenneTwister(Box::new(Mt::new(seed as u32))))
    }

    /// The generator's next output.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        match &mut self.0 {
            Generator::Pcg(pcg) => pcg.next_u32(),
            Generator::Java(state) => {
                *state = state.wrapping_mul(JAVA_MULTIPLIER).wrapping_add(11);
                (*state >> 16) as u32
            }
            Generator::MersenneTwister(twister) => twister.next_u32(),
        }
    }

    /// Whether neighbouring seeds give nearly the same first draws, as Java's generator does.
    pub(crate) fn has_correlated_seeds(&self) -> bool {
        matches!(self.0, Generator::Java(_))
    }

    /// Whether something happens. Its `probability` is rounded up to a multiple of 1/65,536.
    #[inline]
    pub(crate) fn happens(&mut self, probability: f64) -> bool {
        const STEPS: u32 = 1 << 16;
        f64::from(self.below(STEPS)) < probability * f64::from(STEPS)
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// A uniform draw from `range`, which must not be empty.
    pub(crate) fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.end().abs_diff(*range.start()) + 1) as i32
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

impl Chance for Dice {
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        let bits = self.bits();
        if let Generator::MersenneTwister(twister) = &mut self.0 {
            return remainder_without_bias(bits, bound, twister);
        }
        // Scaling takes the top bits, as Java does. Its bias is below bound / 2^32.
        ((u64::from(bits) * u64::from(bound)) >> 32) as u32
    }
}

/// Draws again while `bits` lies in the last, incomplete run of `bound` numbers.
#[inline]
fn remainder_without_bias(mut bits: u32, bound: u32, twister: &mut Mt) -> u32 {
    while (bits - bits % bound).checked_add(bound - 1).is_none() {
        bits = twister.next_u32();
    }
    bits % bound
}

/// The SplitMix64 finaliser.
#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_seeds_begin_evenly() {
        let mut counts = [0; 4];
        for seed in 0..4000 {
            counts[Dice::new(seed).below(4) as usize] += 1;
        }
        assert!(
            counts.iter().all(|count| (900..1100).contains(count)),
            "{counts:?}"
        );
    }

    #[test]
    fn java_dice_give_the_top_bits_of_javas_first_integer() {
        // `new java.util.Random(42).nextInt()` is -1170105035.
        let first_integer = (-1_170_105_035_i32).cast_unsigned();
        assert_eq!(Dice::java(42).below(1 << 16), first_integer >> 16);
    }
}
