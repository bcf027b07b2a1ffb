//! Ctrl-C and the other signals that ask a command to stop.

use std::sync::OnceLock;

use crate::search::Progress;

/// The work that the first signal cancels.
pub static WORK: OnceLock<Progress> = OnceLock::new();

/// From now on a signal cancels the work in progress. With none, or the second time, it ends the
/// process and its agents. A hang-up counts only at a terminal, so that `nohup` keeps a sweep
/// alive.
#[cfg(unix)]
pub fn handle_signals() {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut wanted = vec![SIGINT, SIGTERM];
    if std::io::stderr().is_terminal() {
        wanted.push(SIGHUP);
    }
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).expect("these signals may be handled");
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if let Some(work) = WORK.get().filter(|work| !work.is_cancelled()) {
                work.cancel();
            } else {
                crate::run::programs::end_all();
                // Ending by the signal itself tells a shell to stop its loop too.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
}

/// On Windows, Ctrl-C ends the process at once, and the agents end with it.
#[cfg(not(unix))]
pub fn handle_signals() {}
