//! Questions about what a search does next, and why an answer is wrong.

mod cuts;
mod exercise;
mod next_node;
mod value;
mod verdict;

pub use exercise::{Exercise, Topic};
pub use verdict::Verdict;
