//! Greedy walks: one move at a time to the unvisited child that looks best, with no going back.

use arrayvec::ArrayVec;

use crate::model::{ActionList, Dice};

pub(crate) trait Problem {
    type State;
    type Action: Copy;

    /// In the order that settles ties. There is at least one.
    fn children(&self, state: &Self::State) -> impl Iterator<Item = (Self::Action, Self::State)>;

    fn estimate(&self, state: &Self::State) -> u32;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether the walk has stood on `state`, the present one included.
    fn is_visited(&self, state: &Self::State) -> bool;
}

/// What a child is rated by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Its own estimate.
    Child,
    /// The least estimate among its unvisited children.
    Grandchild,
    /// The mean estimate of all its children.
    Mean,
}

/// Which of equally rated children is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    First,
    Random,
}

/// Better ratings compare as less.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Rating {
    Goal,
    Value(f64),
    /// Unvisited, but all of its own children are visited.
    DeadEnd,
    Visited,
}

pub(crate) struct Choice<A> {
    pub action: A,
    pub rating: Rating,
    pub rated: ActionList<(A, Rating)>,
    /// How many states were estimated.
    pub states: u64,
}

/// Chooses a move from `state`. Among dead ends or visited children it always draws lots.
pub(crate) fn choose<P: Problem>(
    problem: &P,
    state: &P::State,
    strategy: Strategy,
    ties: Ties,
    dice: &mut Dice,
) -> Choice<P::Action> {
    let mut states = 0;
    let mut estimate = |state: &P::State| {
        states += 1;
        f64::from(problem.estimate(state))
    };
    let mut rate = |child: &P::State| {
        let grandchildren = problem.children(child).map(|(_, grandchild)| grandchild);
        match strategy {
            _ if problem.is_visited(child) => Rating::Visited,
            _ if problem.is_goal(child) => Rating::Goal,
            Strategy::Child => Rating::Value(estimate(child)),
            Strategy::Grandchild => {
                let unvisited = grandchildren.filter(|state| !problem.is_visited(state));
                unvisited
                    .map(|state| estimate(&state))
                    .reduce(f64::min)
                    .map_or(Rating::DeadEnd, Rating::Value)
            }
            Strategy::Mean => {
                // Division rounds correctly, so equal fractions tie exactly.
                let (sum, count) = grandchildren.fold((0.0, 0.0), |(sum, count), state| {
                    (sum + estimate(&state), count + 1.0)
                });
                Rating::Value(sum / count)
            }
        }
    };
    let rated: ActionList<_> = problem
        .children(state)
        .map(|(action, child)| (action, rate(&child)))
        .collect();
    let rating = rated.iter().fold(
        Rating::Visited,
        |best, &(_, rating)| if rating < best { rating } else { best },
    );
    let best: ArrayVec<_, 8> = rated
        .iter()
        .filter(|rated| rated.1 == rating)
        .map(|rated| rated.0)
        .collect();
    let draws_lots = best.len() > 1 && (ties == Ties::Random || rating >= Rating::DeadEnd);
    Choice {
        action: if draws_lots {
            dice.pick(&best)
        } else {
            best[0]
        },
        rating,
        rated,
        states,
    }
}
