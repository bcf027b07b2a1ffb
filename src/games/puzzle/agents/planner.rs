//! `astar` and `idastar`, which search once for a whole solution and then play it.

use itertools::Itertools;

use super::explain;
use super::searches::{by_astar, by_idastar, by_weighted_astar};
use crate::agent::{Agent, Event, Plan, Trace, Turn};
use crate::games::puzzle::heuristics::{Heuristic, LANGUAGE};
use crate::games::puzzle::{Action, Board, Puzzle};
use crate::model::text::grouped;
use crate::params::formula::Formula;
use crate::params::{Param, parameters};
use crate::search::Budgeted;

/// A* keeps every board that it reaches, and this many expansions take about half a gigabyte.
const MOST_ASTAR_NODES: u64 = 3_000_000;
/// A quarter of the budget, but no more than this, is kept for [`by_weighted_astar`].
const MOST_WEIGHTED_NODES: u64 = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::games::puzzle) enum Algorithm {
    AStar,
    IdaStar,
}

parameters! {
    struct Options<'a>(algorithm: Algorithm) {
        group "Search":
        /// Estimates the moves left. If it never overestimates, the solution is a shortest one.
        heuristic: &'a Formula = match algorithm {
            Algorithm::AStar => "linear-conflict",
            Algorithm::IdaStar => "patterns",
        }, in &LANGUAGE => "Heuristic";
    }
    budget match algorithm {
        Algorithm::AStar => 1_000_000,
        Algorithm::IdaStar => 30_000_000,
    };
}

#[derive(Clone)]
pub(in crate::games::puzzle) struct Planner {
    algorithm: Algorithm,
    plan: Option<Solution>,
}

/// It has at least one move, and ends at the goal unless the budget ran out.
type Solution = Plan<Board, Action, Notes>;

struct Notes {
    ran_out: bool,
    expanded: u64,
    /// Figures of the algorithm's own.
    figures: Vec<(String, String)>,
}

impl Planner {
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            plan: None,
        }
    }

    fn make_plan(&self, turn: &mut Turn<'_, Puzzle>, heuristic: &mut Heuristic<'_>) -> Solution {
        let start = turn.game.board(turn.state);
        let left = turn.budget.left();
        let reserve = (left / 4).min(MOST_WEIGHTED_NODES);
        let (solution, figures) = match self.algorithm {
            Algorithm::AStar => {
                let surplus = left.saturating_sub(MOST_ASTAR_NODES);
                by_astar(turn, heuristic, reserve.max(surplus))
            }
            Algorithm::IdaStar => by_idastar(turn, heuristic, reserve),
        };
        let ran_out = solution.is_none();
        let budget = &mut turn.budget;
        let boards = solution.unwrap_or_else(|| {
            let surplus = budget.left().saturating_sub(MOST_WEIGHTED_NODES);
            budget.holding_back(surplus, |budget| {
                by_weighted_astar(start, budget, &mut turn.dice)
            })
        });
        let steps = boards.iter().tuple_windows();
        let steps = steps.map(|(from, &to)| (from.way_of(from.blank(), to.blank()), to));
        let notes = Notes {
            ran_out,
            expanded: budget.spent(),
            figures,
        };
        Plan::new(turn.settings, start, steps, notes)
    }
}

impl Agent<Puzzle> for Planner {
    fn name(&self) -> &str {
        match self.algorithm {
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
        }
    }

    fn about(&self) -> &str {
        match self.algorithm {
            Algorithm::AStar => {
                "Finds a shortest solution by expanding the board of least g + h, keeping all it \
                 meets."
            }
            Algorithm::IdaStar => {
                "Finds a shortest solution by depth-first searches under a rising bound on g + h."
            }
        }
    }

    fn params(&self) -> Vec<Param> {
        Options::params(self.algorithm)
    }

    fn decide(&mut self, turn: &mut Turn<'_, Puzzle>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let settings = turn.settings;
        let board = game.board(state);
        let formula = Options::read(settings, self.algorithm).heuristic;
        let Some(mut heuristic) = Heuristic::new(formula, &board, turn.budget.progress()) else {
            return board.exits()[0].0;
        };
        let kept = self.plan.take().filter(|plan| plan.holds(settings, &board));
        let mut plan = kept.unwrap_or_else(|| self.make_plan(turn, &mut heuristic));
        let action = plan.actions()[0];

        turn.warn_if_used(&heuristic.fallback);
        if heuristic.has_scaled {
            turn.warn(format!(
                "the formula is over {} on some boards; such values keep their order, but count \
         and show as less than they are",
                grouped(Heuristic::LARGEST_EXACT as u64)
            ));
        }
        let ran_out = plan.notes().ran_out;
        if ran_out {
            turn.warn(
                "The search ran out of its budget, so the moves played may not be the fewest. \
                 Choose a stronger `heuristic` or raise `budget`; `astar` stops at 3,000,000 \
                 nodes to spare memory.",
            );
        }
        if plan.played() == 0 {
            turn.mark(if ran_out {
                Event::OutOfBudget
            } else {
                Event::Search
            });
        }
        turn.estimate(heuristic.estimate(&board).into());
        turn.explain(|trace| {
            explain_plan(&plan, &mut heuristic, trace);
            explain::decision(game, state, action, trace);
        });
        plan.advance();
        self.plan = Some(plan);
        action
    }
}

fn explain_plan(plan: &Solution, heuristic: &mut Heuristic<'_>, trace: &mut Trace) {
    let (ahead, notes) = (plan.states(), plan.notes());
    trace.caption("1 + h after each move. The search's solution is played.");
    for (action, child) in ahead[0].children() {
        trace.value(action.letter(), f64::from(1 + heuristic.estimate(&child)));
    }
    trace.terms = heuristic.terms(&ahead[0]);
    trace.figure("Nodes expanded", grouped(notes.expanded));
    trace.figures.extend(notes.figures.iter().cloned());
    trace.figure("Moves planned", plan.length());
    trace.figure("Of those, left", ahead.len() - 1);
    let is_solved = ahead.last().is_some_and(Board::is_solved);
    trace.note(if !notes.ran_out && heuristic.is_preset() {
        "No solution is shorter than this one."
    } else if !notes.ran_out {
        "No solution is shorter than this one, provided that the formula is admissible."
    } else if is_solved {
        "Out of budget: this solution comes from a hurried search, and may not be the shortest."
    } else {
        "Out of budget: it heads for the best board seen, and will search again from there."
    });
    trace.overlay(explain::coming_moves(ahead));
}
