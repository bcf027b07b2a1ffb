//! `search`: plans a route through all the dots, paying no heed to the ghosts, and follows it.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::agent::{Agent, Event, Turn};
use crate::games::berkeley::state::COMPASS;
use crate::games::berkeley::{Action, Berkeley, State};
use crate::inspect::ClosedCells;
use crate::model::maze::{Maze, Spanner, Spot};
use crate::model::text::grouped;
use crate::model::{BitSet, Game};
use crate::params::{Param, Settings};
use crate::scene::{Glyph, Ink, Overlay, View};
use crate::search::Budget;
use crate::search::astar::{Search, observed_astar};
use crate::search::blind;
use crate::search::event::{Edge, Observer, unobserved};
use crate::search::record::{Label, Order, Positions, Style};

/// A set of the dots that one search is for, by their places in its list.
type Dots = BitSet<4>;

/// With more dots than a [`Dots`] keeps off the heap, the route is planned in stages through the
/// nearest.
const STAGE_DOTS: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct RouteSearch {
    plan: Option<Plan>,
}

#[derive(Clone)]
struct Plan {
    settings: Settings,
    /// Where Pac-Man is before each move and after the last, with the dots left in the layout then.
    stops: Arc<[(Spot, u32)]>,
    played: usize,
    is_complete: bool,
    expanded: u64,
    closed: Arc<ClosedCells>,
}

impl Agent<Berkeley> for RouteSearch {
    fn name(&self) -> &str {
        "search"
    }

    fn about(&self) -> &str {
        "Plans a route through all the dots with a classic graph search, ignoring the ghosts."
    }

