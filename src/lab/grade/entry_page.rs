//! The page about one entry, for its marker or for its author.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use maud::{Markup, html};

use super::folder::WORST_RUN;
use super::mark::Mark;
use super::redaction::{ANOTHER_ENTRY, Redaction};
use super::results::{Played, Results, Standing};
use crate::lab::Table;
use crate::lab::ratings::ABOUT_RATINGS;
use crate::lab::record::Record;
use crate::lab::report::page;
use crate::lab::report::tables::markdown;
use crate::lab::statistics::SIGNIFICANCE;
use crate::lab::table::{figure, p_value};
use crate::lab::tables::losses;
use crate::model::text::round_to;
use crate::run::{Failure, SEATS};

const MOST_FAILURES_SHOWN: usize = 10;

#[derive(Clone, Copy)]
pub enum Reader<'a> {
    Marker,
    /// Sees nothing of a hidden level but totals, since even a log could give its map away, and
    /// nothing of other entries or of the marker's machine.
    Student(&'a Redaction),
}

pub struct EntryPage<'a> {
    pub results: &'a Results<'a>,
    pub place: usize,
    pub mark: &'a Mark,
    /// How the entry fared against the baseline.
    pub compared: Option<&'a str>,
    pub reader: Reader<'a>,
}

/// Failures that have one cause.
struct FailureGroup {
    heading: String,
    first: String,
    log: String,
}

impl<'a> EntryPage<'a> {
    fn standing(&self) -> &'a Standing<'a> {
        &self.results.standings[self.place]
    }

    fn is_for_marker(&self) -> bool {
        matches!(self.reader, Reader::Marker)
    }

    /// `text` as this reader may see it.
    fn shown(&self, text: &str) -> String {
        match self.reader {
            Reader::Marker => text.to_owned(),
            Reader::Student(redaction) => redaction.text(text),
        }
    }

    fn is_shown(&self, level: usize) -> bool {
        self.is_for_marker() || !self.results.class.levels[level].is_hidden
    }

    fn shown_games(&self) -> impl Iterator<Item = &'a Played<'a>> {
        let games = self.standing().games.iter();
        games.filter(|played| self.is_shown(played.stored.game.level))
    }

    /// The worst of the games that can be shown and in which something was played. One that the
    /// opponent failed is left out, since it holds the opponent's log.
    pub fn worst(&self) -> Option<&'a Played<'a>> {
        self.shown_games()
            .filter(|played| played.row.ticks > 0 && !played.row.has_failed[1 - played.seat])
            .min_by_key(|played| played.row.merit(played.seat, self.results.tally.objective))
    }

    /// `picture` is an SVG of the end of the worst game. The page holds it, since a learning
    /// platform hands out each file by itself.
    pub fn html(&self, picture: &[u8]) -> String {
        let standing = self.standing();
        let class = self.results.class;
        let by_level = self.level_names().zip(&standing.by_level).collect_vec();
        let body = html! {
            p.aside { (class.study.about) }
            div.findings {
                p { strong { (self.headline()) } }
                @for finding in self.findings() { p { (finding) } }
            }
            @if standing.rating.is_some() { p.aside { (ABOUT_RATINGS) } }
            (page::table(&self.working()))
            pre { (class.study.marking.mark) }
            (page::table(&self.levels()))
            @if let Some(table) = losses("level", &by_level) { (page::table(&table)) }
            @if standing.total.failures > 0 { (self.failures()) }
            @if let Some(worst) = self.worst() { (self.worst_game(worst, picture)) }
            @if self.shown_games().next().is_some() { (self.games()) }
        };
        page::document(&class.download.entries[self.place].title(), &body)
    }

