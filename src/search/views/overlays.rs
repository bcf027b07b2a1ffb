//! A search on the cells of the board.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::cells::{Blocks, closed_overlay};
use super::words::{describe, number, value_text};
use crate::model::Cell;
use crate::model::text::round_to;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};
use crate::search::event::Reason;
use crate::search::record::{Cause, NodeId, Positions, ROOT, Record};

/// With more cells than this, their numbers and arrows would be too small to read.
const MOST_CELLS_IN_DETAIL: usize = 1200;

/// On a board up to this wide, a cell has room for g and h beside f.
const WIDEST_WITH_ALL_NUMBERS: f32 = 14.0;

/// The node that stands for each cell.
type Shown = IndexMap<Cell, NodeId, FxBuildHasher>;

/// The search at `step` on a board of this size, with the path to the `pointed` node. With no step
/// it is the finished search, without the details that would crowd a game being played.
pub fn overlays(
    record: &Record,
    board: Point,
    step: Option<u32>,
    pointed: Option<NodeId>,
) -> Vec<Overlay> {
    if record.generated(record.last_step()).is_empty() || record[ROOT].label.cell().is_none() {
        return Vec::new();
    }
    let current = step
        .and_then(|step| record.step(step))
        .map(|step| step.node);
    let view = SearchOverlays {
        record,
        board,
        step: step.unwrap_or(record.last_step()),
        focus: pointed.or(current),
    };
    let mut overlays = match record.style.order {
        Some(_) => view.frontier_search(step.is_some()),
        None => view.tree_search(step.is_some()),
    };
    if step.is_some() || pointed.is_some() {
        let is_under_way = view.step < record.last_step();
        // The numbers go on top of the line.
        let position = overlays
            .iter()
            .take_while(|overlay| overlay.glyph != Glyph::Label)
            .count();
        let end = pointed.or(current.filter(|_| is_under_way));
        overlays.insert(position, view.path_to(end));
    }
    overlays
}

struct SearchOverlays<'a> {
    record: &'a Record,
    board: Point,
    step: u32,
    /// The node that is pointed at, or else the one that the caption is about.
    focus: Option<NodeId>,
}

