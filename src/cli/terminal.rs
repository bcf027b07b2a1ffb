//! What every command prints with: messages, progress bars and tables.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Duration;

use super::signals::WORK;
use crate::lab::{Table, Tally};
use crate::model::text::{grouped, one_line};
use crate::search::Progress;

/// What a command gives: an [`Error`](crate::model::Error) of the user's, or a failure to print.
pub type Done = Result<(), Box<dyn std::error::Error>>;

/// Writes an error, warning or note to standard error, which may be closed.
pub fn tell(kind: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// Does `work` under a bar that counts `total` of `unit` and hides itself away from a terminal.
/// Ctrl-C cancels the work, so that it can stop in good order.
pub fn with_progress<T: Send>(
    total: u64,
    unit: &str,
    work: impl FnOnce(&Progress) -> T + Send,
) -> T {
    const REDRAW: Duration = Duration::from_millis(100);
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = indicatif::ProgressStyle::with_template(&template).expect("the template is valid");
    let bar = indicatif::ProgressBar::new(total)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let progress = WORK.get_or_init(Progress::default);
    let redraw = || {
        bar.set_position(progress.done());
        REDRAW
    };
    with_timer(REDRAW, redraw, || work(progress))
}

/// Does `work`, which counts states, and says every few seconds how far it has come.
pub fn with_reports<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const FIRST_WAIT: Duration = Duration::from_secs(5);
    const LONGEST_WAIT: Duration = Duration::from_secs(60);
    let progress = Progress::default();
    let mut wait = FIRST_WAIT;
    let report = || {
        if progress.done() > 0 {
            let states = grouped(progress.done());
            tell(
                "note",
                format_args!("still searching, at {states} states of this position"),
            );
            wait = LONGEST_WAIT.min(wait * 2);
        }
        wait
    };
    with_timer(FIRST_WAIT, report, || work(&progress))
}

/// Does `work`, while another thread calls `tick` after each `wait`. `tick` returns the next wait.
fn with_timer<T>(
    mut wait: Duration,
    mut tick: impl FnMut() -> Duration + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                wait = tick();
            }
        });
        let result = work();
        drop(finished);
        result
    })
}

/// A sweep's tables, or its summary as JSON.
pub fn print_tally(tally: &Tally, as_json: bool, out: &mut dyn Write) -> io::Result<()> {
    if as_json {
        writeln!(out, "{}", tally.to_json())
    } else {
        print_tables(&tally.tables(), out)
    }
}

pub fn print_tables(tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    for (index, figures) in tables.iter().enumerate() {
        if index > 0 {
            writeln!(out, "\n{}", figures.title)?;
        }
        let mut printed = table(&figures.header);
        for row in &figures.rows {
            printed.add_row(row.iter().map(|cell| one_line(cell)));
        }
        for column in printed.column_iter_mut().skip(figures.text_columns) {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
        writeln!(out, "{printed}")?;
        for note in &figures.notes {
            writeln!(out, "{note}")?;
        }
    }
    Ok(())
}

/// A plain table for the terminal.
pub fn table<T: ToString>(header: impl IntoIterator<Item = T>) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::ASCII_MARKDOWN)
        .set_header(header);
    table
}
