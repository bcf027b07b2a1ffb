//! The searches that find a whole path before the first step is taken.

use super::frontier::{OpenCells, ReachedCells};
use super::options::Options;
use crate::agent::Turn;
use crate::games::maze::grid::{Cost, step_cost};
use crate::games::maze::{Action, Maze};
use crate::model::{Cell, Game};
use crate::scene::View;
use crate::search::best_first;
use crate::search::bidirectional::{Bidirectional, End, origin};
use crate::search::bounded::bounded_search;
use crate::search::event::Edge;
use crate::search::idastar::Branch;
use crate::search::record::{Form, Label, Order, Positions, Style};
use crate::search::views::ClosedCells;

pub(super) struct Found {
    /// Whether the search ended before its budget did.
    pub is_finished: bool,
    /// To the goal, or if the budget ran out, to the cell reached that is nearest the goal. It may
    /// be empty.
    pub path: Vec<Cell>,
    pub closed: ClosedCells,
}

fn style(order: Option<Order>) -> Style {
    Style {
        order,
        positions: Positions::Cells,
        is_replayed: true,
        ..Style::default()
    }
}

pub(super) fn label(action: Option<Action>, cell: Cell) -> Label {
    let label = action.map(|action| Label::new(Maze::letter(action)));
    label.unwrap_or_default().on(cell)
}

/// The index among `cells` of the one nearest the goal. The first is the start, which is no use.
fn nearest(maze: &Maze, cells: impl Iterator<Item = (usize, Cell)>) -> usize {
    let distance = |cell| {
        maze.goals
            .iter()
            .map(|&goal| maze.grid.distance(cell, goal))
            .min()
    };
    let nearest = cells.skip(1).min_by_key(|&(_, cell)| distance(cell));
    nearest.map_or(0, |(index, _)| index)
}

pub(super) fn best_first(
    turn: &mut Turn<'_, Maze>,
    order: Order,
    options: &Options<'_>,
    mut estimate: impl FnMut(&Cell) -> f64,
) -> Found {
    let (maze, start) = (turn.game, turn.state.cell);
    let grid = &maze.grid;
    let successors = |&cell: &Cell, cost: Cost| {
        grid.steps(cell)
            .map(move |(action, next, step)| (Some(action), next, cost + step))
    };
    let estimate = |cell: &Cell| match order.uses_estimates() {
        true => estimate(cell),
        false => 0.0,
    };
    let mut reached = ReachedCells::new(grid);
    let goal = turn.search(style(Some(order)), |turn, recorder| {
        let describe = |edge: Edge<'_, Cell, _>| label(edge.action, *edge.to);
        best_first::search(
            [start],
            &mut reached,
            OpenCells::new(order, options.weight, options.ties),
            successors,
            estimate,
            |cell| maze.goals.contains(cell),
            &mut recorder.observer(&mut turn.budget, describe),
        )
    });
    let nodes = reached.nodes.iter();
    let end = goal.unwrap_or_else(|| nearest(maze, nodes.clone().map(|node| node.0).enumerate()));
    let closed = nodes.filter(|(_, visit)| visit.is_closed);
    Found {
        is_finished: goal.is_some(),
        path: best_first::path_to(&reached, end),
        closed: ClosedCells::new(maze.size(), closed.map(|(cell, _)| *cell)),
    }
}

/// Depth-first searches under a rising bound on g + h, where `length` gives what a step adds to g.
pub(super) fn deepening(
    turn: &mut Turn<'_, Maze>,
    length: fn(Cost) -> f64,
    estimate: impl FnMut(&Cell) -> f64,
) -> Found {
    let (maze, start) = (turn.game, turn.state.cell);
    let grid = &maze.grid;
    let successors = |&cell: &Cell| {
        grid.steps(cell)
            .map(move |(action, next, step)| (action, next, length(step)))
    };
    let style = Style {
        form: Form::Rounds,
        root: label(None, start),
        ..style(None)
    };
    let table = turn.search(style, |turn, recorder| {
        let describe = |edge: Edge<'_, Cell, Branch<Action>>| {
            edge.action
                .label(|action| Label::new(Maze::letter(action)))
                .on(*edge.to)
        };
        let observer = &mut recorder.observer(&mut turn.budget, describe);
        let is_goal = |cell: &Cell| maze.goals.contains(cell);
        bounded_search(start, successors, estimate, is_goal, observer)
    });
    let cells = || table.states().copied();
    Found {
        is_finished: cells().any(|cell| maze.goals.contains(&cell)),
        path: table.path_to(nearest(maze, cells().enumerate())),
        closed: ClosedCells::new(maze.size(), cells()),
    }
}

pub(super) fn bidirectional(turn: &mut Turn<'_, Maze>, options: &Options<'_>) -> Found {
    let (maze, start) = (turn.game, turn.state.cell);
    let grid = &maze.grid;
    let successors = |&(end, cell): &(End, Cell), cost: Cost| {
        grid.steps(cell).map(move |(action, next, step)| {
            // The search from the goal goes against the path, whose step enters `cell`.
            let step = match end {
                End::Start => step,
                End::Goal => step_cost(action.is_diagonal(), grid.terrain(cell)),
            };
            (Some(action), (end, next), cost + step)
        })
    };
    let search = turn.search(style(Some(Order::LeastG)), |turn, recorder| {
        let describe = |edge: Edge<'_, (End, Cell), _>| label(edge.action, edge.to.1);
        Bidirectional::search(
            (start, &maze.goals),
            OpenCells::new(Order::LeastG, options.weight, options.ties),
            successors,
            |_| 0.0,
            &mut recorder.detailed_observer(&mut turn.budget, describe, origin),
        )
    });
    let towards_goal = || search.path_to(nearest(maze, search.forward_half()));
    Found {
        is_finished: search.is_finished,
        path: search.joined_path().unwrap_or_else(towards_goal),
        closed: ClosedCells::new(maze.size(), search.expanded.into_iter()),
    }
}
