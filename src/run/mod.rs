//! A game being played: its setup, its players, its timeline and its file.
//!
//! Types are erased here, once: above this module a game is a [`Position`] and an action is a letter.

mod document;
mod failure;
mod file;
mod kind;
mod player;
mod position;
mod preset;
mod remarks;
mod scenery;
mod setup;
mod summary;
#[cfg(test)]
pub mod testing;
mod timeline;

pub use document::Document;
pub use failure::{Failure, Verdict};
pub use kind::GameKind;
pub use player::{Answer, AnyAgent, Player, Question};
pub use position::Position;
pub use preset::Preset;
pub use remarks::Remarks;
pub use scenery::OverlaySwitches;
pub use setup::{DEFAULT_MAX_TICKS, MOST_TICKS, Setup};
pub use summary::outcome_name;
pub use timeline::{Decision, Run, Tick};
