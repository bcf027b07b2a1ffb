//! A round, the result, how a level is loaded, and what agents observe.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::phases::{LOSS_SCORE, MOVE_SCORE};
use super::state::COMPASS;
use super::{Action, Berkeley, Ghost, MAX_GHOSTS, Policy, State, generator, level};
use crate::model::{
    ActionList, Chance, Dice, Direction, Error, Game, GridProblem, Level, Objective, Observable,
    Outcome, Planes, Rules, ignore,
};
use crate::params::{Param, Settings, parameters};

parameters! {
    struct Options {
        group "Rules":
        /// The most ghosts in play. The layout's first are kept.
        ghosts: usize = 4, in 0..=MAX_GHOSTS => "Ghosts";
        /// Whether ghosts wander, or mostly head for Pac-Man and flee while scared.
        ghost_policy: Policy = Policy::Random,
            in [("random", Policy::Random), ("directional", Policy::Directional)] => "Ghost policy";
    }
}

impl Game for Berkeley {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "berkeley";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Move(Direction::Up), 'N', "North"),
        (Action::Move(Direction::Down), 'S', "South"),
        (Action::Move(Direction::Right), 'E', "East"),
        (Action::Move(Direction::Left), 'W', "West"),
        (Action::Stop, '.', "Stop"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        let exits = self.maze.exits(state.pacman);
        COMPASS
            .into_iter()
            .filter(|&way| exits.contains(way))
            .map(Action::Move)
            .chain([Action::Stop])
            .collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.move_pacman(state, action, &mut ignore);
        self.move_ghosts(state, chance, &mut ignore);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn score(&self, state: &State) -> i64 {
        state.score
    }

    fn remaining(&self, state: &State) -> u32 {
        state.dots_left
    }
}

impl Rules for Berkeley {
    const OBJECTIVE: Objective = Objective::WinThenScore;
    const GENERATOR: Option<fn(&mut Dice) -> String> = Some(generator::generate);

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        Options::params()
    }

    fn load(map: &str, rules: &Settings, _: &mut Dice) -> Result<Self, Error> {
        let options = Options::read(rules);
        level::parse(map, options.ghosts, options.ghost_policy)
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// The worst case for an agent that fails: standing still until the last tick, and then being
    /// caught.
    fn unfinished_score(&self, state: &State, ticks_left: usize, _: usize) -> i64 {
        let caught = if ticks_left > 0 { LOSS_SCORE } else { 0 };
        state.score + MOVE_SCORE * ticks_left as i64 + caught
    }

    fn grid_problem(&self, state: &State) -> Option<GridProblem<'_>> {
        if self.ghost_count > 0 || state.dots_left != 1 {
            return None;
        }
        let maze = &self.maze;
        let steps = |cell| {
            let spot = maze.spot(cell);
            let ways = Direction::ALL
                .into_iter()
                .filter(|&way| maze.exits(spot).contains(way));
            ways.map(|way| (maze.cell(maze.next(spot, way)), 1.0))
                .collect()
        };
        Some(GridProblem {
            start: maze.cell(state.pacman),
            goal: maze.cell(state.dot_spots().next()?),
            steps: Box::new(steps),
        })
    }

    fn fields(&self, state: &State) -> Json {
        let number = |halves: i32| match halves % 2 {
            0 => json!(halves / 2),
            _ => json!(f64::from(halves) / 2.0),
        };
        let top = 2 * self.bottom_row();
        let place =
            |&Ghost { halves: [x, y], .. }: &Ghost| [number(x.into()), number(top - i32::from(y))];
        let ghosts = self.ghosts_in_play(state);
        json!({
            "pacman": self.coordinates(self.pacman(state)),
            "ghosts": ghosts.iter().map(place).collect_vec(),
            "scared": ghosts.iter().map(|ghost| ghost.scared).collect_vec(),
            "dots": state.dots_left,
            "capsules": state.capsules.len(),
        })
    }

    fn details(&self, state: &State) -> Json {
        let letter =
            |heading: Option<Direction>| Self::letter(heading.map_or(Action::Stop, Action::Move));
        let ghosts = self.ghosts_in_play(state).iter();
        json!({
            "heading": letter(state.heading),
            "ghost_headings": ghosts.map(|ghost| letter(ghost.heading)).collect_vec(),
            "dot_cells": self.dots(state).map(|cell| self.coordinates(cell)).collect_vec(),
            "capsule_cells": self.capsules(state).map(|cell| self.coordinates(cell)).collect_vec(),
        })
    }

    #[cfg(test)]
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        let pacman = state.pacman.index();
        let ghosts = self.ghosts_in_play(state);
        let is_on_cell = |ghost: &Ghost| ghost.halves_to(ghost.cell()) == 0;
        let is_on_food = state.dots.contains(pacman) || state.capsules.contains(pacman);
        let dots_are_counted = state.dots.len() == state.dots_left;
        let ghosts_are_free = ghosts.iter().all(|ghost| !self.maze.is_wall(ghost.cell()));
        let mut between_cells = ghosts.iter().filter(|ghost| !is_on_cell(ghost));
        let has_won = state.outcome == Some(Outcome::Win);
        vec![
            (self.maze.is_open(state.pacman), "Pac-Man is in a corridor"),
            (!is_on_food, "nothing lies under Pac-Man"),
            (dots_are_counted, "the dots are counted right"),
            (ghosts_are_free, "no ghost is in a wall"),
            (
                between_cells.all(|ghost| ghost.scared > 0),
                "only scared ghosts are between cells",
            ),
            (!has_won || state.dots_left == 0, "a win leaves no dot"),
        ]
    }
}

/// The Berkeley game as planes: wall, dot, capsule, Pac-Man, ghost and scared ghost.
impl Observable for Berkeley {
    const STEPS_COST_POINTS: bool = true;
    const LARGEST_GENERATED: Option<[usize; 2]> = Some(generator::LARGEST_GENERATED);

    fn shape(&self) -> [usize; 3] {
        [6, self.maze.height(), self.maze.width()]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        planes.mark(0, self.maze.walls());
        planes.mark(1, self.dots(state));
        planes.mark(2, self.capsules(state));
        planes.mark(3, [self.pacman(state)]);
        for (cell, scared_moves) in self.ghosts(state) {
            let plane = if scared_moves == 0 { 4 } else { 5 };
            planes.mark(plane, [cell]);
        }
    }
}
