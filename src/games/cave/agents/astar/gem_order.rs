//! The order in which the gems are fetched.

use std::collections::VecDeque;

use itertools::Itertools;

use super::router::{Pose, Router};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{GEM, SHADOW};
use crate::search::Budget;
use crate::search::astar::astar;

impl Router<'_> {
    /// Every gem, greedily: from the avatar, and then from each chosen gem, the cheapest comes
    /// next.
    pub fn gem_order(&self, budget: &mut Budget) -> VecDeque<Spot> {
        let layout = self.cave.layout;
        let mut order = VecDeque::new();
        let mut from = Pose::of_avatar(self.state);
        let (mut reachable, cut_off): (Vec<Spot>, Vec<Spot>) = self
            .state
            .spots_with(GEM)
            .partition(|&gem| self.has_path_to(gem));
        let no_path = i64::from(self.options.no_path_cost);
        let cut_off = cut_off
            .into_iter()
            .map(|gem| (no_path + self.gem_cost(from, gem), gem));
        let mut cut_off = cut_off.sorted().peekable();
        let mut penalties = vec![None; layout.spots()];
        let mut shift = 0;
        for leg in 0..reachable.len().min(self.options.ordered_gems) {
            if leg == 0 || self.gem_cost_depends_on_the_way() {
                let costs = reachable
                    .iter()
                    .map(|&gem| self.gem_cost(from, gem))
                    .collect_vec();
                // A search allows no negative cost. Adding the same to every gem keeps their order.
                shift = costs.iter().fold(0, |shift, &cost| shift.max(-cost));
                for (&gem, cost) in reachable.iter().zip(costs) {
                    penalties[gem] = Some((cost + shift) as u32);
                }
            }
            // With h = 0 this is uniform-cost search, which finds the cheapest of all the gems at
            // once.
            let successors = |&pose: &Pose| self.successors(pose, |spot| penalties[spot]);
            let search = astar(from, successors, |_| 0, |pose| pose.is_goal, budget);
            let (Some(&[.., approach, end]), Some(cost)) =
                (search.path().as_deref(), search.cost())
            else {
                break;
            };
            let cheaper =
                cut_off.peeking_take_while(|&(gem_cost, _)| gem_cost + shift < cost.into());
            order.extend(cheaper.map(|(_, gem)| gem));
            order.push_back(end.spot);
            penalties[end.spot] = None;
            reachable.retain(|&gem| gem != end.spot);
            let is_under_rock = self.state.has(end.spot, SHADOW);
            let stand = if is_under_rock { approach } else { end };
            from = Pose::new(stand.spot, end.facing);
        }
        let rest = reachable.into_iter();
        order.extend(rest.sorted_by_key(|&gem| layout.distance(from.spot, gem)));
        order.extend(cut_off.map(|(_, gem)| gem));
        order
    }
}
