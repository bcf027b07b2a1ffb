//! What keeps a decision's time in step with its budget in a large cave, where a state is slow to
//! copy and thousands of rocks may be falling.

use crate::games::cave::gravity::{self, awake_columns};
use crate::games::cave::layout::LARGE_SPOTS;
use crate::games::cave::state::{PILE, ROCK, SHADOW};
use crate::games::cave::{Action, Cave, State};
use crate::model::ignore;
use crate::search::Budget;

/// Dropping the rocks of a column takes as long as copying this many cells for each of its own.
const COPIES_A_DROP: usize = 48;

/// How many states of the budget it takes to copy `state` and play a tick.
pub(super) fn weight(cave: &Cave, state: &State) -> u64 {
    if !cave.layout.is_large() {
        return 1;
    }
    let columns: u32 = state.head.awake.iter().map(|word| word.count_ones()).sum();
    let dropping = columns as usize * cave.layout.height * COPIES_A_DROP;
    (cave.layout.spots() + dropping).div_ceil(LARGE_SPOTS) as u64
}

/// Like [`Budget::spend`], for a child of `state`.
#[inline]
pub(super) fn spend(cave: &Cave, state: &State, budget: &mut Budget) -> bool {
    let is_allowed = budget.spend();
    if is_allowed && cave.layout.is_large() {
        budget.charge((weight(cave, state) - 1).min(budget.left()));
    }
    is_allowed
}

/// `state` with the rocks at rest in every column where they land before the avatar can get there.
/// Columns do not affect each other, so with no monsters any plan has the same result in both.
pub(super) fn with_far_rocks_landed(cave: &Cave, state: &State) -> State {
    /// A column must be still this many ticks before he could be in it: he digs from the next one,
    /// and nothing drops on tick 0.
    const MARGIN: usize = 3;
    let mut landed = state.clone();
    if !cave.layout.is_large() {
        return landed;
    }
    let own_column = cave.avatar(state).x as usize;
    let mut trial = state.clone();
    let mut late = Vec::new();
    for ticks in 1.. {
        let is_late = |column: &usize| column.abs_diff(own_column) < ticks + MARGIN;
        for column in awake_columns(trial.head.awake).filter(is_late) {
            gravity::put_to_sleep(&mut trial.head, column);
            gravity::put_to_sleep(&mut landed.head, column);
            late.push(column);
        }
        if trial.is_still() {
            break;
        }
        gravity::drop(&mut trial, &cave.first_rock, &mut ignore);
    }
    while !landed.is_still() {
        gravity::drop(&mut landed, &cave.first_rock, &mut ignore);
    }
    for column in late {
        gravity::wake(&mut landed.head, column);
    }
    landed
}

/// Whether `plan` is as good in `state` as in `expected`, which differs from it only by the gems
/// of butterflies. In a large cave, a butterfly meets a crab somewhere on most ticks.
pub(super) fn survives_new_gems(
    cave: &Cave,
    expected: &State,
    state: &State,
    plan: impl Iterator<Item = Action> + Clone,
) -> bool {
    let is_alike =
        |(&old, &new): (&u8, &u8)| new & PILE != 0 || (old ^ new) & !(ROCK | SHADOW) == 0;
    let result = |start: &State| {
        let end = cave.after_all(start, plan.clone());
        (end.avatar(), end.head.fate, cave.left_to_do(&end))
    };
    cave.layout.is_large()
        && expected.pose() == state.pose()
        && expected.rocks().len() == state.rocks().len()
        && std::iter::zip(expected.cells(), state.cells()).all(is_alike)
        && result(expected) == result(state)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cave::tests::rocky;
    use crate::model::{Dice, Game};

    #[test]
    fn landing_the_far_rocks_leaves_few_columns_to_drop_and_changes_no_result() {
        let cave = rocky(120);
        let mut state = cave.start();
        let mut landed = with_far_rocks_landed(&cave, &state);
        assert!(2 * weight(&cave, &landed) < weight(&cave, &state));
        let mut dice = Dice::new(0);
        for _ in 0..100 {
            let action = dice.pick(&Action::WALKING);
            cave.step(&mut state, action, &mut |_| 0);
            cave.step(&mut landed, action, &mut |_| 0);
            assert_eq!(state.pose(), landed.pose());
        }
        assert!(state.rocks() == landed.rocks() && state.cells() == landed.cells());
    }

    #[test]
    fn a_budget_buys_fewer_states_in_a_large_cave() {
        let states = |side| {
            let (cave, mut budget) = (rocky(side), Budget::new(1000));
            let children = (0..).take_while(|_| spend(&cave, &cave.start, &mut budget));
            (children.count(), budget.spent())
        };
        assert_eq!(states(60), (1000, 1000));
        assert!(matches!(states(256), (1..10, 1000)));
    }
}
