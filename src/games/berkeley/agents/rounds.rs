//! The game as a tree, in which Pac-Man and then each ghost moves, round after round.

use itertools::Itertools;

use crate::agent::Trace;
use crate::games::berkeley::features::Measurer;
use crate::games::berkeley::{Action, Berkeley, State};
use crate::model::{ActionList, Game};
use crate::params::formula::{Fallback, Formula};
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::Observer;
use crate::search::alphabeta::AlphaBeta;
use crate::search::expectimax::expectimax;
use crate::search::game_tree::{GameTree, Solution, rate_moves};

/// The value of a state in which the formula has none.
const UNDEFINED: f64 = -1e9;

/// A state in the middle of a round.
pub(super) struct RoundState {
    pub state: State,
    /// 0 for Pac-Man, and then each ghost from 1.
    pub mover: usize,
    pub rounds_left: u32,
}

pub(super) struct Rounds<'a> {
    pub game: &'a Berkeley,
    pub evaluation: &'a Formula,
    pub measurer: Measurer<'a>,
    pub fallback: Fallback,
    /// For each mover, whether it is a ghost too far away to affect any value. Only its first move is tried.
    pub is_far: Vec<bool>,
}

impl GameTree for Rounds<'_> {
    type Node = RoundState;
    type Move = Action;

    fn leaf_value(&mut self, node: &RoundState) -> Option<f64> {
        if node.rounds_left > 0 && node.state.outcome.is_none() {
            return None;
        }
        let state = &node.state;
        let measure = |feature, args: &[f64]| self.measurer.measure(state, feature, args);
        let value = self.evaluation.evaluate(measure);
        Some(self.fallback.or(value, UNDEFINED))
    }

    fn maximises(&self, node: &RoundState) -> bool {
        node.mover == 0
    }

    fn moves(&self, node: &RoundState) -> ActionList<Action> {
        let moves = self.game.moves_of(&node.state, node.mover);
        match self.is_far[node.mover] {
            true => ActionList::from_iter([moves[0]]),
            false => moves,
        }
    }

    fn child(&mut self, node: &RoundState, action: Action) -> RoundState {
        let mut child = RoundState {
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

impl Rounds<'_> {
    /// The value of each of Pac-Man's moves: by `minimax` if there is one, and otherwise by
    /// expectimax.
    pub fn rate<O: Observer<RoundState, Action>>(
        &mut self,
        root: &RoundState,
        minimax: &mut Option<AlphaBeta>,
        observer: &mut O,
    ) -> Option<Vec<Solution<Action>>> {
        let actions = self.game.actions(&root.state);
        let search = |rounds: &mut Self, child: &RoundState, observer: &mut O| match minimax {
            Some(minimax) => minimax.search(rounds, child, observer),
            None => expectimax(rounds, child, observer),
        };
        rate_moves(self, root, &actions, observer, search)
    }

    pub fn explain(&mut self, root: RoundState, best: &Solution<Action>, trace: &mut Trace) {
        let game = self.game;

        let mut line = vec![root];
        for &action in &best.line {
            line.push(self.child(&line[line.len() - 1], action));
        }
        let states = line.iter().map(|node| &node.state).collect_vec();
        let help = "The ghosts' worst moves along the best line.";
        let mut replies = Overlay::new("Worst replies", Ink::Red, Glyph::Dashes, help);
        for ghost in 0..game.ghost_count {
            replies = replies.path(states.iter().map(|state| state.ghosts[ghost].cell()));
        }
        trace.overlay(replies);
        let help = "Pac-Man's best moves against those replies.";
        let best_line = Overlay::new("Best line", Ink::Green, Glyph::Line, help);
        trace.overlay(best_line.path(states.iter().map(|state| game.pacman(state))));

        let end = states[states.len() - 1];
        let terms = self
            .evaluation
            .terms(|feature, arguments| self.measurer.measure(end, feature, arguments));
        trace.terms = terms.unwrap_or_default();
    }
}
