//! The exact cost from every state of a small graph to a goal, to judge a heuristic by.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Dijkstra's algorithm backwards from `goals`, over states that are numbered below `count`.
/// `steps_into` gives the steps that lead to a state: where each comes from, and its cost. A state
/// that leads to no goal has an infinite cost.
pub(super) fn exact_costs<Steps: Iterator<Item = (usize, f64)>>(
    count: usize,
    goals: impl IntoIterator<Item = usize>,
    steps_into: impl Fn(usize) -> Steps,
) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; count];
    // Floats that are not negative sort as their bits do, and those implement `Ord`.
    let mut frontier = BinaryHeap::from_iter(goals.into_iter().map(|goal| Reverse((0, goal))));
    while let Some(Reverse((bits, state))) = frontier.pop() {
        let cost = f64::from_bits(bits);
        if cost < costs[state] {
            costs[state] = cost;
            for (from, step) in steps_into(state) {
                if cost + step < costs[from] {
                    frontier.push(Reverse(((cost + step).to_bits(), from)));
                }
            }
        }
    }
    costs
}
