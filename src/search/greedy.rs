//! Hill climbing: one move at a time to the unvisited child that looks best, with no backtracking.

use super::event::{Edge, Reason, Role, SearchEvent};
use super::window::Bound;
use super::{Budget, Observer};
use crate::model::{ActionList, Dice};

/// A state space, with the set of states that have been visited.
pub trait Problem {
    /// A node of the search.
    type State;
    /// A step from one state to the next.
    type Action: Copy;

    /// In the order that settles ties. There is at least one.
    fn children(&self, state: &Self::State) -> impl Iterator<Item = (Self::Action, Self::State)>;

    /// How far `state` seems to be from a goal.
    fn estimate(&self, state: &Self::State) -> u32;

    /// Whether the walk ends at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Whether the walk has stood on `state`, the present one included.
    fn is_visited(&self, state: &Self::State) -> bool;
}

/// What a child is rated by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Its own estimate.
    Child,
    /// The least estimate among its unvisited children.
    Grandchild,
    /// The mean estimate of all its children.
    Mean,
}

/// Which of equally rated children is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one that [`Problem::children`] gives first.
    First,
    /// One chosen at random.
    Random,
}

/// Better ratings compare as less.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Rating {
    /// An unvisited goal.
    Goal,
    /// What the [`Strategy`] gives.
    Value(f64),
    /// Unvisited, but all of its own children are visited.
    DeadEnd,
    /// The walk has been there.
    Visited,
}

/// One step of a walk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<A> {
    /// The action to play.
    pub action: A,
    /// Its rating, which is the least.
    pub rating: Rating,
    /// Every action, in order.
    pub rated: ActionList<(A, Rating)>,
}

/// Chooses a move from `state`. Among dead ends or visited children it always chooses at random.
///
/// Each estimate is charged to the budget, but a step is so little work that none is refused.
///
/// # Panics
/// If `state` has no children.
///
/// ```
/// use mazemind::model::Dice;
/// use mazemind::search::Budget;
/// use mazemind::search::greedy::{self, Strategy, Ties};
///
/// /// A walk along the number line to 3, with the numbers that it has stood on.
/// struct Line(Vec<i32>);
///
/// impl greedy::Problem for Line {
///     type State = i32;
///     type Action = char;
///
///     fn children(&self, at: &i32) -> impl Iterator<Item = (char, i32)> {
///         [('L', at - 1), ('R', at + 1)].into_iter()
///     }
///
///     fn estimate(&self, at: &i32) -> u32 {
///         at.abs_diff(3)
///     }
///
///     fn is_goal(&self, &at: &i32) -> bool {
///         at == 3
///     }
///
///     fn is_visited(&self, at: &i32) -> bool {
///         self.0.contains(at)
///     }
/// }
///
/// let (dice, budget) = (&mut Dice::new(0), &mut Budget::unlimited());
/// let choice = greedy::choose(&Line(vec![0]), &0, Strategy::Child, Ties::First, dice, budget);
/// assert_eq!((choice.action, budget.spent()), ('R', 2));
/// ```
pub fn choose<P: Problem>(
    problem: &P,
    state: &P::State,
    strategy: Strategy,
    ties: Ties,
    dice: &mut Dice,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Choice<P::Action> {
    observer.observe(SearchEvent::Choose(Role::Min, None));
    let mut rated = ActionList::new();
    let mut least = Rating::Visited;
    for (action, child) in problem.children(state) {
        observer.observe(SearchEvent::Enter(Edge::new(state, action, &child)));
        let budget = observer.budget();
        let before = budget.spent();
        let rating = rate(problem, &child, strategy, budget);
        let spent = budget.spent() - before;
        observer.observe(SearchEvent::Count(spent));
        let (value, reason) = rating.parts();
        if let Some(reason) = reason {
            observer.observe(SearchEvent::Stop(reason));
        }
        observer.observe(SearchEvent::Leave(value, Bound::Exact));
        rated.push((action, rating));
        if rating < least {
            least = rating;
        }
    }
    let (value, _) = least.parts();
    observer.observe(SearchEvent::Leave(value, Bound::Exact));

    let best: ActionList<P::Action> = rated
        .iter()
        .filter(|(_, rating)| *rating == least)
        .map(|(action, _)| *action)
        .collect();
    let is_random = best.len() > 1 && (ties == Ties::Random || least >= Rating::DeadEnd);
    Choice {
        action: if is_random { dice.pick(&best) } else { best[0] },
        rating: least,
        rated,
    }
}

impl Rating {
    /// Its value, if it has one, and the reason why it is not an ordinary estimate.
    #[inline]
    pub(crate) fn parts(self) -> (Option<f64>, Option<Reason>) {
        match self {
            Self::Goal => (Some(0.0), Some(Reason::Goal)),
            Self::Value(value) => (Some(value), None),
            Self::DeadEnd => (None, Some(Reason::DeadEnd)),
            Self::Visited => (None, Some(Reason::Visited)),
        }
    }
}

#[inline]
fn rate<P: Problem>(
    problem: &P,
    child: &P::State,
    strategy: Strategy,
    budget: &mut Budget,
) -> Rating {
    if problem.is_visited(child) {
        return Rating::Visited;
    }
    if problem.is_goal(child) {
        return Rating::Goal;
    }
    let mut estimate = |state: &P::State| {
        budget.charge(1);
        f64::from(problem.estimate(state))
    };
    let grandchildren = problem.children(child).map(|(_, grandchild)| grandchild);
    match strategy {
        Strategy::Child => Rating::Value(estimate(child)),
        Strategy::Grandchild => {
            let unvisited = grandchildren.filter(|state| !problem.is_visited(state));
            let least = unvisited.map(|state| estimate(&state)).reduce(f64::min);
            least.map_or(Rating::DeadEnd, Rating::Value)
        }
        Strategy::Mean => {
            let mut sum = 0.0;
            let mut count = 0.0;
            for grandchild in grandchildren {
                sum += estimate(&grandchild);
                count += 1.0;
            }
            // Division rounds correctly, so equal fractions tie exactly.
            Rating::Value(sum / count)
        }
    }
}
