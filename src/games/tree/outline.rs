//! One search of a whole tree, in words and as JSON, for `mazemind tree`.

use std::fmt::{self, Display};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::analysis::fewest_leaves;
use super::findings::{Finding, Findings};
use super::structure::{Id, ROOT};
use super::{State, Tree};
use crate::model::text::{grouped, json_number};
use crate::search::event::Role;
use crate::search::window::Pruning;

/// The drawing stops before the first ply that has more nodes than this.
const WIDEST_PLY_DRAWN: usize = 100;

pub(crate) struct Outline<'a> {
    tree: &'a Tree,
    pruning: Pruning,
    findings: Findings,
    /// On request, the exact value of every node.
    values: Option<Vec<f64>>,
}

/// What the drawing needs at each node.
struct Drawing {
    last_ply: u8,
    findings: FxHashMap<Id, Finding>,
    best_line: Vec<Id>,
}

impl Tree {
    pub(crate) fn depth(&self) -> u8 {
        self.structure.depth()
    }

    pub(crate) fn leaves_as_json(&self) -> Vec<Json> {
        let scores = &self.structure.scores;
        scores.as_json(&scores.units)
    }
}

impl<'a> Outline<'a> {
    /// Searches `tree`. If `is_strict`, a tie cuts nothing.
    pub fn new(tree: &'a Tree, is_strict: bool, with_strategy: bool) -> Self {
        let values = with_strategy.then(|| {
            let mut values = vec![0.0; tree.structure.nodes.len()];
            for (node, finding) in Findings::new(tree, Pruning::Never).nodes {
                values[node as usize] = finding.value;
            }
            values
        });
        let pruning = if is_strict {
            Pruning::Strict
        } else {
            Pruning::Equal
        };
        Self {
            tree,
            pruning,
            findings: Findings::new(tree, pruning),
            values,
        }
    }

    /// The letter of the best branch at `node`, if someone chooses there.
    fn best_branch(&self, values: &[f64], node: Id) -> Option<char> {
        let structure = &self.tree.structure;
        let mut children = structure[node]
            .children()
            .filter(|_| self.tree.layer(node) != Role::Chance);
        let best = children.find(|&child| values[child as usize] == values[node as usize])?;
        Some(structure.branch_letter(best))
    }

    fn inner_plies(&self) -> impl Iterator<Item = Vec<Id>> {
        self.tree
            .structure
            .plies(ROOT)
            .take(self.tree.depth().into())
    }

    pub fn to_json(&self) -> Json {
        let structure = &self.tree.structure;
        let Findings {
            analysis, pruned, ..
        } = &self.findings;
        let end = structure[analysis.end];
        let movers = self.tree.layers[..end.ply.into()].iter();
        let mut object = json!({
            "score": json_number(analysis.score),
            "leaf": end.is_leaf().then_some(end.first_leaf),
            "path": structure.path(analysis.end),
            "leaves_read": analysis.leaves_read,
            "movers": movers.map(|layer| layer.name().to_lowercase()).collect_vec(),
            "pruned": pruned.iter().map(|&node| structure.path(node)).collect_vec(),
        });
        if !structure.names.is_empty() {
            let names = |nodes: &[Id]| nodes.iter().map(|&node| structure.name(node)).collect();
            object["path_names"] = names(&structure.line_to(analysis.end));
            object["pruned_names"] = names(pruned);
        }
        if let Some(values) = &self.values {
            let letter = |node| self.best_branch(values, node).unwrap_or('-');
            let letters = |ply: Vec<Id>| String::from_iter(ply.into_iter().map(letter));
            object["strategy"] = self.inner_plies().map(letters).collect();
        }
        object
    }

