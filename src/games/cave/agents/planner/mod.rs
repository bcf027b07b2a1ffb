//! `planner`: a beam search plans the whole tour, and expectimax checks each action's risk before
//! it is played.
//!
//! The plan models monsters only as penalties on the cells that they may reach. It is kept while
//! its next action is as safe as any other. Otherwise the agent dodges: it makes a new plan that
//! begins with one of the safest actions. It gives up a winning plan only for another winning plan,
//! or to survive.

mod backtracking;
mod beam;
mod detour;
mod distances;
mod explain;
mod heuristic;
mod large_caves;
mod options;
mod penalties;
mod planning;
mod relaxation;
mod risk_check;
mod subgoal;
mod successors;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use self::heuristic::is_long;
use self::options::Options;
use self::planning::{Found, Planning};
use self::relaxation::Relaxation;
use self::risk_check::RiskCheck;
use super::reachability::{always_blocked, obstacle};
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::cave::layout::Spot;
use crate::games::cave::phases::LAST_TICK;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::params::{Param, Settings};

/// Once patience has run out, each tick without progress makes this much more risk acceptable.
const RISK_A_TICK: f32 = 0.0002;
/// When its plan would end within this many ticks of the time limit, it takes this much more risk.
const SPARE_TICKS: usize = 60;
const RISK_IN_HASTE: f32 = 0.5;
/// Rather than give up its only winning plan, it accepts a risk this much greater than the least.
const RISK_FOR_A_WIN: f32 = 0.2;
/// A search that ran out of budget with fewer states than this is cheap enough to repeat at once.
const CHEAP_STATES: u64 = 300_000;
/// In a long game, a costly search is followed by a pause of one tick for each this many states.
/// During the pause, a dodge only makes a detour.
const STATES_A_TICK: u64 = 15_000;
/// How many searches in a row may take all the budget, while it has no way to win.
const THOROUGH_TRIES: u32 = 4;
const NO_WAY: &str = "the planner finds no way to win this cave";

#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    /// The actions still to play.
    plan: VecDeque<Action>,
    /// Whether they end the leg, rather than only getting nearer.
    is_complete: bool,
    /// The actions after them that win if the monsters are ignored, when any are known.
    continuation: Option<Vec<Action>>,
    /// The cave without its monsters as the plan expects it now, and the settings that it was made
    /// with.
    expected: Option<(State, Settings)>,
    /// The gems and exits that are left, and the tick on which that last changed.
    progress: ((u32, u32), u32),
    /// The cells that a dodge has avoided since then, listed once for each dodge.
    refused: Vec<Spot>,
    /// How many searches in a row have failed, and the tick before which there will be no other.
    failures: u32,
    next_try: u32,
    /// Whether the beam has failed in this cave where backtracking did not.
    is_beyond_beam: bool,
}

impl Agent<Cave> for Planner {
    fn name(&self) -> &str {
        "planner"
    }

    fn about(&self) -> &str {
        "Plans the whole tour by beam search on the true rules, and checks each action's risk by \
         expectimax."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Cave>) -> Action {
        let cave = turn.game;
        let state = turn.state;
        let left = cave.left_to_do(state);
        if self.progress.0 != left {
            self.progress = (left, state.tick());
            self.refused.clear();
        }
        let alone = state.without_monsters();
        let is_as_expected = self.expected.as_ref().is_some_and(|(expected, settings)| {
            let way = self.plan.iter().chain(self.continuation.iter().flatten());
            let is_waiting_for_gems = self.next_try == u32::MAX;
            settings == turn.settings
                && (is_alike(expected, &alone)
                    || !is_waiting_for_gems
                        && large_caves::survives_new_gems(cave, expected, &alone, way.copied()))
        });
        if !is_as_expected {
            self.plan.clear();
            self.continuation = None;
            self.next_try = 0;
        }

        // Risks are computed first, so that a small budget is spent on staying alive.
        let planned = self.plan.front().copied();
        let check = RiskCheck::new(cave, state, &Options::read(turn.settings));
        let safest = self.safest_actions(&check, turn);
        let action = match planned {
            Some(action) if safest.contains(&action) => action,
            _ => {
                let start = large_caves::with_far_rocks_landed(cave, &alone);
                self.change_plan(&start, &check, &safest, turn)
            }
        };

        if self.is_complete {
            turn.estimate(self.plan.len() as f64);
        }
        if turn.is_watched() {
            let mut trace = Trace::default();
            explain::show_penalties(cave, &self.penalties(turn), &mut trace);
            explain::show_tour(cave, &alone, &self.plan, self.is_complete, &mut trace);
            explain::show_risks(turn, &mut trace);
            turn.explain(|slot| *slot = trace);
            let later = self.plan.iter().copied().skip(1);
            turn.record_plan([action].into_iter().chain(later));
        }
        self.plan.pop_front();
        let mut expected = alone;
        cave.step(&mut expected, action, &mut |_| 0);
        self.expected = Some((expected, turn.settings.clone()));
        action
    }
}

