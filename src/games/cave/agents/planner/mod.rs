//! `planner`: a beam search plans the whole tour, and expectimax vets each action before it is
//! played.
//!
//! The plan knows monsters only as penalties on the cells that they may come to. It is kept for as
//! long as its next action is as safe as any; otherwise a new plan begins with one of the safest.

mod beam;
mod distances;
mod explain;
mod heuristic;
mod penalties;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use self::beam::{Beam, Line};
use self::heuristic::Heuristic;
use super::reachability::{blocked_for_good, obstacle};
use super::risk::Expectimax;
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::cave::layout::Spot;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::params::{Param, Settings};
use crate::search::Budget;

/// The most spots that a cave can have before the beam narrows in proportion.
const FULL_WIDTH_SPOTS: usize = 4000;
/// Once patience has run out, each tick without progress makes this much more risk acceptable.
const RISK_A_TICK: f32 = 0.0002;
const NO_WAY: &str = "the planner finds no way to win this cave";

#[derive(Clone, Debug, Default)]
pub(crate) struct Planner {
    /// The actions still to play.
    plan: VecDeque<Action>,
    /// Whether they end the leg, rather than only getting nearer.
    is_complete: bool,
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
        vec![
            Param::integer(
                "width",
                300,
                1..=20_000,
                "The states kept a tick when a plan is made afresh.",
            ),
            Param::integer(
                "horizon",
                8,
                1..=16,
                "How many ticks ahead an action's risk is worked out.",
            ),
            Param::number(
                "caution",
                1.0,
                0.0..=10.0,
                "How far a plan goes out of its way to keep clear of monsters.",
            ),
            Param::number(
                "risk",
                0.0,
                0.0..=1.0,
                "The chance of death that the planned action may add to the safest one's.",
            ),
            Param::integer(
                "dodge_width",
                60,
                1..=20_000,
                "The states kept a tick when a plan is mended after a dodge.",
            )
            .advanced(),
            Param::integer(
                "monsters",
                3,
                1..=5,
                "How many of the nearest monsters an action's risk allows for.",
            )
            .advanced(),
            Param::integer(
                "patience",
                100,
                0..=2000,
                "The ticks without a gem after which it takes growing risks.",
            )
            .advanced(),
            Param::budget(3_000_000),
        ]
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
            self.next_try = 0;
        }

        // Risks come first, so that a small budget goes on staying alive.
        let mut expectimax = expectimax(turn);
        let is_planned_safe = self
            .plan
            .front()
            .is_some_and(|&action| expectimax.risk(action, &mut turn.budget) == 0.0);
        let mut action = self.plan.front().copied();
        if !is_planned_safe {
            let safest = self.safest_actions(&mut expectimax, turn);
            if action.is_none_or(|action| !safest.contains(&action)) {
                self.replan(&alone, &safest, turn);
                action = self.plan.front().or(safest.first()).copied();
            }
        }
        let action = action.unwrap_or(Action::Wait);

        if self.is_complete {
            turn.estimate(self.plan.len() as f64);
        }
        if turn.is_watched() {
            let mut trace = Trace::default();
            explain::show_penalties(cave, &self.penalties(turn), &mut trace);
            explain::show_tour(cave, &alone, &self.plan, self.is_complete, &mut trace);
            explain::show_risks(turn, || self::expectimax(turn), &mut trace);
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
    Expectimax::new(
        turn.game,
        turn.state,
        turn.settings.integer("horizon") as u32,
        turn.settings.integer("monsters") as usize,
    )
}

/// Whether two caves without monsters have the same future.
fn is_alike(one: &State, other: &State) -> bool {
    let pose = |state: &State| (state.avatar(), state.facing(), state.gems());
    pose(one) == pose(other) && one.cells() == other.cells() && one.rocks() == other.rocks()
}

