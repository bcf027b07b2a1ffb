//! The level editor, for the games whose maps are grids.

mod canvas;
mod drawing;
mod panels;
mod state;

pub use self::panels::{show, show_question};
#[cfg(target_arch = "wasm32")]
pub use self::state::Editor;
pub use self::state::plugin;