/// Whether two caves without monsters have the same future.
fn is_alike(one: &State, other: &State) -> bool {
    one.pose() == other.pose() && one.cells() == other.cells() && one.rocks() == other.rocks()
}

impl Planner {
    /// The actions whose risk is within the tolerance of the least, safest first. Waiting wins
    /// ties. If the planned action is among them, others may be left out.
    fn safest_actions(&self, check: &RiskCheck<'_>, turn: &mut Turn<'_, Cave>) -> Vec<Action> {
        let tolerance = self.tolerance(turn);
        let budget = &mut turn.budget;
        let planned = Vec::from_iter(self.plan.front().copied());
        if !planned.is_empty() && check.safe(&planned, budget) == planned {
            return planned;
        }
        let safe = check.safe(&Action::WALKING, budget);
        if !safe.is_empty() {
            let is_tolerable = tolerance > 0.0
                && matches!(check.risks(&planned, budget)[..], [risk] if risk <= tolerance);
            return if is_tolerable { planned } else { safe };
        }
        let risks = check.risks(&Action::WALKING, budget);
        let mut risks = Vec::from_iter(risks.into_iter().zip(Action::WALKING));
        risks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let accepted = risks
            .iter()
            .filter(|(risk, _)| *risk <= risks[0].0 + tolerance);
        accepted.map(|&(_, action)| action).collect()
    }

    /// The chance of death that the planned action may add to the safest one's.
    fn tolerance(&self, turn: &Turn<'_, Cave>) -> f32 {
        let options = Options::read(turn.settings);
        // Waiting for a moment with no risk at all could last until time is up.
        let stalled = (turn.state.tick() - self.progress.1).saturating_sub(options.patience);
        let impatience = if self.plan.is_empty() {
            0.0
        } else if self.is_short_of_time(turn.state) {
            RISK_IN_HASTE
        } else {
            stalled as f32 * RISK_A_TICK
        };
        options.risk as f32 + impatience
    }

    /// Makes a plan that begins with one of `safest` if it can, and gives the action to play.
    fn change_plan(
        &mut self,
        alone: &State,
        check: &RiskCheck<'_>,
        safest: &[Action],
        turn: &mut Turn<'_, Cave>,
    ) -> Action {
        let is_dodge = !self.plan.is_empty();
        if is_dodge {
            turn.mark(Event::Dodge);
            self.refused.extend(self.next_cell(turn.game, alone));
        } else if let Some(continuation) = &mut self.continuation {
            self.plan.extend(continuation.drain(..));
        }
        let found = self.search(alone, safest, is_dodge, turn);
        if self.has_win() && !found.as_ref().is_some_and(Found::wins) {
            if let Some(action) = self.keep_win(alone, check, safest, turn) {
                return action;
            }
            self.next_try = 0;
        }
        let found = found.unwrap_or_default();
        self.is_complete = found.line.is_complete;
        self.plan = found.line.actions.into();
        self.continuation = found.continuation;
        self.plan.front().copied().unwrap_or(safest[0])
    }

    fn is_short_of_time(&self, state: &State) -> bool {
        let way = self.plan.len() + self.continuation.as_ref().map_or(0, Vec::len);
        state.tick() as usize + way + SPARE_TICKS > LAST_TICK.into()
    }

    /// Whether the plan and its continuation win, if the monsters are ignored.
    fn has_win(&self) -> bool {
        self.continuation.is_some() && !self.plan.is_empty()
    }

