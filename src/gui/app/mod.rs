//! The application around the features: its window, input, layout, settings and messages.

mod backups;
mod command;
mod games;
mod idle;
mod input;
mod keys;
mod layout;
mod notices;
#[cfg(target_arch = "wasm32")]
pub mod page;
mod preferences;
pub mod recovery;
mod root_ui;
mod screen;
pub mod window;

use bevy::prelude::App;

pub use self::backups::Backups;
pub use self::command::{Command, Opening, Purpose, View};
pub use self::games::Games;
pub use self::preferences::Preferences;
pub use self::root_ui::RootUi;
pub use self::screen::Screen;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        preferences::plugin,
        notices::plugin,
        idle::plugin,
        layout::plugin,
    ));
}
