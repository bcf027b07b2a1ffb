//! Additive pattern databases (Korf and Felner, 2002).
//!
//! The tiles are split into disjoint groups. A group's table gives, for each placement of its
//! tiles, the fewest moves *of those tiles* that bring them home. No move counts in two groups, so
//! the sum is admissible. So is the sum for a mirror image that keeps the blank's home, and the
//! greater of the two is used.

mod build;
mod partition;
mod store;

use std::array::from_fn;

use parking_lot::Mutex;

pub(super) use self::partition::upright;
use self::partition::{MOST_GROUPS, Partition, Symmetry};
use super::Board;
use super::tiles::{Children, MOST_CELLS, SHAPES, Slide};
use crate::search::idastar::{Branch, Search, Walk, idastar};
use crate::search::{Observer, Progress};

/// A tile's digit in a table's index: its group, and what it adds to the index on each cell.
#[derive(Clone, Copy, Default)]
struct Digit {
    group: usize,
    worths: [u32; MOST_CELLS],
}

pub(super) struct Patterns {
    /// The blank's home on the boards that these are for.
    home: u8,
    partition: Partition,
    /// The groups' tables, end to end.
    moves: &'static [u8],
    /// Where each group's table starts.
    starts: Vec<u32>,
    /// Each tile's digit in two aspects: the board as it is, and mirrored.
    aspects: [[Digit; MOST_CELLS + 1]; 2],
}

impl Patterns {
    /// The one copy for boards of this shape whose blank has this home. Gives `None` if cancelled
    /// while it is built.
    pub fn shared(board: &Board, progress: &Progress) -> Option<&'static Self> {
        static SHARED: [Mutex<Vec<&Patterns>>; SHAPES] = [const { Mutex::new(Vec::new()) }; SHAPES];
        let mut built = SHARED[board.shape()].lock();
        if let Some(patterns) = built.iter().find(|other| other.home == board.home()) {
            return Some(patterns);
        }
        let (partition, symmetries) = Partition::of(board);
        let moves = match built.iter().find(|other| other.partition == partition) {
            Some(mirrored) => mirrored.moves,
            None => store::tables(partition, progress)?.leak(),
        };
        let patterns = Self::new(board.home(), partition, &symmetries, moves);
        built.push(Box::leak(Box::new(patterns)));
        built.last().copied()
    }

    fn new(home: u8, partition: Partition, symmetries: &[Symmetry], moves: &'static [u8]) -> Self {
        let mut starts = Vec::new();
        let mut start = 0;
        let mut aspects = [[Digit::default(); MOST_CELLS + 1]; 2];
        for (group, tiles) in partition.groups().iter().enumerate() {
            starts.push(start);
            start += partition.table_length(tiles) as u32;
            for (place, &tile) in (0..).zip(tiles) {
                for (digits, images) in aspects.iter_mut().zip(symmetries.iter().cycle()) {
                    // Under the symmetry, this digit belongs to the tile whose home maps onto this
                    // tile's.
                    let source = images
                        .iter()
                        .position(|&image| image + 1 == usize::from(tile));
                    let place_value = partition.area.pow(place);
                    let worth = |at| images.get(at).map_or(0, |image| image * place_value);
                    digits[source.expect("every cell is an image") + 1] = Digit {
                        group,
                        worths: from_fn(|at| worth(at) as u32),
                    };
                }
            }
        }
        Self {
            home,
            partition,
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
    pub fn search(
        &self,
        board: Board,
        observer: &mut impl Observer<(), Branch<Slide>>,
    ) -> Search<Slide> {
        let tracker = Tracker {
            patterns: self,
            board,
            readings: self.read(&board),
        };
        idastar(tracker, self.estimate(&board), observer)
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

/// A walk that updates its readings incrementally, and so looks up only the group of the tile that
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

    /// All the children are looked up before any is searched, so that their cache misses overlap.
    #[inline(always)]
    fn children(&mut self, last: Option<Slide>) -> Children {
        let mut children = Children::new();
        for slide in self.board.slides_after(last) {
            let (.., plain) = self.after(0, slide.to);
            let (.., mirrored) = self.after(1, slide.to);
            children.push((slide, plain.max(mirrored)));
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
