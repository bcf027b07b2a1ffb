//! A run's file, which holds all that playback needs.

mod chain;
mod format;
mod migration;
mod read;
mod write;

use itertools::Itertools;

use super::GameKind;
use crate::model::files;

pub(super) use self::format::RunFile;
pub(crate) use self::format::Seating;
pub(super) use self::read::read_run_text;
pub(crate) use self::write::within_limit;

pub const MAX_RUN_FILE: u64 = 64 * files::MIB;
/// Stands in a tick's line for a field that has no value.
const NONE: &str = "-";

fn draws_text(draws: &[u32], game: &GameKind) -> String {
    if draws.is_empty() {
        NONE.to_owned()
    } else if game.lists_draws {
        draws.iter().join(",")
    } else {
        format!("x{}", draws.len())
    }
}
