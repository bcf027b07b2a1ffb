//! Playing a whole run, and what can be asked about it.

use serde_json::Value as Json;

use super::game::catalog;
use super::{CallbackAgent, Game};
use crate::model::Error;
use crate::run::programs::{self, NamedAgent};
use crate::run::{LevelSpec, Run, RunSpec, Seat};
use crate::search::{Progress, views};

/// Plays `game` to its end. `callbacks` are found by name, as the game's own agents are. Gives the
/// run and the agents' warnings.
pub fn play(
    game: &Game,
    max_ticks: Option<usize>,
    seats: [Seat; 2],
    callbacks: &[CallbackAgent],
    progress: &Progress,
) -> Result<(Run, Vec<String>), Error> {
    let kind = catalog_with(game.0.game.name, callbacks)?.game(game.0.game.name)?;
    let spec = RunSpec {
        level: Some(LevelSpec::Loaded(game.0.level.clone())),
        rules: game.0.rule_pairs(),
        seed: game.0.seed,
        max_ticks: max_ticks.or(Some(game.0.max_ticks)),
        seats,
    };
    let setup = spec.setup(&kind)?;
    let mut run = spec.start(&setup, |name, settings| {
        let agent = NamedAgent::new(name, &setup, settings, progress)?;
        agent.unattended()?.with(settings)
    })?;
    run.keep_searches();
    let warnings = run.play_out(progress);
    programs::finish_all();
    Ok((run, warnings))
}

pub(super) fn catalog_with(
    game: &str,
    callbacks: &[CallbackAgent],
) -> Result<crate::Catalog, Error> {
    let mut catalog = catalog().clone();
    for CallbackAgent(player) in callbacks {
        catalog.add_player(game, player.clone())?;
    }
    Ok(catalog)
}

/// What `mazemind run --json` prints of `run`, and the sentence that it prints otherwise.
pub fn summary(run: &Run) -> (Json, String) {
    let summary = run.summary();
    (serde_json::json!(summary), summary.to_string())
}

/// The search behind the decision at `tick`: the rows of its log, and what is wrong with it.
pub fn search_at(run: &Run, tick: usize, progress: &Progress) -> Json {
    let mut run = run.clone();
    run.record_in_full();
    let answer = run.explain(tick, progress);
    let trace = answer
        .and_then(|answer| answer.report.trace)
        .unwrap_or_default();
    let rows = trace
        .search
        .iter()
        .flat_map(|record| views::log_rows(record));
    serde_json::json!({ "rows": Vec::from_iter(rows), "findings": trace.findings })
}
