//! A list of actions that needs no allocation while it is short.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

/// How many actions fit before the list moves to the heap.
const INLINE: usize = 8;

/// Any number of actions. It dereferences to a slice.
///
/// A search makes one at every node, so a short list stays off the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionList<A>(Storage<A>);

/// `SmallVec` would do, but it makes a step of the simpler games up to twice as slow.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Storage<A> {
    Inline(ArrayVec<A, INLINE>),
    /// Only for more than fit inline, so that equal lists are stored alike.
    Heap(Vec<A>),
}

impl<A> ActionList<A> {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self(Storage::Inline(ArrayVec::new()))
    }

    /// The first `count` of `actions`. This copies them all at once, which `collect` cannot.
    #[inline]
    pub(crate) fn first_of(actions: [A; INLINE], count: usize) -> Self {
        let mut inline = ArrayVec::from(actions);
        inline.truncate(count);
        Self(Storage::Inline(inline))
    }

    /// Adds `action` at the end.
    #[inline]
    pub fn push(&mut self, action: A) {
        match &mut self.0 {
            Storage::Inline(inline) if inline.is_full() => {
                *self = Self::spilled(inline.take(), action, [])
            }
            Storage::Inline(inline) => inline.push(action),
            Storage::Heap(heap) => heap.push(action),
        }
    }

    #[cold]
    fn spilled(full: ArrayVec<A, INLINE>, next: A, rest: impl IntoIterator<Item = A>) -> Self {
        let actions = full.into_iter().chain([next]).chain(rest);
        Self(Storage::Heap(actions.collect()))
    }
}

impl<A> Default for ActionList<A> {
    fn default() -> Self {
        Self::new()
    }
}

impl<A> Deref for ActionList<A> {
    type Target = [A];

    #[inline]
    fn deref(&self) -> &[A] {
        match &self.0 {
            Storage::Inline(inline) => inline,
            Storage::Heap(heap) => heap,
        }
    }
}

impl<A> DerefMut for ActionList<A> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [A] {
        match &mut self.0 {
            Storage::Inline(inline) => inline,
            Storage::Heap(heap) => heap,
        }
    }
}

impl<A> FromIterator<A> for ActionList<A> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        let mut actions = actions.into_iter();
        let mut inline = ArrayVec::new();
        while let Some(action) = actions.next() {
            if inline.is_full() {
                return Self::spilled(inline, action, actions);
            }
            inline.push(action);
        }
        Self(Storage::Inline(inline))
    }
}

/// The actions of an [`ActionList`], in order.
pub struct IntoIter<A> {
    list: ActionList<A>,
    next: usize,
}

impl<A: Copy> Iterator for IntoIter<A> {
    type Item = A;

    #[inline]
    fn next(&mut self) -> Option<A> {
        let action = *self.list.get(self.next)?;
        self.next += 1;
        Some(action)
    }
}

impl<A: Copy> IntoIterator for ActionList<A> {
    type Item = A;
    type IntoIter = IntoIter<A>;

    #[inline]
    fn into_iter(self) -> IntoIter<A> {
        IntoIter {
            list: self,
            next: 0,
        }
    }
}

impl<'a, A> IntoIterator for &'a ActionList<A> {
    type Item = &'a A;
    type IntoIter = std::slice::Iter<'a, A>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_any_length_keeps_its_order_however_it_was_made() {
        for length in 0..20 {
            let collected: ActionList<u8> = (0..length).collect();
            let mut pushed = ActionList::new();
            for action in 0..length {
                pushed.push(action);
            }
            assert_eq!(pushed, collected);
            assert!(collected.into_iter().eq(0..length));
        }
    }
}
