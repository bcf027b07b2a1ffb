//! `planner`: a beam search plans the whole tour, and expectimax vets each action before it is
//! played.
//!
//! The plan knows monsters only as penalties on the cells that they may come to. It is kept for as
//! long as its next action is as safe as any; otherwise a new plan begins with one of the safest.
//! Once it knows a way to win, it gives that up only for another, or to save its life.

mod backtracking;
mod beam;
mod detour;
mod distances;
mod explain;
mod heuristic;
mod hop;
mod options;
mod penalties;
mod planning;
mod prospects;
#[cfg(test)]
mod tests;
mod vetting;

use std::collections::VecDeque;

use self::heuristic::is_long;
use self::options::Options;
use self::planning::{Found, Planning};
use self::prospects::Prospects;
use self::vetting::Vetting;
use super::reachability::{blocked_for_good, obstacle};
use super::risk::Expectimax;
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::cave::layout::Spot;
use crate::games::cave::phases::LAST_TICK;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::params::{Param, Settings};

/// Once patience has run out, each tick without progress makes this much more risk acceptable.
const RISK_A_TICK: f32 = 0.0002;
/// When its way would end within this many ticks of the time limit, it takes this much more risk.
const SPARE_TICKS: usize = 60;
const RISK_IN_HASTE: f32 = 0.5;
/// Sooner than lose its only way to win, it takes a risk this much greater than the least.
const RISK_FOR_A_WIN: f32 = 0.2;
/// A search that ran out of budget with fewer states than this is cheap enough to repeat at once.
const CHEAP_STATES: u64 = 300_000;
/// In a long game, a costly search is followed by a tick for each this many of its states in which
/// dodges only make detours.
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
    /// The actions after them that win but for the monsters, if any are known.
    sequel: Option<Vec<Action>>,
    /// The cave without its monsters as the plan expects it now, and the settings that it was made
    /// with.
    expected: Option<(State, Settings)>,
    /// The gems and exits that were left when either last fell, and that tick.
    progress: ((u32, u32), u32),
    /// The cells that plans have been kept from entering since then, once for each time.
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
        let left = (cave.remaining(state), state.head.exits);
        if self.progress.0 != left {
            self.progress = (left, state.tick());
            self.refused.clear();
        }
        let alone = state.keeping(|_| false);
        let is_as_expected = self.expected.as_ref().is_some_and(|(expected, settings)| {
            settings == turn.settings && is_alike(expected, &alone)
        });
        if !is_as_expected {
            self.plan.clear();
            self.sequel = None;
            self.next_try = 0;
        }

        // Risks come first, so that a small budget goes on staying alive.
        let planned = self.plan.front().copied();
        let vetting = Vetting::new(cave, state, &Options::read(turn.settings));
        let safest = self.safest_actions(&vetting, turn);
        let action = match planned {
            Some(action) if safest.contains(&action) => action,
            _ => self.change_plan(&alone, &vetting, &safest, turn),
        };

        if self.is_complete {
            turn.estimate(self.plan.len() as f64);
        }
        if turn.is_watched() {
            let mut trace = Trace::default();
            explain::show_penalties(cave, &self.penalties(turn), &mut trace);
            explain::show_tour(cave, &alone, &self.plan, self.is_complete, &mut trace);
            explain::show_risks(turn, || expectimax(turn), &mut trace);
            turn.explain(|slot| *slot = trace);
            turn.record_plan(
                [action]
                    .into_iter()
                    .chain(self.plan.iter().copied().skip(1)),
            );
        }
        self.plan.pop_front();
        let mut expected = alone;
        cave.step(&mut expected, action, &mut |_| 0);
        self.expected = Some((expected, turn.settings.clone()));
        action
    }
}

fn expectimax<'a>(turn: &Turn<'a, Cave>) -> Expectimax<'a> {
    let options = Options::read(turn.settings);
    Expectimax::new(turn.game, turn.state, options.horizon, options.monsters)
}

/// Whether two caves without monsters have the same future.
fn is_alike(one: &State, other: &State) -> bool {
    let pose = |state: &State| (state.avatar(), state.facing(), state.gems());
    pose(one) == pose(other) && one.cells() == other.cells() && one.rocks() == other.rocks()
}

