//! A game from outside the crate. This program is all of Mazemind, with tic-tac-toe added:
//!
//!     cargo run --example tic_tac_toe -- watch tic-tac-toe --opponent human
//!     cargo run --example tic_tac_toe -- sweep tic-tac-toe --opponent random --seeds 0..100
//!
//! A game is three traits: `Game` is what agents see, `Rules` loads a level, and `View` draws it.
//! A fourth, `Pokeable`, lets the user change the board in play.

use mazemind::Catalog;
use mazemind::agent::{Agent, Turn};
use mazemind::model::{
    ActionList, Cell, Chance, Dice, Error, Game, Outcome, Poke, Pokeable, Rules, Tool,
};
use mazemind::params::Settings;
use mazemind::scene::{Art, Click, Hotspot, Key, Look, Piece, PieceKind, Point, View};

/// The squares are numbered from 0, row by row.
const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

static GRID: Art = Art(
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 30">
    <path d="M10 1v28M20 1v28M1 10h28M1 20h28" stroke="#8A93A8" stroke-width=".4"/></svg>"##,
);
static CROSS: Art = Art(
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
    <path d="M2.5 2.5l5 5m0-5l-5 5" stroke="#E69F00" stroke-linecap="round"/></svg>"##,
);
static NOUGHT: Art = Art(
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
    <circle cx="5" cy="5" r="2.7" fill="none" stroke="#3A9BDC"/></svg>"##,
);

struct TicTacToe;

/// The player who has marked each square.
type Squares = [Option<usize>; 9];

impl Game for TicTacToe {
    type State = Squares;
    type Action = usize;

    const NAME: &'static str = "tic-tac-toe";
    const PLAYERS: usize = 2;
    const ACTIONS: &'static [(usize, char, &'static str)] = &[
        (0, '1', "Top left"),
        (1, '2', "Top"),
        (2, '3', "Top right"),
        (3, '4', "Left"),
        (4, '5', "Centre"),
        (5, '6', "Right"),
        (6, '7', "Bottom left"),
        (7, '8', "Bottom"),
        (8, '9', "Bottom right"),
    ];

    fn start(&self) -> Squares {
        [None; 9]
    }

    fn actions(&self, squares: &Squares) -> ActionList<usize> {
        (0..9).filter(|&square| squares[square].is_none()).collect()
    }

    fn step(&self, squares: &mut Squares, square: usize, _: &mut impl Chance) {
        squares[square] = Some(self.player(squares));
    }

    fn outcome(&self, squares: &Squares) -> Option<Outcome> {
        let has_line = |player| {
            let owns = |square: &usize| squares[*square] == Some(player);
            LINES.iter().any(|line| line.iter().all(owns))
        };
        if has_line(0) {
            Some(Outcome::Win)
        } else if has_line(1) {
            Some(Outcome::Loss)
        } else if self.remaining(squares) == 0 {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    fn player(&self, squares: &Squares) -> usize {
        squares.iter().flatten().count() % 2
    }

    fn score(&self, squares: &Squares) -> i64 {
        match self.outcome(squares) {
            Some(Outcome::Win) => 1,
            Some(Outcome::Loss) => -1,
            _ => 0,
        }
    }

    fn remaining(&self, squares: &Squares) -> u32 {
        self.actions(squares).len() as u32
    }
}

impl Rules for TicTacToe {
    fn load(map: &str, _: &Settings, _: &mut Dice) -> Result<Self, Error> {
        if !map.trim().is_empty() {
            return Err(Error::new("tic-tac-toe always starts empty; give no map"));
        }
        Ok(Self)
    }
}

fn cell(square: usize) -> Cell {
    Cell::new(square as i32 % 3, square as i32 / 3)
}

impl View for TicTacToe {
    const LOOK: Look = Look::new("Tic-tac-toe", "The first with three in a line wins.")
        .remaining("squares free")
        .one_remaining("square free")
        .controls("Click a square, or press its number.")
        .inviting_a_person();

    fn size(&self) -> Point {
        Point::square(3.0)
    }

    fn terrain(&self) -> Vec<Piece> {
        let grid = Piece::new(PieceKind::Scenery, 0, GRID, cell(4));
        vec![grid.with_size(self.size())]
    }

    fn pieces(&self, squares: &Squares) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (square, owner) in squares.iter().enumerate() {
            if let Some(player) = owner {
                let art = [CROSS, NOUGHT][*player];
                pieces.push(Piece::new(PieceKind::Token, square, art, cell(square)));
            }
        }
        pieces
    }

    fn hotspots(&self, squares: &Squares) -> Vec<Hotspot> {
        let hotspot = |square| {
            let click = Click::Play(Self::letter(square));
            Hotspot::new(cell(square), Point::square(0.9), "Mark this square", click)
        };
        self.actions(squares).into_iter().map(hotspot).collect()
    }

    fn steer(&self, _: &Squares, key: Key) -> Option<usize> {
        match key {
            Key::Digit(digit) => Some(usize::from(digit) - 1),
            _ => None,
        }
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        ["X", "O"][seat]
    }
}

