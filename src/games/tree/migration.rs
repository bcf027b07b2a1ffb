//! Runs up to version 4. Their actions were always `L` and `R`: `L` took the first branch that
//! remained, and `R` passed it over, which took the last if only that was left.

use itertools::Itertools;

use super::{Action, Tree, reading};
use crate::model::{Game, Level};
use crate::run::Position;
use crate::search::event::Role;

/// Every variable was a part of the tree, and round brackets were like square ones. Some such maps
/// are now refused as doubtful.
pub(super) fn level(map: &str) -> Option<Level> {
    let value = |line: &str| {
        let code = line.split('#').next().unwrap_or_default();
        code.rsplit('=')
            .next()
            .unwrap_or_default()
            .replace('(', "[")
            .replace(')', "]")
    };
    reading::parse(map)
        .is_err()
        .then(|| Level::new("", &map.lines().map(value).join("\n")))
}

/// The action that `letters` spelt at `position`, or `None` if they had not yet taken a branch.
pub(super) fn respell(position: &Position, letters: &str) -> Option<char> {
    let (tree, state) = position.typed::<Tree>()?;
    let branches = tree.structure[state.node].branches;
    let passed = letters.matches('R').count() as u32;
    if tree.layer(state.node) == Role::Chance {
        return letters.chars().last();
    }
    let has_chosen = !letters.ends_with('R') || passed + 1 >= u32::from(branches);
    has_chosen.then(|| Tree::letter(Action::taking(passed, branches)))
}
