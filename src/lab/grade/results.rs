//! A class's games, summed up for each participant.

use super::class::{Class, Game};
use crate::lab::Tally;
use crate::lab::columns::Columns;
use crate::lab::ratings::Rating;
use crate::lab::record::Record;
use crate::lab::row::{Row, Side};

pub struct Results<'a> {
    pub class: &'a Class,
    /// By participant.
    pub standings: Vec<Standing<'a>>,
    /// Of the distinct games, for comparisons and ratings.
    pub tally: Tally,
}

/// A participant's games. Repeats count here, so that every level weighs the same in a mark.
pub struct Standing<'a> {
    pub games: Vec<Played<'a>>,
    pub total: Record,
    pub by_level: Vec<Record>,
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub game: &'a Game,
    pub row: &'a Row,
    pub seat: usize,
}

impl Played<'_> {
    pub fn opponent(&self) -> Option<usize> {
        self.game.seated.get(1 - self.seat).copied()
    }
}

impl<'a> Results<'a> {
    /// `rows` has one for each of the class's games.
    pub fn new(class: &'a Class, rows: &'a mut [Row]) -> Self {
        let side = |place: usize| Side {
            agent: class.players[place].name.clone(),
            values: vec![place.to_string()],
        };
        let mut has_moved = vec![false; class.players.len()];
        for (game, row) in class.games.iter().zip(rows.iter_mut()) {
            row.sides = game.seated.iter().map(|&place| side(place)).collect();
            for (seat, &place) in game.seated.iter().enumerate() {
                has_moved[place] |= row.ticks > seat as u64;
            }
        }
        // An entry that never makes a move must not win because another failed first.
        for (game, row) in class.games.iter().zip(rows.iter_mut()) {
            for (seat, &place) in game.seated.iter().enumerate() {
                let is_entry = class.players[place].entry().is_some();
                row.has_failed[seat] |= is_entry && row.outcome == "error" && !has_moved[place];
            }
        }
        let mut tally = Tally::new(Columns::new(Vec::new(), class.seats()), class.objective());
        let mut standings = Vec::new();
        for _ in &class.players {
            standings.push(Standing {
                games: Vec::new(),
                total: Record::default(),
                by_level: vec![Record::default(); class.levels.len()],
                rating: None,
            });
        }
        for (game, row) in class.games.iter().zip(&*rows) {
            tally.add(row);
            for (seat, &place) in game.seated.iter().enumerate() {
                let record = Record::of(row, seat);
                let standing = &mut standings[place];
                standing.games.push(Played { game, row, seat });
                standing.total.add(&record);
                standing.by_level[game.level].add(&record);
            }
        }
        let mut results = Self {
            class,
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

    pub fn baseline(&self) -> Option<&Standing<'a>> {
        Some(&self.standings[self.class.baseline?])
    }
}
