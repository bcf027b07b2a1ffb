//! Questions about what a search does next, and why an answer is wrong.

mod correction;
mod cuts;
mod exercise;
mod next_node;
mod value;

pub use correction::Correction;
pub use exercise::{Exercise, Topic};
