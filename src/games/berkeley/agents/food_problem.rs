//! Eating all the dots as a graph search problem, with its heuristics.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::agent::Turn;
use crate::games::berkeley::state::COMPASS;
use crate::games::berkeley::{Berkeley, State};
use crate::games::pacman_common::maze::{Maze, MstFinder, Spot};
use crate::model::{BitSet, Game};
use crate::search::astar::{Search, astar};
use crate::search::blind::{breadth_first, depth_first};
use crate::search::event::Edge;
use crate::search::record::{Label, Order, Positions, Style};

/// A set of dots, as indices into [`Problem::targets`].
type Dots = BitSet<4>;

/// The most dots that a [`Dots`] holds without allocating. With more, the route is planned in
/// stages, each through the nearest.
pub(super) const STAGE_DOTS: usize = 256;

/// Where Pac-Man is, and the dots that he has yet to eat.
type FoodState = (Spot, Dots);

/// An estimate of the steps that eating the dots takes. All are admissible.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heuristic {
    /// The steps to the nearest dot, plus the dots' minimum spanning tree.
    Tree,
    Farthest,
    Manhattan,
}

pub(super) struct Problem<'a> {
    maze: &'a Maze,
    /// The dots to eat, nearest first.
    pub targets: Vec<Spot>,
    places: FxHashMap<Spot, usize>,
}

impl<'a> Problem<'a> {
    pub fn new(game: &'a Berkeley, state: &State) -> Self {
        let targets = game
            .maze
            .distances(state.pacman)
            .nearest_first(&state.dots)
            .take(STAGE_DOTS)
            .collect_vec();
        Self {
            maze: &game.maze,
            places: targets.iter().copied().zip(0..).collect(),
            targets,
        }
    }

    /// Searches from where Pac-Man is.
    pub fn solve(
        &self,
        order: Order,
        heuristic: Heuristic,
        turn: &mut Turn<'_, Berkeley>,
    ) -> Search<FoodState> {
        let game = turn.game;
        let style = Style {
            order: Some(order),
            positions: Positions::Cells,
            is_replayed: true,
            bottom_row: Some(self.maze.height() as i32 - 1),
            ..Style::default()
        };
        let label = |edge: Edge<'_, FoodState, ()>| {
            let action = game.move_between(edge.from.0, edge.to.0);
            Label::new(Berkeley::letter(action)).on(self.maze.cell(edge.to.0))
        };
        let dots_left = |(_, dots): &FoodState| {
            const MOST_LISTED: usize = 4;
            let place = |index: usize| {
                let cell = self.maze.cell(self.targets[index]);
                format!("({}, {})", cell.x, self.maze.height() as i32 - 1 - cell.y)
            };
            match dots.len() as usize {
                0 => "no dots left".to_owned(),
                1..=MOST_LISTED => format!("left: {}", dots.iter().map(place).join(" ")),
                count => format!("{count} dots left"),
            }
        };
        let dots = Dots::new(self.targets.len(), 0..self.targets.len());
        let start = (turn.state.pacman, dots);
        let steps = |node: &FoodState| self.successors(node);
        let costed = |node: &FoodState| self.successors(node).map(|next| (next, 1));
        let is_goal = |(_, dots): &FoodState| dots.is_empty();
        turn.search(style, |turn, recorder| {
            let observer = &mut recorder.detailed_observer(&mut turn.budget, label, dots_left);
            match order {
                Order::Oldest => breadth_first(start, steps, is_goal, observer),
                Order::Newest => depth_first(start, steps, is_goal, observer),
                Order::LeastG => astar(start, costed, |_| 0, is_goal, observer),
                Order::LeastH | Order::LeastF => {
                    let estimate = self.estimator(heuristic);
                    astar(start, costed, estimate, is_goal, observer)
                }
            }
        })
    }

    fn successors(&self, node: &FoodState) -> impl Iterator<Item = FoodState> + use<'_, 'a> {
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

    fn estimator(&self, heuristic: Heuristic) -> impl FnMut(&FoodState) -> u32 {
        let maze = self.maze;
        // Distances are measured from the dots, which are far fewer than the cells searched.
        let rows = self
            .targets
            .iter()
            .map(|&dot| maze.distances(dot))
            .collect_vec();
        let mut finder = MstFinder::new(maze);
        let mut trees = FxHashMap::default();
        move |(spot, dots)| {
            let steps = dots.iter().map(|place| u32::from(rows[place][*spot]));
            let spots = dots.iter().map(|place| self.targets[place]);
            let estimate = match heuristic {
                Heuristic::Manhattan => spots
                    .map(|dot| maze.cell(dot).manhattan(maze.cell(*spot)))
                    .max(),
                Heuristic::Farthest => steps.max(),
                Heuristic::Tree => steps.min().map(|nearest| {
                    let tree = trees.entry(dots.clone());
                    nearest + *tree.or_insert_with(|| finder.length(spots))
                }),
            };
            estimate.unwrap_or(0)
        }
    }
}
