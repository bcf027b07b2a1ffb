//! Whole runs.

use std::path::Path;

use serde_json::Value as Json;

use super::origin::catalog;
use super::{CallbackAgent, Game};
use crate::model::Error;
use crate::run::programs::{self, NamedAgent};
use crate::run::{Player, Run, Setup};
use crate::search::Progress;

/// Stops long work from another thread.
#[derive(Clone, Default)]
pub struct Interrupt(pub(super) Progress);

impl Interrupt {
    /// The work soon returns, with a result that is to be thrown away.
    pub fn send(&self) {
        self.0.cancel();
    }
}

/// Who plays: an agent's name, or `None` for the game's first agent, and its settings.
pub type Seat = (Option<String>, Vec<(String, String)>);

/// Plays `game` to its end. `callbacks` are found by name, as the game's own agents are. Gives the
/// run and the agents' warnings.
pub fn play(
    game: &Game,
    max_ticks: Option<usize>,
    seats: &[Seat],
    callbacks: &[CallbackAgent],
    Interrupt(progress): &Interrupt,
) -> Result<(Run, Vec<String>), Error> {
    let kind = catalog_with(game.0.game.name, callbacks)?.game(game.0.game.name)?;
    let max_ticks = max_ticks.unwrap_or(game.0.max_ticks);
    let setup = Setup::new(
        &kind,
        game.0.level.clone(),
        &game.0.rule_pairs(),
        game.0.seed,
        max_ticks,
    )?;
    let (taken, spare) = seats.split_at(kind.seats.min(seats.len()));
    if spare.iter().any(|seat| *seat != Seat::default()) {
        let message = format!("`{}` has one player; leave the opponent out", kind.name);
        return Err(Error::new(message));
    }
    let players = taken.iter().map(|seat| player(seat, &setup, progress));
    let players = players.collect::<Result<_, _>>()?;
    let mut run = Run::new(setup, players);
    let warnings = run.play_out(progress);
    programs::finish_all();
    Ok((run, warnings))
}

fn player((name, settings): &Seat, setup: &Setup, progress: &Progress) -> Result<Player, Error> {
    let name = name.as_ref().unwrap_or(&setup.game.agents[0].name);
    let agent = NamedAgent::new(name, setup, settings, progress)?;
    agent.player().unattended()?;
    agent.with(settings)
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

/// Opens a run of a built-in game.
pub fn open_run(path: &Path) -> Result<Run, Error> {
    catalog().open_run(path)
}
