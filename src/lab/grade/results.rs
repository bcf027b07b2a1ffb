//! A class's games, summed up for each participant.

use super::class::Class;
use super::games::{Games, Kept};
use super::schedule::MatchFile;
use crate::lab::Tally;
use crate::lab::columns::Columns;
use crate::lab::ratings::Rating;
use crate::lab::record::Record;
use crate::lab::row::{Row, Side};
use crate::run::RunOutcome;

/// The texts of `EACCES`, `EPERM` and `EROFS`.
const REFUSALS: [&str; 3] = [
    "Permission denied",
    "Operation not permitted",
    "Read-only file system",
];

pub struct Results<'a> {
    pub class: &'a Class,
    pub games: &'a Games,
    /// By participant.
    pub standings: Vec<Standing<'a>>,
    /// Of the distinct games, for comparisons and ratings.
    pub tally: Tally,
}

/// A participant's games. Repeats count here, so that every level weighs the same in a mark.
#[derive(Default)]
pub struct Standing<'a> {
    pub games: Vec<Played<'a>>,
    pub total: Record,
    pub by_level: Vec<Record>,
    pub rating: Option<Rating>,
    /// Whether it played other moves when a game was played again.
    pub varies: bool,
}

#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub stored: &'a MatchFile,
    pub row: &'a Row,
    pub share_done: f64,
    pub seat: usize,
}

impl Standing<'_> {
    /// Whether it failed a game with a permission error, which the sandbox may have caused.
    pub fn was_refused(&self) -> bool {
        self.games.iter().any(|Played { row, seat, .. }| {
            row.has_failed[*seat] && REFUSALS.iter().any(|words| row.error.contains(words))
        })
    }
}

impl Played<'_> {
    pub fn opponent(&self) -> Option<usize> {
        self.stored.game.seated.get(1 - self.seat).copied()
    }

    /// From its own side. Where both players count as failed, both get the loser's.
    pub fn score(&self) -> i64 {
        match self.row.has_failed {
            [true, true] => -self.row.score.abs(),
            _ => self.row.score * Row::sign(self.seat),
        }
    }

    pub fn record(&self) -> Record {
        let mut row = self.row.clone();
        row.score = self.score() * Row::sign(self.seat);
        Record::of(&row, self.seat)
    }
}

impl<'a> Results<'a> {
    /// `kept` has one for each of the games, and `varying` for each entry.
    pub fn new(games: &'a Games, kept: &'a mut [Kept], varying: &[bool]) -> Self {
        let class = &games.class;
        let side = |place: usize| Side {
            agent: class.players[place].name.clone(),
            values: vec![place.to_string()],
        };
        let mut has_moved = vec![false; class.players.len()];
        for (MatchFile { game, .. }, Kept { row, .. }) in games.schedule.iter().zip(kept.iter_mut())
        {
            row.sides = game.seated.iter().map(|&place| side(place)).collect();
            for (seat, &place) in game.seated.iter().enumerate() {
                has_moved[place] |= row.has_moved(seat);
            }
        }
        // An entry that never makes a move must not win because another failed first.
        for (MatchFile { game, .. }, Kept { row, .. }) in games.schedule.iter().zip(kept.iter_mut())
        {
            for (seat, &place) in game.seated.iter().enumerate() {
                let has_never_moved = class.is_entry(place) && !has_moved[place];
                row.has_failed[seat] |= has_never_moved && row.outcome == RunOutcome::Error;
            }
        }
        let mut tally = Tally::new(Columns::new(Vec::new(), class.seats()), class.objective());
        let mut standings = Vec::new();
        for place in 0..class.players.len() {
            standings.push(Standing {
                by_level: vec![Record::default(); class.levels.len()],
                varies: varying.get(place) == Some(&true),
                ..Standing::default()
            });
        }
        for (stored, Kept { row, share_done }) in games.schedule.iter().zip(&*kept) {
            let game = &stored.game;
            tally.add(row);
            for (seat, &place) in game.seated.iter().enumerate() {
                let played = Played {
                    stored,
                    row,
                    share_done: *share_done,
                    seat,
                };
                let record = played.record();
                let standing = &mut standings[place];
                standing.games.push(played);
                standing.total.add(&record);
                standing.by_level[game.level].add(&record);
            }
        }
        let mut results = Self {
            class,
            games,
            standings,
            tally,
        };
        if let Some(ratings) = results.tally.ratings() {
            for place in 0..class.players.len() {
                results.standings[place].rating = Some(ratings[results.side(place)]);
            }
        }
        results
    }

    /// The participant's place among the tally's sides.
    pub fn side(&self, place: usize) -> usize {
        let Played { row, seat, .. } = self.standings[place].games[0];
        let side = self.tally.sides.get_index_of(&row.sides[seat]);
        side.expect("every row was tallied")
    }

    pub fn have_all_failed(&self) -> bool {
        let mut totals = self
            .class
            .entries()
            .map(|(place, _)| &self.standings[place].total);
        totals.all(|total| total.failures == total.games)
    }

    pub fn baseline(&self) -> Option<&Standing<'a>> {
        Some(&self.standings[self.class.baseline?])
    }
}
