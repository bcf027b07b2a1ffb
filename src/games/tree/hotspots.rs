//! The places on a tree where a click plays a branch or edits the tree.

use super::layout::{Layout, Place};
use super::structure::{Id, ROOT};
use super::writing::{self, Written};
use super::{Action, State, Tree};
use crate::model::Game;
use crate::scene::{Click, Hotspot, Point};
use crate::search::event::Role;

/// More leaves are too many for a text field.
const MOST_EDITED: u32 = 4096;

/// The text that clicks edit, unless the tree is too large.
pub(super) fn edited_text(tree: &Tree) -> Option<Written> {
    (tree.structure[ROOT].leaf_count <= MOST_EDITED).then(|| writing::write(tree))
}

pub(super) fn hotspots(tree: &Tree, state: &State) -> Vec<Hotspot> {
    let layout = Layout::new(tree, *state);
    let mut hotspots = Vec::new();
    if let Some(written) = edited_text(tree) {
        for &node in layout.places.keys().skip(1) {
            hotspots.extend(retyping(&layout, &written, node));
            hotspots.extend(reordering(&layout, &written, node));
        }
    }
    if tree.outcome(state).is_none() {
        for action in tree.actions(state) {
            hotspots.push(playing(&layout, state, action));
        }
    }
    hotspots
}

fn retyping(layout: &Layout<'_>, written: &Written, id: Id) -> Option<Hotspot> {
    let node = Some(layout.tree.structure[id]).filter(|node| node.is_leaf())?;
    let bytes = written.spans[id as usize].clone();
    let (number, score) = (node.first_leaf, &written.text[bytes.clone()]);
    let hint = format!("Leaf {number} is {score}. Click to retype it.");
    let Place { centre, size, .. } = layout.of(id);
    Some(Hotspot::new(centre, size, hint, Click::Edit(bytes)))
}

/// A strip that swaps a node with the sibling before it: above the node, or in a stack beside it.
fn reordering(layout: &Layout<'_>, written: &Written, node: Id) -> Option<Hotspot> {
    const STRIP: f32 = 0.36;
    let structure = &layout.tree.structure;
    if node == structure[structure[node].parent].first_child {
        return None;
    }
    let before = written.spans[node as usize - 1].clone();
    let own = written.spans[node as usize].clone();
    let swapped =
        [own.clone(), before.end..own.start, before.clone()].map(|bytes| &written.text[bytes]);
    let place = layout.of(node);
    let (width, height) = (place.size.x, place.size.y);
    let (offset, size) = if place.is_stacked {
        let offset = Point::new(place.span / 2.0, 0.0);
        (offset, Point::new(place.span - width, height))
    } else {
        let offset = Point::new(0.0, (height + STRIP) / 2.0);
        (offset, Point::new(width, STRIP))
    };
    let click = Click::Replace(before.start..own.end, swapped.concat());
    let hint = "Swap this branch with the one before it";
    Some(Hotspot::new(place.centre - offset, size, hint, click))
}

/// The branch that `action` takes, or at a chance node all of them.
fn playing(layout: &Layout<'_>, state: &State, action: Action) -> Hotspot {
    let tree = layout.tree;
    let mut kept = tree.structure[state.node].children();
    let is_chance = tree.layer(state.node) == Role::Chance;
    let hint = if is_chance {
        "Roll the dice".to_owned()
    } else {
        kept.start += action.index();
        kept.end = kept.start + 1;
        format!("Go {}", tree.structure.branch_words(kept.start))
    };
    let own = layout.of(state.node);
    let first = layout.of(kept.start);
    let last = layout.of(kept.end - 1);
    let top = own.centre.y + own.size.y / 2.0;
    let reach = if first.is_stacked {
        -0.3
    } else {
        first.size.y / 2.0
    };
    let bottom = layout.row(tree.structure[kept.start].ply) + reach;
    let (left, right) = if first.is_stacked && !is_chance {
        // A stack's branches share one line, across which each action has an equal part.
        let part = 2.0 * own.span / f32::from(tree.structure[state.node].branches);
        let left = own.centre.x - own.span + part * action.index() as f32;
        (left, left + part)
    } else {
        (
            first.centre.x - first.span / 2.0,
            last.centre.x + last.span / 2.0,
        )
    };
    let centre = Point::new(left.midpoint(right), top.midpoint(bottom));
    let size = Point::new(right - left, bottom - top);
    Hotspot::new(centre, size, hint, Click::Play(Tree::letter(action)))
}
