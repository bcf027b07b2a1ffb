//! The page about one entry, for its marker or for its author.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use maud::{Markup, html};

use super::mark::Mark;
use super::results::{Played, Results, Standing};
use crate::lab::Table;
use crate::lab::ratings::ABOUT_RATINGS;
use crate::lab::report::page;
use crate::lab::row::GameResult;
use crate::lab::statistics::SIGNIFICANCE;
use crate::lab::table::{figure, p_value};
use crate::lab::tables::losses;
use crate::run::Failure;

pub const WORST_RUN: &str = "worst.ron";
pub const WORST_PICTURE: &str = "worst.svg";
const MOST_FAILURES_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Marker,
    /// Sees nothing of a hidden level but totals, since even a log could give its map away, and
    /// nothing of other entries.
    Student,
}

pub struct EntryPage<'a> {
    pub results: &'a Results<'a>,
    pub place: usize,
    pub mark: &'a Mark,
    pub reader: Reader,
}

/// The file beside a game's run that has the end of the log of the entry in `seat`.
pub fn log_file(run_file: &str, seat: usize) -> String {
    let stem = run_file.trim_end_matches(".ron");
    format!("{stem}-{}.log", seat + 1)
}

impl<'a> EntryPage<'a> {
    fn standing(&self) -> &'a Standing<'a> {
        &self.results.standings[self.place]
    }

    fn is_shown(&self, level: usize) -> bool {
        self.reader == Reader::Marker || !self.results.class.levels[level].is_hidden
    }

    fn shown_games(&self) -> impl Iterator<Item = &'a Played<'a>> {
        let games = self.standing().games.iter();
        games.filter(|played| self.is_shown(played.game.level))
    }

    /// The worst of the games that can be shown and in which something was played. One that the
    /// opponent failed is left out, since it holds the opponent's log.
    pub fn worst(&self) -> Option<&'a Played<'a>> {
        self.shown_games()
            .filter(|it| it.row.ticks > 0 && !it.row.has_failed[1 - it.seat])
            .min_by_key(|it| it.row.merit(it.seat, self.results.tally.objective))
    }

    /// `kept` is the marking's folder. `compared` says how the entry fared against the baseline.
    pub fn html(&self, kept: &Path, compared: Option<&str>) -> String {
        let standing = self.standing();
        let total = &standing.total;
        let class = self.results.class;
        let by_level = self.level_names().zip(&standing.by_level).collect_vec();
        let body = html! {
            p.aside { (class.study.about) }
            div.findings {
                @match self.mark.value {
                    Some(_) => p { strong { "Mark: " (self.mark.text()) } },
                    None => p { strong { "No mark: the formula has no value for these results." } },
                }
                p {
                    "It won " (total.wins) " of its " (total.games) " games"
                    @if total.failures > 0 { ", and its program failed in " (total.failures) } "."
                }
                @if let Some(rating) = standing.rating {
                    p title=(ABOUT_RATINGS) {
                        "Its rating is " (format!("{:.0}", rating.points))
                        ", with a 95% interval of " (rating.interval()) "."
                    }
                }
                @if let Some(compared) = compared { p { (compared) } }
            }
            (page::table(&self.working()))
            pre { (class.study.marking.mark) }
            (page::table(&self.levels()))
            @if let Some(table) = losses("level", &by_level) { (page::table(&table)) }
            @if total.failures > 0 { (self.failures()) }
            @if let Some(worst) = self.worst() { (self.worst_game(worst, kept)) }
            @if self.shown_games().next().is_some() { (self.games(kept)) }
        };
        page::document(&class.players[self.place].name, &body)
    }

    fn level_names(&self) -> impl Iterator<Item = String> {
        let levels = self.results.class.levels.iter().enumerate();
        levels.map(|(place, level)| match (level.is_hidden, self.reader) {
            (false, _) => level.setup.level.name.clone(),
            (true, Reader::Marker) => format!("{} (hidden)", level.setup.level.name),
            (true, Reader::Student) => format!("level {} (hidden)", place + 1),
        })
    }

    fn working(&self) -> Table {
        let title = "How the mark was worked out";
        let mut table = Table::new("mark", title, &["figure", "meaning"], &["value"]);
        for (name, meaning, value) in self.mark.figures.iter().unique_by(|it| &it.0) {
            let value = (value * 1e4).round() / 1e4 + 0.0;
            let cells = vec![name.clone(), (*meaning).to_owned(), value.to_string()];
            table.rows.push(cells);
        }
        table
    }

    fn levels(&self) -> Table {
        let mut table = Table::new("levels", "By level", &["level"], &[]);
        table.rows = self.level_names().map(|name| vec![name]).collect();
        table.add_totals(&self.standing().by_level.iter().collect_vec());
        if let Some(baseline) = self.results.baseline() {
            let records = || baseline.by_level.iter();
            table.add_column("baseline's wins", records().map(|it| it.wins.to_string()));
            table.add_column("baseline's score", records().map(|it| figure(it.score())));
        }
        table
    }

