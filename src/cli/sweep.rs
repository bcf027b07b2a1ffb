//! `mazemind sweep`.

use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::options::{Force, Jobs, Pair, pair, sets};
use super::report::announce;
use super::subject::study_named;
use super::{Done, tell};
use crate::Catalog;
use crate::lab::{Plan, Shard, Study, Sweep, csv_file, report, split_values};
use crate::model::Error;
use crate::model::files::Output;
use crate::model::text::ranges::range;
use crate::run::programs::Allowed;
use crate::search::Progress;

/// Play levels x agents x parameters x seeds, and sum up the results.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind sweep pacman --vary heuristic=h1,h4 --vary depth=6,8,10 --rule start=random \
--seeds 0..50 --report out
  mazemind sweep moauro-matos --report out
  parallel mazemind sweep cave --seeds 0..3000 --shard {}/3 --jobs 1 --csv part{}.csv ::: 1 2 3")]
pub struct Arguments {
    /// A game, a bundled study or a study's file. Options given with a study replace its own
    #[arg(value_name = "GAME|STUDY")]
    subject: String,
    /// A level to play [default: the game's first]
    #[arg(long, value_name = "NAME|PATH")]
    level: Vec<String>,
    /// An agent to play, or `exec:COMMAND` [default: the game's first]
    #[arg(long, value_name = "NAME")]
    agent: Vec<String>,
    /// Play a saved preset, under its file's name
    #[arg(long, value_name = "FILE")]
    preset: Vec<String>,
    /// Set a parameter of every agent that has it
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<Pair>,
    /// Play each of these values. A comma inside brackets does not split. In boulders, also
    /// cave=1,2 or cave=all, and difficulty=1,5
    #[arg(long, value_name = "KEY=V1,V2", value_parser = pair)]
    vary: Vec<Pair>,
    /// Play this combination, where not all are wanted
    #[arg(long, value_name = "K1=V1,K2=V2")]
    case: Vec<String>,
    /// Change a rule setting of every level
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    rule: Vec<Pair>,
    /// The seeds, without B [default: 0..1]
    #[arg(long, value_name = "A..B", value_parser = range::<i64>, allow_hyphen_values = true)]
    seeds: Option<Range<i64>>,
    /// End each game after this many ticks [default: 10000, or 40000 in boulders]
    #[arg(long, value_name = "N")]
    max_ticks: Option<usize>,
    /// In a two-player game, whom every setting meets [default: each other]
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Change one of the opponent's parameters
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set_opponent: Vec<Pair>,
    /// Write a row a game here. The same command goes on where the file ends
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the summary as a JSON object
    #[arg(long)]
    json: bool,
    /// Print the thinking times, and keep each game's in the CSV, which then differs every time
    #[arg(long)]
    time: bool,
    /// Write a report, with its tables and plots, into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Keep this study as a file, to run again
    #[arg(long, value_name = "FILE.ron")]
    save_study: Option<PathBuf>,
    /// Save each setting's worst game as a run in this folder
    #[arg(long, value_name = "DIR")]
    save_worst: Option<PathBuf>,
    /// Play only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start the external agents that a study or a preset names
    #[arg(long)]
    allow_exec: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    jobs: Jobs,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let study = self.study(catalog)?;
        let blame = |error: Error| {
            if Path::new(&self.subject).is_file() {
                error.within(&self.subject)
            } else {
                error
            }
        };
        let allowed = Allowed::new(self.allow_exec, self.agent.iter().chain(&self.opponent));
        let mut plan = Plan::new(&study, catalog, &allowed, &Progress::default()).map_err(blame)?;
        plan.columns.is_timed = self.time;
        if let Some(csv) = &self.csv {
            plan.go_on_from(csv);
        }
        let sweep = Sweep::new(plan, self.shard.unwrap_or(Shard::WHOLE));
        for warning in sweep.plan.warnings() {
            tell("warning", warning);
        }
        let inputs = [study.inputs(), vec![PathBuf::from(&self.subject)]].concat();
        let gate = self.force.gate(inputs);
        let report_folder = self.report.as_deref();
        let report_folder = report_folder
            .map(|folder| sweep.report_folder(folder, self.csv.as_deref(), &gate))
            .transpose()?;
        let worst_folder = self.save_worst.as_deref();
        let worst_folder = worst_folder
            .map(|folder| sweep.worst_folder(folder, &gate))
            .transpose()?;
        let study_file = gate.optional_file(self.save_study.as_deref(), Study::FILE)?;
        // A report is made from rows, so they go to a scratch file if the user wants none.
        let (_scratch, csv) = match (&self.csv, &self.report) {
            (Some(path), _) => (None, Some(csv_file::output(path, &gate)?)),
            (None, Some(_)) => Some(csv_file::scratch()?).unzip(),
            (None, None) => (None, None),
        };
        let resumed = super::with_progress(sweep.games(), "games", |progress| {
            let appender = csv.as_ref().map(|csv| sweep.resume(csv, progress));
            let appender = appender.transpose()?;
            let resumed = sweep.tally().games_seen;
            if let Some(output) = &study_file {
                study.write(output)?;
            }
            sweep.play(appender, self.jobs.count(), progress)?;
            Ok::<_, Error>(resumed)
        })?;
        if let Some(csv) = &self.csv
            && resumed > 0
        {
            let csv = csv.display();
            let note =
                format!("{csv} held {resumed} of the games already; delete it to play them again");
            tell("note", note);
        }
        let played = sweep.tally().games_seen;
        if played < sweep.games() {
            let remedy = if self.csv.is_some() {
                "the same command goes on from there"
            } else {
                "with `--csv` it could have gone on"
            };
            return Err(format!(
                "interrupted after {played} of {} games; {remedy}",
                sweep.games()
            )
            .into());
        }
        let write = |(folder, csv): (_, Output)| {
            report::write_played(csv.path(), sweep.tally().clone(), folder)
        };
        let written = report_folder.zip(csv).map(write).transpose();
        // The figures are printed even if a file cannot be written. The report's say what it lacks.
        let printed = match &written {
            Ok(Some(written)) => super::print_tally(&written.tally, self.json, out),
            _ => super::print_tally(&sweep.tally(), self.json, out),
        };
        if let Some(folder) = worst_folder {
            sweep.save_worst(folder)?;
        }
        if let Some(written) = written? {
            announce(&written)?;
        }
        Ok(printed?)
    }

    fn study(&self, catalog: &Catalog) -> Result<Study, Error> {
        fn replace<T>(own: &mut Vec<T>, given: Vec<T>) {
            if !given.is_empty() {
                *own = given;
            }
        }
        let mut study = study_named(&self.subject, catalog)?;
        let is_free = |name: &String| !sets(&self.set, name) && !sets(&self.vary, name);
        study.set.retain(|name, _| is_free(name));
        study.vary.retain(|(name, _)| is_free(name));
        for case in &mut study.cases {
            case.retain(|name, _| is_free(name));
        }
        replace(&mut study.levels, self.level.clone());
        if !self.agent.is_empty() || !self.preset.is_empty() {
            study.agents.clone_from(&self.agent);
            study.presets.clone_from(&self.preset);
        }
        let vary = self
            .vary
            .iter()
            .map(|(name, values)| (name.clone(), split_values(values)));
        replace(&mut study.vary, vary.collect());
        let case = |text: &String| {
            split_values(text)
                .iter()
                .map(|text| pair(text).map_err(|remedy| Error::new(remedy).within("--case")))
                .collect()
        };
        replace(&mut study.cases, self.case.iter().map(case).try_collect()?);
        study.set.extend(self.set.clone());
        study.rules.extend(self.rule.clone());
        study.set_opponent.extend(self.set_opponent.clone());
        if let Some(seeds) = &self.seeds {
            study.seeds = (seeds.start, seeds.end);
        }
        study.max_ticks = self.max_ticks.or(study.max_ticks);
        study.opponent = self.opponent.clone().or(study.opponent);
        Ok(study)
    }
}
