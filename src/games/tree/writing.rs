//! From a tree to its text.

use std::ops::Range;

use super::Tree;
use super::level::is_binary_row;
use super::reading::is_plain_name;
use super::structure::{Id, ROOT, Structure};

/// A tree in writing, with the bytes that each node takes.
pub(super) struct Written {
    pub text: String,
    pub spans: Vec<Range<usize>>,
}

/// A binary tree that was given as a list is written as one, and any other in brackets. The text
/// needs no rule setting to be read back as the same tree.
pub(super) fn write(tree: &Tree) -> Written {
    let structure = &tree.structure;
    let mut written = Written {
        text: String::new(),
        spans: vec![0..0; structure.nodes.len()],
    };
    if let Some(layers) = &tree.own_layers {
        written.text += &format!("layers={layers} ");
    }
    let leaves = structure.scores.units.len();
    if structure.is_one_row() && is_binary_row(leaves) {
        written.text += &format!("branching={leaves} ");
    }
    let signs = if structure.is_binary_list() {
        ["", " ", ""]
    } else {
        ["[", ", ", "]"]
    };
    written.add(structure, ROOT, signs);
    written
}

impl Written {
    fn add(&mut self, structure: &Structure, id: Id, signs: [&str; 3]) {
        let [opener, separator, closer] = signs;
        let node = &structure[id];
        let start = self.text.len();
        if let Some(probability) = structure.written_probability(id) {
            self.text += &format!("{probability}:");
        }
        match structure.name(id) {
            Some(name) if is_plain_name(name) => self.text += &format!("{name}: "),
            Some(name) => self.text += &format!("\"{name}\": "),
            None => {}
        }
        if node.is_leaf() {
            self.text += &structure.score(node).to_string();
        } else {
            self.text += opener;
            for child in node.children() {
                if child > node.first_child {
                    self.text += separator;
                }
                self.add(structure, child, signs);
            }
            self.text += closer;
        }
        self.spans[id as usize] = start..self.text.len();
    }
}
