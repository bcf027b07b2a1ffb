//! What a sweep shows, in a few sentences.

use itertools::Itertools;

use super::comparisons::listed;
use crate::lab::Tally;
use crate::lab::comparison::{Comparison, SignTest};
use crate::lab::measure::Measure;
use crate::lab::ranking::{RankedSide, Ranking};
use crate::lab::table::{figure, percent};
use crate::model::text::counted;

/// The best setting's record, the next one's, and how sure their difference is.
pub fn findings(tally: &Tally) -> Vec<String> {
    let ranking = tally.ranking();
    let Some((best, others)) = ranking.entries.split_first() else {
        return Vec::new();
    };
    let next = others.first();
    let place = match next {
        None => "",
        Some(next) if next.rank == best.rank => "First in the ranking jointly, ",
        Some(_) => "First in the ranking, ",
    };
    let mut findings = vec![format!("{place}{}.", results(tally, &ranking, best))];
    if let Some((low, high)) = best.record.interval() {
        let [low, high] = [low, high].map(percent);
        findings[0] += &format!(" Its true win rate is likely between {low} and {high}.");
    }
    if let Some(next) = next {
        let place = if next.rank == best.rank {
            "Level with it"
        } else {
            "Second"
        };
        findings.push(format!("{place}, {}.", results(tally, &ranking, next)));
    }
    findings.extend(differences(tally, best.side, others.len()));
    findings
}

fn results(tally: &Tally, ranking: &Ranking, entry: &RankedSide) -> String {
    let record = &entry.record;
    let (label, wins, games) = (tally.label(entry.side), record.wins, record.games);
    let noun = if ranking.counts_repeats {
        "game"
    } else {
        "distinct game"
    };
    let mut text = format!("{label} won {wins} of {}", counted(games, noun));
    if let Some(opponent) = tally.fixed_opponent() {
        text += &format!(" against {}", tally.label(opponent));
    }
    if record.interval().is_some() {
        text += &format!(", or {}", percent(record.win_rate()));
    }
    if record.draws > 0 {
        text += &format!(", and drew {}", record.draws);
    }
    let measure = Measure::of(tally.objective);
    if let Some(mean) = (measure.mean)(record) {
        text += &format!(" (mean {}: {})", measure.name, figure(mean));
    }
    text
}

/// What the tests say of the side `best`, which has this many `rivals`.
fn differences(tally: &Tally, best: usize, rivals: usize) -> Vec<String> {
    let mut pairs = listed(tally);
    pairs.retain(|pair| pair.a == best);
    let mut sentences = Vec::new();
    let mut add = |is_meant: &dyn Fn(&Comparison) -> bool, before: &str, after: &str| {
        let meant = pairs.iter().filter(|pair| is_meant(pair));
        let names = meant.map(|pair| tally.short_label(pair.b)).collect_vec();
        if names.len() > 1 && names.len() == rivals {
            sentences.push(format!("{before} each of the other {rivals}.{after}"));
        } else if !names.is_empty() {
            sentences.push(format!("{before} {}.{after}", in_words(&names)));
        }
    };
    let counts_wins = tally.objective.puts_wins_first();
    let leads = |test: SignTest| test.is_clear() && test.a > test.b;
    let wins_more = |pair: &Comparison| counts_wins && leads(pair.wins);
    add(&wins_more, "It clearly wins more often than", "");
    let measure = Measure::of(tally.objective);
    let (subject, verdict) = (measure.compared_in, measure.verdict);
    let before = format!("In {subject}, it clearly {verdict} than");
    add(&|pair| leads(pair.measure), &before, "");
    add(
        &|pair| !wins_more(pair) && !leads(pair.measure),
        "These games do not show that it is better than",
        " More seeds may tell them apart.",
    );
    sentences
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
