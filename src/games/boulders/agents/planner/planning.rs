//! Makes a new plan: it searches for a win, makes that win safer, and improves its score.

use super::beam::Route;
use super::forecast::Forecast;
use super::itinerary::{Step, actions_of, steps_of};
use super::repair::Verdict;
use super::searcher::Searcher;

/// A part of the search for a win.
struct Stage {
    /// It ends when this many eighths of the states have been spent.
    eighths: u64,
    /// The tries for a push are divided by this.
    push_divisor: u32,
    amoeba_speed: u32,
}

/// A search takes advantage of any luck in its forecast: it leaves a gap open if the amoeba happens
/// not to grow there. So it first looks for a plan that wins with slow pushes and a fast amoeba.
const STAGES: [Stage; 3] = [
    Stage {
        eighths: 1,
        push_divisor: 1,
        amoeba_speed: 400,
    },
    Stage {
        eighths: 4,
        push_divisor: 2,
        amoeba_speed: 260,
    },
    Stage {
        eighths: 8,
        push_divisor: 3,
        amoeba_speed: 130,
    },
];

/// How much one round of planning may do.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The states for finding a win.
    pub search: u64,
    /// The states for improving it.
    pub polish: u64,
    /// What an improvement is: from 0, a quicker exit, to 1, a higher score.
    pub greed: f64,
}

impl Searcher<'_> {
    /// Gives the steps, and whether they win. `old` is the plan that they replace. The searcher
    /// is left with the assumptions that they were made under.
    pub fn plan(&mut self, start: &Forecast, old: &[Step], effort: Effort) -> (Vec<Step>, bool) {
        let (cave, safe_tries) = (self.cave, self.assumptions.push_tries);
        let origin = self.budget.spent();
        let states = if self.is_hopeless(start) {
            effort.search.min(100_000)
        } else {
            effort.search
        };
        let (mut route, mut steps) = (Route::default(), old.to_vec());
        for Stage {
            eighths,
            push_divisor,
            amoeba_speed,
        } in STAGES
        {
            // Quicker pushes are of little help while the best route leaves half of the time unused.
            let is_time_ample =
                eighths < 8 && 2 * (route.actions.len() as i64) < start.frames_left(cave);
            self.assumptions.push_tries =
                safe_tries.div_ceil(if is_time_ample { 1 } else { push_divisor });
            self.assumptions.amoeba_speed = amoeba_speed;
            let hint = actions_of(cave, start, &steps, self.assumptions);
            route = self.search(start, &hint, origin, origin + states / 8 * eighths);
            steps = steps_of(cave, start, &route.actions, self.assumptions);
            if route.is_win {
                break;
            }
        }
        if !route.is_win {
            return (steps, false);
        }
        let risky = self.assumptions;
        self.assumptions.push_tries = safe_tries;
        if self.repair(start, &mut steps, states / 16).0 == Verdict::Wins {
            route.actions = actions_of(cave, start, &steps, self.assumptions);
        } else {
            self.assumptions = risky;
        }
        let actions = self.polish(
            start,
            route.actions,
            effort.greed,
            self.budget.spent() + effort.polish,
        );
        (steps_of(cave, start, &actions, self.assumptions), true)
    }
}
