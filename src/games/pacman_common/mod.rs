//! What the games `pacman` and `berkeley` share.

pub mod art;
pub mod dot_tour;
#[cfg(feature = "ecs")]
pub mod ecs;
pub mod maze;
