//! `mazemind solve`.

use std::io::Write;
use std::path::PathBuf;

use super::options::{Pair, pair};
use super::terminal::with_reports;
use super::{Done, tell};
use crate::Catalog;
use crate::model::Error;
use crate::run::Solving;

/// Give the exact answer for each position in a file, a line for each.
#[derive(clap::Args)]
#[command(after_help = "Games:
  connect-four  Move strings or pictures; the answer is the score for the side to move
  puzzle        Lists or grids of tiles; the answer is the fewest moves
  maze          A maze, or Moving AI's scenarios beside their map; the answer is the least cost
  graph         Edges, adjacency lists, CSV or DOT; the answer is a cheapest path and its cost

Examples:
  echo 4455 | mazemind solve connect-four - --columns
  mazemind solve puzzle boards.txt --rule goal=blank-first
  mazemind solve maze arena.map.scen")]
pub struct Arguments {
    /// A game that has a solver
    game: String,
    /// The positions. An answer after one is ignored; - is standard input
    file: PathBuf,
    /// Change one of the game's rule settings
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    rule: Vec<Pair>,
    /// Change one of the solver's parameters
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<Pair>,
    /// In Connect Four, score each of the seven columns; - is a full one
    #[arg(long)]
    columns: bool,
    /// In Connect Four, search without the opening book
    #[arg(long)]
    no_book: bool,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let game = catalog.game(&self.game)?;
        let solver = catalog.ability(&game, "no solver", |game| game.solver.clone())?;
        let mut settings = solver.settings.with(self.set.iter().cloned())?;
        for (is_given, flag, name, value) in [
            (self.columns, "--columns", "columns", "true"),
            (self.no_book, "--no-book", "book", "false"),
        ] {
            if is_given {
                let refusal = |_| Error::new(format!("`{flag}` is for connect-four; leave it out"));
                settings.set(name, value).map_err(refusal)?;
            }
        }
        let rules = solver.rules.with(self.rule.iter().cloned());
        let rules = rules.map_err(|error| error.within("rules"))?;
        let rules = game.default_rules.with(rules.to_text())?;

        // A failure to print is given back as it was, so that a closed pipe ends the command quietly.
        let mut printed = Ok(());
        let solved = with_reports(|progress| {
            (solver.solve)(&mut Solving {
                rules,
                settings,
                file: &self.file,
                progress,
                print: &mut |line| {
                    printed = writeln!(out, "{line}").and_then(|()| out.flush());
                    let failure = printed.as_ref().err();
                    failure.map_or(Ok(()), |error| Err(Error::new(error.to_string())))
                },
                note: &|note| tell("note", note),
            })
        });
        printed?;
        Ok(solved?)
    }
}
