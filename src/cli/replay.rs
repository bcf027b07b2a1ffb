//! `mazemind replay`.

use std::io::Write;
use std::path::PathBuf;

use super::Done;
use crate::Catalog;
use crate::run::Run;

/// Verify a saved run and print its result.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazemind replay run.ron --json")]
pub struct Arguments {
    /// A run, as `run --save` or the window wrote it
    #[arg(value_name = "FILE.ron")]
    file: PathBuf,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let run = Run::read(&self.file, catalog.games())?;
        super::run::print_result(&run, self.json, out)
    }
}
