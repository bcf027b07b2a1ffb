//! One decision: the state machine changes stage until a stage returns an action.

use super::danger::Checks;
use super::memory::Memory;
use super::options::Options;
use super::router::{Pose, Router};
use super::stage::Stage;
use crate::agent::{Event, Turn};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{EXIT, GEM, ROCK};
use crate::games::cave::{Action, Cave, State};
use crate::model::{Direction, Game};
use crate::search::record::{Order, Positions, Style};

/// A search's work grows with the square of its path's length. So a path is kept while more than
/// this many steps of it are left, and the next few of them are passable.
const LONG_PATH: usize = 120;
const CHECKED_STEPS: usize = 8;

pub(super) struct Route {
    pub goal: Spot,
    /// At least two poses, of which the first is the avatar's.
    pub path: Vec<Pose>,
}

pub(super) struct Controller<'a, 'turn> {
    pub memory: &'a mut Memory,
    pub turn: &'a mut Turn<'turn, Cave>,
    pub cave: &'a Cave,
    pub state: &'a State,
    pub options: Options<'a>,
    pub checks: Checks<'a>,
    pub router: Router<'a>,
    /// The last route found.
    pub route: Option<Route>,
    /// Whether a pickup has yet to be dealt with.
    has_picked_up: bool,
    /// Whether the gem order is known to be up to date.
    is_ordered: bool,
}

impl<'a, 'turn> Controller<'a, 'turn> {
    pub fn new(
        memory: &'a mut Memory,
        turn: &'a mut Turn<'turn, Cave>,
        options: Options<'a>,
        has_picked_up: bool,
    ) -> Self {
        let cave = turn.game;
        let state = turn.state;
        let router = Router::new(cave, state, options, options.secure, &memory.banned);
        let checks = Checks::new(cave, state, options);
        Self {
            memory,
            turn,
            cave,
            state,
            options,
            checks,
            router,
            route: None,
            has_picked_up,
            is_ordered: false,
        }
    }

    /// The loop terminates: each cycle through the stages gives up a gem, and once all are given up
    /// the `Reactive` stage acts.
    pub fn decide(&mut self) -> Action {
        loop {
            let action = match self.memory.machine.stage {
                Stage::NeedObjective => self.choose_objective(),
                Stage::SettingPath => self.set_path(),
                Stage::LookingForGem => self.look_for_gem(),
                Stage::NearGem => self.take_gem(),
                Stage::JustGotGem => self.count_gem(),
                Stage::Reactive => self.react(),
                Stage::Escaping => self.finish_escape(),
                Stage::GotAllGems => self.go(Stage::GoingToExit, "it has enough gems"),
                Stage::GoingToExit => Some(self.go_to_exit()),
            };
            if let Some(action) = action {
                return action;
            }
        }
    }

    /// Changes stage without acting.
    fn go(&mut self, stage: Stage, reason: &'static str) -> Option<Action> {
        self.memory.machine.go(stage, reason);
        None
    }

    fn has_quota(&self) -> bool {
        self.cave.remaining(self.state) == 0
    }

    /// The wanted gem, if it is still there.
    fn wanted(&self) -> Option<Spot> {
        let wanted = self.memory.gems.front().copied();
        wanted.filter(|&gem| self.state.has(gem, GEM))
    }

    /// The first step of a path to `goal`, or of the best partial path if the budget runs out.
    pub fn head_for(&mut self, goal: Spot) -> Option<Direction> {
        if !self.router.has_path_to(goal) {
            return None;
        }
        let lacks_route =
            |route: &Option<Route>| route.as_ref().is_none_or(|route| route.goal != goal);
        if lacks_route(&self.route) {
            self.route = self.rest_of_long_path(goal);
        }
        if lacks_route(&self.route) {
            let style = Style {
                order: Some(Order::LeastF),
                positions: Positions::Cells,
                ..Style::default()
            };
            let from = Pose::of_avatar(self.state);
            let search = self.turn.search(style, |turn, recorder| {
                self.router.search(from, goal, &mut turn.budget, recorder)
            });
            let path = search.best_path();
            self.memory.long_path =
                (path.len() > LONG_PATH).then(|| (self.turn.settings.clone(), path[..].into()));
            self.route = (path.len() > 1).then_some(Route { goal, path });
        }
        self.route.as_ref().map(|route| route.path[1].facing)
    }

