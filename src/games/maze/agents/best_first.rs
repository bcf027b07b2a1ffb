//! The five classic graph searches on a grid. They differ only in which open cell goes next, and
//! all test for the goal when they expand a cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::maze::grid::{Cost, number};
use crate::games::maze::{Action, Maze};
use crate::model::Cell;
use crate::search::event::{Costs, Edge, Reason, SearchEvent};
use crate::search::record::Order;
use crate::search::{Observer, compressed};

/// Priorities are compared in millionths, so that rounding errors break no ties.
const RESOLUTION: f64 = 1e6;
/// Greater priorities are compressed, so that they fit a whole number.
const LARGEST_EXACT: f64 = 1e9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Algorithm {
    BreadthFirst,
    DepthFirst,
    UniformCost,
    Greedy,
    /// By g + weight * h.
    AStar(f64),
}

/// Which of several cells of equal priority goes first.
#[derive(Clone, Copy)]
pub(super) enum Ties {
    /// The least h, and then the oldest.
    Nearest,
    Oldest,
    Newest,
}

/// A cell that the search has reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cell: Cell,
    pub cost: Cost,
    pub estimate: f64,
    parent: u32,
    is_open: bool,
}

pub(super) struct Search {
    /// In the order reached. The start is first.
    pub nodes: Vec<Node>,
    pub goal: Option<usize>,
    pub expanded: u32,
}

impl Algorithm {
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar(_))
    }

    pub fn order(self) -> Order {
        match self {
            Self::BreadthFirst => Order::Oldest,
            Self::DepthFirst => Order::Newest,
            Self::UniformCost => Order::LeastG,
            Self::Greedy => Order::LeastH,
            Self::AStar(_) => Order::LeastF,
        }
    }

    /// What orders the open cells, in the searches that go by a value.
    pub fn priority(self, node: &Node) -> Option<f64> {
        match self {
            Self::BreadthFirst | Self::DepthFirst => None,
            Self::UniformCost => Some(number(node.cost)),
            Self::Greedy => Some(node.estimate),
            Self::AStar(weight) => Some(number(node.cost) + weight * node.estimate),
        }
    }

    /// Whether a new way of this `cost` replaces the one by which `node` was reached.
    fn prefers(self, cost: Cost, node: &Node) -> bool {
        match self {
            Self::BreadthFirst => false,
            Self::DepthFirst => node.is_open,
            // Only reopening keeps A* optimal under an inconsistent heuristic. A weighted search
            // has given that up for speed.
            Self::AStar(weight) if weight <= 1.0 => cost < node.cost,
            _ => node.is_open && cost < node.cost,
        }
    }
}

fn whole(value: f64) -> i64 {
    let size = compressed(value.abs(), LARGEST_EXACT) * RESOLUTION;
    size.round().copysign(value) as i64
}

/// The open cells, of which the least comes out first.
struct Frontier {
    algorithm: Algorithm,
    ties: Ties,
    /// The priority, two tie-breaks, and the node.
    heap: BinaryHeap<Reverse<(i64, i64, i64, u32)>>,
    pushes: i64,
}

impl Frontier {
    /// `edge` is the step that reached `node`.
    fn push(
        &mut self,
        index: usize,
        node: &Node,
        edge: Edge<'_, Cell, Option<Action>>,
        observer: &mut impl Observer<Cell, Option<Action>>,
    ) {
        self.pushes += 1;
        let (nearness, age) = match (self.algorithm, self.ties) {
            (Algorithm::BreadthFirst, _) => (0, self.pushes),
            (Algorithm::DepthFirst, _) | (_, Ties::Newest) => (0, -self.pushes),
            (_, Ties::Oldest) => (0, self.pushes),
            (_, Ties::Nearest) => (whole(node.estimate), self.pushes),
        };
        let value = self.algorithm.priority(node);
        let priority = value.map_or(0, whole);
        self.heap
            .push(Reverse((priority, nearness, age, index as u32)));
        let g = number(node.cost);
        observer.observe(SearchEvent::Open {
            edge,
            number: index,
            costs: Costs {
                g,
                h: node.estimate,
                f: value.unwrap_or(g),
            },
            rank: [priority, nearness, age],
        });
    }
}