    /// The failures, with those that are alike taken together.
    fn failures(&self) -> Markup {
        let mut kinds: IndexMap<(String, String), Vec<(&Played<'_>, Failure)>> = IndexMap::new();
        for played in self.shown_games().filter(|it| it.row.has_failed[it.seat]) {
            let row = played.row;
            // Where both count as failed, what the row says is of the one that was to move.
            let is_own = !row.has_failed[1 - played.seat] || row.ticks == played.seat as u64;
            if let Some(failure) = Failure::from_text(&row.verdict, &row.error).filter(|_| is_own) {
                let last_line = failure.log.lines().last().unwrap_or_default();
                let words = format!("{} {last_line}", failure.detail);
                let kind = (row.verdict.clone(), words.replace(char::is_numeric, ""));
                kinds.entry(kind).or_default().push((played, failure));
            }
        }
        let levels = self.standing().by_level.iter().enumerate();
        let hidden = levels.filter(|(level, _)| !self.is_shown(*level));
        let hidden: u64 = hidden.map(|(_, record)| record.failures).sum();
        html! {
            h2 { "Failures" }
            @for games in kinds.values().take(MOST_FAILURES_SHOWN) {
                @let (played, failure) = &games[0];
                h3 { (failure.verdict.name()) ", in " (games.len()) " of the games" }
                p {
                    "First " (self.circumstances(played)) ", at tick " (played.row.ticks) ": "
                    (failure.detail)
                }
                @if !failure.log.is_empty() { p.aside { "Its log ends:" } pre { (failure.log) } }
            }
            @if kinds.len() > MOST_FAILURES_SHOWN {
                p.aside { "There are more kinds of failure, which the games' own files hold." }
            }
            @if hidden > 0 {
                p.aside { "Failures on hidden levels, which are not shown: " (hidden) "." }
            }
        }
    }

    fn opponent(&self, played: &Played<'_>) -> Option<&'a str> {
        let opponent = &self.results.class.players[played.opponent()?];
        let is_named = self.reader == Reader::Marker || opponent.entry().is_none();
        Some(if is_named {
            &opponent.name
        } else {
            "another entry"
        })
    }

    fn circumstances(&self, played: &Played<'_>) -> String {
        let mut words = format!("on {} with seed {}", played.row.level, played.row.seed);
        if let Some(opponent) = self.opponent(played) {
            let seat = ["first", "second"][played.seat];
            words += &format!(", playing {seat} against {opponent}");
        }
        words
    }

    fn worst_game(&self, worst: &Played<'_>, kept: &Path) -> Markup {
        let log = std::fs::read_to_string(kept.join(log_file(&worst.game.file, worst.seat)));
        html! {
            h2 { "Its worst game" }
            p {
                (worst.row.ending(worst.seat)) " at tick " (worst.row.ticks) ", "
                (self.circumstances(worst)) ". To step through it, open "
                a href=(WORST_RUN) { (WORST_RUN) } " with "
                code { "mazemind watch " (WORST_RUN) } ", which needs none of the entry's code."
            }
            img src=(WORST_PICTURE) alt="The board at the end of the game";
            @if let Ok(log) = log { p.aside { "Its log ends:" } pre { (log) } }
        }
    }

    fn games(&self, kept: &Path) -> Markup {
        let is_marker = self.reader == Reader::Marker;
        let mut texts = vec!["level", "result"];
        if self.results.class.seats() > 1 {
            texts.extend(["opponent", "seat"]);
        }
        let mut table = Table::new("games", "Its games", &texts, &["seed", "ticks", "score"]);
        let games = self.shown_games().collect_vec();
        for played in &games {
            let row = played.row;
            let mut cells = vec![row.level.clone(), row.ending(played.seat)];
            if row.result(played.seat) == GameResult::Failed && row.has_failed[1 - played.seat] {
                cells[1] = "Both failed".to_owned();
            }
            if let Some(opponent) = self.opponent(played) {
                cells.extend([opponent, ["first", "second"][played.seat]].map(String::from));
            }
            let score = if played.seat == 0 {
                row.score
            } else {
                -row.score
            };
            cells.extend([
                row.seed.to_string(),
                row.ticks.to_string(),
                score.to_string(),
            ]);
            table.rows.push(cells);
        }
        if is_marker {
            table.add_column("files", games.iter().map(|it| it.game.file.clone()));
        }
        page::table_with(&table, |line, column, text| {
            let log = log_file(text, games[line].seat);
            html! {
                @if table.header[column] == "files" {
                    @if kept.join(&log).exists() { a href={ "../../" (log) } { "log" } " " }
                    a href={ "../../" (text) } { "run" }
                } @else { (text) }
            }
        })
    }
}

/// By entry, how it fared against the baseline on the distinct games that both played.
pub fn against_baseline(results: &Results<'_>) -> Vec<String> {
    let Some(baseline) = results.class.baseline else {
        return Vec::new();
    };
    let name = &results.class.players[baseline].name;
    let entries = results.class.entries();
    let pairs = entries.map(|(place, _)| [results.side(place), results.side(baseline)]);
    let pairs = pairs.collect_vec();
    let mut sentences = Vec::new();
    for comparison in results.tally.compare(&pairs, pairs.len()) {
        let wins = comparison.wins;
        // Each page asks about one entry alone, so there is nothing to correct for.
        let meaning = match wins.p() < SIGNIFICANCE {
            false => "which shows no clear difference",
            true if wins.a > wins.b => "so it is clearly the better",
            true => "so the baseline is clearly the better",
        };
        sentences.push(format!(
            "Of {} distinct games shared with {name}, it alone won {} and the baseline alone {}, \
             {meaning} (p: {}).",
            comparison.shared,
            wins.a,
            wins.b,
            p_value(wins.p())
        ));
    }
    sentences
}
