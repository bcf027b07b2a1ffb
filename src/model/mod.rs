//! What every game shares: the [`Game`] trait, chance and grids.

mod bit_set;
mod dice;
mod fault;
pub(crate) mod files;
mod game;
mod grid;
mod level;
pub(crate) mod maze;
pub(crate) mod ron_text;
mod rules;
pub(crate) mod text;

pub(crate) use bit_set::BitSet;
pub use dice::{Chance, Dice};
pub(crate) use dice::{Stream, mix};
pub(crate) use fault::{Fault, Place};
pub use game::{Actions, Game, Outcome};
pub use grid::{Cell, Direction};
pub(crate) use grid::{MAX_SIDE, TextGrid};
pub(crate) use level::Level;
pub(crate) use rules::{Phase, Rules};
