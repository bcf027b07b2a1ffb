//! What the Python package calls. It is built and released with this crate, so this module is no
//! part of the public API, and may change in any release.

mod agent;
mod batch;
mod history;
mod origin;
mod play;
mod state;

pub use agent::{Callback, CallbackAgent};
pub use batch::{Batch, Transition};
pub use origin::Game;
pub use play::{
    Export, Interrupt, Seat, SweepResult, command_line, export, open_run, play, summary, sweep,
};
pub use state::State;
