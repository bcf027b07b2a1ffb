//! Looking inside a search: stepping through it, its frontier or tree, and practice questions.

pub mod findings;
mod inspection;
mod panel;
mod practice;
mod question;
pub mod stepping;
mod targets;

use bevy::prelude::App;

pub use self::panel::SearchPanel;
pub use self::practice::Practice;

pub fn plugin(app: &mut App) {
    app.add_plugins((inspection::plugin, practice::plugin))
        .init_resource::<SearchPanel>();
}
