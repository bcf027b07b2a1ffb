//! `search`: walks to a goal with one of the classic searches.

use itertools::Itertools;

use super::offline::{self, label, style};
use super::options::Options;
use crate::agent::{Agent, Event, Plan, Turn};
use crate::games::graph::{Action, Graph, heuristic, overlays};
use crate::model::Game;
use crate::model::text::{brief, elided, grouped};
use crate::params::Param;
use crate::params::formula::Fallback;
use crate::search::algorithm::Algorithm;
use crate::search::event::Edge;
use crate::search::real_time::{self, Learning, Memory};
use crate::search::record::Style;

/// Each step is the node to go to. The note is how many nodes the search expanded.
type Path = Plan<usize, usize, u64>;

#[derive(Clone, Default)]
pub(in crate::games::graph) struct PathSearch {
    path: Option<Path>,
    memory: Memory<usize>,
}

impl Agent<Graph> for PathSearch {
    fn name(&self) -> &str {
        "search"
    }

    fn about(&self) -> &str {
        "Finds a path to the goal with a classic tree or graph search, and follows it."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Graph>) -> Action {
        let (graph, here) = (turn.game, turn.state.node);
        let holds = |path: &Path| path.holds(turn.settings, &here);
        let mut path = match self.path.take().filter(holds) {
            Some(path) => path,
            None => {
                let mut nodes = self.search(turn).split_off(1);
                if nodes.is_empty() {
                    // The budget ran out before a single edge was tried.
                    nodes.push(graph.successors(here)[0].0);
                }
                let steps = nodes.into_iter().map(|node| (node, node));
                Plan::new(turn.settings, here, steps, turn.budget.spent())
            }
        };
        let action = graph.action_towards(turn.state, path.actions()[0]);
        let action = action.expect("a path follows edges");
        if !matches!(
            Options::read(turn.settings).algorithm,
            Algorithm::RealTime(_)
        ) {
            explain(&path, action, turn);
        }
        if action != Action::NextPage {
            path.advance();
        }
        self.path = Some(path);
        action
    }
}

impl PathSearch {
    /// The nodes to walk through, from the walker's own.
    fn search(&mut self, turn: &mut Turn<'_, Graph>) -> Vec<usize> {
        let graph = turn.game;
        let options = Options::read(turn.settings);
        let fallback = Fallback::default();
        let h = |node| fallback.or(heuristic::value(options.heuristic, graph, node), f64::MAX);
        let path = match options.algorithm {
            Algorithm::BestFirst(order) => offline::best_first(turn, order, &options, h),
            Algorithm::IterativeDeepening => {
                offline::deepening(turn, options.mode, |_| 1.0, |_| 0.0)
            }
            Algorithm::IdaStar => offline::deepening(turn, options.mode, |weight| weight, h),
            Algorithm::Bidirectional => offline::bidirectional(turn, &options),
            Algorithm::RealTime(learning) => self.look_ahead(turn, learning, h),
        };
        turn.warn_if_used(&fallback);
        if !matches!(options.algorithm, Algorithm::RealTime(_)) {
            let ends_at_goal = path.last().is_some_and(|&end| graph.is_goal(end));
            let is_found = ends_at_goal && !turn.budget.is_exhausted();
            turn.mark(if is_found {
                Event::Search
            } else {
                Event::OutOfBudget
            });
            if !is_found {
                turn.warn("The search reached its limit, so it may not have finished.");
            }
        }
        path
    }

    /// One step of RTA* or LRTA*, as a path of one edge.
    fn look_ahead(
        &mut self,
        turn: &mut Turn<'_, Graph>,
        learning: Learning,
        estimate: impl Fn(usize) -> f64,
    ) -> Vec<usize> {
        let (graph, state, here) = (turn.game, turn.state, turn.state.node);
        self.memory.arrive(turn.settings, here);
        turn.explain(|trace| trace.overlay(overlays::learnt(graph, &self.memory.learned)));
        let edges = graph.successors(here).iter();
        let successors = edges.map(|&(next, weight)| (next, next, weight));
        let style = Style {
            root: label(graph, here, here),
            is_replayed: false,
            ..style(None)
        };
        let rated = turn.search(style, |turn, recorder| {
            recorder.set_names(graph.names());
            let describe = |edge: Edge<'_, usize, usize>| label(graph, here, *edge.to);
            let observer = &mut recorder.observer(&mut turn.budget, describe);
            let table = (learning, &mut self.memory.learned);
            real_time::step(&here, successors, |&node| estimate(node), table, observer)
        });
        turn.explain(|trace| {
            trace.caption("The edge's weight, plus the learnt value of its node or else h.");
            for &(next, f) in rated.iter().sorted_by_key(|(next, _)| next) {
                if let Some(action @ Action::Take(_)) = graph.action_towards(state, next) {
                    trace.value(Graph::letter(action), f);
                }
            }
        });
        let (next, _) = rated[0];
        self.memory.leave_for(turn.settings, next);
        vec![here, next]
    }
}

fn explain(path: &Path, action: Action, turn: &mut Turn<'_, Graph>) {
    let (graph, ahead) = (turn.game, path.states());
    turn.estimate(path.actions().len() as f64);
    turn.explain(|trace| {
        let cost = graph.cost_of(ahead);
        trace.caption("The cost of the rest of the path.");
        trace.value(Graph::letter(action), cost);
        trace.figure("Cost ahead", brief(cost));
        trace.figure("Nodes expanded", grouped(*path.notes()));
        let names = ahead.iter().map(|&node| &graph.names[node]).join(" → ");
        trace.note(elided(&names, 200));
        trace.overlay(overlays::path(graph, ahead));
    });
}
