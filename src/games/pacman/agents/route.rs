//! The planner's search problem. Each state of the beam carries a tour, an order in which to eat
//! the dots, and is ranked by the steps that the tour would still take if there were no ghosts.
//!
//! Many tours are equally short but meet the ghosts differently, so the beam starts with several.
//! Now and then a state's tour is annealed again, since dodging ghosts makes it out of date.

use std::rc::Rc;

use crate::games::pacman::state::Identity;
use crate::games::pacman::{Action, Pacman, State};
use crate::games::pacman_common::dot_tour::{Target, Targets};
use crate::model::{Chance, Dice, Game, Outcome, mix};
use crate::search::Budget;
use crate::search::beam::Problem;
use crate::search::tour::Annealing;

/// The first beam gets one tour for each this many states of its width.
const WIDTH_PER_TOUR: usize = 25;
const FROM_SCRATCH: Annealing = Annealing {
    tries: 300,
    temperature: 0.4,
};
const REPAIR: Annealing = Annealing {
    tries: 20,
    temperature: 0.1,
};

struct Tour {
    /// A hash of the order.
    name: u64,
    order: Vec<Target>,
    /// Each target's index in the order.
    places: Vec<u16>,
}

#[derive(Clone)]
pub(super) struct TourState {
    state: State,
    /// A hash of the set of dots eaten, whatever their order.
    eaten: u64,
    tour: Rc<Tour>,
    /// The index in the tour of the first dot that is left.
    next: usize,
    /// The steps from that dot through the others that are left.
    length: u32,
}

pub(super) struct Stage<'a> {
    game: &'a Pacman,
    /// The dots to eat.
    targets: Targets,
    /// Whether the targets are all the dots left.
    pub is_last: bool,
    /// Every plan uses the same seed, so that a route depends only on the state and the width.
    dice: Dice,
}

impl<'a> Stage<'a> {
    /// Gives `None` if the decision is cancelled.
    pub fn new(game: &'a Pacman, state: &State, budget: &Budget) -> Option<Self> {
        let targets = Targets::new(&game.corridors, state.pacman.spot, &state.dots, budget)?;
        Some(Self {
            game,
            is_last: targets.count() == state.dots_left as usize,
            targets,
            dice: Dice::new(0),
        })
    }

    /// The first beam: `state` with each of several tours.
    pub fn starts(&mut self, state: &State, width: usize, budget: &Budget) -> Vec<TourState> {
        let greedy = self.targets.greedy_order(state.pacman.spot);
        let wanted =
            (0..1 + width / WIDTH_PER_TOUR).take_while(|&tour| tour == 0 || !budget.is_cancelled());
        wanted
            .map(|_| self.node(state, 0, &greedy, FROM_SCRATCH))
            .collect()
    }

    /// `state` with a tour that is annealed from `order`.
    fn node(
        &mut self,
        state: &State,
        eaten: u64,
        order: &[Target],
        annealing: Annealing,
    ) -> TourState {
        let targets = &self.targets;
        let left = order
            .iter()
            .copied()
            .filter(|&dot| state.dots.contains(targets.spot(dot).index()));
        let order = targets.shortened(state.pacman.spot, left, annealing, &mut self.dice);
        let length = targets.length(&order);
        let mut places = vec![0; self.targets.count()];
        for (place, &target) in (0..).zip(&order) {
            places[usize::from(target)] = place;
        }
        let name = order
            .iter()
            .fold(0, |hash, &target| mix(hash ^ u64::from(target)));
        TourState {
            state: state.clone(),
            eaten,
            tour: Rc::new(Tour {
                name,
                order,
                places,
            }),
            next: 0,
            length,
        }
    }

    fn is_left(&self, state: &State, target: Target) -> bool {
        state.dots.contains(self.targets.spot(target).index())
    }

    /// Takes `target`, which has just been eaten, out of the node's tour.
    fn skip(&self, node: &mut TourState, target: Target) {
        let Tour { order, places, .. } = &*node.tour;
        let place = usize::from(places[usize::from(target)]);
        let is_left = |&place: &usize| self.is_left(&node.state, order[place]);
        let before = (node.next..place).rfind(is_left);
        let after = (place..order.len()).find(is_left);
        let link = |from: Option<usize>, to: Option<usize>| {
            from.zip(to).map_or(0, |(from, to)| {
                self.targets
                    .steps(self.targets.spot(order[from]), order[to])
            })
        };
        node.length = node.length + link(before, after)
            - link(before, Some(place))
            - link(Some(place), after);
        if before.is_none() {
            node.next = after.unwrap_or(order.len());
        }
        node.eaten ^= mix(target.into());
    }

    fn rank(&self, node: &TourState) -> u32 {
        node.tour.order.get(node.next).map_or(0, |&next| {
            self.targets.steps(node.state.pacman.spot, next) + node.length
        })
    }

    fn children(&mut self, node: &TourState, visit: &mut impl FnMut(Action, TourState, u32)) {
        for action in self.game.actions(&node.state) {
            let state = self.game.after(&node.state, action);
            if state.outcome == Some(Outcome::Loss) {
                continue;
            }
            let spot = state.pacman.spot;
            let has_eaten = state.dots_left < node.state.dots_left;
            let mut child = TourState {
                state,
                tour: Rc::clone(&node.tour),
                ..*node
            };
            if has_eaten && let Some(target) = self.targets.at(spot) {
                self.skip(&mut child, target);
            }
            self.targets.measure_from(spot);
            let rank = self.rank(&child);
            visit(action, child, rank);
        }
    }
}

impl Problem for Stage<'_> {
    type State = TourState;
    type Action = Action;
    type Key = (Self::Family, Identity);
    type Family = u64;

    fn expand(&mut self, node: &TourState, mut visit: impl FnMut(Action, TourState, u32)) {
        self.children(node, &mut visit);
        // A repair takes time quadratic in the dots left, so it is made that much rarer.
        let dots = (node.tour.order.len() - node.next) as u32;
        if self.dice.below(60 + dots * dots / 200) == 0 {
            let repaired = self.node(&node.state, node.eaten, &node.tour.order, REPAIR);
            self.children(&repaired, &mut visit);
        }
    }

    fn is_goal(&self, node: &TourState) -> bool {
        if self.is_last {
            node.state.outcome == Some(Outcome::Win)
        } else {
            node.next == node.tour.order.len()
        }
    }

    fn key(&self, node: &TourState) -> Self::Key {
        (self.family(node), node.state.identity().without_trail())
    }

    fn family(&self, node: &TourState) -> u64 {
        node.eaten ^ node.tour.name ^ u64::from(node.state.pacman.spot.0)
    }
}
