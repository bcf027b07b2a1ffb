//! The searches that find a whole path before the first edge is taken.
//!
//! Each gives a path from the walker's node. It ends at a goal unless the budget ran out.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::frontier::{Estimate, OpenNodes};
use super::options::{GoalTest, Mode, Options};
use crate::agent::Turn;
use crate::games::graph::{Action, Graph};
use crate::model::Game;
use crate::params::Settings;
use crate::search::algorithm::Ties;
use crate::search::best_first::{self, Visit};
use crate::search::bidirectional::{Bidirectional, End, origin};
use crate::search::bounded::bounded_search;
use crate::search::event::Edge;
use crate::search::idastar::Branch;
use crate::search::record::{Form, Label, Order, Positions, Style};
use crate::search::{Budget, Observer};

/// A state of a search. In tree search each path to a node has a `copy` of its own, so the search
/// never recognises a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reached {
    node: usize,
    copy: usize,
}

type Visits = IndexMap<Reached, Visit<f64, Estimate>, FxBuildHasher>;

pub(super) fn style(order: Option<Order>) -> Style {
    Style {
        order,
        positions: Positions::Graph,
        is_replayed: true,
        ..Style::default()
    }
}

/// The label of `to`, with the letter of the edge from `from` if there is one.
pub(super) fn label(graph: &Graph, from: usize, to: usize) -> Label {
    let action = graph.edge_index(from, to).map(Action::taking);
    let label = action.map(|action| Label::new(Graph::letter(action)));
    label.unwrap_or_default().with_name(to)
}

/// The successor function: the states after one, each with its edge's weight.
fn successors(graph: &Graph, mode: Mode) -> impl FnMut(&Reached) -> Vec<(Reached, f64)> {
    let mut copy = 0;
    move |state| {
        copy += usize::from(mode == Mode::Tree);
        let edges = graph.successors(state.node).iter();
        let states = edges.map(|&(node, weight)| (Reached { node, copy }, weight));
        states.collect()
    }
}

/// With no goal to go to, the index of the last state of least h. The first is the start.
fn most_promising(estimates: impl Iterator<Item = f64>) -> usize {
    let later = estimates.enumerate().skip(1);
    let best = later.max_by(|(_, a), (_, b)| b.total_cmp(a));
    best.map_or(0, |(index, _)| index)
}

fn nodes(path: Vec<Reached>) -> Vec<usize> {
    path.into_iter().map(|state| state.node).collect()
}

/// A cheapest path from the level's start, by a uniform-cost search that nobody watches.
pub(in crate::games::graph) fn cheapest_path(graph: &Graph) -> Option<Vec<usize>> {
    let start = graph.diagram.start;
    graph.edges_to_goal[start]?;
    let defaults = Settings::new(Options::params());
    let how = (Order::LeastG, &Options::read(&defaults));
    Some(best_first_from(
        graph,
        start,
        how,
        |_| 0.0,
        &mut Budget::unlimited(),
    ))
}

pub(super) fn best_first(
    turn: &mut Turn<'_, Graph>,
    order: Order,
    options: &Options<'_>,
    estimate: impl Fn(usize) -> f64,
) -> Vec<usize> {
    let (graph, start) = (turn.game, turn.state.node);
    turn.search(style(Some(order)), |turn, recorder| {
        recorder.set_names(graph.names());
        let describe = |edge: Edge<'_, Reached, ()>| label(graph, edge.from.node, edge.to.node);
        let observer = &mut recorder.observer(&mut turn.budget, describe);
        best_first_from(graph, start, (order, options), estimate, observer)
    })
}

