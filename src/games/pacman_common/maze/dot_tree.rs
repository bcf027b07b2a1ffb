//! The `dot_tree` feature of both Pac-Man games, memoised over the states of one search.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Maze, MstFinder, Spot, Spots};

/// The most dots that a tree spans, which bounds what a state costs in the largest mazes.
const MAX_SPANNED: usize = 1000;

/// The length of the dots' minimum spanning tree. It spans the [`MAX_SPANNED`] dots that are
/// nearest to where the search began, and each other dot adds 1.
pub(crate) struct DotTree<'a> {
    maze: &'a Maze,
    root: (Spot, &'a Spots),
    /// The dots that the tree may span. They are chosen lazily, since most formulas do not ask.
    spanned: Option<Vec<Spot>>,
    finder: MstFinder<'a>,
    lengths: FxHashMap<u64, u32>,
}

impl<'a> DotTree<'a> {
    /// For the states that follow one in which Pac-Man is at `from` and `dots` are left.
    pub fn new(maze: &'a Maze, from: Spot, dots: &'a Spots) -> Self {
        Self {
            maze,
            root: (from, dots),
            spanned: None,
            finder: MstFinder::new(maze),
            lengths: FxHashMap::default(),
        }
    }

    /// The length for `dots`. Two calls with the same `hash` must have the same dots.
    pub fn length(&mut self, dots: &Spots, hash: u64) -> u32 {
        if let Some(&length) = self.lengths.get(&hash) {
            return length;
        }
        let spanned = self.spanned_among(dots);
        let length = dots.len() - spanned.len() as u32 + self.finder.length(spanned.into_iter());
        self.lengths.insert(hash, length);
        length
    }

    /// The pairs of `dots` that the tree joins.
    pub fn branches(&mut self, dots: &Spots) -> Vec<(Spot, Spot)> {
        let spanned = self.spanned_among(dots);
        self.finder.branches(spanned.into_iter())
    }

    fn spanned_among(&mut self, dots: &Spots) -> Vec<Spot> {
        let spanned = self.spanned.get_or_insert_with(|| {
            let (from, dots) = self.root;
            self.maze
                .distances(from)
                .nearest_first(dots)
                .take(MAX_SPANNED)
                .sorted()
                .collect()
        });
        spanned
            .iter()
            .copied()
            .filter(|dot| dots.contains(dot.index()))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_beyond_the_nearest_thousand_add_one_each() {
        let maze = Maze::new(100, &[true; 10_000]);
        let chequers = maze
            .spots()
            .filter(|&spot| (maze.cell(spot).x + maze.cell(spot).y) % 2 == 0);
        let dots = Spots::new(maze.area(), chequers.map(Spot::index));
        let length = DotTree::new(&maze, Spot(0), &dots).length(&dots, 0);
        assert_eq!(length, 2 * 999 + 4000);
    }
}
