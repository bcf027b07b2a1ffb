//! The shapes of a graph's nodes and edges, and places for their numbers that cover nothing.

use itertools::{Itertools, iproduct};

use super::diagram::{Diagram, Edge};
use super::geometry::{Rect, Segment, directions};
use super::layout::Layout;
use crate::model::text::brief;
use crate::scene::{Ink, Mark, Point, Shape};

/// A larger graph could not be read, and would be slow to lay out.
pub(super) const MOST_NODES: usize = 120;
pub(super) const MOST_EDGES: usize = 300;

const NAME_HEIGHT: f32 = 0.85;
const ESTIMATE_HEIGHT: f32 = 0.55;
const NUMBER_HEIGHT: f32 = 0.7;

pub(super) struct Picture {
    pub board: Point,
    pub nodes: Vec<Rect>,
    /// For each of the diagram's edges, its line from rim to rim, and the place of its weight.
    pub edges: Vec<(Segment, Rect)>,
    /// For each node, the place of what a search says about it.
    notes: Vec<Point>,
}

fn estimate_text(estimate: f64) -> String {
    format!("h={}", brief(estimate))
}

impl Picture {
    pub fn has_room_for(diagram: &Diagram) -> bool {
        diagram.nodes.len() <= MOST_NODES && diagram.edges.len() <= MOST_EDGES
    }

    pub fn new(diagram: &Diagram) -> Option<Self> {
        if !Self::has_room_for(diagram) {
            return None;
        }
        let has_estimates = diagram.nodes.iter().any(|node| node.estimate.is_some());
        let sizes = diagram.nodes.iter().map(|node| {
            let estimate = node.estimate.map(estimate_text).unwrap_or_default();
            let width = Mark::words_width(&node.name, NAME_HEIGHT)
                .max(Mark::words_width(&estimate, ESTIMATE_HEIGHT));
            match (has_estimates, width < 1.25) {
                (true, true) => Point::square(2.0),
                (false, true) => Point::square(1.6),
                (true, false) => Point::new(width + 0.6, 1.7),
                (false, false) => Point::new(width + 0.6, 1.3),
            }
        });
        let Layout { board, mut nodes } = Layout::new(diagram, &sizes.collect_vec());
        // Two decimals are all that the text of a drawing keeps.
        for node in &mut nodes {
            node.centre = (node.centre * 100.0).round() * 0.01;
        }
        let mut picture = Self {
            board,
            nodes,
            edges: Vec::new(),
            notes: Vec::new(),
        };
        picture.place_numbers(diagram);
        Some(picture)
    }

    /// Gives each weight in turn, and then each note, the freest of a few places.
    fn place_numbers(&mut self, diagram: &Diagram) {
        let lines = diagram
            .edges
            .iter()
            .map(|edge| self.line(diagram, edge))
            .collect_vec();
        let mut taken = self.nodes.clone();
        taken.push(self.pin(diagram.start));
        let mut take_freest = |places: Vec<Rect>, own: Option<Segment>| {
            let crowding = |place: &Rect| {
                let gaps = taken.iter().map(|other| place.gap(*other) - 0.35);
                // A weight near another edge could be taken for that edge's.
                let clearance = if own.is_some() { 0.5 } else { 0.0 };
                let others = lines.iter().filter(|&&line| Some(line) != own);
                let to_lines = others.map(|&line| place.gap_to_segment(line) - clearance);
                let shortfalls = gaps
                    .chain(to_lines)
                    .map(|gap| ((0.1 - gap) * 20.0).max(0.0) as u32);
                shortfalls.sum::<u32>()
            };
            let places = places.into_iter().map(|place| place.kept_on(self.board));
            let freest = places.min_by_key(crowding).expect("there are places");
            taken.push(freest);
            freest
        };
        // Beside a point, clear of a line through it that has this normal.
        let beside = |point: Point, normal: Point, size: Point| {
            let reach = (normal.x * size.x).abs() + (normal.y * size.y).abs();
            Rect::new(point + normal * (reach / 2.0 + 0.17), size)
        };
        let mut edges = Vec::new();
        for (edge, &[from, to]) in diagram.edges.iter().zip(&lines) {
            let size =
                Point::new(Mark::words_width(&brief(edge.weight), 1.0), 0.75) * NUMBER_HEIGHT;
            let (_, normal) = directions([from, to]);
            let places = iproduct!([0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8], [1.0, -1.0]);
            let places = places
                .map(|(fraction, side)| beside(from.towards(to, fraction), normal * side, size));
            edges.push(([from, to], take_freest(places.collect(), Some([from, to]))));
        }
        let heaviest = diagram
            .edges
            .iter()
            .map(|edge| edge.weight)
            .fold(0.0, f64::max);
        let widest = format!("f={}", brief(heaviest * 3.0));
        let size = Point::new(Mark::words_width(&widest, 1.0), 1.15) * NUMBER_HEIGHT;
        let mut notes = Vec::new();
        for (node, rect) in self.nodes.iter().enumerate() {
            let sides = iproduct!(
                [0.0, 0.5, -0.5, 1.0, -1.0, 3.0, -3.0, 99.0, -99.0],
                [-1.0, 1.0]
            );
            let places = sides.map(|(x, y)| {
                let far = rect.centre + Point::new(x * rect.size.x, y * rect.size.y);
                beside(self.rim(node, far), directions([rect.centre, far]).0, size)
            });
            notes.push(take_freest(places.collect(), None).centre);
        }
        (self.edges, self.notes) = (edges, notes);
    }