impl Pokeable for TicTacToe {
    const TOOLS: &'static [(Tool, &'static str)] = &[(Tool::Move, "Drag a mark to a free square")];

    fn poke(&self, squares: &mut Squares, poke: Poke) -> Result<Option<Self>, &'static str> {
        let [from, to] = [poke.cell, poke.to].map(|cell| (3 * cell.y + cell.x) as usize);
        if squares[from].is_none() || squares[to].is_some() {
            return Err("Drag a mark to a free square.");
        }
        squares.swap(from, to);
        Ok(None)
    }
}

#[derive(Clone)]
struct Negamax;

impl Agent<TicTacToe> for Negamax {
    fn name(&self) -> &str {
        "negamax"
    }

    fn about(&self) -> &str {
        "Searches every game to its end, and so never loses."
    }

    fn decide(&mut self, turn: &mut Turn<'_, TicTacToe>) -> usize {
        let mut best = (i64::MIN, 0);
        for square in TicTacToe.actions(turn.state) {
            let value = value_of(*turn.state, square, turn);
            turn.explain(|trace| trace.value(TicTacToe::letter(square), value as f64));
            if value > best.0 {
                best = (value, square);
            }
        }
        turn.explain(|trace| trace.caption("1 wins, 0 draws and -1 loses"));
        best.1
    }
}

/// What marking `square` is worth to the player who marks it.
fn value_of(mut squares: Squares, square: usize, turn: &mut Turn<'_, TicTacToe>) -> i64 {
    turn.budget.charge(1);
    TicTacToe.step(&mut squares, square, &mut turn.dice);
    if TicTacToe.outcome(&squares).is_some() {
        return TicTacToe.score(&squares).abs();
    }
    let replies = TicTacToe.actions(&squares).into_iter();
    let best_reply = replies.map(|reply| value_of(squares, reply, turn)).max();
    -best_reply.unwrap_or(0)
}

fn catalog() -> Catalog {
    Catalog::new()
        .with_game::<TicTacToe>()
        .with_tools::<TicTacToe>()
        .with_agent(Negamax)
}

fn main() -> std::process::ExitCode {
    mazemind::launch(catalog())
}

#[cfg(test)]
mod tests {
    use mazemind::run::Run;

    use super::*;

    #[test]
    fn a_mark_that_is_moved_into_a_line_wins_and_is_saved_with_the_run()
    -> Result<(), Box<dyn std::error::Error>> {
        let setup = catalog().setup("tic-tac-toe").build()?;
        let player = setup.player("negamax")?;
        let mut run = Run::new(setup, vec![player; 2]);
        for letter in "14259".chars() {
            run.play_action(letter)?;
        }
        let drag = |from, to| Poke {
            to: cell(to),
            ..Tool::Move.at(cell(from))
        };
        assert!(run.poke(drag(8, 0)).is_err());
        run.poke(drag(8, 2))?;

        let folder = tempfile::tempdir()?;
        let path = folder.path().join("run.ron");
        run.save(&path)?;
        let opened = catalog().open_run(&path)?;
        assert_eq!(opened.latest().outcome(), Some(Outcome::Win));
        Ok(())
    }
}
