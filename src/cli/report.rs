//! `mazemind report`.

use std::io::Write;
use std::path::PathBuf;

use super::{Done, tell};
use crate::Catalog;
use crate::lab::report;

/// Make the report of a finished sweep, or join the shards of one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazemind report part1.csv part2.csv part3.csv --out report")]
pub struct Arguments {
    /// The CSV files of one sweep, in any order
    #[arg(value_name = "CSV", required = true)]
    parts: Vec<PathBuf>,
    /// The folder to write. Its games.csv has all the rows in order
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the summary as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let joined = report::write(&self.parts, &self.out, catalog)?;
        if let Some(gap) = &joined.gap {
            tell("warning", gap);
        }
        tell("report", self.out.join("index.html").display());
        Ok(super::print_tally(&joined.tally, self.json, out)?)
    }
}
