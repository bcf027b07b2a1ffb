//! Whole runs, sweeps and exports, and the command line.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::origin::CATALOG;
use super::{CallbackAgent, Game};
use crate::export::Options;
use crate::external::{self, Allowed, NamedAgent};
use crate::inspect::Panel;
use crate::lab::{self, Plan, Shard, Study, Sweep, report};
use crate::model::Error;
use crate::run::{OverlaySwitches, Player, Run, Setup};
use crate::scene::Theme;
use crate::search::Progress;

/// Stops long work from another thread.
#[derive(Clone, Default)]
pub struct Interrupt(Progress);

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
    external::finish_all();
    Ok((run, warnings))
}

fn player((name, settings): &Seat, setup: &Setup, progress: &Progress) -> Result<Player, Error> {
    let name = name.as_ref().unwrap_or(&setup.game.agents[0].name);
    let agent = NamedAgent::new(name, setup, settings, progress)?;
    agent.player().unattended()?;
    agent.with(settings)
}

fn catalog_with(game: &str, callbacks: &[CallbackAgent]) -> Result<crate::Catalog, Error> {
    let mut catalog = CATALOG.clone();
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
    CATALOG.open_run(path)
}

/// What a sweep gave.
pub struct SweepResult {
    /// Each game, as an object with the columns of the CSV.
    pub rows: Vec<Json>,
    /// What `sweep --json` prints.
    pub summary: Json,
    /// The tables that the command line prints.
    pub tables: String,
    /// What is odd about the levels or the settings.
    pub warnings: Vec<String>,
}

/// Plays a study, given as a JSON object with the fields of a study's file. The host typed all of
/// it, so the programs that it names are started, and none that only a preset names.
pub fn sweep(
    study: &str,
    callbacks: &[CallbackAgent],
    jobs: Option<usize>,
    report_folder: Option<&Path>,
    Interrupt(progress): &Interrupt,
) -> Result<SweepResult, Error> {
    let study: Study =
        serde_json::from_str(study).map_err(|error| Error::new(error.to_string()))?;
    let catalog = catalog_with(&study.game, callbacks)?;
    let mut allowed = Allowed::default();
    for program in study.programs() {
        allowed.allow(program);
    }
    let plan = Plan::new(&study, &catalog, &allowed, progress)?;
    let sweep = Sweep::new(plan, Shard::WHOLE);
    let scratch = tempfile::tempdir().map_err(|error| Error::new(error.to_string()))?;
    let csv = scratch.path().join("games.csv");
    sweep.play(Some(&csv), jobs.unwrap_or_else(lab::all_cores), progress)?;
    external::finish_all();
    if let Some(folder) = report_folder.filter(|_| !progress.is_cancelled()) {
        report::write_played(&csv, sweep.tally().clone(), folder)?;
    }
    let mut tables = Vec::new();
    crate::cli::print_tables(&sweep.tally().tables(), &mut tables).expect("memory can be written");
    let summary = sweep.tally().to_json();
    Ok(SweepResult {
        rows: lab::rows_as_json(&csv)?,
        tables: String::from_utf8_lossy(&tables).into_owned(),
        summary,
        warnings: sweep.plan.warnings(),
    })
}

/// The options of `mazemind export`. `None` is the default.
#[expect(missing_docs, reason = "each is the flag of its name")]
pub struct Export {
    pub path: PathBuf,
    pub ticks: Option<Range<usize>>,
    pub steps: Option<Range<u32>>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub title: String,
    pub why: bool,
    pub speed: Option<f32>,
    pub hold: Option<f32>,
    pub overlay: bool,
    pub caption: bool,
    pub light: bool,
}

/// Writes `runs`, side by side.
pub fn export(runs: &[Run], asked: &Export, Interrupt(progress): &Interrupt) -> Result<(), Error> {
    let usual = Options::default();
    let has_overlays = asked.overlay || asked.steps.is_some();
    let options = Options {
        ticks: asked.ticks.clone(),
        width: asked.width.unwrap_or(usual.width),
        speed: asked.speed.unwrap_or(usual.speed),
        hold: asked.hold.unwrap_or(usual.hold),
        overlays: has_overlays.then(OverlaySwitches::default),
        caption: asked.caption,
        theme: if asked.light {
            Theme::Light
        } else {
            Theme::Dark
        },
        steps: asked.steps.clone(),
        height: asked.height,
        title: asked.title.clone(),
        panel: asked.why.then_some(Panel::Why),
        ..usual
    };
    crate::export::export(runs, &asked.path, &options, progress)
}

/// Runs the `mazemind` command on `words`, and gives its exit status.
pub fn command_line(words: Vec<OsString>) -> u8 {
    crate::cli::launch_with(CATALOG.clone(), words)
}
