//! The alpha-beta window: when a node is cut off, and whether its value is exact or a bound.

use serde::{Deserialize, Serialize};

/// The values that can still matter at a node. The maximiser is sure of `alpha` elsewhere, and the
/// minimiser of `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// The lower end.
    pub alpha: f64,
    /// The upper end.
    pub beta: f64,
}

/// When the rest of a node's branches are skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pruning {
    /// Never, which is plain minimax.
    Never,
    /// Once α ≥ β.
    #[default]
    Equal,
    /// Once α > β.
    Strict,
}

/// What a value that was backed up says of the true one. A cut below may leave only a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    /// It is the true value.
    Exact,
    /// It is a lower bound.
    AtLeast,
    /// It is an upper bound.
    AtMost,
}

impl Window {
    /// The window of the root, which excludes nothing.
    pub const FULL: Self = Self {
        alpha: f64::NEG_INFINITY,
        beta: f64::INFINITY,
    };

    /// The window once a child has returned `value`.
    #[inline]
    pub(crate) fn after(mut self, maximises: bool, value: f64) -> Self {
        if maximises {
            self.alpha = self.alpha.max(value);
        } else {
            self.beta = self.beta.min(value);
        }
        self
    }
}

impl Pruning {
    #[inline]
    pub(crate) fn cuts(self, Window { alpha, beta }: Window) -> bool {
        match self {
            Self::Never => false,
            Self::Equal => alpha >= beta,
            Self::Strict => alpha > beta,
        }
    }

    /// A value outside the `window` that it was searched with is only a bound, unless nothing
    /// below it was cut.
    #[inline]
    pub(crate) fn bound(self, value: f64, window: Window, has_cut: bool) -> Bound {
        let would_cut = |alpha, beta| has_cut && self.cuts(Window { alpha, beta });
        if would_cut(window.alpha, value) {
            Bound::AtMost
        } else if would_cut(value, window.beta) {
            Bound::AtLeast
        } else {
            Bound::Exact
        }
    }

    /// The window that a search shows. Plain minimax has none.
    #[inline]
    pub(crate) fn shown(self, window: Window) -> Option<Window> {
        (self != Self::Never).then_some(window)
    }

    /// The comparison of α with β that causes a cut.
    pub(crate) fn sign(self) -> char {
        if self == Self::Strict { '>' } else { '≥' }
    }
}

impl Bound {
    pub(crate) fn sign(self) -> &'static str {
        match self {
            Self::Exact => "",
            Self::AtLeast => "≥",
            Self::AtMost => "≤",
        }
    }
}
