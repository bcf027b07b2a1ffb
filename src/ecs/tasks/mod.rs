//! Work that must not hold up a frame, as requests and answers.
//!
//! Both can be serialised, so that a web worker, which shares no memory, can serve them. On the
//! desktop a thread takes the values directly, so agents keep their memory and external agents keep
//! running.

mod check;
mod export;
#[cfg(target_arch = "wasm32")]
mod in_worker;
#[cfg(not(target_arch = "wasm32"))]
mod on_thread;
mod program;
mod request;
mod sent_run;
mod sweep;
mod task;
mod think;
mod tune;
#[cfg(any(test, target_arch = "wasm32"))]
mod worker;

pub use self::check::CheckHeuristic;
pub use self::export::Export;
#[cfg(target_arch = "wasm32")]
pub use self::export::Exported;
pub use self::program::StartProgram;
pub use self::sent_run::{RunCache, SentRun};
pub use self::sweep::{PlaySweep, StartGame, SweepResults, WriteReport};
pub use self::task::Task;
pub use self::think::{PlayAhead, Think};
pub use self::tune::Tune;
#[cfg(target_arch = "wasm32")]
pub use self::worker::Worker;

#[cfg(test)]
mod tests;
