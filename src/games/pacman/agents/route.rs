//! The planner's search problem. Each state of the beam carries a tour, an order in which to eat
//! the dots, and is ranked by the steps that the tour would still take if there were no ghosts.
//!
//! Many tours are equally short and each meets the ghosts differently, so several race in one beam.
//! Now and then a state's tour is annealed afresh, which repairs what dodging has spoilt.

use std::rc::Rc;

use itertools::Itertools;

use crate::games::pacman::state::Identity;
use crate::games::pacman::{Action, Pacman, State};
use crate::model::maze::Spot;
use crate::model::{Chance, Dice, Game, Outcome, mix};
use crate::search::Budget;
use crate::search::beam::Problem;
use crate::search::tour::{Annealing, shorten};

/// A maze with more dots is planned in stages, each through this many of the nearest.
pub(super) const STAGE_DOTS: usize = 600;
/// The first beam has a tour for this many states of its width.
const WIDTH_PER_TOUR: usize = 25;
const FROM_SCRATCH: Annealing = Annealing {
    tries: 300,
    temperature: 0.4,
};
const REPAIR: Annealing = Annealing {
    tries: 20,
    temperature: 0.1,
};

/// A dot of the stage, by its place in [`Stage::targets`].
type Target = u16;

struct Tour {
    /// A hash of the order.
    name: u64,
    order: Vec<Target>,
    /// Each target's place in the order.
    places: Vec<u16>,
}

#[derive(Clone)]
pub(super) struct Node {
    state: State,
    /// A hash of the set of dots eaten, whatever their order.
    eaten: u64,
    tour: Rc<Tour>,
    /// The place in the tour of the first dot that is left.
    next: usize,
    /// The steps from that dot through the others that are left.
    length: u32,
}

pub(super) struct Stage<'a> {
    game: &'a Pacman,
    /// The dots to eat.
    targets: Vec<Spot>,
    /// The target on each spot.
    target_at: Vec<Option<Target>>,
    /// For each spot, the steps to each target. A row is empty until it is needed.
    rows: Vec<Box<[u16]>>,
    /// Whether the targets are all the dots left.
    pub is_last: bool,
    /// Seeded alike for every plan, so that a route depends only on the state and the width.
    dice: Dice,
}

impl<'a> Stage<'a> {
    /// Gives `None` if the decision is cancelled.
    pub fn new(game: &'a Pacman, state: &State, budget: &Budget) -> Option<Self> {
        let maze = &game.corridors;
        let targets = maze
            .distances(state.pacman.spot)
            .nearest_first(&state.dots)
            .take(STAGE_DOTS)
            .collect_vec();
        let mut target_at = vec![None; maze.area()];
        for (target, dot) in (0..).zip(&targets) {
            target_at[dot.index()] = Some(target);
        }
        let is_last = targets.len() == state.dots_left as usize;
        let mut stage = Self {
            game,
            targets,
            target_at,
            rows: vec![Box::default(); maze.area()],
            is_last,
            dice: Dice::new(0),
        };
        for spot in stage.targets.clone() {
            if budget.is_cancelled() {
                return None;
            }
            stage.measure_from(spot);
        }
        Some(stage)
    }

    /// The first beam: `state` with each of several tours.
    pub fn starts(&mut self, state: &State, width: usize, budget: &Budget) -> Vec<Node> {
        self.measure_from(state.pacman.spot);
        let mut left = (0..self.targets.len() as Target).collect_vec();
        let mut here = state.pacman.spot;
        let mut greedy = Vec::new();
        while let Some(nearest) = left.iter().position_min_by_key(|it| self.steps(here, *it)) {
            let target = left.swap_remove(nearest);
            here = self.targets[usize::from(target)];
            greedy.push(target);
        }
        let wanted =
            (0..1 + width / WIDTH_PER_TOUR).take_while(|&tour| tour == 0 || !budget.is_cancelled());
        wanted
            .map(|_| self.node(state, 0, &greedy, FROM_SCRATCH))
            .collect()
    }

