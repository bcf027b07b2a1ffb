//! Making one plan: which searches are tried, in what order, and on how much of the budget.

use super::backtracking::find_win;
use super::beam::{Beam, Line};
use super::heuristic::{Heuristic, is_long};
use super::penalties::SHUNNED;
use super::prospects::Prospects;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::search::Budget;
use crate::search::Budgeted;

/// The most spots that a cave can have before the beam narrows in proportion.
const FULL_WIDTH_SPOTS: usize = 4000;
/// Backtracking gets one of this many shares of the budget: when it is thorough, when it is not,
/// and when it goes on from the end of the beam's line.
const THOROUGH_SHARES: u64 = 2;
const BRIEF_SHARES: u64 = 15;
const SEQUEL_SHARES: u64 = 20;
/// A beam that fails is made this many times as wide.
const WIDENINGS: [usize; 2] = [4, 16];
/// A wider beam that comes before backtracking gets one of this many shares.
const WIDER_SHARES: u64 = 10;

#[derive(Default)]
pub(super) struct Found {
    pub line: Line,
    /// The actions that go on from the line's end to a win, but for the monsters, if any are known.
    pub sequel: Option<Vec<Action>>,
}

pub(super) struct Planning<'a> {
    pub cave: &'a Cave,
    /// The cave without its monsters.
    pub start: &'a State,
    /// The actions that the plan may begin with.
    pub first: &'a [Action],
    pub penalties: &'a [u8],
    pub width: usize,
    /// Whether it tries long and hard before it gives up.
    pub is_thorough: bool,
}

impl Planning<'_> {
    /// The beam's line if a win can follow it, or else any way to win, or else the best that a
    /// wider beam finds. Gives `None` if there is nothing to go for.
    ///
    /// `is_beyond_beam` is set once the first of these has failed and the second has not, and then
    /// spares the first. So does a cell that is shunned, which only backtracking keeps out of.
    pub fn search(&self, is_beyond_beam: &mut bool, budget: &mut Budget) -> Option<Found> {
        let backtracks_first = *is_beyond_beam || self.penalties.contains(&SHUNNED);
        if backtracks_first && let Some(found) = self.any_win(budget) {
            return Some(found);
        }
        let mut heuristic = Heuristic::new(self.cave, self.start, self.penalties, budget)?;
        let mut beam = Beam {
            cave: self.cave,
            heuristic: &mut heuristic,
            penalties: self.penalties,
        };
        let narrowed = self.width * FULL_WIDTH_SPOTS / self.cave.layout.spots();
        let width = narrowed.clamp(self.width.min(16), self.width);
        let mut line = beam.search(self.start, self.first, width, budget);
        if let sequel @ Some(_) = self.sequel(&line, budget) {
            return Some(Found { line, sequel });
        }
        // Backtracking's way is longer than a beam's, and in a short game a wider beam costs little.
        if !backtracks_first && !line.is_complete && !is_long(self.cave) {
            let wider = width * WIDENINGS[0];
            let spare = budget.left() - budget.left() / WIDER_SHARES;
            let wide = budget.holding_back(spare, |budget| {
                beam.search(self.start, self.first, wider, budget)
            });
            if let sequel @ Some(_) = self.sequel(&wide, budget) {
                return Some(Found { line: wide, sequel });
            }
        }
        if !backtracks_first && let Some(found) = self.any_win(budget) {
            *is_beyond_beam = true;
            return Some(found);
        }
        for widening in WIDENINGS {
            if self.is_thorough && !line.is_complete && !budget.is_exhausted() {
                line = beam.search(self.start, self.first, width * widening, budget);
                if let sequel @ Some(_) = self.sequel(&line, budget) {
                    return Some(Found { line, sequel });
                }
            }
        }
        if line.actions.is_empty() && budget.is_exhausted() {
            // With nothing left to search with, one tick down the heuristic's estimate is still
            // progress.
            let mut one_tick = Budget::new(self.first.len() as u64);
            line = beam.search(self.start, self.first, 1, &mut one_tick);
            budget.charge(one_tick.spent());
        }
        Some(Found { line, sequel: None })
    }

    fn sequel(&self, line: &Line, budget: &mut Budget) -> Option<Vec<Action>> {
        if !line.is_complete {
            return None;
        }
        let mut end = self.start.clone();
        for &action in &line.actions {
            self.cave.step(&mut end, action, &mut |_| 0);
        }
        self.win_within(SEQUEL_SHARES, &end, &Action::WALKING, budget)
    }

    /// A way to win from `start`, found with one of `shares` of the budget that is left.
    fn win_within(
        &self,
        shares: u64,
        start: &State,
        first: &[Action],
        budget: &mut Budget,
    ) -> Option<Vec<Action>> {
        let search =
            |budget: &mut Budget| find_win(self.cave, start, first, self.penalties, budget);
        if budget.is_exhausted() {
            return search(budget);
        }
        budget.holding_back(budget.left() - budget.left() / shares, search)
    }

    fn any_win(&self, budget: &mut Budget) -> Option<Found> {
        let is_promising = self.is_thorough && Prospects::of(self.cave, self.start).may_win;
        let shares = if is_promising {
            THOROUGH_SHARES
        } else {
            BRIEF_SHARES
        };
        let actions = self.win_within(shares, self.start, self.first, budget)?;
        let line = Line {
            actions,
            is_complete: true,
        };
        Some(Found {
            line,
            sequel: Some(Vec::new()),
        })
    }
}
