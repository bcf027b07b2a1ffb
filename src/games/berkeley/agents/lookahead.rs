//! `minimax` and `expectimax`, which differ only in what they expect of the ghosts.

use itertools::Itertools;

use super::loops::Trail;
use crate::agent::{Agent, Event, Trace, Turn};
use crate::games::berkeley::features::{LANGUAGE, Measurer};
use crate::games::berkeley::{Action, Berkeley, State};
use crate::model::text::grouped;
use crate::model::{ActionList, Game};
use crate::params::formula::{Formula, Undefined};
use crate::params::{MAX_DEPTH, Param};
use crate::run::Position;
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::alphabeta::AlphaBeta;
use crate::search::event::{Observer, unobserved};
use crate::search::expectimax::observed_expectimax;
use crate::search::game_tree::{GameTree, Solution, rate_moves};
use crate::search::record::{Label, Positions, Style};
use crate::search::{Budget, deepest};

/// The value of a state in which the formula has none.
const UNDEFINED: f64 = -1e9;

#[derive(Clone)]
pub(crate) struct Lookahead {
    algorithm: Algorithm,
    trail: Option<Trail>,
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
        let mut params = vec![
            Param::integer(
                "depth",
                3,
                1..=MAX_DEPTH,
                "How many whole rounds it looks ahead.",
            ),
            Param::formula(
                "evaluation",
                "hunter",
                &LANGUAGE,
                "Rates the state at the end of a line. More is better.",
            ),
        ];
        if self.algorithm == Algorithm::Minimax {
            params.push(Param::switch(
                "pruning",
                true,
                "Alpha-beta: skips the moves that cannot change a value.",
            ));
        }
        let help = "With no ghosts, walks to the nearest dot once the search leads in a loop.";
        params.push(
            Param::switch("leave_loops", true, help)
                .optional()
                .advanced(),
        );
        params.push(Param::budget(2_000_000));
        params
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        let game = turn.game;
        let settings = turn.settings;
        if settings.switch("leave_loops")
            && let Some(action) = Trail::way_out(&mut self.trail, game, turn.state, settings)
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

        let mut rounds = Rounds {
            game,
            evaluation: settings.formula("evaluation"),
            measurer: Measurer::new(game, turn.state),
            undefined: None,
        };
        let mut minimax = (self.algorithm == Algorithm::Minimax)
            .then(|| AlphaBeta::new(settings.switch("pruning")));
        let state = turn.state;
        let root = |depth| Node {
            state: state.clone(),
            mover: 0,
            rounds_left: depth,
        };
        let rate_actions = |depth, budget: &mut Budget| {
            rounds.rate(&root(depth), &mut minimax, budget, &mut unobserved)
        };
        let wanted_depth = settings.integer("depth") as u32;
        let (depth, solutions) = deepest(wanted_depth, &mut turn.budget, rate_actions);
        let root = root(depth);
        let best = solutions
            .iter()
            .min_by(|a, b| b.value.total_cmp(&a.value))
            .expect("stopping is always legal");

        if let Some(undefined) = rounds.undefined {
            turn.warn(undefined.warning());
        }
        turn.estimate(best.value);
        rounds.record(&root, minimax, turn);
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

/// A state in the middle of a round.
struct Node {
    state: State,
    /// 0 for Pac-Man, and then each ghost from 1.
    mover: usize,
    rounds_left: u32,
}

struct Rounds<'a> {
    game: &'a Berkeley,
    evaluation: &'a Formula,
    measurer: Measurer<'a>,
    undefined: Option<Undefined>,
}

