//! Reactive behaviour for when there is no usable path: escaping, and forcing a way when stuck.

use super::controller::Controller;
use crate::agent::Event;
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, EXIT, ROCK, SHADOW, WALL};
use crate::games::cave::{Action, Cave};
use crate::model::Direction;

impl Controller<'_, '_> {
    /// Heads for the first neighbour that passes all three checks and still has a path to the exit.
    pub fn escape(&mut self) -> Action {
        self.turn.mark(Event::Escape);
        let layout = self.cave.layout;
        let state = self.state;
        let has_monster = layout.mask(state.living_monsters().map(|monster| monster.spot()));
        let near_exit = layout.flood(state.spots_with(EXIT), |spot| {
            !state.has(spot, WALL | ROCK) && !has_monster[spot]
        });
        let is_way_out = |&direction: &Direction| {
            let next = layout.step(state.avatar(), direction);
            near_exit[next]
                && !state.has(next, Cave::barriers(state))
                && self.checks.step(direction, &mut self.turn.budget).is_none()
        };
        let Some(direction) = self.options.escape_order.iter().copied().find(is_way_out) else {
            return self.go_back();
        };
        self.memory.fleeing = (direction != state.facing()).then_some(direction);
        Action::Go(direction)
    }

    /// Goes back the way it came, unless simulation finds something less deadly.
    fn go_back(&mut self) -> Action {
        let behind = self.state.facing().opposite();
        let back = Action::Go(self.memory.way_back.unwrap_or(behind));
        if self.options.foresight == 0 {
            return back;
        }
        let mut expectimax = self.checks.foresight();
        let others = Action::ALL
            .into_iter()
            .filter(|&action| action != back && action != Action::Pickaxe);
        let rank = |&action: &Action| {
            let budget = &mut self.turn.budget;
            // Floats that are not negative sort in the same order as their bits.
            let risk = expectimax.risk(action, budget).to_bits();
            (risk, self.checks.closes_the_way(action, budget))
        };
        let actions = [back].into_iter().chain(others);
        actions.min_by_key(rank).unwrap_or(back)
    }

    /// With no path to any of `goals`, switches `secure` off. If that is not enough, it digs away
    /// what holds up the rock nearest the first goal, and failing that steps towards the goal.
    pub fn force_a_way(&mut self, goals: &[Spot]) -> Action {
        let layout = self.cave.layout;
        let state = self.state;
        // Rocks that are falling may open a way by themselves.
        if goals.is_empty() || !self.options.reactive || !state.is_still() {
            return Action::Wait;
        }
        let target = goals[0];
        self.replan_with(false);
        if let Some(direction) = goals.iter().find_map(|&goal| self.head_for(goal)) {
            return Action::Go(direction);
        }
        // Monsters move on, but a rock that is loosened meanwhile cannot be put back.
        if self.router.has_path_but_for_monsters(goals) {
            return Action::Wait;
        }
        let supports = state
            .spots_with(DIRT)
            .filter(|&spot| state.has(spot, SHADOW) && self.router.has_path_to(spot));
        let support = supports.min_by_key(|&spot| layout.distance(spot, target));
        if let Some(direction) = support.and_then(|goal| self.head_for(goal)) {
            return Action::Go(direction);
        }
        let next = |direction| layout.step(state.avatar(), direction);
        let open = Direction::ALL
            .into_iter()
            .filter(|&direction| self.router.is_passable(next(direction)));
        let rank = |&direction: &Direction| {
            let is_back = Some(direction) == self.memory.way_back;
            (is_back, layout.distance(next(direction), target))
        };
        open.min_by_key(rank).map_or(Action::Wait, Action::Go)
    }
}
