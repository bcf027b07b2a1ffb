//! Computes the opening book, by solving every board of a few discs and keeping the bounds that
//! were costly on the way.
//!
//! Each proof goes to a log as soon as it is found, so that the work can stop and go on later.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::book::Book;
use super::bounds::Bounds;
use super::solver::{Proof, Solver};
use crate::games::connect_four::board::Board;
use crate::model::Error;
use crate::model::files::{self, Kind};
use crate::search::{Budget, Progress};

pub(crate) struct BookBuilder {
    solver: Solver,
    /// Each board's bounds, with the states that all its proofs took.
    proofs: IndexMap<u64, Proof>,
}

impl BookBuilder {
    pub const BOOK_FILE: Kind = Kind {
        name: "an opening book",
        recognises: |path| Book::is_packed(&files::head(path, 256 * files::MIB)),
    };
    pub const LOG_FILE: Kind = Kind {
        name: "a book's log",
        recognises: |path| {
            let start = files::head(path, files::MIB);
            let text = String::from_utf8_lossy(&start);
            text.trim().is_empty() || text.lines().any(|line| parse(line).is_some())
        },
    };

    /// A builder that goes on from `log`, with a table of about `table_bytes`.
    pub fn new(log: &str, table_bytes: u64) -> Result<Self, Error> {
        let mut builder = Self {
            solver: Solver::for_book(table_bytes),
            proofs: IndexMap::new(),
        };
        let lines = (1..).zip(log.lines());
        for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
            let proof = parse(line).ok_or_else(|| {
                Error::new("this is not a line of a book's log; remove it").at(number, 1)
            })?;
            builder.add(proof);
        }
        Ok(builder)
    }

    /// The boards to solve: all of up to `discs` that need a search, the emptiest first.
    pub fn openings(discs: u32) -> Vec<Opening> {
        let mut layer = vec![Board::default()];
        let mut openings = Vec::new();
        for _ in 0..=discs {
            let unsettled = layer
                .iter()
                .filter(|&&board| Bounds::immediate(board).exact().is_none());
            openings.extend(unsettled.copied().map(Opening));
            let children = layer
                .iter()
                .flat_map(|&board| board.open_columns().map(move |column| board.after(column)));
            // In this order consecutive boards are similar, and share many entries of the table.
            layer = children
                .filter(|child| !child.is_over())
                .unique_by(|&child| child.shared_key())
                .collect();
        }
        openings
    }

    /// Solves `opening`, unless `progress` is cancelled, and gives the log's new lines.
    pub fn solve(&mut self, Opening(board): Opening, progress: &Progress) -> String {
        let mut bounds = self.solver.without_search(board);
        if bounds.exact().is_some() {
            return String::new();
        }
        let budget = &mut Budget::watched(u64::MAX, progress.part());
        while bounds.exact().is_none()
            && let Some(narrower) = self.solver.narrow(board, bounds, budget)
        {
            bounds = narrower;
        }
        let mut proofs = self.solver.take_proofs();
        proofs.push(Proof {
            key: board.shared_key(),
            bounds,
            states: budget.spent(),
        });
        for &proof in &proofs {
            self.add(proof);
        }
        proofs.iter().map(|proof| format!("{proof}\n")).collect()
    }

    fn add(&mut self, proof: Proof) {
        self.solver.learn(proof);
        let total = self
            .proofs
            .entry(proof.key)
            .or_insert(Proof { states: 0, ..proof });
        total.bounds = total.bounds.and(proof.bounds);
        total.states = total.states.saturating_add(proof.states);
    }

    /// The file of a book of `entries` boards: the `openings`, and then the costliest others.
    pub fn pack(&self, openings: &[Opening], entries: usize) -> Vec<u8> {
        let openings = FxHashSet::from_iter(openings.iter().map(|board| board.0.shared_key()));
        let priority = |proof: &&Proof| Reverse((openings.contains(&proof.key), proof.states));
        let mut book = Book::default();
        let costliest_first = self.proofs.values().sorted_by_key(priority);
        for proof in costliest_first.take(entries) {
            book.add(proof.key, proof.bounds);
        }
        book.pack()
    }
}

/// A board that the book gives the exact score of.
#[derive(Clone, Copy)]
pub(crate) struct Opening(pub(super) Board);

impl Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { least, most } = self.bounds;
        write!(f, "{:x} {least} {most} {}", self.key, self.states)
    }
}

fn parse(line: &str) -> Option<Proof> {
    let (key, least, most, states) = line.split_whitespace().collect_tuple()?;
    let bounds = Bounds {
        least: least.parse().ok()?,
        most: most.parse().ok()?,
    };
    bounds.are_possible().then_some(Proof {
        key: u64::from_str_radix(key, 16).ok()?,
        bounds,
        states: states.parse().ok()?,
    })
}
