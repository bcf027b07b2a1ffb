//! A search of a tree, drawn folded: each row holds the children of one node of the row above.
//!
//! Lengths are in text heights.

use itertools::Itertools;

use super::words::{number, value_text};
use crate::scene::{Glyph, Ink, Mark, Point, Shape};
use crate::search::event::{Reason, Role};
use crate::search::record::{Move, NodeId, ROOT, Record};

const ROW_HEIGHT: f32 = 4.2;
const NODE_HEIGHT: f32 = 1.55;
const WIDEST_NODE: f32 = 4.6;
/// The width of the left margin, for a row's role, and for alpha and beta.
const MARGIN: f32 = 4.0;
const MOST_COLUMNS: usize = 8;

pub struct TreeDrawing {
    pub marks: Vec<Mark>,
    /// Each node that is drawn, with its centre and its size.
    pub nodes: Vec<(NodeId, Point, Point)>,
    /// The nodes that are unfolded, from the root down.
    unfolded: Vec<NodeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Child {
    Node(NodeId),
    Cut(Move),
}

pub fn role_ink(role: Role) -> Ink {
    match role {
        Role::Max => Ink::Orange,
        Role::Min | Role::Seek => Ink::Sky,
        Role::Chance => Ink::Yellow,
    }
}

/// A leaf is a box, and a chance node a circle. The maximiser's nodes taper upwards and the
/// minimiser's downwards.
pub fn node_shape(role: Option<Role>, centre: Point, size: Point) -> Shape {
    let up = match role {
        None | Some(Role::Seek) => return Shape::Box { centre, size },
        Some(Role::Chance) => return ellipse(centre, size),
        Some(Role::Max) => -size.y,
        Some(Role::Min) => size.y,
    };
    let corners = [(-0.36, 0.5), (0.36, 0.5), (0.54, -0.5), (-0.54, -0.5)];
    let corners = corners.map(|(x, y)| centre + Point::new(x * size.x, y * up));
    Shape::Polygon(corners.into())
}

fn ellipse(centre: Point, size: Point) -> Shape {
    const CORNERS: u8 = 32;
    let corner = |index: u8| {
        let angle = f32::from(index) / f32::from(CORNERS) * std::f32::consts::TAU;
        centre + Point::new(libm::cosf(angle) * size.x, libm::sinf(angle) * size.y) * 0.54
    };
    Shape::Polygon((0..CORNERS).map(corner).collect())
}

impl TreeDrawing {
    /// The tree at `step` in `room`, unfolded down to the node that the user chose. Otherwise it is
    /// unfolded along the line being searched, or once the search has ended along the best line.
    pub fn new(record: &Record, step: u32, chosen: Option<NodeId>, room: Point) -> Self {
        // Visits take a line under each node.
        let row_height = if record.visits(ROOT).is_some() {
            ROW_HEIGHT + 1.4
        } else {
            ROW_HEIGHT
        };
        let rows = ((room.y + 1.0) / row_height).max(2.0) as usize;
        let chosen = chosen.filter(|&node| record[node].generated_at <= step);
        let unfolded = record.line_to(chosen.unwrap_or_else(|| default_end(record, step, rows)));
        let mut painter = TreePainter {
            record,
            step,
            width: room.x - MARGIN,
            row_height,
            drawing: Self {
                marks: Vec::new(),
                nodes: Vec::new(),
                unfolded: unfolded.clone(),
            },
        };
        // If space is short, the top rows are hidden, since the deepest are the ones asked for.
        let hidden = (unfolded.len() + 1).saturating_sub(rows);
        let mut centre = Point::new(MARGIN + painter.width / 2.0, ROW_HEIGHT * 0.4);
        painter.node(unfolded[hidden], centre, WIDEST_NODE);
        for (index, &parent) in unfolded.iter().enumerate().skip(hidden) {
            painter.margin(parent, centre.y);
            centre = painter.children(parent, centre, unfolded.get(index + 1).copied());
        }
        painter.drawing
    }

