//! One beam search. An edge of its tree is a macro-move of a few frames, which is drawn at random,
//! so a node has only some of its possible children.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::beam_settings::{BeamSettings, LONGEST_MOVE};
use super::forecast::{Assumptions, Forecast};
use super::heuristic::Estimate;
use super::moves::Mover;
use super::searcher::Searcher;
use super::selector::{Candidate, Selector};
use crate::games::boulders::Action;
use crate::model::Direction;

const CHILDREN: usize = 4;
/// How many routes to random classes of state a search reports, besides its best and its last.
const OTHER_ROUTES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Route {
    pub actions: Vec<Action>,
    pub is_win: bool,
}

/// A macro-move, and the index in the trail of the one before it.
#[derive(Clone, Default)]
struct Move {
    previous: Option<u32>,
    actions: ArrayVec<Action, LONGEST_MOVE>,
}

#[derive(Clone)]
struct Node {
    forecast: Forecast,
    last_move: Move,
    push_penalty: i32,
}

/// The moves of every node that has been in the beam, and the nodes that are worth returning to.
#[derive(Default)]
struct Trail {
    moves: Vec<Move>,
    best: Move,
    /// The best of the latest depth.
    latest: Move,
    /// The best of each class, with its cost.
    by_class: BTreeMap<u64, (i32, Move)>,
}

impl Trail {
    fn route(&self, last: &Move, is_win: bool) -> Route {
        let moves = std::iter::successors(Some(last), |step| {
            Some(&self.moves[step.previous? as usize])
        });
        let mut actions = Vec::from_iter(moves.flat_map(|step| step.actions.iter().rev().copied()));
        actions.reverse();
        Route { actions, is_win }
    }

    fn note(&mut self, estimate: Estimate, cost: i32, last_move: &Move) {
        let known = self
            .by_class
            .entry(estimate.class)
            .or_insert((i32::MAX, Move::default()));
        if cost < known.0 {
            *known = (cost, last_move.clone());
        }
    }
}

