//! `mazemind book`.

use std::io::Write;
use std::path::PathBuf;

use super::options::Force;
use super::{Done, tell, with_progress};
use crate::games::connect_four::BookBuilder;
use crate::model::{Error, files};

const LARGEST_LOG: u64 = 1024 * files::MIB;

/// Compute Connect Four's opening book, as the bundled one was.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazemind book book.bin --log proofs.txt")]
pub struct Arguments {
    /// Where to write the book
    out: PathBuf,
    /// Keeps each proof as it is found. The same command goes on from there
    #[arg(long, value_name = "FILE")]
    log: PathBuf,
    /// Solve every board of up to this many discs
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u32).range(..=10))]
    discs: u32,
    /// How many boards the book keeps
    #[arg(long, default_value_t = 80_000)]
    entries: usize,
    /// The size of the transposition table, in MiB
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u64).range(1..=65_536))]
    memory: u64,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(&self) -> Done {
        let cannot_write = |error| files::cannot("write", &self.log, error);
        let gate = self.force.gate([]);
        let book = gate.file(&self.out, BookBuilder::BOOK_FILE)?;
        let log = gate.file(&self.log, BookBuilder::LOG_FILE)?;
        let mut log = log.open_to_continue()?;
        // Reading it leaves the file at its end, where new proofs go.
        let logged = files::read_text_from(&mut log, LARGEST_LOG)
            .map_err(|error| error.within(self.log.display()))?;
        let mut builder = BookBuilder::new(&logged, self.memory * files::MIB)
            .map_err(|error| error.within(self.log.display()))?;
        // An editor may have left the last line without its end.
        writeln!(log).map_err(cannot_write)?;
        let openings = BookBuilder::openings(self.discs);
        let is_whole = with_progress(openings.len() as u64, "boards", |progress| {
            for (done, &opening) in (1..).zip(&openings) {
                let lines = builder.solve(opening, progress);
                log.write_all(lines.as_bytes()).map_err(cannot_write)?;
                if progress.is_cancelled() {
                    return Ok(false);
                }
                progress.report(done);
            }
            Ok::<_, Error>(true)
        })?;
        book.write(builder.pack(&openings, self.entries))?;
        if !is_whole {
            tell(
                "note",
                "the book has what was proven so far; the same command goes on",
            );
        }
        Ok(())
    }
}
