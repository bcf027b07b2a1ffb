//! Work that must not hold up a frame, as requests and answers.
//!
//! Both can be serialised, so whatever serves them need share no memory with whoever asks. A thread
//! does share it, and is handed the values as they are: agents keep their memory, and programs
//! keep running.

mod export;
mod lab;
mod prepare;
mod sent_run;
mod task;
mod think;

pub use self::export::Export;
pub use self::lab::{CheckHeuristic, PlaySweep, StartGame, SweepResults, Tune, WriteReport};
pub use self::prepare::{PlayAhead, StartProgram};
pub use self::sent_run::{RunCache, SentRun};
pub use self::task::Task;
pub use self::think::{Think, Thought};

#[cfg(test)]
mod tests;