impl GameTree for Rounds<'_> {
    type Node = Node;
    type Move = Action;

    fn leaf_value(&mut self, node: &Node) -> Option<f64> {
        if node.rounds_left > 0 && node.state.outcome.is_none() {
            return None;
        }
        let measure =
            |feature, arguments: &[f64]| self.measurer.measure(&node.state, feature, arguments);
        match self.evaluation.evaluate(measure) {
            Ok(value) => Some(value),
            Err(undefined) => {
                self.undefined = Some(undefined);
                Some(UNDEFINED)
            }
        }
    }

    fn maximises(&self, node: &Node) -> bool {
        node.mover == 0
    }

    fn moves(&self, node: &Node) -> ActionList<Action> {
        self.game.moves_of(&node.state, node.mover)
    }

    fn child(&mut self, node: &Node, action: Action) -> Node {
        let mut child = Node {
            state: node.state.clone(),
            mover: node.mover + 1,
            ..*node
        };
        self.game.play_move(&mut child.state, node.mover, action);
        if child.mover > self.game.ghost_count {
            child.mover = 0;
            child.rounds_left = node.rounds_left.saturating_sub(1);
        }

        child
    }
}

/// Plays `letters` as the lookahead does: Pac-Man's move and then each ghost's, round after round.
pub(in crate::games::berkeley) fn play_plies(position: &mut Position, letters: &[char]) {
    let Some((game, state, _)) = position.typed_mut::<Berkeley>() else {
        return;
    };
    let actions = letters
        .iter()
        .filter_map(|&letter| Berkeley::action(letter));
    for (mover, action) in (0..=game.ghost_count).cycle().zip(actions) {
        game.play_move(state, mover, action);
    }
}

impl Rounds<'_> {
    /// Without `minimax` it is expectimax.
    fn rate<O: Observer<Node, Action>>(
        &mut self,
        root: &Node,
        minimax: &mut Option<AlphaBeta>,
        budget: &mut Budget,
        observe: &mut O,
    ) -> Option<Vec<Solution<Action>>> {
        let actions = self.game.actions(&root.state);
        rate_moves(
            self,
            root,
            &actions,
            observe,
            |rounds, child, observe| match minimax {
                Some(minimax) => minimax.observed_search(rounds, child, budget, observe),
                None => observed_expectimax(rounds, child, budget, observe),
            },
        )
    }

    fn record(
        &mut self,
        root: &Node,
        mut minimax: Option<AlphaBeta>,
        turn: &mut Turn<'_, Berkeley>,
    ) {
        let game = self.game;
        let style = Style {
            positions: Positions::Plies,
            bottom_row: Some(game.maze.height() as i32 - 1),
            ..Style::default()
        };
        let start = Label::default().on(game.pacman(&root.state));
        turn.record(style, start, turn.budget.spent(), |recorder, budget| {
            let mut observe = recorder.observer::<Node, _>(|edge| {
                Label::new(Berkeley::letter(edge.action)).on(game.pacman(&edge.to.state))
            });
            self.rate(root, &mut minimax, budget, &mut observe);
        });
    }

    fn explain(&mut self, root: Node, best: &Solution<Action>, trace: &mut Trace) {
        let game = self.game;

        let mut line = vec![root];
        for &action in &best.line {
            line.push(self.child(&line[line.len() - 1], action));
        }
        let states = line.iter().map(|node| &node.state).collect_vec();
        let mut replies = Overlay::new(
            "Worst replies",
            Ink::Red,
            Glyph::Dashes,
            "The ghosts' worst moves along the best line.",
        );
        for ghost in 0..game.ghost_count {
            replies = replies.path(states.iter().map(|state| state.ghosts[ghost].cell()));
        }
        trace.overlay(replies);
        let best_line = Overlay::new(
            "Best line",
            Ink::Green,
            Glyph::Line,
            "Pac-Man's best moves against those replies.",
        );
        trace.overlay(best_line.path(states.iter().map(|state| game.pacman(state))));

        let end = states[states.len() - 1];
        let terms = self
            .evaluation
            .terms(|feature, arguments| self.measurer.measure(end, feature, arguments));
        trace.terms = terms.unwrap_or_default();
    }
}
