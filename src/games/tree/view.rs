//! How a tree looks.

use super::hotspots::{edited_text, hotspots};
use super::layout::{Layout, NAME_HEIGHT, Place, SIZE};
use super::level::ALTERNATING;
use super::structure::{Id, ROOT};
use super::{Action, State, Tree};
use crate::model::text::grouped;
use crate::model::{Direction, Game, Outcome};
use crate::scene::{
    Art, Editing, Hotspot, Ink, Key, Look, Mark, Motion, Overlay, Piece, PieceKind, Point, Shape,
    View,
};
use crate::search::event::Role;
use crate::search::record::{NodeId, Record};
use crate::search::views::role_ink;

static TOKEN: Art = Art(include_str!("../../../assets/tree/token.svg"));

impl View for Tree {
    const LOOK: Look = Look::new(
        "Game tree",
        "Two players choose branches in turn: MAX wants a high leaf and MIN a low one.",
    )
    .remaining("moves left").one_remaining("move left")
    .pace(1.0)
    .controls(
        "Click a branch, or press an arrow key or its number. Click a leaf to retype it, or just \
         above a node to move it left.",
    )
    .editing(Editing::Text {
        label: "Leaves",
        help: "Nested brackets such as [[3, 12], [2, [4, 6]]] or A: [B: 3, C: 5], or a list of 2, 4, 8 or more leaves.",
    });
    const PLAIN_RULES: &'static [(&'static str, &'static str)] = &[
        ("shuffle", "false"),
        ("random_depth", "0"),
        ("branching", "0"),
        ("layers", ALTERNATING),
    ];

    fn size(&self) -> Point {
        SIZE
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let layout = Layout::new(self, *state);
        let place = layout.of(state.node);
        // When the drawing follows the play, the nodes move between ticks, so sliding would
        // mislead.
        let motion = if layout.follows_play {
            Motion::Jump
        } else {
            Motion::Slide
        };
        let size = Point::square(place.size.x * 1.9);
        let token = Piece::new(PieceKind::Token, 0, TOKEN, place.centre);
        vec![token.with_size(size).with_motion(motion)]
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let layout = Layout::new(self, *state);
        let structure = &self.structure;
        let played = structure.line_to(state.node);
        let mut marks = Vec::new();
        for &node in layout.places.keys().skip(1) {
            let points = layout.branch(node);
            let (ink, width) = if played.contains(&node) {
                (Ink::Text, 0.13)
            } else {
                (Ink::Muted, 0.045)
            };
            let width = width * layout.thickness(node);
            marks.push(Mark::line(points, ink, width));
        }
        for &node in layout.places.keys() {
            marks.extend(node_marks(&layout, node));
            marks.extend(name_mark(&layout, node));
            marks.extend(probability_mark(&layout, node));
        }
        for ply in structure[layout.top].ply..=layout.last_ply.min(structure.depth() - 1) {
            let layer = self.layers[usize::from(ply)];
            let centre = Point::new(layout.room_for_names() / 2.0, layout.row(ply));
            let ink = role_ink(layer);
            marks.push(Mark::text(layer.name(), centre, NAME_HEIGHT, ink));
        }
        if layout.top != ROOT {
            let beside = layout.of(layout.top).centre - Point::new(4.6, 0.0);
            let text = format!("after {}", structure.path(layout.top));
            marks.push(Mark::text(text, beside, 0.42, Ink::Muted));
        }
        marks
    }

    fn search_overlays(
        &self,
        state: &State,
        record: &Record,
        step: u32,
        pointed: Option<NodeId>,
    ) -> Vec<Overlay> {
        super::overlays::overlays(self, *state, record, step, pointed)
    }

    fn hotspots(&self, state: &State) -> Vec<Hotspot> {
        hotspots(self, state)
    }

    fn steer(&self, state: &State, key: Key) -> Option<Action> {
        let actions = self.actions(state);
        match key {
            Key::Arrow(Direction::Left) => actions.first(),
            Key::Arrow(Direction::Down) if actions.len() == 3 => actions.get(1),
            Key::Arrow(Direction::Right) => actions.last(),
            Key::Digit(digit) => actions.get(usize::from(digit).checked_sub(1)?),
            _ => None,
        }
        .copied()
    }

    fn idle_action(&self, state: &State) -> Option<Action> {
        (self.layer(state.node) == Role::Chance).then_some(Action::Left)
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        [self.first_player, self.first_player.opponent()][seat].name()
    }

    fn banner(&self, state: &State, _: Outcome) -> String {
        let leaf = &self.structure[state.node];
        let score = self.structure.score(leaf);
        match self.structure.name(state.node) {
            Some(name) => format!("Leaf {name} scores {score}"),
            None => format!("Leaf {} scores {score}", leaf.first_leaf),
        }
    }

    /// The whole tree at any node, so that retyping a leaf loses none of the others.
    fn map(&self, _: &State) -> Option<String> {
        edited_text(self).map(|written| written.text)
    }
}

