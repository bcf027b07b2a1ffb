//! Where nodes are drawn. Many leaves are stacked under their parents, and a tree that is too large
//! even so shows only a few plies, which follow the play down.

use indexmap::IndexMap;
use itertools::Itertools;

use super::structure::{Id, ROOT, Structure};
use super::{State, Tree};
use crate::scene::{Ink, Mark, Point, Shape};
use crate::search::views::node_shape;

pub(super) const SIZE: Point = Point::new(18.6, 13.0);
/// The height of the rows' names, which stand at the left.
pub(super) const NAME_HEIGHT: f32 = 0.42;
/// Where the nodes end on the right.
const RIGHT: f32 = 17.95;
/// The heights of the first and last rows. The banner goes above the first.
const FIRST_ROW: f32 = 2.3;
const LAST_ROW: f32 = 11.6;
const STACK_STEP: f32 = 0.62;

/// The limits within which a tree is drawn whole.
const MOST_COLUMNS: usize = 36;
const MOST_PLIES: u8 = 8;
const TALLEST_STACK: u16 = 6;
/// With more leaves than this, they are stacked.
const MOST_LEAVES_IN_A_ROW: u32 = 32;
/// The width of the part that is drawn of a larger tree.
const MOST_COLUMNS_OF_A_PART: usize = 27;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub centre: Point,
    pub size: Point,
    /// The width that it has for itself and all under it.
    pub span: f32,
    pub is_stacked: bool,
}

pub(super) struct Layout<'a> {
    pub tree: &'a Tree,
    /// The node drawn at the top.
    pub top: Id,
    pub last_ply: u8,
    /// Whether only the part of the tree around the present node is drawn.
    pub follows_play: bool,
    has_stacks: bool,
    last_row: f32,
    /// The nodes drawn, each before those under it.
    pub places: IndexMap<Id, Place>,
}

/// The last ply under `top` that leaves room for every node, but at least its children's.
fn last_ply_under(structure: &Structure, top: Id) -> u8 {
    let mut last_ply = structure[top].ply;
    let mut leaves_above = 0;
    for ply in structure.plies(top).skip(1).take(MOST_PLIES.into()) {
        if leaves_above + ply.len() > MOST_COLUMNS_OF_A_PART && last_ply > structure[top].ply {
            break;
        }
        last_ply += 1;
        leaves_above += ply.iter().filter(|&&id| structure[id].is_leaf()).count();
    }
    last_ply
}

impl<'a> Layout<'a> {
    pub fn new(tree: &'a Tree, state: State) -> Self {
        let structure = &tree.structure;
        let leaves = structure[ROOT].leaf_count;
        let mut layout = Self {
            tree,
            top: ROOT,
            last_ply: structure.depth(),
            follows_play: false,
            has_stacks: leaves > MOST_LEAVES_IN_A_ROW,
            last_row: LAST_ROW,
            places: IndexMap::new(),
        };
        let could_fit = leaves as usize <= MOST_COLUMNS * usize::from(TALLEST_STACK);
        if !could_fit || structure.depth() > MOST_PLIES || layout.columns(ROOT) > MOST_COLUMNS {
            layout.follow(state.node);
        }
        if layout.has_stacks {
            let stacks = (0..structure.nodes.len() as Id).filter(|&node| layout.is_stack(node));
            let tallest = stacks
                .map(|node| structure[node].branches)
                .max()
                .unwrap_or(1);
            layout.last_row += 0.6 - STACK_STEP * f32::from(tallest - 1);
        }
        let left = layout.room_for_names();
        let column = (RIGHT - left) / layout.columns(layout.top) as f32;
        layout.place(layout.top, left, column);
        layout.even_out_rows();
        layout
    }

    /// The width at the left that the longest name of a row needs, with a gap on each side.
    pub fn room_for_names(&self) -> f32 {
        let names = self.tree.layers.iter().map(|layer| layer.name());
        let widths = names.map(|name| Mark::text_width(name, NAME_HEIGHT));
        widths.fold(0.0, f32::max) + 0.4
    }

    /// Chooses the part to show. The last move stays in view if there is room, and so do earlier
    /// ones while they hide nothing.
    fn follow(&mut self, node: Id) {
        let structure = &self.tree.structure;
        let parent = structure[node].parent;
        let next_ply = structure[node].ply + structure[node].height.min(1);
        self.follows_play = true;
        self.has_stacks = false;
        self.top = if last_ply_under(structure, parent) >= next_ply {
            parent
        } else {
            node
        };
        self.last_ply = last_ply_under(structure, self.top);
        while self.top != ROOT
            && last_ply_under(structure, structure[self.top].parent) >= self.last_ply
        {
            self.top = structure[self.top].parent;
        }
    }

    fn is_stack(&self, id: Id) -> bool {
        let node = self.tree.structure[id];
        self.has_stacks && node.height == 1 && node.branches <= TALLEST_STACK
    }

