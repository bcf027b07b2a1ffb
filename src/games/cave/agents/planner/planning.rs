//! Making one plan: which searches are tried, in what order, and on how much of the budget.

use super::backtracking::find_win;
use super::beam::{Beam, Line};
use super::heuristic::{Heuristic, is_long};
use super::penalties::SHUNNED;
use super::relaxation::Relaxation;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::search::{Budget, Budgeted};

/// The most spots that a cave can have before the beam narrows in proportion.
const FULL_WIDTH_SPOTS: usize = 4000;
/// Backtracking gets 1/n of the budget that is left, with these n: when it is thorough, when it is
/// not, and when it continues from the end of the beam's line.
const THOROUGH_SHARES: u64 = 2;
const BRIEF_SHARES: u64 = 15;
const CONTINUATION_SHARES: u64 = 20;
/// A beam that fails is made this many times as wide.
const WIDENINGS: [usize; 2] = [4, 16];
/// A wider beam that is tried before backtracking gets 1/n of the budget that is left.
const WIDER_SHARES: u64 = 10;

#[derive(Default)]
pub(super) struct Found {
    pub line: Line,
    /// The actions that go on from the line's end to a win if the monsters are ignored, when any
    /// are known.
    pub continuation: Option<Vec<Action>>,
}

impl Found {
    pub fn wins(&self) -> bool {
        self.continuation.is_some()
    }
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
    /// `is_beyond_beam` is set once the beam has failed and backtracking has not, after which
    /// backtracking is tried first. It also goes first if a cell is shunned, since the beam does
    /// not avoid those.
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
        let mut found = self.continued(beam.search(self.start, self.first, width, budget), budget);
        if found.wins() {
            return Some(found);
        }
        // Backtracking's plan is longer than a beam's, and in a short game a wider beam costs
        // little.
        if !backtracks_first && !found.line.is_complete && !is_long(self.cave) {
            let wider = width * WIDENINGS[0];
            let spare = budget.left() - budget.left() / WIDER_SHARES;
            let wide = budget.holding_back(spare, |budget| {
                beam.search(self.start, self.first, wider, budget)
            });
            let wide = self.continued(wide, budget);
            if wide.wins() {
                return Some(wide);
            }
        }
        if !backtracks_first && let Some(found) = self.any_win(budget) {
            *is_beyond_beam = true;
            return Some(found);
        }
        for widening in WIDENINGS {
            if self.is_thorough && !found.line.is_complete && !budget.is_exhausted() {
                let line = beam.search(self.start, self.first, width * widening, budget);
                found = self.continued(line, budget);
            }
        }
        if !found.wins() && found.line.actions.is_empty() && budget.is_exhausted() {
            // With the budget spent, one greedy step on the heuristic still makes progress.
            let mut one_tick = Budget::new(self.first.len() as u64);
            found.line = beam.search(self.start, self.first, 1, &mut one_tick);
            budget.charge(one_tick.spent());
        }
        Some(found)
    }

    /// `line`, with a way to win after it if one can be found.
    fn continued(&self, line: Line, budget: &mut Budget) -> Found {
        let mut continuation = None;
        if line.is_complete {
            let mut end = self.start.clone();
            for &action in &line.actions {
                self.cave.step(&mut end, action, &mut |_| 0);
            }
            continuation = self.win_within(CONTINUATION_SHARES, &end, &Action::WALKING, budget);
        }
        Found { line, continuation }
    }

    /// A way to win from `start`, found with 1/`shares` of the budget that is left.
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
        let is_promising = self.is_thorough && Relaxation::of(self.cave, self.start).may_win;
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
            continuation: Some(Vec::new()),
        })
    }
}
