//! `astar`: A* over cells to the nearest diamond and then the exit, through neighbours that pass
//! three danger checks.
//!
//! Its search takes the cave to stay as it is, so it never sets out to make diamonds.

mod danger;
mod explain;
mod options;
mod router;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::danger::MOVES;
use self::options::Options;
use self::router::{Ban, Goal, Path, Place, Router};
use crate::agent::{Agent, Event, Plan, Turn};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{Action, Boulders, Element};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::params::Param;
use crate::search::Budgeted;
use crate::search::astar::Search;
use crate::search::record::{Order, Positions, Style};

/// How many frames a refused step stays out of the search. Without this the agent would step aside,
/// find the same path again, and step back.
const BAN_FRAMES: u32 = 40;
/// Flies and falling boulders clear a way by themselves, so it waits this many frames for a path
/// before it loosens boulders.
const FRAMES_BEFORE_LOOSENING: u32 = 12;

#[derive(Clone, Default)]
pub(crate) struct AStar {
    path: Option<Path>,
    bans: Vec<Ban>,
    /// The diamonds held at the last decision.
    diamonds: u32,
    /// The frames since the last diamond in which it had no path to what it wants.
    frames_without_path: u32,
    /// The same, in a row.
    frames_stuck: u32,
}

impl Agent<Boulders> for AStar {
    fn name(&self) -> &str {
        "astar"
    }

    fn about(&self) -> &str {
        "Walks by A* to the nearest diamond and then the exit, and refuses steps that boulders or \
         flies make unsafe."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Boulders>) -> Action {
        let (cave, state, options) = (turn.game, turn.state, Options::read(turn.settings));
        if !state.has_player() {
            turn.explain(|trace| trace.note("There is no player to move."));
            return Action::Wait;
        }
        if self.diamonds != state.diamonds() {
            (self.diamonds, self.frames_without_path) = (state.diamonds(), 0);
        }
        let mut bans = std::mem::take(&mut self.bans);
        bans.retain(|ban| ban.last_frame >= state.frame());
        let half = turn.budget.left() / 2;
        let mut router = turn.budget.holding_back(half, |budget| {
            Router::new(cave, state, options, &bans, budget)
        });

        let kept = self.path.take();
        let kept = kept.filter(|path| !options.replan && is_still_good(path, &router, turn));
        self.path = kept.or_else(|| self.find_path(&mut router, turn));
        turn.warn_if_used(&router.fallback);
        let action = self.act(&router, turn);
        explain::report(&router, self.path.as_ref(), turn);
        if let Some(path) = &mut self.path {
            path.advance();
        }
        self.bans = new_bans(&router)
            .chain(bans.iter().copied())
            .unique_by(|ban| ban.step)
            .collect();
        action
    }
}

impl AStar {
    /// The path by A* to the next goal. With none in reach it still searches for the nearest, to
    /// show what is in the way.
    fn find_path(&self, router: &mut Router<'_>, turn: &mut Turn<'_, Boulders>) -> Option<Path> {
        let half = turn.budget.left() / 2;
        let (goal, kind) = turn.budget.holding_back(half, |budget| {
            let mut explored = router.explore(budget);
            if explored.cost().is_none() && !budget.is_exhausted() {
                // Only simulation can tell whether the player would get clear of the boulder.
                router.outruns_boulders = router.options.check_simulation;
                explored = router.explore(budget);
            }
            self.choose_goal(router, &explored, budget.is_exhausted())
        })?;
        let style = Style {
            order: Some(Order::LeastF),
            positions: Positions::Cells,
            ..Style::default()
        };
        let search = turn.search(style, |turn, recorder| {
            router.search(goal, &mut turn.budget, recorder)
        });
        let places = match turn.budget.is_exhausted() {
            true => {
                turn.mark(Event::OutOfBudget);
                search.best_path()
            }
            false => search.path()?,
        };
        let steps = places.iter().tuple_windows();
        let steps = steps.filter_map(|(&from, &to)| Some((router.way(from, to)?, to)));
        (places.len() > 1).then(|| Plan::new(turn.settings, router.start(), steps, kind))
    }