    fn params(&self) -> Vec<Param> {
        let algorithm =
            "Breadth first, depth first, uniform cost or A*. All but `dfs` find the fewest moves.";
        let heuristic = "A*'s estimate: the steps to the nearest dot plus the dots' spanning \
            tree, the steps to the farthest dot, or the Manhattan distance to the farthest dot. \
            None overestimates.";
        vec![
            Param::choice(
                "algorithm",
                "astar",
                &["bfs", "dfs", "ucs", "astar"],
                algorithm,
            ),
            Param::choice(
                "heuristic",
                "tree",
                &["tree", "farthest", "manhattan"],
                heuristic,
            ),
            Param::budget(300_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Berkeley>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let holds = |plan: &Plan| match plan.rest() {
            [here, _, ..] => {
                *here == (state.pacman, state.dots_left) && plan.settings == *turn.settings
            }
            _ => false,
        };
        if !self.plan.as_ref().is_some_and(holds) {
            self.plan = None;
        }
        if self.plan.is_none() && gives_up(turn) {
            return Action::Stop;
        }
        let plan = self.plan.get_or_insert_with(|| Plan::new(turn));
        let Some(&(next, _)) = plan.rest().get(1) else {
            return Action::Stop;
        };
        let action = game.move_between(state.pacman, next);

        let moves = plan.rest().len() - 1;
        if plan.is_complete {
            turn.estimate(moves as f64);
        }
        turn.explain(|trace| {
            trace.caption("The moves left in the plan.");
            trace.value(Berkeley::letter(action), moves as f64);
            trace.figure("Nodes expanded", grouped(plan.expanded));
            trace.figure("Route length", plan.stops.len() - 1);
            if plan.played > 0 {
                trace.overlay(plan.closed.overlay());
            }
            let cells = plan.rest().iter().map(|&(spot, _)| game.maze.cell(spot));
            let route = Overlay::new(
                "Route",
                Ink::Green,
                Glyph::Line,
                "The route that the search found.",
            )
            .path(cells);
            trace.overlay(route.cased());
        });
        plan.played += 1;
        action
    }
}

fn order(settings: &Settings) -> Order {
    match settings.choice("algorithm") {
        "bfs" => Order::Oldest,
        "dfs" => Order::Newest,
        "ucs" => Order::LeastG,
        _ => Order::LeastF,
    }
}

/// Gives up, and says why, if a dot is walled off.
pub(super) fn gives_up(turn: &mut Turn<'_, Berkeley>) -> bool {
    let game = turn.game;
    let distances = game.maze.distances(turn.state.pacman);
    let mut dots = turn.state.dot_spots();
    let Some(dot) = dots.find(|&dot| distances[dot] == Maze::UNREACHABLE) else {
        return false;
    };
    let [x, y] = game.coordinates(game.maze.cell(dot));
    turn.warn(format!(
        "no route reaches the dot at ({x}, {y}), which is walled off, so the search gives up"
    ));
    turn.mark(Event::GaveUp);
    true
}

impl Plan {
    fn new(turn: &mut Turn<'_, Berkeley>) -> Self {
        let game = turn.game;
        let state = turn.state;
        let settings = turn.settings;
        let problem = Problem::new(game, state);
        if problem.targets.len() == STAGE_DOTS && state.dots_left as usize > STAGE_DOTS {
            turn.warn(format!(
                "the route is planned through {STAGE_DOTS} dots at a time, so it may not be the \
                 shortest"
            ));
        }
        let search = problem.solve(state.pacman, settings, &mut turn.budget, &mut unobserved);

        // An unfinished search offers the shortest way to the fewest dots, or else to the nearest
        // dot.
        let progress = search
            .visits()
            .map(|((_, dots), visit)| (dots.len(), visit.cost));
        let path = search
            .path()
            .unwrap_or_else(|| search.path_to(progress.position_min().unwrap_or(0)));
        let mut spots = path.into_iter().map(|(spot, _)| spot).collect_vec();
        if let ([_], Some(&nearest)) = (&spots[..], problem.targets.first()) {
            spots = game.maze.way(state.pacman, nearest);
        }
        let mut dots = state.dots.clone();
        let mut dots_left = state.dots_left;
        let mut stops = Vec::new();
        for spot in spots {
            if dots.remove(spot.index()) {
                dots_left -= 1;
            }
            stops.push((spot, dots_left));
        }

        let closed = search.visits().filter(|(_, visit)| visit.is_closed);
        let closed = ClosedCells::new(
            game.size(),
            closed.map(|((spot, _), _)| game.maze.cell(*spot)),
        );
        drop(search);
        turn.mark(Event::Plan);
        problem.record(turn);
        Self {
            settings: settings.clone(),
            stops: stops.into(),
            played: 0,
            is_complete: dots_left == 0,
            expanded: turn.budget.spent(),
            closed: Arc::new(closed),
        }
    }

    fn rest(&self) -> &[(Spot, u32)] {
        &self.stops[self.played..]
    }
}

/// Where Pac-Man is, and the dots that he has yet to eat.
type Node = (Spot, Dots);

struct Problem<'a> {
    maze: &'a Maze,
    /// The dots to eat, nearest first.
    targets: Vec<Spot>,
    places: FxHashMap<Spot, usize>,
}

impl<'a> Problem<'a> {
    fn new(game: &'a Berkeley, state: &State) -> Self {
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

    fn solve(
        &self,
        from: Spot,
        settings: &Settings,
        budget: &mut Budget,
        observe: &mut impl Observer<Node, ()>,
    ) -> Search<Node> {
        let start = (from, Dots::new(self.targets.len(), 0..self.targets.len()));
        let steps = |node: &Node| self.successors(node);
        let costed = |node: &Node| self.successors(node).map(|next| (next, 1));
        let is_goal = |(_, dots): &Node| dots.is_empty();
        match order(settings) {
            Order::Oldest => blind::search(
                blind::Order::BreadthFirst,
                start,
                steps,
                is_goal,
                budget,
                observe,
            ),
            Order::Newest => blind::search(
                blind::Order::DepthFirst,
                start,
                steps,
                is_goal,
                budget,
                observe,
            ),
            Order::LeastG => observed_astar(start, costed, |_| 0, is_goal, budget, observe),
            Order::LeastH | Order::LeastF => {
                let estimate = self.estimator(settings.choice("heuristic"));
                observed_astar(start, costed, estimate, is_goal, budget, observe)
            }
        }
    }

    fn record(&self, turn: &mut Turn<'_, Berkeley>) {
        let game = turn.game;
        let maze = self.maze;
        let settings = turn.settings;
        let start = turn.state.pacman;
        let style = Style {
            order: Some(order(settings)),
            positions: Positions::Cells,
            is_replayed: true,
            bottom_row: Some(maze.height() as i32 - 1),
            ..Style::default()
        };
        let describe = |edge: Edge<'_, Node, ()>| {
            let action = game.move_between(edge.from.0, edge.to.0);
            Label::new(Berkeley::letter(action)).on(maze.cell(edge.to.0))
        };
        turn.record(
            style,
            Label::default(),
            turn.budget.spent(),
            |recorder, budget| {
                self.solve(start, settings, budget, &mut recorder.observer(describe));
            },
        );
    }

    fn successors(&self, node: &Node) -> impl Iterator<Item = Node> + use<'_, 'a> {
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

    fn estimator(&self, heuristic: &str) -> impl FnMut(&Node) -> u32 {
        let maze = self.maze;
        // Distances are measured from the dots, which are far fewer than the cells searched.
        let rows = self
            .targets
            .iter()
            .map(|&dot| maze.distances(dot))
            .collect_vec();
        let mut spanner = Spanner::new(maze);
        let mut trees = FxHashMap::default();
        move |(spot, dots)| {
            let steps = dots.iter().map(|place| u32::from(rows[place][*spot]));
            let spots = dots.iter().map(|place| self.targets[place]);
            let estimate = match heuristic {
                "manhattan" => spots
                    .map(|dot| maze.cell(dot).manhattan(maze.cell(*spot)))
                    .max(),
                "farthest" => steps.max(),
                _ => steps.min().map(|nearest| {
                    let tree = trees.entry(dots.clone());
                    nearest + *tree.or_insert_with(|| spanner.length(spots))
                }),
            };
            estimate.unwrap_or(0)
        }
    }
}