/// Spends one state of the budget for each expansion.
pub(super) fn search(
    maze: &Maze,
    start: Cell,
    algorithm: Algorithm,
    ties: Ties,
    estimate: impl FnMut(Cell) -> f64,
    observer: &mut impl Observer<Cell, Option<Action>>,
) -> Search {
    if observer.is_observing() {
        expand_all(maze, start, algorithm, ties, estimate, observer)
    } else {
        expand_all(maze, start, algorithm, ties, estimate, observer.budget())
    }
}

fn expand_all(
    maze: &Maze,
    start: Cell,
    algorithm: Algorithm,
    ties: Ties,
    mut estimate: impl FnMut(Cell) -> f64,
    observer: &mut impl Observer<Cell, Option<Action>>,
) -> Search {
    const UNREACHED: u32 = u32::MAX;
    let grid = &maze.grid;
    let mut reach = |cell| Node {
        cell,
        cost: 0,
        estimate: estimate(cell),
        parent: 0,

        is_open: true,
    };
    let mut nodes = vec![reach(start)];
    let mut places = vec![UNREACHED; grid.area()];
    places[grid.index(start)] = 0;
    let mut frontier = Frontier {
        algorithm,
        ties,
        heap: BinaryHeap::new(),
        pushes: 0,
    };
    frontier.push(0, &nodes[0], Edge::new(&start, None, &start), observer);
    let mut expanded = 0;
    let mut goal = None;
    while let Some(Reverse((.., parent))) = frontier.heap.pop() {
        let node = &mut nodes[parent as usize];
        // A cell is queued again for each better way to it.
        if !node.is_open {
            continue;
        }
        if !observer.budget().spend() {
            break;
        }
        node.is_open = false;
        observer.observe(SearchEvent::Expand(parent as usize));
        expanded += 1;
        let Node { cell, cost, .. } = *node;
        if cell == maze.goal {
            observer.observe(SearchEvent::Stop(Reason::Goal));
            goal = Some(parent as usize);
            break;
        }
        for action in grid.actions(cell) {
            let (next, step) = grid.step(cell, action);
            let edge = Edge::new(&cell, Some(action), &next);
            let place = &mut places[grid.index(next)];
            if *place == UNREACHED {
                *place = nodes.len() as u32;
                nodes.push(reach(next));
            } else if !algorithm.prefers(cost + step, &nodes[*place as usize]) {
                let is_open = nodes[*place as usize].is_open;
                let reason = if is_open {
                    Reason::InFrontier
                } else {
                    Reason::Expanded
                };
                observer.observe(SearchEvent::Refuse(edge, reason));
                continue;
            }
            let child = &mut nodes[*place as usize];
            child.cost = cost + step;
            child.parent = parent;
            child.is_open = true;
            frontier.push(*place as usize, child, edge, observer);
        }
    }
    Search {
        nodes,
        goal,
        expanded,
    }
}

impl Search {
    pub fn closed(&self) -> impl Iterator<Item = Cell> {
        self.nodes
            .iter()
            .filter(|node| !node.is_open)
            .map(|node| node.cell)
    }

    /// The cells from the start to the goal, or else to the cell reached that is nearest it.
    pub fn best_path(&self, maze: &Maze) -> Vec<Cell> {
        let distance = |&index: &usize| maze.grid.distance(self.nodes[index].cell, maze.goal);
        let nearest = || (1..self.nodes.len()).min_by_key(distance);
        let mut index = self.goal.or_else(nearest).unwrap_or(0);
        let mut path = vec![self.nodes[index].cell];
        while index != 0 {
            index = self.nodes[index].parent as usize;
            path.push(self.nodes[index].cell);
        }
        path.reverse();
        path
    }
}
