//! Eating all the dots as a graph search problem.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::food_heuristic::Heuristic;
use super::food_state::{Dots, FoodState, STAGE_DOTS};
use crate::agent::Turn;
use crate::games::berkeley::state::COMPASS;
use crate::games::berkeley::{Berkeley, State};
use crate::games::pacman_common::maze::{Maze, Spot};
use crate::model::Game;
use crate::params::formula::{Fallback, Formula};
use crate::scene::View;
use crate::search::astar::{Search, astar};
use crate::search::blind::{breadth_first, depth_first};
use crate::search::event::Edge;
use crate::search::record::{Label, Order, Positions, Style};
use crate::search::views::ClosedCells;
use crate::search::weighted::weighted_astar;

pub(super) struct Problem<'a> {
    maze: &'a Maze,
    pacman: Spot,
    /// The dots to eat, nearest first.
    pub targets: Vec<Spot>,
    places: FxHashMap<Spot, usize>,
}

pub(super) struct Found {
    /// Through all the dots, or if the budget ran out, to the node with the fewest dots left.
    pub spots: Vec<Spot>,
    pub closed: ClosedCells,
}

impl<'a> Problem<'a> {
    pub fn new(game: &'a Berkeley, state: &State) -> Self {
        let distances = game.maze.distances(state.pacman);
        let nearest = distances.nearest_first(&state.dots);
        let targets = nearest.take(STAGE_DOTS).collect_vec();
        Self {
            maze: &game.maze,
            pacman: state.pacman,
            places: targets.iter().copied().zip(0..).collect(),
            targets,
        }
    }

    pub fn start(&self) -> FoodState {
        let count = self.targets.len();
        (self.pacman, Dots::new(count, 0..count))
    }

    pub fn solve(&self, order: Order, formula: &Formula, turn: &mut Turn<'_, Berkeley>) -> Found {
        let game = turn.game;
        let style = Style {
            order: Some(order),
            positions: Positions::Cells,
            is_replayed: true,
            bottom_row: Some(game.bottom_row()),
            ..Style::default()
        };
        let label = |edge: Edge<'_, FoodState, ()>| {
            let action = game.move_between(edge.from.0, edge.to.0);
            Label::new(Berkeley::letter(action)).on(self.maze.cell(edge.to.0))
        };
        let dots_left = |(_, dots): &FoodState| {
            const MOST_LISTED: usize = 4;
            let place = |index: usize| {
                let [x, y] = game.coordinates(self.maze.cell(self.targets[index]));
                format!("({x}, {y})")
            };
            match dots.len() as usize {
                0 => "no dots left".to_owned(),
                1..=MOST_LISTED => format!("left: {}", dots.iter().map(place).join(" ")),
                count => format!("{count} dots left"),
            }
        };
        let start = self.start();
        let steps = |node: &FoodState| self.successors(node);
        let costed = |node: &FoodState| self.successors(node).map(|next| (next, 1));
        let is_goal = |(_, dots): &FoodState| dots.is_empty();
        let fallback = Fallback::default();
        let found = turn.search(style, |turn, recorder| {
            let observer = &mut recorder.detailed_observer(&mut turn.budget, label, dots_left);
            match order {
                Order::Oldest => Found::by(breadth_first(start, steps, is_goal, observer), game),
                Order::Newest => Found::by(depth_first(start, steps, is_goal, observer), game),
                Order::LeastG => Found::by(astar(start, costed, |_| 0, is_goal, observer), game),
                Order::LeastH | Order::LeastF => {
                    let mut heuristic = Heuristic::new(formula, self.maze, &self.targets);
                    let estimate =
                        |state: &FoodState| fallback.or(heuristic.value(state), f64::MAX);
                    let search = weighted_astar(start, costed, (1.0, estimate), is_goal, observer);
                    Found::by(search, game)
                }
            }
        });
        turn.warn_if_used(&fallback);
        found
    }

    pub fn successors(&self, node: &FoodState) -> impl Iterator<Item = FoodState> + use<'_, 'a> {
        let (spot, dots) = node.clone();
        COMPASS
            .into_iter()
            .filter(move |&way| self.maze.exits(spot).contains(way))
            .map(move |way| {
                let next = self.maze.next(spot, way);
                let mut dots = dots.clone();
                if let Some(&place) = self.places.get(&next) {
                    dots.remove(place);
                }
                (next, dots)
            })
    }
}

impl Found {
    fn by<Estimate: Copy + PartialOrd>(
        search: Search<FoodState, Estimate>,
        game: &Berkeley,
    ) -> Self {
        let progress = search
            .visits()
            .map(|((_, dots), visit)| (dots.len(), visit.cost));
        let path = search
            .path()
            .unwrap_or_else(|| search.path_to(progress.position_min().unwrap_or(0)));
        let closed = search.visits().filter(|(_, visit)| visit.is_closed);
        let cells = closed.map(|((spot, _), _)| game.maze.cell(*spot));
        Self {
            spots: path.into_iter().map(|(spot, _)| spot).collect(),
            closed: ClosedCells::new(game.size(), cells),
        }
    }
}