    fn rest_of_long_path(&self, goal: Spot) -> Option<Route> {
        let (settings, path) = self.memory.long_path.as_ref()?;
        let avatar = Pose::of_avatar(self.state);
        let rest = &path[path.iter().rposition(|pose| pose.spot == avatar.spot)? + 1..];
        let holds = rest.len() > LONG_PATH
            && rest[rest.len() - 1].spot == goal
            && settings == self.turn.settings
            && (rest[..CHECKED_STEPS].iter()).all(|pose| self.router.is_passable(pose.spot));
        let path = || [&[avatar], rest].concat();
        holds.then(|| Route { goal, path: path() })
    }

    fn head_for_wanted_gem(&mut self) -> Option<Direction> {
        self.wanted()
            .filter(|gem| !self.memory.trapped_gems.contains(gem))
            .and_then(|gem| self.head_for(gem))
    }

    fn is_one_step_left(&self) -> bool {
        self.route
            .as_ref()
            .is_some_and(|route| route.path[1].spot == route.goal)
    }

    fn order_gems(&mut self) {
        if self.is_ordered {
            return;
        }
        self.is_ordered = true;
        let now = Some((self.state.gems(), self.turn.settings.clone()));
        if self.memory.ordered_for != now
            || self.memory.gems.len() != self.state.spots_with(GEM).count()
        {
            self.memory.gems = self.router.gem_order(&mut self.turn.budget);
            self.memory.ordered_for = now;
            self.memory.given_up = 0;
        }
    }

    fn choose_objective(&mut self) -> Option<Action> {
        self.has_picked_up = false;
        if self.has_quota() {
            return self.go(Stage::GotAllGems, "the quota is met");
        }
        self.order_gems();
        self.go(Stage::SettingPath, "below the quota")
    }

    fn set_path(&mut self) -> Option<Action> {
        if self.memory.given_up >= self.memory.gems.len() {
            self.go(Stage::Reactive, "every gem has been tried")
        } else if self.head_for_wanted_gem().is_some() {
            self.go(Stage::LookingForGem, "a path exists")
        } else {
            self.memory.give_up_gem();
            self.go(Stage::NeedObjective, "no path exists")
        }
    }

    fn look_for_gem(&mut self) -> Option<Action> {
        if self.has_picked_up {
            return self.go(Stage::JustGotGem, "a gem was picked up");
        }
        match self.head_for_wanted_gem() {
            None => {
                self.memory.give_up_gem();
                self.go(Stage::NeedObjective, "the path ran out")
            }
            Some(_) if self.is_one_step_left() => self.go(Stage::NearGem, "one step is left"),
            Some(direction) => Some(self.play_or_escape(Action::Go(direction))),
        }
    }

    fn take_gem(&mut self) -> Option<Action> {
        if self.has_picked_up {
            return self.go(Stage::NeedObjective, "the gem is taken");
        }
        let step = self.head_for_wanted_gem();
        let Some(direction) = step.filter(|_| self.is_one_step_left()) else {
            return self.go(Stage::NeedObjective, "the gem is out of reach");
        };
        let (action, budget) = (Action::Go(direction), &mut self.turn.budget);
        if self.state.is_still() && self.checks.closes_the_way(action, budget) {
            self.memory.trapped_gems.extend(self.wanted());
            self.memory.give_up_gem();
            return self.go(Stage::NeedObjective, "its rock would close the way");
        }
        Some(self.play_or_escape(action))
    }