    /// `state` with a tour that is annealed from `order`.
    fn node(&mut self, state: &State, eaten: u64, order: &[Target], annealing: Annealing) -> Node {
        let left = order.iter().filter(|&&target| self.is_left(state, target));
        let spots = left.map(|&target| self.targets[usize::from(target)]);
        let spots = [state.pacman.spot].into_iter().chain(spots).collect_vec();
        let rows = &self.rows;
        let target_at = &self.target_at;
        let distance = |from: Spot, to: Spot| match (target_at[from.index()], target_at[to.index()])
        {
            (_, Some(to)) => rows[from.index()][usize::from(to)],
            (Some(from), None) => rows[to.index()][usize::from(from)],
            (None, None) => 0,
        };
        let spots = shorten(&spots, distance, annealing, &mut self.dice);
        let length = spots[1..]
            .windows(2)
            .map(|pair| u32::from(distance(pair[0], pair[1])))
            .sum();
        let order = spots[1..]
            .iter()
            .filter_map(|spot| target_at[spot.index()])
            .collect_vec();
        let mut places = vec![0; self.targets.len()];
        for (place, &target) in (0..).zip(&order) {
            places[usize::from(target)] = place;
        }
        let name = order
            .iter()
            .fold(0, |hash, &target| mix(hash ^ u64::from(target)));
        Node {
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

    fn measure_from(&mut self, spot: Spot) {
        if self.rows[spot.index()].is_empty() {
            let distances = self.game.corridors.distances(spot);
            self.rows[spot.index()] = self.targets.iter().map(|&dot| distances[dot]).collect();
        }
    }

    fn steps(&self, from: Spot, to: Target) -> u32 {
        self.rows[from.index()][usize::from(to)].into()
    }

    fn is_left(&self, state: &State, target: Target) -> bool {
        state
            .dots
            .contains(self.targets[usize::from(target)].index())
    }

    /// Takes `target`, which has just been eaten, out of the node's tour.
    fn skip(&self, node: &mut Node, target: Target) {
        let Tour { order, places, .. } = &*node.tour;
        let place = usize::from(places[usize::from(target)]);
        let is_left = |&place: &usize| self.is_left(&node.state, order[place]);
        let before = (node.next..place).rfind(is_left);
        let after = (place..order.len()).find(is_left);
        let link = |from: Option<usize>, to: Option<usize>| {
            from.zip(to).map_or(0, |(from, to)| {
                self.steps(self.targets[usize::from(order[from])], order[to])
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

    fn rank(&self, node: &Node) -> u32 {
        node.tour.order.get(node.next).map_or(0, |&next| {
            self.steps(node.state.pacman.spot, next) + node.length
        })
    }

    fn children(&mut self, node: &Node, visit: &mut impl FnMut(Action, Node, u32)) {
        for action in self.game.actions(&node.state) {
            let state = self.game.after(&node.state, action);
            if state.outcome == Some(Outcome::Loss) {
                continue;
            }
            let spot = state.pacman.spot;
            let has_eaten = state.dots_left < node.state.dots_left;
            let mut child = Node {
                state,
                tour: Rc::clone(&node.tour),
                ..*node
            };
            if has_eaten && let Some(target) = self.target_at[spot.index()] {
                self.skip(&mut child, target);
            }
            self.measure_from(spot);
            let rank = self.rank(&child);
            visit(action, child, rank);
        }
    }
}

impl Problem for Stage<'_> {
    type State = Node;
    type Action = Action;
    type Key = (Self::Family, Identity);
    type Family = u64;

    fn expand(&mut self, node: &Node, mut visit: impl FnMut(Action, Node, u32)) {
        self.children(node, &mut visit);
        // A repair costs the square of the dots left, so this spends alike on every depth.
        let dots = (node.tour.order.len() - node.next) as u32;
        if self.dice.below(60 + dots * dots / 200) == 0 {
            let repaired = self.node(&node.state, node.eaten, &node.tour.order, REPAIR);
            self.children(&repaired, &mut visit);
        }
    }

    fn is_goal(&self, node: &Node) -> bool {
        if self.is_last {
            node.state.outcome == Some(Outcome::Win)
        } else {
            node.next == node.tour.order.len()
        }
    }

    fn key(&self, node: &Node) -> Self::Key {
        (self.family(node), node.state.identity().without_trail())
    }

    fn family(&self, node: &Node) -> u64 {
        node.eaten ^ node.tour.name ^ u64::from(node.state.pacman.spot.0)
    }
}