    /// An action that keeps the winning plan, unless that is too risky. A small risk is better than
    /// a dodge after which no win is known.
    fn keep_win(
        &mut self,
        alone: &State,
        check: &RiskCheck<'_>,
        safest: &[Action],
        turn: &mut Turn<'_, Cave>,
    ) -> Option<Action> {
        let planned = self.plan[0];
        if safest.contains(&planned) {
            return Some(planned);
        }
        let continuation = self.continuation.iter().flatten();
        let way = Vec::from_iter(self.plan.iter().chain(continuation).copied());
        if let Some(way) = detour::rejoin(turn.game, alone, safest, &way, &mut turn.budget) {
            self.plan = way.into();
            self.continuation = Some(Vec::new());
            return Some(self.plan[0]);
        }
        let risks = check.risks(&[planned, safest[0]], &mut turn.budget);
        let is_bearable = risks[0] <= risks[1] + RISK_FOR_A_WIN;
        is_bearable.then_some(planned)
    }

    /// Searches for a plan that begins with one of `first`, unless the cave is lost or the last
    /// search failed only just now.
    fn search(
        &mut self,
        alone: &State,
        first: &[Action],
        is_dodge: bool,
        turn: &mut Turn<'_, Cave>,
    ) -> Option<Found> {
        let cave = turn.game;
        let state = turn.state;
        if state.tick() < self.next_try && (is_dodge || self.continuation.is_none()) {
            return None;
        }
        let blocked = always_blocked(cave, state);
        if let Some(obstacle) = obstacle(cave, state, |spot| !blocked[spot]) {
            turn.warn(format!("this cave cannot be won: {obstacle}"));
            self.next_try = u32::MAX;
            return None;
        }

        let has_win = self.has_win();
        let may_win = Relaxation::of(cave, alone).may_win;
        let tries = if may_win { THOROUGH_TRIES } else { 1 };
        let is_thorough = self.failures < tries && !has_win;
        let options = Options::read(turn.settings);
        let planning = Planning {
            cave,
            start: alone,
            first,
            penalties: &self.penalties(turn),
            width: if is_dodge {
                options.dodge_width
            } else {
                options.width
            },
            is_thorough,
        };
        let Some(found) = planning.search(&mut self.is_beyond_beam, &mut turn.budget) else {
            turn.warn(match Cave::gems_to_come(state) {
                0 => NO_WAY,
                _ => {
                    "the missing gems can come only from butterflies meeting crabs, so the \
                    planner waits for that"
                }
            });
            self.next_try = u32::MAX;
            return None;
        };
        let length = found.line.actions.len() as u32;
        let is_cut_short = turn.budget.is_exhausted() && turn.budget.spent() < CHEAP_STATES;
        if found.wins() || is_cut_short && length > 0 {
            self.failures = 0;
            let pause = turn.budget.spent() / STATES_A_TICK;
            if is_dodge && found.wins() && pause > 1 && is_long(cave) {
                self.next_try = state.tick() + pause as u32;
            }
            return Some(found);
        }
        self.failures += 1;
        let has_tried_hard = is_thorough && turn.budget.spent() > CHEAP_STATES;
        if has_tried_hard && self.failures < tries {
            // Following a partial plan could make the cave unwinnable, and the next try explores
            // differently.
            return None;
        }
        self.next_try = state.tick() + (1 << self.failures.min(11));
        if found.line.is_complete && !has_win {
            self.next_try = 0;
        } else if !has_win {
            turn.warn(NO_WAY);
            self.next_try += length;
        }
        Some(found)
    }

    /// The next cell that the plan steps at.
    fn next_cell(&self, cave: &Cave, alone: &State) -> Option<Spot> {
        self.plan.iter().find_map(|&action| match action {
            Action::Go(way) => Some(cave.layout.step(alone.avatar(), way)),
            Action::Pickaxe | Action::Wait => None,
        })
    }

    fn penalties(&self, turn: &Turn<'_, Cave>) -> Vec<u8> {
        let mut caution = Options::read(turn.settings).caution as f32;
        // A long game meets many monsters, and digs long tunnels that they can come down.
        if is_long(turn.game) {
            caution *= 2.0;
        }
        penalties::penalties(turn.game, turn.state, caution, &self.refused)
    }
}
