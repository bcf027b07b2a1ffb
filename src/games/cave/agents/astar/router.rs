//! Paths through the cave as it is on this tick.

use arrayvec::ArrayVec;

use super::options::Options;
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, GEM, Monster, ROCK, SHADOW, SOLID, WALL};
use crate::games::cave::{Cave, State};
use crate::model::Direction;
use crate::params::formula::Fallback;
use crate::search::Budget;
use crate::search::astar::Search;
use crate::search::record::{Label, Recorder};
use crate::search::weighted::weighted_astar;

/// A node of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub spot: Spot,
    pub facing: Direction,
    /// Whether the step here reached a goal. Under a rock it does so without moving the avatar.
    pub is_goal: bool,
}

impl Pose {
    pub fn new(spot: Spot, facing: Direction) -> Self {
        Self {
            spot,
            facing,
            is_goal: false,
        }
    }

    pub fn of_avatar(state: &State) -> Self {
        Self::new(state.avatar(), state.facing())
    }
}

/// The ticks that it takes to walk `path`.
pub(super) fn ticks(path: &[Pose]) -> u32 {
    path.windows(2)
        .map(|pair| 1 + u32::from(pair[0].facing != pair[1].facing))
        .sum()
}

pub(super) struct Router<'a> {
    pub cave: &'a Cave,
    pub state: &'a State,
    pub options: Options<'a>,
    /// Walls and rocks, and when secure the cells under rocks.
    barriers: u8,
    /// Monsters and banned cells.
    pub threats: Vec<Spot>,
    /// The same, as a flag for each spot.
    occupied: Vec<bool>,
    /// The cells whose digging would open a monster's pocket.
    pub avoided: Vec<bool>,
    /// The cells within two steps of a monster that is not in a pocket.
    wary: Vec<bool>,
    /// Where the avatar can walk to. It saves making searches that would fail.
    reached: Vec<bool>,
    pub fallback: Fallback,
}

impl<'a> Router<'a> {
    pub fn new(
        cave: &'a Cave,
        state: &'a State,
        options: Options<'a>,
        secure: bool,
        banned: &[Spot],
    ) -> Self {
        let layout = cave.layout;
        let barriers = if secure {
            WALL | ROCK | SHADOW
        } else {
            WALL | ROCK
        };
        let monsters = || state.living_monsters().map(Monster::spot);
        let threats = Vec::from_iter(monsters().chain(banned.iter().copied()));
        let occupied = layout.mask(threats.iter().copied());
        let reached = layout.flood([state.avatar()], |spot| {
            !state.has(spot, barriers) && !occupied[spot]
        });

        let is_open = |spot| !state.has(spot, SOLID | SHADOW);
        let outside = layout.flood([state.avatar()], is_open);
        let pockets = layout.flood(monsters().filter(|&spot| !outside[spot]), is_open);
        let mut avoided = vec![false; layout.spots()];
        for inside in (0..layout.spots()).filter(|&spot| pockets[spot]) {
            for spot in layout.neighbours(inside) {
                avoided[spot] = state.has(spot, DIRT | GEM);
            }
        }
        let mut wary = vec![false; layout.spots()];
        let loose = monsters().filter(|&spot| outside[spot]);
        let next_to_loose = loose.flat_map(|spot| layout.neighbours(spot));
        for near in next_to_loose.filter(|&near| !state.has(near, WALL)) {
            wary[near] = true;
            for further in layout.neighbours(near) {
                wary[further] |= is_open(near);
            }
        }
        Self {
            cave,
            state,
            options,
            barriers,
            threats,
            occupied,
            avoided,
            wary,
            reached,
            fallback: Fallback::default(),
        }
    }

    pub fn is_passable(&self, spot: Spot) -> bool {
        !self.state.has(spot, self.barriers) && !self.occupied[spot]
    }

