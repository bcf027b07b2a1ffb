//! Connect Four's agents.

mod heuristic;
mod horizon;
mod lookahead;
mod perfect;
mod scores;
#[cfg(test)]
mod tests;

pub(super) use lookahead::Lookahead;
pub(super) use perfect::Perfect;