impl Planner {
    /// The actions whose risk is acceptably near the least. The safest is first, and of equals,
    /// waiting.
    fn safest_actions(
        &self,
        expectimax: &mut Expectimax<'_>,
        turn: &mut Turn<'_, Cave>,
    ) -> Vec<Action> {
        let actions = [Action::Wait]
            .into_iter()
            .chain(Action::ALL[..4].iter().copied());
        let mut risks: Vec<(f32, Action)> = actions
            .map(|action| (expectimax.risk(action, &mut turn.budget), action))
            .collect();
        risks.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Waiting for a moment with no risk at all could last until time is up.
        let stalled = (turn.state.tick() - self.progress.1)
            .saturating_sub(turn.settings.integer("patience") as u32);
        let impatience = if self.plan.is_empty() {
            0.0
        } else {
            stalled as f32 * RISK_A_TICK
        };
        let accepted = risks[0].0 + turn.settings.number("risk") as f32 + impatience;
        risks
            .into_iter()
            .filter(|&(risk, _)| risk <= accepted)
            .map(|(_, action)| action)
            .collect()
    }

    /// Replaces the plan by one that begins with one of `first`, or by none if the cave is lost.
    fn replan(&mut self, alone: &State, first: &[Action], turn: &mut Turn<'_, Cave>) {
        let cave = turn.game;
        let state = turn.state;
        let is_dodge = !self.plan.is_empty();
        if is_dodge {
            turn.mark(Event::Dodge);
            self.refused.extend(self.next_cell(cave, alone));
        }
        self.plan.clear();
        self.is_complete = false;
        if state.tick() < self.next_try {
            return;
        }
        let blocked = blocked_for_good(cave, state);
        if let Some(obstacle) = obstacle(cave, state, |spot| !blocked[spot]) {
            turn.warn(format!("this cave cannot be won: {obstacle}"));
            self.next_try = u32::MAX;
            return;
        }

        let penalties = self.penalties(turn);
        let Some(mut heuristic) = Heuristic::new(cave, alone, &penalties, &turn.budget) else {
            if Cave::gems_to_come(state) > 0 {
                turn.warn(
                    "the missing gems can come only from butterflies meeting crabs, so the \
                     planner waits for that",
                );
            } else {
                turn.warn(NO_WAY);
            }
            self.next_try = u32::MAX;
            return;
        };
        let mut beam = Beam {
            cave,
            heuristic: &mut heuristic,
            penalties: &penalties,
        };
        let width = turn
            .settings
            .integer(if is_dodge { "dodge_width" } else { "width" }) as usize;
        let width = (width * FULL_WIDTH_SPOTS / cave.layout.spots()).clamp(width.min(16), width);
        let mut line = beam.search(alone, first, width, &mut turn.budget);
        // Only a first failure is worth much wider beams.
        for widening in [4, 16] {
            if self.failures == 0 && !line.is_complete && !turn.budget.is_exhausted() {
                line = beam.search(alone, first, width * widening, &mut turn.budget);
            }
        }
        if line.actions.is_empty() && turn.budget.is_exhausted() {
            // With nothing left to search with, one tick down the heuristic's estimate is still
            // progress.
            let mut one_tick = Budget::new(first.len() as u64);
            line = beam.search(alone, first, 1, &mut one_tick);
            turn.budget.charge(one_tick.spent());
        }
        self.adopt(line, turn);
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
        penalties::penalties(
            turn.game,
            turn.state,
            turn.settings.number("caution") as f32,
            &self.refused,
        )
    }

    fn adopt(&mut self, line: Line, turn: &mut Turn<'_, Cave>) {
        self.is_complete = line.is_complete;
        if line.is_complete || turn.budget.is_exhausted() && !line.actions.is_empty() {
            self.failures = 0;
        } else {
            turn.warn(NO_WAY);
            self.failures += 1;
            self.next_try =
                turn.state.tick() + line.actions.len() as u32 + (1 << self.failures.min(11));
        }
        self.plan = line.actions.into();
    }
}
