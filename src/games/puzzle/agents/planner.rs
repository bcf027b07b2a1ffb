//! `astar` and `idastar`, which search once for a whole solution and then play it.

use std::sync::Arc;

use super::explain;
use super::searches::{by_astar, by_idastar, by_weighted_astar};
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::puzzle::heuristics::{Heuristic, LANGUAGE};
use crate::games::puzzle::{Action, Board, Puzzle};
use crate::model::text::grouped;
use crate::params::{Param, Settings};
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

#[derive(Clone)]
pub(in crate::games::puzzle) struct Planner {
    algorithm: Algorithm,
    /// The plan, and how many of its moves have been played.
    plan: Option<(Arc<Plan>, usize)>,
}

struct Plan {
    settings: Settings,
    /// From where the search began, with at least one more. The last is the goal unless the budget
    /// ran out.
    boards: Vec<Board>,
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

    fn make_plan(&self, turn: &mut Turn<'_, Puzzle>, heuristic: &mut Heuristic<'_>) -> Plan {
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
        Plan {
            settings: turn.settings.clone(),
            boards,
            ran_out,
            expanded: budget.spent(),
            figures,
        }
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
        let (heuristic, budget) = match self.algorithm {
            Algorithm::AStar => ("linear-conflict", 1_000_000),
            Algorithm::IdaStar => ("patterns", 30_000_000),
        };
        let help =
            "Estimates the moves left. If it never overestimates, the solution is a shortest one.";
        vec![
            Param::formula("heuristic", heuristic, &LANGUAGE, help),
            Param::budget(budget),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Puzzle>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let settings = turn.settings;
        let board = game.board(state);
        let formula = settings.formula("heuristic");
        let Some(mut heuristic) = Heuristic::new(formula, &board, turn.budget.progress()) else {
            return board.exits()[0].0;
        };
        let still_holds = |(plan, played): &(Arc<Plan>, usize)| {
            plan.settings == *settings
                && matches!(plan.boards[*played..], [here, _, ..] if here == board)
        };
        let kept = self.plan.take().filter(still_holds);
        let (plan, played) =
            kept.unwrap_or_else(|| (Arc::new(self.make_plan(turn, &mut heuristic)), 0));
        let next = plan.boards[played + 1];
        let (action, _) = board
            .children()
            .find(|child| child.1 == next)
            .expect("a plan goes from board to child");

        if let Some(undefined) = heuristic.undefined {
            turn.warn(undefined.warning());
        }
        if heuristic.has_compressed {
            turn.warn(format!(
                "the formula is over {} on some boards; such values keep their order, but count \
         and show as less than they are",
                grouped(Heuristic::LARGEST_EXACT as u64)
            ));
        }
        if plan.ran_out {
            turn.warn(
                "The search ran out of its budget, so the moves played may not be the fewest. \
                 Choose a stronger `heuristic` or raise `budget`; `astar` stops at 3,000,000 \
                 nodes to spare memory.",
            );
        }
        if played == 0 {
            turn.mark(if plan.ran_out {
                Event::OutOfBudget
            } else {
                Event::Search
            });
        }
        turn.estimate(heuristic.estimate(&board).into());
        turn.explain(|trace| {
            plan.explain(played, &mut heuristic, trace);
            explain::decision(game, state, action, trace);
        });
        self.plan = Some((plan, played + 1));
        action
    }
}

impl Plan {
    fn explain(&self, played: usize, heuristic: &mut Heuristic<'_>, trace: &mut Trace) {
        let ahead = &self.boards[played..];
        trace.caption("1 + h after each move. The search's solution is played.");
        for (action, child) in ahead[0].children() {
            trace.value(action.letter(), f64::from(1 + heuristic.estimate(&child)));
        }
        trace.terms = heuristic.terms(&ahead[0]);
        trace.figure("Nodes expanded", grouped(self.expanded));
        trace.figures.extend(self.figures.iter().cloned());
        trace.figure("Moves planned", self.boards.len() - 1);
        trace.figure("Of those, left", ahead.len() - 1);
        trace.note(
            match (
                self.ran_out,
                self.boards.last().is_some_and(Board::is_solved),
            ) {
                (false, _) if heuristic.is_preset() => "No solution is shorter than this one.",
                (false, _) => {
                    "No solution is shorter than this one, provided that the formula is \
                admissible."
                }
                (true, true) => {
                    "Out of budget: this solution comes from a hurried search, and may \
                not be the shortest."
                }
                (true, false) => {
                    "Out of budget: it heads for the best board seen, and will search \
                again from there."
                }
            },
        );
        trace.overlay(explain::coming_moves(ahead));
    }
}
