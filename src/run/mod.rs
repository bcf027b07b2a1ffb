//! A game being played: its setup, its players, its timeline and its file.
//!
//! Types are erased here, once: above this module a game is a [`Position`] and an action is a
//! letter. [`Run`] has an example.

mod any_agent;
mod any_state;
mod captions;
mod checker;
mod comparison;
mod decision;
mod document;
mod extracting;
mod failure;
mod file;
mod inspection;
mod kind;
mod level_format;
mod listing;
mod overlay_switches;
mod player;
mod poking;
mod position;
mod preset;
pub(crate) mod programs;
mod recognising;
mod replays;
mod scenery;
mod scoreboard;
mod setup;
mod setup_data;
mod solving;
pub(crate) mod spec;
mod summary;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod thinking;
mod tick;
mod timeline;

pub use decision::Decision;
pub(crate) use file::{MAX_RUN_FILE, Seating, within_limit};
pub use player::Player;
pub use position::Position;
pub use setup::Setup;
pub use spec::SetupBuilder;
pub use timeline::Run;

pub(crate) use any_agent::{Answer, AnyAgent, Conditions, End, Poked, Question};
pub(crate) use any_state::RandomPlay;
pub(crate) use captions::without_title;
pub(crate) use comparison::Comparison;
pub(crate) use document::Document;
pub(crate) use extracting::ParsedFile;
pub(crate) use failure::{Failure, Verdict, panic_message};
pub(crate) use inspection::{Focus, Inspection, decision_overlays};
pub(crate) use kind::{GameKind, Observations};
pub(crate) use level_format::{AnyFormat, Formats};
pub(crate) use listing::Listing;
pub(crate) use overlay_switches::OverlaySwitches;
pub(crate) use preset::Preset;
pub(crate) use recognising::likely_game;
pub(crate) use replays::OpenedReplay;
pub(crate) use scenery::{subject_of, under_and_above};
pub(crate) use scoreboard::Scoreboard;
pub(crate) use setup::MOST_TICKS;
pub(crate) use setup_data::SetupData;
pub use solving::{Solvable, Solving};
pub(crate) use spec::{LevelSpec, RunSpec, Seat};
pub(crate) use summary::{RunOutcome, SEATS, failed_player};
pub(crate) use tick::{Remarks, Tick};
