//! What the planner's two searches share as they expand a state.

use crate::games::cave::state::WALL;
use crate::games::cave::{Action, Cave, State};
use crate::model::{Direction, mix, ones};

/// Waiting helps only while rocks fall, and turning to a wall is no better. The pickaxe is left
/// out, since walking at dirt digs it too.
pub(super) fn is_useful(cave: &Cave, state: &State, action: Action) -> bool {
    let is_wall = |way: Direction| state.has(cave.layout.step(state.avatar(), way), WALL);
    match action {
        Action::Go(way) => !is_wall(way),
        Action::Pickaxe => false,
        Action::Wait => !state.is_still(),
    }
}

/// Updates the Zobrist hash of the rocks from `before` to `after`, which is one tick later. Only
/// the columns that were or are awake can have changed.
pub(super) fn rehash_rocks(cave: &Cave, mut rocks: u64, before: &State, after: &State) -> u64 {
    for (word, (was, is)) in before.head.awake.iter().zip(after.head.awake).enumerate() {
        for bit in ones(was | is) {
            let column = word * 64 + bit;
            let indices = cave.rocks_of(column);
            let pairs = std::iter::zip(&before.rocks()[indices.clone()], &after.rocks()[indices]);
            for (&old, &new) in pairs {
                if old != new {
                    rocks ^= mix(old.into()) ^ mix(new.into());
                }
            }
            if (was ^ is) >> bit & 1 == 1 {
                rocks ^= mix(!(column as u64));
            }
        }
    }
    rocks
}
