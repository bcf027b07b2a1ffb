//! Three greedy strategies over the Manhattan distance.

use rpds::HashTrieSetSync;

use super::explain;
use crate::agent::{Agent, Event, Turn};
use crate::games::puzzle::{Action, Board, Puzzle};
use crate::model::text::grouped;
use crate::params::{Param, parameters};
use crate::search::event::Reason;
use crate::search::greedy::{self, Problem, Rating, Strategy, Ties};
use crate::search::record::{Label, Style};

parameters! {
    struct Options {
        group "Search":
        /// Rates a move by the board it makes, by the best board after that, or by the mean of
        /// those.
        strategy: Strategy = Strategy::Child, in [
            ("child", Strategy::Child),
            ("grandchild", Strategy::Grandchild),
            ("mean", Strategy::Mean),
        ] => "Strategy";
        /// Of equal moves: up, down, left, right, or by lot.
        ties: Ties = Ties::First, in [("first", Ties::First), ("random", Ties::Random)] => "Ties";
    }
}

#[derive(Clone, Default)]
pub(in crate::games::puzzle) struct Greedy {
    visited: HashTrieSetSync<Board>,
}

/// The puzzle as a greedy search's problem. The function says whether a board has been visited.
pub(in crate::games::puzzle) struct GreedyProblem<F>(pub F);

impl<F: Fn(&Board) -> bool> Problem for GreedyProblem<F> {
    type State = Board;
    type Action = Action;

    fn children(&self, board: &Board) -> impl Iterator<Item = (Action, Board)> {
        board.children()
    }

    fn estimate(&self, board: &Board) -> u32 {
        board.manhattan()
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.is_solved()
    }

    fn is_visited(&self, board: &Board) -> bool {
        self.0(board)
    }
}

impl Agent<Puzzle> for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    fn about(&self) -> &str {
        "Moves to the unvisited board that looks nearest the goal by Manhattan distance, and \
         never backtracks."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Puzzle>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let here = game.board(state);
        let Options { strategy, ties } = Options::read(turn.settings);
        self.visited.insert_mut(here);
        let problem = GreedyProblem(|board: &Board| self.visited.contains(board));
        let choice = turn.search(Style::default(), |turn, recorder| {
            let mut observer = recorder.observer(&mut turn.budget, |edge| {
                Label::new(Action::letter(edge.action))
            });
            let dice = &mut turn.dice;
            greedy::choose(&problem, &here, strategy, ties, dice, &mut observer)
        });
        turn.estimate(here.manhattan().into());
        let is_stuck = choice.rating >= Rating::DeadEnd;
        if is_stuck {
            turn.mark(Event::Stuck);
        }
        turn.explain(|trace| {
            trace.caption(match strategy {
                Strategy::Child => "The h of the board after each move. The least is played.",
                Strategy::Grandchild => "The least h two moves on. The least is played.",
                Strategy::Mean => "The mean h two moves on. The least is played.",
            });
            for &(action, rating) in &choice.rated {
                let (value, reason) = rating.parts();
                let label = reason.map(Reason::words).map(str::to_owned);
                trace.labelled_value(action.letter(), value, label);
            }
            if is_stuck {
                trace.note("No move leads anywhere new, so this one is drawn by lot.");
            }
            trace.figure("Manhattan distance", here.manhattan());
            trace.figure("Boards visited", grouped(self.visited.size() as u64));
            explain::decision(game, state, choice.action, trace);
        });
        choice.action
    }
}
