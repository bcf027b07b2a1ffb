//! Improves a winning route, by searching again from random points along it.

use super::beam_settings::BeamSettings;
use super::forecast::Forecast;
use super::itinerary::steps_of;
use super::searcher::Searcher;
use crate::games::boulders::Action;
use crate::model::Chance;

/// A push may spoil the plan, so it costs this many points, and needs this many frames in reserve.
const PUSH: u32 = 2;
/// The frames that should be left at the exit in any case.
const RESERVE: u32 = 20;

/// What winning routes are compared by, in this order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Objective {
    /// The frames by which it falls short of its reserve of time, as a negative number.
    shortfall: i64,
    value: f64,
    extra_diamonds: u32,
}

impl Searcher<'_> {
    /// Works until the budget has counted `end` states. With `greed` 0 only speed counts, and with 1
    /// only the score.
    pub fn polish(
        &mut self,
        start: &Forecast,
        mut route: Vec<Action>,
        greed: f64,
        end: u64,
    ) -> Vec<Action> {
        let origin = self.budget.spent();
        let wants_more = greed > 0.0 && self.cave.properties.diamond_values[1] > 0;
        let mut best = self.objective(start, &route, greed);
        while self.may_go_on(end) {
            let mut settings =
                BeamSettings::random(2 * (self.budget.spent() - origin), self.scale(), self.dice);
            settings.patience = 60;
            if wants_more {
                settings.subgoals.extra_diamonds =
                    best.extra_diamonds + self.dice.pick(&[0, 0, 1, 2, 4, 8, 30]);
            }
            let kept = if self.dice.below(4) == 0 {
                0
            } else {
                self.dice.below(route.len() as u32) as usize
            };
            let mut trial = route[..kept].to_vec();
            let mut is_win = self.extend(start, &mut trial, &settings, end);
            if !is_win && settings.subgoals.extra_diamonds > 0 {
                // It leaves with the diamonds that it could get.
                settings.subgoals.extra_diamonds = 0;
                is_win = self.extend(start, &mut trial, &settings, end);
            }
            if is_win
                && let objective = self.objective(start, &trial, greed)
                && objective > best
            {
                (route, best) = (trial, objective);
            }
        }
        route
    }

    /// Searches on from the end of `actions`, and adds the best that it finds. Gives whether that wins.
    fn extend(
        &mut self,
        start: &Forecast,
        actions: &mut Vec<Action>,
        settings: &BeamSettings,
        end: u64,
    ) -> bool {
        let from = self.after(start, actions);
        let route = self.beam_search(&from, settings, end).swap_remove(0);
        actions.extend(route.actions);
        route.is_win
    }

    fn objective(&mut self, start: &Forecast, route: &[Action], greed: f64) -> Objective {
        let end = self.after(start, route);
        let steps = steps_of(self.cave, start, route, self.assumptions);
        let for_pushes = PUSH * steps.iter().filter(|step| step.is_push).count() as u32;
        Objective {
            shortfall: (end.frames_left(self.cave) - i64::from(RESERVE + for_pushes)).min(0),
            value: greed * end.state.head.score as f64
                - (1.0 - greed) * route.len() as f64
                - f64::from(for_pushes),
            extra_diamonds: end
                .state
                .diamonds()
                .saturating_sub(end.state.quota().unwrap_or(0)),
        }
    }
}
