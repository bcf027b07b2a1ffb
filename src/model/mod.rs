//! What every game shares: the [`Game`] trait, chance, grids, levels and faults in users' input.

mod bit_set;
mod dice;
mod fault;
pub(crate) mod files;
mod game;
mod grid;
mod level;
pub(crate) mod maze;
pub(crate) mod text;

pub(crate) use bit_set::BitSet;
pub use dice::{Chance, Dice};
pub(crate) use dice::{Stream, mix};
pub use fault::Fault;
pub(crate) use fault::Place;
pub use game::{Actions, Game, Outcome, Phase};
pub use grid::{Cell, Direction};
pub(crate) use grid::{MAX_SIDE, TextGrid};
pub(crate) use level::Level;
