//! The part of a large cave that is near the avatar, as a small cave of its own.

use itertools::iproduct;

use super::gravity::covered;
use super::layout::{Layout, Spot};
use super::state::{Head, Monster, ROCK, SHADOW, UNITS, WALL};
use super::{Cave, State};
use crate::model::Cell;

/// How many cells are kept on each side of the avatar. A turn takes a tick, so a random walk of 30
/// ticks hardly ever goes as far.
const REACH: i32 = 20;

impl Cave {
    /// A cave that starts as `state` is within [`REACH`] of the avatar, and has wall beyond.
    pub(super) fn cropped(&self, state: &State) -> Self {
        let avatar = self.avatar(state);
        let side = 2 * REACH + 1;
        let layout = Layout::new(side as usize, side as usize);
        let outer = |x, y| Cell::new(avatar.x - REACH + x, avatar.y - REACH + y);
        let inner = |spot: Spot| {
            let Cell { x, y } = self.layout.cell(spot);
            let cell = Cell::new(x - avatar.x + REACH, y - avatar.y + REACH);
            layout.contains(cell).then(|| layout.spot(cell))
        };
        let mut cells = vec![WALL; layout.spots()];
        for (x, y) in iproduct!(0..side, 0..side) {
            let flags = state.cells()[self.layout.spot(outer(x, y))];
            cells[layout.spot(Cell::new(x, y))] = flags & !(ROCK | SHADOW);
        }
        let rock = |&top: &u32| {
            let [upper, lower] = covered(top);
            inner(lower).and(Some(inner(upper)? as u32 * UNITS + top % UNITS))
        };
        let columns = (avatar.x - REACH).max(0) as usize..(avatar.x + REACH + 1) as usize;
        let [first, end] =
            [columns.start, columns.end].map(|x| self.first_rock[x.min(self.layout.width)]);
        let rocks = Vec::from_iter(state.rocks()[first..end].iter().filter_map(rock));
        let monster =
            |monster: Monster| Some(monster.moved(inner(monster.spot())?, monster.heading()));
        let head = Head {
            awake: Default::default(),
            avatar: layout.spot(Cell::new(REACH, REACH)) as u32,
            ..state.head
        };
        let monsters = state.monsters().filter_map(monster).collect();
        Self::assemble(layout, self.quota, head, cells, &rocks, monsters)
    }
}

#[cfg(test)]
mod tests {
    use crate::games::cave::tests::rocky;
    use crate::games::cave::{Action, Cave};
    use crate::model::{Dice, Game, Rules};

    #[test]
    fn the_surroundings_in_a_large_cave_are_small_and_play_as_it_does() {
        let cave = rocky(120);
        let (mut state, mut dice) = (cave.start(), Dice::new(0));
        for _ in 0..12 {
            let (part, mut near) = cave.surroundings(&state).unwrap();
            assert!(near.cells().len() < 2000 && near.rocks().len() < 700);
            for _ in 0..4 {
                let action = dice.pick(&Action::ALL);
                cave.step(&mut state, action, &mut |_| 0);
                part.step(&mut near, action, &mut |_| 0);
                let around = |cave: &Cave, state: &crate::games::cave::State| {
                    let spots = cave.layout.neighbours(state.avatar());
                    (
                        spots.map(|spot| state.cells()[spot]),
                        state.head.score,
                        state.head.fate,
                    )
                };
                assert_eq!(around(&cave, &state), around(&part, &near));
            }
        }
        assert!(rocky(40).surroundings(&rocky(40).start()).is_none());
    }
}
