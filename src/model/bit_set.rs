//! A bit set that is cheap to copy, for the dots or gems that a state has left.

use std::ops::Range;
use std::sync::Arc;

/// The positions of the bits that are set in `word`, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Up to `64 * INLINE` bits are stored inline. Larger sets are on the heap, and copied on write.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BitSet<const INLINE: usize> {
    Inline([u64; INLINE]),
    /// With the number of members, which would be slow to count.
    Shared(Arc<[u64]>, u32),
}

impl<const INLINE: usize> BitSet<INLINE> {
    /// The set of `members`, which are all below `bound`.
    pub fn new(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut words = vec![0; bound.div_ceil(64).max(INLINE)];
        for member in members {
            words[member / 64] |= 1 << (member % 64);
        }
        let shared = |_| Self::Shared(words[..].into(), count_ones(&words));
        words[..].try_into().map_or_else(shared, Self::Inline)
    }

    #[inline]
    fn words(&self) -> &[u64] {
        match self {
            Self::Inline(words) => words,
            Self::Shared(words, _) => words,
        }
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.words()[member / 64] >> (member % 64) & 1 != 0
    }

    /// Takes `member` out, and says whether it was in.
    #[inline(always)]
    pub fn remove(&mut self, member: usize) -> bool {
        let was_in = self.contains(member);
        if was_in {
            let words = match self {
                Self::Inline(words) => words,
                Self::Shared(words, len) => {
                    *len -= 1;
                    Arc::make_mut(words)
                }
            };
            words[member / 64] ^= 1 << (member % 64);
        }
        was_in
    }

    /// A copy with `old` replaced by `member`. All members are below `bound`.
    pub fn with_replaced(&self, bound: usize, old: usize, member: usize) -> Self {
        let others = self.iter().filter(|&other| other != old);
        Self::new(bound, others.chain([member]))
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Inline(words) => words.iter().all(|&word| word == 0),
            Self::Shared(_, len) => *len == 0,
        }
    }

    pub fn len(&self) -> u32 {
        match self {
            Self::Inline(words) => count_ones(words),
            Self::Shared(_, len) => *len,
        }
    }

    /// The members in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.within(0..self.words().len() * 64)
    }

    /// The members in `range`, in ascending order.
    pub fn within(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        self.masked(range)
            .flat_map(|(index, word)| ones(word).map(move |bit| index * 64 + bit))
    }

    pub fn count_within(&self, range: Range<usize>) -> u32 {
        self.masked(range).map(|(_, word)| word.count_ones()).sum()
    }

    /// The words that `range` touches, with their indices, and without the bits outside it.
    fn masked(&self, range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
        let words = self.words();
        (range.start / 64..range.end.div_ceil(64)).map(move |index| {
            let from_start = u64::MAX << range.start.saturating_sub(index * 64);
            let to_end = u64::MAX >> ((index + 1) * 64).saturating_sub(range.end);
            (index, words[index] & from_start & to_end)
        })
    }
}

#[inline]
fn count_ones(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_range_holds_what_a_list_would() {
        let members: Vec<usize> = (0..200).filter(|number| number % 3 != 1).collect();
        let set = BitSet::<4>::new(200, members.iter().copied());
        let ranges = itertools::iproduct!(0..=200, 0..=200).filter(|(start, end)| start <= end);
        for (start, end) in ranges {
            let expected: Vec<usize> = members
                .iter()
                .copied()
                .filter(|member| (start..end).contains(member))
                .collect();
            assert_eq!(set.within(start..end).collect::<Vec<_>>(), expected);
            assert_eq!(set.count_within(start..end) as usize, expected.len());
        }
    }

    #[test]
    fn removing_from_a_large_set_leaves_its_copies_alone() {
        let original = BitSet::<1>::new(1000, [3, 999]);
        let mut copy = original.clone();
        assert!(copy.remove(999) && !copy.remove(999));
        assert_eq!((original.len(), copy.len()), (2, 1));
    }
}
