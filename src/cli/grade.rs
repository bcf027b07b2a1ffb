//! `mazemind grade`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::{Force, Jobs};
use super::subject::study_named;
use super::{Done, tell, with_progress};
use crate::Catalog;
use crate::lab::Shard;
use crate::lab::grade::{Confinement, DEFAULT_MEMORY_MIB, Grading, Options, words_of};
use crate::model::Error;
use crate::run::programs::Allowed;

/// Mark submitted programs on the games of a study, each in a sandbox.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mazemind grade coursework.ron submissions.zip --command 'python3 agent.py' --out marked")]
pub struct Arguments {
    /// A study's file, which says what is played and how results become a mark
    #[arg(value_name = "STUDY")]
    study: String,
    /// A download from Moodle, Canvas or Gradescope, or a folder with a folder for each student
    #[arg(value_name = "SUBMISSIONS")]
    submissions: PathBuf,
    /// What starts a submission, run inside a copy of its folder
    #[arg(long)]
    command: String,
    /// The folder for the marks, pages and games. Games that it holds are not played again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Let submissions read this file or folder too, such as a library that the sandbox does not find
    #[arg(long, value_name = "PATH", conflicts_with = "unconfined")]
    allow_read: Vec<PathBuf>,
    /// The most memory that a submission may use
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB, conflicts_with = "unconfined")]
    #[arg(value_parser = clap::value_parser!(u64).range(16..))]
    memory: u64,
    /// A sandbox or container of your own, to put before the command. `{}` stands for the
    /// submission's folder
    #[arg(long, value_name = "COMMAND", group = "unconfined")]
    wrap: Option<String>,
    /// Run the submissions with no sandbox, and so with all your rights
    #[arg(long, group = "unconfined")]
    trusted: bool,
    /// Play only part I of N, counted from 1. The part that finishes last writes the marks
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Start an external agent that the study names as the baseline or the opponent
    #[arg(long)]
    allow_exec: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    jobs: Jobs,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let study = study_named(&self.study, catalog)?;

        let options = Options {
            study: Path::new(&self.study),
            submissions: &self.submissions,
            command: &self.command,
            confinement: self.confinement()?,
            out: &self.out,
            force: self.force.force,
            allowed: &Allowed::new(self.allow_exec, []),
        };
        let mut grading =
            Grading::new(&study, catalog, &options).map_err(|error| error.within(&self.study))?;
        tell_messages(&mut grading);
        let (shard, jobs) = (self.shard.unwrap_or(Shard::WHOLE), self.jobs.count());
        let entries = grading.entries() as u64;
        let checked = with_progress(entries, "submissions", |progress| {
            grading.check_entries(shard, jobs, progress)
        });
        tell_messages(&mut grading);
        checked?;

        let missing = grading.missing(shard);
        let games = grading.games();
        tell(
            "note",
            format_args!("playing {} of the {games} games", missing.len()),
        );
        with_progress(missing.len() as u64, "games", |progress| {
            grading.play(&missing, jobs, progress)
        })?;
        let of_others = grading.missing(Shard::WHOLE).len();
        if of_others > 0 {
            let note =
                format!("there are no new marks until other shards play {of_others} more games");
            tell("note", note);
            return Ok(());
        }
        let marks = with_progress(entries, "submissions", |progress| {
            grading.write(jobs, progress)
        })?;
        tell_messages(&mut grading);
        tell("marks", self.out.join("index.html").display());
        Ok(super::print_tables(&[marks], out)?)
    }

    fn confinement(&self) -> Result<Confinement, Error> {
        Ok(match &self.wrap {
            Some(wrap) => Confinement::Wrapped(words_of("--wrap", wrap)?),
            None if self.trusted => Confinement::Trusted,
            None => Confinement::Sandbox {
                memory_mib: self.memory,
                readable: self.allow_read.clone(),
            },
        })
    }
}

fn tell_messages(grading: &mut Grading) {
    for (kind, text) in grading.take_messages() {
        tell(kind, text);
    }
}