fn node_marks(layout: &Layout<'_>, id: Id) -> Vec<Mark> {
    let structure = &layout.tree.structure;
    let node = &structure[id];
    let Place { centre, size, .. } = layout.of(id);
    let ink = if node.is_leaf() {
        Ink::Muted
    } else {
        role_ink(layout.tree.layer(id))
    };
    let mut marks = vec![
        Mark::filled(layout.shape(id), Ink::Ground, 1.0),
        Mark {
            fill: 0.12,
            ..Mark::outlined(layout.shape(id), ink, size.y * 0.07)
        },
    ];
    let foot = centre + Point::new(0.0, size.y / 2.0);
    if node.is_leaf() {
        let mut text = structure.score(node).to_string();
        let name = structure.name(id);
        let below = foot + Point::new(0.0, 0.38);
        match (name, layout.of(id).is_stacked) {
            (Some(name), true) => text = format!("{name} {text}"),
            (Some(name), false) => marks.push(Mark::fitted(name, below, size.x, 0.42, Ink::Text)),
            (None, true) => {}
            (None, false) => {
                let number = node.first_leaf.to_string();
                marks.push(Mark::fitted(number, below, size.x, 0.3, Ink::Muted));
            }
        }
        marks.push(layout.label(id, text, Ink::Text));
    } else if layout.is_last(id) {
        let half = size.x.min(0.8) / 2.0;
        let corners = [(0.0, 0.0), (half, 0.8), (-half, 0.8)].map(|(x, y)| foot + Point::new(x, y));
        let hint = format!("{} leaves lie below", grouped(node.leaf_count.into()));
        marks.push(Mark::filled(Shape::Polygon(corners.into()), Ink::Muted, 0.4).hint(hint));
    }
    marks
}

/// An inner node's name. It goes above and to the left, since the node holds its value and α and β
/// stand to its right.
fn name_mark(layout: &Layout<'_>, node: Id) -> Option<Mark> {
    let structure = &layout.tree.structure;
    let name = structure
        .name(node)
        .filter(|_| !structure[node].is_leaf())?;
    let Place {
        centre, size, span, ..
    } = layout.of(node);
    let width = Mark::text_width(name, NAME_HEIGHT).min(span * 0.45);
    let corner = centre - Point::new(size.x * 0.2 + width / 2.0, size.y / 2.0 + NAME_HEIGHT * 0.6);
    Some(Mark::fitted(name, corner, width, NAME_HEIGHT, Ink::Text))
}

/// The probability on the branch to `node`, if its parent is a chance node.
fn probability_mark(layout: &Layout<'_>, node: Id) -> Option<Mark> {
    let structure = &layout.tree.structure;
    let parent = structure[node].parent;
    let place = layout.of(node);
    if node == layout.top || layout.tree.layer(parent) != Role::Chance || place.is_stacked {
        return None;
    }
    let text = match structure.written_probability(node) {
        Some(probability) => structure.show(probability),
        None => format!("1/{}", structure[parent].branches),
    };
    let branch = layout.branch(node);
    let centre = branch[0].towards(branch[1], 0.6);
    let ink = role_ink(Role::Chance);
    Some(Mark::fitted(text, centre, place.span * 0.7, 0.52, ink))
}
