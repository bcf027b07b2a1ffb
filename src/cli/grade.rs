//! `mazemind grade`.

use std::io::Write;
use std::path::PathBuf;

use super::options::{Jobs, study_named};
use super::{Done, tell};
use crate::Catalog;
use crate::external::Allowed;
use crate::lab::Shard;
use crate::lab::grade::{Grading, Options};

/// Mark a folder of submitted programs on the games of a study.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mazemind grade coursework.ron submissions --command 'python3 agent.py' --out marked")]
pub struct Arguments {
    /// A study's file, which says what is played and how results become a mark
    #[arg(value_name = "STUDY")]
    study: String,
    /// A folder that holds a folder for each entry
    #[arg(value_name = "SUBMISSIONS")]
    submissions: PathBuf,
    /// What starts an entry, run inside its folder
    #[arg(long)]
    command: String,
    /// The folder for the marks, pages and games. Games that it holds are not played again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A sandbox or container to put before the command. `{}` stands for the entry's folder
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<String>,
    /// Play only part I of N, counted from 1. The part that finishes last writes the marks
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start a program that the study names as the baseline or the opponent
    #[arg(long)]
    allow_exec: bool,
    #[command(flatten)]
    jobs: Jobs,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let study = study_named(&self.study, catalog)?;
        let allowed = if self.allow_exec {
            Allowed::everything()
        } else {
            Allowed::default()
        };
        let options = Options {
            submissions: &self.submissions,
            command: &self.command,
            wrap: self.wrap.as_deref(),
            out: &self.out,
            allowed: &allowed,
        };
        let mut grading =
            Grading::new(&study, catalog, &options).map_err(|error| error.within(&self.study))?;
        tell_warnings(&mut grading);
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let missing = grading.missing(shard);
        let games = grading.games();
        tell(
            "note",
            format_args!("playing {} of the {games} games", missing.len()),
        );
        super::with_progress(missing.len() as u64, "games", |progress| {
            grading.play(&missing, self.jobs.count(), progress)
        })?;
        tell_warnings(&mut grading);
        if !grading.missing(shard).is_empty() {
            return Err("the marking was interrupted; the same command goes on from there".into());
        }
        let of_others = grading.missing(Shard::WHOLE).len();
        if of_others > 0 {
            let note =
                format!("there are no new marks until other shards play {of_others} more games");
            tell("note", note);
            return Ok(());
        }
        let marks = grading.write()?;
        tell_warnings(&mut grading);
        tell("marks", self.out.join("index.html").display());
        Ok(super::print_tables(&[marks], out)?)
    }
}

fn tell_warnings(grading: &mut Grading) {
    for warning in grading.take_warnings() {
        tell("warning", warning);
    }
}
