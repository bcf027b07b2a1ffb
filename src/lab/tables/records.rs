//! Tables with a line for each setting.

use itertools::Itertools;

use crate::lab::record::Record;
use crate::lab::table::{figure, interval, percent};
use crate::lab::tally::shown;
use crate::lab::{Table, Tally};

/// A line for each level and side.
pub fn summary(tally: &Tally) -> Table {
    let groups = tally.groups();
    let sides = || groups.iter().map(|&(_, side, _)| tally.side(side));
    let mut table = Table::new("summary", "Summary");
    table.add_text_column("level", groups.iter().map(|(level, ..)| level));
    table.add_text_column("agent", sides().map(|side| &side.agent));
    for (index, name) in tally.columns.varied.iter().enumerate() {
        table.add_text_column(name, sides().map(|side| shown(&side.values[index])));
    }
    let records = groups.iter().map(|(.., record)| record).collect_vec();
    table.add_records(&records, tally.objective);
    table.note_chance(&records);
    if tally.columns.seats > 1 {
        table.note("Each line counts its games in both seats. States are those of both players.");
    }
    if tally.has_correlated_seeds() {
        table.note(
            "These rows are from an older Mazemind, which played neighbouring seeds. In the cave \
             those roll alike, so there are no intervals and no comparisons. Sweep again into a \
             new file.",
        );
    }
    for warning in &tally.warnings {
        table.note_warning(warning);
    }
    table
}

/// The totals over all levels, best first, unless they would only repeat the summary.
pub fn ranking(tally: &Tally) -> Option<Table> {
    let ranking = tally.ranking();
    let has_rivals = tally.has_several_agents() && ranking.entries.len() > 1;
    if !has_rivals && tally.levels.len() <= 1 {
        return None;
    }
    let entries = || ranking.entries.iter();
    let mut table = Table::new("ranking", "Ranking over all levels");
    table.add_text_column("rank", entries().map(|entry| entry.rank));
    table.add_text_column("agent", entries().map(|entry| tally.label(entry.side)));
    let records = entries().map(|entry| &entry.record);
    table.add_records(&records.collect_vec(), tally.objective);
    let counting = if ranking.counts_repeats {
        "Repeats count too, since the settings differ in them, and so there is no interval."
    } else {
        "Each distinct game counts once."
    };
    let objective = tally.objective.description();
    table.note(format!("Ranked by {objective}. {counting}"));
    if tally.columns.seats > 1 && tally.objective.puts_wins_first() {
        table.note("A draw or a timeout counts as half a win.");
    }
    if let Some(opponent) = tally.fixed_opponent() {
        let opponent = tally.label(opponent);
        table.note(format!(
            "Every setting played {opponent}, which is not ranked."
        ));
    }
    Some(table)
}

pub fn head_to_head(tally: &Tally) -> Option<Table> {
    let by_pair = tally.records_by(|side, matchup| (side, matchup.opponent));
    let opponents = by_pair.keys().map(|&(_, opponent)| opponent);
    let opponents: Vec<usize> = opponents.collect::<Option<_>>()?;
    let records = by_pair.values().collect_vec();
    let each = || by_pair.values();
    let mut table = Table::new("head-to-head", "Head to head");
    table.add_text_column("player", by_pair.keys().map(|&(side, _)| tally.label(side)));
    table.add_text_column("opponent", opponents.iter().map(|&side| tally.label(side)));
    table.add_column("games", each().map(|record| record.games));
    table.add_column("wins", each().map(|record| record.wins));
    table.add_column("draws", each().map(|record| record.draws));
    table.add_column("losses", each().map(|pair| pair.lost() + pair.failures));
    table.add_column("win rate", each().map(|record| percent(record.win_rate())));
    table.add_column("95% interval", each().map(interval));
    table.add_counts("timeouts", &records, |record| record.timeouts);
    (!records.is_empty()).then_some(table)
}

/// With two sides, a rating would say no more than the win rate.
pub fn ratings(tally: &Tally) -> Option<Table> {
    let ratings = tally.ratings().filter(|ratings| ratings.len() > 2)?;
    let order = (0..ratings.len()).sorted_by_key(|&side| -ratings[side].points.round() as i64);
    let mut table = Table::new("ratings", "Ratings");
    table.add_text_column("player", order.clone().map(|side| tally.label(side)));
    table.add_ratings(&order.map(|side| ratings[side]).collect_vec());
    Some(table)
}

pub fn losses_by_side(tally: &Tally) -> Option<Table> {
    let totals = tally.totals();
    let labels = (0..totals.len()).map(|side| tally.short_label(side));
    losses("setting", &labels.zip(&totals).collect_vec())
}

/// How the games of each named record were lost, unless that is known of none.
pub fn losses(kind: &str, lines: &[(String, &Record)]) -> Option<Table> {
    const MOST_CAUSES: usize = 8;
    let records = lines.iter().map(|(_, record)| *record).collect_vec();
    let mut all = Record::default();
    for record in &records {
        all.add(record);
    }
    if all.losses.is_empty() {
        return None;
    }
    let mut table = Table::new("losses", "How games were lost");
    table.add_text_column(kind, lines.iter().map(|(name, _)| name));
    table.add_column("games", records.iter().map(|record| record.games));
    table.add_column("won", records.iter().map(|record| record.wins));
    let commonest = all.losses.iter().sorted_by(|a, b| b.1.cmp(a.1));
    let causes = Vec::from_iter(commonest.take(MOST_CAUSES).map(|(cause, _)| cause));
    let lost_by = |record: &Record, cause: &String| record.losses.get(cause).copied().unwrap_or(0);
    for cause in &causes {
        table.add_counts(cause, &records, |record| lost_by(record, cause));
    }
    table.add_counts("Lost otherwise", &records, |record| {
        let named = causes.iter().map(|cause| lost_by(record, cause));
        record.lost() - named.sum::<u64>()
    });
    table.add_counts("Out of time", &records, |record| record.timeouts);
    table.add_counts("The agent failed", &records, |record| record.failures);
    Some(table)
}

/// States and time side by side, if any game was timed.
pub fn thinking(tally: &Tally) -> Option<Table> {
    let milliseconds = |seconds: f64| match seconds * 1000.0 {
        short @ ..1.0 => format!("{short:.3}"),
        long => figure(long),
    };
    let mut groups = tally.groups();
    groups.retain(|(.., record)| record.seconds().is_some());
    let mut table = Table::new("thinking", "Thinking time");
    table.add_text_column("level", groups.iter().map(|(level, ..)| level));
    let labels = groups.iter().map(|&(_, side, _)| tally.short_label(side));
    table.add_text_column("setting", labels);
    let records = || groups.iter().map(|(.., record)| record);
    let states = || records().map(Record::states);
    let seconds = || records().filter_map(Record::seconds);
    let per_move = |(total, record): (f64, &Record)| total / record.ticks().max(1.0);
    table.add_column("states a game", states().map(figure));
    table.add_column("ms a game", seconds().map(milliseconds));
    let states = states().zip(records()).map(per_move);
    table.add_column("states a move", states.map(figure));
    let seconds = seconds().zip(records()).map(per_move);
    table.add_column("ms a move", seconds.map(milliseconds));
    table.note(
        "Times are by the clock of the machine that played, so they differ from run to run, and \
         states do not.",
    );
    if tally.columns.seats > 1 {
        table.note("Both are those of the two players together.");
    }
    (!table.rows.is_empty()).then_some(table)
}
