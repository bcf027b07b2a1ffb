//! What the marker gets of the whole class.

use itertools::Itertools;
use maud::html;

use super::entry::Entry;
use super::folder::{FOR_MARKER, FOR_STUDENT, GAME_LIST, MARKS, PAGE};
use super::mark::Mark;
use super::results::Results;
use crate::lab::Table;
use crate::lab::report::page;
use crate::model::text::{brief, grouped};

/// A line an entry, as in `marks.csv`. `marks` is by participant.
pub fn marks(results: &Results<'_>, marks: &[Mark]) -> Table {
    let entries = &results.class.download.entries;
    let totals = || results.standings.iter().map(|standing| &standing.total);
    let mut table = Table::new("marks", "Marks");
    table.add_text_column("submission", entries.iter().map(|entry| &entry.name));
    table.add_column("games", totals().map(|total| total.games));
    table.add_column("wins", totals().map(|total| total.wins));
    table.add_column("mean_score", totals().map(|total| brief(total.score())));
    table.add_column("failures", totals().map(|total| total.failures));
    table.add_column("mark", marks.iter().map(Mark::text));
    table.add_column("draws", totals().map(|total| total.draws));
    table.add_column("timeouts", totals().map(|total| total.timeouts));
    let ratings = results.standings.iter().filter_map(|each| each.rating);
    let ratings = ratings.collect_vec();
    if !ratings.is_empty() {
        for (name, side) in [("rating", 0.0), ("rating_low", -1.0), ("rating_high", 1.0)] {
            let ends = ratings.iter().map(|each| each.points + side * each.margin);
            table.add_column(name, ends.map(|end| format!("{end:.0}")));
        }
    }
    let entries = || entries.iter().map(|entry| entry.students().iter());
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
    let all = results.standings.iter().flat_map(|each| &each.games);
    let games = all.filter(|played| played.seat == 0);
    let rows = || games.clone().map(|played| played.row);
    let opponents = rows().map(|row| row.sides.get(1).map_or("", |side| &side.agent));
    let mut table = Table::new("games", "Games");
    table.add_text_column("submission", rows().map(|row| &row.sides[0].agent));
    table.add_text_column("opponent", opponents);
    table.add_text_column("level", rows().map(|row| &row.level));
    table.add_text_column("seed", rows().map(|row| row.seed));
    table.add_text_column("outcome", rows().map(|row| row.outcome.name()));
    table.add_text_column("ticks", rows().map(|row| row.ticks));
    table.add_text_column("score", rows().map(|row| row.score));
    table.add_text_column("verdict", rows().map(|row| &row.verdict));
    table.add_text_column("file", games.map(|played| &played.stored.file));
    table
}

pub fn html(results: &Results<'_>, marks: &[Mark]) -> String {
    let class = results.class;
    let value = |place: usize| marks[place].value.unwrap_or(f64::NEG_INFINITY);
    let places = 0..class.players.len();
    // A fixed opponent has played other games than the rest, so it has no mark to compare.
    let marked = places.filter(|&place| class.opponent != Some(place));
    let order = marked
        .sorted_by(|&a, &b| value(b).total_cmp(&value(a)))
        .collect_vec();
    let standings = || order.iter().map(|&place| &results.standings[place]);
    let name = |&place: &usize| {
        let entry = class.download.entries.get(place);
        entry.map_or_else(|| class.players[place].name.clone(), Entry::title)
    };
    let mut table = Table::new("marks", "Marks");
    table.add_text_column("submission", order.iter().map(name));
    table.add_column("mark", order.iter().map(|&place| marks[place].text()));
    let ratings: Option<Vec<_>> = standings().map(|standing| standing.rating).collect();
    if let Some(ratings) = ratings {
        table.add_ratings(&ratings);
    }
    table.add_totals(&standings().map(|standing| &standing.total).collect_vec());
    let cell = |line: usize, column: usize, text: &str| {
        let player = &class.players[order[line]];
        html! {
            @if column == 0 && class.is_entry(order[line]) {
                a href={ (FOR_MARKER) "/" (player.slug) "/" (PAGE) } { (text) }
            } @else { (text) }
        }
    };

    let entries = class.entries().count();
    let games = grouped(results.games.schedule.len() as u64);
    let totals = results.standings[..entries].iter().map(|each| &each.total);
    let failing = totals.filter(|total| total.failures > 0).collect_vec();
    let always = failing.iter().filter(|total| total.failures == total.games);
    let varying = class
        .entries()
        .filter(|(place, _)| results.standings[*place].varies);
    let varying = varying.map(|(_, entry)| entry.title()).join(", ");
    let body = html! {
        p.aside { (class.study.about) }
        div.findings {
            p { "Submissions: " (entries) ". Games played and kept: " (games) "." }
            @if !failing.is_empty() {
                p {
                    "Submissions that failed in some game: " (failing.len()) ", of which "
                    (always.count()) " in every game."
                }
            }
            @if !varying.is_empty() {
                p { "These play other moves when a game is repeated, so their marks may vary: " (varying) "." }
            }
            p { "The mark is " code { (class.study.marking.mark) } "." }
        }
        p.aside {
            a href=(MARKS) { (MARKS) } " has the marks, and "
            a href=(GAME_LIST) { (GAME_LIST) } " every game. These pages show everything. "
            "What may be handed back is in the folder " code { (FOR_STUDENT) } "."
        }
        (page::table_with(&table, cell))
        h2 { "The study" }
        pre { (class.study.to_ron()) }
        p { "Each submission was run in a copy of its folder as " code { (class.command.text) } "." }
    };
    page::document(&format!("Marking: {}", class.study.game), &body)
}
