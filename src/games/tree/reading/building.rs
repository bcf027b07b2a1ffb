//! From a draft to a checked tree.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Fault, MOST_PLIES, not_a_leaf, too_deep};
use crate::games::tree::structure::{Id, MOST_LEAVES, ROOT, Scores, Structure, TreeNode};
use crate::model::text::{grouped, round_to};
use crate::search::event::Role;

#[derive(Default)]
struct Builder<'d, 'a> {
    nodes: Vec<TreeNode>,
    /// The draft of each node.
    drafts: Vec<&'d Draft<'a>>,
    leaves: Vec<f64>,
    /// Who chooses at each ply, where the text says so.
    choosers: Vec<Option<Role>>,
}

/// The values of `top`'s children, which are all leaves.
pub(super) fn list<'a>(top: &Draft<'a>) -> Result<Scores, Fault<'a>> {
    if let Some(extra) = top.children.get(MOST_LEAVES) {
        return Err(too_many_leaves(extra));
    }
    let leaves = top.children.iter().filter_map(|leaf| leaf.value);
    Ok(scores(&leaves.collect_vec()))
}

/// The tree under `root`, and its list of layers if any node says who chooses at it.
pub(super) fn structure<'a>(root: &Draft<'a>) -> Result<(Structure, Option<String>), Fault<'a>> {
    if root.children.is_empty() && root.value.is_some() {
        let message = "this is one leaf; a tree needs at least 2, such as [3, 5]";
        return Err((root.token, message.to_owned()));
    }
    let mut builder = Builder::default();
    builder.nodes.push(TreeNode::default());
    builder.drafts.push(root);
    builder.add_below(ROOT)?;
    let drafts = builder.drafts.iter();
    let mut names = drafts.clone().map(|draft| draft.name.clone()).collect_vec();
    if names.iter().all(String::is_empty) {
        names = Vec::new();
    }
    let structure = Structure {
        nodes: builder.nodes,
        scores: scores(&builder.leaves),
        probabilities: drafts.map(|draft| draft.probability).collect(),
        names: names.into(),
    };
    Ok((structure, layers(&builder.choosers)))
}

impl<'a> Builder<'_, 'a> {
    fn add_below(&mut self, id: Id) -> Result<(), Fault<'a>> {
        let (mut node, draft) = (self.nodes[id as usize], self.drafts[id as usize]);
        let ply = usize::from(node.ply);
        if ply > MOST_PLIES {
            return Err(too_deep(draft.token));
        }
        self.choosers.resize(self.choosers.len().max(ply + 1), None);
        node.first_leaf = self.leaves.len() as u32;
        if draft.children.is_empty() {
            self.add_leaf(draft)?;
        } else {
            check_children(draft).map_err(|message| (draft.token, message))?;
            if let Some(own) = draft.chooser
                && self.choosers[ply]
                    .replace(own)
                    .is_some_and(|other| other != own)
            {
                let message = "another player chooses at an earlier node of this layer; give each \
                    layer to one of max, min and chance";
                return Err((draft.token, message.to_owned()));
            }
            node.first_child = self.nodes.len() as Id;
            node.branches = draft.children.len().try_into().unwrap_or(u16::MAX);
            let child = TreeNode {
                parent: id,
                ply: node.ply + 1,
                ..TreeNode::default()
            };
            self.nodes.extend(draft.children.iter().map(|_| child));
            self.drafts.extend(&draft.children);
            for child in node.children() {
                self.add_below(child)?;
                node.height = node.height.max(self.nodes[child as usize].height + 1);
            }
        }
        node.leaf_count = self.leaves.len() as u32 - node.first_leaf;
        self.nodes[id as usize] = node;
        Ok(())
    }

    fn add_leaf(&mut self, draft: &Draft<'a>) -> Result<(), Fault<'a>> {
        match draft.value {
            Some(_) if self.leaves.len() == MOST_LEAVES => return Err(too_many_leaves(draft)),
            Some(value) => self.leaves.push(value),
            None if draft.name.is_empty() => {
                let message = "these brackets are empty; put a leaf in them or remove them";
                return Err((draft.token, message.to_owned()));
            }
            None => return Err((draft.token, not_a_leaf(&draft.name).1)),
        }
        Ok(())
    }
}

