//! The three safety checks made before every step, and two more for traps that lie further ahead.

use super::options::Options;
use crate::games::cave::agents::reachability::has_way_out;
use crate::games::cave::agents::risk::{Expectimax, ticks_to_impact};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, GEM, ROCK, SHADOW, SOLID};
use crate::games::cave::{Action, Cave, State};
use crate::model::{Cell, Direction};
use crate::search::Budget;

/// The most monsters whose draws are simulated together. Each multiplies the work by four.
const SIMULATED_MONSTERS: usize = 4;
/// The same limit for the longer `foresight` search.
const FORESEEN_MONSTERS: usize = 2;

/// Why an action is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Danger {
    Monster,
    Simulation,
    Rock,
    RockOverhead,
    Cornered,
    ShutIn,
}

impl Danger {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Monster => "a monster is near",
            Self::Simulation => "it can die in simulation",
            Self::Rock => "a rock is about to fall there",
            Self::RockOverhead => "a rock is about to fall here",
            Self::Cornered => "it could be cornered",
            Self::ShutIn => "falling rocks would close the way",
        }
    }
}

/// A cell of the pattern, as steps to the side of the cell entered and steps beyond it.
type Offset = (i32, i32);

/// Where a monster makes a step unsafe: always, or if one of the cells listed with it is dug out.
///
/// ```text
/// . . 0 . .
/// . 1 2 3 .
/// 4 5 V 6 7      a step from A to V
/// . 8 A 9 .
/// ```
const PATTERN: [(Offset, &[Offset]); 11] = [
    ((0, 0), &[]),
    ((0, 1), &[]),
    ((-1, 0), &[]),
    ((1, 0), &[]),
    ((-1, -1), &[]),
    ((1, -1), &[]),
    ((-1, 1), &[(0, 1), (-1, 0)]),
    ((1, 1), &[(0, 1), (1, 0)]),
    ((0, 2), &[(0, 1)]),
    ((-2, 0), &[(-1, 0)]),
    ((2, 0), &[(1, 0)]),
];

pub(super) struct Checks<'a> {
    pub cave: &'a Cave,
    pub state: &'a State,
    pub options: Options<'a>,
    /// The chance of being cornered that is tolerated.
    pub accepted_risk: f32,
}

impl<'a> Checks<'a> {
    pub fn new(cave: &'a Cave, state: &'a State, options: Options<'a>) -> Self {
        Self {
            cave,
            state,
            options,
            accepted_risk: 0.0,
        }
    }

    /// A search for the risk of dying within `foresight` ticks.
    pub fn foresight(&self) -> Expectimax<'a> {
        let ticks = self.options.foresight;
        Expectimax::new(self.cave, self.state, ticks, FORESEEN_MONSTERS)
    }

    /// The first check that `action` fails, for the cell that it heads for and the one that it
    /// stays in.
    pub fn action(&self, action: Action, budget: &mut Budget) -> Option<Danger> {
        let (avatar, facing) = (self.state.avatar(), self.state.facing());
        let stays = action != Action::Go(facing) || self.cave.is_blocked_ahead(self.state);
        let danger = match action {
            Action::Go(direction) => self.step(direction, budget),
            Action::Pickaxe | Action::Wait if self.can_kill(action, budget) => {
                Some(Danger::Simulation)
            }
            Action::Pickaxe | Action::Wait => self.trap(action, budget),
        };
        let is_crushed = || stays && self.is_under_falling_rock(avatar);
        danger.or_else(|| is_crushed().then_some(Danger::RockOverhead))
    }

    /// The first check that the neighbour in `direction` fails.
    pub fn step(&self, direction: Direction, budget: &mut Budget) -> Option<Danger> {
        let next = self.cave.layout.step(self.state.avatar(), direction);
        if self.is_near_monster(self.cave.layout.cell(next), direction) {
            Some(Danger::Monster)
        } else if self.can_kill(Action::Go(direction), budget) {
            Some(Danger::Simulation)
        } else if self.is_under_falling_rock(next) {
            Some(Danger::Rock)
        } else {
            self.trap(Action::Go(direction), budget)
        }
    }

    fn trap(&self, action: Action, budget: &mut Budget) -> Option<Danger> {
        if self.options.check_simulation && self.options.foresight > 0 {
            let mut expectimax = self.foresight();
            let risk = expectimax.risk(action, budget);
            let mut is_safer = |other| expectimax.risk(other, budget) < risk;
            if risk > self.accepted_risk && Action::ALL.into_iter().any(&mut is_safer) {
                return Some(Danger::Cornered);
            }
        }
        self.closes_the_way(action, budget)
            .then_some(Danger::ShutIn)
    }

    /// Whether `action` loses the last chance to survive the falling rocks and still have a
    /// rock-safe path to a win.
    pub fn closes_the_way(&self, action: Action, budget: &mut Budget) -> bool {
        if !(self.options.secure && self.options.keep_exit) {
            return false;
        }
        let now = self.state.without_monsters();
        let next = self.cave.after(&now, action);
        let has_falling_rocks = !now.is_still() || !next.is_still();
        has_falling_rocks
            && !has_way_out(self.cave, next, budget)
            && has_way_out(self.cave, now, budget)
    }

    /// Whether the pattern forbids entering `cell` while heading in `direction`.
    pub fn is_near_monster(&self, cell: Cell, direction: Direction) -> bool {
        let (dx, dy) = direction.offset();
        let spot = |(side, beyond): Offset| {
            self.cave.layout.spot(Cell::new(
                cell.x + beyond * dx - side * dy,
                cell.y + beyond * dy + side * dx,
            ))
        };
        let is_dug_out = |&offset: &Offset| !self.state.has(spot(offset), SOLID | ROCK);
        let mut exposed = PATTERN
            .iter()
            .filter(|(_, ways)| ways.is_empty() || ways.iter().any(is_dug_out));
        let has_monster = |offset| self.state.has_monster(spot(offset));
        self.options.check_monsters && exposed.any(|&(offset, _)| has_monster(offset))
    }

    fn can_kill(&self, action: Action, budget: &mut Budget) -> bool {
        if !self.options.check_simulation {
            return false;
        }
        let ticks = self.options.simulated_ticks;
        let mut expectimax = Expectimax::new(self.cave, self.state, ticks, SIMULATED_MONSTERS);
        expectimax.risk(action, budget) > 0.0
    }

    /// A rock that rests on the dirt or gem at `spot` is not falling, and walking at it is
    /// harmless.
    pub fn is_under_falling_rock(&self, spot: Spot) -> bool {
        let is_support = self.state.has(spot, DIRT | GEM) && self.state.has(spot, SHADOW);
        let is_imminent = |ticks| ticks <= self.options.rock_ticks;
        self.options.check_rocks
            && !is_support
            && ticks_to_impact(self.state, spot).is_some_and(is_imminent)
    }
}
