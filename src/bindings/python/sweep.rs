//! Sweeps.

use std::path::Path;

use serde_json::Value as Json;

use super::CallbackAgent;
use super::play::catalog_with;
use crate::lab::{self, Plan, Shard, Study, Sweep, csv_file, report};
use crate::model::Error;
use crate::model::files::Gate;
use crate::run::programs::{self, Allowed};
use crate::search::Progress;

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

/// Plays a study, given as a JSON object with the fields of a study file. The Python caller wrote
/// it, so the programs that it names may start, but not those that only a preset names.
pub fn sweep(
    study: &str,
    callbacks: &[CallbackAgent],
    jobs: Option<usize>,
    report_folder: Option<&Path>,
    force: bool,
    progress: &Progress,
) -> Result<SweepResult, Error> {
    let study: Study =
        serde_json::from_str(study).map_err(|error| Error::new(error.to_string()))?;
    let catalog = catalog_with(&study.game, callbacks)?;
    let allowed = Allowed::new(false, study.programs());
    let plan = Plan::new(&study, &catalog, &allowed, progress)?;
    let sweep = Sweep::new(plan, Shard::WHOLE);
    let gate = Gate::new(study.inputs(), force);
    let report_folder = report_folder.map(|folder| sweep.report_folder(folder, None, &gate));
    let report_folder = report_folder.transpose()?;
    let (_scratch, csv) = csv_file::scratch()?;
    let appender = sweep.resume(&csv, progress)?;
    let jobs = jobs.unwrap_or_else(lab::all_cores);
    sweep.play(Some(appender), jobs, progress)?;
    programs::finish_all();
    let mut warnings = sweep.plan.warnings();
    if let Some(folder) = report_folder.filter(|_| !progress.is_cancelled()) {
        warnings.extend(report::write_played(csv.path(), sweep.tally().clone(), folder)?.notes);
    }
    let mut tables = Vec::new();
    crate::cli::print_tables(&sweep.tally().tables(), &mut tables).expect("memory can be written");
    let summary = sweep.tally().to_json();
    Ok(SweepResult {
        rows: lab::rows_as_json(csv.path())?,
        tables: String::from_utf8_lossy(&tables).into_owned(),
        summary,
        warnings,
    })
}
