//! What the marker gets of the whole class.

use itertools::Itertools;
use maud::html;

use super::entry::Entry;
use super::mark::Mark;
use super::results::Results;
use crate::lab::Table;
use crate::lab::ratings::ABOUT_RATINGS;
use crate::lab::report::page;
use crate::model::text::{brief, grouped};

/// A line an entry, as in `marks.csv`. `marks` is by participant.
pub fn marks(results: &Results<'_>, marks: &[Mark]) -> Table {
    let figures = [
        "games",
        "wins",
        "mean_score",
        "failures",
        "mark",
        "draws",
        "timeouts",
    ];
    let mut table = Table::new("marks", "Marks", &["submission"], &figures);
    for (place, entry) in results.class.entries() {
        let total = &results.standings[place].total;
        table.rows.push(vec![
            entry.name.clone(),
            total.games.to_string(),
            total.wins.to_string(),
            brief(total.score()),
            total.failures.to_string(),
            marks[place].text(),
            total.draws.to_string(),
            total.timeouts.to_string(),
        ]);
    }
    let ratings = results.standings.iter().filter_map(|it| it.rating);
    let ratings = ratings.collect_vec();
    if !ratings.is_empty() {
        for (name, side) in [("rating", 0.0), ("rating_low", -1.0), ("rating_high", 1.0)] {
            let ends = ratings.iter().map(|it| it.points + side * it.margin);
            table.add_column(name, ends.map(|end| format!("{end:.0}")));
        }
    }
    let entries = || {
        results
            .class
            .entries()
            .map(|(_, entry)| entry.students().iter())
    };
    if entries().any(|students| students.len() > 0) {
        let ids = entries().map(|students| students.map(|student| &student.id).join("; "));
        table.add_column("id", ids);
        let names = entries().map(|students| students.map(|student| &student.name).join("; "));
        table.add_column("name", names);
    }
    table
}

/// A line a game, as in `games.csv`. Outcomes and scores are the first player's.
pub fn games(results: &Results<'_>) -> Table {
    let texts = [
        "submission",
        "opponent",
        "level",
        "seed",
        "outcome",
        "ticks",
        "score",
        "verdict",
        "file",
    ];
    let mut table = Table::new("games", "Games", &texts, &[]);
    let all = results.standings.iter().flat_map(|it| &it.games);
    for played in all.filter(|played| played.seat == 0) {
        let row = played.row;
        let opponent = row.sides.get(1).map(|side| side.agent.clone());
        table.rows.push(vec![
            row.sides[0].agent.clone(),
            opponent.unwrap_or_default(),
            row.level.clone(),
            row.seed.to_string(),
            row.outcome.clone(),
            row.ticks.to_string(),
            row.score.to_string(),
            row.verdict.clone(),
            played.game.file.clone(),
        ]);
    }
    table
}

pub fn html(results: &Results<'_>, marks: &[Mark]) -> String {
    let class = results.class;
    let value = |place: usize| marks[place].value.unwrap_or(f64::NEG_INFINITY);
    let places = 0..class.players.len();
    // A fixed opponent has played other games than the rest, so it has no mark to compare.
    let marked = places.filter(|&it| class.opponent != Some(it));
    let order = marked
        .sorted_by(|&a, &b| value(b).total_cmp(&value(a)))
        .collect_vec();
    let standings = order.iter().map(|&it| &results.standings[it]).collect_vec();

    let mut table = Table::new("marks", "Marks", &["entry"], &["mark"]);
    for &place in &order {
        let entry = class.download.entries.get(place);
        let name = entry.map_or_else(|| class.players[place].name.clone(), Entry::title);
        table.rows.push(vec![name, marks[place].text()]);
    }
    if let Some(ratings) = standings
        .iter()
        .map(|it| it.rating)
        .collect::<Option<Vec<_>>>()
    {
        table.add_column(
            "rating",
            ratings.iter().map(|it| format!("{:.0}", it.points)),
        );
        table.add_column("95% interval", ratings.iter().map(|it| it.interval()));
        table.note(ABOUT_RATINGS);
    }
    table.add_totals(&standings.iter().map(|it| &it.total).collect_vec());
    let cell = |line: usize, column: usize, text: &str| {
        let player = &class.players[order[line]];
        html! {
            @if column == 0 && class.is_entry(order[line]) {
                a href={ "entries/" (player.slug) "/index.html" } { (text) }
            } @else { (text) }
        }
    };

    let entries = class.entries().count();
    let games = grouped(results.games.schedule.len() as u64);
    let failing = class
        .entries()
        .map(|(place, _)| &results.standings[place].total);
    let failing = failing.filter(|total| total.failures > 0).collect_vec();
    let always = failing.iter().filter(|it| it.failures == it.games).count();
    let varying = class
        .entries()
        .filter(|(place, _)| results.standings[*place].varies);
    let varying = varying.map(|(_, entry)| entry.title()).join(", ");
    let body = html! {
        p.aside { (class.study.about) }
        div.findings {
            p { "Entries: " (entries) ". Games played and kept: " (games) "." }
            @if !failing.is_empty() {
                p {
                    "Entries that failed in some game: " (failing.len()) ", of which "
                    (always) " in every game."
                }
            }
            @if !varying.is_empty() {
                p { "These play other moves when a game is repeated, so their marks may vary: " (varying) "." }
            }
            p { "The mark is " code { (class.study.marking.mark) } "." }
        }
        p.aside {
            a href="marks.csv" { "marks.csv" } " has the marks, and "
            a href="games.csv" { "games.csv" } " every game. These pages show everything. "
            "What may be handed back is in the folder " code { "feedback" } "."
        }
        (page::table_with(&table, cell))
        h2 { "The study" }
        pre { (class.study.to_ron()) }
        p { "Each entry was run in a copy of its folder as " code { (class.command.text) } "." }
    };
    page::document(&format!("Marking: {}", class.study.game), &body)
}
