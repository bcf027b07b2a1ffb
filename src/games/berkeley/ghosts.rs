//! What each ghost may do, and how likely it is to go each way.

use arrayvec::ArrayVec;

use super::{Action, Berkeley, Ghost, Policy, State};
use crate::model::Chance;

impl Berkeley {
    /// What `ghost` may do. It stops only when walled in.
    #[inline]
    pub(super) fn ghost_actions(&self, ghost: Ghost) -> ArrayVec<Action, 4> {
        let exits = self.maze.exits(self.maze.spot(ghost.cell()));
        let is_between_cells = (ghost.halves[0] | ghost.halves[1]) & 1 != 0;
        let mut actions: ArrayVec<Action, 4> = match ghost.heading {
            Some(heading) if is_between_cells => [Action::Move(heading)].into_iter().collect(),
            Some(heading) => exits.onward(heading).map(Action::Move).collect(),
            None => exits.map(Action::Move).collect(),
        };
        if actions.is_empty() {
            actions.push(Action::Stop);
        }
        actions
    }

    /// Each action of ghost `index` with its weight, which is proportional to its probability.
    #[inline]
    pub(super) fn ghost_odds(&self, state: &State, index: usize) -> ArrayVec<(Action, u32), 4> {
        let ghost = state.ghosts[index];
        let actions = self.ghost_actions(ghost);
        if self.policy == Policy::Random {
            return actions.into_iter().map(|action| (action, 1)).collect();
        }
        let pacman = self.maze.cell(state.pacman);
        let distance = |&action: &Action| ghost.advanced(action).halves_to(pacman);
        let distances = actions.iter().map(distance);
        let wanted = if ghost.scared > 0 {
            distances.max()
        } else {
            distances.min()
        };
        let is_best = |action: &Action| Some(distance(action)) == wanted;
        // The weights sum to 5 x legal x best. All actions share a fifth, and the best share the
        // rest.
        let legal = actions.len() as u32;
        let best = actions.iter().filter(|action| is_best(action)).count() as u32;
        actions
            .iter()
            .map(|action| (*action, best + 4 * legal * u32::from(is_best(action))))
            .collect()
    }

    /// Samples the action of ghost `index`. A ghost with one action uses no random number.
    #[inline]
    pub(super) fn draw_ghost_action(
        &self,
        state: &State,
        index: usize,
        chance: &mut impl Chance,
    ) -> Action {
        let odds = self.ghost_odds(state, index);
        let mut draw = if odds.len() > 1 {
            chance.below(odds.iter().map(|&(_, share)| share).sum())
        } else {
            0
        };
        for &(action, share) in &odds[..odds.len() - 1] {
            if draw < share {
                return action;
            }
            draw -= share;
        }
        odds[odds.len() - 1].0
    }
}
