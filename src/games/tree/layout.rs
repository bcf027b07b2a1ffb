//! Where nodes are drawn. A deep tree shows only a few levels, which follow the play down.

use super::{Action, State, Tree};
use crate::scene::{Ink, Mark, Point, Shape};

pub(super) const SIZE: Point = Point::new(18.6, 13.0);
/// The room at the left for the rows' names, and the width that the nodes share.
const LEFT: f32 = 1.0;
const WIDTH: f32 = 16.8;
/// The heights of the first and last rows. The banner goes above the first.
const FIRST_ROW: f32 = 2.3;
const LAST_ROW: f32 = 11.6;
/// A tree up to this depth is drawn whole.
const DEEPEST_WHOLE: u32 = 5;
const LEVELS_OF_A_DEEP_TREE: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub tree: &'a Tree,
    /// The node drawn at the top.
    pub top: State,
    /// The ply of the last row.
    pub last_ply: u32,
}

impl<'a> Layout<'a> {
    pub fn new(tree: &'a Tree, state: State) -> Self {
        let levels = if tree.depth() <= DEEPEST_WHOLE {
            tree.depth()
        } else {
            LEVELS_OF_A_DEEP_TREE
        };
        // The last move stays in view.
        let top = state.ancestor(state.ply.saturating_sub(1).min(tree.depth() - levels));
        Self {
            tree,
            top,
            last_ply: top.ply + levels,
        }
    }

    pub fn nodes(self) -> impl Iterator<Item = State> {
        (self.top.ply..=self.last_ply).flat_map(move |ply| self.top.descendants(ply))
    }

    /// The width that a node at `ply` has for itself and all under it.
    pub fn span(self, ply: u32) -> f32 {
        WIDTH / (1 << (ply - self.top.ply)) as f32
    }

    pub fn row(self, ply: u32) -> f32 {
        FIRST_ROW
            + (LAST_ROW - FIRST_ROW) * (ply - self.top.ply) as f32
                / (self.last_ply - self.top.ply) as f32
    }

    pub fn centre(self, node: State) -> Point {
        let index = node.place - (self.top.place << (node.ply - self.top.ply));
        Point::new(
            LEFT + self.span(node.ply) * (index as f32 + 0.5),
            self.row(node.ply),
        )
    }

    pub fn size(self, node: State) -> Point {
        // Above the last row, half of the span is left for alpha and beta.
        let share = if node.ply == self.last_ply {
            0.88
        } else {
            0.52
        };
        let width = (self.span(node.ply) * share).min(1.4);
        Point::new(width, (width * 0.8).max(0.5))
    }

    /// A leaf is a box. The maximiser's nodes taper upwards and the minimiser's downwards.
    pub fn shape(self, node: State) -> Shape {
        let centre = self.centre(node);
        let size = self.size(node);
        if self.tree.leaf(node).is_some() {
            return Shape::Box { centre, size };
        }
        let up = if self.tree.maximises(&node) {
            -size.y
        } else {
            size.y
        };
        let corners = [(-0.3, 0.5), (0.3, 0.5), (0.54, -0.5), (-0.54, -0.5)];
        Shape::Polygon(
            corners
                .map(|(x, y)| centre + Point::new(x * size.x, y * up))
                .into(),
        )
    }

    /// The branch that leads to `node`, which is not the top.
    pub fn branch(self, node: State) -> Vec<Point> {
        let parent = node.ancestor(node.ply - 1);
        let side = if node == parent.child(Action::Left) {
            -0.14
        } else {
            0.14
        };
        let start =
            self.centre(parent) + Point::new(side * self.size(parent).x, self.size(parent).y / 2.0);
        vec![
            start,
            self.centre(node) - Point::new(0.0, self.size(node).y / 2.0),
        ]
    }

    /// `text` inside `node`, as large as fits.
    pub fn label(self, node: State, text: String, ink: Ink) -> Mark {
        let size = self.size(node);
        let height = (size.y * 0.62).min(size.x * 0.8 / Mark::text_width(&text, 1.0));
        Mark::text(text, self.centre(node), height, ink)
    }

    /// The colour of whoever chooses at `ply`.
    pub fn ink(self, ply: u32) -> Ink {
        if self.tree.maximises(&State { ply, place: 0 }) {
            Ink::Orange
        } else {
            Ink::Sky
        }
    }
}
