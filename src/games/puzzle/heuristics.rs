//! The names that the puzzle's formulas may use, and measuring them.

use Quantity::*;

use super::Board;
use super::patterns::Patterns;
use crate::params::formula::{Fallback, Formula, Language, Preset, Undefined, features};
use crate::search::check::ROUNDING_ERROR;
use crate::search::{Progress, log_scaled};

features! {
    enum Quantity {
        /// The tiles that are not at home.
        Misplaced = misplaced,
        /// The rows and columns between each tile and its home, summed.
        Manhattan = manhattan,
        /// The tiles that must leave their home row or column to let others by.
        Conflicts = conflicts,
        /// The moves that each group of tiles needs on its own, summed.
        PatternMoves = patterns,
        /// The tiles outside their home row.
        WrongRow = wrong_row,
        /// The tiles outside their home column.
        WrongColumn = wrong_column,
        /// The pairs of tiles in the wrong order, reading row by row.
        Inversions = inversions,
        /// The rows and columns between the blank and its home.
        BlankDistance = blank_distance,
        /// The cells along a row.
        Size = size,
    }
}

const LINEAR_CONFLICT: &str = "manhattan + 2 * conflicts";

/// Every preset is admissible.
pub(super) static LANGUAGE: Language = Language {
    features: Quantity::FEATURES,
    presets: &[
        Preset {
            name: "misplaced",
            text: "misplaced",
            help: "The tiles that are not at home.",
        },
        Preset {
            name: "manhattan",
            text: "manhattan",
            help: "Each tile's distance from home, as if it were alone.",
        },
        Preset {
            name: "linear-conflict",
            text: LINEAR_CONFLICT,
            help: "Manhattan distance, and two moves for each tile that must step aside.",
        },
        Preset {
            name: "patterns",
            text: "patterns",
            help: "Additive pattern databases: the strongest here.",
        },
    ],
};

/// A formula, ready to rate boards of one shape and goal.
pub(super) struct Heuristic<'a> {
    formula: &'a Formula,
    /// For a preset, a function that computes it directly, which is faster than evaluating the
    /// formula.
    shortcut: Option<fn(&Board) -> u32>,
    patterns: Option<&'static Patterns>,
    pub fallback: Fallback,
    /// Whether a value has been past [`Heuristic::LARGEST_EXACT`].
    pub has_scaled: bool,
}

impl<'a> Heuristic<'a> {
    /// Greater values are log-scaled, so that g + h cannot overflow a `u32`.
    pub const LARGEST_EXACT: f64 = 1e6;

    /// Gives `None` if cancelled while the pattern databases are built.
    pub fn new(formula: &'a Formula, board: &Board, progress: &Progress) -> Option<Self> {
        let shortcut: Option<fn(&Board) -> u32> = match formula.text().trim() {
            "misplaced" => Some(Board::misplaced),
            "manhattan" => Some(Board::manhattan),
            LINEAR_CONFLICT => Some(linear_conflict),
            _ => None,
        };
        let patterns = if formula.uses(|feature| Quantity::ALL[feature] == PatternMoves) {
            Some(Patterns::shared(board, progress)?)
        } else {
            None
        };
        Some(Self {
            formula,
            shortcut,
            patterns,
            fallback: Fallback::default(),
            has_scaled: false,
        })
    }

    /// The pattern databases, if they are the whole formula.
    pub fn plain_patterns(&self) -> Option<&'static Patterns> {
        self.patterns
            .filter(|_| self.formula.text().trim() == "patterns")
    }

    /// Whether the formula is known never to overestimate.
    pub fn is_preset(&self) -> bool {
        self.shortcut.is_some() || self.plain_patterns().is_some()
    }

    pub fn value(&self, board: &Board) -> Result<f64, Undefined> {
        self.formula
            .evaluate(|feature, _| self.measure(board, feature).into())
    }

    pub fn terms(&self, board: &Board) -> Vec<(String, f64)> {
        self.formula
            .terms(|feature, _| self.measure(board, feature).into())
            .unwrap_or_default()
    }

    /// The value as searches use it: 0 at the goal, and rounded up, since a cost is a whole number.
    #[inline]
    pub fn estimate(&mut self, board: &Board) -> u32 {
        match (self.shortcut, self.plain_patterns()) {
            (Some(shortcut), _) => shortcut(board),
            (_, Some(patterns)) => patterns.estimate(board),
            _ if board.is_solved() => 0,
            _ => {
                let value = self.value(board);
                self.has_scaled |= matches!(value, Ok(value) if value > Self::LARGEST_EXACT);
                let value = self.fallback.or(value, f64::INFINITY);
                // The conversion turns a negative value into 0.
                (log_scaled(value, Self::LARGEST_EXACT) - ROUNDING_ERROR).ceil() as u32
            }
        }
    }

    fn measure(&self, board: &Board, feature: usize) -> u32 {
        let cells_and_homes = board
            .placed()
            .map(|(at, tile)| (board.cell(at), board.cell(tile - 1)));
        match Quantity::ALL[feature] {
            Misplaced => board.misplaced(),
            Manhattan => board.manhattan(),
            Conflicts => conflicts(board),
            PatternMoves => self
                .patterns
                .expect("a formula that uses them has them")
                .estimate(board),
            WrongRow => cells_and_homes
                .filter(|(cell, home)| cell.y != home.y)
                .count() as u32,
            WrongColumn => cells_and_homes
                .filter(|(cell, home)| cell.x != home.x)
                .count() as u32,
            Inversions => board.inversions(),
            BlankDistance => board
                .cell(board.blank())
                .manhattan(board.cell(board.home())),
            Size => board.width() as u32,
        }
    }
}

pub(super) fn linear_conflict(board: &Board) -> u32 {
    board.manhattan() + 2 * conflicts(board)
}

/// Linear conflicts: in each row and column, the tiles that belong to it, less the longest
/// increasing subsequence of them.
fn conflicts(board: &Board) -> u32 {
    // Patience sorting finds that subsequence. A line's bits are the tops of its piles, and a tile
    // that covers a pile is a conflict.
    let covers_a_pile = |tops: &mut u32, place: i32| {
        let higher = *tops >> place << place;
        *tops ^= (higher & higher.wrapping_neg()) | 1 << place;
        u32::from(higher != 0)
    };
    let mut rows = [0; 12];
    let mut columns = [0; 12];
    let mut count = 0;
    for (at, tile) in board.placed() {
        let cell = board.cell(at);
        let home = board.cell(tile - 1);
        if cell.y == home.y {
            count += covers_a_pile(&mut rows[cell.y as usize], home.x);
        }
        if cell.x == home.x {
            count += covers_a_pile(&mut columns[cell.x as usize], home.y);
        }
    }
    count
}
