//! `mazemind run`.

use std::io::Write;
use std::path::PathBuf;

use super::options::{Force, RunOptions};
use super::playing::{play_agents, print_result, warn_of_failure};
use super::{Done, tell};
use crate::Catalog;
use crate::model::Error;
use crate::model::files::Output;
use crate::run::{Decision, Player, Run};
use crate::search::{Progress, views};

/// Play one game without a window.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind run pacman --set depth=10 --set heuristic=h4 --json
  mazemind run cave --level my-cave.txt --seed 7 --save run.ron
  mazemind run connect-four --actions 4455667 --states")]
pub struct Arguments {
    /// The game; `mazemind list` names them
    game: String,
    /// Play these actions, one character each, in place of an agent
    #[arg(long, value_name = "TEXT")]
    actions: Option<String>,
    /// Keep the run as a file, for `replay`, `watch` and `export`
    #[arg(long, value_name = "FILE.ron")]
    save: Option<PathBuf>,
    /// Write the first decision's search, with a row for each node that it expands
    #[arg(long, value_name = "FILE.csv", conflicts_with = "actions")]
    search_log: Option<PathBuf>,
    /// Print the result as a JSON object
    #[arg(long, conflicts_with = "states")]
    json: bool,
    /// Print a JSON line after every tick
    #[arg(long)]
    states: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    options: RunOptions,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let game = catalog.game(&self.game)?;
        let started = self.options.start(&game);
        let mut run = started.map_err(|error| self.options.blame_game(error, &game, catalog))?;
        let gate = self.force.gate(self.options.inputs(&run));
        let save = self.save.as_deref().map(|path| run.output(path, &gate));
        let save = save.transpose()?;
        let search_log = gate.optional_file(self.search_log.as_deref(), views::LOG_FILE)?;
        if let Some(reading) = run.setup().reading() {
            tell("note", format_args!("read as {reading}"));
        }
        for warning in run.latest().warnings() {
            tell("warning", warning);
        }
        if save.is_some() {
            run.keep_searches();
        }
        let first = search_log.map(|output| log_first_search(&mut run, &output));
        let first = first.transpose()?;
        // A reader that stops listening must not cost the user the file that they asked for.
        let mut printed = Ok(());
        let mut after_tick = |run: &Run| {
            if self.states && printed.is_ok() {
                printed = writeln!(out, "{}", run.state_line(run.len()));
            }
            printed.is_ok() || self.save.is_some()
        };
        match &self.actions {
            Some(actions) => play_actions(&mut run, actions, &mut after_tick)?,
            None => play_agents(&mut run, first, &mut after_tick)?,
        }
        let saved = save.map(|output| run.write(&output));
        let printed = match printed {
            Err(error) => Err(error.into()),
            Ok(()) if self.states => {
                warn_of_failure(&run);
                Ok(())
            }
            Ok(()) => print_result(&run, self.json, out),
        };
        saved.transpose()?;
        printed
    }
}

/// Gives the decision, which has yet to be played.
fn log_first_search(run: &mut Run, output: &Output) -> Result<Decision, Error> {
    let no_search = || {
        Error::new(
            "the first decision here has no search to log; choose an agent that searches, or have \
             yours send `search` messages",
        )
    };
    run.record_in_full();
    let decision = run.decide(0, true, &Progress::default());
    let decision = decision.ok_or_else(no_search)?;
    let report = match &decision.answer {
        Ok(answer) => &answer.report,
        Err(failure) => return Err(Error::new(format!("there is no search to log: {failure}"))),
    };
    let trace = decision.trace().ok_or_else(no_search)?;
    // An agent whose very first event was bad still plays, with a warning and an empty log.
    let empty = (!report.warnings.is_empty()).then(Default::default);
    let record = trace.search.clone().or(empty).ok_or_else(no_search)?;
    if record.is_capped {
        tell("warning", views::CAPPED);
    }
    for finding in &trace.findings {
        tell("note", finding);
    }
    output.write_with(|file| views::write_log(&record, file))?;
    Ok(decision)
}

fn play_actions(
    run: &mut Run,
    actions: &str,
    after_tick: &mut dyn FnMut(&Run) -> bool,
) -> Result<(), Error> {
    for seat in 0..run.setup().game.seats {
        run.seat(seat, Player::absent("actions", &Default::default()));
    }
    // A sweep's CSV puts a quote before actions that are digits.
    let is_action =
        |letter: &(usize, char)| !letter.1.is_whitespace() && !matches!(letter.1, ',' | ';' | '\'');
    let mut letters = actions.char_indices().filter(is_action);
    while !run.is_over() {
        let Some((offset, letter)) = letters.next() else {
            break;
        };
        let action = run.latest().checked_action(&letter.to_string());
        let action =
            action.map_err(|error| error.at_offset(actions, offset).within("--actions"))?;
        run.play(action);
        if !after_tick(run) {
            return Ok(());
        }
    }
    let left = letters.count();
    if left > 0 {
        let tick = run.len();
        let warning =
            format!("the game ended at tick {tick}, with {left} of the actions not played");
        tell("warning", warning);
    }
    Ok(())
}
