//! The transposition table: bounds on boards seen before. A board and its mirror image share an
//! entry.

use super::Bounds;
use crate::games::connect_four::board::Board;

/// An entry is, from its lowest bits: the least score, the most, the work that they took, and a
/// tag.
const FIELD_BITS: u32 = 6;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
const TAG_SHIFT: u32 = 3 * FIELD_BITS;
/// Makes a score fit a field.
const BIAS: i32 = 32;
/// With this many bits of the 56 in the index, the tag holds all the rest, so no two boards are
/// confused.
const FEWEST_INDEX_BITS: u32 = 10;
const BUCKET_BYTES: u64 = 16;
/// 32 MiB.
const MOST_INDEX_BITS: u32 = 21;
/// Searches of at most this many plies are many and cheap, so they get a part of their own that
/// fits in the processor's cache.
const SHALLOW_PLIES: i32 = 15;
const MOST_SHALLOW_INDEX_BITS: u32 = 14;

/// Where a board belongs in the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    index: usize,
    tag: u64,
}

/// A two-tier replacement scheme: each bucket keeps the entry that took most work, and the latest
/// other one.
pub(super) struct Table {
    buckets: Vec<[u64; 2]>,
    index_bits: u32,
    shallow_index_bits: u32,
}

impl Table {
    /// A table that suits a search of `nodes`.
    pub fn for_nodes(nodes: u64) -> Self {
        let index_bits = (nodes / 4).max(1).ilog2().min(MOST_INDEX_BITS);
        Self::of_size(BUCKET_BYTES << index_bits)
    }

    /// A table of about `bytes`.
    pub fn of_size(bytes: u64) -> Self {
        let index_bits = (bytes / BUCKET_BYTES).max(1).ilog2().max(FEWEST_INDEX_BITS);
        let shallow_index_bits = index_bits.min(MOST_SHALLOW_INDEX_BITS);
        Self {
            buckets: vec![[0; 2]; (1 << index_bits) + (1 << shallow_index_bits)],
            index_bits,
            shallow_index_bits,
        }
    }

    /// The slot for `board`, when it is to be searched `plies` deep.
    #[inline]
    pub fn slot(&self, board: Board, plies: i32) -> Slot {
        // Multiplying by an odd number mixes the 56 bits and loses none.
        let hash = (board.shared_key() << 8).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (start, bits) = if plies > SHALLOW_PLIES {
            (0, self.index_bits)
        } else {
            (1 << self.index_bits, self.shallow_index_bits)
        };
        Slot {
            index: start + (hash >> (64 - bits)) as usize,
            tag: hash << FEWEST_INDEX_BITS,
        }
    }

    /// Starts fetching `slot` from memory, so that the cache misses for a node's children overlap.
    #[inline]
    pub fn prefetch(&self, slot: Slot) {
        let bucket = &self.buckets[slot.index];
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can
        // see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(bucket.as_ptr().cast());
        }
        // WebAssembly has no prefetch, and a load in its place makes the search a quarter slower.
        #[cfg(target_arch = "wasm32")]
        let _ = bucket;
        #[cfg(not(any(target_arch = "x86_64", target_arch = "wasm32")))]
        std::hint::black_box(bucket[0]);
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Bounds {
        let [kept, latest] = self.buckets[slot.index];
        let entry = |entry: u64| {
            if (entry ^ slot.tag) >> TAG_SHIFT == 0 {
                entry
            } else {
                0
            }
        };
        let entry = entry(kept) | entry(latest);
        // The most is stored negated, so that an empty entry says nothing.
        Bounds {
            least: (entry & FIELD) as i32 - BIAS,
            most: BIAS - ((entry >> FIELD_BITS) & FIELD) as i32,
        }
    }

    /// Notes `bounds`, which took `nodes` to find.
    #[inline]
    pub fn put(&mut self, slot: Slot, bounds: Bounds, nodes: u64) {
        let work = u64::from((nodes | 1).ilog2());
        let fields = (bounds.least + BIAS) as u64 | ((BIAS - bounds.most) as u64) << FIELD_BITS;
        let entry = slot.tag | work << (2 * FIELD_BITS) | fields;
        let [kept, latest] = &mut self.buckets[slot.index];
        if (*kept ^ slot.tag) >> TAG_SHIFT == 0 {
            *kept = entry;
        } else if work >= (*kept >> (2 * FIELD_BITS)) & FIELD {
            *latest = *kept;
            *kept = entry;
        } else {
            *latest = entry;
        }
    }
}
