//! One search of a whole tree, in words and as JSON, for `mazemind tree`.

use std::fmt::{self, Display};

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::analysis::{Analysis, fewest_leaves};
use super::{Action, State, Tree};
use crate::model::Game;
use crate::model::text::grouped;
use crate::search::Budget;

/// The drawing stops at this ply, with 64 nodes in its last column.
const LAST_PLY_DRAWN: u32 = 6;

pub(crate) struct Outline {
    tree: Tree,
    analysis: Analysis,
    /// On request, the best move and the value at every node, ply by ply.
    strategy: Option<Vec<Vec<(char, i64)>>>,
}

impl Outline {
    /// Searches the tree over `leaves`, which are a power of two and at least two.
    pub fn new(leaves: &[i64], max_first: bool, with_strategy: bool) -> Self {
        let tree = Tree {
            leaves: leaves.to_vec(),
            max_first,
        };
        let analysis = tree.analyse(tree.start(), true, tree.depth(), &mut Budget::unlimited());
        let best_moves = |(values, below): (&Vec<i64>, &Vec<i64>)| {
            let best = |(&value, pair): (&i64, &[i64])| {
                (
                    Tree::letter(Action::BOTH[usize::from(pair[0] != value)]),
                    value,
                )
            };
            values.iter().zip(below.chunks(2)).map(best).collect()
        };
        let strategy = with_strategy.then(|| {
            tree.minimax()
                .iter()
                .tuple_windows()
                .map(best_moves)
                .collect()
        });
        Self {
            analysis: analysis.expect("only a budget stops a search"),
            tree,
            strategy,
        }
    }

    pub fn to_json(&self) -> Json {
        let Self {
            tree,
            analysis,
            strategy,
        } = self;
        let movers = (0..tree.depth()).map(|ply| tree.chooser(ply).to_lowercase());
        let mut object = json!({
            "score": analysis.score,
            "leaf": analysis.leaf.place,
            "path": analysis.leaf.path(),
            "leaves_read": analysis.leaves_read,
            "movers": movers.collect_vec(),
            "pruned": analysis.pruned().map(State::path).collect_vec(),
        });
        if let Some(strategy) = strategy {
            object["strategy"] = strategy
                .iter()
                .map(|ply| String::from_iter(ply.iter().map(|best| best.0)))
                .collect();
        }
        object
    }

    /// Writes `node`'s line of the drawing, and those under it behind `indent`.
    fn draw(&self, f: &mut fmt::Formatter<'_>, node: State, indent: &str) -> fmt::Result {
        let leaf = self.tree.leaf(node);
        let finding = self.analysis.finding(node);
        match (leaf, finding) {
            (Some(score), _) => write!(f, "leaf {}: {score}", node.place)?,
            (None, Some(finding)) => write!(f, "{} {finding}", self.tree.chooser(node.ply))?,
            (None, None) => write!(f, "{}", self.tree.chooser(node.ply))?,
        }
        let is_collapsed = leaf.is_none() && node.ply == LAST_PLY_DRAWN;
        if is_collapsed {
            write!(
                f,
                " over {} leaves",
                grouped(self.tree.leaves(&node).len() as u64)
            )?;
        }
        let is_best = self.analysis.leaf.ancestor(node.ply) == node;
        if is_best {
            write!(f, "  *")?;
        } else if finding.is_none() {
            write!(f, "  (cut)")?;
        }
        writeln!(f)?;
        if leaf.is_none() && !is_collapsed {
            for (action, fork, below) in [
                (Action::Left, "├─", "│    "),
                (Action::Right, "└─", "     "),
            ] {
                write!(f, "{indent}{fork}{}─ ", Tree::letter(action))?;
                self.draw(f, node.child(action), &format!("{indent}{below}"))?;
            }
        }
        Ok(())
    }
}

impl Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tree,
            analysis,
            strategy,
        } = self;
        let player = if tree.max_first {
            "First player (maximiser"
        } else {
            "Second player (minimiser"
        };
        writeln!(
            f,
            "{player} at the root): score {}, leaf {}",
            analysis.score, analysis.leaf.place
        )?;
        let step = |ply| {
            let (_, _, name) = Tree::ACTIONS[analysis.leaf.move_at(ply) as usize];
            format!("{} {}", tree.chooser(ply), name.to_lowercase())
        };
        writeln!(f, "Path (*): {}", (0..tree.depth()).map(step).join(", "))?;
        let [read, all, fewest] = [
            analysis.leaves_read,
            tree.leaves.len() as u64,
            fewest_leaves(tree.depth()),
        ]
        .map(grouped);
        writeln!(
            f,
            "Leaves read: {read} (plain minimax {all}, best case {fewest})"
        )?;
        let pruned = analysis.pruned().map(State::path).join(" ");
        let pruned = if pruned.is_empty() {
            "nothing"
        } else {
            &pruned
        };
        writeln!(f, "Pruned: {pruned}\n")?;
        self.draw(f, tree.start(), "")?;
        if let Some(strategy) = strategy {
            writeln!(f, "\nStrategy:")?;
            for (ply, nodes) in (0..).zip(strategy) {
                for (place, (letter, value)) in nodes.iter().enumerate() {
                    let name = if ply == 0 {
                        "the root".to_owned()
                    } else {
                        State { ply, place }.path()
                    };
                    writeln!(
                        f,
                        "  at {name} {} plays {letter} for {value}",
                        tree.chooser(ply)
                    )?;
                }
            }
        }
        Ok(())
    }
}
