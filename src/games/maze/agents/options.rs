//! The agent's parameters.

use crate::games::maze::heuristics::LANGUAGE;
use crate::params::formula::Formula;
use crate::params::parameters;
use crate::search::algorithm::{Algorithm, Ties};
use crate::search::record::Order;

parameters! {
    pub(super) struct Options<'a> {
        group "Search":
        /// The first five expand the oldest open cell, the newest, or that of least g, h or
        /// g + weight * h. iddfs and idastar search depth first under a rising bound, bidirectional
        /// from both ends, and rta and lrta one step at a time.
        algorithm: Algorithm = Algorithm::BestFirst(Order::LeastF), in Algorithm::NAMED => "Algorithm";
        /// h, the estimate of the cost to the goal. If it never overestimates, A* finds a cheapest
        /// path.
        heuristic: &'a Formula = "distance", in &LANGUAGE => "Heuristic";
        /// How far A* trusts h. Above 1 it expands less, and its path may cost up to this many
        /// times the least.
        weight: f64 = 1.0, in 0.0..=10.0 => "Weight";
        /// Of open cells that rank equally: the one of least h, the oldest or the newest.
        ties: Ties = Ties::Nearest,
            in [("nearest", Ties::Nearest), ("oldest", Ties::Oldest), ("newest", Ties::Newest)]
            => "Ties";
    }
    budget 5_000_000;
}
