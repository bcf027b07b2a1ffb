//! Boulders: the original Boulder Dash 1 and 2, frame for frame as GDash plays them.

mod bdcff;
mod element;
mod frame;
mod layout;
mod level;
mod luck;
mod properties;
mod rules;
mod scan;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use element::Element;
pub use level::Boulders;
pub use luck::Luck;
pub use properties::Millionths;
pub use state::{Action, AmoebaState, Death, MagicWallState, State};

use crate::run::GameKind;

pub(crate) fn kind() -> GameKind {
    GameKind::new::<Boulders>()
}