impl Planner {
    /// The actions whose risk is acceptably near the least. The safest is first, and of equals,
    /// waiting. If the planned one is among them, others may be left out.
    fn safest_actions(&self, vetting: &Vetting<'_>, turn: &mut Turn<'_, Cave>) -> Vec<Action> {
        let tolerance = self.tolerance(turn);
        let budget = &mut turn.budget;
        let planned = Vec::from_iter(self.plan.front().copied());
        if !planned.is_empty() && vetting.safe(&planned, budget) == planned {
            return planned;
        }
        let safe = vetting.safe(&Action::WALKING, budget);
        if !safe.is_empty() {
            let is_tolerable = tolerance > 0.0
                && vetting
                    .risks(&planned, budget)
                    .first()
                    .is_some_and(|&risk| risk <= tolerance);
            return if is_tolerable { planned } else { safe };
        }
        let risks = vetting.risks(&Action::WALKING, budget);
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
        vetting: &Vetting<'_>,
        safest: &[Action],
        turn: &mut Turn<'_, Cave>,
    ) -> Action {
        let is_dodge = !self.plan.is_empty();
        if is_dodge {
            turn.mark(Event::Dodge);
            self.refused.extend(self.next_cell(turn.game, alone));
        } else if let Some(sequel) = &mut self.sequel {
            self.plan.extend(sequel.drain(..));
        }
        let found = self.search(alone, safest, is_dodge, turn);
        if self.has_way() && found.as_ref().is_none_or(|found| found.sequel.is_none()) {
            if let Some(action) = self.keep_way(alone, vetting, safest, turn) {
                return action;
            }
            self.next_try = 0;
        }
        let found = found.unwrap_or_default();
        self.is_complete = found.line.is_complete;
        self.plan = found.line.actions.into();
        self.sequel = found.sequel;
        self.plan.front().copied().unwrap_or(safest[0])
    }

    fn is_short_of_time(&self, state: &State) -> bool {
        let way = self.plan.len() + self.sequel.as_ref().map_or(0, Vec::len);
        state.tick() as usize + way + SPARE_TICKS > LAST_TICK.into()
    }

    /// Whether the plan and its sequel win, but for the monsters.
    fn has_way(&self) -> bool {
        self.sequel.is_some() && !self.plan.is_empty()
    }

    /// An action that keeps the way to win, unless that is too risky. A dodge after which no win
    /// is known is worse than a small risk.
    fn keep_way(
        &mut self,
        alone: &State,
        vetting: &Vetting<'_>,
        safest: &[Action],
        turn: &mut Turn<'_, Cave>,
    ) -> Option<Action> {
        let planned = self.plan[0];
        if safest.contains(&planned) {
            return Some(planned);
        }
        let sequel = self.sequel.iter().flatten();
        let way = Vec::from_iter(self.plan.iter().chain(sequel).copied());
        if let Some(way) = detour::rejoin(turn.game, alone, safest, &way, &mut turn.budget) {
            self.plan = way.into();
            self.sequel = Some(Vec::new());
            return Some(self.plan[0]);
        }
        let risks = vetting.risks(&[planned, safest[0]], &mut turn.budget);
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
        if state.tick() < self.next_try && (is_dodge || self.sequel.is_none()) {
            return None;
        }
        let blocked = blocked_for_good(cave, state);
        if let Some(obstacle) = obstacle(cave, state, |spot| !blocked[spot]) {
            turn.warn(format!("this cave cannot be won: {obstacle}"));
            self.next_try = u32::MAX;
            return None;
        }

        let has_way = self.has_way();
        let tries = if Prospects::of(cave, alone).may_win {
            THOROUGH_TRIES
        } else {
            1
        };
        let is_thorough = self.failures < tries && !has_way;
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
        if found.sequel.is_some() || is_cut_short && length > 0 {
            self.failures = 0;
            let pause = turn.budget.spent() / STATES_A_TICK;
            if is_dodge && found.sequel.is_some() && pause > 1 && is_long(cave) {
                self.next_try = state.tick() + pause as u32;
            }
            return Some(found);
        }
        self.failures += 1;
        let has_tried_hard = is_thorough && turn.budget.spent() > CHEAP_STATES;
        if has_tried_hard && self.failures < tries {
            // Going on blindly could spoil the cave, and the next try goes another way.
            return None;
        }
        self.next_try = state.tick() + (1 << self.failures.min(11));
        if found.line.is_complete && !has_way {
            self.next_try = 0;
        } else if !has_way {
            turn.warn(NO_WAY);
            self.next_try += length;
        }
        Some(found)
    }

    /// The next cell that the plan steps at.
    fn next_cell(&self, cave: &Cave, alone: &State) -> Option<Spot> {
        let way = self.plan.iter().find_map(|&action| match action {
            Action::Go(way) => Some(way),
            Action::Pickaxe | Action::Wait => None,
        })?;
        Some(cave.layout.step(alone.avatar(), way))
    }

    fn penalties(&self, turn: &Turn<'_, Cave>) -> Vec<u8> {
        let mut caution = Options::read(turn.settings).caution as f32;
        // A long game meets many monsters, and leaves them long tunnels to come down.
        if is_long(turn.game) {
            caution *= 2.0;
        }
        penalties::penalties(turn.game, turn.state, caution, &self.refused)
    }
}
