//! Beam search: breadth-first, keeping only the most promising states of each depth.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Budget;

/// The most states of one family in a beam. More would crowd out the states that really differ.
const FAMILY_SIZE: u32 = 3;

/// A search for the fewest steps to a goal.
pub trait Problem {
    /// A node of the search.
    type State;
    /// A step from one state to the next.
    type Action: Copy;
    /// What makes two states of one depth the same.
    type Key: Eq + Hash;
    /// What makes two states of one depth nearly the same. A beam keeps three of a family at most.
    /// Where no states are nearly the same, use the key.
    type Family: Eq + Hash;

    /// Gives each action that does not lose to `visit`, with the state after it and that state's
    /// rank. Less is more promising, and earlier states win ties.
    fn expand(&mut self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State, u32));

    /// Whether the search ends at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The key of `state`.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// The family of `state`.
    fn family(&self, state: &Self::State) -> Self::Family;
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// A goal was reached.
    Goal,
    /// Every state of the beam lost.
    Extinct,
    /// The best rank stopped improving.
    Stalled,
    /// The budget ran out.
    OutOfBudget,
}

/// The actions to a goal, or else to the most promising state of the last depth reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<Action> {
    /// From the start.
    pub actions: Vec<Action>,
    /// Why the search ended.
    pub ending: Ending,
}

/// Searches from the states in `beam`, which all count as the start, keeping `width` states at each
/// depth. It gives up after `patience` depths with no better rank.
///
/// It spends a state of `budget` on each child. Only children are tested for the goal, so the start
/// must not be one. The route need not be the shortest, and a narrow beam may find none.
///
/// # Panics
/// If `width` is 0.
///
/// ```
/// use mazemind::search::{Budget, beam};
///
/// /// Reaching 10 by adding 4 or 3, without passing it.
/// struct Sum;
///
/// impl beam::Problem for Sum {
///     type State = u32;
///     type Action = u32;
///     type Key = u32;
///     type Family = u32;
///
///     fn expand(&mut self, sum: &u32, mut visit: impl FnMut(u32, u32, u32)) {
///         for term in [4, 3] {
///             if sum + term <= 10 {
///                 visit(term, sum + term, 10 - sum - term);
///             }
///         }
///     }
///
///     fn is_goal(&self, &sum: &u32) -> bool {
///         sum == 10
///     }
///
///     fn key(&self, &sum: &u32) -> u32 {
///         sum
///     }
///
///     fn family(&self, &sum: &u32) -> u32 {
///         sum
///     }
/// }
///
/// let search = |width, states| {
///     let route = beam::search(&mut Sum, vec![0], width, 5, &mut Budget::new(states));
///     (route.actions, route.ending)
/// };
/// // A wider beam gets past what traps a narrow one.
/// assert_eq!(search(1, 100), (vec![4, 4], beam::Ending::Extinct));
/// assert_eq!(search(2, 100), (vec![4, 3, 3], beam::Ending::Goal));
/// // When the budget runs out, it gives the best route so far.
/// assert_eq!(search(2, 3), (vec![4], beam::Ending::OutOfBudget));
/// ```
pub fn search<P: Problem>(
    problem: &mut P,
    mut beam: Vec<P::State>,
    width: usize,
    patience: usize,
    budget: &mut Budget,
) -> Route<P::Action> {
    assert!(width > 0, "a beam holds at least one state");
    // For each depth and each state of its beam: its parent's index, and the action from it.
    let mut history: Vec<Vec<(u32, P::Action)>> = Vec::new();
    let mut best_rank = u32::MAX;
    let mut best_depth = 0;
    let mut children = Vec::new();
    let mut order = Vec::new();
    let mut seen = FxHashSet::default();
    let mut families = FxHashMap::default();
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
        let mut generated = children.iter().flatten();
        if let Some((parent, action, _)) = generated.find(|(.., child)| problem.is_goal(child)) {
            history.push(vec![(*parent, *action)]);
            break Ending::Goal;
        }
        order.sort_unstable();
        let Some(&(rank, _)) = order.first() else {
            break Ending::Extinct;
        };

        seen.clear();
        families.clear();
        beam.clear();
        let mut links = Vec::with_capacity(width.min(order.len()));
        for &(_, index) in &order {
            let (parent, action, child) = children[index].take().expect("each is ranked once");
            let family_size = families.entry(problem.family(&child)).or_insert(0);
            if *family_size < FAMILY_SIZE && seen.insert(problem.key(&child)) {
                *family_size += 1;
                links.push((parent, action));
                beam.push(child);
                if beam.len() == width {
                    break;
                }
            }
        }
        history.push(links);

        if rank < best_rank {
            best_rank = rank;
            best_depth = history.len();
        } else if history.len() - best_depth > patience {
            break Ending::Stalled;
        }
    };
    Route {
        actions: best_actions(&history),
        ending,
    }
}

/// The actions that lead to the first state of the last beam.
fn best_actions<Action: Copy>(history: &[Vec<(u32, Action)>]) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut index = 0;
    for links in history.iter().rev() {
        let (parent, action) = links[index];
        actions.push(action);
        index = parent as usize;
    }
    actions.reverse();
    actions
}
