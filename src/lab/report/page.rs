//! The report's HTML page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::lab::{Chart, Table, Tally};
use crate::model::text::grouped;

/// `gap` says which games are missing, if any are.
pub fn html(
    tally: &Tally,
    gap: Option<&str>,
    tables: &[Table],
    plots: &[(String, Chart)],
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Mazemind report: " (tally.game) }
                style { (PreEscaped(include_str!("../../../assets/report.css"))) }
            }
            body {
                h1 { "Mazemind report: " (tally.game) }
                p.aside {
                    (grouped(tally.games_seen)) " games, each a row of "
                    a href="games.csv" { "games.csv" } ". "
                    "Every setting met the same seeds. "
                    "Figures are means, and intervals are Wilson's."
                }
                @if let Some(gap) = gap { p.gap { "This report is incomplete: " (gap) "." } }
                @for table in tables { (section(table)) }
                h2 { "Plots" }
                div.plots {
                    @for (svg, chart) in plots {
                        figure {
                            figcaption {
                                (chart.title) " "
                                span.aside { a href={ (chart.name) ".svg" } { "SVG" } }
                            }
                            (PreEscaped(svg))
                        }
                    }
                }
                h2 { "To make this again" }
                @if tally.command.is_empty() {
                    p { "The sweep's command is in its first row, which is missing here." }
                } @else {
                    pre { (tally.command) " --report report" }
                }
            }
        }
    };
    page.into_string()
}

fn section(table: &Table) -> Markup {
    let formats = [
        ("csv", "CSV", ", "),
        ("md", "Markdown", " and "),
        ("tex", "LaTeX", "."),
    ];
    html! {
        h2 { (table.title) }
        table {
            thead {
                tr {
                    @for (column, name) in table.header.iter().enumerate() {
                        th.name[column < table.text_columns] { (name) }
                    }
                }
            }
            tbody {
                @for row in &table.rows {
                    tr {
                        @for (column, cell) in row.iter().enumerate() {
                            td.name[column < table.text_columns] { (cell) }
                        }
                    }
                }
            }
        }
        p.aside {
            @for note in &table.notes { (note) " " }
            "Also as "
            @for (extension, format, then) in formats {
                a href={ (table.name) "." (extension) } { (format) } (then)
            }
        }
    }
}
