//! The chance of dying soon after an action, by expectimax on the true rules.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, Fate, GEM, Monster, ROCK, SHADOW, SOLID, UNITS, WALL};
use crate::games::cave::{Action, Cave, State, gravity};
use crate::model::hash::{StateHasher, hash};
use crate::model::{Direction, Game};
use crate::search::Budget;

/// While a rock is falling towards the avatar, the search always looks at least this many ticks
/// further, for up to [`OVERTIME`] past its horizon. This is a quiescence search: without it, the
/// horizon effect would hide the danger of a slow rock.
const IN_VIEW: u32 = 3;
pub(super) const OVERTIME: u32 = 12;
/// The most monsters that a search allows for.
pub(super) const MOST_MONSTERS: usize = 5;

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

/// Up to `count` of the monsters that could come to the avatar within `horizon` ticks.
pub(super) fn nearest(cave: &Cave, state: &State, horizon: u32, count: usize) -> Vec<Monster> {
    let distance = |monster: &Monster| cave.layout.distance(monster.spot(), state.avatar());
    let near = state
        .living_monsters()
        .filter(|monster| distance(monster) <= horizon + 1);
    near.sorted_by_key(distance).take(count).collect()
}

/// The risks of the actions in one state, for an avatar that from then on only tries to stay alive.
pub(super) struct Expectimax<'a> {
    cave: &'a Cave,
    root: State,
    horizon: u32,
    overtime: u32,
    is_all_or_nothing: bool,
    /// The transposition table: risks by the hash of a state.
    known: FxHashMap<u64, f32>,
    /// States whose allocations can be used again.
    spare: Vec<State>,
    /// Working memory of [`Expectimax::can_be_bitten`].
    reached: Vec<Spot>,
}

impl<'a> Expectimax<'a> {
    /// Looks `horizon` ticks ahead, at no more than the `monsters` nearest monsters.
    pub fn new(cave: &'a Cave, state: &State, horizon: u32, monsters: usize) -> Self {
        let near = nearest(cave, state, horizon, monsters);
        Self::among(cave, state, &near, (horizon, OVERTIME))
    }

    /// Looks `horizon` ticks ahead at the monsters `near`, and up to `overtime` more under a rock.
    pub fn among(
        cave: &'a Cave,
        state: &State,
        near: &[Monster],
        (horizon, overtime): (u32, u32),
    ) -> Self {
        let mut near = near.to_vec();
        let mut root = state.with_monsters(|monster| {
            // Equal monsters can share a cell, so each that is kept uses up one entry.
            let Some(index) = near.iter().position(|&kept| kept == monster) else {
                return false;
            };
            near.remove(index);
            true
        });
        // Rocks fall straight down, so those in far columns cannot matter, and are not simulated.
        let column = cave.avatar(state).x as usize;
        let is_far = |other: &usize| other.abs_diff(column) > horizon as usize + 1;
        for far in (0..cave.layout.width).filter(is_far) {
            gravity::put_to_sleep(&mut root.head, far);
        }
        Self {
            cave,
            root,
            horizon,
            overtime,
            is_all_or_nothing: false,
            known: FxHashMap::default(),
            spare: Vec::new(),
            reached: Vec::new(),
        }
    }

    /// The same search, giving 1 for any risk at all. It is much quicker, since it can stop at the
    /// first death.
    pub fn all_or_nothing(self) -> Self {
        Self {
            is_all_or_nothing: true,
            ..self
        }
    }

    /// The probability of dying within the horizon, or by a rock that is then falling. Once
    /// `budget` is spent, it looks no further than the action's own tick.
    pub fn risk(&mut self, action: Action, budget: &mut Budget) -> f32 {
        let root = self.root.clone();
        self.after(&root, action, self.horizon, 0, f32::INFINITY, budget)
    }

