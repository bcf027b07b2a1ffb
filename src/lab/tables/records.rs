//! Tables with a line for each setting.

use itertools::Itertools;

use crate::lab::ratings::ABOUT_RATINGS;
use crate::lab::record::Record;
use crate::lab::table::{figure, interval, percent};
use crate::lab::tally::shown;
use crate::lab::{Table, Tally};

/// A line for each level and side.
pub fn summary(tally: &Tally) -> Table {
    let mut names = vec!["level", "agent"];
    names.extend(tally.columns.varied.iter().map(String::as_str));
    let mut table = Table::new("summary", "Summary", &names, &[]);
    let groups = tally.groups();
    for &(level, side, _) in &groups {
        let side = tally.side(side);
        let mut cells = vec![level.to_owned(), side.agent.clone()];
        cells.extend(side.values.iter().map(|value| shown(value)));
        table.rows.push(cells);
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
    let mut table = Table::new(
        "ranking",
        "Ranking over all levels",
        &["rank", "agent"],
        &[],
    );
    for entry in &ranking.entries {
        let cells = vec![entry.rank.to_string(), tally.label(entry.side)];
        table.rows.push(cells);
    }
    let records = ranking.entries.iter().map(|entry| &entry.record);
    table.add_records(&records.collect_vec(), tally.objective);
    let counting = if ranking.counts_repeats {
        "Repeats count too, since the settings differ in them, and so there is no interval."
    } else {
        "Each distinct game counts once."
    };
    table.note(format!(
        "Ranked by {}. {counting}",
        tally.objective.description()
    ));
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
    let texts = ["player", "opponent"];
    let figures = [
        "games",
        "wins",
        "draws",
        "losses",
        "win rate",
        "95% interval",
    ];
    let mut table = Table::new("head-to-head", "Head to head", &texts, &figures);
    let records = tally.records_by(|side, it| (side, it.opponent));
    for (&(side, opponent), record) in &records {
        table.rows.push(vec![
            tally.label(side),
            tally.label(opponent?),
            record.games.to_string(),
            record.wins.to_string(),
            record.draws.to_string(),
            (record.lost() + record.failures).to_string(),
            percent(record.win_rate()),
            interval(record),
        ]);
    }
    let records = records.values().collect_vec();
    table.add_counts("timeouts", &records, |record| record.timeouts);
    (!records.is_empty()).then_some(table)
}

/// With two sides, a rating would say no more than the win rate.
pub fn ratings(tally: &Tally) -> Option<Table> {
    let ratings = tally.ratings().filter(|ratings| ratings.len() > 2)?;
    let mut table = Table::new(
        "ratings",
        "Ratings",
        &["player"],
        &["rating", "95% interval"],
    );
    let best_first = ratings
        .iter()
        .enumerate()
        .sorted_by_key(|(_, rating)| -rating.points.round() as i64);
    for (side, rating) in best_first {
        let points = format!("{:.0}", rating.points);
        let cells = vec![tally.label(side), points, rating.interval()];
        table.rows.push(cells);
    }
    table.note(ABOUT_RATINGS);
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
    let mut table = Table::new("losses", "How games were lost", &[kind], &["games", "won"]);
    for (name, record) in lines {
        let cells = vec![
            name.clone(),
            record.games.to_string(),
            record.wins.to_string(),
        ];
        table.rows.push(cells);
    }
    let commonest = all.losses.iter().sorted_by(|a, b| b.1.cmp(a.1));
    let causes = commonest.take(MOST_CAUSES).map(|it| it.0).collect_vec();
    let lost_by = |record: &Record, cause: &String| record.losses.get(cause).copied().unwrap_or(0);
    for cause in &causes {
        table.add_counts(cause, &records, |record| lost_by(record, cause));
    }
    table.add_counts("Lost otherwise", &records, |record| {
        record.lost() - causes.iter().map(|it| lost_by(record, it)).sum::<u64>()
    });
    table.add_counts("Out of time", &records, |record| record.timeouts);
    table.add_counts("The agent failed", &records, |record| record.failures);
    Some(table)
}

/// States and time side by side, if any game was timed.
pub fn thinking(tally: &Tally) -> Option<Table> {
    let figures = ["states a game", "ms a game", "states a move", "ms a move"];
    let mut table = Table::new("thinking", "Thinking time", &["level", "setting"], &figures);
    let milliseconds = |seconds: f64| match seconds * 1000.0 {
        short @ ..1.0 => format!("{short:.3}"),
        long => figure(long),
    };
    for (level, side, record) in tally.groups() {
        let Some(seconds) = record.seconds() else {
            continue;
        };
        let moves = record.ticks().max(1.0);
        table.rows.push(vec![
            level.to_owned(),
            tally.short_label(side),
            figure(record.states()),
            milliseconds(seconds),
            figure(record.states() / moves),
            milliseconds(seconds / moves),
        ]);
    }
    table.note(
        "Times are by the clock of the machine that played, so they differ from run to run, and \
         states do not.",
    );
    if tally.columns.seats > 1 {
        table.note("Both are those of the two players together.");
    }
    (!table.rows.is_empty()).then_some(table)
}
