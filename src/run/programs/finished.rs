//! Processes whose game is over: a pool of those that asked to be reused, and those given time to
//! exit.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::clock::POLL;
use super::group;
use super::process::Process;

/// How long a program has, once its input is closed, to save what it learnt.
const TIME_TO_FINISH: Duration = Duration::from_secs(2);
/// Bounds the pool when many different programs play. The least recently used is evicted.
const MOST_STAYING: usize = 32;

/// Each with the words that started it, the longest idle first.
static STAYING: Mutex<Vec<(Vec<String>, Process)>> = Mutex::new(Vec::new());
/// Each with the time at which it is killed.
static FINISHING: Mutex<Vec<(Instant, Process)>> = Mutex::new(Vec::new());

/// Keeps a program for the next game that `words` are to play.
pub fn keep(process: Process, words: &[String]) {
    let mut staying = STAYING.lock();
    staying.push((words.to_vec(), process));
    if staying.len() > MOST_STAYING {
        let (_, oldest) = staying.remove(0);
        let_finish(oldest);
    }
}

/// A program that `words` started and that has stayed.
pub fn take(words: &[String]) -> Option<Process> {
    let mut staying = STAYING.lock();
    let index = staying.iter().position(|(started, _)| started == words)?;
    let (_, process) = staying.remove(index);
    Some(process)
}

/// Closes the program's input, and leaves it a while to end by itself.
pub fn let_finish(mut process: Process) {
    process.close_input();
    FINISHING
        .lock()
        .push((Instant::now() + TIME_TO_FINISH, process));
    end_overdue();
}

/// Kills those past their deadline, by dropping them. Returns whether any is still running.
fn end_overdue() -> bool {
    let mut finishing = FINISHING.lock();
    finishing.retain(|(deadline, process)| process.is_running() && Instant::now() < *deadline);
    !finishing.is_empty()
}

/// Lets the programs that are between games finish, and waits for them.
pub fn finish_all() {
    let staying = std::mem::take(&mut *STAYING.lock());
    for (_, process) in staying {
        let_finish(process);
    }
    while end_overdue() {
        std::thread::sleep(POLL);
    }
}

/// Ends every program that was started, and whatever those started. None starts afterwards.
pub fn end_all() {
    finish_all();
    group::kill_all();
}
