//! `minimax` and `expectimax`, which differ only in what they expect of the ghosts.

use super::loops::LoopDetector;
use super::rounds::{RoundState, Rounds};
use crate::agent::{Agent, Event, Turn};
use crate::games::berkeley::features::{LANGUAGE, Measurer, sight};
use crate::games::berkeley::{Action, Berkeley};
use crate::model::Game;
use crate::model::text::grouped;
use crate::params::formula::{Fallback, Formula};
use crate::params::{MAX_DEPTH, Param, parameters};
use crate::search::alphabeta::AlphaBeta;
use crate::search::deepest;
use crate::search::game_tree::first_best;
use crate::search::record::{Label, Positions, Style};

parameters! {
    struct Options<'a>(algorithm: Algorithm) {
        group "Search":
        /// How many whole rounds it looks ahead.
        depth: u32 = 3, in 1..=MAX_DEPTH => "Depth";
        /// Rates the state at the end of a line. More is better.
        evaluation: &'a Formula = "hunter", in &LANGUAGE => "Evaluation";
        /// Alpha-beta: skips the moves that cannot change a value.
        pruning: bool = true, if algorithm == Algorithm::Minimax => "Pruning";
        /// With no ghosts, walks to the nearest dot once the search leads in a loop.
        leave_loops: bool = true => "Leave loops", optional, advanced;
    }
    budget 2_000_000;
}

/// A ghost this near is always searched in full, so that a small layout has the textbook's tree.
const LEAST_SIGHT: f64 = 30.0;

#[derive(Clone)]
pub(crate) struct Lookahead {
    algorithm: Algorithm,
    trail: Option<LoopDetector>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Algorithm {
    Minimax,
    Expectimax,
}

impl Lookahead {
    pub const MINIMAX: Self = Self {
        algorithm: Algorithm::Minimax,
        trail: None,
    };
    pub const EXPECTIMAX: Self = Self {
        algorithm: Algorithm::Expectimax,
        trail: None,
    };
}

impl Agent<Berkeley> for Lookahead {
    fn name(&self) -> &str {
        match self.algorithm {
            Algorithm::Minimax => "minimax",
            Algorithm::Expectimax => "expectimax",
        }
    }

    fn about(&self) -> &str {
        match self.algorithm {
            Algorithm::Minimax => {
                "Looks some rounds ahead with alpha-beta, expecting the worst of every ghost."
            }
            Algorithm::Expectimax => {
                "Looks some rounds ahead, and averages over the ghosts' moves."
            }
        }
    }

    fn params(&self) -> Vec<Param> {
        Options::params(self.algorithm)
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        let game = turn.game;
        let settings = turn.settings;
        let options = Options::read(settings, self.algorithm);
        if options.leave_loops
            && let Some(action) = LoopDetector::way_out(&mut self.trail, game, turn.state, settings)
        {
            turn.mark(Event::Stuck);
            turn.explain(|trace| {
                trace.note(
                    "The evaluation has a local maximum here, and the search led in a loop. He \
                     walks to the nearest dot instead.",
                );
            });
            return action;
        }

        let steps = game.maze.distances(turn.state.pacman);
        // In each round Pac-Man and a ghost can come two steps nearer.
        let furthest = sight(options.evaluation).max(LEAST_SIGHT) + f64::from(2 * options.depth);
        let is_far = game.ghosts(turn.state).map(|(ghost, _)| {
            let spot = game.maze.spot(ghost);
            !steps.reaches(spot) || f64::from(steps[spot]) > furthest
        });
        let mut rounds = Rounds {
            game,
            evaluation: options.evaluation,
            measurer: Measurer::new(game, turn.state),
            fallback: Fallback::default(),
            is_far: [false].into_iter().chain(is_far).collect(),
        };
        let mut minimax =
            (self.algorithm == Algorithm::Minimax).then(|| AlphaBeta::new(options.pruning));
        let state = turn.state;
        let root = |depth| RoundState {
            state: state.clone(),
            mover: 0,
            rounds_left: depth,
        };
        let style = Style {
            positions: Positions::Plies,
            root: Label::default().on(game.pacman(state)),
            bottom_row: Some(game.bottom_row()),
            ..Style::default()
        };
        let (depth, solutions) = turn.search(style, |turn, recorder| {
            let mut observer = recorder.observer::<RoundState, _>(&mut turn.budget, |edge| {
                Label::new(Berkeley::letter(edge.action)).on(game.pacman(&edge.to.state))
            });
            deepest(options.depth, &mut observer, |depth, observer| {
                rounds.rate(&root(depth), &mut minimax, observer)
            })
        });
        let root = root(depth);
        let best = first_best(&solutions);

        turn.warn_if_used(&rounds.fallback);
        turn.estimate(best.value);
        turn.explain(|trace| {
            trace.caption(if minimax.is_some() {
                "The worst case after each move. The greatest is played."
            } else {
                "The expected value after each move. The greatest is played."
            });
            for solution in &solutions {
                trace.value(Berkeley::letter(solution.line[0]), solution.value);
            }
            trace.figure("Rounds searched", depth);
            if let Some(minimax) = minimax {
                trace.figure("Leaves read", grouped(minimax.leaves_read));
                trace.figure("Cut-offs", grouped(minimax.cutoffs));
            }
            rounds.explain(root, best, trace);
        });
        best.line[0]
    }
}
