//! The features of the agent's two formulas: A*'s heuristic, and the cost of a gem in the gem order.

use super::router::{Pose, Router};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::SHADOW;
use crate::model::{Cell, Direction};
use crate::params::formula::{Formula, Language, Preset, Undefined, features};

/// The distance to a monster that is not there.
const FAR: u32 = 1000;

features! {
    enum Quantity {
        /// What the way would cost in an empty cave: its steps and its turns, each at its cost.
        Distance = distance,
        /// dx + dy.
        Manhattan = manhattan,
        /// The length of the straight line.
        Euclidean = euclidean,
        /// The columns between the two ends of the way.
        Columns = dx,
        /// The rows between the two ends of the way.
        Rows = dy,
        /// The turns that the way would need in an empty cave: 0, 1 or 2.
        Turns = turns,
        /// The rocks in the rectangle that has the two ends of the way as its corners.
        RocksBetween = rocks_between,
        /// The rocks within r cells of the cell that is rated.
        Rocks = rocks(r),
        /// 1 if a rock lies directly above the cell that is rated, else 0.
        UnderRock = under_rock,
        /// The monsters within r cells of the cell that is rated.
        Monsters = monsters(r),
        /// The Manhattan distance from the cell that is rated to the nearest monster; else 1000.
        NearestMonster = nearest_monster,
        /// What the parameters rock_penalty and monster_penalty_1 to 3 add for the cell that is rated.
        Penalty = penalty,
    }
}

const ZERO: Preset = Preset::new("zero", "0", "Nothing is added to the cost of the path.");

pub(super) static HEURISTICS: Language = Language::new(Quantity::FEATURES).with_presets(&[
    Preset::new(
        "distance",
        "distance",
        "The steps and turns that an empty cave would need.",
    ),
    Preset::new("manhattan", "manhattan", "The steps alone."),
    ZERO,
]);

pub(super) static GEM_COSTS: Language = Language::new(Quantity::FEATURES).with_presets(&[
    Preset::new(
        "penalty",
        "penalty",
        "Puts off the gems that lie under a rock or near a monster.",
    ),
    ZERO,
]);

impl Router<'_> {
    /// A*'s estimate of the cost from `pose` to `goal`.
    #[inline]
    pub fn estimate(&self, pose: Pose, goal: Spot) -> Result<f64, Undefined> {
        match pose.is_goal {
            true => Ok(0.0),
            false => self.evaluate(self.options.heuristic, pose, goal, pose.spot),
        }
    }

    /// What `gem` adds to the cost of the path to it from `pose`, to the nearest whole number.
    pub fn gem_cost(&self, pose: Pose, gem: Spot) -> i64 {
        // Far above any path's cost, and far below an overflow.
        const MOST: f64 = 1e9;
        let cost = self.evaluate(self.options.gem_cost, pose, gem, gem);
        self.fallback.or(cost, MOST).clamp(-MOST, MOST).round() as i64
    }

    /// If not, a gem's cost need be worked out only once.
    pub fn gem_cost_depends_on_the_way(&self) -> bool {
        use Quantity::*;
        let is_of_the_gem = |feature| {
            matches!(
                Quantity::ALL[feature],
                Rocks | UnderRock | Monsters | NearestMonster | Penalty
            )
        };
        self.options
            .gem_cost
            .uses(|feature| !is_of_the_gem(feature))
    }

    /// The value of `formula` for the way from `pose` to `goal`, one of whose ends is `rated`.
    #[inline]
    fn evaluate(
        &self,
        formula: &Formula,
        pose: Pose,
        goal: Spot,
        rated: Spot,
    ) -> Result<f64, Undefined> {
        let (layout, state, options) = (self.cave.layout, self.state, self.options);
        let [from, to] = [pose.spot, goal].map(|spot| layout.cell(spot));
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let turns = || {
            let is_needed = |way: Direction| from.step(way).manhattan(to) < dx + dy;
            let ways = Direction::ALL.into_iter();
            ways.filter(|&way| way != pose.facing && is_needed(way))
                .count() as u32
        };
        let rocks = || state.rock_spots().map(|rock| layout.cell(rock));
        let monsters = || {
            let spots = state.living_monsters().map(|monster| monster.spot());
            spots.map(|spot| layout.distance(spot, rated))
        };
        formula.evaluate(|feature, arguments| {
            let is_near = |&distance: &u32| f64::from(distance) <= arguments[0];
            let count = match Quantity::ALL[feature] {
                Quantity::Distance => (dx + dy) * options.step_cost + turns() * options.turn_cost,
                Quantity::Manhattan => dx + dy,
                Quantity::Euclidean => return f64::from(dx * dx + dy * dy).sqrt(),
                Quantity::Columns => dx,
                Quantity::Rows => dy,
                Quantity::Turns => turns(),
                Quantity::RocksBetween => {
                    let is_between =
                        |rock: &Cell| from.manhattan(*rock) + rock.manhattan(to) == dx + dy;
                    rocks().filter(is_between).count() as u32
                }
                Quantity::Rocks => {
                    let distances = rocks().map(|rock| rock.manhattan(layout.cell(rated)));
                    distances.filter(is_near).count() as u32
                }
                Quantity::UnderRock => state.has(rated, SHADOW).into(),
                Quantity::Monsters => monsters().filter(is_near).count() as u32,
                Quantity::NearestMonster => monsters().min().unwrap_or(FAR),
                Quantity::Penalty => self.penalty(rated),
            };
            count.into()
        })
    }

    /// A banned cell counts as a monster.
    fn penalty(&self, spot: Spot) -> u32 {
        let distances = self
            .threats
            .iter()
            .map(|&threat| self.cave.layout.distance(threat, spot));
        let for_monster = match distances.min() {
            Some(0 | 1) => self.options.monster_penalty_1,
            Some(2) => self.options.monster_penalty_2,
            Some(3) => self.options.monster_penalty_3,
            _ => 0,
        };
        for_monster + self.options.rock_penalty * u32::from(self.state.has(spot, SHADOW))
    }
}
