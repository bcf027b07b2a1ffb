//! The order in which the gems are fetched.

use std::collections::VecDeque;

use itertools::Itertools;

use super::router::{Pose, Router};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{GEM, SHADOW};
use crate::model::Cell;
use crate::search::Budget;
use crate::search::astar::astar;

impl Router<'_> {
    /// Every gem, greedily: from the avatar, and then from each chosen gem, the cheapest comes
    /// next.
    pub fn gem_order(&self, budget: &mut Budget) -> VecDeque<Spot> {
        let layout = self.cave.layout;
        let mut penalties = vec![None; layout.spots()];
        for gem in self.state.spots_with(GEM) {
            penalties[gem] = Some(self.penalty(gem));
        }
        let mut order = VecDeque::new();
        let mut from = Pose::of_avatar(self.state);
        let (reachable, cut_off): (Vec<Spot>, Vec<Spot>) = self
            .state
            .spots_with(GEM)
            .partition(|&gem| self.has_path_to(gem));
        let cut_off = cut_off
            .into_iter()
            .filter_map(|gem| Some((self.options.no_path_cost + penalties[gem]?, gem)));
        let mut cut_off = cut_off.sorted().peekable();
        for _ in 0..reachable.len().min(self.options.ordered_gems) {
            // With h = 0 this is uniform-cost search, which finds the cheapest of all the gems at
            // once.
            let successors = |&pose: &Pose| self.successors(pose, |spot| penalties[spot]);
            let search = astar(from, successors, |_| 0, |pose| pose.is_goal, budget);
            let (Some(&[.., approach, end]), Some(cost)) =
                (search.path().as_deref(), search.cost())
            else {
                break;
            };
            let cheaper = cut_off.peeking_take_while(|&(gem_cost, _)| gem_cost < cost);
            order.extend(cheaper.map(|(_, gem)| gem));
            order.push_back(end.spot);
            penalties[end.spot] = None;
            let is_under_rock = self.state.has(end.spot, SHADOW);
            let stand = if is_under_rock { approach } else { end };
            from = Pose::new(stand.spot, end.facing);
        }
        let rest = reachable
            .into_iter()
            .filter(|&gem| penalties[gem].is_some());
        order.extend(rest.sorted_by_key(|&gem| layout.distance(from.spot, gem)));
        order.extend(cut_off.map(|(_, gem)| gem));
        order
    }

    fn penalty(&self, gem: Spot) -> u32 {
        let layout = self.cave.layout;
        let cell = self.cave.layout.cell(gem);
        let around = (-3..=3)
            .cartesian_product(-3..=3)
            .map(|(x, y)| Cell::new(cell.x + x, cell.y + y));
        let nearest = around
            .filter(|&near| self.occupied[layout.spot(near)])
            .map(|near| near.manhattan(cell))
            .min();
        let for_monster = match nearest {
            Some(0 | 1) => self.options.monster_penalty_1,
            Some(2) => self.options.monster_penalty_2,
            Some(3) => self.options.monster_penalty_3,
            _ => 0,
        };
        for_monster + self.options.rock_penalty * u32::from(self.state.has(gem, SHADOW))
    }
}
