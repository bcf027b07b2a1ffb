//! Minimum spanning trees of spots, in maze distance.
//!
//! A breadth-first search grows a Voronoi region from each spot at once, and two regions are joined
//! where they first touch (Mehlhorn, 1988). That gives the edges in Kruskal's order, with no table
//! of distances, and stops after the tree's longest edge.

use super::{Maze, Spot};

#[derive(Clone, Copy, Default)]
struct Claim {
    /// Which call of [`MstFinder::grow`] made the claim, so that claims need no clearing between
    /// calls.
    round: u32,
    /// The nearest of the spots, as an index into their list.
    owner: u16,
    steps: u16,
}

/// Working memory for measuring many trees in one maze.
pub(crate) struct MstFinder<'a> {
    maze: &'a Maze,
    round: u32,
    claims: Vec<Claim>,
    queue: Vec<Spot>,
    /// A union-find forest over the spots' indices.
    parents: Vec<u16>,
    /// Owners whose regions meet in the next layer.
    later: Vec<(u16, u16)>,
}

impl<'a> MstFinder<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self {
            maze,
            round: 0,
            claims: Vec::new(),
            queue: Vec::new(),
            parents: Vec::new(),
            later: Vec::new(),
        }
    }

    /// The length of the minimum spanning tree of `spots`, or of the minimum spanning forest if
    /// walls separate them.
    pub fn length(&mut self, spots: impl Iterator<Item = Spot>) -> u32 {
        let mut length = 0;
        self.grow(spots, |_, _, steps| length += steps);
        length
    }

    /// The pairs of spots that the tree joins.
    pub fn branches(&mut self, spots: impl Iterator<Item = Spot>) -> Vec<(Spot, Spot)> {
        let mut branches = Vec::new();
        self.grow(spots, |from, to, _| branches.push((from, to)));
        branches
    }

    fn grow(&mut self, spots: impl Iterator<Item = Spot>, mut branch: impl FnMut(Spot, Spot, u32)) {
        self.round += 1;
        self.claims.resize(self.maze.area(), Claim::default());
        let Self {
            maze,
            round,
            claims,
            queue,
            parents,
            later,
        } = self;
        let round = *round;
        queue.clear();
        parents.clear();
        for spot in spots {
            let owner = queue.len() as u16;
            claims[spot.index()] = Claim {
                round,
                owner,
                steps: 0,
            };
            parents.push(owner);
            queue.push(spot);
        }
        let mut trees = queue.len();
        // Adds an edge between two owners, unless it would close a cycle.
        let mut join = |queue: &[Spot], trees: &mut usize, from: u16, to: u16, length: u32| {
            if unite(parents, from, to) {
                *trees -= 1;
                branch(queue[usize::from(from)], queue[usize::from(to)], length);
            }
        };
        let mut layer = 0..queue.len();
        while trees > 1 && !layer.is_empty() {
            let steps = claims[queue[layer.start].index()].steps;
            for index in layer.clone() {
                let spot = queue[index];
                let owner = claims[spot.index()].owner;
                for next in maze.neighbours(spot) {
                    let claim = &mut claims[next.index()];
                    if claim.round != round {
                        *claim = Claim {
                            round,
                            owner,
                            steps: steps + 1,
                        };
                        queue.push(next);
                    } else if claim.steps > steps {
                        later.push((owner, claim.owner));
                    } else if claim.steps == steps && claim.owner < owner {
                        join(
                            queue,
                            &mut trees,
                            owner,
                            claim.owner,
                            2 * u32::from(steps) + 1,
                        );
                    }
                }
            }
            for (first, second) in later.drain(..) {
                join(queue, &mut trees, first, second, 2 * u32::from(steps) + 2);
            }
            layer = layer.end..queue.len();
        }
    }
}

/// Union-find's union, with path halving. Says whether the two were in different sets.
#[inline]
fn unite(parents: &mut [u16], first: u16, second: u16) -> bool {
    let mut root = |mut member: u16| {
        while parents[usize::from(member)] != member {
            parents[usize::from(member)] = parents[usize::from(parents[usize::from(member)])];
            member = parents[usize::from(member)];
        }
        member
    };
    let first = root(first);
    let second = root(second);
    parents[usize::from(first.max(second))] = first.min(second);
    first != second
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use pathfinding::undirected::kruskal::kruskal;

    use super::*;
    use crate::model::{Chance, Dice};

    #[test]
    fn the_length_is_that_of_kruskals_tree_over_all_pairs() {
        for seed in 0..200 {
            let dice = &mut Dice::new(seed);
            let maze = Maze::new(11, &(0..99).map(|_| dice.below(3) > 0).collect_vec());
            let sparseness = 1 + dice.below(9);
            let spots = maze
                .spots()
                .filter(|&spot| maze.is_open(spot) && dice.below(sparseness) == 0)
                .collect_vec();
            let pairs =
                itertools::iproduct!(&spots, &spots).map(|(&a, &b)| (a, b, maze.distances(a)[b]));
            let pairs = pairs
                .filter(|pair| pair.2 != Maze::UNREACHABLE)
                .collect_vec();
            let expected: u32 = kruskal(&pairs).map(|branch| u32::from(branch.2)).sum();
            let length = MstFinder::new(&maze).length(spots.into_iter());
            assert_eq!(length, expected, "seed {seed}");
        }
    }
}
