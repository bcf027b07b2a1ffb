//! From a tree to its text.

use std::ops::Range;

use super::structure::{Id, ROOT, Structure};

/// A tree in writing, with the bytes that each node takes.
pub(super) struct Written {
    pub text: String,
    pub spans: Vec<Range<usize>>,
}

/// A binary tree that was given as a list is written as one, and any other in brackets.
pub(super) fn write(structure: &Structure) -> Written {
    let mut written = Written {
        text: String::new(),
        spans: vec![0..0; structure.nodes.len()],
    };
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
