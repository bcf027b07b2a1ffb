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
    let page = written.page.display();
    let kept = String::from_iter(written.notes.iter().map(|note| format!("\nnote: {note}")));
    if let Some(gap) = &written.tally.gap {
        return Err(format!("{page} is incomplete: {}{kept}", gap.description).into());
    }
    tell("report", format_args!("{page}{kept}"));
    Ok(())
}