    /// Writes `id`'s line of the drawing, and those under it behind `indent`.
    fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        drawing: &Drawing,
        id: Id,
        indent: &str,
    ) -> fmt::Result {
        let structure = &self.tree.structure;
        let node = &structure[id];
        let finding = drawing.findings.get(&id);
        let chooser = self.tree.layer(id).name();
        if let Some(probability) = structure.written_probability(id) {
            write!(f, "p = {}, ", structure.show(probability))?;
        }
        if let Some(name) = structure.name(id) {
            write!(f, "{name}, ")?;
        }
        match finding {
            _ if node.is_leaf() => {
                write!(f, "leaf {}: {}", node.first_leaf, structure.score(node))?
            }
            Some(finding) => write!(f, "{chooser} {}", finding.show(structure))?,
            None => write!(f, "{chooser}")?,
        }
        let is_collapsed = !node.is_leaf() && node.ply == drawing.last_ply;
        if is_collapsed {
            write!(f, " over {} leaves", grouped(node.leaf_count.into()))?;
        }
        if id == ROOT || drawing.best_line.contains(&id) {
            write!(f, "  *")?;
        } else if finding.is_none() {
            write!(f, "  (cut)")?;
        }
        writeln!(f)?;
        for child in node.children().filter(|_| !is_collapsed) {
            let (fork, below) = if child + 1 < node.children().end {
                ("├─", "│    ")
            } else {
                ("└─", "     ")
            };
            write!(f, "{indent}{fork}{}─ ", structure.branch_letter(child))?;
            self.draw(f, drawing, child, &format!("{indent}{below}"))?;
        }
        Ok(())
    }

    fn summarise(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tree = self.tree;
        let Findings {
            analysis, pruned, ..
        } = &self.findings;
        let structure = &tree.structure;
        let player = match tree.first_player {
            Role::Max => "First player (maximiser",
            _ => "Second player (minimiser",
        };
        let place = if tree.layer(ROOT) == Role::Chance {
            "after the dice"
        } else {
            "at the root"
        };
        let score = structure.show(analysis.score);
        write!(f, "{player} {place}): score {score}, ")?;
        match structure[analysis.end] {
            end if end.is_leaf() => writeln!(f, "leaf {}", end.first_leaf)?,
            _ => writeln!(f, "on average")?,
        }
        let step = |node: Id| {
            let branch = structure.branch_words(node);
            format!("{} {branch}", tree.layer(structure[node].parent).name())
        };
        let line = structure.line_to(analysis.end);
        let mut steps = line.into_iter().map(step).collect_vec();
        if !structure[analysis.end].is_leaf() {
            steps.push("the dice".to_owned());
        }
        writeln!(f, "Path (*): {}", steps.join(", "))?;
        let all = grouped(structure[ROOT].leaf_count.into());
        let read = grouped(analysis.leaves_read);
        write!(f, "Leaves read: {read} (plain minimax {all}")?;
        if let Some(fewest) = fewest_leaves(tree, State::at(ROOT), self.pruning) {
            write!(f, ", best case {}", grouped(fewest))?;
        }
        let pruned = pruned
            .iter()
            .map(|&node| structure.name_or_path(node))
            .join(" ");
        match pruned.as_str() {
            "" => writeln!(f, ")\nPruned: nothing\n"),
            _ => writeln!(f, ")\nPruned: {pruned}\n"),
        }
    }
}

impl Display for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let structure = &self.tree.structure;
        self.summarise(f)?;
        let narrow_plies = structure
            .plies(ROOT)
            .take_while(|ply| ply.len() <= WIDEST_PLY_DRAWN);
        let last_ply = narrow_plies.count() as u8 - 1;
        let findings = self.findings.nodes.iter().copied();
        let drawing = Drawing {
            last_ply,
            findings: findings
                .filter(|&(node, _)| structure[node].ply <= last_ply)
                .collect(),
            best_line: structure.line_to(self.findings.analysis.end),
        };
        self.draw(f, &drawing, ROOT, "")?;
        let Some(values) = &self.values else {
            return Ok(());
        };
        writeln!(f, "\nStrategy:")?;
        for node in self.inner_plies().flatten() {
            let Some(letter) = self.best_branch(values, node) else {
                continue;
            };
            let name = structure.name_or_path(node);
            let chooser = self.tree.layer(node).name();
            let value = structure.show(values[node as usize]);
            writeln!(f, "  at {name} {chooser} plays {letter} for {value}")?;
        }
        Ok(())
    }
}
