//! From a text or the seed, and the options that say how to read it, to a tree.

use itertools::Itertools;

use super::Tree;
use super::structure::{MOST_BRANCHES, MOST_LEAVES, ROOT, Scores, Structure};
use super::text::{self, Parsed};
use crate::model::text::table::fields;
use crate::model::text::{find_named, grouped};
use crate::model::{Chance, Dice, Error};
use crate::search::event::Role;

pub(crate) const MAX_DEPTH: u32 = 20;
pub(super) const ALTERNATING: &str = "max,min";

/// The command's options, or the game's rules.
pub(crate) struct Options<'a> {
    /// The depth that a text must have, or that of a random tree.
    pub depth: Option<u32>,
    /// The branches of each node, for a list of leaves or a random tree.
    pub branching: Option<u32>,
    /// Who chooses at each ply from the root down. The list repeats.
    pub layers: &'a str,
    pub shuffle: bool,
    /// What stands before an option's name in a message.
    pub prefix: &'static str,
}

impl Options<'_> {
    /// The tree that `text` gives, or without one a tree of random leaves from -99 to 99.
    pub fn tree(&self, text: Option<&str>, dice: &mut Dice) -> Result<Tree, Error> {
        let mut notes = Vec::new();
        let mut structure = match text {
            Some(text) => self.read(text, &mut notes)?,
            None => self.random(dice)?,
        };
        if self.shuffle {
            dice.shuffle(&mut structure.scores.units);
        }
        let pattern = self.pattern()?;
        let plies = usize::from(structure.depth()) + 1;
        let layers = pattern.iter().copied().cycle().take(plies).collect_vec();
        let chooser = pattern.into_iter().find(|&layer| layer != Role::Chance);
        let is_binary = structure.is_binary_list() && !layers.contains(&Role::Chance);
        let tree = Tree {
            first_binary_leaf: is_binary.then(|| structure[ROOT].leaf_count - 1),
            structure,
            layers,
            first_player: chooser.unwrap_or(Role::Max),
            notes,
        };
        self.check_probabilities(&tree)?;
        Ok(tree)
    }

    fn pattern(&self) -> Result<Vec<Role>, Error> {
        const LAYERS: [(&str, Role); 3] = [
            ("max", Role::Max),
            ("min", Role::Min),
            ("chance", Role::Chance),
        ];
        let layer = |word| find_named("layer", word, &LAYERS, |layer| layer.0).map(|layer| layer.1);
        let pattern: Vec<Role> = fields(self.layers).map(layer).try_collect()?;
        if pattern.is_empty() {
            let prefix = self.prefix;
            return Err(Error::new(format!(
                "`{prefix}layers` is empty; write a list such as max,chance,min"
            )));
        }
        Ok(pattern)
    }

    fn check_probabilities(&self, tree: &Tree) -> Result<(), Error> {
        let structure = &tree.structure;
        let written = structure.probabilities.iter().positions(Option::is_some);
        let mut parents = written.map(|child| structure.nodes[child].parent);
        let Some(parent) = parents.find(|&parent| tree.layer(parent) != Role::Chance) else {
            return Ok(());
        };
        Err(Error::new(format!(
            "there are probabilities in layer {}, where {} chooses; say which layers are chance \
             with `{}layers`, such as max,chance,min",
            structure[parent].ply + 1,
            tree.layer(parent).name(),
            self.prefix
        )))
    }

    fn random(&self, dice: &mut Dice) -> Result<Structure, Error> {
        let branching = self.branching.unwrap_or(2);
        let count = branching.checked_pow(self.depth.unwrap_or(1));
        let Some(count) = count.filter(|&count| count as usize <= MOST_LEAVES) else {
            let most = grouped(MOST_LEAVES as u64);
            return Err(Error::new(format!(
                "a tree is limited to {most} leaves; lower the depth or the branching"
            )));
        };
        let units = (0..count)
            .map(|_| i64::from(dice.below(199)) - 99)
            .collect();
        Ok(Structure::complete(Scores { units, scale: 1.0 }, branching))
    }

    fn read(&self, text: &str, notes: &mut Vec<String>) -> Result<Structure, Error> {
        if has_decimal_commas(text) {
            notes.push(
                "a comma always separates leaves, so 1,5 is two of them; decimals take a point"
                    .to_owned(),
            );
        }
        let at_end = |error: Error| error.at_offset(text, text.trim_end().len());
        let structure = match text::parse(text)? {
            Parsed::List(scores) => return self.complete(scores).map_err(at_end),
            Parsed::Nested(structure) => structure,
        };
        let count = structure.scores.units.len();
        let prefix = self.prefix;
        let first_child = structure[ROOT].first_child;
        if structure.depth() == 1 && structure.written_probability(first_child).is_none() {
            // One pair of brackets may be a root with its leaves, or a program's list of leaves.
            if self.branching.is_some() || self.depth.is_some_and(|depth| depth > 1) {
                return self.complete(structure.scores).map_err(at_end);
            }
            if count >= 8 && count.is_power_of_two() {
                notes.push(format!("this list is read as a binary tree's leaves; set `{prefix}branching` for another shape"));
                return self.complete(structure.scores).map_err(at_end);
            }
            if count > 3 && (2..count).any(|branching| is_power(count, branching)) {
                notes.push(format!("this is read as a root with {count} leaves; set `{prefix}branching` for a deeper tree"));
            }
        }
        text::check_branches(&structure).map_err(at_end)?;
        let own = u32::from(structure.depth());
        if let Some(depth) = self.depth.filter(|&depth| depth != own) {
            let message = format!("this tree has depth {own}, not {depth}; leave the depth out");
            return Err(at_end(Error::new(message)));
        }
        Ok(structure)
    }

    fn complete(&self, scores: Scores) -> Result<Structure, Error> {
        let count = scores.units.len();
        let branching = self.branching.unwrap_or(2);
        let prefix = self.prefix;
        let fitting = (2..=MOST_BRANCHES).find(|&other| is_power(count, other as usize));
        let remedy = match fitting {
            Some(other) if other != branching => {
                format!("set `{prefix}branching` to {other}, or show the shape with brackets")
            }
            _ => {
                format!("change the leaves or `{prefix}branching`, or show the shape with brackets")
            }
        };
        let leaves = u64::from(branching).saturating_pow(self.depth.unwrap_or(0));
        let message = match self.depth {
            Some(depth) if leaves != count as u64 => {
                format!("a tree of depth {depth} has {leaves} leaves, not {count}; {remedy}")
            }
            _ if count < 2 => format!(
                "a tree needs at least 2 leaves, not {count}; write a list such as 3 5 -6 9"
            ),
            _ if !is_power(count, branching as usize) => {
                format!(
                    "with {branching} branches a node, the leaves number a power of {branching}, not {count}; {remedy}"
                )
            }
            _ => return Ok(Structure::complete(scores, branching)),
        };
        Err(Error::new(message))
    }
}

fn is_power(count: usize, base: usize) -> bool {
    count >= base && base.pow(count.ilog(base)) == count
}

/// Whether the text could be numbers such as 1,5 with something else between them.
fn has_decimal_commas(text: &str) -> bool {
    let parts = || {
        text.split([';', ' ', '\t', '\n'])
            .filter(|part| !part.is_empty())
    };
    let is_decimal = |part: &str| {
        part.contains(',') && !part.ends_with(',') && part.replace(',', ".").parse::<f64>().is_ok()
    };
    parts().count() > 1 && parts().any(is_decimal)
}