    /// Two opposite arrows stand side by side.
    fn line(&self, diagram: &Diagram, edge: &Edge) -> Segment {
        let [from, to] = [edge.from, edge.to].map(|node| self.nodes[node].centre);
        let has_opposite = diagram
            .edges
            .iter()
            .any(|other| (other.to, other.from) == (edge.from, edge.to));
        let shift = directions([from, to]).1 * if has_opposite { 0.27 } else { 0.0 };
        [
            self.rim(edge.from, to) + shift,
            self.rim(edge.to, from) + shift,
        ]
    }

    fn is_round(&self, node: usize) -> bool {
        self.nodes[node].size.x == self.nodes[node].size.y
    }

    /// Where a line from the centre of `node` towards `point` leaves it.
    fn rim(&self, node: usize, point: Point) -> Point {
        let Rect { centre, size } = self.nodes[node];
        let (along, _) = directions([centre, point]);
        let width = match self.is_round(node) {
            true => size.x,
            false => (size.x / along.x.abs())
                .min(size.y / along.y.abs())
                .min(size.length()),
        };
        centre + along * (width / 2.0)
    }

    /// The place of the walker's pin while it is at `node`.
    pub fn pin(&self, node: usize) -> Rect {
        let Rect { centre, size } = self.nodes[node];
        Rect::new(
            self.rim(node, centre - size) - Point::new(0.0, 0.3),
            Point::square(1.1),
        )
    }

    /// The outline of `node`, or one that is `margin` further out.
    pub fn shape(&self, node: usize, margin: f32) -> Shape {
        let centre = self.nodes[node].centre;
        let size = self.nodes[node].size + Point::square(2.0 * margin);
        match self.is_round(node) {
            true => Shape::Disc {
                centre,
                radius: size.x / 2.0,
            },
            false => Shape::Box { centre, size },
        }
    }

    /// The line of the edge with this index, with its arrowhead if it has one.
    fn edge_marks(&self, diagram: &Diagram, index: usize, ink: Ink, width: f32) -> Vec<Mark> {
        let ([from, to], _) = self.edges[index];
        if !diagram.edges[index].is_one_way {
            return vec![Mark::line(vec![from, to], ink, width)];
        }
        let (along, normal) = directions([from, to]);
        let (base, wing) = (to - along * 0.55, normal * (0.18 + width / 2.0));
        let head = Shape::Polygon(vec![to, base + wing, base - wing]);
        vec![
            Mark::line(vec![from, base], ink, width),
            Mark::filled(head, ink, 1.0),
        ]
    }

    /// The edges between these pairs of nodes, each once.
    pub fn lines(
        &self,
        diagram: &Diagram,
        pairs: impl Iterator<Item = (usize, usize)>,
        ink: Ink,
        width: f32,
    ) -> Vec<Mark> {
        let find = |ends| {
            diagram
                .edges
                .iter()
                .position(|edge| (edge.from, edge.to) == ends)
        };
        // An edge that goes both ways is listed once, and a backward search goes against arrows.
        let edges = pairs
            .unique()
            .filter_map(|(from, to)| find((from, to)).or(find((to, from))));
        edges
            .flat_map(|index| self.edge_marks(diagram, index, ink, width))
            .collect()
    }

    /// A thick line along the edges from each of `nodes` to the next.
    pub fn path(&self, diagram: &Diagram, nodes: &[usize], ink: Ink) -> Vec<Mark> {
        self.lines(diagram, nodes.iter().copied().tuple_windows(), ink, 0.22)
    }

    pub fn note(&self, node: usize, text: String, ink: Ink) -> Mark {
        Mark::words(text, self.notes[node], NUMBER_HEIGHT, ink)
    }

    pub fn marks(&self, diagram: &Diagram) -> Vec<Mark> {
        let mut marks = Vec::new();
        let is_weighted = diagram.edges.iter().any(|edge| edge.weight != 1.0);
        for (index, (edge, (_, place))) in diagram.edges.iter().zip(&self.edges).enumerate() {
            marks.extend(self.edge_marks(diagram, index, Ink::Muted, 0.07));
            let weight = Mark::words(brief(edge.weight), place.centre, NUMBER_HEIGHT, Ink::Text);
            marks.extend(is_weighted.then_some(weight));
        }
        for (index, node) in diagram.nodes.iter().enumerate() {
            marks.push(Mark::filled(self.shape(index, 0.0), Ink::Ground, 1.0));
            marks.push(Mark::filled(self.shape(index, 0.0), Ink::Muted, 0.14));
            marks.push(Mark::outlined(self.shape(index, 0.0), Ink::Text, 0.06));
            if diagram.goals.contains(&index) {
                marks.push(Mark::outlined(self.shape(index, 0.2), Ink::Green, 0.11));
            }
            let mut centre = self.nodes[index].centre;
            if let Some(estimate) = node.estimate {
                let below = centre + Point::new(0.0, 0.45);
                marks.push(Mark::words(
                    estimate_text(estimate),
                    below,
                    ESTIMATE_HEIGHT,
                    Ink::Text,
                ));
                centre.y -= 0.27;
            }
            marks.push(Mark::words(&node.name, centre, NAME_HEIGHT, Ink::Text));
        }
        marks
    }
}
