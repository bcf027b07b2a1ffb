//! The state, the actions and a move.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::board::{self, Board, COLUMNS, Cells, ROWS, win_score};
use super::{ConnectFour, level};
use crate::model::{ActionList, Chance, Dice, Error, Game, Outcome, Phase, Rules};
use crate::params::{Param, Settings};

/// Drops a disc in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(pub(super) u8);

impl Action {
    /// The drop in `column`, if that is from 1 to 7.
    pub fn new(column: u8) -> Option<Self> {
        (1..=COLUMNS).contains(&column).then(|| Self(column - 1))
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> u8 {
        self.0 + 1
    }
}

/// The discs and the order in which they fell. [`ConnectFour`] has the methods that read it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub(super) board: Board,
    /// The columns played, three bits each, with the latest lowest.
    history: u128,
}

impl State {
    #[inline]
    pub(super) fn play(&mut self, Action(column): Action) {
        self.board = self.board.after(column);
        self.history = (self.history << 3) | u128::from(column);
    }

    pub(super) fn moves(&self) -> String {
        (0..self.board.discs())
            .rev()
            .map(|age| char::from(b'1' + ((self.history >> (3 * age)) & 7) as u8))
            .collect()
    }
}

impl ConnectFour {
    /// The player (0 or 1) whose disc is in `column` (1 to 7) at `row` (1 to 6, from the bottom).
    pub fn disc(&self, state: &State, column: u8, row: u8) -> Option<usize> {
        let cell = board::cell(
            Action::new(column)?.0,
            row.checked_sub(1).filter(|&row| row < ROWS)?,
        );
        (0..2).find(|&seat| self.discs_of(state, seat) & cell != 0)
    }

    pub(super) fn discs_of(&self, state: &State, seat: usize) -> Cells {
        if self.player(state) == seat {
            state.board.mover
        } else {
            state.board.waiter
        }
    }

    pub(super) fn is_red(&self, seat: usize) -> bool {
        (self.start.board.discs() as usize + seat).is_multiple_of(2) == self.red_starts
    }
}

impl Game for ConnectFour {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "connect-four";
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
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.run_phases(state, action, chance);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        if state.board.is_won() {
            return Some(if self.player(state) == 0 {
                Outcome::Loss
            } else {
                Outcome::Win
            });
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
    type Scratch = ();

    const PLAYERS: usize = 2;

    fn rules() -> Vec<Param> {
        vec![
            Param::choice(
                "starts",
                "red",
                &["red", "yellow"],
                "The colour of the first disc on the empty board.",
            ),
            Param::integer(
                "opening",
                0,
                0..=40,
                "Random moves, drawn from the seed, made before the players begin.",
            ),
        ]
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let mut start = level::parse(map)?;
        level::play_opening(&mut start, rules.integer("opening"), dice);
        Ok(Self {
            start,
            red_starts: rules.choice("starts") == "red",
        })
    }

    #[inline]
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut State,
        action: Action,
        (): &mut (),
        _: &mut impl Chance,
    ) {
        if phase == Phase::MoveAvatar {
            state.play(action);
        }
    }

    fn fields(&self, state: &State) -> Json {
        let letter = |seat| if self.is_red(seat) { 'X' } else { 'O' };
        let row = |row| {
            String::from_iter(
                (1..=COLUMNS).map(|column| self.disc(state, column, row).map_or('.', letter)),
            )
        };
        json!({
            "moves": state.moves(),
            "board": (1..=ROWS).rev().map(row).collect_vec(),
            "to_move": letter(self.player(state)),
        })
    }

    #[cfg(test)]
    fn broken_invariant(&self, state: &State) -> Option<String> {
        let Board { mover, waiter } = state.board;
        let invariants = [
            (mover & waiter == 0, "a cell holds one disc"),
            (
                ((mover | waiter) + board::BOTTOM_ROW) & (mover | waiter) == 0,
                "no disc floats",
            ),
            (
                mover.count_ones() as i32 == state.board.discs() / 2,
                "the sides alternate",
            ),
            (!board::has_four(mover), "play stops at a four"),
            (
                level::parse(&state.moves()).as_ref() == Ok(state),
                "the moves lead to the board",
            ),
        ];
        invariants
            .into_iter()
            .find(|(holds, _)| !holds)
            .map(|(_, invariant)| invariant.to_owned())
    }
}