impl Searcher<'_> {
    /// Gives a win, or else the route to the best state, followed by a few to other states. It stops
    /// when the budget has counted `end` states.
    pub fn beam_search(
        &mut self,
        start: &Forecast,
        settings: &BeamSettings,
        end: u64,
    ) -> Vec<Route> {
        let root = Node {
            forecast: start.clone(),
            last_move: Move::default(),
            push_penalty: 0,
        };
        let mut best_cost = self
            .estimate(start, &settings.strategy, &settings.subgoals)
            .cost;
        // The nodes are reused from depth to depth, so that each is allocated once.
        let (mut parents, mut children) = (vec![root], Vec::new());
        let (mut beam, mut trail, mut selector) = (vec![0], Trail::default(), Selector::default());
        let mut frame = start.state.frame() as usize;
        let mut last_gain = frame.max(settings.subgoals.magic_wall_start as usize);
        while !beam.is_empty() && frame < last_gain + settings.patience && self.may_go_on(end) {
            let mut count = 0;
            for (rank, &index) in beam.iter().enumerate() {
                // The best nodes get more children, and so do all when few are left.
                let child_count = if rank < settings.width / 8 || beam.len() < settings.width / 2 {
                    2 * CHILDREN
                } else {
                    CHILDREN
                };
                if let Some(win) = self.expand(
                    &parents[index],
                    child_count,
                    settings,
                    &mut trail,
                    &mut children,
                    &mut count,
                ) {
                    return vec![win];
                }
            }
            frame += settings.stride;
            let candidates = Vec::from_iter(
                children[..count]
                    .iter()
                    .map(|child| self.candidate(child, settings)),
            );
            let pairs = || candidates.iter().zip(&children);
            pairs().for_each(|(candidate, child)| {
                trail.note(candidate.estimate, candidate.cost, &child.last_move)
            });
            if let Some((candidate, child)) = pairs().min_by_key(|(candidate, _)| candidate.cost) {
                trail.latest = child.last_move.clone();
                if candidate.cost < best_cost {
                    (best_cost, trail.best, last_gain) = (
                        candidate.cost,
                        child.last_move.clone(),
                        last_gain.max(frame),
                    );
                }
            }
            beam = selector.select(&candidates, settings, self.dice);
            std::mem::swap(&mut parents, &mut children);
        }
        let mut others = Vec::from_iter(trail.by_class.values().map(|(_, last)| last));
        self.dice.shuffle(&mut others);
        let lasts = [&trail.best, &trail.latest]
            .into_iter()
            .chain(others.into_iter().take(OTHER_ROUTES));
        lasts.map(|last| trail.route(last, false)).collect()
    }

    /// Makes `child_count` children of `parent`, and stores those that live in `children`, from index `count`
    /// on. Gives the route to one that wins.
    fn expand(
        &mut self,
        parent: &Node,
        child_count: usize,
        settings: &BeamSettings,
        trail: &mut Trail,
        children: &mut Vec<Node>,
        count: &mut usize,
    ) -> Option<Route> {
        let previous = Some(trail.moves.len() as u32);
        trail.moves.push(parent.last_move.clone());
        self.visits[parent.forecast.state.player_spot()] += 1;
        // This gives the heuristic the distances that its paths follow.
        self.estimate(&parent.forecast, &settings.strategy, &settings.subgoals);
        let mut path = Vec::new();
        for sibling in 0..child_count {
            if *count == children.len() {
                children.push(parent.clone());
            }
            let child = &mut children[*count];
            child.forecast.clone_from(&parent.forecast);
            (child.last_move, child.push_penalty) = (
                Move {
                    previous,
                    ..Move::default()
                },
                parent.push_penalty,
            );
            let last_action = parent
                .last_move
                .actions
                .last()
                .copied()
                .unwrap_or(Action::Wait);
            self.play_move(child, sibling == 0, last_action, settings, &mut path);

            let (state, extra) = (&child.forecast.state, settings.subgoals.extra_diamonds);
            if !child.forecast.is_won() {
                *count += usize::from(!child.forecast.is_lost());
            } else if extra == 0 || state.diamonds() >= state.quota().unwrap_or(0) + extra {
                return Some(trail.route(&child.last_move, true));
            }
        }
        None
    }

    /// Plays a macro-move in `node`: the one that the heuristic favours if `is_greedy`, or a random one.
    fn play_move(
        &mut self,
        node: &mut Node,
        is_greedy: bool,
        last_action: Action,
        settings: &BeamSettings,
        path: &mut Vec<Direction>,
    ) {
        let mut mover = Mover::new(
            &*self.heuristic,
            is_greedy,
            last_action,
            settings.stride,
            path,
            self.dice,
        );
        let (forecast, actions) = (&mut node.forecast, &mut node.last_move.actions);
        while actions.len() < settings.stride && !forecast.is_won() && !forecast.is_lost() {
            let action = match forecast.failed_pushes {
                0 if !forecast.state.has_player() => Action::Wait,
                0 => mover.next(self.cave, &forecast.state, self.dice),
                _ => mover.previous,
            };
            forecast.play(self.cave, action, self.assumptions);
            actions.push(action);
            if forecast.failed_pushes == 1 {
                node.push_penalty += settings.push_cost
                    * if self.may_be_slow(forecast, action) {
                        1
                    } else {
                        10
                    };
            }
        }
        self.charge(actions.len());
    }

    /// Whether the push that has just begun would still be safe if it took unusually long.
    fn may_be_slow(&mut self, forecast: &Forecast, push: Action) -> bool {
        const TRIES: u32 = 14;
        let mut slow = forecast.clone();
        while (1..TRIES).contains(&slow.failed_pushes) && !slow.is_lost() {
            slow.play(
                self.cave,
                push,
                Assumptions {
                    push_tries: Assumptions::NEVER,
                    ..self.assumptions
                },
            );
            self.charge(1);
        }
        slow.failed_pushes == TRIES && !slow.is_lost()
    }

    fn candidate(&mut self, node: &Node, settings: &BeamSettings) -> Candidate {
        let estimate = self.estimate(&node.forecast, &settings.strategy, &settings.subgoals);
        Candidate {
            estimate,
            cost: estimate.cost + node.push_penalty,
            player: self.cave.player_cell(&node.forecast.state),
            failed_pushes: node.forecast.failed_pushes,
        }
    }
}
