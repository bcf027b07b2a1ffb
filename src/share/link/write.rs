//! From the runs on show to the shortest link that opens them again.

use super::fields::{Fields, MOST_RUN_BYTES, pack};
use super::read::read;
use super::view::View;
use crate::Catalog;
use crate::model::Error;
use crate::run::{Run, Setup};

/// A link that holds only options is replayed when it is opened. Past this many states that would
/// be slow, so the link holds the moves instead.
const MOST_STATES_TO_PLAY_AGAIN: u64 = 5_000_000;

/// The fragment, with its `#`, that opens `runs` paused at `tick` and at a `step` of its search,
/// with the panel and the overlays of `view`.
pub fn write(
    runs: &[Run],
    tick: usize,
    step: Option<u32>,
    view: &View,
    catalog: &Catalog,
) -> Result<String, Error> {
    let add_moment = |fields: &mut Fields| {
        if *view != View::default() {
            fields.require_version_2();
        }
        view.write(fields);
        fields.add("tick", tick);
        if let Some(step) = step {
            fields.add("step", step);
        }
    };
    if let [run] = runs
        && follows_from_its_start(run, tick)
        && let setup = run.setup().extracted()
        && let setup = setup.as_ref().unwrap_or(run.setup())
        && let Some(link) = options(run, setup, add_moment).to_fragment()
        && let Ok(destination) = read(&link, catalog)
        && destination.runs[0].setup().is_same_as(setup)
        && destination.runs[0].players_at(0) == run.players_at(0)
    {
        return Ok(link);
    }
    let too_long = || Error::new("This is too long for a link. Save the run, and send that file.");
    let mut fields = Fields::new();
    for run in runs {
        let text = run.to_short_ron();
        if text.len() as u64 > MOST_RUN_BYTES {
            return Err(too_long());
        }
        fields.add("run", pack(&text));
    }
    add_moment(&mut fields);
    fields.to_fragment().ok_or_else(too_long)
}

/// Whether the setup and the first players are enough to reproduce the run quickly.
fn follows_from_its_start(run: &Run, tick: usize) -> bool {
    let is_unchanged = run.seatings().all(|(_, from, _)| from == 0) && run.pokes().next().is_none();
    let has_only_agents = run.seatings().all(|(.., player)| player.agent.is_some());
    let is_quick = run.states_before(tick.min(run.len())) <= MOST_STATES_TO_PLAY_AGAIN;
    is_unchanged && is_quick && (has_only_agents || run.ticks().is_empty())
}

/// The options that seat the first players of `run` in `setup`.
fn options(run: &Run, setup: &Setup, add_moment: impl Fn(&mut Fields)) -> Fields {
    let (game, mut fields) = (&setup.game, Fields::new());
    let is_generated = game.generated(setup.seed).as_ref() == Some(&setup.level);
    if is_generated || game.levels.contains(&setup.level) {
        fields.add("level", &setup.level.name);
    } else {
        fields.add("map", pack(&setup.level.to_ron(game.name)));
    }
    fields.add_pairs("rule", &setup.changes_in(&setup.rules));
    fields.add("seed", setup.seed);
    if setup.max_ticks != game.max_ticks {
        fields.add("max-ticks", setup.max_ticks);
    }
    let seats = [("agent", "set"), ("opponent", "set-opponent")];
    for (player, (agent, set)) in run.players_at(0).iter().zip(seats) {
        fields.add(agent, &player.name);
        fields.add_pairs(set, &player.settings.changed());
    }
    add_moment(&mut fields);
    // No link opens without this field, so one that is cut short is refused.
    fields.add("game", game.name);
    fields
}
