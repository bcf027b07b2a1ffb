//! "Is A better than B?", as tables and in words.

use itertools::Itertools;

use crate::lab::comparison::{Comparison, Contest};
use crate::lab::row::Seeded;
use crate::lab::table::{p_value, percent};
use crate::lab::{Table, Tally};

/// With more pairs than this, a table lists only those of the best setting.
const MOST_PAIRS_LISTED: usize = 15;

/// The comparisons worth listing, each with the better ranked as `a`, and the best first.
fn listed(tally: &Tally) -> Vec<Comparison> {
    // With no chance in the games there is nothing to infer: the summary is the whole truth.
    if tally.totals().iter().all(|it| it.seeded != Seeded::Yes) {
        return Vec::new();
    }
    let mut ranks = vec![0; tally.sides.len()];
    for (rank, side) in tally.ranked().into_iter().enumerate() {
        ranks[side] = rank;
    }
    let better_first = |it: Comparison| {
        if ranks[it.a] < ranks[it.b] {
            it
        } else {
            it.swapped()
        }
    };
    let comparisons = tally.comparisons().into_iter().map(better_first);
    comparisons
        .filter(|it| it.shared > 1 && (ranks[it.a] == 0 || tally.pairs() <= MOST_PAIRS_LISTED))
        .sorted_by_key(|it| (ranks[it.a], ranks[it.b]))
        .collect()
}

pub fn tables(tally: &Tally) -> Vec<Table> {
    let mut comparisons = listed(tally);
    let mut tables = Vec::new();
    if !comparisons.is_empty() {
        tables.push(of_wins(tally, &comparisons));
    }
    comparisons.retain(|it| it.quicker.a + it.quicker.b > 1);
    if !comparisons.is_empty() && tally.columns.seats == 1 {
        tables.push(of_ticks(tally, &comparisons));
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

fn of_ticks(tally: &Tally, comparisons: &[Comparison]) -> Table {
    let figures = ["shared games", "A sooner", "B sooner", "p", "corrected p"];
    let texts = ["A", "B", "answer"];
    let mut table = Table::new("sooner", "Does A win sooner than B?", &texts, &figures);
    for it in comparisons {
        let answers = ["Yes, A is quicker", "No, B is quicker"];
        table.rows.push(line(tally, it, it.quicker, answers));
    }
    table.note(
        "This counts the games that both won, one in fewer ticks, for the pairs that have \
         several. p is the sign test.",
    );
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

/// What the games show of the best setting, in a few sentences.
pub fn findings(tally: &Tally) -> Vec<String> {
    let Some(&best) = tally.ranked().first() else {
        return Vec::new();
    };
    let record = &tally.totals()[best];
    let mut opening = format!(
        "{} won {} of {} distinct {}",
        tally.label(best),
        record.wins,
        record.games,
        if record.games == 1 { "game" } else { "games" }
    );
    if let Some((low, high)) = record.interval() {
        let [rate, low, high] = [record.win_rate(), low, high].map(percent);
        opening += &format!(", or {rate}. Its true rate is likely between {low} and {high}");
    }
    if tally.sides.len() > 1 {
        opening.insert_str(0, "First in the ranking, ");
    }
    let mut findings = vec![opening + "."];
    let mut comparisons = listed(tally);
    comparisons.retain(|it| it.a == best);
    let leads = |contest: Contest| contest.is_clear() && contest.a > contest.b;
    let mut add = |is_meant: &dyn Fn(&Comparison) -> bool, before: &str, after: &str| {
        let meant = comparisons.iter().filter(|it| is_meant(it));
        let names = meant.map(|it| tally.short_label(it.b)).collect_vec();
        if names.len() > 1 && names.len() == tally.sides.len() - 1 {
            findings.push(format!(
                "{before} each of the other {}.{after}",
                names.len()
            ));
        } else if !names.is_empty() {
            findings.push(format!("{before} {}.{after}", in_words(&names)));
        }
    };
    add(&|it| leads(it.wins), "It clearly wins more often than", "");
    add(
        &|it| !leads(it.wins),
        "These games do not show that it wins more often than",
        " More seeds may tell them apart.",
    );
    if tally.columns.seats == 1 {
        let before = "Where both win, it is clearly quicker than";
        add(&|it| leads(it.quicker), before, "");
    }
    findings
}

/// A list whose items may hold commas and spaces, with only its first few named.
fn in_words(names: &[String]) -> String {
    const MOST_NAMED: usize = 5;
    let named = names.iter().take(MOST_NAMED).join("; ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => named,
        more => format!("{named}; and {more} more"),
    }
}
