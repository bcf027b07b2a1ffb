//! `mazemind report`.

use std::io::Write;
use std::path::PathBuf;

use super::options::Force;
use super::{Done, tell};
use crate::Catalog;
use crate::lab::report::{self, Written};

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
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let gate = self.force.gate(self.parts.clone());
        let written = report::write(&self.parts, &self.out, catalog, &gate)?;
        let printed = super::print_tally(&written.tally, self.json, out);
        announce(&written)?;
        Ok(printed?)
    }
}

/// Says where the report is. One that lacks games is an error, so that no script goes on with it.
pub fn announce(written: &Written) -> Done {
    if let Some(copy) = &written.earlier_rows {
        let note = format!("the earlier report's rows are kept in {}", copy.display());
        tell("note", note);
    }
    tell("report", written.page.display());
    match &written.tally.gap {
        Some(gap) => Err(format!("the report is incomplete: {}", gap.description).into()),
        None => Ok(()),
    }
}
