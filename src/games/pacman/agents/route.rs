//! The planner's search problem: which states promise the shortest way through the dots.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::games::pacman::rules::Identity;
use crate::games::pacman::{Action, Pacman, State};
use crate::model::maze::{Maze, Spanner, Spot, Spots};
use crate::model::{Game, Outcome};
use crate::search::beam::Problem;

/// A maze with more dots is planned in stages, each through this many of the nearest.
const STAGE_DOTS: usize = 600;
/// Ranks count tenths of a step.
const STEP: u32 = 10;
/// The cache of costs is emptied at this size.
const MAX_COSTS: usize = 1 << 20;

/// A state, with what is known of its dots.
pub(super) struct Node {
    state: State,
    /// A hash of the set of dots eaten, whatever their order.
    eaten: u64,
    /// What the stage's remaining dots seem to cost, wherever Pac-Man is.
    cost: u32,
}

pub(super) struct Stage<'a> {
    game: &'a Pacman,
    /// The dots to eat, in reading order.
    targets: Vec<Spot>,
    is_target: Spots,
    /// Whether the targets are all the dots left.
    pub is_last: bool,
    /// For each target, the steps back out of a blind alley that it alone makes necessary.
    returns: Vec<u32>,
    spanner: Spanner<'a>,
    costs: FxHashMap<u64, u32>,
    /// For each spot visited, the targets with their distances, nearest first.
    nearest: FxHashMap<Spot, Vec<(u16, Spot)>>,
}

impl<'a> Stage<'a> {
    pub fn new(game: &'a Pacman, state: &State) -> (Self, Node) {
        let maze = &game.corridors;
        let distances = maze.distances(state.pacman.spot);
        let nearest = state.dot_spots().k_smallest_by_key(STAGE_DOTS, |&dot| (distances[dot.index()], dot));
        let targets = nearest.sorted().collect_vec();
        let is_target = Spots::new(maze.area(), targets.iter().map(|dot| dot.index()));
        let returns = returns(maze, &is_target);
        let mut stage = Self {
            game,
            is_last: targets.len() == state.dots_left as usize,
            returns: targets.iter().map(|dot| returns[dot.index()]).collect(),
            targets,
            is_target,
            spanner: Spanner::new(maze),
            costs: FxHashMap::default(),
            nearest: FxHashMap::default(),
        };
        let cost = stage.cost(&state.dots);
        (stage, Node { state: state.clone(), eaten: 0, cost })
    }

    /// The spanning tree of the targets among `dots`, which no route can beat, with a surcharge
    /// where a route must also come back: at the loose end of a row of dots, and in blind alleys.
    fn cost(&mut self, dots: &Spots) -> u32 {
        let maze = &self.game.corridors;
        let mut surcharge = 0;
        let left = self.targets.iter().zip(&self.returns).filter(|(dot, _)| dots.contains(dot.index()));
        let tree = self.spanner.length(left.map(|(&dot, &back)| {
            let neighbours = maze.neighbours(dot).filter(|next| dots.contains(next.index())).count();
            surcharge += STEP * (2_u32.saturating_sub(neighbours as u32) + back);
            dot
        }));
        STEP * tree + surcharge
    }

    fn nearest_target(&mut self, state: &State) -> Option<u16> {
        let targets = self.nearest.entry(state.pacman.spot).or_insert_with(|| {
            let distances = self.game.corridors.distances(state.pacman.spot);
            self.targets.iter().map(|&dot| (distances[dot.index()], dot)).sorted_unstable().collect()
        });
        targets.iter().find(|(_, dot)| state.dots.contains(dot.index())).map(|&(steps, _)| steps)
    }
}

impl Problem for Stage<'_> {
    type State = Node;
    type Action = Action;
    type Key = (u64, Identity);
    type Family = (u64, Spot);

    fn expand(&mut self, node: &Node, mut visit: impl FnMut(Action, Node, u32)) {
        for action in self.game.legal_actions(&node.state) {
            let mut child = Node { state: self.game.after(&node.state, action), ..*node };
            if child.state.outcome == Some(Outcome::Loss) {
                continue;
            }
            let spot = child.state.pacman.spot;
            if child.state.dots_left < node.state.dots_left && self.is_target.contains(spot.index()) {
                child.eaten ^= crate::model::mix(spot.0.into());
                child.cost = self.costs.get(&child.eaten).copied().unwrap_or_else(|| {
                    if self.costs.len() >= MAX_COSTS {
                        self.costs.clear();
                    }
                    let cost = self.cost(&child.state.dots);
                    self.costs.insert(child.eaten, cost);
                    cost
                });
            }
            let rank = self.nearest_target(&child.state).map_or(0, |steps| child.cost + STEP * u32::from(steps));
            visit(action, child, rank);
        }
    }

    fn is_goal(&self, node: &Node) -> bool {
        if self.is_last {
            return node.state.outcome == Some(Outcome::Win);
        }
        node.cost < 100 && !self.targets.iter().any(|dot| node.state.dots.contains(dot.index()))
    }

    fn key(&self, node: &Node) -> Self::Key {
        (node.eaten, node.state.identity().without_trail())
    }

    fn family(&self, node: &Node) -> Self::Family {
        (node.eaten, node.state.pacman.spot)
    }
}

/// For each spot of `dots` in a blind alley, the steps back to the next dot or to a through corridor.
fn returns(maze: &Maze, dots: &Spots) -> Vec<u32> {
    let mut degrees =
        maze.spots().map(|spot| if maze.is_open(spot) { maze.exits(spot).count() } else { 0 }).collect_vec();
    let mut tips = maze.spots().filter(|spot| degrees[spot.index()] == 1).collect_vec();
    let mut returns = vec![0; maze.area()];
    // The dot that pays for the way out from each spot.
    let mut payers = vec![None; maze.area()];
    while let Some(tip) = tips.pop() {
        degrees[tip.index()] = 0;
        let Some(next) = maze.neighbours(tip).find(|next| degrees[next.index()] > 0) else { continue };
        let payer = if dots.contains(tip.index()) { Some(tip) } else { payers[tip.index()] };
        if let Some(payer) = payer {
            returns[payer.index()] += 1;
            payers[next.index()] = Some(payer);
        }
        degrees[next.index()] -= 1;
        if degrees[next.index()] == 1 {
            tips.push(next);
        }
    }
    returns
}
