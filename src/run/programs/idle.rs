//! Programs between their turns. Those that will get no other turn are ended here.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use itertools::Itertools;
use parking_lot::Mutex;

use super::conversation::Conversation;

/// Enough for two compared runs with two seats each. Any more are left from cancelled decisions.
const MOST_FOR_A_GAME: usize = 4;
/// With this many idle in all, those that have waited for `LONG_WAIT` are taken to be abandoned.
const MANY: usize = 8;
const LONG_WAIT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(u64);

struct Idle {
    handle: Handle,
    conversation: Conversation,
    game: Weak<dyn Any + Send + Sync>,
    since: Instant,
}

/// Those that have been idle longest come first.
static IDLE: Mutex<Vec<Idle>> = Mutex::new(Vec::new());

/// Keeps a program until its next turn in `game`.
pub fn store(conversation: Conversation, game: &Arc<dyn Any + Send + Sync>) -> Handle {
    static NEXT_HANDLE: AtomicU64 = AtomicU64::new(0);
    let handle = Handle(NEXT_HANDLE.fetch_add(1, Ordering::Relaxed));
    let game = Arc::downgrade(game);
    let mut programs = IDLE.lock();
    let is_crowded = programs.len() >= MANY;
    let is_abandoned = |idle: &mut Idle| {
        idle.game.strong_count() == 0 || (is_crowded && idle.since.elapsed() > LONG_WAIT)
    };
    let of_this_game: Vec<usize> = programs
        .iter()
        .positions(|idle| idle.game.ptr_eq(&game))
        .collect();
    let mut ended = Vec::new();
    if of_this_game.len() >= MOST_FOR_A_GAME {
        ended.push(programs.remove(of_this_game[0]));
    }
    ended.extend(programs.extract_if(.., is_abandoned));
    programs.push(Idle {
        handle,
        conversation,
        game,
        since: Instant::now(),
    });
    // Ending a program takes a moment, so that happens after the lock is given up.
    drop(programs);
    drop(ended);
    handle
}

/// The program with this handle, unless it has been taken already or ended.
pub fn take(handle: Handle) -> Option<Conversation> {
    let mut programs = IDLE.lock();
    let index = programs.iter().position(|idle| idle.handle == handle)?;
    Some(programs.remove(index).conversation)
}
