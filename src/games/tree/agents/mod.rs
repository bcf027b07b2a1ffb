//! The tree's agent.

mod minimax;

pub(super) use minimax::Minimax;
