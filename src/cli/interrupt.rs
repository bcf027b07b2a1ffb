//! Ctrl-C, and the signals that ask a process to end.

use std::sync::OnceLock;

use crate::search::Progress;

/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static WORK: OnceLock<Progress> = OnceLock::new();

/// From now on a signal cancels the work in progress. With none, or the second time, it ends the process.
pub fn listen() {
    // This fails only where the program that launched us has a handler of its own, which then stays.
    let _ = ctrlc::set_handler(|| match WORK.get() {
        Some(work) if !work.is_cancelled() => work.cancel(),
        _ => {
            crate::external::end_all();
            std::process::exit(INTERRUPTED)
        }
    });
}

/// The progress that the first signal cancels.
pub fn cancelling() -> Progress {
    WORK.get_or_init(Progress::default).clone()
}
