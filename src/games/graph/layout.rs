//! Where the nodes go on the board. The same graph is always laid out in the same way.
//!
//! Without positions, stress majorisation (Gansner, Koren and North, 2004) finds the graph's shape
//! from several random starts. Hill climbing then removes overlaps and crossings from each.

use itertools::{Itertools, iproduct};

use super::diagram::Diagram;
use super::geometry::{Rect, cross};
use crate::model::{Chance, Dice};
use crate::scene::Point;

/// The room that a node needs around it, for weights and for the search's numbers.
const SPACING: f32 = 2.6;
/// The room between the outermost nodes and the border.
const MARGIN: Point = Point::new(0.7, 1.05);

pub(super) struct Layout {
    pub board: Point,
    pub nodes: Vec<Rect>,
}

impl Layout {
    /// For nodes of these `sizes`.
    pub fn new(diagram: &Diagram, sizes: &[Point]) -> Self {
        let area: f32 = sizes
            .iter()
            .map(|size| (size.x + SPACING) * (size.y + SPACING))
            .sum();
        // Each edge beyond those of a sparse graph needs room for its weight.
        let area = area + 9.0 * diagram.edges.len().saturating_sub(sizes.len() * 3 / 2) as f32;
        let board = Point::new(16.0, 9.0) * (area / 150.0).sqrt().max(1.2);
        let positions = diagram.nodes.iter().map(|node| node.position);
        let Some(positions) = positions.collect::<Option<Vec<_>>>() else {
            return Self::automatic(diagram, sizes, board.round());
        };
        let upright = |height| {
            positions
                .iter()
                .map(|at| Point::new(at.x, height - at.y))
                .collect_vec()
        };
        if let Some(size) = diagram.size {
            let board = size.max(Point::square(4.0)).min(Point::square(200.0));
            let rect = |(centre, &size)| Rect::new(centre, size).kept_on(board);
            let nodes = upright(board.y).into_iter().zip(sizes).map(rect).collect();
            return Self { board, nodes };
        }
        // Nodes that stand close together need a larger board.
        let fitted = |scale| Self::fitted(&upright(0.0), sizes, (board * scale).round());
        let has_room = |layout: &Self| {
            let mut pairs = layout.nodes.iter().array_combinations();
            pairs.all(|[a, b]| a.gap(*b) > 0.9)
        };
        let mut layouts = [1.0, 1.15, 1.3, 1.5].into_iter().map(fitted);
        layouts.find(has_room).unwrap_or_else(|| fitted(1.75))
    }

    /// Stretches `points` to fill the board.
    fn fitted(points: &[Point], sizes: &[Point], board: Point) -> Self {
        let least = points
            .iter()
            .copied()
            .reduce(Point::min)
            .unwrap_or_default();
        let most = points
            .iter()
            .copied()
            .reduce(Point::max)
            .unwrap_or_default();
        let room = board - sizes.iter().copied().fold(Point::default(), Point::max) - MARGIN * 2.0;
        let scale = |room: f32, span: f32| room / span.max(1e-6);
        let (x, y) = (
            scale(room.x, most.x - least.x),
            scale(room.y, most.y - least.y),
        );
        // Stretching one way much more than the other would lose the shape.
        let (x, y) = (x.min(2.0 * y), y.min(2.0 * x));
        let rect = |(&point, &size): (&Point, &Point)| {
            let offset = point - least.towards(most, 0.5);
            Rect::new(board * 0.5 + Point::new(offset.x * x, offset.y * y), size)
        };
        let nodes = points.iter().zip(sizes).map(rect).collect();
        Self { board, nodes }
    }

    fn automatic(diagram: &Diagram, sizes: &[Point], board: Point) -> Self {
        let distances = distances(diagram);
        let dice = &mut Dice::new(0);
        let attempt = |_| {
            let points = turned(&least_stress(&distances, dice), diagram);
            let mut layout = Self::fitted(&points, sizes, board);
            layout.untangle(diagram, dice);
            let faults = (0..sizes.len()).map(|node| layout.faults(diagram, node));
            (faults.sum::<f32>(), layout)
        };
        // Larger graphs get fewer attempts, so that the time stays about the same.
        let attempts = (700 / (sizes.len() + diagram.edges.len())).clamp(1, 16);
        let best = (0..attempts)
            .map(attempt)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        best.expect("there is an attempt").1
    }

