//! How a tree looks, and is played and edited by hand.

use itertools::Itertools;

use super::layout::{Layout, SIZE};
use super::{Action, State, Tree};
use crate::model::text::grouped;
use crate::model::{Direction, Game, Outcome};
use crate::scene::{
    Art, Click, Editing, Hotspot, Ink, Key, Look, Mark, Motion, Piece, PieceKind, Point, Shape,
    View,
};

static TOKEN: Art = Art(include_str!("../../../assets/tree/token.svg"));

/// The leaves of a deeper tree are too many for a text field.
const DEEPEST_EDITED: u32 = 12;

impl View for Tree {
    const LOOK: Look = Look::new(
        "Game tree",
        "Two players go left or right in turn: MAX wants a high leaf and MIN a low one.",
    )
    .remaining("moves left")
    .pace(1.0)
    .controls("Click a branch, or press the left or right arrow key. Click a leaf to retype it.")
    .editing(Editing::Text {
        label: "Leaves",
        help: "2, 4, 8, 16 or more whole numbers, from the left.",
    });
    const PLAIN_RULES: &'static [(&'static str, &'static str)] =
        &[("shuffle", "false"), ("random_depth", "0")];

    fn size(&self) -> Point {
        SIZE
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let layout = Layout::new(self, *state);
        let size = Point::square(layout.size(*state).x * 1.9);
        vec![Piece {
            size,
            motion: Motion::Slide,
            ..Piece::new(PieceKind::Token, 0, TOKEN, layout.centre(*state))
        }]
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let layout = Layout::new(self, *state);
        let branch = |node: State| {
            let is_played = node.ply <= state.ply && state.ancestor(node.ply) == node;
            let (ink, width) = if is_played {
                (Ink::Text, 0.13)
            } else {
                (Ink::Muted, 0.045)
            };
            Mark::line(layout.branch(node), ink, width)
        };
        let mut marks = layout.nodes().skip(1).map(branch).collect_vec();
        marks.extend(layout.nodes().flat_map(|node| node_marks(layout, node)));
        let row_name = |ply| {
            Mark::text(
                self.chooser(ply),
                Point::new(0.52, layout.row(ply)),
                0.42,
                layout.ink(ply),
            )
        };
        marks.extend((layout.top.ply..=layout.last_ply.min(self.depth() - 1)).map(row_name));
        if layout.top.ply > 0 {
            let above = layout.centre(layout.top) - Point::new(4.6, 0.0);
            marks.push(Mark::text(
                format!("after {}", layout.top.path()),
                above,
                0.42,
                Ink::Muted,
            ));
        }
        marks
    }

    fn hotspots(&self, state: &State) -> Vec<Hotspot> {
        let layout = Layout::new(self, *state);
        let mut hotspots = Vec::new();
        for (action, letter, name) in Self::ACTIONS
            .iter()
            .filter(|_| self.outcome(state).is_none())
        {
            let child = state.child(*action);
            // A click on a leaf edits it, so there only the branch plays.
            let reach = layout.size(child).y
                / if self.leaf(child).is_some() {
                    -2.0
                } else {
                    2.0
                };
            let top = layout.row(state.ply) + layout.size(*state).y / 2.0;
            let bottom = layout.row(child.ply) + reach;
            hotspots.push(Hotspot {
                centre: Point {
                    y: top.midpoint(bottom),
                    ..layout.centre(child)
                },
                size: Point::new(layout.span(child.ply), bottom - top),
                hint: format!("Go {}", name.to_lowercase()),
                click: Click::Play(*letter),
            });
        }
        if layout.last_ply == self.depth()
            && let Some(map) = self.map(state)
        {
            let fields = crate::model::text::fields(&map).collect_vec();
            hotspots.extend(layout.top.descendants(layout.last_ply).map(|leaf| {
                let (start, text) = fields[leaf.place];
                Hotspot {
                    centre: layout.centre(leaf),
                    size: layout.size(leaf),
                    hint: format!("Leaf {} is {text}. Click to retype it.", leaf.place),
                    click: Click::Edit(start..start + text.len()),
                }
            }));
        }
        hotspots
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(Direction::Left) => Some(Action::Left),
            Key::Arrow(Direction::Right) => Some(Action::Right),
            _ => None,
        }
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        self.chooser(seat as u32)
    }

    fn banner(&self, state: &State, _: Outcome) -> String {
        format!("Leaf {} scores {}", state.place, self.leaves(state)[0])
    }

    /// The whole tree at any node, so that retyping a leaf loses none of the others.
    fn map(&self, _: &State) -> Option<String> {
        (self.depth() <= DEEPEST_EDITED).then(|| self.leaves.iter().join(" "))
    }
}

fn node_marks(layout: Layout<'_>, node: State) -> Vec<Mark> {
    let centre = layout.centre(node);
    let size = layout.size(node);
    let leaf = layout.tree.leaf(node);
    let ink = if leaf.is_some() {
        Ink::Muted
    } else {
        layout.ink(node.ply)
    };
    let mut marks = vec![
        Mark::filled(layout.shape(node), Ink::Ground, 1.0),
        Mark {
            fill: 0.12,
            ..Mark::outlined(layout.shape(node), ink, size.y * 0.07)
        },
    ];
    let foot = centre + Point::new(0.0, size.y / 2.0);
    if let Some(score) = leaf {
        let number = node.place.to_string();
        let height = (size.x / Mark::text_width(&number, 1.0)).min(0.3);
        marks.push(layout.label(node, score.to_string(), Ink::Text));
        marks.push(Mark::text(
            number,
            foot + Point::new(0.0, 0.38),
            height,
            Ink::Muted,
        ));
    } else if node.ply == layout.last_ply {
        let corners = [(0.0, 0.0), (0.4, 0.8), (-0.4, 0.8)].map(|(x, y)| foot + Point::new(x, y));
        let hint = format!(
            "{} leaves lie below",
            grouped(layout.tree.leaves(&node).len() as u64)
        );
        marks.push(Mark::filled(Shape::Polygon(corners.into()), Ink::Muted, 0.4).hint(hint));
    }
    marks
}
