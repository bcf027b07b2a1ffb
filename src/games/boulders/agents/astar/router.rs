//! The search problem of one frame: which steps are allowed, what they cost, and where to go.

use arrayvec::ArrayVec;

use super::danger::{Forecast, MOVES, Safety, is_around, simulate};
use super::options::{Options, Quantity};
use crate::agent::Plan;
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{Action, Boulders, Element, State};
use crate::model::Direction::{self, Down, Up};
use crate::params::formula::{Fallback, Undefined};
use crate::search::Budget;
use crate::search::astar::{Search, astar};
use crate::search::record::{Label, Recorder};
use crate::search::weighted::weighted_astar;

/// The frames that a push takes on average, at the usual chance of one in four.
const PUSH_COST: u32 = 4;

/// A node of the search. The rest of the cave is taken to stay as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub spot: Spot,
    /// The side on which a boulder lies because the step here pushed it.
    pushed: Option<Direction>,
}

/// Where a path leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// To a diamond or an exit.
    Wanted,
    /// To dirt that holds a boulder in place.
    Support,
}

pub(super) type Path = Plan<Place, Direction, Goal>;

/// A step from a cell that simulation refused when the player stood there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ban {
    pub step: (Spot, Direction),
    pub last_frame: u32,
}

/// Why a step is not allowed, unless it plainly leads into a wall.
type Refusal = Option<&'static str>;

pub(super) struct Router<'a> {
    pub cave: &'a Boulders,
    pub state: &'a State,
    pub options: Options<'a>,
    pub forecast: Forecast,
    /// What simulation says of each action that the agent may play now.
    safety: Vec<(Action, Safety)>,
    bans: &'a [Ban],
    /// Whether a path may go down with a boulder following it.
    pub outruns_boulders: bool,
    pub fallback: Fallback,
}

impl<'a> Router<'a> {
    pub fn new(
        cave: &'a Boulders,
        state: &'a State,
        options: Options<'a>,
        bans: &'a [Ban],
        budget: &mut Budget,
    ) -> Self {
        let snaps = Direction::ALL.into_iter().filter(|&way| {
            let next = cave.layout.step(state.player_spot(), way);
            matches!(state.cells[next], Element::Diamond | Element::Dirt)
        });
        let actions = MOVES.into_iter().chain(snaps.map(Action::Snap));
        let safety = actions
            .filter(|_| options.check_simulation)
            .map(|action| {
                (
                    action,
                    simulate(cave, state, action, options.foresight, budget),
                )
            })
            .collect();
        Self {
            cave,
            state,
            options,
            forecast: Forecast::new(cave, state, options.foresight, budget),
            safety,
            bans,
            outruns_boulders: false,
            fallback: Fallback::default(),
        }
    }

    pub fn start(&self) -> Place {
        Place {
            spot: self.state.player_spot(),
            pushed: None,
        }
    }

    pub fn beside(&self, spot: Spot, way: Direction) -> Element {
        self.state.cells[self.cave.layout.step(spot, way)]
    }

    pub fn distance(&self, from: Spot, to: Spot) -> u32 {
        let layout = &self.cave.layout;
        layout.cell(from).manhattan(layout.cell(to))
    }

    /// Why simulation refuses `action` now: because another action does better.
    pub fn simulation_refusal(&self, action: Action) -> Refusal {
        let best = self.safety.iter().map(|&(_, safety)| safety).max()?;
        let &(_, safety) = self.safety.iter().find(|entry| entry.0 == action)?;
        match safety {
            _ if safety == best => None,
            Safety::Dies => Some("he dies in simulation"),
            _ => Some("simulation leaves him shut in"),
        }
    }

    /// What threatens `spot` at the soonest that the player could be there.
    pub fn threat(&self, spot: Spot) -> Refusal {
        let arrival = self.distance(self.state.player_spot(), spot).max(1);
        if self.options.check_boulders && is_around(self.forecast.falling[spot], arrival) {
            Some("something is about to fall there")
        } else if self.options.check_flies && is_around(self.forecast.flies[spot], arrival) {
            Some("a fly is about to pass")
        } else {
            None
        }
    }

    /// The action for a first step. A diamond whose cell is not safe may still be snapped.
    pub fn first_action(&self, way: Direction) -> Action {
        let is_diamond = self.beside(self.state.player_spot(), way) == Element::Diamond;
        match is_diamond && self.simulation_refusal(Action::Go(way)).is_some() {
            true => Action::Snap(way),
            false => Action::Go(way),
        }
    }

    /// Where a step leads, and what it costs.
    pub fn step(&self, from: Place, way: Direction) -> Result<(Place, u32), Refusal> {
        let (next, cost) = self.enter(from, way)?;
        let is_first = from == self.start();
        let overhead = self.beside(from.spot, Up);
        // Further on, the path may have taken a diamond that is now overhead.
        let is_followed =
            way == Down && (overhead.is_boulder() || is_first && overhead.is_diamond());
        let refusal = if let Some(threat) = self.threat(next.spot) {
            Some(threat)
        } else if is_followed && self.options.check_boulders && !self.outruns_boulders {
            Some("what is overhead would follow him down")
        } else if is_first {
            self.simulation_refusal(self.first_action(way))
        } else {
            let is_banned = self.bans.iter().any(|ban| ban.step == (from.spot, way));
            is_banned.then_some("simulation refused this step before")
        };
        let is_near_fly = self.options.check_flies && self.forecast.flies[next.spot] != 0;
        match refusal {
            Some(_) => Err(refusal),
            None => Ok((next, cost + self.options.fly_cost * u32::from(is_near_fly))),
        }
    }

