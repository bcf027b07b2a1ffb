//! Work that must not hold up a frame, as requests and answers.
//!
//! Both can be serialised, so whatever serves them need share no memory with whoever asks. A thread
//! does share it, and is handed the values as they are: agents keep their memory, and programs
//! keep running.

mod sent_run;
mod task;
mod think;

#[cfg(feature = "gui")]
mod export;
#[cfg(feature = "gui")]
mod lab;
#[cfg(feature = "gui")]
mod prepare;
#[cfg(all(test, feature = "gui"))]
mod tests;

pub use self::task::Task;
pub use self::think::{Think, Thought};
#[cfg(feature = "gui")]
pub use self::{
    export::Export,
    lab::{CheckHeuristic, PlaySweep, StartGame, SweepResults, Tune, WriteReport},
    prepare::{PlayAhead, StartProgram},
    sent_run::{RunCache, SentRun},
};
