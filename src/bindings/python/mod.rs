//! What the Python package calls.

mod agent;
mod batch;
mod command;
mod export;
mod files;
mod game;
mod history;
mod picture;
mod play;
mod state;
mod sweep;

pub use crate::params::settings::slider_range;
pub use crate::run::programs::declaration::LARGEST_PARAMETER;
pub use crate::run::spec::Seat;
pub use crate::search::budget::STACK;
pub use crate::search::record::reported::MOST_EVENTS;
pub use agent::{Callback, CallbackAgent};
pub use batch::{Batch, Bonuses, Transition};
pub use command::command_line;
pub use export::{Export, export, export_lesson, save};
pub use files::{list_parts, open_run};
pub use game::{Game, use_catalog};
pub use play::{play, search_at, summary};
pub use state::State;
pub use sweep::{SweepResult, sweep};