    /// Whether nothing is drawn under the node.
    pub fn is_last(&self, id: Id) -> bool {
        let node = self.tree.structure[id];
        node.is_leaf() || node.ply == self.last_ply
    }

    fn columns(&self, node: Id) -> usize {
        if self.is_last(node) || self.is_stack(node) {
            return 1;
        }
        self.tree.structure[node]
            .children()
            .map(|child| self.columns(child))
            .sum()
    }

    pub fn row(&self, ply: u8) -> f32 {
        let top_ply = self.tree.structure[self.top].ply;
        FIRST_ROW
            + (self.last_row - FIRST_ROW) * f32::from(ply - top_ply)
                / f32::from(self.last_ply - top_ply)
    }

    /// Places `id` and all under it from `left` on, and gives the width that they take.
    fn place(&mut self, id: Id, left: f32, column: f32) -> f32 {
        let node = self.tree.structure[id];
        let columns = self.columns(id);
        let span = column * columns as f32;
        // Where there is room, half of the span is left for alpha and beta.
        let share = if columns == 1 { 0.88 } else { 0.52 };
        let width = (span * share).min(1.4);
        let pitch = self.row(self.last_ply) - self.row(self.last_ply - 1);
        let place = Place {
            centre: Point::new(left + span / 2.0, self.row(node.ply)),
            size: Point::new(width, (width * 0.8).max(0.5).min(pitch * 0.6)),
            span,
            is_stacked: false,
        };
        self.places.insert(id, place);
        if self.is_stack(id) {
            for (above, child) in (0_u8..).zip(node.children()) {
                let y = self.row(node.ply + 1) + STACK_STEP * f32::from(above);
                let stacked = Place {
                    centre: Point::new(place.centre.x + span * 0.06, y),
                    size: Point::new(span * 0.76, STACK_STEP * 0.84),
                    span,
                    is_stacked: true,
                };
                self.places.insert(child, stacked);
            }
        } else if !self.is_last(id) {
            let mut next = left;
            for child in node.children() {
                next += self.place(child, next, column);
            }
        }
        span
    }

    /// Makes the inner nodes of each row as small as the smallest.
    fn even_out_rows(&mut self) {
        let structure = &self.tree.structure;
        let drawn = self.places.keys().copied();
        let inner = drawn.filter(|&id| !structure[id].is_leaf()).collect_vec();
        let mut sizes = vec![SIZE; usize::from(self.last_ply) + 1];
        for node in &inner {
            let smallest = &mut sizes[usize::from(structure[*node].ply)];
            if self.places[node].size.x < smallest.x {
                *smallest = self.places[node].size;
            }
        }
        for node in &inner {
            self.places[node].size = sizes[usize::from(structure[*node].ply)];
        }
    }

    pub fn of(&self, node: Id) -> Place {
        self.places[&node]
    }

    /// The free width to the right of `node`.
    pub fn room_beside(&self, node: Id) -> f32 {
        let own = self.of(node);
        let later = self
            .places
            .values()
            .filter(|other| other.centre.y == own.centre.y && other.centre.x > own.centre.x);
        let edge = later
            .map(|other| other.centre.x - other.size.x * 0.58)
            .fold(SIZE.x, f32::min);
        edge - own.centre.x - own.size.x * 0.58
    }

    pub fn shape(&self, node: Id) -> Shape {
        let Place { centre, size, .. } = self.of(node);
        let is_leaf = self.tree.structure[node].is_leaf();
        let role = (!is_leaf).then(|| self.tree.layer(node));
        node_shape(role, centre, size)
    }

    /// The branch that leads to `node`, which is not the top.
    pub fn branch(&self, node: Id) -> Vec<Point> {
        let own = self.of(node);
        let parent = self.of(self.tree.structure[node].parent);
        let foot = parent.centre + Point::new(0.0, parent.size.y / 2.0);
        if own.is_stacked {
            let stem = parent.centre.x - own.span * 0.44;
            let side = own.centre - Point::new(own.size.x / 2.0, 0.0);
            return vec![
                foot,
                Point::new(stem, foot.y + 0.5),
                Point::new(stem, own.centre.y),
                side,
            ];
        }
        let lean = (own.centre.x - parent.centre.x) / parent.span;
        let start = foot + Point::new(0.56 * lean * parent.size.x, 0.0);
        vec![start, own.centre - Point::new(0.0, own.size.y / 2.0)]
    }

    /// The width of a branch's line, as a part of the usual.
    pub fn thickness(&self, node: Id) -> f32 {
        if self.of(node).is_stacked { 0.6 } else { 1.0 }
    }

    /// `text` inside `node`, as large as fits.
    pub fn label(&self, node: Id, text: String, ink: Ink) -> Mark {
        let Place { centre, size, .. } = self.of(node);
        let share = if size.x < 0.7 { 0.92 } else { 0.8 };
        Mark::fitted(text, centre, size.x * share, size.y * 0.62, ink)
    }
}
