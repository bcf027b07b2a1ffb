//! The chance of dying soon after an action, by expectimax on the true rules.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, Fate, GEM, Monster, ROCK, SOLID, UNITS};
use crate::games::cave::{Action, Cave, State, gravity};
use crate::model::hash::{StateHasher, hash};
use crate::model::{Direction, Game};
use crate::search::Budget;

/// While a rock is falling towards the avatar, the search keeps at least this many ticks in view,
/// for up to [`OVERTIME`] past its horizon. A slow rock would otherwise hide that the only way out
/// is a gamble.
const IN_VIEW: u32 = 3;
const OVERTIME: u32 = 12;

/// How many ticks can pass before the one on which a falling rock would crush an avatar at `spot`.
/// It is `None` if there is no rock above, or something other than `spot` holds it up.
pub(super) fn ticks_to_impact(state: &State, spot: Spot) -> Option<u32> {
    let obstacle = (0..spot)
        .rev()
        .find(|&above| state.has(above, SOLID | ROCK))?;
    if state.has(obstacle, SOLID) {
        return None;
    }
    let edge = spot as u32 * UNITS;
    let rocks_above = state.rocks().partition_point(|&rock| rock < edge);
    let rock = state.rocks()[rocks_above.checked_sub(1)?];
    Some((edge - UNITS).saturating_sub(rock))
}

/// The risks of the actions in one state, for an avatar that from then on only tries to stay alive.
pub(super) struct Expectimax<'a> {
    cave: &'a Cave,
    root: State,
    horizon: u32,
    known: FxHashMap<u64, f32>,
    /// States whose allocations can be used again.
    spare: Vec<State>,
}

impl<'a> Expectimax<'a> {
    /// Looks `horizon` ticks ahead, at no more than the `monsters` nearest monsters.
    pub fn new(cave: &'a Cave, state: &State, horizon: u32, monsters: usize) -> Self {
        let distance = |monster: &Monster| cave.layout.distance(monster.spot(), state.avatar());
        let near = state
            .living_monsters()
            .filter(|monster| distance(monster) <= horizon + 1);
        let mut near = near.sorted_by_key(distance).take(monsters).collect_vec();
        let mut root = state.keeping(|monster| {
            // Equal monsters can share a cell, so each that is kept uses up one entry.
            let Some(index) = near.iter().position(|&kept| kept == monster) else {
                return false;
            };
            near.remove(index);
            true
        });
        // Rocks fall straight down, so those in far columns may as well hang where they are.
        let column = cave.avatar(state).x as usize;
        let is_far = |other: &usize| other.abs_diff(column) > horizon as usize + 1;
        for far in (0..cave.layout.width).filter(is_far) {
            gravity::put_to_sleep(&mut root.head, far);
        }
        Self {
            cave,
            root,
            horizon,
            known: FxHashMap::default(),
            spare: Vec::new(),
        }
    }

    /// The probability of dying within the horizon, or by a rock that is then falling. Once
    /// `budget` is spent, it looks no further than the action's own tick.
    pub fn risk(&mut self, action: Action, budget: &mut Budget) -> f32 {
        self.after(
            &self.root.clone(),
            action,
            self.horizon,
            0,
            f32::INFINITY,
            budget,
        )
    }

    /// The mean risk over what the monsters may draw. It stops early on reaching `bound`.
    /// `dug` is a hash of the cells cleared since the root.
    fn after(
        &mut self,
        state: &State,
        action: Action,
        ticks: u32,
        dug: u64,
        bound: f32,
        budget: &mut Budget,
    ) -> f32 {
        let drawing = if state.tick() % 2 == 1 {
            state.living_monsters().count()
        } else {
            0
        };
        let outcomes = 1_u32 << (2 * drawing);
        let ahead = self.cave.layout.step(state.avatar(), state.facing());
        let mut next = self.spare.pop().unwrap_or_else(|| state.clone());
        let mut risk = 0.0;
        for outcome in 0..outcomes {
            next.clone_from(state);
            let mut draws = outcome << 2;
            self.cave.step(&mut next, action, &mut |_| {
                draws >>= 2;
                draws & 3
            });
            let may_go_on = budget.spend();
            if next.is_dead() {
                risk += 1.0 / outcomes as f32;
            } else if may_go_on && ticks > 1 && next.head.fate == Fate::Playing {
                let has_dug = state.has(ahead, DIRT | GEM) && !next.has(ahead, DIRT | GEM);
                let dug = if has_dug { dug ^ hash(ahead) } else { dug };
                risk += self.least(&mut next, ticks - 1, dug, budget) / outcomes as f32;
            }
            if risk >= bound {
                break;
            }
        }
        self.spare.push(next);
        risk
    }