    fn count_gem(&mut self) -> Option<Action> {
        self.has_picked_up = false;
        if self.wanted().is_none() {
            self.go(Stage::NeedObjective, "it was the wanted one")
        } else if self.has_quota() {
            self.go(Stage::NeedObjective, "it was the last one needed")
        } else {
            self.memory.gems.retain(|&gem| self.state.has(gem, GEM));
            self.go(Stage::LookingForGem, "it was another")
        }
    }

    fn react(&mut self) -> Option<Action> {
        if self.has_picked_up {
            return self.go(Stage::LookingForGem, "no longer stuck");
        }
        self.order_gems();
        let is_free =
            |gem: &Spot| self.router.has_path_to(*gem) && !self.memory.trapped_gems.contains(gem);
        if let Some(place) = self.memory.gems.iter().position(is_free) {
            self.memory.gems.rotate_left(place);
            if self.head_for_wanted_gem().is_some() {
                self.memory.given_up = 0;
                return self.go(Stage::LookingForGem, "no longer stuck");
            }
        }
        let gems = Vec::from(self.memory.gems.clone());
        let action = self.force_a_way(&gems);
        let is_safe = self.checks.action(action, &mut self.turn.budget).is_none();
        Some(if is_safe { action } else { self.escape() })
    }

    fn finish_escape(&mut self) -> Option<Action> {
        if let Some(direction) = self.memory.fleeing.take()
            && direction == self.state.facing()
            && self.checks.step(direction, &mut self.turn.budget).is_none()
        {
            self.turn.mark(Event::Escape);
            return Some(Action::Go(direction));
        }
        self.go(Stage::NeedObjective, "the escape is over")
    }

    fn go_to_exit(&mut self) -> Action {
        let mut exits: Vec<Spot> = self.state.spots_with(EXIT).collect();
        exits.sort_by_key(|&exit| self.cave.layout.distance(self.state.avatar(), exit));
        let mut step = exits.iter().find_map(|&exit| self.head_for(exit));
        if let Some(direction) = step
            && self.state.tick() - self.memory.arrived >= self.options.stuck_ticks
        {
            let next = self.cave.layout.step(self.state.avatar(), direction);
            self.memory.banned.push(next);
            self.memory.arrived = self.state.tick();
            self.replan_with(self.options.secure);
            step = exits.iter().find_map(|&exit| self.head_for(exit));
        }
        let action = match step {
            Some(direction) => Action::Go(direction),
            None if self.memory.banned.is_empty() => {
                self.warn_of_no_path(&exits);
                self.force_a_way(&exits)
            }
            None => {
                self.memory.banned.clear();
                Action::Wait
            }
        };
        self.play_or_escape(action)
    }

    /// A monster moves on by itself, so one in the way is worth no warning.
    fn warn_of_no_path(&mut self, exits: &[Spot]) {
        if self.router.has_path_but_for_monsters(exits) {
            return;
        }
        let is_buried = exits.iter().all(|&exit| self.state.has(exit, ROCK));
        let cause = if is_buried {
            "a rock lies on it"
        } else if self.options.secure {
            "every way is blocked, or goes under a rock"
        } else {
            "every way is blocked"
        };
        self.turn
            .warn(format!("There is no path to the exit: {cause}."));
    }

    pub fn replan_with(&mut self, secure: bool) {
        let banned = &self.memory.banned;
        let fallback = std::mem::take(&mut self.router.fallback);
        self.router = Router::new(self.cave, self.state, self.options, secure, banned);
        self.router.fallback = fallback;
        self.route = None;
    }

    fn play_or_escape(&mut self, action: Action) -> Action {
        let Some(danger) = self.checks.action(action, &mut self.turn.budget) else {
            return action;
        };
        self.memory.machine.go(Stage::Escaping, danger.reason());
        self.memory.escapes += 1;
        if self.memory.escapes >= self.options.escapes {
            self.memory.give_up_gem();
            if self.has_quota()
                && let Some(route) = &self.route
            {
                self.memory.banned.push(route.path[1].spot);
            }
        }
        self.escape()
    }
}
