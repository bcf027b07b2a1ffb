//! What the Python package calls.

mod agent;
mod batch;
mod command_line;
mod export;
mod history;
mod origin;
mod play;
mod reward;
mod state;
mod sweep;

pub use crate::run::spec::Seat;
pub use agent::{Callback, CallbackAgent};
pub use batch::{Batch, Transition};
pub use command_line::command_line;
pub use export::{Export, export, save};
pub use origin::{Game, use_catalog};
pub use play::{Interrupt, open_run, play, summary};
pub use reward::Bonuses;
pub use state::State;
pub use sweep::{SweepResult, sweep};
