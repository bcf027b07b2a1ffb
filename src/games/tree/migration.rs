//! The actions of runs up to version 4, which were always `L` and `R`. `L` took the first branch
//! that remained, and `R` passed it over, which took the last if only that was left.

use super::{Action, Tree};
use crate::model::Game;
use crate::run::Position;
use crate::search::event::Role;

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
