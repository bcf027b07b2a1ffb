//! Additive pattern databases (Korf and Felner, 2002).
//!
//! The tiles are split into groups. A group's table gives, for each placement of its tiles, the
//! fewest moves *of those tiles* that bring them home. No move counts in two groups, so the sum
//! never overestimates. Nor does the sum for the board mirrored in its main diagonal, and the
//! greater is used.

mod build;
mod partition;
mod store;

use std::array::from_fn;
use std::sync::OnceLock;

use parking_lot::Mutex;

use self::partition::{MOST_GROUPS, groups, table_length};
use super::board::{Board, MOST_CELLS};
use super::slide::{Children, Slide};
use crate::search::idastar::{Search, Walk, idastar};
use crate::search::{Budget, Progress};

/// Where a tile counts: its group, and what it adds to that group's index on each cell.
#[derive(Clone, Copy, Default)]
struct Digit {
    group: usize,
    worths: [u32; MOST_CELLS],
}

pub(super) struct Patterns {
    /// The groups' tables, end to end.
    moves: Vec<u8>,
    /// Where each group's table starts.
    starts: Vec<u32>,
    /// By tile, in two aspects: the board as it is, and mirrored.
    aspects: [[Digit; MOST_CELLS]; 2],
}

impl Patterns {
    /// The one copy for boards of this size. Gives `None` if cancelled while it is built.
    pub fn shared(side: usize, progress: &Progress) -> Option<&'static Self> {
        static SHARED: [(OnceLock<Patterns>, Mutex<()>); 3] =
            [const { (OnceLock::new(), Mutex::new(())) }; 3];
        let (patterns, builder) = &SHARED[side - 3];
        let _only_builder = builder.lock();
        if let Some(patterns) = patterns.get() {
            return Some(patterns);
        }
        let moves = store::tables(side, progress)?;
        Some(patterns.get_or_init(|| Self::new(side, moves)))
    }

    fn new(side: usize, moves: Vec<u8>) -> Self {
        let cells = side * side;
        let mirror = |at: usize| at % side * side + at / side;
        let mut starts = Vec::new();
        let mut start = 0;
        let mut aspects = [[Digit::default(); MOST_CELLS]; 2];
        for (group, tiles) in groups(side).iter().enumerate() {
            starts.push(start);
            start += table_length(side, tiles) as u32;
            for (place, &tile) in (0..).zip(*tiles) {
                let tile = usize::from(tile);
                let worths = |at: usize| (at * cells.pow(place)) as u32;
                aspects[0][tile] = Digit {
                    group,
                    worths: from_fn(worths),
                };
                // In the mirror, this tile's part is played by the one whose home is the image of
                // its own.
                aspects[1][mirror(tile - 1) + 1] = Digit {
                    group,
                    worths: from_fn(|at| worths(mirror(at))),
                };
            }
        }
        Self {
            moves,
            starts,
            aspects,
        }
    }

    pub fn estimate(&self, board: &Board) -> u32 {
        let [plain, mirrored] = self.read(board);
        plain.sum.max(mirrored.sum)
    }

    /// IDA* with these tables. It expands the nodes that a search by [`Patterns::estimate`] would.
    pub fn search(&self, board: Board, budget: &mut Budget) -> Search<Slide> {
        let tracker = Tracker {
            patterns: self,
            board,
            readings: self.read(&board),
        };
        idastar(tracker, self.estimate(&board), budget)
    }

    fn read(&self, board: &Board) -> [Reading; 2] {
        self.aspects.each_ref().map(|digits| {
            let mut indices = [0; MOST_GROUPS];
            indices[..self.starts.len()].copy_from_slice(&self.starts);
            for (at, tile) in board.placed() {
                let Digit { group, worths } = &digits[usize::from(tile)];
                indices[*group] += worths[usize::from(at)];
            }
            let used = &indices[..self.starts.len()];
            let sum = used.iter().map(|&index| self.look_up(index)).sum();
            Reading { indices, sum }
        })
    }

    #[inline]
    fn look_up(&self, index: u32) -> u32 {
        self.moves[index as usize].into()
    }
}

/// A board in one aspect: each group's index in the tables, and the sum of what they hold there.
struct Reading {
    indices: [u32; MOST_GROUPS],
    sum: u32,
}

/// A walk that keeps its readings up to date, and so looks only at the group of the tile that
/// moves.
struct Tracker<'a> {
    patterns: &'a Patterns,
    board: Board,
    readings: [Reading; 2],
}

impl Tracker<'_> {
    /// In one aspect, once the tile at `from` has slid into the blank: its group, that group's
    /// index, and the sum.
    #[inline(always)]
    fn after(&self, aspect: usize, from: u8) -> (usize, u32, u32) {
        let Digit { group, worths } =
            &self.patterns.aspects[aspect][usize::from(self.board.tile(from))];
        let reading = &self.readings[aspect];
        let old = reading.indices[*group];
        let new = old + worths[usize::from(self.board.blank())] - worths[usize::from(from)];
        (
            *group,
            new,
            reading.sum + self.patterns.look_up(new) - self.patterns.look_up(old),
        )
    }

    #[inline(always)]
    fn slide(&mut self, from: u8) {
        for aspect in 0..2 {
            let (group, index, sum) = self.after(aspect, from);
            self.readings[aspect].indices[group] = index;
            self.readings[aspect].sum = sum;
        }
        self.board.slide(from);
    }
}

impl Walk for Tracker<'_> {
    type Move = Slide;
    type Children = Children;

    /// All are looked up before any is judged, so that their cache misses overlap.
    #[inline(always)]
    fn children(&mut self, last: Option<Slide>) -> Children {
        let from = self.board.blank();
        let mut children = Children::new();
        for &(_, to) in self.board.exits() {
            if last.is_none_or(|last| last.from != to) {
                let (.., plain) = self.after(0, to);
                let (.., mirrored) = self.after(1, to);
                children.push((Slide { from, to }, plain.max(mirrored)));
            }
        }
        children
    }

    #[inline(always)]
    fn play(&mut self, step: Slide) {
        self.slide(step.to);
    }

    #[inline(always)]
    fn undo(&mut self, step: Slide) {
        self.slide(step.from);
    }

    fn is_goal(&self) -> bool {
        self.board.is_solved()
    }
}
