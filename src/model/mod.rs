//! What every game shares: the [`Game`] and [`Rules`] traits, levels, chance, grids and errors.

mod action_list;
mod bit_set;
mod dice;
mod error;
pub(crate) mod files;
mod game;
mod grid;
pub(crate) mod hash;
mod level;
mod level_format;
mod objective;
mod observation;
mod poke;
pub(crate) mod ron_text;
mod rules;
pub(crate) mod text;

pub use action_list::ActionList;
pub(crate) use bit_set::{BitSet, ones};
pub use dice::{Chance, Dice};
pub(crate) use dice::{Stream, mix};
pub use error::Error;
pub(crate) use error::Place;
pub use game::{Game, Outcome};
pub(crate) use game::{ignore, letter_in};
pub(crate) use grid::flood_fill;
pub use grid::{Cell, Direction};
pub use level::Level;
pub use level_format::{Extract, Extractor, LevelFormat, Part, Replay};
pub use objective::Objective;
pub use observation::{Observable, Planes};
pub use poke::{Poke, Pokeable, Tool};
pub(crate) use rules::loading_dice;
pub use rules::{GridProblem, LegendEntry, Rules};
pub(crate) use text::grid::{MAX_SIDE, TextGrid, Trimmed};