    /// Tries ever smaller moves of each node that has faults, and keeps those that lessen them.
    fn untangle(&mut self, diagram: &Diagram, dice: &mut Dice) {
        for (round, node) in iproduct!(0..60, 0..self.nodes.len()) {
            let mut least = self.faults(diagram, node);
            for _ in 0..if least > 0.0 { 3 } else { 0 } {
                let before = self.nodes[node];
                let centre = before.centre + random_point(dice) * (30.0 / (3 + round) as f32);
                let padded = Rect::new(centre, before.size + MARGIN * 2.0);
                self.nodes[node].centre = padded.kept_on(self.board).centre;
                match self.faults(diagram, node) {
                    faults if faults < least => least = faults,
                    _ => self.nodes[node] = before,
                }
            }
        }
    }

    /// A penalty for all that is too near to `node` or its edges, or that crosses them.
    fn faults(&self, diagram: &Diagram, node: usize) -> f32 {
        let shortfall = |gap: f32, wanted: f32| (wanted - gap).max(0.0) * (wanted - gap);
        let own = self.nodes[node];
        let others = || {
            self.nodes
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != node)
        };
        let mut faults: f32 = others()
            .map(|(_, other)| 2.0 * shortfall(own.gap(*other), 1.8))
            .sum();
        let segments = diagram.edges.iter().map(|edge| {
            let ends = [edge.from, edge.to];
            (ends, ends.map(|end| self.nodes[end].centre))
        });
        for (ends, segment) in segments.clone() {
            if !ends.contains(&node) {
                faults += 5.0 * shortfall(own.gap_to_segment(segment), 0.8);
                continue;
            }
            for (_, other) in others().filter(|(other, _)| !ends.contains(other)) {
                faults += 5.0 * shortfall(other.gap_to_segment(segment), 0.8);
            }
            faults += segments
                .clone()
                .filter(|(_, other)| cross(segment, *other))
                .count() as f32;
        }
        faults
    }
}

/// With each coordinate from -1 to 1.
fn random_point(dice: &mut Dice) -> Point {
    let mut coordinate = || dice.below(2001) as f32 / 1000.0 - 1.0;
    Point::new(coordinate(), coordinate())
}

/// The fewest edges between each two nodes, in either direction, by Floyd and Warshall's algorithm.
fn distances(diagram: &Diagram) -> Vec<Vec<f32>> {
    let count = diagram.nodes.len();
    let mut distances = vec![vec![f32::INFINITY; count]; count];
    for edge in &diagram.edges {
        distances[edge.from][edge.to] = 1.0;
        distances[edge.to][edge.from] = 1.0;
    }
    for (via, from, to) in iproduct!(0..count, 0..count, 0..count) {
        distances[from][to] = distances[from][to].min(distances[from][via] + distances[via][to]);
    }
    // Parts that are not joined stand side by side.
    for distance in distances
        .iter_mut()
        .flatten()
        .filter(|distance| distance.is_infinite())
    {
        *distance = (count as f32).sqrt();
    }
    distances
}

/// Points whose distances on the page are near to `distances`. Each in turn goes to the weighted
/// mean of where the others would have it.
fn least_stress(distances: &[Vec<f32>], dice: &mut Dice) -> Vec<Point> {
    let mut points = distances.iter().map(|_| random_point(dice)).collect_vec();
    for (_, node) in iproduct!(0..120, 0..points.len()) {
        let (mut sum, mut weights) = (Point::default(), f32::EPSILON);
        for other in (0..points.len()).filter(|&other| other != node) {
            let (wanted, apart) = (distances[node][other], points[node] - points[other]);
            let weight = (wanted * wanted).recip();
            sum = sum + (points[other] + apart * (wanted / apart.length().max(1e-3))) * weight;
            weights += weight;
        }
        points[node] = sum * weights.recip();
    }
    points
}

/// `points` with their principal axis level, and the start to the left of the goal.
fn turned(points: &[Point], diagram: &Diagram) -> Vec<Point> {
    let mean = points
        .iter()
        .fold(Point::default(), |sum, &point| sum + point)
        * (points.len() as f32).recip();
    let moment =
        |term: fn(Point) -> f32| points.iter().map(|&point| term(point - mean)).sum::<f32>();
    let angle = libm::atan2f(
        moment(|p| 2.0 * p.x * p.y),
        moment(|p| p.x * p.x - p.y * p.y),
    ) / 2.0;
    let (sin, cos) = libm::sincosf(angle);
    let x = |point: Point| point.x * cos + point.y * sin;
    let sign = (x(points[diagram.goals[0]]) - x(points[diagram.start])).signum();
    let turn = |&point: &Point| Point::new(sign * x(point), point.y * cos - point.x * sin);
    points.iter().map(turn).collect()
}
