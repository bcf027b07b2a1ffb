//! Programs between their turns. Those that nobody will call again are ended here.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use super::conversation::Conversation;

/// Two runs side by side with two seats each. Any more for one game belong to dropped decisions.
const MOST_FOR_A_GAME: usize = 4;
/// Past this many in all, those that have waited long belong to runs on the shelf.
const ROOMY: usize = 8;
const LONG_WAIT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(u64);

struct Waiting {
    handle: Handle,
    conversation: Conversation,
    game: Weak<dyn Any + Send + Sync>,
    since: Instant,
}

/// The longest waiting come first.
fn room() -> MutexGuard<'static, Vec<Waiting>> {
    static ROOM: Mutex<Vec<Waiting>> = Mutex::new(Vec::new());
    ROOM.lock()
}

pub fn store(conversation: Conversation, game: &Arc<dyn Any + Send + Sync>) -> Handle {
    static NEXT_HANDLE: AtomicU64 = AtomicU64::new(0);
    let handle = Handle(NEXT_HANDLE.fetch_add(1, Ordering::Relaxed));
    let game = Arc::downgrade(game);
    let mut room = room();
    let is_crowded = room.len() >= ROOMY;
    let mut extra = (room
        .iter()
        .filter(|waiting| waiting.game.ptr_eq(&game))
        .count()
        + 1)
    .saturating_sub(MOST_FOR_A_GAME);
    let is_forgotten = |waiting: &mut Waiting| {
        let is_extra = extra > 0 && waiting.game.ptr_eq(&game);
        extra -= usize::from(is_extra);
        is_extra
            || waiting.game.strong_count() == 0
            || (is_crowded && waiting.since.elapsed() > LONG_WAIT)
    };
    // Ending a program takes a moment, so that happens after the lock is given up.
    let _forgotten: Vec<Waiting> = room.extract_if(.., is_forgotten).collect();
    room.push(Waiting {
        handle,
        conversation,
        game,
        since: Instant::now(),
    });
    drop(room);
    handle
}

pub fn take(handle: Handle) -> Option<Conversation> {
    let mut room = room();
    let index = room.iter().position(|waiting| waiting.handle == handle)?;
    Some(room.remove(index).conversation)
}
