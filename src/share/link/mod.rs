//! Links: a scene as the fragment of an address, such as `#game=pacman&set=depth=8&tick=40`.
//!
//! They are a stored format, which `docs/browser.md` describes. A link is outside input: it has
//! limits, reads no file and starts no program.

pub(super) mod fields;
mod read;
mod view;
mod write;

pub use self::read::{Destination, read};
pub use self::view::View;
pub use self::write::write;

#[cfg(test)]
mod tests;
