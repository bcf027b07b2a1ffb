//! The transposition table: bounds on boards seen before. A board and its mirror image share an entry.

use super::Bounds;
use crate::games::connect_four::board::Board;

/// An entry is, from its lowest bits: the least score, the most, the work that they took, and a tag.
const FIELD_BITS: u32 = 6;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
const TAG_SHIFT: u32 = 3 * FIELD_BITS;
/// Makes a score fit a field.
const BIAS: i32 = 32;
/// With this many bits of the 56 in the index, the tag holds all the rest, so no two boards are confused.
const FEWEST_INDEX_BITS: u32 = 10;
/// 32 MiB.
const MOST_INDEX_BITS: u32 = 21;

/// Where a board belongs in the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    index: usize,
    tag: u64,
}

/// Each bucket keeps the entry that took most work, and the latest other one.
pub(super) struct Table {
    buckets: Vec<[u64; 2]>,
    index_bits: u32,
}

impl Table {
    /// A table that suits a search of `nodes`.
    pub fn for_nodes(nodes: u64) -> Self {
        let index_bits = (nodes / 4).max(1).ilog2().clamp(FEWEST_INDEX_BITS, MOST_INDEX_BITS);
        Self { buckets: vec![[0; 2]; 1 << index_bits], index_bits }
    }

    #[inline]
    pub fn slot(&self, board: Board) -> Slot {
        let key = board.key();
        // Multiplying by an odd number mixes the 56 bits and loses none.
        let hash = (key << 8).min(key.swap_bytes()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Slot { index: (hash >> (64 - self.index_bits)) as usize, tag: hash << FEWEST_INDEX_BITS }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Bounds {
        let [kept, latest] = self.buckets[slot.index];
        let entry = |entry: u64| if (entry ^ slot.tag) >> TAG_SHIFT == 0 { entry } else { 0 };
        let entry = entry(kept) | entry(latest);
        // The most is stored negated, so that an empty entry says nothing.
        Bounds { least: (entry & FIELD) as i32 - BIAS, most: BIAS - ((entry >> FIELD_BITS) & FIELD) as i32 }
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
            *latest = std::mem::replace(kept, entry);
        } else {
            *latest = entry;
        }
    }
}
