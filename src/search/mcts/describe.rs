//! A Monte Carlo tree as the events of a search, for the views that all searches share.

use itertools::Itertools;

use super::tree::{Id, MctsTree, ROOT};
use crate::model::Game;
use crate::model::text::round_to;
use crate::search::event::{Reason, Role, SearchEvent};
use crate::search::record::{Label, Recorder};

/// Tells `recorder` of each node that was visited, with its mean return for the side at the root.
pub(crate) fn describe<G: Game>(tree: &MctsTree<G::Action>, recorder: &Recorder) {
    describe_node::<G>(tree, ROOT, recorder);
}

fn describe_node<G: Game>(tree: &MctsTree<G::Action>, id: Id, recorder: &Recorder) {
    let node = &tree[id];
    let side = tree[ROOT].side;
    recorder.note(SearchEvent::Visits(node.visits));
    if node.proof.is_some() {
        recorder.note(SearchEvent::Stop(Reason::Proven));
    }
    if !node.is_leaf() {
        let role = match node.side == side {
            _ if node.is_chance => Role::Chance,
            true => Role::Max,
            false => Role::Min,
        };
        recorder.note(SearchEvent::Choose(role, None));
    }
    let visited = tree.children(id).filter(|(_, child)| child.visits > 0);
    let letters = visited.map(|(child, node)| (node.action().map(G::letter), child));
    for (letter, child) in letters.sorted() {
        let label = letter.map(Label::new).unwrap_or_default();
        recorder.note(SearchEvent::Enter(label));
        describe_node::<G>(tree, child, recorder);
    }
    let mean = f64::from(side) * node.value;
    recorder.note(SearchEvent::leave_with(round_to(mean, 10.0)));
}