impl SearchOverlays<'_> {
    fn cell(&self, node: NodeId) -> Cell {
        self.record[node].label.cell().unwrap_or_default()
    }

    /// The nodes so far, except on the root's cell, where a mark would hide the avatar.
    fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let start = self.cell(ROOT);
        self.record
            .generated(self.step)
            .filter(move |&node| self.cell(node) != start)
    }

    /// The cells of those nodes so far that pass `test`.
    fn cells_where(&self, test: impl Fn(NodeId) -> bool) -> Blocks {
        let nodes = self.nodes().filter(|&node| test(node));
        Blocks::new(self.board, nodes.map(|node| self.cell(node)))
    }

    fn frontier_search(&self, is_detailed: bool) -> Vec<Overlay> {
        let record = self.record;
        let shown = self.shown_nodes();
        let hint = |cell| Some(describe(record, *shown.get(&cell)?, self.step));
        // The goal is not shaded, so that it stays bright.
        let goal = record.goal();
        let closed =
            self.cells_where(|node| record[node].is_closed(self.step) && Some(node) != goal);
        let is_shown = |node| shown.get(&self.cell(node)).is_none_or(|&own| own == node);
        let open = self.cells_where(|node| record[node].is_open(self.step) && is_shown(node));
        let help = "The cells that the search has reached but not yet expanded.";
        // A frame leaves room for numbers, and a dot is calmer while a game plays.
        let glyph = if is_detailed {
            Glyph::Frame
        } else {
            Glyph::Dot
        };
        let frontier = Overlay::new("Frontier", Ink::Orange, glyph, help);
        // A search that is made again on every tick would otherwise bury the game.
        let is_shaded = is_detailed || record.style.is_replayed;
        let shading = if is_shaded {
            Glyph::Wash
        } else {
            Glyph::Square
        };
        let mut overlays = vec![
            closed.fill(closed_overlay(shading), hint),
            open.fill(frontier, hint),
        ];
        if is_detailed {
            overlays.extend([self.parents(&shown), self.refusals(), self.values(&shown)]);
            overlays.extend(self.costs(&shown));
        }
        overlays
    }

    /// A cell may have several nodes. It shows the one in focus, or else the first that was
    /// expanded, or else the next to be. A path that is cheaper than the expanded one opens the
    /// cell again.
    fn shown_nodes(&self) -> Shown {
        let record = self.record;
        let is_open = |node: NodeId| record[node].is_open(self.step);
        let goes_before = |new: NodeId, old: NodeId| match [is_open(new), is_open(old)] {
            [true, true] => record.rank(new) < record.rank(old),
            [true, false] => record[new].g.get() < record[old].g.get(),
            [false, true] => true,
            [false, false] => record[new].left_at < record[old].left_at,
        };
        let mut shown = Shown::default();
        let is_left_out = |node: NodeId| record[node].is_replaced && !is_open(node);
        for node in self.nodes().filter(|&node| !is_left_out(node)) {
            let best = shown.entry(self.cell(node)).or_insert(node);
            if goes_before(node, *best) {
                *best = node;
            }
            if shown.len() > MOST_CELLS_IN_DETAIL {
                return Shown::default();
            }
        }
        if let Some(focus) = self.focus
            && let Some(node) = shown.get_mut(&self.cell(focus))
        {
            *node = focus;
        }
        shown
    }

    fn parents(&self, shown: &Shown) -> Overlay {
        let help = "Each arrow points to the node's parent, on the best known way back.";
        let mut parents = Overlay::new("Parents", Ink::Text, Glyph::Arrow, help);
        for (&cell, &node) in shown {
            let parent = self.cell(self.record[node].parent);
            if parent != cell {
                let arrow = Mark::arrowhead(cell.into(), parent.into(), 0.13, parents.ink);
                parents.push(arrow);
            }
        }
        parents
    }

    /// An obstacle stays marked. A step to a known cell shows only while its node is expanded.
    fn refusals(&self) -> Overlay {
        let record = self.record;
        let help = "The steps that were refused. Point at one for the reason.";
        let mut refused = Overlay::new("Refused", Ink::Red, Glyph::Cross, help);
        let obstacles = record
            .refused_by(self.step)
            .iter()
            .filter(|refusal| !refusal.is_reached && refusal.cause != Cause::Search(Reason::Cut));
        let known = record
            .refused_in(self.step)
            .iter()
            .filter(|refusal| refusal.is_reached);
        let from = Point::from(self.cell(record.step(self.step).map_or(ROOT, |step| step.node)));
        let obstacles = obstacles.unique_by(|refusal| refusal.label.cell());
        for refusal in obstacles.chain(known) {
            let Some(cell) = refusal.label.cell() else {
                continue;
            };
            // A known cell has its own number, so there the cross goes on the edge.
            let (size, reach) = if refusal.is_reached {
                (0.5, 0.5)
            } else {
                (1.2, 1.0)
            };
            let cross = Glyph::Cross.mark(Point::default(), refused.ink);
            let cross = cross.placed(size, from.towards(cell.into(), reach));
            refused.push(cross.hint(format!("Refused: {}", record.words(refusal.cause))));
        }
        refused.cased()
    }

    fn has_room_for_costs(&self) -> bool {
        self.board.x <= WIDEST_WITH_ALL_NUMBERS
    }

    fn values(&self, shown: &Shown) -> Overlay {
        let order = self.record.style.order;
        let name = order.and_then(|order| order.value_name()).unwrap_or("g");
        let help = "The value that the search goes by. For A* it is f = g + h.";
        let mut values = Overlay::new(name, Ink::Text, Glyph::Label, help);
        let (drop, height) = if self.has_room_for_costs() {
            (0.1, 0.4)
        } else {
            (0.0, 0.5)
        };
        for (&cell, &node) in shown {
            let value = self.record[node].value.get().unwrap_or_default();
            let centre = Point::from(cell) + Point::new(0.0, drop);
            let text = self.short(value);
            values.push(Mark::fitted(text, centre, 0.72, height, values.ink));
        }
        values
    }

    fn costs(&self, shown: &Shown) -> Option<Overlay> {
        self.record
            .style
            .order
            .filter(|order| order.uses_estimates())?;
        let help = "In the top corners: g, the cost so far, and h, the estimate of the rest.";
        let mut costs = Overlay::new("g and h", Ink::Yellow, Glyph::Label, help);
        costs.shown = self.has_room_for_costs();
        for (&cell, &node) in shown {
            let node = &self.record[node];
            for (figure, x, ink) in [(node.g, -0.21, Ink::Text), (node.h, 0.21, costs.ink)] {
                let text = self.short(figure.get().unwrap_or_default());
                let centre = Point::from(cell) + Point::new(x, -0.24);
                costs.push(Mark::fitted(text, centre, 0.33, 0.25, ink));
            }
        }
        Some(costs)
    }

    /// With one decimal at most, which is all that fits in a cell.
    fn short(&self, value: f64) -> String {
        number(self.record, round_to(value, 10.0))
    }

    fn tree_search(&self, is_detailed: bool) -> Vec<Overlay> {
        let record = self.record;
        let help = "The cells that the search has taken the avatar to.";
        let searched = Overlay::new("Searched", Ink::Sky, Glyph::Wash, help);
        // Each round begins afresh, so earlier ones would hide what this one has covered.
        let first = record.round(self.step).unwrap_or(ROOT);
        let cells = self.cells_where(|node| node >= first);
        let mut overlays = vec![cells.fill(searched, |_| None)];
        if is_detailed {
            overlays.extend(record.has_own_reasons().then(|| self.refusals()));
            // Where the board stays as it is, the avatar and learnt values have those cells.
            let has_room = record.style.positions != Positions::Cells;
            overlays.extend(has_room.then(|| self.backed_up()));
        }
        overlays
    }

    fn backed_up(&self) -> Overlay {
        let record = self.record;
        let help = "The value that has been backed up for each first move.";
        let mut values = Overlay::new("Backed up", Ink::Text, Glyph::Label, help);
        let is_closed = |&child: &NodeId| record[child].is_closed(self.step);
        for child in record.children(ROOT).filter(is_closed) {
            let value = record[child].value.get();
            let rounded = value.map(|value| self.short(value.round()));
            let text = rounded.or(value_text(record, child)).unwrap_or_default();
            let centre = self.cell(child).into();
            values.push(Mark::fitted(text, centre, 0.95, 0.55, values.ink));
        }
        values
    }

    fn path_to(&self, node: Option<NodeId>) -> Overlay {
        let help = "The node that the search is at, and the way to it.";
        let mut path = Overlay::new("This node", Ink::Pink, Glyph::Line, help);
        let Some(node) = node else { return path };
        let line = self.record.line_to(node).into_iter();
        let cells = line.map(|node| self.cell(node)).dedup().collect_vec();
        // A line breaks where the avatar goes through a tunnel.
        let are_near =
            |from: &Cell, to: &Cell| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) == 1;
        let steps = cells
            .iter()
            .tail(MOST_CELLS_IN_DETAIL)
            .tuple_windows()
            .filter(|(from, to)| are_near(from, to));
        // The line stays off the middle of each cell, where a number or the avatar is.
        for (&from, &to) in steps {
            let [from, to] = [from, to].map(Point::from);
            let ends = vec![from.towards(to, 0.36), from.towards(to, 0.64)];
            path.push(Mark::line(ends, path.ink, 0.16));
        }
        let rim = Shape::square(self.cell(node).into(), 1.0);
        path.push(Mark::outlined(rim, path.ink, 0.13));
        path
    }
}
