//! Links: a scene as the fragment of an address, such as `#game=pacman&set=depth=8&tick=40`.
//!
//! They are a stored format, which `docs/browser.md` describes. A link is outside input: it has
//! limits, reads no file and starts no program.

mod fields;
mod lesson;
mod packing;
mod read;
mod write;

pub use self::fields::cannot_open;
pub use self::lesson::{LessonLink, read_lesson, write_lesson};
pub use self::read::{Destination, read};
pub use self::write::write;

#[cfg(test)]
mod tests;
