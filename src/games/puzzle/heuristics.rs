//! The names that the puzzle's formulas may use, and measuring them.

use Quantity::*;

use super::Board;
use super::patterns::Patterns;
use crate::params::formula::{Feature, Formula, Language, Preset, Undefined};
use crate::search::check::ROUNDING_ERROR;
use crate::search::{Progress, log_scaled};

/// What a feature measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Misplaced,
    Manhattan,
    Conflicts,
    PatternMoves,
    WrongRow,
    WrongColumn,
    Inversions,
    BlankDistance,
    Size,
}

const FEATURES: [(Quantity, Feature); 9] = [
    (
        Misplaced,
        Feature::new("misplaced", &[], "The tiles that are not at home."),
    ),
    (
        Manhattan,
        Feature::new(
            "manhattan",
            &[],
            "The rows and columns between each tile and its home, summed.",
        ),
    ),
    (
        Conflicts,
        Feature::new(
            "conflicts",
            &[],
            "The tiles that must leave their home row or column to let others by.",
        ),
    ),
    (
        PatternMoves,
        Feature::new(
            "patterns",
            &[],
            "The moves that each group of tiles needs on its own, summed.",
        ),
    ),
    (
        WrongRow,
        Feature::new("wrong_row", &[], "The tiles outside their home row."),
    ),
    (
        WrongColumn,
        Feature::new("wrong_column", &[], "The tiles outside their home column."),
    ),
    (
        Inversions,
        Feature::new(
            "inversions",
            &[],
            "The pairs of tiles in the wrong order, reading row by row.",
        ),
    ),
    (
        BlankDistance,
        Feature::new(
            "blank_distance",
            &[],
            "The rows and columns between the blank and its home.",
        ),
    ),
    (Size, Feature::new("size", &[], "The cells along a row.")),
];

const LINEAR_CONFLICT: &str = "manhattan + 2 * conflicts";

/// Every preset is admissible.
pub(super) static LANGUAGE: Language = Language {
    features: &Feature::all_of(&FEATURES),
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
    /// A preset's value, with no formula to interpret.
    shortcut: Option<fn(&Board) -> u32>,
    patterns: Option<&'static Patterns>,
    /// Why the formula had no value, if that has happened.
    pub undefined: Option<Undefined>,
    /// Whether a value has been past [`Heuristic::LARGEST_EXACT`].
    pub has_compressed: bool,
}

impl<'a> Heuristic<'a> {
    /// Greater values are compressed, so that g + h fits the searches' whole numbers.
    pub const LARGEST_EXACT: f64 = 1e6;

    /// Gives `None` if cancelled while the pattern databases are built.
    pub fn new(formula: &'a Formula, board: &Board, progress: &Progress) -> Option<Self> {
        let shortcut: Option<fn(&Board) -> u32> = match formula.text().trim() {
            "misplaced" => Some(Board::misplaced),
            "manhattan" => Some(Board::manhattan),
            LINEAR_CONFLICT => Some(linear_conflict),
            _ => None,
        };
        let patterns = if uses(formula, PatternMoves) {
            Some(Patterns::shared(board, progress)?)
        } else {
            None
        };
        Some(Self {
            formula,
            shortcut,
            patterns,
            undefined: None,
            has_compressed: false,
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

    /// The value as searches use it: 0 at the goal, and rounded up, since moves come whole.
    #[inline]
    pub fn estimate(&mut self, board: &Board) -> u32 {
        match (self.shortcut, self.plain_patterns()) {
            (Some(shortcut), _) => shortcut(board),
            (_, Some(patterns)) => patterns.estimate(board),
            _ if board.is_solved() => 0,
            _ => {
                let value = match self.value(board) {
                    Ok(value) => {
                        self.has_compressed |= value > Self::LARGEST_EXACT;
                        value
                    }
                    Err(undefined) => {
                        self.undefined = Some(undefined);
                        f64::INFINITY
                    }
                };
                // The conversion turns a negative value into 0.
                (log_scaled(value, Self::LARGEST_EXACT) - ROUNDING_ERROR).ceil() as u32
            }
        }
    }

    fn measure(&self, board: &Board, feature: usize) -> u32 {
        let cells_and_homes = board
            .placed()
            .map(|(at, tile)| (board.cell(at), board.cell(tile - 1)));
        match FEATURES[feature].0 {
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

fn uses(formula: &Formula, quantity: Quantity) -> bool {
    formula.uses(|feature| FEATURES[feature].0 == quantity)
}

pub(super) fn linear_conflict(board: &Board) -> u32 {
    board.manhattan() + 2 * conflicts(board)
}

/// In each line, the tiles that belong to it, less the most of them that are already in order.
fn conflicts(board: &Board) -> u32 {
    // Patience sorting: a line's bits are the tops of its piles, one for each tile that may stay.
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
