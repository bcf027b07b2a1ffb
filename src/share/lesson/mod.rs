//! Lessons: scenes to present one after another, each with a title and a few words. A scene's script
//! plays it by itself, and a film is a lesson played so.
//!
//! A scene names its runs by links, so a lesson reads no other file and starts no program.

mod cue;
mod director;
mod editing;
mod file;
mod film;
mod links;
mod scene;
mod slides;
mod style;
mod take;

pub use cue::Cue;
pub use file::Lesson;
pub use links::Start;
pub use scene::Scene;
pub use style::Style;
pub use take::{Snapshot, Take};

#[cfg(test)]
mod tests;
