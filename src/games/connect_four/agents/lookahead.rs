//! `alphabeta`: minimax to a depth, with a heuristic at the horizon.

use itertools::Itertools;

use super::heuristic::Heuristic;
use super::horizon::{Horizon, forced_score};
use super::scores::{self, ColumnScore};
use crate::agent::{Agent, Turn};
use crate::games::connect_four::board::{Board, places};
use crate::games::connect_four::view::centre;
use crate::games::connect_four::{Action, ConnectFour};
use crate::model::Game;
use crate::model::text::grouped;
use crate::params::{MAX_DEPTH, Param, parameters};
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::alphabeta::AlphaBeta;
use crate::search::deepest;
use crate::search::game_tree::{Solution, first_best};
use crate::search::record::{Label, Style};

const DIFFICULTIES: &[(&str, &[(&str, &str)])] = &[
    ("easy", &[("depth", "5"), ("heuristic", "none")]),
    ("medium", &[("depth", "7"), ("heuristic", "pairs")]),
    ("hard", &[("depth", "7"), ("heuristic", "runs")]),
];

parameters! {
    struct Options {
        group "Search":
        /// How many discs it looks ahead, its own next one included.
        depth: u32 = 7, in 1..=MAX_DEPTH => "Depth";
        /// Rates an unfinished board: as 0, by neighbouring pairs, or by the lengths of runs.
        heuristic: Heuristic = Heuristic::Runs,
            in [("none", Heuristic::None), ("pairs", Heuristic::Pairs), ("runs", Heuristic::Runs)]
            => "Heuristic";
        /// Rates each board once in a decision. It never changes a score.
        memo: bool = true => "Memoise boards";
    }
    budget 20_000_000;
}

#[derive(Clone)]
pub(crate) struct Lookahead;

impl Agent<ConnectFour> for Lookahead {
    fn name(&self) -> &str {
        "alphabeta"
    }

    fn about(&self) -> &str {
        "Looks some moves ahead with alpha-beta, and rates the boards there with a heuristic."
    }

    fn params(&self) -> Vec<Param> {
        let help = "Sets the depth and the heuristic together.";
        let difficulty = Param::preset("difficulty", "hard", DIFFICULTIES, help).in_group("Search");
        [vec![difficulty], Options::params()].concat()
    }

    fn decide(&mut self, turn: &mut Turn<'_, ConnectFour>) -> Action {
        let board = turn.state.board;
        let options = Options::read(turn.settings);
        let mut horizon = Horizon::new(options.heuristic, options.memo);
        let mut search = AlphaBeta::new(true);
        let columns = board.open_columns().collect_vec();
        let (depth, solutions) = turn.search(Style::default(), |turn, recorder| {
            let mut observer = recorder.observer(&mut turn.budget, |edge| {
                Label::new(ConnectFour::letter(Action(edge.action)))
            });
            deepest(options.depth, &mut observer, |depth, observer| {
                horizon.rate_columns(&mut search, board, &columns, depth, observer)
            })
        });
        let best = first_best(&solutions);

        let nodes = turn.budget.spent();
        turn.estimate(best.value);
        turn.explain(|trace| {
            trace.caption(
                "The worst case after each move. The greatest is played, and of equals the \
                 leftmost.",
            );
            trace.overlay(best_line(board, &best.line));
            let column_scores = solutions.iter().map(|line| column_score(board, line));
            scores::show(trace, column_scores, best.line[0]);
            trace.figure("Depth searched", depth.max(1));
            trace.figure("Nodes", grouped(nodes));
            trace.figure("Cut-offs", grouped(search.cutoffs));
            trace.figure("Memo hits", grouped(horizon.memo_hits));
        });
        Action(best.line[0])
    }
}

fn column_score(board: Board, solution: &Solution<u8>) -> ColumnScore {
    let (label, ink) = forced_score(solution.value)
        .map(|score| scores::score_label(board, score))
        .unzip();
    ColumnScore {
        column: solution.line[0],
        value: Some(solution.value),
        label,
        ink: ink.unwrap_or(Ink::Text),
    }
}

fn best_line(mut board: Board, line: &[u8]) -> Overlay {
    let help = "The discs that it expects, numbered in order. The odd ones are its own.";
    let mut overlay = Overlay::new("Best line", Ink::Muted, Glyph::Label, help);
    for (number, &column) in (1..).zip(line) {
        for place in places(board.landing(column)) {
            overlay.label(number, centre(place), 0.3);
        }
        board = board.after(column);
    }
    overlay
}
