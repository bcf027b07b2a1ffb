//! The moves that an agent tried, for one that reports no search of its own.

use super::event::{MOST_EVENTS, Tried};
use crate::search::event::SearchEvent;
use crate::search::record::label::Label;
use crate::search::record::node::{NodeId, ROOT};
use crate::search::record::steps::Record;
use crate::search::record::style::{Form, Positions, Style};
use crate::search::record::writer::Writer;
use crate::search::window::Bound;

/// In the text of a tree, this ends a move and all that lies under it.
const BACK: char = '/';

/// A trie of sequences of moves. A sequence that is tried twice has one node.
pub struct TriedMoves {
    nodes: Vec<Link>,
    /// Whether the moves are single movers' parts of a tick.
    pub has_plies: bool,
}

/// [`ROOT`] stands for no child or sibling.
#[derive(Clone, Copy, Default)]
struct Link {
    letter: char,
    first_child: NodeId,
    next_sibling: NodeId,
}

impl Default for TriedMoves {
    fn default() -> Self {
        Self {
            nodes: vec![Link::default()],
            has_plies: false,
        }
    }
}

impl TriedMoves {
    /// The node that `letter` leads to from `parent`, unless there is no such parent or no more room.
    #[inline]
    pub fn child(&mut self, parent: NodeId, letter: char) -> Option<NodeId> {
        let mut last = None;
        let mut next = self.nodes.get(parent as usize)?.first_child;
        while next != ROOT {
            if self.nodes[next as usize].letter == letter {
                return Some(next);
            }
            last = Some(next);
            next = self.nodes[next as usize].next_sibling;
        }
        // One more than is kept, so that the receiver sees that there were too many.
        if self.nodes.len() > MOST_EVENTS + 1 {
            return None;
        }
        let child = self.nodes.len() as NodeId;
        match last {
            Some(sibling) => self.nodes[sibling as usize].next_sibling = child,
            None => self.nodes[parent as usize].first_child = child,
        }
        self.nodes.push(Link {
            letter,
            ..Link::default()
        });
        Some(child)
    }

    /// The tree as text, and whether its moves were first tried in that order.
    pub fn to_text(&self) -> (String, bool) {
        let mut text = String::with_capacity(2 * self.nodes.len());
        let mut is_depth_first = true;
        let mut ancestors = Vec::new();
        let (mut next, mut visited) = (self.nodes[ROOT as usize].first_child, 0);
        loop {
            if next != ROOT {
                let link = self.nodes[next as usize];
                visited += 1;
                is_depth_first &= next == visited;
                text.push(if link.letter == BACK {
                    '?'
                } else {
                    link.letter
                });
                ancestors.push(link);
                next = link.first_child;
            } else if let Some(link) = ancestors.pop() {
                text.push(BACK);
                next = link.next_sibling;
            } else {
                return (text, is_depth_first);
            }
        }
    }
}

pub(super) fn record(tried: Tried<'_>, style: Style) -> Option<Record> {
    let mut writer = Writer::new(Style {
        // Steps in another order than the agent's own would mislead.
        form: if tried.is_depth_first {
            Form::Search
        } else {
            Form::Result
        },
        positions: if tried.has_plies {
            Positions::Plies
        } else {
            Positions::Ticks
        },
        ..style
    });
    for letter in tried.moves.chars().chain([BACK]) {
        if !writer.takes_events() {
            break;
        } else if letter == BACK {
            writer.note(SearchEvent::Leave(None, Bound::Exact));
        } else {
            writer.note(SearchEvent::Enter(Label::new(letter)));
            writer.note(SearchEvent::Count(1));
        }
    }
    writer.finish().ok()?
}
