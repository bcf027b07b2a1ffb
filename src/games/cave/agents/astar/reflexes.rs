//! What the agent does when its path is of no use: escaping, and forcing a way when it is stuck.

use super::danger::FORESEEN_MONSTERS;
use super::decision::Decision;
use crate::agent::Event;
use crate::games::cave::agents::risk::Expectimax;
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, EXIT, ROCK, SHADOW, WALL};
use crate::games::cave::{Action, Cave};
use crate::model::Direction;

impl Decision<'_, '_> {
    /// Heads for the first neighbour that passes all three checks and still has a path to the exit.
    pub fn escape(&mut self) -> Action {
        self.turn.mark(Event::Escape);
        let layout = self.cave.layout;
        let state = self.state;
        let mut has_monster = vec![false; layout.spots()];
        for monster in state.living_monsters() {
            has_monster[monster.spot()] = true;
        }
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
        let back = Action::Go(
            self.memory
                .way_back
                .unwrap_or(self.state.facing().opposite()),
        );
        if self.options.foresight == 0 {
            return back;
        }
        let mut expectimax = Expectimax::new(
            self.cave,
            self.state,
            self.options.foresight,
            FORESEEN_MONSTERS,
        );
        let others = Action::ALL
            .into_iter()
            .filter(|&action| action != back && action != Action::Pickaxe);
        let mut rank = |action| {
            let budget = &mut self.turn.budget;
            (
                expectimax.risk(action, budget).to_bits(),
                self.checks.closes_the_way(action, budget),
            )
        };
        // The bits of a probability are in the same order as its value.
        [back]
            .into_iter()
            .chain(others)
            .map(|action| (rank(action), action))
            .min_by_key(|ranked| ranked.0)
            .map_or(back, |ranked| ranked.1)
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
            (
                Some(direction) == self.memory.way_back,
                layout.distance(next(direction), target),
            )
        };
        open.min_by_key(rank).map_or(Action::Wait, Action::Go)
    }
}
