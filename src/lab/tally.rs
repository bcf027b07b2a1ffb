//! Rows summed up by level and setting. Its size does not depend on the number of games.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::columns::Columns;
use super::row::{Row, Side};
use super::statistics::{GameResult, Record};
use crate::model::text::one_line;

/// How many of a setting's games are listed one by one in the window.
const GAMES_LISTED: usize = 200;
const WARNINGS_LISTED: usize = 8;

#[derive(Clone, Debug)]
pub struct Tally {
    pub columns: Columns,
    pub game: String,
    pub command: String,
    pub games_seen: u64,
    /// By level and side, in the order of the rows.
    pub groups: IndexMap<(String, Side), Group>,
    /// In a two-player game, by side and opponent.
    pub matchups: IndexMap<(Side, Side), Record>,
    /// Over all levels.
    pub sides: IndexMap<Side, Total>,
    /// The first different warnings that agents gave.
    pub warnings: IndexSet<String>,
    previous: Row,
}

#[derive(Clone, Debug, Default)]
pub struct Total {
    pub record: Record,
    /// How bad the worst game was, where less is worse, and its index.
    pub worst: Option<((GameResult, i64, i64), u64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub record: Record,
    /// Those of the first won game.
    pub estimates: Vec<(f32, f32)>,
    /// The first games: index, seed, and how each went.
    pub games: Vec<(u64, i64, GameResult)>,
    pub verdicts: Vec<String>,
}

impl Tally {
    pub fn new(columns: Columns) -> Self {
        Self {
            columns,
            game: String::new(),
            command: String::new(),
            games_seen: 0,
            groups: IndexMap::new(),
            matchups: IndexMap::new(),
            sides: IndexMap::new(),
            warnings: IndexSet::new(),
            previous: Row::default(),
        }
    }

    /// Rows must come in their order.
    pub fn add(&mut self, row: &Row) {
        // A program rolls dice of its own, which shows when the next seed gives another game.
        let Row {
            level,
            sides,
            actions,
            ..
        } = &self.previous;
        let has_diverged = (level, sides) == (&row.level, &row.sides) && *actions != row.actions;
        self.previous = Row {
            is_seeded: row.is_seeded || has_diverged,
            ..row.clone()
        };
        let row = &self.previous;
        self.warnings.extend(row.warnings.iter().cloned());
        self.warnings.truncate(WARNINGS_LISTED);
        self.games_seen += 1;
        self.game.clone_from(&row.game);
        self.command += &row.command;
        for (seat, side) in row.sides.iter().enumerate() {
            let result = GameResult::of(row, seat);
            let group = self
                .groups
                .entry((row.level.clone(), side.clone()))
                .or_default();
            group.record.add(row, seat);
            if group.estimates.is_empty() {
                group.estimates.clone_from(&row.estimates);
            }
            if group.games.len() < GAMES_LISTED {
                group.games.push((row.index, row.seed, result));
            }
            if result == GameResult::Failed
                && !row.verdict.is_empty()
                && !group.verdicts.contains(&row.verdict)
            {
                group.verdicts.push(row.verdict.clone());
            }
            if let [first, second] = &row.sides[..] {
                let opponent = if seat == 0 { second } else { first };
                let matchup = (side.clone(), opponent.clone());
                self.matchups.entry(matchup).or_default().add(row, seat);
            }
            // The worst win is the slowest, and the worst loss the quickest.
            let ticks = row
                .ticks
                .cast_signed()
                .wrapping_mul(if result == GameResult::Won { -1 } else { 1 });
            let badness = (result, row.remaining.cast_signed().wrapping_neg(), ticks);
            let total = self.sides.entry(side.clone()).or_default();
            total.record.add(row, seat);
            if total.worst.is_none_or(|worst| (badness, row.index) < worst) {
                total.worst = Some((badness, row.index));
            }
        }
    }

    /// The agent's name with its varied settings.
    pub fn label(&self, side: &Side) -> String {
        let settings = self
            .columns
            .varied
            .iter()
            .zip(&side.values)
            .filter(|(_, value)| !value.is_empty());
        [side.agent.clone()]
            .into_iter()
            .chain(settings.map(|(name, value)| format!("{name}={}", one_line(value))))
            .join(" ")
    }
}