    /// A chance node: the mean risk over the monsters' random directions. It stops early on
    /// reaching `bound`. `dug` is a hash of the cells cleared since the root.
    fn after(
        &mut self,
        state: &State,
        action: Action,
        ticks: u32,
        dug: u64,
        bound: f32,
        budget: &mut Budget,
    ) -> f32 {
        let choices = self.draws(state);
        let outcomes: usize = choices.iter().map(ArrayVec::len).product();
        let ahead = self.cave.layout.step(state.avatar(), state.facing());
        let mut next = self.spare.pop().unwrap_or_else(|| state.clone());
        let mut risk = 0.0;
        for outcome in 0..outcomes {
            next.clone_from(state);
            let mut digits = outcome;
            let mut monsters = choices.iter();
            let mut chance = 1.0;
            self.cave.step(&mut next, action, &mut |_| {
                let draws = monsters.next().expect("each monster draws once");
                let (direction, its_chance) = draws[digits % draws.len()];
                digits /= draws.len();
                chance *= its_chance;
                direction as u32
            });
            let may_go_on = budget.spend();
            if next.is_dead() {
                risk += chance;
            } else if may_go_on && ticks > 1 && next.head.fate == Fate::Playing {
                let has_dug = state.has(ahead, DIRT | GEM) && !next.has(ahead, DIRT | GEM);
                let dug = if has_dug { dug ^ hash(ahead) } else { dug };
                risk += chance * self.least(&mut next, ticks - 1, dug, budget);
            }
            if self.is_all_or_nothing && risk > 0.0 {
                risk = 1.0;
            }
            if risk >= bound.min(1.0) {
                break;
            }
        }
        self.spare.push(next);
        risk
    }

    /// For each monster that picks a direction on this tick, its distinct outcomes with their
    /// probabilities. Blocked directions all leave it in place, so they are merged, unless the
    /// avatar is near enough to dig them open.
    fn draws(&self, state: &State) -> ArrayVec<ArrayVec<(Direction, f32), 4>, MOST_MONSTERS> {
        const DIGGING_REACH: u32 = 3;
        let layout = self.cave.layout;
        let of_monster = |monster: Monster| {
            let is_far = layout.distance(monster.spot(), state.avatar()) > DIGGING_REACH;
            let barriers = if is_far { SOLID } else { WALL };
            let mut draws = ArrayVec::<_, 4>::new();
            let mut blocked = None;
            for direction in Direction::ALL {
                if state.has(layout.step(monster.spot(), direction), barriers) {
                    let place = *blocked.get_or_insert(draws.len());
                    if let Some((_, chance)) = draws.get_mut(place) {
                        *chance += 0.25;
                        continue;
                    }
                }
                draws.push((direction, 0.25));
            }
            draws
        };
        let drawing = state
            .living_monsters()
            .filter(|_| state.head.monsters_draw());
        drawing.map(of_monster).collect()
    }

    /// Whether a monster could come to bite an avatar that stays where it is for `ticks`.
    fn can_be_bitten(&mut self, state: &State, ticks: u32) -> bool {
        let barriers = if state.is_still() {
            SOLID | SHADOW
        } else {
            SOLID
        };
        let reached = &mut self.reached;
        reached.clear();
        reached.push(state.avatar());
        let mut layer = 0..1;
        for _ in 0..ticks {
            for index in layer.clone() {
                for next in self.cave.layout.neighbours(reached[index]) {
                    if state.has_monster(next) {
                        return true;
                    }
                    if !state.has(next, barriers) && !reached.contains(&next) {
                        reached.push(next);
                    }
                }
            }
            layer = layer.end..reached.len();
        }
        false
    }

    /// A choice node: the risk of the safest action. Monsters too far away to reach the avatar in
    /// time are removed from the state.
    fn least(&mut self, state: &mut State, ticks: u32, dug: u64, budget: &mut Budget) -> f32 {
        let layout = self.cave.layout;
        let avatar = state.avatar();
        let is_under_rock = ticks_to_impact(state, avatar).is_some();
        let has_time = state.tick() - self.root.tick() < self.horizon + self.overtime;
        let ticks = if is_under_rock && has_time {
            ticks.max(IN_VIEW)
        } else {
            ticks
        };
        let is_drawing = state.head.monsters_draw();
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
                // The old heading no longer matters, and clearing it gives more hits in the
                // transposition table.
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
        // Where the other rocks have come to rest follows from what was dug.
        for column in gravity::awake_columns(state.head.awake) {
            state.rocks()[self.cave.rocks_of(column)].hash(&mut key);
        }
        if let Some(&risk) = self.known.get(&key.finish()) {
            return risk;
        }

        if !is_under_rock && !self.can_be_bitten(state, ticks) {
            self.known.insert(key.finish(), 0.0);
            return 0.0;
        }

        // Move ordering: one safe action ends the loop, so the likeliest go first, which are away
        // from the monster and need no turn.
        let room = |direction| {
            nearest.map_or(0, |(_, monster)| {
                layout.distance(monster, layout.step(avatar, direction))
            })
        };
        let mut directions = Direction::ALL;
        directions.sort_by_key(|&direction| {
            let turns = direction != state.facing();
            (std::cmp::Reverse(room(direction)), turns)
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
        assert_eq!(risk(shaft, "NNNNN", 'N', 4), 1.0);
        assert_eq!(risk(shaft, "NNNNN", 'L', 4), 0.0);
    }
}
