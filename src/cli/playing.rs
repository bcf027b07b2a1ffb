//! Playing a run and printing how it went, which `run` and `replay` share.

use std::io::Write;

use super::{Done, tell};
use crate::model::Error;
use crate::run::{Decision, Run};
use crate::search::Progress;

pub fn print_result(run: &Run, as_json: bool, out: &mut dyn Write) -> Done {
    let summary = run.summary();
    let text = if as_json {
        serde_json::to_string(&summary)?
    } else {
        summary.to_string()
    };
    Ok(writeln!(out, "{text}")?)
}

/// The lines of `--states` do not show an agent's failure.
pub fn warn_of_failure(run: &Run) {
    if let Some(failure) = run.failure_text() {
        tell("warning", format_args!("at tick {}, {failure}", run.len()));
    }
}

/// `first` is the next decision, if it has been made already.
pub fn play_agents(
    run: &mut Run,
    first: Option<Decision>,
    after_tick: &mut dyn FnMut(&Run) -> bool,
) -> Result<(), Error> {
    for player in run.players_at(run.len()) {
        player.unattended()?;
    }
    run.play_on(first, &Progress::default(), &mut |run, warnings| {
        for warning in warnings {
            let tick = run.len() - 1;
            tell("warning", format_args!("first at tick {tick}: {warning}"));
        }
        after_tick(run)
    });
    Ok(())
}