    /// The same step, with no regard for danger.
    fn enter(&self, from: Place, way: Direction) -> Result<(Place, u32), Refusal> {
        let spot = self.cave.layout.step(from.spot, way);
        let element = self.state.cells[spot];
        // A step back would forget where the boulder now lies.
        if from.pushed == Some(way.opposite()) {
            return Err(None);
        }
        if element == Element::Boulder || from.pushed == Some(way) {
            let can_move = self.beside(spot, way).admits_push(way);
            if !(can_move && self.options.push) {
                return Err(Some("a boulder"));
            }
            let drops = self.beside(self.cave.layout.step(spot, way), Down) == Element::Space;
            let pushed = (!drops).then_some(way);
            return Ok((Place { spot, pushed }, PUSH_COST));
        }
        // A closed exit opens within a frame of the gate, and what moves will have gone later on.
        let will_be_free = element.is_exit() && self.state.is_gate_open()
            || from != self.start() && (element.is_fly() || element.is_falling())
            || element == Element::Player;
        match element.is_walkable() || will_be_free {
            true => Ok((Place { spot, pushed: None }, 1)),
            false => Err(self
                .threat(spot)
                .filter(|_| element.is_fly() || element.is_falling())),
        }
    }

    fn successors(&self, from: Place, recorder: &Recorder) -> ArrayVec<(Place, u32), 4> {
        let step = |way: Direction| {
            let step = self.step(from, way);
            if let Err(Some(reason)) = step {
                recorder.refuse(self.label(from.spot, way), reason);
            }
            step.ok()
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    }

    fn label(&self, from: Spot, way: Direction) -> Label {
        let layout = &self.cave.layout;
        Label::new(way.letter()).on(layout.cell(layout.step(from, way)))
    }

    /// The direction of the step between two neighbours.
    pub fn way(&self, from: Place, to: Place) -> Option<Direction> {
        let leads_there = |&way: &Direction| self.cave.layout.step(from.spot, way) == to.spot;
        Direction::ALL.into_iter().find(leads_there)
    }

    /// Whether `spot` holds an exit that is open, or a diamond that is needed.
    pub fn is_wanted(&self, spot: Spot) -> bool {
        match self.state.cells[spot] {
            Element::OpenExit | Element::OpenHiddenExit => true,
            element if self.state.is_gate_open() => element.is_exit(),
            element => element == Element::Diamond,
        }
    }

    /// Uniform-cost search for the nearest cell that is wanted.
    pub fn explore(&self, budget: &mut Budget) -> Search<Place> {
        let off = Recorder::off();
        let successors = |&place: &Place| self.successors(place, &off);
        let is_goal = |place: &Place| self.is_wanted(place.spot);
        astar(self.start(), successors, |_| 0, is_goal, budget)
    }

    /// A* to `goal`.
    pub fn search(
        &self,
        goal: Spot,
        budget: &mut Budget,
        recorder: &Recorder,
    ) -> Search<Place, f64> {
        let successors = |&place: &Place| self.successors(place, recorder);
        let estimate = |place: &Place| self.fallback.or(self.estimate(place.spot, goal), f64::MAX);
        let mut observer =
            recorder.observer::<Place, ()>(budget, |edge| match self.way(*edge.from, *edge.to) {
                Some(way) => self.label(edge.from.spot, way),
                None => Label::default().on(self.cave.layout.cell(edge.to.spot)),
            });
        let is_goal = |place: &Place| place.spot == goal;
        let estimate = (self.options.weight, estimate);
        weighted_astar(self.start(), successors, estimate, is_goal, &mut observer)
    }

    fn estimate(&self, spot: Spot, goal: Spot) -> Result<f64, Undefined> {
        if spot == goal {
            return Ok(0.0);
        }
        let layout = &self.cave.layout;
        let (from, to) = (layout.cell(spot), layout.cell(goal));
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let has_boulder = |near: Spot| u32::from(self.state.cells[near].is_boulder());
        self.options.heuristic.evaluate(|feature, _| {
            f64::from(match Quantity::ALL[feature] {
                Quantity::Manhattan => dx + dy,
                Quantity::Euclidean => return f64::from(dx * dx + dy * dy).sqrt(),
                Quantity::Columns => dx,
                Quantity::Rows => dy,
                Quantity::BouldersAround => {
                    layout.around(spot).eight().map(has_boulder).iter().sum()
                }
                Quantity::UnderBoulder => has_boulder(layout.step(spot, Up)),
                Quantity::NearFly => (self.forecast.flies[spot] != 0).into(),
            })
        })
    }
}
