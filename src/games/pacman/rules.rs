//! A step, the result, how a level is loaded, and what agents observe.

use serde_json::{Value as Json, json};

use super::ghosts::is_scatter;
use super::{Action, Pacman, State, generator, level};
use crate::model::{
    ActionList, Cell, Chance, Dice, Direction, Error, Game, Level, Observable, Outcome, Planes,
    Rules, ignore,
};
use crate::params::{Param, Settings, parameters};

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Fixed,
    Random,
}

parameters! {
    struct Options {
        group "Rules":
        /// Where Pac-Man starts: on the map's `P`, or on a cell drawn from the seed.
        start: Start = Start::Fixed, in [("fixed", Start::Fixed), ("random", Start::Random)]
            => "Start";
    }
}

impl Game for Pacman {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "pacman";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Move(Direction::Down), 'D', "Down"),
        (Action::Move(Direction::Left), 'L', "Left"),
        (Action::Move(Direction::Right), 'R', "Right"),
        (Action::Move(Direction::Up), 'U', "Up"),
        (Action::Wait, 'W', "Wait"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        let (listed, count) = self.legal[state.pacman.spot.index()][state.pacman.facing as usize];
        ActionList::first_of(listed, count.into())
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, _: &mut impl Chance) {
        let before = self.move_pacman(state, action, &mut ignore);
        self.move_ghosts(state, &before, &mut ignore);
        Self::eat_dot(state, &mut ignore);
        self.resolve_collisions(state, &before, &mut ignore);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    /// The game keeps no score of its own, so this is the number of dots eaten.
    fn score(&self, state: &State) -> i64 {
        (self.start.dots_left - state.dots_left).into()
    }

    fn remaining(&self, state: &State) -> u32 {
        state.dots_left
    }
}

impl Pacman {
    /// The state after `action`.
    #[inline]
    pub(super) fn after(&self, state: &State, action: Action) -> State {
        let mut next = state.clone();
        self.step(&mut next, action, &mut |_| 0);
        next
    }
}

impl Rules for Pacman {
    const GENERATOR: Option<fn(&mut Dice) -> String> = Some(generator::generate);

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        Options::params()
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let mut game = level::parse(map)?;
        if Options::read(rules).start == Start::Random {
            level::draw_start(&mut game, dice);
        }
        Ok(game)
    }

    fn key<'a>(&self, state: &'a State) -> impl Eq + std::hash::Hash + 'a {
        // The step matters only to the ghosts, whose targets change with time.
        let has_ghosts = !self.ghost_rules.is_empty();
        let steps = if has_ghosts { state.steps } else { 0 };
        let actors = (state.pacman, state.ghosts);
        (actors, &state.dots, steps, state.outcome)
    }

    fn fields(&self, state: &State) -> Json {
        let (cell, facing) = self.pacman(state);
        json!({
            "pacman": [cell.x, cell.y],
            "facing": facing.letter(),
            "ghosts": self.ghosts(state).map(|(cell, _)| [cell.x, cell.y]).collect::<Vec<_>>(),
            "dots": state.dots_left,
            "scatter": is_scatter(state.steps),
        })
    }

    fn details(&self, state: &State) -> Json {
        json!({
            "ghost_names": self.ghost_rules.iter().map(|rules| rules.ghost.name()).collect::<Vec<_>>(),
            "ghost_facings": self.ghosts(state).map(|(_, facing)| facing.letter()).collect::<Vec<_>>(),
            "ghosts_housed": self.ghost_actors(state).iter().map(|ghost| ghost.is_housed).collect::<Vec<_>>(),
            "dot_cells": self.dots(state).map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        use crate::games::pacman_common::maze::Spot;

        let pacman = state.pacman.spot;
        let ghosts = self.ghost_actors(state);
        let in_house = |spot: Spot| self.house.contains(spot.index());
        let is_in_corridor = self.corridors.is_open(pacman) && !in_house(pacman);
        let is_on_dot = state.dots.contains(pacman.index());
        let dots_are_counted = state.dots.len() == state.dots_left;
        let dots_are_original = state.dots.iter().all(|dot| self.start.dots.contains(dot));
        let ghosts_are_free = ghosts
            .iter()
            .all(|ghost| self.with_doors.is_open(ghost.spot));
        let housing_agrees = ghosts
            .iter()
            .all(|ghost| ghost.is_housed == in_house(ghost.spot));
        let has_collided = ghosts.iter().any(|ghost| ghost.spot == pacman);
        let is_over = state.outcome.is_some();
        let has_won = state.outcome == Some(Outcome::Win);
        vec![
            (is_in_corridor, "Pac-Man is in a corridor"),
            (!is_on_dot, "no dot lies under Pac-Man"),
            (dots_are_counted, "the dots are counted right"),
            (dots_are_original, "no dot appears"),
            (ghosts_are_free, "no ghost is in a wall"),
            (housing_agrees, "only housed ghosts are in the house"),
            (!has_collided || is_over, "a collision ends the game"),
            (!has_won || state.dots_left == 0, "a win leaves no dot"),
        ]
    }
}

/// Pac-Man as planes: wall, dot, Pac-Man, the cell that he faces, ghost, and the cells that they
/// face.
impl Observable for Pacman {
    const LARGEST_GENERATED: Option<[usize; 2]> = Some(generator::LARGEST_GENERATED);

    fn shape(&self) -> [usize; 3] {
        [6, self.corridors.height(), self.corridors.width()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        let faced = |(cell, facing): (Cell, Direction)| cell.step(facing);
        let (pacman, facing) = self.pacman(state);
        planes.mark(0, self.corridors.walls());
        planes.mark(1, self.dots(state));
        planes.mark(2, [pacman]);
        planes.mark(3, [pacman.step(facing)]);
        planes.mark(4, self.ghosts(state).map(|(cell, _)| cell));
        planes.mark(5, self.ghosts(state).map(faced));
    }
}
