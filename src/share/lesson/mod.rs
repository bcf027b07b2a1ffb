//! Lessons: scenes to present one after another, each with a title and a few words.
//!
//! A scene names its runs by links, so a lesson reads no other file and starts no program.

mod file;
mod links;
mod scene;
mod slides;

pub use file::Lesson;
pub use links::Start;
pub use scene::Scene;

#[cfg(test)]
mod tests;
