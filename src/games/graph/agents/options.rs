//! The agent's parameters.

use crate::games::graph::heuristic::LANGUAGE;
use crate::params::formula::Formula;
use crate::params::parameters;
use crate::search::algorithm::{Algorithm, Ties};
use crate::search::record::Order;

/// Whether a search recognises a node that it has reached before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Graph,
    Tree,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GoalTest {
    Expansion,
    Generation,
}

parameters! {
    pub(super) struct Options<'a> {
        group "Search":
        /// The first five expand the oldest open node, the newest, or that of least g, h or
        /// g + weight * h. iddfs and idastar search depth first under a rising bound, bidirectional
        /// from both ends, and rta and lrta one edge at a time.
        algorithm: Algorithm = Algorithm::BestFirst(Order::LeastF), in Algorithm::NAMED => "Algorithm";
        /// h, the estimate of the cost to the goal. `given` is the level's own.
        heuristic: &'a Formula = "given", in &LANGUAGE => "Heuristic";
        /// A* goes by g + weight * h. Above 1 it may miss the cheapest path.
        weight: f64 = 1.0, in 0.0..=10.0 => "Weight";

        group "Where textbooks differ":
        /// Graph search remembers the nodes that it has reached. Tree search does not, so it may
        /// go round a cycle for ever.
        mode: Mode = Mode::Graph, in [("graph", Mode::Graph), ("tree", Mode::Tree)] => "Search as";
        /// Of open nodes that rank equally: the first by name, the one of least h, the oldest or
        /// the newest.
        ties: Ties = Ties::Name, in [
            ("name", Ties::Name),
            ("nearest", Ties::Nearest),
            ("oldest", Ties::Oldest),
            ("newest", Ties::Newest),
        ] => "Ties";
        /// Whether the search stops when the goal leaves the frontier, or as soon as it enters.
        goal_test: GoalTest = GoalTest::Expansion, in [
            ("expansion", GoalTest::Expansion),
            ("generation", GoalTest::Generation),
        ] => "Goal test on";
        /// Whether A* puts an expanded node back in the frontier when it finds a cheaper path to it.
        reopen: bool = true => "Reopen";
    }
    budget 1_000_000;
}
