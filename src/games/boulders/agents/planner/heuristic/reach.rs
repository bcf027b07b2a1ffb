//! A breadth-first search from the player, over the map as it stands.

use super::bitboard::Bitboard;
use super::planes::{Kind, Planes};
use crate::games::boulders::layout::{Layout, Spot};
use crate::games::boulders::{Boulders, Element};
use crate::model::{Chance, Dice, Direction};

/// This bounds the time and memory that a winding path takes in a very large cave.
const MOST_LAYERS: usize = 1024;

pub struct Reach<const N: usize> {
    /// The cells within 0 steps, within 1, and so on.
    within: Vec<Bitboard<N>>,
    /// Steps across an edge of the cave, as the bits that they go from and to.
    wrapping_steps: Vec<(usize, usize)>,
}

impl<const N: usize> Reach<N> {
    pub fn new(cave: &Boulders, planes: &Planes<N>) -> Self {
        let layout = &cave.layout;
        let steps = itertools::iproduct!(0..layout.spots(), Direction::ALL);
        let wrapping =
            steps.filter(|&(spot, direction)| !layout.contains(layout.cell(spot).step(direction)));
        let ends = wrapping.map(|(spot, direction)| [spot, layout.step(spot, direction)]);
        let open = ends.filter(|ends| {
            ends.iter()
                .all(|&end| cave.start.cells[end] != Element::Steel)
        });
        Self {
            within: Vec::new(),
            wrapping_steps: open
                .map(|[from, to]| (planes.bit(from), planes.bit(to)))
                .collect(),
        }
    }

    /// Searches until it has reached an exit and `wanted` diamonds, or else all that it can. Gives
    /// the number of layers.
    pub fn search(&mut self, planes: &Planes<N>, player: Spot, wanted: i32) -> usize {
        let open = planes.open - planes.obstacles;
        let (boulders, air) = (planes[Kind::Boulder], planes.air);
        let (leftwards, rightwards) = (
            open | (boulders & air.right()),
            open | (boulders & air.left()),
        );
        let exit_neighbours = planes[Kind::Exit].dilated();
        let mut reached = Bitboard::of(planes.bit(player));
        self.within.clear();
        loop {
            self.within.push(reached);
            // Counting is slow, so this is not asked at every step.
            if self.within.len().is_multiple_of(8)
                && (reached & exit_neighbours).any()
                && (reached & planes.diamonds).count() >= wanted
            {
                break;
            }
            let vertical = (reached.up() | reached.down()) & open;
            let mut added =
                (vertical | (reached.left() & leftwards) | (reached.right() & rightwards))
                    - reached;
            for &(from, to) in &self.wrapping_steps {
                if reached.has(from) && open.has(to) && !reached.has(to) && !added.has(to) {
                    added.toggle(to);
                }
            }
            if !added.any() || self.within.len() == MOST_LAYERS {
                break;
            }
            reached |= added;
        }
        self.within.len()
    }

    pub fn all(&self) -> Bitboard<N> {
        self.within[self.within.len() - 1]
    }

    /// The steps to the nearest of `targets`.
    pub fn distance(&self, targets: &Bitboard<N>) -> Option<usize> {
        let distance = self
            .within
            .partition_point(|&reached| !(reached & *targets).any());
        (distance < self.within.len()).then_some(distance)
    }

    /// One of `targets` that is at most `slack` steps further away than the nearest.
    pub fn pick(&self, targets: &Bitboard<N>, slack: usize, dice: &mut Dice) -> Option<usize> {
        let limit = (self.distance(targets)? + slack).min(self.within.len() - 1);
        (self.within[limit] & *targets).pick(dice)
    }

    /// Fills `path` with a shortest one to `target`, last step first. `dice` settle ties.
    pub fn path_to(
        &self,
        target: Spot,
        layout: &Layout,
        planes: &Planes<N>,
        dice: &mut Dice,
        path: &mut Vec<Direction>,
    ) {
        let distance = self
            .within
            .partition_point(|reached| !reached.has(planes.bit(target)));
        let mut spot = target;
        path.clear();
        for nearer in self.within[..distance].iter().rev() {
            let is_boulder = planes[Kind::Boulder].has(planes.bit(spot));
            let first = dice.below(4) as usize;
            let directions = (first..first + 4).map(|index| Direction::ALL[index % 4]);
            let mut possible = directions
                .filter(|way| !is_boulder || matches!(way, Direction::Left | Direction::Right));
            let Some(back) = possible.find(|&back| nearer.has(planes.bit(layout.step(spot, back))))
            else {
                return path.clear();
            };
            path.push(back.opposite());
            spot = layout.step(spot, back);
        }
    }
}
