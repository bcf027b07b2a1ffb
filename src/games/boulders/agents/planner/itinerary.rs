//! A plan as a list of steps, each with what it should achieve.
//!
//! A push is one step however many tries it takes. So, unlike a list of actions with the state that
//! each expects, an itinerary still makes sense when the game runs early or late.

use super::forecast::{Assumptions, Forecast};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::{Action, Boulders};
use crate::model::ignore;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub action: Action,
    /// Whether the action is repeated until a boulder moves.
    pub is_push: bool,
    /// The frames that have been played once it is done.
    pub frame: u32,
    /// Where it leaves the player.
    pub player: Spot,
    /// The diamonds that he has by then.
    pub diamonds: u32,
    /// The flies that are left.
    pub flies: u32,
}

impl Step {
    /// Waiting where `forecast` has the player.
    pub fn pause(forecast: &Forecast) -> Self {
        Self::reaching(forecast, Action::Wait, false)
    }

    fn reaching(forecast: &Forecast, action: Action, is_push: bool) -> Self {
        let state = &forecast.state;
        Self {
            action,
            is_push,
            frame: state.frame(),
            player: state.player_spot(),
            diamonds: state.diamonds(),
            flies: forecast.flies,
        }
    }

    /// Plays it, and gives whether the player is alive and where he should be.
    pub fn play(
        &self,
        cave: &Boulders,
        forecast: &mut Forecast,
        assumptions: Assumptions,
        observe: &mut impl FnMut(FrameEvent),
    ) -> bool {
        forecast.play_observed(cave, self.action, assumptions, observe);
        while self.is_push && forecast.failed_pushes > 0 && !forecast.is_lost() {
            forecast.play_observed(cave, self.action, assumptions, observe);
        }
        !forecast.is_lost() && (forecast.is_won() || forecast.state.player_spot() == self.player)
    }
}

/// The steps that `actions` make from `start`.
pub fn steps_of(
    cave: &Boulders,
    start: &Forecast,
    actions: &[Action],
    assumptions: Assumptions,
) -> Vec<Step> {
    let mut forecast = start.clone();
    let (mut steps, mut tries) = (Vec::new(), 0);
    for &action in actions {
        let mut has_pushed = false;
        forecast.play_observed(cave, action, assumptions, &mut |event| {
            has_pushed |= matches!(event, FrameEvent::Pushed(_))
        });
        if has_pushed {
            steps.truncate(steps.len().saturating_sub(tries));
        }
        tries = forecast.failed_pushes as usize;
        // In the real game, a try that leads to no push here might succeed.
        let action = if tries > 0 { Action::Wait } else { action };
        steps.push(Step::reaching(&forecast, action, has_pushed));
    }
    steps
}

/// The actions that `steps` take from `start`, for as long as they go as planned.
pub fn actions_of(
    cave: &Boulders,
    start: &Forecast,
    steps: &[Step],
    assumptions: Assumptions,
) -> Vec<Action> {
    let mut forecast = start.clone();
    let mut actions = Vec::new();
    for step in steps {
        if forecast.is_won() || !step.play(cave, &mut forecast, assumptions, &mut ignore) {
            break;
        }
        actions.resize(
            (forecast.state.frame() - start.state.frame()) as usize,
            step.action,
        );
    }
    actions
}
