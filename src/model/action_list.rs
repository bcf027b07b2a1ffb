//! A list of actions that needs no allocation while it is short.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use smallvec::SmallVec;

/// How many actions fit before the list moves to the heap.
const INLINE: usize = 8;

/// At most eight actions.
#[deprecated(since = "0.1.1", note = "use `ActionList`, which holds any number")]
pub type Actions<A> = ArrayVec<A, 8>;

/// Any number of actions. It dereferences to a slice.
///
/// A search makes one at every node, so a short list stays off the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionList<A>(SmallVec<[A; INLINE]>);

impl<A> ActionList<A> {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self(SmallVec::new())
    }

    /// The first `count` of `actions`. This copies them all at once, which `collect` cannot.
    #[inline]
    pub(crate) fn first_of(actions: [A; INLINE], count: usize) -> Self {
        Self(SmallVec::from_buf_and_len(actions, count))
    }

    /// Adds `action` at the end.
    #[inline]
    pub fn push(&mut self, action: A) {
        self.0.push(action);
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
        &self.0
    }
}

impl<A> DerefMut for ActionList<A> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [A] {
        &mut self.0
    }
}

impl<A> FromIterator<A> for ActionList<A> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        let mut list = Self::new();
        for action in actions {
            list.push(action);
        }
        list
    }
}

impl<A> IntoIterator for ActionList<A> {
    type Item = A;
    type IntoIter = smallvec::IntoIter<[A; INLINE]>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, A> IntoIterator for &'a ActionList<A> {
    type Item = &'a A;
    type IntoIter = std::slice::Iter<'a, A>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
