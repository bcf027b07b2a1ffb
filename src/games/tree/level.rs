//! From a text or the seed, and the options that say how to read it, to a tree.

use itertools::Itertools;

use super::Tree;
use super::reading::{self, LIST, Shape};
use super::structure::{LAYERS, MOST_BRANCHES, MOST_LEAVES, ROOT, Scores, Structure};
use crate::model::text::table::fields;
use crate::model::text::{find_named, grouped};
use crate::model::{Chance, Dice, Error};
use crate::search::event::Role;

pub(crate) const MAX_DEPTH: u32 = 20;
pub(super) const ALTERNATING: &str = "max,min";

/// The command's options, or the game's rules.
#[derive(Clone, Copy)]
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
        let Some(text) = text else {
            return self.layered(self.random(dice)?, "random leaves", dice);
        };
        let parsed = reading::parse(text)?;
        // An option that was given overrules what the text says.
        let layers = parsed
            .layers
            .as_deref()
            .filter(|_| self.layers == ALTERNATING);
        let branching = parsed
            .branching
            .filter(|count| (2..=MOST_BRANCHES).contains(count));
        let options = Options {
            layers: layers.unwrap_or(self.layers),
            branching: self.branching.or(branching),
            ..*self
        };
        let mut notes = Vec::new();
        if has_decimal_commas(text) {
            let note =
                "a comma always separates leaves, so 1,5 is two of them; decimals take a point";
            notes.push(note.to_owned());
        }
        let structure = options.shaped(parsed.shape, &mut notes);
        let structure = structure.map_err(|error| error.at_offset(text, text.trim_end().len()))?;
        let form = if structure.is_list() {
            LIST
        } else {
            parsed.form
        };
        let tree = options.layered(structure, form, dice)?;
        Ok(Tree { notes, ..tree })
    }

    fn layered(
        &self,
        mut structure: Structure,
        form: &'static str,
        dice: &mut Dice,
    ) -> Result<Tree, Error> {
        if self.shuffle {
            dice.shuffle(&mut structure.scores.units);
        }
        let pattern = self.pattern()?;
        let plies = usize::from(structure.depth()) + 1;
        let layers = pattern.iter().copied().cycle().take(plies).collect_vec();
        let chooser = pattern.into_iter().find(|&layer| layer != Role::Chance);
        let is_binary = structure.is_binary_list() && !layers.contains(&Role::Chance);
        let mut turns = layers.iter().zip([Role::Max, Role::Min].iter().cycle());
        let alternates = turns.all(|(layer, turn)| layer == turn);
        let tree = Tree {
            own_layers: (!alternates).then(|| fields(self.layers).join(",")),
            form,
            first_binary_leaf: is_binary.then(|| structure[ROOT].leaf_count - 1),
            structure,
            layers,
            first_player: chooser.unwrap_or(Role::Max),
            notes: Vec::new(),
        };
        self.check_probabilities(&tree)?;
        Ok(tree)
    }

    fn pattern(&self) -> Result<Vec<Role>, Error> {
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
        // The same layers, with chance wherever there are probabilities.
        let written = structure.probabilities.iter().positions(Option::is_some);
        let chance_plies = written
            .map(|child| structure.nodes[child].ply - 1)
            .unique()
            .collect_vec();
        let mut players = [tree.first_player, tree.first_player.opponent()]
            .into_iter()
            .cycle();
        let mut layer = |ply| {
            if chance_plies.contains(&ply) {
                Some(Role::Chance)
            } else {
                players.next()
            }
        };
        let layers = (0..structure.depth())
            .filter_map(&mut layer)
            .map(Role::name)
            .join(",");
        Err(Error::new(format!(
            "there are probabilities in layer {}, where {} chooses; say which layers are chance \
             with `{}layers`, such as {}",
            structure[parent].ply + 1,
            tree.layer(parent).name(),
            self.prefix,
            layers.to_lowercase()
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

    fn shaped(&self, shape: Shape, notes: &mut Vec<String>) -> Result<Structure, Error> {
        let structure = match shape {
            Shape::List(scores) => return self.complete(scores),
            Shape::Nested(structure) => structure,
        };
        let count = structure.scores.units.len();
        let prefix = self.prefix;
        if structure.is_one_row() {
            // One pair of brackets may be a root with its leaves, or a program's list of leaves.
            if self.branching.is_some() || self.depth.is_some_and(|depth| depth > 1) {
                return self.complete(structure.scores);
            }
            if is_binary_row(count) {
                notes.push(format!("this list is read as a binary tree's leaves; set `{prefix}branching` for another shape"));
                return self.complete(structure.scores);
            }
            if count > 3 && (2..count).any(|branching| is_power(count, branching)) {
                notes.push(format!("this is read as a root with {count} leaves; set `{prefix}branching` for a deeper tree"));
            }
        }
        if structure.most_branches() > MOST_BRANCHES {
            return Err(Error::new(format!(
                "a node is limited to {MOST_BRANCHES} branches; group them with more brackets"
            )));
        }
        let own = u32::from(structure.depth());
        if let Some(depth) = self.depth.filter(|&depth| depth != own) {
            let message = format!("this tree has depth {own}, not {depth}; leave the depth out");
            return Err(Error::new(message));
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

/// Whether so many leaves in one pair of brackets are taken for a binary tree's list.
pub(super) fn is_binary_row(count: usize) -> bool {
    count >= 8 && count.is_power_of_two()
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
