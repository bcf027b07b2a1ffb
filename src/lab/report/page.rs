//! The report's HTML page, and the parts that it shares with a marking's pages.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::folder::ROWS_FILE;
use super::plot;
use super::tables::FORMATS;
use crate::lab::row::Row;
use crate::lab::{Chart, Table, Tally};
use crate::model::text::grouped;

/// A whole page, which needs no other file.
pub fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("../../../assets/report.css"))) }
            }
            body {
                h1 { (title) }
                (body)
            }
        }
    };
    page.into_string()
}

/// A table under its title, with its notes. `cell` gives the markup of a text at a row and column.
pub fn table_with(table: &Table, cell: impl Fn(usize, usize, &str) -> Markup) -> Markup {
    html! {
        h2 id=(table.name) { (table.title) }
        table {
            thead {
                tr {
                    @for (column, name) in table.header.iter().enumerate() {
                        th.name[column < table.text_columns] { (name) }
                    }
                }
            }
            tbody {
                @for (line, row) in table.rows.iter().enumerate() {
                    tr {
                        @for (column, text) in row.iter().enumerate() {
                            td.name[column < table.text_columns] { (cell(line, column, text)) }
                        }
                    }
                }
            }
        }
        @for note in &table.notes { p.aside { (note) } }
    }
}

pub fn table(table: &Table) -> Markup {
    table_with(table, |_, _, text| html! { (text) })
}

pub fn report(
    title: &str,
    opening: &[String],
    tally: &Tally,
    tables: &[Table],
    plots: &[(String, Chart)],
) -> String {
    let body = html! {
        p.aside {
            (grouped(tally.games_seen)) " games were played, each a row of "
            a href=(ROWS_FILE) { (ROWS_FILE) } ". "
            "Every setting met the same seeds. Figures are means, and intervals are Wilson's."
        }
        div.findings { @for sentence in opening { p { (sentence) } } }
        @for figures in tables {
            (table(figures))
            p.aside {
                "Also as "
                @for (format, then) in FORMATS.iter().zip([", ", " and ", "."]) {
                    a href=(format.file_name(figures)) { (format.name) } (then)
                }
            }
        }
        h2 { "Plots" }
        div.plots {
            @for (svg, chart) in plots {
                figure {
                    figcaption {
                        (chart.title) " "
                        span.aside { a href=(plot::file_name(chart)) { "SVG" } }
                    }
                    (PreEscaped(svg))
                }
            }
        }
        @if tally.columns.version > 1 { (table(&worst_games(tally))) }
        h2 { "To make this again" }
        @if tally.command.is_empty() {
            p { "The sweep's command is in its first row, which is missing here." }
        } @else {
            pre { (tally.command) " --report report" }
        }
    };
    document(title, &body)
}

fn worst_games(tally: &Tally) -> Table {
    let rows = || tally.sides.values().map(|(row, _)| row);
    let labels = (0..tally.sides.len()).map(|side| tally.short_label(side));
    let endings = tally.sides.values().map(|(row, seat)| row.ending(*seat));
    let command = |row: &Row| {
        format!(
            "mazemind replay {ROWS_FILE} --row {} --watch",
            row.index + 1
        )
    };
    let mut table = Table::new("worst", "Each setting's worst game");
    table.add_text_column("setting", labels);
    table.add_text_column("level", rows().map(|row| &row.level));
    table.add_text_column("result", endings);
    table.add_text_column("to watch it", rows().map(command));
    table.add_column("seed", rows().map(|row| row.seed));
    table.add_column("ticks", rows().map(|row| row.ticks));
    table.note("Any other row of games.csv opens in the same way.");
    table
}
