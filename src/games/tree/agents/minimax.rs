//! `alphabeta`: searches the whole tree below the node that play has reached.

use super::replay;
use crate::agent::{ActionValue, Agent, Turn};
use crate::games::tree::analysis::{Finding, fewest_leaves};
use crate::games::tree::layout::Layout;
use crate::games::tree::{Action, Tree};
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
        vec![
            Param::switch(
                "pruning",
                true,
                "Alpha-beta. Without it, this is plain minimax and reads every leaf.",
            ),
            Param::budget(3_000_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Tree>) -> Action {
        let tree = turn.game;
        let root = *turn.state;
        let pruning = turn.settings.switch("pruning");
        let layout = Layout::new(tree, root);
        // Until the right branch has been searched to its end, the left is the best so far.
        let Some(analysis) = tree.analyse(root, pruning, layout.last_ply, &mut turn.budget) else {
            return Action::Left;
        };

        turn.estimate(analysis.score as f64);
        turn.explain(|trace| {
            let wanted = if tree.maximises(&root) {
                "greatest"
            } else {
                "least"
            };
            trace.caption(format!(
                "the leaf that best play reaches; the {wanted} is played"
            ));
            for action in Action::BOTH {
                let finding = analysis.finding(root.child(action));
                let (value, label) = match finding.expect("the root cuts nothing") {
                    Finding::Exactly(value) => (value, None),
                    Finding::AtLeast(value) => (value, Some(format!("at least {value}"))),
                    Finding::AtMost(value) => (value, Some(format!("at most {value}"))),
                };
                trace.values.push(ActionValue {
                    action: Tree::letter(action),
                    value: Some(value as f64),
                    label,
                });
            }
            trace.figure("Leaves read", grouped(analysis.leaves_read));
            trace.figure("By plain minimax", grouped(tree.leaves(&root).len() as u64));
            trace.figure(
                "In the best case",
                grouped(fewest_leaves(tree.remaining(&root))),
            );
            trace.figure("Cut-offs", grouped(analysis.cutoffs));
            replay::show(trace, layout, &analysis, pruning);
            // Later searches only go over a part of the first again.
            if root.ply > 0 {
                trace.steps.clear();
            }
        });
        analysis.leaf.move_at(root.ply)
    }
}