    /// Why no path goes through `spot`, unless it is passable or plainly a wall.
    fn refusal(&self, spot: Spot) -> Option<&'static str> {
        if self.is_passable(spot) || self.state.has(spot, WALL) {
            None
        } else if self.state.has(spot, ROCK) {
            Some("a rock")
        } else if self.state.has(spot, self.barriers) {
            Some("under a rock")
        } else if self.state.has_monster(spot) {
            Some("a monster")
        } else {
            Some("given up as too dangerous")
        }
    }

    /// Whether a path can end at `spot`. Dirt or a gem can be walked at even where it cannot be
    /// entered.
    fn can_end_at(&self, spot: Spot) -> bool {
        self.is_passable(spot) || self.state.has(spot, DIRT | GEM) && !self.occupied[spot]
    }

    pub fn has_path_to(&self, goal: Spot) -> bool {
        let sides = self.cave.layout.neighbours(goal);
        self.can_end_at(goal) && sides.iter().any(|&side| self.reached[side])
    }

    /// Whether there would be a path to one of `goals` if the monsters and the bans were out of the
    /// way.
    pub fn has_path_but_for_monsters(&self, goals: &[Spot]) -> bool {
        let layout = self.cave.layout;
        let reached = layout.flood([self.state.avatar()], |spot| {
            !self.state.has(spot, self.barriers)
        });
        let is_beside = |goal| layout.neighbours(goal).iter().any(|&side| reached[side]);
        goals
            .iter()
            .any(|&goal| reached[goal] || self.state.has(goal, GEM) && is_beside(goal))
    }

    /// What the step from `from` in `direction` costs, with its turn.
    pub fn step_cost(&self, from: Pose, direction: Direction) -> u32 {
        let next = self.cave.layout.step(from.spot, direction);
        self.options.step_cost
            + self.options.turn_cost * u32::from(direction != from.facing)
            + self.options.avoid_cost * u32::from(self.avoided[next])
            + self.options.wary_cost * u32::from(self.wary[next])
    }

    /// `penalty` says which spots are goals, and what ending at each adds to the cost.
    pub fn successors(
        &self,
        from: Pose,
        penalty: impl Fn(Spot) -> Option<u32>,
    ) -> ArrayVec<(Pose, u32), 8> {
        let mut successors = ArrayVec::new();
        for facing in Direction::ALL {
            let spot = self.cave.layout.step(from.spot, facing);
            let cost = self.step_cost(from, facing);
            if let Some(penalty) = penalty(spot)
                && self.can_end_at(spot)
            {
                let goal = Pose {
                    spot,
                    facing,
                    is_goal: true,
                };
                successors.push((goal, cost + penalty));
            }
            if self.is_passable(spot) {
                successors.push((Pose::new(spot, facing), cost));
            }
        }
        successors
    }

    /// The successors in a search for one goal, through which no path goes on.
    pub fn steps_towards(
        &self,
        from: Pose,
        goal: Spot,
    ) -> impl Iterator<Item = (Pose, u32)> + use<> {
        let all = self.successors(from, |spot| (spot == goal).then_some(0));
        all.into_iter()
            .filter(move |(next, _)| next.is_goal || next.spot != goal)
    }

    /// A* from `from` to `goal`.
    pub fn search(
        &self,
        from: Pose,
        goal: Spot,
        budget: &mut Budget,
        recorder: &Recorder,
    ) -> Search<Pose, f64> {
        let layout = self.cave.layout;
        let estimate = |&pose: &Pose| self.fallback.or(self.estimate(pose, goal), f64::MAX);
        let label = |facing: Direction, spot| Label::new(facing.letter()).on(layout.cell(spot));
        let successors = |&pose: &Pose| {
            for facing in Direction::ALL.into_iter().filter(|_| recorder.is_on()) {
                let next = layout.step(pose.spot, facing);
                if let Some(reason) = self.refusal(next).filter(|_| next != goal) {
                    recorder.refuse(label(facing, next), reason);
                }
            }
            self.steps_towards(pose, goal)
        };
        let mut observer =
            recorder.observer::<Pose, ()>(budget, |edge| label(edge.to.facing, edge.to.spot));
        let is_goal = |pose: &Pose| pose.is_goal;
        let estimate = (self.options.weight, estimate);
        weighted_astar(from, successors, estimate, is_goal, &mut observer)
    }
}
