//! One varied parameter against another.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use crate::lab::measure::Measure;
use crate::lab::record::Record;
use crate::lab::table::{file_stem, optional, percent};
use crate::lab::tally::shown;
use crate::lab::{Table, Tally};
use crate::model::text::in_words;

/// Every pair of three parameters.
const MOST_GRIDS: usize = 3;
const MOST_COLUMNS: usize = 16;

pub fn win_rates(tally: &Tally) -> Vec<Table> {
    grids(tally, "Win rate", |record| percent(record.win_rate()))
}

pub fn measures(tally: &Tally) -> Vec<Table> {
    let of_measure = |measure: &Measure| {
        let title = in_words(measure.name);
        grids(tally, &title, |record| optional((measure.mean)(record)))
    };
    Measure::reported(tally.objective)
        .flat_map(of_measure)
        .collect()
}

fn grids(tally: &Tally, measure: &str, cell: impl Fn(&Record) -> String + Copy) -> Vec<Table> {
    let count_values = |parameter: usize| {
        let values = tally.sides.keys().map(|side| &side.values[parameter]);
        values.filter(|value| !value.is_empty()).unique().count()
    };
    let varied = (0..tally.columns.varied.len()).filter(|&index| count_values(index) > 1);
    let totals = tally.totals();
    let mut tables = Vec::new();
    for mut axes in varied.array_combinations::<2>() {
        // The parameter with more values gives the rows, since a long table fits a page better.
        axes.sort_by_key(|&parameter| std::cmp::Reverse(count_values(parameter)));
        if tables.len() < MOST_GRIDS && count_values(axes[1]) <= MOST_COLUMNS {
            tables.extend(grid(tally, &totals, axes, measure, cell));
        }
    }
    tables
}

fn grid(
    tally: &Tally,
    totals: &[Record],
    [down, across]: [usize; 2],
    measure: &str,
    cell: impl Fn(&Record) -> String + Copy,
) -> Option<Table> {
    let mut lines: IndexMap<(&str, &str), IndexMap<&str, Record>> = IndexMap::new();
    let mut columns = IndexSet::new();
    for (side, total) in tally.sides.keys().zip(totals) {
        let line = side.values[down].as_str();
        let column = side.values[across].as_str();
        if !line.is_empty() && !column.is_empty() {
            columns.insert(column);
            let cells = lines.entry((&side.agent, line)).or_default();
            cells.entry(column).or_default().add(total);
        }
    }
    // Chosen cases may bring numbers in any order.
    let number = |text: &str| text.parse().unwrap_or(0.0_f64);
    columns.sort_by(|a, b| number(a).total_cmp(&number(b)));
    lines.sort_by(|a, _, b, _| a.0.cmp(b.0).then(number(a.1).total_cmp(&number(b.1))));
    let has_agents = !lines.keys().map(|(agent, _)| agent).all_equal();
    let down = &tally.columns.varied[down];
    let across = &tally.columns.varied[across];
    let title = format!("{measure} by {down} and {across}");
    let mut table = Table::new(&file_stem(&title.to_lowercase()), &title);
    let name = |&(agent, value): &(&str, &str)| {
        let agent = if has_agents { agent } else { "" };
        format!("{agent} {}", shown(value)).trim().to_owned()
    };
    table.add_text_column(down, lines.keys().map(name));
    for column in columns {
        let cells = lines.values().map(|line| line.get(column).map(cell));
        let name = format!("{across}={}", shown(column));
        table.add_column(&name, cells.map(Option::unwrap_or_default));
    }
    if tally.levels.len() > 1 || tally.columns.varied.len() > 2 {
        table.note("A cell pools all levels, and all values of any other parameter.");
    }
    (!table.rows.is_empty()).then_some(table)
}
