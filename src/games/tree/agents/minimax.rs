//! `alphabeta`: searches the whole tree below the node that play has reached.

use super::replay;
use crate::agent::{ActionValue, Agent, Trace, Turn};
use crate::games::tree::analysis::{Analysis, Finding, Pruning, fewest_leaves};
use crate::games::tree::game::Layer;
use crate::games::tree::layout::Layout;
use crate::games::tree::{Action, State, Tree};
use crate::model::Game;
use crate::model::text::grouped;
use crate::params::Param;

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
        let pruning = "Alpha-beta. Without it, this is plain minimax and reads every leaf.";
        let cut = "Whether a node is cut once α ≥ β (equal), or only once α > β (strict).";
        vec![
            Param::switch("pruning", true, pruning),
            Param::choice("cut", "equal", &["equal", "strict"], cut).optional(),
            Param::budget(3_000_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Tree>) -> Action {
        let tree = turn.game;
        let root = *turn.state;
        let pruning = match turn.settings.choice("cut") {
            _ if !turn.settings.switch("pruning") => Pruning::Never,
            "equal" => Pruning::Equal,
            _ => Pruning::Strict,
        };
        let layout = turn.is_watched().then(|| Layout::new(tree, root));
        let logged_plies = layout.as_ref().map_or(0, |layout| layout.last_ply + 1);
        // Until the other branches have been searched to their ends, the left is the best so far.
        let Some(analysis) = tree.analyse(root, pruning, logged_plies, &mut turn.budget) else {
            return Action::Left;
        };
        let structure = &tree.structure;
        let first = structure[structure[root.node].first_child + root.passed()];
        let is_first_best =
            structure[analysis.end].first_leaf < first.first_leaf + first.leaf_count;

        turn.estimate(analysis.score);
        turn.explain(|trace| {
            let layout = layout.expect("a watched decision has a layout");
            show_values(tree, root, &analysis, trace);
            trace.figure("Leaves read", grouped(analysis.leaves_read));
            trace.figure("By plain minimax", grouped(tree.leaves(&root).len() as u64));
            if let Some(fewest) = fewest_leaves(tree, root, pruning) {
                trace.figure("In the best case", grouped(fewest));
            }
            trace.figure("Cut-offs", grouped(analysis.cutoffs));
            replay::show(trace, &layout, &analysis, pruning);
            // Later searches only go over a part of the first again.
            if root != tree.start() {
                trace.steps.clear();
            }
        });
        if is_first_best {
            Action::Left
        } else {
            Action::Right
        }
    }
}

/// Left is worth the first branch that remains, and right the best of the others.
fn show_values(tree: &Tree, root: State, analysis: &Analysis, trace: &mut Trace) {
    let (caption, sign) = match tree.layer(root.node) {
        Layer::Max => (
            "the score that best play reaches; the greatest is played",
            -1.0,
        ),
        Layer::Min => ("the score that best play reaches; the least is played", 1.0),
        Layer::Chance => {
            trace.caption("the mean score; here the dice choose");
            trace.value(Tree::letter(Action::Left), analysis.score);
            return;
        }
    };
    trace.caption(caption);
    let rated = |finding| match finding {
        Finding::Exactly(value) => (value, None),
        Finding::AtLeast(value) => (
            value,
            Some(format!("at least {}", tree.structure.show(value))),
        ),
        Finding::AtMost(value) => (
            value,
            Some(format!("at most {}", tree.structure.show(value))),
        ),
    };
    let children = tree.structure[root.node].children();
    let findings = analysis
        .findings()
        .filter(|(node, _)| children.contains(node));
    let mut branches = findings.map(|(_, finding)| rated(finding));
    let first = branches.next();
    let best_other = branches.min_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0)));
    for (action, (value, label)) in tree
        .actions(&root)
        .into_iter()
        .zip(first.into_iter().chain(best_other))
    {
        trace.values.push(ActionValue {
            action: Tree::letter(action),
            value: Some(value),
            label,
        });
    }
}