    /// What to unfold down to once `node` is clicked. An unfolded node folds, and any other unfolds.
    pub fn after_click(&self, record: &Record, node: NodeId) -> NodeId {
        if self.unfolded.contains(&node) {
            record[node].parent
        } else {
            node
        }
    }
}

fn default_end(record: &Record, step: u32, rows: usize) -> NodeId {
    if step < record.last_step() || record.goal().is_some() {
        let node = record.step(step).map_or(ROOT, |step| step.node);
        let is_leaf = record.children(node).next().is_none();
        return if is_leaf { record[node].parent } else { node };
    }
    let best_line = std::iter::successors(Some(ROOT), |&node| record.best_child(node));
    let inner = best_line.filter(|&node| record.children(node).next().is_some());
    inner.take(rows - 1).last().unwrap_or(ROOT)
}

struct TreePainter<'a> {
    record: &'a Record,
    step: u32,
    /// The width that a row's nodes share.
    width: f32,
    row_height: f32,
    drawing: TreeDrawing,
}

impl TreePainter<'_> {
    fn add(&mut self, mark: Mark) {
        self.drawing.marks.push(mark);
    }

    /// Who chooses at the unfolded `node`, and its alpha and beta.
    fn margin(&mut self, node: NodeId, y: f32) {
        let record = self.record;
        let Some(role) = record[node].role.filter(|_| self.step > 0) else {
            return;
        };
        let mut lines = vec![(role.name().to_owned(), role_ink(role))];
        if record.style.has_rounds() && record[node].depth == 1 {
            lines[0].0 = "bound".to_owned();
        }
        if record.visits(node).is_some() && node == ROOT {
            lines.extend([
                ("mean".to_owned(), Ink::Text),
                ("visits".to_owned(), Ink::Yellow),
            ]);
        }
        if let Some(window) = record.window(node, self.step) {
            lines.push((format!("α {}", number(record, window.alpha)), Ink::Orange));
            lines.push((format!("β {}", number(record, window.beta)), Ink::Sky));
        }
        let top = y - (lines.len() - 1) as f32 * 0.55;
        for (index, (text, ink)) in lines.into_iter().enumerate() {
            let centre = Point::new(MARGIN / 2.0 - 0.1, top + index as f32 * 1.1);
            self.add(Mark::fitted(text, centre, MARGIN - 0.4, 0.95, ink));
        }
    }

    /// Draws the row under `parent`, which is at `above`. Gives where its child `next` is.
    fn children(&mut self, parent: NodeId, above: Point, next: Option<NodeId>) -> Point {
        let record = self.record;
        let cuts = record.cuts(parent);
        let entered = record.children(parent).map(Child::Node);
        let all = entered
            .chain(cuts.iter().map(|cut| Child::Cut(cut.label.action)))
            .collect_vec();
        let is_shown = |child: &Child| match *child {
            Child::Node(node) => record[node].generated_at <= self.step,
            Child::Cut(_) => cuts[0].step <= self.step,
        };
        let shown = all.iter().take_while(|child| is_shown(child)).count();
        let wanted = all
            .iter()
            .position(|&child| Some(child) == next.map(Child::Node));
        let first = (wanted.map_or(shown, |position| position + 2))
            .min(all.len())
            .saturating_sub(MOST_COLUMNS);
        let columns = all.len().clamp(1, MOST_COLUMNS);
        let pitch = (self.width / columns as f32).min(WIDEST_NODE * 1.3);
        let span = pitch * columns as f32;
        let left = (above.x - span / 2.0)
            .min(MARGIN + self.width - span)
            .max(MARGIN);

        let mut next_centre = above;
        for (column, &child) in all[..shown].iter().skip(first).take(columns).enumerate() {
            let x = left + (column as f32 + 0.5) * pitch;
            let centre = Point::new(x, above.y + self.row_height);
            let is_next = Some(child) == next.map(Child::Node);
            self.edge(child, above, centre, is_next);
            match child {
                Child::Node(node) => self.node(node, centre, (pitch * 0.86).min(WIDEST_NODE)),
                Child::Cut(_) => {
                    let cross = Glyph::Cross.mark(Point::default(), Ink::Red);
                    self.add(cross.placed(2.0, centre));
                }
            }
            if is_next {
                next_centre = centre;
            }
        }
        next_centre
    }

    fn edge(&mut self, child: Child, above: Point, centre: Point, is_unfolded: bool) {
        let (action, dashed) = match child {
            Child::Node(node) => {
                let label = self.record[node].label;
                // A round is labelled with its bound, though its state is the start.
                let is_round = self.record.threshold(node).is_some();
                let name = self.record.name(label).filter(|_| !is_round);
                (name.map_or(label.action, Move::named), false)
            }
            Child::Cut(action) => (action, true),
        };
        let (ink, width) = if is_unfolded {
            (Ink::Text, 0.14)
        } else {
            (Ink::Muted, 0.07)
        };
        let label = centre - Point::new(0.0, NODE_HEIGHT / 2.0 + 0.55);
        let foot = above
            + Point::new(
                0.0,
                NODE_HEIGHT / 2.0 + (self.row_height - ROW_HEIGHT) * 0.75,
            );
        let points = vec![foot, label - Point::new(0.0, 0.5)];
        self.add(Mark::outlined(Shape::Line { points, dashed }, ink, width));
        self.add(Mark::text(action.name(), label, 0.9, ink));
    }

    fn node(&mut self, id: NodeId, centre: Point, width: f32) {
        let record = self.record;
        let node = &record[id];
        let size = Point::new(width, NODE_HEIGHT);
        let is_closed = node.is_closed(self.step);
        let is_current = record.current(self.step) == Some(id);
        let ink = match node.reason {
            _ if is_current => Ink::Pink,
            Some(Reason::Goal | Reason::Proven) => Ink::Green,
            Some(Reason::Lost | Reason::OverBound) => Ink::Red,
            Some(Reason::Learned) => Ink::Yellow,
            _ => node.role.map_or(Ink::Muted, role_ink),
        };
        let thickness = if is_current { 0.2 } else { 0.1 };
        let rim = Mark::outlined(node_shape(node.role, centre, size), ink, thickness);
        self.add(Mark { fill: 0.12, ..rim });
        // IDA* knows a node's f as soon as it gets there.
        let is_known = is_closed || record.style.has_rounds();
        let text = value_text(record, id).filter(|_| is_known);
        let has_failed = is_closed && (node.role.is_some() || node.reason.is_some());
        let text = text.unwrap_or_else(|| if has_failed { "×" } else { "" }.to_owned());
        self.add(Mark::fitted(text, centre, width * 0.84, 1.05, Ink::Text));

        let first_child = record.children(id).next();
        let has_children = first_child.is_some_and(|child| record[child].generated_at <= self.step);
        if let Some(visits) = record.visits(id).filter(|_| is_closed) {
            let under = centre + Point::new(0.0, NODE_HEIGHT / 2.0 + 0.55);
            let count = visits.to_string();
            self.add(Mark::fitted(count, under, width, 0.9, Ink::Yellow));
        } else if has_children && !self.drawing.unfolded.contains(&id) {
            let foot = centre + Point::new(0.0, NODE_HEIGHT / 2.0 + 0.08);
            let corners =
                [(0.0, 0.0), (0.4, 0.42), (-0.4, 0.42)].map(|(x, y)| foot + Point::new(x, y));
            let triangle = Shape::Polygon(corners.into());
            self.add(Mark::filled(triangle, Ink::Muted, 0.7));
        }
        self.drawing.nodes.push((id, centre, size));
    }
}
