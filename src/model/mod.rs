//! What every game shares: the [`Game`] trait, chance, grids, levels and faults in users' input.

mod dice;
mod fault;
pub(crate) mod files;
mod game;
mod grid;
mod level;
pub(crate) mod text;

pub(crate) use dice::Stream;
pub use dice::{Chance, Dice};
pub use fault::Fault;
pub(crate) use fault::Place;
pub use game::{Actions, Game, Outcome, Phase};
pub use grid::{Cell, Direction};
pub(crate) use grid::{MAX_SIDE, TextGrid};
pub(crate) use level::Level;
