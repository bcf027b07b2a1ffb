//! Shortest solutions by IDA*.

use super::heuristics::linear_conflict;
use super::level::{Format, Problem};
use super::patterns::{Patterns, upright};
use super::tiles::{Children, Slide};
use super::{Board, Puzzle};
use crate::model::Error;
use crate::run::{Solvable, Solving};
use crate::search::idastar::{Branch, Search, Walk, idastar};
use crate::search::{Budget, Observer, Progress};

/// A walk that computes each board's estimate from scratch.
struct Plain<E> {
    board: Board,
    estimate: E,
}

impl<E: FnMut(&Board) -> u32> Walk for Plain<E> {
    type Move = Slide;
    type Children = Children;

    #[inline]
    fn children(&mut self, last: Option<Slide>) -> Children {
        let slides = self.board.slides_after(last);
        slides
            .map(|slide| (slide, (self.estimate)(&self.board.after(slide.to))))
            .collect()
    }

    fn play(&mut self, step: Slide) {
        self.board.slide(step.to);
    }

    fn undo(&mut self, step: Slide) {
        self.board.slide(step.from);
    }

    fn is_goal(&self) -> bool {
        self.board.is_solved()
    }
}

pub(super) fn search(
    board: Board,
    mut estimate: impl FnMut(&Board) -> u32,
    observer: &mut impl Observer<(), Branch<Slide>>,
) -> Search<Slide> {
    let first = estimate(&board);
    idastar(Plain { board, estimate }, first, observer)
}

/// The fewest moves for `board`, if a search of some hundredths of a second finds them. On 3 x 3 it
/// always does.
pub(super) fn quick_optimum(board: Board) -> Option<u32> {
    search(board, linear_conflict, &mut Budget::new(200_000))
        .moves
        .map(|moves| moves.len() as u32)
}

impl Puzzle {
    /// The fewest moves from the start, where they are known.
    pub(super) fn optimum(&self) -> Option<u32> {
        *self
            .optimum
            .get_or_init(|| quick_optimum(self.goal.board(self.start)))
    }
}

impl Solvable for Puzzle {
    const SETUP_RULES: &'static [&'static str] = &["size", "scramble"];

    /// Gives each board with the length of its shortest solution, however long that takes to find.
    fn solve(solving: &mut Solving<'_>) -> Result<(), Error> {
        let format = Format::new(&solving.rules)?;
        solving.answer_each(
            |line| format.stands_alone(line),
            |text, notes| format.problems(text, notes),
            |&Problem { tiles, goal }, progress| {
                format!("{tiles} {}", fewest_moves(goal.board(tiles), progress))
            },
        )
    }
}

pub(super) fn fewest_moves(board: Board, progress: &Progress) -> usize {
    let board = upright(&board);
    // An easy board is not worth waiting for the tables.
    let mut moves = search(board, linear_conflict, &mut Budget::new(2000)).moves;
    if moves.is_none() {
        let patterns = Patterns::shared(&board, &Progress::default());
        let patterns = patterns.expect("nothing cancels the building");
        let mut budget = Budget::watched(u64::MAX, progress.clone());
        moves = patterns.search(board, &mut budget).moves;
    }
    moves
        .expect("a solvable board is solved when nothing stops the search")
        .len()
}