    /// The page up to its worst game, for a system that shows only text.
    pub fn text(&self) -> String {
        let mut parts = vec![self.headline()];
        parts.extend(self.findings());
        parts.push(format!(
            "The mark is {}",
            self.results.class.study.marking.mark
        ));
        parts.extend([self.working(), self.levels()].iter().map(markdown));
        for kind in self.failure_kinds().into_iter().take(MOST_FAILURES_SHOWN) {
            parts.push([kind.heading, kind.first, kind.log].join("\n"));
        }
        parts.iter().map(|part| part.trim_end()).join("\n\n") + "\n"
    }

    fn headline(&self) -> String {
        match self.mark.value {
            Some(_) => format!("Mark: {}", self.mark.text()),
            None => "No mark: the formula has no value for these results.".to_owned(),
        }
    }

    fn findings(&self) -> Vec<String> {
        let standing = self.standing();
        let total = &standing.total;
        let mut record = format!("It won {} of its {} games", total.wins, total.games);
        if total.failures > 0 {
            record += &format!(", and failed in {}", total.failures);
        }
        let mut findings = vec![record + "."];
        findings.extend(standing.rating.map(|rating| {
            let (points, interval) = (rating.points, rating.interval());
            format!("Its rating is {points:.0}, with a 95% interval of {interval}.")
        }));
        findings.extend(self.compared.map(|compared| self.shown(compared)));
        let contents = &self.results.class.download.entries[self.place].contents;
        if let Some(path) = &contents.program_found_at {
            findings.push(format!("Its program was taken to be {path}."));
        }
        if standing.varies {
            let text = "It played other moves when a game was repeated, so its mark may vary. Seed \
                        its random numbers from the seed in `hello`, and do not search by the clock.";
            findings.push(text.to_owned());
        }
        findings
    }

    fn level_names(&self) -> impl Iterator<Item = String> {
        let levels = self.results.class.levels.iter().enumerate();
        levels.map(|(place, level)| match (level.is_hidden, self.reader) {
            (false, _) => self.shown(&level.setup.level.name),
            (true, Reader::Marker) => format!("{} (hidden)", level.setup.level.name),
            (true, Reader::Student(_)) => format!("level {} (hidden)", place + 1),
        })
    }

    fn working(&self) -> Table {
        let figures = || self.mark.figures.iter().unique_by(|(name, ..)| name);
        let values = figures().map(|(.., value)| round_to(*value, 1e4));
        let mut table = Table::new("mark", "How the mark was worked out");
        table.add_text_column("figure", figures().map(|(name, ..)| name));
        table.add_text_column("meaning", figures().map(|(_, meaning, _)| meaning));
        table.add_column("value", values);
        table
    }

    fn levels(&self) -> Table {
        let mut table = Table::new("levels", "By level");
        table.add_text_column("level", self.level_names());
        table.add_totals(&self.standing().by_level.iter().collect_vec());
        if let Some(baseline) = self.results.baseline() {
            let records = || baseline.by_level.iter();
            table.add_column("baseline's wins", records().map(|record| record.wins));
            table.add_column("baseline's score", records().map(Record::score).map(figure));
        }
        table
    }

