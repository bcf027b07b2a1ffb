//! A run in one line of words: its level, its players, what was changed, and its result.

use itertools::Itertools;

use crate::model::Outcome;
use crate::run::{Player, Run};

/// The most changes that a line names. Dragging a slider in play makes one on every tick.
const CHANGES_NAMED: usize = 4;

pub fn describe(runs: &[Run]) -> String {
    let setup = runs[0].setup();
    let mut words = vec![
        setup.game.look.title.to_owned(),
        setup.level.name.clone(),
        format!("seed {}", setup.seed),
    ];
    for (name, value) in setup.changes_in(&setup.rules) {
        words.push(format!("{name}={value}"));
    }
    let results = runs.iter().map(describe_play).join("  |  ");
    format!("{} · {results}", words.join(", "))
}

/// Who began, what was changed when, and how it ended.
fn describe_play(run: &Run) -> String {
    // Whoever was seated after the last tick has played nothing, but a typed formula must be found.
    let seatings = run.seatings().filter(|&(_, tick, player)| {
        tick > 0 && (tick < run.len() || player.settings.typed_formula().is_some())
    });
    let changes = seatings
        .sorted_by_key(|(_, tick, _)| *tick)
        .map(|(seat, tick, player)| {
            let change = describe_change(run.player_at(seat, tick - 1), player);
            format!("{change} from {tick}")
        })
        .collect_vec();
    let unnamed = changes.len().saturating_sub(CHANGES_NAMED);
    let mut words = vec![run.caption(0)];
    if unnamed > 0 {
        words.push("…".to_owned());
    }
    words.extend(changes.into_iter().skip(unnamed));
    if let Some((tick, poke)) = run.pokes().last() {
        let has_earlier = run.pokes().nth(1).is_some();
        let earlier = if has_earlier { "… " } else { "" };
        words.push(format!("{earlier}{poke} at {tick}"));
    }
    let (outcome, _) = result_of(run);
    format!("{}: {outcome} at {}", words.join(", "), run.len())
}

/// How `run` ended, and whether that is a win. Against an agent it is told from the person's side,
/// and otherwise from the first player's.
pub fn result_of(run: &Run) -> (&'static str, bool) {
    let humans = run
        .players_at(run.len())
        .iter()
        .map(Player::is_human)
        .collect_vec();
    let outcome = run.latest().outcome();
    match (&humans[..], outcome) {
        ([true, false], Some(Outcome::Win)) | ([false, true], Some(Outcome::Loss)) => {
            ("you won", true)
        }
        ([true, false], Some(Outcome::Loss)) | ([false, true], Some(Outcome::Win)) => {
            ("you lost", false)
        }
        _ => (run.outcome().name(), outcome == Some(Outcome::Win)),
    }
}

fn describe_change(before: &Player, after: &Player) -> String {
    if before.name != after.name {
        return after.caption();
    }
    let changed = after.settings.adjusted_since(&before.settings);
    changed.map(|(param, value)| param.phrase(value)).join(", ")
}
