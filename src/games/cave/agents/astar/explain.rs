//! What a decision shows of itself.

use itertools::Itertools;

use super::decision::{Decision, Route};
use super::router::{Pose, ticks};
use crate::agent::{ActionValue, Trace};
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

impl Decision<'_, '_> {
    pub fn report(&mut self, action: Action) {
        self.turn.estimate(self.ticks_left().into());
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
        let lying = self
            .memory
            .gems
            .iter()
            .copied()
            .filter(|&gem| self.state.has(gem, GEM));
        lying.take(self.cave.remaining(self.state) as usize)
    }

    /// The path's ticks, and then the Manhattan distance and a turn for each further gem and the
    /// exit.
    fn ticks_left(&self) -> u32 {
        let (walked, from) = self
            .route
            .as_ref()
            .map_or((0, self.state.avatar()), |route| {
                (ticks(&route.path), route.goal)
            });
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
        let mut refused = Overlay::new(
            "Unsafe step",
            Ink::Red,
            Glyph::Cross,
            "Neighbours that fail a danger check. Point at one for the reason.",
        );
        for action in Action::ALL {
            let danger = self
                .checks
                .action(action, &mut self.turn.budget.aside(STATES_A_VALUE))
                .filter(|_| action != played);
            let (value, mut label) = self.value(action);
            if let Some(danger) = danger
                && label != Some("blocked")
            {
                label = Some(danger.reason());
                if let Action::Go(direction) = action {
                    let cell = self.cave.avatar(self.state).step(direction);
                    refused.push(refused.glyph_at(cell).hint(danger.reason()));
                }
            }
            trace.values.push(ActionValue {
                action: Cave::letter(action),
                value,
                label: label.map(str::to_owned),
            });
        }
        if let Some(route) = &self.route {
            self.show_route(route, &mut trace);
        }
        self.show_obstacles(&mut trace);
        trace.overlay(gem_order(
            self.gems_needed().map(|gem| self.cave.layout.cell(gem)),
        ));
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
            Some(route) => self
                .router
                .search(
                    Pose::new(next, direction),
                    route.goal,
                    &mut budget,
                    &Recorder::off(),
                )
                .cost(),
            None => return (None, Some("open")),
        };
        let first_step = self
            .router
            .step_cost(Pose::of_avatar(self.state), direction);
        match rest {
            Some(rest) => (Some(f64::from(first_step + rest)), None),
            None if budget.is_exhausted() => (None, Some("too far to tell")),
            None => (None, Some("no path")),
        }
    }

    fn show_route(&self, route: &Route, trace: &mut Trace) {
        trace.figure("Path", format!("{} ticks", ticks(&route.path)));
        let cells = route
            .path
            .iter()
            .map(|pose| self.cave.layout.cell(pose.spot));
        trace.overlay(way(
            "Path",
            "The path to the wanted gem or the exit.",
            cells,
        ));
    }

    fn show_obstacles(&self, trace: &mut Trace) {
        let layout = self.cave.layout;
        let avatar = self.cave.avatar(self.state);
        let around = (-SIGHT..=SIGHT)
            .cartesian_product(-SIGHT..=SIGHT)
            .map(|(x, y)| Cell::new(avatar.x + x, avatar.y + y));
        let mut danger = Overlay::new(
            "Danger",
            Ink::Red,
            Glyph::Triangle,
            "Nearby cells that a monster or a falling rock makes unsafe.",
        );
        for cell in around {
            if cell == avatar || self.state.has(layout.spot(cell), WALL | ROCK) {
                continue;
            }
            let nearest = self
                .cave
                .monsters(self.state)
                .map(|monster| monster.0.manhattan(cell))
                .min();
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
        let avoided = self
            .router
            .avoided
            .iter()
            .positions(|&is_avoided| is_avoided)
            .map(|spot| layout.cell(spot));
        let help = "Cells that cost more, since digging them would free a monster.";
        trace.overlay(
            Overlay::new("Avoided", Ink::Orange, Glyph::Frame, help)
                .hidden()
                .given()
                .cells(avoided),
        );
        let banned = self.memory.banned.iter().map(|&spot| layout.cell(spot));
        let help = "Cells given up on the way to the exit.";
        if !self.memory.banned.is_empty() {
            trace.overlay(
                Overlay::new("Banned", Ink::Pink, Glyph::Diamond, help)
                    .given()
                    .cells(banned),
            );
        }
        trace.overlay(danger);
    }
}
