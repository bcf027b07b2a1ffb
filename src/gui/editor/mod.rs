//! The level editor, for the games whose maps are grids.

mod canvas;
mod drawing;
mod panels;
mod source;
mod state;

pub use self::panels::{show, show_question};
pub use self::state::{Editor, EditorCommand, plugin};
