//! What is made from runs to show to others: pictures and videos, links, and lessons.

pub mod export;
pub mod lesson;
pub mod link;
