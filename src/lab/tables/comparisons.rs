//! "Is A better than B?", as tables.

use itertools::Itertools;

use crate::lab::comparison::{Comparison, SignTest};
use crate::lab::measure::Measure;
use crate::lab::row::Seeded;
use crate::lab::statistics::SIGNIFICANCE;
use crate::lab::table::p_value;
use crate::lab::{Table, Tally};

/// With more pairs than this, a table lists only those of the best setting.
const MOST_PAIRS_LISTED: usize = 15;

/// The comparisons worth listing, each with the better ranked as `a`, and the best first.
pub fn listed(tally: &Tally) -> Vec<Comparison> {
    // With no chance in the games there is nothing to infer: the summary is the whole truth.
    let totals = tally.totals();
    if totals.iter().all(|total| total.seeded != Seeded::Yes) {
        return Vec::new();
    }
    // A fixed opponent has no rank, and so comes last.
    let mut ranks = vec![usize::MAX; tally.sides.len()];
    for (rank, entry) in tally.ranking().entries.iter().enumerate() {
        ranks[entry.side] = rank;
    }
    let mut pairs = tally.pairs_to_compare();
    for pair in &mut pairs {
        pair.sort_by_key(|&side| ranks[side]);
    }
    let lists_all = tally.pairs() <= MOST_PAIRS_LISTED;
    let comparisons = tally.compare(&pairs, tally.pairs()).into_iter();
    comparisons
        .filter(|pair| pair.shared > 1 && (ranks[pair.a] == 0 || lists_all))
        .sorted_by_key(|pair| (ranks[pair.a], ranks[pair.b]))
        .collect()
}

pub fn tables(tally: &Tally) -> Vec<Table> {
    let mut comparisons = listed(tally);
    let mut tables = Vec::new();
    if !comparisons.is_empty() && tally.objective.puts_wins_first() {
        tables.push(of_wins(tally, &comparisons));
    }
    comparisons.retain(|pair| pair.measure.a + pair.measure.b > 1);
    if !comparisons.is_empty() {
        tables.push(of_measure(tally, &comparisons));
    }
    tables
}

fn of_wins(tally: &Tally, comparisons: &[Comparison]) -> Table {
    let mut table = Table::new("comparisons", "Is A better than B?");
    let tests = comparisons.iter().map(|pair| (pair, pair.wins));
    let heading = |side| format!("only {side} won");
    add_tests(&mut table, tally, tests, "wins more", heading);
    table.note(format!(
        "p is McNemar's exact test: how often equally good settings would split the games that \
         just one won this unevenly. {}",
        correction(tally)
    ));
    if tally.pairs() > MOST_PAIRS_LISTED {
        table.note("Only the pairs of the best setting are listed.");
    }
    table
}

fn of_measure(tally: &Tally, comparisons: &[Comparison]) -> Table {
    let measure = Measure::of(tally.objective);
    let mut table = Table::new(measure.comparative, measure.question);
    let tests = comparisons.iter().map(|pair| (pair, pair.measure));
    let heading = |side| format!("{side} {}", measure.comparative);
    add_tests(&mut table, tally, tests, measure.verdict, heading);
    table.note(format!(
        "This counts {} and one did better, for the pairs that have several. p is the sign test.",
        measure.compared_in
    ));
    table
}

fn correction(tally: &Tally) -> String {
    let correction = match tally.pairs() {
        1 => "One pair needs no correction".to_owned(),
        pairs => format!("It is corrected for all {pairs} pairs by Holm's method"),
    };
    format!("{correction}, and an answer needs it below {SIGNIFICANCE}.")
}

/// A row for each test. `verdict` says what the better side does, as in "wins more", and `heading`
/// names the column of a side's count.
fn add_tests<'a>(
    table: &mut Table,
    tally: &Tally,
    tests: impl Iterator<Item = (&'a Comparison, SignTest)>,
    verdict: &str,
    heading: impl Fn(char) -> String,
) {
    let answer = |test: &SignTest| match test.is_clear() {
        _ if test.a + test.b == 0 => "They win the same games".to_owned(),
        false => "Cannot tell".to_owned(),
        true if test.a > test.b => format!("Yes, A {verdict}"),
        true => format!("No, B {verdict}"),
    };
    let (pairs, tests): (Vec<&Comparison>, Vec<_>) = tests.unzip();
    let tests = || tests.iter();
    table.add_text_column("A", pairs.iter().map(|pair| tally.short_label(pair.a)));
    table.add_text_column("B", pairs.iter().map(|pair| tally.short_label(pair.b)));
    table.add_text_column("answer", tests().map(answer));
    table.add_column("shared games", pairs.iter().map(|pair| pair.shared));
    table.add_column(&heading('A'), tests().map(|test| test.a));
    table.add_column(&heading('B'), tests().map(|test| test.b));
    table.add_column("p", tests().map(|test| p_value(test.p())));
    table.add_column("corrected p", tests().map(|test| p_value(test.corrected)));
}
