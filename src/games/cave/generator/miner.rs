//! A random walk that digs through a cave without monsters, on the true rules.
//!
//! The miner moves only while every rock is at rest, so any cell that is not under a rock is safe.
//! He drops a rock by digging under it from the side, and then waits for it to land.

use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, SHADOW, WALL};
use crate::games::cave::{Action, Cave, State};
use crate::model::{Cell, Chance, Dice, Direction, Game};

/// How many steps away he looks for a cell for the exit.
const EXIT_STEPS: usize = 70;
/// How many cells he tries to dig before he gives up.
const TRIES: usize = 12;
/// A dig that leaves him fewer cells than this to walk on has shut him in.
const LEAST_ROOM: usize = 30;

#[derive(Clone)]
pub(super) struct Miner<'a> {
    cave: &'a Cave,
    state: State,
    pub actions: Vec<Action>,
}

/// The cells that he can walk to, nearest first, each with the step that enters it.
struct Walks {
    spots: Vec<Spot>,
    last_step: Vec<Option<Direction>>,
}

impl<'a> Miner<'a> {
    pub fn new(cave: &'a Cave) -> Option<Self> {
        let mut miner = Self {
            cave,
            state: cave.start(),
            actions: Vec::new(),
        };
        miner.play(Action::Wait)?;
        Some(miner)
    }

    pub fn has_dug(&self, cell: Cell) -> bool {
        !self.state.has(self.cave.layout.spot(cell), DIRT)
    }

    /// Digs a cell of dirt within `steps`, half the time one under a rock, and gives it. He first
    /// drops a rock if that opens new ground.
    pub fn dig_somewhere(&mut self, steps: usize, dice: &mut Dice) -> Option<Cell> {
        let room = self.room();
        let opened = (0..TRIES).find_map(|_| {
            let (miner, _) = self.after_dig(steps, true, dice)?;
            (miner.room() > room + 2).then_some(miner)
        });
        if let Some(miner) = opened {
            *self = miner;
        }
        let room = self.room();
        let (miner, dug) = (0..TRIES).find_map(|_| {
            let (miner, dug) = self.after_dig(steps, dice.below(2) == 0, dice)?;
            (miner.room() >= LEAST_ROOM.max(room * 3 / 4)).then_some((miner, dug))
        })?;
        *self = miner;
        Some(self.cave.layout.cell(dug))
    }

    /// Walks to the dirt that is farthest from `cell`, and gives its cell.
    pub fn walk_far_from(&mut self, cell: Cell) -> Option<Cell> {
        let layout = self.cave.layout;
        let walks = self.walks(EXIT_STEPS);
        let dirt = walks.spots.iter().filter(|&&at| self.state.has(at, DIRT));
        let farthest = *dirt.max_by_key(|&&spot| layout.cell(spot).manhattan(cell))?;
        self.walk(&walks, farthest)?;
        Some(layout.cell(farthest))
    }

    /// A copy of the miner after digging a random cell, and that cell.
    fn after_dig(
        &self,
        steps: usize,
        is_under_rock: bool,
        dice: &mut Dice,
    ) -> Option<(Self, Spot)> {
        let layout = self.cave.layout;
        let walks = self.walks(steps);
        let wanted = if is_under_rock { DIRT | SHADOW } else { DIRT };
        let sides = itertools::iproduct!(&walks.spots, [Direction::Left, Direction::Right]);
        let places: Vec<_> = sides
            .map(|(&stand, way)| (stand, way, layout.step(stand, way)))
            .filter(|&(.., spot)| self.state.cells()[spot] & (DIRT | SHADOW) == wanted)
            .collect();
        if places.is_empty() {
            return None;
        }
        let (stand, way, spot) = dice.pick(&places);
        let mut miner = self.clone();
        miner.walk(&walks, stand)?;
        miner.go(way)?;
        Some((miner, spot))
    }

    fn room(&self) -> usize {
        self.walks(EXIT_STEPS).spots.len()
    }

    fn walks(&self, most_steps: usize) -> Walks {
        let layout = self.cave.layout;
        let start = self.state.avatar();
        let mut spots = vec![start];
        let mut last_step = vec![None; layout.spots()];
        let mut layer = 0..1;
        for _ in 0..most_steps {
            for (index, way) in itertools::iproduct!(layer.clone(), Direction::ALL) {
                let next = layout.step(spots[index], way);
                let is_new = next != start && last_step[next].is_none();
                if is_new && !self.state.has(next, WALL | SHADOW) {
                    last_step[next] = Some(way);
                    spots.push(next);
                }
            }
            layer = layer.end..spots.len();
        }
        Walks { spots, last_step }
    }

    fn walk(&mut self, walks: &Walks, mut spot: Spot) -> Option<()> {
        let mut steps = Vec::new();
        while let Some(way) = walks.last_step[spot] {
            steps.push(way);
            spot = self.cave.layout.step(spot, way.opposite());
        }
        steps.into_iter().rev().try_for_each(|way| self.go(way))
    }

    fn go(&mut self, way: Direction) -> Option<()> {
        if self.state.facing() != way {
            self.play(Action::Go(way))?;
        }
        self.play(Action::Go(way))
    }

    /// Plays `action` and waits for the rocks to land. Gives `None` if the game ends meanwhile.
    fn play(&mut self, mut action: Action) -> Option<()> {
        loop {
            self.cave.step(&mut self.state, action, &mut |_| 0);
            self.actions.push(action);
            if self.cave.outcome(&self.state).is_some() {
                return None;
            }
            if self.state.is_still() {
                return Some(());
            }
            action = Action::Wait;
        }
    }
}
