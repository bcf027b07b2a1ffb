//! The tree's agent.

mod pruner;
mod replay;

pub(super) use pruner::Pruner;
