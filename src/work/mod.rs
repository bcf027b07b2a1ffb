//! Work that must not hold up a frame, as requests and answers.
//!
//! Both can be serialised, so a browser's worker, which shares no memory, can serve them. A thread
//! does share it, and is handed the values as they are: agents keep their memory, and programs
//! keep running.

mod export;
#[cfg(target_arch = "wasm32")]
mod in_worker;
mod lab;
#[cfg(not(target_arch = "wasm32"))]
mod on_thread;
mod prepare;
mod request;
mod sent_run;
mod task;
mod think;
#[cfg(any(test, target_arch = "wasm32"))]
mod worker;

pub use self::export::Export;
pub use self::lab::{CheckHeuristic, PlaySweep, StartGame, SweepResults, Tune, WriteReport};
pub use self::prepare::{PlayAhead, StartProgram};
pub use self::sent_run::{RunCache, SentRun};
pub use self::task::Task;
pub use self::think::{Think, Thought};
#[cfg(target_arch = "wasm32")]
pub use self::worker::Worker;

#[cfg(test)]
mod tests;
