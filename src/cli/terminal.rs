//! Messages, progress bars and tables, as every command shows them.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::Duration;

use super::interrupt;
use crate::search::Progress;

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
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = indicatif::ProgressStyle::with_template(&template).expect("the template is valid");
    let bar = indicatif::ProgressBar::new(total)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let progress = interrupt::cancelling();
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let waiting = waiting;
            while waiting.recv_timeout(Duration::from_millis(100))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                bar.set_position(progress.done());
            }
        });
        let result = work(&progress);
        drop(finished);
        result
    })
}

pub fn print_tables(tables: &[crate::lab::Table], out: &mut dyn Write) -> io::Result<()> {
    for (index, figures) in tables.iter().enumerate() {
        if index > 0 {
            writeln!(out, "\n{}", figures.title)?;
        }
        let mut printed = table(&figures.header);
        printed.add_rows(
            figures
                .rows
                .iter()
                .map(|row| row.iter().map(|cell| crate::model::text::one_line(cell))),
        );
        for column in printed.column_iter_mut().skip(figures.text_columns) {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
        writeln!(out, "{printed}")?;
        figures
            .notes
            .iter()
            .try_for_each(|note| writeln!(out, "{note}"))?;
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
