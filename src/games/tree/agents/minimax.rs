//! `alphabeta`: searches the whole tree below the node that play has reached.

use crate::agent::{Agent, Trace, Turn};
use crate::games::tree::analysis::fewest_leaves;
use crate::games::tree::layout::Layout;
use crate::games::tree::structure::{Id, Structure};
use crate::games::tree::{Action, State, Tree};
use crate::model::Game;
use crate::model::text::grouped;
use crate::params::{Param, parameters};
use crate::search::event::Role;
use crate::search::record::{Label, Positions, ROOT, Style};
use crate::search::window::{Bound, Pruning};

parameters! {
    struct Options {
        group "Search":
        /// Alpha-beta. Without it, this is plain minimax and reads every leaf.
        pruning: bool = true => "Pruning";
        /// Whether a node is cut once α ≥ β (equal), or only once α > β (strict).
        cut: Pruning = Pruning::Equal, in [("equal", Pruning::Equal), ("strict", Pruning::Strict)]
            => "Cut when", optional;
    }
    budget 3_000_000;
}

#[derive(Clone)]
pub(crate) struct Minimax;

impl Agent<Tree> for Minimax {
    fn name(&self) -> &str {
        "alphabeta"
    }

    fn about(&self) -> &str {
        "Finds the best leaf by minimax, left branch first, and skips the branches that cannot \
         matter."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Tree>) -> Action {
        let tree = turn.game;
        let root = *turn.state;
        let Options { pruning, cut } = Options::read(turn.settings);
        let pruning = if pruning { cut } else { Pruning::Never };
        let structure = &tree.structure;
        // Laying the tree out is too slow to do for a decision that nobody watches.
        let style = turn.is_watched().then(|| style(tree, root, pruning));
        let analysis = turn.search(style.unwrap_or_default(), |turn, recorder| {
            recorder.set_names(&structure.names);
            let mut observer = recorder.observer(&mut turn.budget, |edge| {
                let letter = Tree::letter(structure.action_to(edge.action));
                named(Label::new(letter), structure, edge.action)
            });
            tree.analyse(root, pruning, &mut observer)
        });
        // If the budget ran out, the left branch is the best one known.
        let Some(analysis) = analysis else {
            // A partial search would be shown, and quizzed on, as if it were complete.
            turn.explain(|trace| trace.search = None);
            return tree.actions(&root)[0];
        };

        turn.estimate(analysis.score);
        turn.explain(|trace| {
            show_values(tree, root, analysis.score, trace);
            trace.figure("Leaves read", grouped(analysis.leaves_read));
            trace.figure("By plain minimax", grouped(tree.leaves(&root).len() as u64));
            if let Some(fewest) = fewest_leaves(tree, root, pruning) {
                trace.figure("In the best case", grouped(fewest));
            }
            trace.figure("Cut-offs", grouped(analysis.cutoffs));
        });
        // At a chance node best play ends at once, and the only action rolls the dice.
        let line = structure.line_to(analysis.end);
        let next = line.get(usize::from(structure[root.node].ply));
        next.map_or(Action::Left, |&child| structure.action_to(child))
    }
}

/// `label` with the name of `node`, if it has one.
fn named(label: Label, structure: &Structure, node: Id) -> Label {
    match structure.name(node) {
        Some(_) => label.with_name(node as usize),
        None => label,
    }
}

fn style(tree: &Tree, root: State, pruning: Pruning) -> Style {
    let structure = &tree.structure;
    let drawn_plies = Layout::new(tree, root).last_ply - structure[root.node].ply;
    Style {
        positions: Positions::Tree,
        root: named(Label::default(), structure, root.node),
        pruning,
        top_layers: drawn_plies.into(),
        // Later searches only go over a part of the first again.
        is_replayed: root == tree.start(),
        extra_decimals: (structure.scores.scale as u64).ilog10().max(3) as u8 - 2,
        ..Style::default()
    }
}

fn show_values(tree: &Tree, root: State, score: f64, trace: &mut Trace) {
    let caption = match tree.layer(root.node) {
        Role::Max => "The score that best play reaches. The greatest is played.",
        Role::Min => "The score that best play reaches. The least is played.",
        Role::Chance | Role::Seek => {
            trace.caption("The mean score. Here the dice choose.");
            trace.value(Tree::letter(Action::Left), score);
            return;
        }
    };
    trace.caption(caption);
    let Some(record) = trace.search.clone() else {
        return;
    };
    let branches = record
        .children(ROOT)
        .filter_map(|child| Some((record[child].value.get()?, record[child].bound)));
    let actions = tree.actions(&root).into_iter();
    for (action, (value, bound)) in actions.zip(branches) {
        let label = match bound {
            Bound::Exact => None,
            Bound::AtLeast => Some(format!("at least {}", tree.structure.show(value))),
            Bound::AtMost => Some(format!("at most {}", tree.structure.show(value))),
        };
        trace.labelled_value(Tree::letter(action), Some(value), label);
    }
}