    fn failure_kinds(&self) -> Vec<FailureGroup> {
        let mut kinds: Vec<(&Played<'_>, Failure, usize)> = Vec::new();
        for played in self.shown_games() {
            let (row, seat) = (played.row, played.seat);
            // If both count as failed, the row's error belongs to the one that was to move.
            let is_own = !row.has_failed[1 - seat] || row.ticks == seat as u64;
            if let Some(failure) = row.failure().filter(|_| row.has_failed[seat] && is_own) {
                let alike = kinds.iter_mut().find(|kind| kind.1.is_like(&failure));
                match alike {
                    Some((.., games)) => *games += 1,
                    None => kinds.push((played, failure, 1)),
                }
            }
        }
        let kind = |(played, failure, games): (&Played<'_>, Failure, usize)| FailureGroup {
            heading: format!("{}, in {games} of the games", failure.verdict.name()),
            first: format!(
                "First {}, at tick {}: {}",
                self.which_game(played),
                played.row.ticks,
                self.shown(&failure.detail)
            ),
            log: self.shown(&failure.log),
        };
        kinds.into_iter().map(kind).collect()
    }

    fn failures(&self) -> Markup {
        let kinds = self.failure_kinds();
        let levels = self.standing().by_level.iter().enumerate();
        let hidden = levels.filter(|(level, _)| !self.is_shown(*level));
        let hidden: u64 = hidden.map(|(_, record)| record.failures).sum();
        html! {
            h2 { "Failures" }
            @for kind in kinds.iter().take(MOST_FAILURES_SHOWN) {
                h3 { (kind.heading) }
                p { (kind.first) }
                @if !kind.log.is_empty() { p.aside { "Its log ends:" } pre { (kind.log) } }
            }
            @if kinds.len() > MOST_FAILURES_SHOWN {
                p.aside { "There are more kinds of failure, which the games' own files hold." }
            }
            @if hidden > 0 {
                p.aside { "Failures on hidden levels, which are not shown: " (hidden) "." }
            }
        }
    }

    fn opponent(&self, played: &Played<'_>) -> Option<String> {
        let (class, place) = (self.results.class, played.opponent()?);
        let is_named = self.is_for_marker() || !class.is_entry(place);
        Some(self.shown(if is_named {
            &class.players[place].name
        } else {
            ANOTHER_ENTRY
        }))
    }

    fn which_game(&self, played: &Played<'_>) -> String {
        let level = self.shown(&played.row.level);
        let mut words = format!("on {level} with seed {}", played.row.seed);
        if let Some(opponent) = self.opponent(played) {
            let seat = SEATS[played.seat];
            words += &format!(", playing {seat} against {opponent}");
        }
        words
    }

    fn worst_game(&self, worst: &Played<'_>, picture: &[u8]) -> Markup {
        let log = self.results.games.path(&worst.stored.log_file(worst.seat));
        let log = std::fs::read_to_string(log).map(|log| self.shown(&log));
        html! {
            h2 { "Its worst game" }
            p {
                (worst.row.ending(worst.seat)) " at tick " (worst.row.ticks) ", "
                (self.which_game(worst)) ". To step through it, open "
                a href=(WORST_RUN) { (WORST_RUN) } " with "
                code { "mazemind watch " (WORST_RUN) } ", which needs none of the submission's code."
            }
            img src={ "data:image/svg+xml;base64," (STANDARD.encode(picture)) } alt="The board at the end of the game";
            @if let Ok(log) = log { p.aside { "Its log ends:" } pre { (log) } }
        }
    }

    fn games(&self) -> Markup {
        let games = self.shown_games().collect_vec();
        let rows = || games.iter().map(|played| played.row);
        let endings = games.iter().map(|played| match played.row.has_failed {
            [true, true] => "Both failed".to_owned(),
            _ => played.row.ending(played.seat),
        });
        let mut table = Table::new("games", "Its games");
        table.add_text_column("level", rows().map(|row| self.shown(&row.level)));
        table.add_text_column("result", endings);
        if self.results.class.seats() > 1 {
            let opponents = games.iter().filter_map(|played| self.opponent(played));
            table.add_text_column("opponent", opponents);
            table.add_text_column("seat", games.iter().map(|played| SEATS[played.seat]));
        }
        table.add_column("seed", rows().map(|row| row.seed));
        table.add_column("ticks", rows().map(|row| row.ticks));
        table.add_column("score", games.iter().map(|played| played.score()));
        if self.is_for_marker() {
            table.add_column("files", games.iter().map(|played| &played.stored.file));
        }
        page::table_with(&table, |line, column, text| {
            let log = games[line].stored.log_file(games[line].seat);
            html! {
                @if table.header[column] == "files" {
                    @if self.results.games.path(&log).exists() { a href={ "../../" (log) } { "log" } " " }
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
