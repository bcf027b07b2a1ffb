//! The heuristic check, over every node of the food problem.

use super::food_heuristic::{Heuristic, LANGUAGE};
use super::food_problem::Problem;
use super::food_state::FoodState;
use crate::games::berkeley::Berkeley;
use crate::model::{Error, Game};
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace};

/// With more, a maze that is no mere corridor has too many states, so it is refused at once.
const MOST_DOTS: u32 = 64;

impl Checkable for Berkeley {
    const LANGUAGE: &'static Language = &LANGUAGE;

    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        _: &'a Settings,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        let start = self.start();
        if start.dots_left > MOST_DOTS {
            return Err(Error::new(format!(
                "exact costs need at most {MOST_DOTS} dots, and this maze has {}; check on a small \
                 maze, such as `crumbs`",
                start.dots_left
            )));
        }
        let problem = Problem::new(self, &start);
        if problem.targets.len() < start.dots_left as usize {
            return Err(Error::new(
                "a dot is walled off, so there are no true costs to check against",
            ));
        }
        Ok(Routes {
            game: self,
            heuristic: Heuristic::new(formula, &self.maze, &problem.targets),
            problem,
        })
    }
}

struct Routes<'a> {
    game: &'a Berkeley,
    problem: Problem<'a>,
    heuristic: Heuristic<'a>,
}

impl StateSpace for Routes<'_> {
    type State = FoodState;
    type Key = FoodState;

    fn starts(&self) -> Vec<FoodState> {
        vec![self.problem.start()]
    }

    fn key(&self, state: &FoodState) -> FoodState {
        state.clone()
    }

    fn successors(&self, state: &FoodState) -> Vec<(char, FoodState)> {
        let letter = |next: &FoodState| Berkeley::letter(self.game.move_between(state.0, next.0));
        let successors = self
            .problem
            .successors(state)
            .filter(|_| !self.is_goal(state));
        successors.map(|next| (letter(&next), next)).collect()
    }

    fn is_goal(&self, (_, dots): &FoodState) -> bool {
        dots.is_empty()
    }

    fn estimate(&mut self, state: &FoodState) -> Result<f64, Undefined> {
        self.heuristic.value(state)
    }

    fn draw(&self, (pacman, dots): &FoodState) -> String {
        let maze = &self.game.maze;
        let has_dot = |spot| dots.iter().any(|place| self.problem.targets[place] == spot);
        maze.draw(|spot| match spot {
            _ if spot == *pacman => 'P',
            _ if has_dot(spot) => '.',
            _ if maze.is_open(spot) => ' ',
            _ => '%',
        })
    }
}
