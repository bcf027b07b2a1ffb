//! The explanation of a decision: action values, the path, and the dangers.

use itertools::Itertools;

use super::controller::Controller;
use super::router::{Pose, ticks};
use crate::agent::Trace;
use crate::games::cave::agents::overlays::{gem_order, way};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{EXIT, GEM, ROCK, WALL};
use crate::games::cave::{Action, Cave};
use crate::model::{Cell, Direction, Game};
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::record::Recorder;

/// The most states that the search behind one action's value may take. No decision depends on it.
const STATES_A_VALUE: u64 = 50_000;
/// How far from the avatar dangers are marked, in cells.
const SIGHT: i32 = 4;

impl Controller<'_, '_> {
    pub fn report(&mut self, action: Action) {
        self.turn.estimate(self.ticks_left().into());
        self.turn.warn_if_used(&self.router.fallback);
        if self.turn.is_watched() {
            let mut trace = self.trace(action);
            let has_route = self.route.is_some();
            self.turn.explain(|slot| {
                // A search whose route was dropped would not explain this action.
                trace.search = slot.search.take().filter(|_| has_route);
                *slot = trace;
            });
        }
    }

    /// The gems that would meet the quota, in order.
    fn gems_needed(&self) -> impl Iterator<Item = Spot> {
        let gems = self.memory.gems.iter().copied();
        let lying = gems.filter(|&gem| self.state.has(gem, GEM));
        lying.take(self.cave.remaining(self.state) as usize)
    }

    /// The path's ticks, and then the Manhattan distance and a turn for each further gem and the
    /// exit.
    fn ticks_left(&self) -> u32 {
        let (walked, from) = match &self.route {
            Some(route) => (ticks(&route.path), route.goal),
            None => (0, self.state.avatar()),
        };
        let stops = [from]
            .into_iter()
            .chain(self.gems_needed())
            .chain(self.state.spots_with(EXIT))
            .dedup();
        let legs = stops
            .tuple_windows()
            .map(|(from, to)| self.cave.layout.distance(from, to) + 1);
        walked + legs.sum::<u32>()
    }

    fn trace(&self, played: Action) -> Trace {
        let mut trace = Trace {
            diagram: Some(self.memory.machine.diagram()),
            ..Trace::default()
        };
        trace.caption(
            "The cost of the path that begins each way. The least is played, unless it is unsafe.",
        );
        let help = "Neighbours that fail a danger check. Point at one for the reason.";
        let mut refused = Overlay::new("Unsafe step", Ink::Red, Glyph::Cross, help);
        for action in Action::ALL {
            let budget = &mut self.turn.budget.aside(STATES_A_VALUE);
            let danger = self.checks.action(action, budget);
            let (value, mut label) = self.value(action);
            if let Some(danger) = danger.filter(|_| action != played)
                && label != Some("blocked")
            {
                label = Some(danger.reason());
                if let Action::Go(direction) = action {
                    let cell = self.cave.avatar(self.state).step(direction);
                    refused.push(refused.glyph_at(cell).hint(danger.reason()));
                }
            }
            trace.labelled_value(Cave::letter(action), value, label.map(str::to_owned));
        }
        let layout = self.cave.layout;
        if let Some(route) = &self.route {
            trace.figure("Path", format!("{} ticks", ticks(&route.path)));
            let cells = route.path.iter().map(|pose| layout.cell(pose.spot));
            let help = "The path to the wanted gem or the exit.";
            trace.overlay(way("Path", help, cells));
        }
        self.show_obstacles(&mut trace);
        trace.overlay(gem_order(self.gems_needed().map(|gem| layout.cell(gem))));
        trace.overlay(refused);
        trace
    }

    /// The cost of the path that begins with `action`, or why there is none.
    fn value(&self, action: Action) -> (Option<f64>, Option<&'static str>) {
        let direction = match action {
            Action::Go(direction) => direction,
            Action::Pickaxe => return (None, Some("never needed")),
            Action::Wait => return (None, Some("only with no path")),
        };
        let next = self.cave.layout.step(self.state.avatar(), direction);
        let mut budget = self.turn.budget.aside(STATES_A_VALUE);
        let rest = match &self.route {
            Some(route) if route.goal == next => Some(0),
            _ if !self.router.is_passable(next) => return (None, Some("blocked")),
            Some(route) => {
                let (from, off) = (Pose::new(next, direction), Recorder::off());
                let search = self.router.search(from, route.goal, &mut budget, &off);
                search.cost()
            }
            None => return (None, Some("open")),
        };
        let avatar = Pose::of_avatar(self.state);
        let first_step = self.router.step_cost(avatar, direction);
        match rest {
            Some(rest) => (Some(f64::from(first_step + rest)), None),
            None if budget.is_exhausted() => (None, Some("too far to tell")),
            None => (None, Some("no path")),
        }
    }

    fn show_obstacles(&self, trace: &mut Trace) {
        let layout = self.cave.layout;
        let avatar = self.cave.avatar(self.state);
        let around = (-SIGHT..=SIGHT)
            .cartesian_product(-SIGHT..=SIGHT)
            .map(|(x, y)| Cell::new(avatar.x + x, avatar.y + y));
        let help = "Nearby cells that a monster or a falling rock makes unsafe.";
        let mut danger = Overlay::new("Danger", Ink::Red, Glyph::Triangle, help);
        for cell in around {
            if cell == avatar || self.state.has(layout.spot(cell), WALL | ROCK) {
                continue;
            }
            let monsters = self.cave.monsters(self.state);
            let nearest = monsters.map(|(monster, _)| monster.manhattan(cell)).min();
            let is_exposed = || {
                let is_unsafe = |&way: &Direction| self.checks.is_near_monster(cell, way);
                Direction::ALL.into_iter().filter(is_unsafe).count() > 2
            };
            if matches!(nearest, Some(1 | 2)) && is_exposed() {
                danger.push(danger.glyph_at(cell).hint("a monster is near"));
            } else if self.checks.is_under_falling_rock(layout.spot(cell)) {
                danger.push(danger.glyph_at(cell).hint("a rock is about to fall here"));
            }
        }
        let spots = (0..layout.spots()).filter(|&spot| self.router.avoided[spot]);
        let help = "Cells that cost more, since digging them would free a monster.";
        let avoided = Overlay::new("Avoided", Ink::Orange, Glyph::Frame, help).hidden();
        trace.overlay(avoided.given().cells(spots.map(|spot| layout.cell(spot))));
        if !self.memory.banned.is_empty() {
            let cells = self.memory.banned.iter().map(|&spot| layout.cell(spot));
            let help = "Cells given up on the way to the exit.";
            let banned = Overlay::new("Banned", Ink::Pink, Glyph::Diamond, help);
            trace.overlay(banned.given().cells(cells));
        }
        trace.overlay(danger);
    }
}