    /// The risk of the safest action. Monsters too far to reach an avatar that keeps away are
    /// forgotten.
    fn least(&mut self, state: &mut State, ticks: u32, dug: u64, budget: &mut Budget) -> f32 {
        let layout = self.cave.layout;
        let avatar = state.avatar();
        let is_under_rock = ticks_to_impact(state, avatar).is_some();
        let has_time = state.tick() - self.root.tick() < self.horizon + OVERTIME;
        let ticks = if is_under_rock && has_time {
            ticks.max(IN_VIEW)
        } else {
            ticks
        };
        let is_drawing = state.tick() % 2 == 1;
        let mut nearest: Option<(u32, Spot)> = None;
        let records = state.parts().monsters.iter_mut();
        for record in records.filter(|record| Monster(**record).is_alive()) {
            let monster = Monster(*record);
            let distance = layout.distance(monster.spot(), avatar);
            if distance > ticks + 1 {
                *record = monster.gone().moved(0, Direction::Up).0;
                continue;
            }
            if is_drawing {
                // The old heading no longer matters, and without it more states are the same.
                *record = monster.moved(monster.spot(), Direction::Up).0;
            }
            if nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, monster.spot()));
            }
        }
        if nearest.is_none() && !is_under_rock {
            return 0.0;
        }

        let mut key = StateHasher::default();
        (avatar, state.facing(), state.tick(), ticks, dug).hash(&mut key);
        for monster in state.monsters() {
            monster.0.hash(&mut key);
        }
        if !state.is_still() {
            state.rocks().hash(&mut key);
        }
        if let Some(&risk) = self.known.get(&key.finish()) {
            return risk;
        }

        // One safe action settles it, so the likeliest go first: away from the monster, with no
        // turn.
        let room = |direction| {
            nearest.map_or(0, |(_, monster)| {
                layout.distance(monster, layout.step(avatar, direction))
            })
        };
        let mut directions = Direction::ALL;
        directions.sort_by_key(|&direction| {
            (
                std::cmp::Reverse(room(direction)),
                direction != state.facing(),
            )
        });
        let mut least = 1.0_f32;
        for action in directions.map(Action::Go).into_iter().chain([Action::Wait]) {
            least = least.min(self.after(state, action, ticks, dug, least, budget));
            if least == 0.0 {
                break;
            }
        }
        self.known.insert(key.finish(), least);
        least
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cave::tests::{after, cave};

    fn risk(rows: &str, played: &str, action: char, horizon: u32) -> f32 {
        let cave = cave(rows, 1);
        Expectimax::new(&cave, &after(&cave, played, "U"), horizon, 3)
            .risk(Cave::action(action).unwrap(), &mut Budget::unlimited())
    }

    #[test]
    fn each_monster_next_door_bites_one_time_in_four() {
        assert_eq!(risk("e-Ac", "N", 'N', 1), 0.25);
        assert_eq!(risk("ecAc", "N", 'N', 1), 1.0 - 0.75 * 0.75);
    }

    #[test]
    fn a_rock_must_be_dodged_while_there_is_time_to_turn() {
        let shaft = "wow w-w eAw";
        assert_eq!(risk(shaft, "NNNN", 'N', 4), 0.0);
        assert_eq!(
            (risk(shaft, "NNNNN", 'N', 4), risk(shaft, "NNNNN", 'L', 4)),
            (1.0, 0.0)
        );
    }
}
