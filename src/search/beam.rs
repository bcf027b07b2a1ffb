//! Beam search: breadth-first, keeping only the most promising states of each depth.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Budget;

/// The most states of one family in a beam. More would crowd out the states that really differ.
const FAMILY_SIZE: u32 = 3;

/// A search for the fewest steps to a goal.
pub(crate) trait Problem {
    type State;
    type Action: Copy;
    /// What makes two states of one depth the same.
    type Key: Eq + Hash;
    /// What makes two states of one depth nearly the same.
    type Family: Eq + Hash;

    /// Gives each action that does not lose to `visit`, with the state after it and that state's
    /// rank. Less is more promising, and earlier states win ties.
    fn expand(&mut self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State, u32));

    fn is_goal(&self, state: &Self::State) -> bool;

    fn key(&self, state: &Self::State) -> Self::Key;

    fn family(&self, state: &Self::State) -> Self::Family;
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Goal,
    /// Every state of the beam lost.
    Extinct,
    /// The best rank stopped improving.
    Stalled,
    OutOfBudget,
}

/// The actions to a goal, or else to the most promising state of the last depth reached.
pub(crate) struct Route<Action> {
    pub actions: Vec<Action>,
    pub ending: Ending,
}

/// Searches on from `beam`, whose states all stand for the start, with `width` states a depth. It gives
/// up after `patience` depths with no better rank.
pub(crate) fn search<P: Problem>(
    problem: &mut P,
    mut beam: Vec<P::State>,
    width: usize,
    patience: usize,
    budget: &mut Budget,
) -> Route<P::Action> {
    // For each depth and each state of its beam: its parent's place, and the action that led on.
    let mut history: Vec<Vec<(u32, P::Action)>> = Vec::new();
    let (mut best_rank, mut best_depth) = (u32::MAX, 0);
    let (mut children, mut order) = (Vec::new(), Vec::new());
    let (mut seen, mut families) = (FxHashSet::default(), FxHashMap::default());
    let ending = 'search: loop {
        children.clear();
        order.clear();
        for (parent, state) in (0..).zip(&beam) {
            let mut is_allowed = true;
            problem.expand(state, |action, child, rank| {
                is_allowed &= budget.spend();
                order.push((rank, children.len()));
                children.push(Some((parent, action, child)));
            });
            if !is_allowed {
                break 'search Ending::OutOfBudget;
            }
        }
        if let Some((parent, action, _)) = children
            .iter()
            .flatten()
            .find(|child| problem.is_goal(&child.2))
        {
            history.push(vec![(*parent, *action)]);
            break Ending::Goal;
        }
        order.sort_unstable();
        let Some(&(rank, _)) = order.first() else {
            break Ending::Extinct;
        };

        seen.clear();
        families.clear();
        let ranked = order
            .iter()
            .filter_map(|&(_, index)| children[index].take());
        let varied = ranked.filter(|(_, _, child)| {
            let relatives = families.entry(problem.family(child)).or_insert(0);
            let is_kept = *relatives < FAMILY_SIZE && seen.insert(problem.key(child));
            *relatives += u32::from(is_kept);
            is_kept
        });
        beam.clear();
        let mut links = Vec::with_capacity(width.min(order.len()));
        for (parent, action, child) in varied.take(width) {
            links.push((parent, action));
            beam.push(child);
        }
        history.push(links);

        if rank < best_rank {
            (best_rank, best_depth) = (rank, history.len());
        } else if history.len() - best_depth > patience {
            break Ending::Stalled;
        }
    };
    let mut place = 0;
    let links = history.iter().rev().map(|links| {
        let (parent, action) = links[place];
        place = parent as usize;
        action
    });
    let mut actions: Vec<P::Action> = links.collect();
    actions.reverse();
    Route { actions, ending }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reaching a number from 0 by adding 4 or 3, without passing it.
    struct Sum(u32);

    impl Problem for Sum {
        type State = u32;
        type Action = u32;
        type Key = u32;
        type Family = u32;

        fn expand(&mut self, sum: &u32, mut visit: impl FnMut(u32, u32, u32)) {
            for term in [4, 3].into_iter().filter(|term| sum + term <= self.0) {
                visit(term, sum + term, self.0 - sum - term);
            }
        }

        fn is_goal(&self, &sum: &u32) -> bool {
            sum == self.0
        }

        fn key(&self, &sum: &u32) -> u32 {
            sum
        }

        fn family(&self, &sum: &u32) -> u32 {
            sum
        }
    }

    fn route(width: usize, states: u64) -> (Vec<u32>, Ending) {
        let route = search(&mut Sum(10), vec![0], width, 5, &mut Budget::new(states));
        (route.actions, route.ending)
    }

    #[test]
    fn a_wider_beam_gets_past_what_traps_a_narrow_one() {
        assert_eq!(route(1, 100), (vec![4, 4], Ending::Extinct));
        assert_eq!(route(2, 100), (vec![4, 3, 3], Ending::Goal));
    }

    #[test]
    fn a_spent_budget_gives_the_best_route_so_far() {
        assert_eq!(route(2, 3), (vec![4], Ending::OutOfBudget));
    }
}
