//! A move, the result, how a level is loaded, and what agents observe.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::board::{COLUMNS, ROWS, cell_of, places, win_score};
use super::opening::play_opening;
use super::{Action, ConnectFour, Format, State, level, migration};
use crate::model::{
    ActionList, Chance, Dice, Error, Game, Level, Objective, Observable, Outcome, Planes, Rules,
};
use crate::params::{Param, Settings};

impl Game for ConnectFour {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "connect-four";
    const PLAYERS: usize = 2;
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action(0), '1', "Column 1"),
        (Action(1), '2', "Column 2"),
        (Action(2), '3', "Column 3"),
        (Action(3), '4', "Column 4"),
        (Action(4), '5', "Column 5"),
        (Action(5), '6', "Column 6"),
        (Action(6), '7', "Column 7"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        state.board.open_columns().map(Action).collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        state.play(action);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        if state.board.is_won() {
            // The last disc won, so the player who would move next has lost.
            return Some([Outcome::Loss, Outcome::Win][self.player(state)]);
        }
        (state.board.empty() == 0).then_some(Outcome::Draw)
    }

    fn player(&self, state: &State) -> usize {
        (state.board.discs() - self.start.board.discs()) as usize % 2
    }

    fn score(&self, state: &State) -> i64 {
        let size = i64::from(win_score(state.board.discs()));
        match self.outcome(state) {
            Some(Outcome::Win) => size,
            Some(Outcome::Loss) => -size,
            _ => 0,
        }
    }

    fn remaining(&self, state: &State) -> u32 {
        state.board.empty().count_ones()
    }
}

impl Rules for ConnectFour {
    const OBJECTIVE: Objective = Objective::WinThenScore;

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        level::Options::params()
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let format = Format::new(rules);
        let mut warnings = Vec::new();
        let mut position = format.only_position(map, &mut warnings)?;
        let plies = level::Options::read(rules).opening;
        play_opening(&mut position.state, plies, dice);
        Ok(Self {
            start: position.state,
            red_starts: position.red_starts,
            overrules_starts: position.red_starts != format.red_starts,
            first_column: position.first_column,
            reading: position.reading,
            warnings,
        })
    }

    fn reading(&self) -> String {
        self.reading.clone()
    }

    fn settled(&self) -> Option<Level> {
        Some(Level::new("", &self.written(&self.start)))
    }

    fn migrate(map: &str, _: &BTreeMap<String, String>) -> Option<Level> {
        migration::level(map)
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        state.board
    }

    /// A player that fails might have lost to the opponent's next disc.
    fn unfinished_score(&self, state: &State, ticks_left: usize, _: usize) -> i64 {
        let loss = i64::from(win_score(state.board.discs() + 2));
        match (ticks_left, self.player(state)) {
            (0, _) => self.score(state),
            (_, 0) => -loss,
            _ => loss,
        }
    }

    fn fields(&self, state: &State) -> Json {
        let letter = |seat| if self.is_red(seat) { 'X' } else { 'O' };
        let symbol = |column, row| self.disc(state, column, row).map_or('.', letter);
        let row = |row| String::from_iter((1..=COLUMNS).map(|column| symbol(column, row)));
        json!({
            "moves": state.moves(),
            "board": (1..=ROWS).rev().map(row).collect_vec(),
            "to_move": letter(self.player(state)),
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        use super::board::{self, Board};

        let Board { mover, waiter } = state.board;
        let moves = state.moves();
        let discs = mover | waiter;
        let landings = discs + board::BOTTOM_ROW;
        let sides_alternate = mover.count_ones() as i32 == state.board.discs() / 2;
        let replayed = level::play(&moves, &moves, 1);
        vec![
            (mover & waiter == 0, "a cell holds one disc"),
            (landings & discs == 0, "no disc floats"),
            (sides_alternate, "the sides alternate"),
            (!board::has_four(mover), "play stops at a four"),
            (
                replayed.as_ref() == Ok(state),
                "the moves lead to the board",
            ),
        ]
    }
}

/// Connect Four as two planes: the discs of the side to move, and the other side's.
impl Observable for ConnectFour {
    fn shape(&self) -> [usize; 3] {
        [2, ROWS.into(), COLUMNS.into()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        planes.mark(0, places(state.board.mover).map(cell_of));
        planes.mark(1, places(state.board.waiter).map(cell_of));
    }
}