fn best_first_from(
    graph: &Graph,
    node: usize,
    (order, options): (Order, &Options<'_>),
    estimate: impl Fn(usize) -> f64,
    observer: &mut impl Observer<Reached, ()>,
) -> Vec<usize> {
    let mut successors = successors(graph, options.mode);
    let paths = |state: &Reached, cost: f64| {
        let mut next = successors(state);
        // A stack gives back first what it was given last.
        if order == Order::Newest && options.ties != Ties::Newest {
            next.reverse();
        }
        next.into_iter()
            .map(move |(state, weight)| ((), state, cost + weight))
    };
    let estimate = |&Reached { node, .. }: &Reached| match order.uses_estimates() {
        true => Estimate {
            node,
            h: estimate(node),
        },
        false => Estimate { node, h: 0.0 },
    };
    let is_goal = |state: &Reached| graph.is_goal(state.node);
    let mut visits = Visits::default();
    let frontier = OpenNodes::new(graph, order, options);
    let start = [Reached { node, copy: 0 }];
    let expanded = best_first::search(
        start,
        &mut visits,
        frontier,
        paths,
        estimate,
        is_goal,
        observer,
    );
    let end = expanded
        .or_else(|| {
            visits
                .keys()
                .position(is_goal)
                .filter(|_| options.goal_test == GoalTest::Generation)
        })
        .unwrap_or_else(|| most_promising(visits.values().map(|visit| visit.estimate.h)));
    nodes(best_first::path_to(&visits, end))
}

/// Depth-first searches under a rising bound on g + h, where `length` gives what an edge of some
/// weight adds to g.
pub(super) fn deepening(
    turn: &mut Turn<'_, Graph>,
    mode: Mode,
    length: fn(f64) -> f64,
    estimate: impl Fn(usize) -> f64,
) -> Vec<usize> {
    let (graph, node) = (turn.game, turn.state.node);
    let mut successors = successors(graph, mode);
    let steps = |state: &Reached| {
        let next = successors(state).into_iter();
        next.map(move |(state, weight)| ((), state, length(weight)))
    };
    let estimate = |state: &Reached| estimate(state.node);
    let is_goal = |state: &Reached| graph.is_goal(state.node);
    let style = Style {
        form: Form::Rounds,
        root: label(graph, node, node),
        ..style(None)
    };
    let table = turn.search(style, |turn, recorder| {
        recorder.set_names(graph.names());
        let describe = |edge: Edge<'_, Reached, Branch<()>>| {
            let to = edge.to.node;
            let label = edge.action.label(|()| label(graph, edge.from.node, to));
            label.with_name(to)
        };
        let observer = &mut recorder.observer(&mut turn.budget, describe);
        bounded_search(
            Reached { node, copy: 0 },
            steps,
            estimate,
            is_goal,
            observer,
        )
    });
    let goal = table.states().position(is_goal);
    nodes(table.path_to(goal.unwrap_or_else(|| most_promising(table.states().map(estimate)))))
}

pub(super) fn bidirectional(turn: &mut Turn<'_, Graph>, options: &Options<'_>) -> Vec<usize> {
    let (graph, start) = (turn.game, turn.state.node);
    let paths = |&(end, node): &(End, usize), cost: f64| {
        let edges = match end {
            End::Start => graph.successors(node),
            End::Goal => &graph.predecessors[node],
        };
        (edges.iter()).map(move |&(node, weight)| ((), (end, node), cost + weight))
    };
    let options = Options {
        goal_test: GoalTest::Expansion,
        ..*options
    };
    let search = turn.search(style(Some(Order::LeastG)), |turn, recorder| {
        recorder.set_names(graph.names());
        let describe = |edge: Edge<'_, (End, usize), ()>| label(graph, edge.from.1, edge.to.1);
        Bidirectional::search(
            (start, &graph.diagram.goals),
            OpenNodes::new(graph, Order::LeastG, &options),
            paths,
            |&(_, node)| Estimate { node, h: 0.0 },
            &mut recorder.detailed_observer(&mut turn.budget, describe, origin),
        )
    });
    search.joined_path().unwrap_or_else(|| {
        let latest = search.forward_half().last();
        search.path_to(latest.map_or(0, |(number, _)| number))
    })
}
