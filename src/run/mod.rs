//! A game being played: its setup, its players, its timeline and its file.
//!
//! Types are erased here, once: above this module a game is a [`World`] and an action is a letter.

mod document;
mod failure;
mod file;
mod kind;
mod player;
mod preset;
mod remarks;
mod scenery;
mod setup;
mod summary;
#[cfg(test)]
pub mod testing;
mod timeline;
mod world;

pub use document::Document;
pub use failure::{Failure, Verdict};
pub use kind::GameKind;
pub use player::{Answer, Mind, Player, Question};
pub use preset::Preset;
pub use remarks::Remarks;
pub use scenery::OverlaySwitches;
pub use setup::{DEFAULT_MAX_TICKS, MOST_TICKS, Setup};
pub use summary::outcome_name;
pub use timeline::{Decision, Run, Tick};
pub use world::World;