fn too_many_leaves<'a>(leaf: &Draft<'a>) -> Fault<'a> {
    let most = grouped(MOST_LEAVES as u64);
    (leaf.token, format!("a tree is limited to {most} leaves"))
}

fn check_children(parent: &Draft<'_>) -> Result<(), String> {
    let children = &parent.children;
    let written = children.iter().filter_map(|child| child.probability);
    let (count, total) = (written.clone().count(), written.sum::<f64>());
    if count > 0 && count < children.len() {
        Err("some of these branches have a probability; give one to all or to none".to_owned())
    } else if count > 0 && !is_whole(total) {
        Err(format!(
            "these probabilities add up to {total:.3}; make them add up to 1"
        ))
    } else if may_be_probabilities(children) {
        Err("these pairs may each be a probability and a leaf; write those as `0.5: 8`, or two leaves as `[0.5, 8]`".to_owned())
    } else if is_adjacency_list(children) {
        Err("these nodes are each other's children, so this is a graph and not a tree".to_owned())
    } else {
        Ok(())
    }
}

/// Whether `nodes` are such as `(0.25, 8), (0.75, 4)`.
fn may_be_probabilities(nodes: &[Draft<'_>]) -> bool {
    let share = |node: &Draft<'_>| match &node.children[..] {
        [first, _] if node.token == "(" => first.value.filter(|&value| value > 0.0 && value < 1.0),
        _ => None,
    };
    let total: Option<f64> = nodes.iter().map(share).sum();
    total.is_some_and(is_whole)
}

/// Whether `nodes` are such as `{A: {B: 4}, B: {C: 2}}`, which has weighted edges and no leaves. A
/// tree whose nodes are named after moves repeats names too, but also under the same name.
fn is_adjacency_list(nodes: &[Draft<'_>]) -> bool {
    let named = || nodes.iter().filter(|node| !node.name.is_empty());
    let names: FxHashSet<&String> = named().map(|node| &node.name).collect();
    let edges = || named().flat_map(|from| from.children.iter().map(move |to| (from, to)));
    edges().any(|(_, to)| names.contains(&to.name))
        && edges().all(|(from, to)| from.name != to.name && to.children.is_empty())
}

/// The list for the rule `layers`. Where the text names nobody, the players take turns.
fn layers(choosers: &[Option<Role>]) -> Option<String> {
    choosers.iter().flatten().next()?;
    let mut next = Role::Max;
    let mut layers = choosers.iter().map(|chooser| {
        let layer = chooser.unwrap_or(next);
        if layer != Role::Chance {
            next = layer.opponent();
        }
        layer.name().to_lowercase()
    });
    Some(layers.join(","))
}

/// Whether a `total` of probabilities is 1, allowing for rounded ones such as 3 x 0.33.
fn is_whole(total: f64) -> bool {
    (total - 1.0).abs() <= 0.011
}

/// The leaves in fixed point, with the fewest decimals that hold them all, up to 15 digits.
fn scores(leaves: &[f64]) -> Scores {
    let largest = leaves
        .iter()
        .fold(0.0, |largest: f64, leaf| largest.max(leaf.abs()));
    let holds_all = |scale: f64| leaves.iter().all(|&leaf| round_to(leaf, scale) == leaf);
    let mut scale = 1.0;
    while !holds_all(scale) && largest.max(0.1) * scale < 1e14 {
        scale *= 10.0;
    }
    let units = leaves.iter().map(|leaf| (leaf * scale).round() as i64);
    let units = units.collect();
    Scores { units, scale }
}