    fn choose_goal(
        &self,
        router: &Router<'_>,
        explored: &Search<Place>,
        is_cut_short: bool,
    ) -> Option<(Spot, Goal)> {
        if let Some(goal) = explored.path().and_then(|mut path| path.pop()) {
            return Some((goal.spot, Goal::Wanted));
        }
        let wanted = (0..router.state.cells.len()).filter(|&spot| router.is_wanted(spot));
        let nearest = wanted.min_by_key(|&spot| router.distance(router.start().spot, spot))?;
        let loosens =
            router.options.loosen && self.frames_stuck >= FRAMES_BEFORE_LOOSENING && !is_cut_short;
        let reached = explored.visits().map(|(place, _)| place.spot);
        let supports = reached.filter(|&spot| loosens && holds_a_boulder(router, spot));
        // Ties go by the cell and not by the path to it, so that the choice stays as the player moves.
        Some(
            match supports.min_by_key(|&spot| (router.distance(spot, nearest), spot)) {
                Some(support) => (support, Goal::Support),
                None => (nearest, Goal::Wanted),
            },
        )
    }

    fn act(&mut self, router: &Router<'_>, turn: &mut Turn<'_, Boulders>) -> Action {
        if self.path.as_ref().map(Plan::notes) == Some(&Goal::Wanted) {
            self.frames_stuck = 0;
        } else {
            self.frames_stuck += 1;
            self.frames_without_path += 1;
        }
        if self.frames_without_path > router.options.patience {
            turn.mark(Event::Stuck);
            let reason = explain::why_there_is_no_path(router, turn.budget.is_exhausted());
            turn.warn(format!("astar gives up: {reason}"));
            return Action::GiveUp;
        }
        let Some(path) = &self.path else {
            let action = safest_move(router);
            if action != Action::Wait {
                turn.mark(Event::Escape);
            }
            return action;
        };
        match (path.actions(), path.notes()) {
            // Standing in the dirt's place would hold the boulder up just the same.
            (&[way], Goal::Support) if router.simulation_refusal(Action::Snap(way)).is_none() => {
                Action::Snap(way)
            }
            (ways, _) => router.first_action(ways[0]),
        }
    }
}

/// Whether the player is where `path` expects him, and its goal and all its steps still stand.
fn is_still_good(path: &Path, router: &Router<'_>, turn: &Turn<'_, Boulders>) -> bool {
    let mut steps = path.states().iter().zip(path.actions());
    path.holds(turn.settings, &router.start())
        && path
            .states()
            .last()
            .is_some_and(|end| router.is_wanted(end.spot))
        && steps.all(|(&from, &way)| router.step(from, way).is_ok())
}

/// Whether `spot` is dirt that a boulder rests on, or that keeps one from rolling.
fn holds_a_boulder(router: &Router<'_>, spot: Spot) -> bool {
    let layout = &router.cave.layout;
    let may_roll = |near: Spot| {
        router.state.cells[near] == Element::Boulder && router.beside(near, Down).is_rounded()
    };
    let beside = [Left, Right].map(|way| layout.step(spot, way));
    let mut sides = beside
        .into_iter()
        .chain(layout.around(spot).diagonally_above());
    router.state.cells[spot] == Element::Dirt
        && (router.beside(spot, Up) == Element::Boulder || sides.any(may_roll))
}

/// With no path the player stands still, unless a step is safer.
fn safest_move(router: &Router<'_>) -> Action {
    let start = router.start();
    let dangers = |&action: &Action| {
        let is_threatened = match action {
            Action::Go(way) => router.step(start, way).is_err(),
            _ => router.threat(start.spot).is_some(),
        };
        (router.simulation_refusal(action).is_some(), is_threatened)
    };
    MOVES
        .into_iter()
        .min_by_key(dangers)
        .unwrap_or(Action::Wait)
}

/// The steps that simulation refuses now for a reason that will not pass, as a fly does.
fn new_bans(router: &Router<'_>) -> impl Iterator<Item = Ban> {
    let here = router.start().spot;
    let is_refused = move |&way: &Direction| {
        router
            .simulation_refusal(router.first_action(way))
            .is_some()
            && router.threat(router.cave.layout.step(here, way)).is_none()
    };
    let ban = move |way| Ban {
        step: (here, way),
        last_frame: router.state.frame() + BAN_FRAMES,
    };
    Direction::ALL.into_iter().filter(is_refused).map(ban)
}
