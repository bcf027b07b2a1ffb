//! "Is A better than B?", as tables.

use itertools::Itertools;

use crate::lab::comparison::{Comparison, Contest};
use crate::lab::measure::Measure;
use crate::lab::row::Seeded;
use crate::lab::table::p_value;
use crate::lab::{Table, Tally};

/// With more pairs than this, a table lists only those of the best setting.
const MOST_PAIRS_LISTED: usize = 15;

/// The comparisons worth listing, each with the better ranked as `a`, and the best first.
pub fn listed(tally: &Tally) -> Vec<Comparison> {
    // With no chance in the games there is nothing to infer: the summary is the whole truth.
    if tally.totals().iter().all(|it| it.seeded != Seeded::Yes) {
        return Vec::new();
    }
    // A fixed opponent has no rank, and so comes last.
    let mut ranks = vec![usize::MAX; tally.sides.len()];
    for (rank, entry) in tally.ranking().entries.iter().enumerate() {
        ranks[entry.side] = rank;
    }
    let better_first = |it: Comparison| {
        if ranks[it.a] < ranks[it.b] {
            it
        } else {
            it.swapped()
        }
    };
    let lists_all = tally.pairs() <= MOST_PAIRS_LISTED;
    let comparisons = tally.comparisons().into_iter().map(better_first);
    comparisons
        .filter(|it| it.shared > 1 && (ranks[it.a] == 0 || lists_all))
        .sorted_by_key(|it| (ranks[it.a], ranks[it.b]))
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
    let figures = [
        "shared games",
        "only A won",
        "only B won",
        "p",
        "corrected p",
    ];
    let texts = ["A", "B", "answer"];
    let mut table = Table::new("comparisons", "Is A better than B?", &texts, &figures);
    for it in comparisons {
        let answers = ["Yes, A wins more", "No, B wins more"];
        table.rows.push(line(tally, it, it.wins, answers));
    }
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
    let [a, b] = ["A", "B"].map(|side| format!("{side} {}", measure.comparative));
    let figures = ["shared games", &a, &b, "p", "corrected p"];
    let texts = ["A", "B", "answer"];
    let mut table = Table::new(measure.comparative, measure.question, &texts, &figures);
    let [yes, no] = ["Yes, A", "No, B"].map(|side| format!("{side} {}", measure.verdict));
    for pair in comparisons {
        let cells = line(tally, pair, pair.measure, [&yes, &no]);
        table.rows.push(cells);
    }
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
    format!("{correction}, and an answer needs it below 0.05.")
}

/// `answers` are for a clear lead of A, and one of B.
fn line(tally: &Tally, pair: &Comparison, contest: Contest, answers: [&str; 2]) -> Vec<String> {
    let answer = if contest.a + contest.b == 0 {
        "They win the same games"
    } else if !contest.is_clear() {
        "Cannot tell"
    } else if contest.a > contest.b {
        answers[0]
    } else {
        answers[1]
    };
    vec![
        tally.short_label(pair.a),
        tally.short_label(pair.b),
        answer.to_owned(),
        pair.shared.to_string(),
        contest.a.to_string(),
        contest.b.to_string(),
        p_value(contest.p()),
        p_value(contest.corrected),
    ]
}
