//! The tree's agent.

mod minimax;
mod replay;

pub(super) use minimax::Minimax;
