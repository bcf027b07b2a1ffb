//! What the games `cave` and `boulders` share, which is their look.

pub mod art;
pub mod pieces;
