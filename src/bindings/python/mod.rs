//! What the Python package calls.

mod agent;
mod batch;
mod export;
mod game;
mod history;
mod picture;
mod play;
mod state;
mod sweep;

pub use crate::params::settings::slider_range;
pub use crate::run::spec::Seat;
pub use crate::search::record::reported::MOST_EVENTS;
pub use agent::{Callback, CallbackAgent};
pub use batch::{Batch, Bonuses, Transition};
pub use export::{Export, export, export_lesson, save};
pub use game::{Game, use_catalog};
pub use play::{command_line, list_parts, open_run, play, search_at, summary};
pub use state::State;
pub use sweep::{SweepResult, sweep};
