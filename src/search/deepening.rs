//! Iterative deepening as a fallback, for when the budget is too small for the depth asked for.

use super::Budgeted;

/// Searches to `depth`, and gives the result with the depth that it has. `search` gives `None` when
/// the budget runs out.
///
/// An unfinished depth-first search has seen only its first few moves. So an eighth of the budget
/// is reserved for iterative deepening from depth 1, which keeps the deepest search that finishes.
/// If none does, depth 0 is searched even past the budget, so it must only evaluate the moves
/// themselves.
///
/// # Panics
/// If `search` gives `None` at depth 0, where its budget is unlimited.
pub fn deepest<B: Budgeted, T>(
    depth: u32,
    observer: &mut B,
    mut search: impl FnMut(u32, &mut B) -> Option<T>,
) -> (u32, T) {
    let mut attempt =
        |depth, observer: &mut B| observer.attempt(|observer| search(depth, observer));
    let reserve = observer.budget().left() / 8;
    if let Some(result) = observer.holding_back(reserve, |observer| attempt(depth, observer)) {
        return (depth, result);
    }
    let finished = (1..=depth)
        .map_while(|depth| Some((depth, attempt(depth, observer)?)))
        .last();
    finished.unwrap_or_else(|| (0, observer.overdrawing(|observer| search(0, observer))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    fn binary_tree(depth: u32, budget: &mut Budget) -> Option<()> {
        (0..1_u64 << depth).all(|_| budget.spend()).then_some(())
    }

    #[test]
    fn a_search_that_fits_is_made_once() {
        let mut budget = Budget::new(800);
        assert_eq!(deepest(9, &mut budget, binary_tree).0, 9);
        assert_eq!((budget.spent(), budget.is_exhausted()), (512, false));
    }

    #[test]
    fn a_search_that_does_not_fit_gives_way_to_a_shallower_one() {
        let mut budget = Budget::new(800);
        assert_eq!(deepest(40, &mut budget, binary_tree).0, 5);
        assert_eq!((budget.spent(), budget.is_exhausted()), (800, true));
        assert_eq!(deepest(40, &mut Budget::new(1), binary_tree).0, 0);
    }
}
