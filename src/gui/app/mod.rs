//! The application around the features: its window, input, layout, settings and messages.

mod backups;
mod commands;
mod games;
mod idle;
mod input;
mod keys;
mod layout;
pub mod notices;
#[cfg(target_arch = "wasm32")]
pub mod page;
mod preferences;
pub mod recovery;
mod root_ui;
mod screen;
mod steering;
pub mod window;

use bevy::prelude::App;

pub use self::backups::Backups;
pub use self::commands::{AddHandler, Quit};
pub use self::games::Games;
pub use self::notices::{NoticeCommand, Notify};
pub use self::preferences::{PreferenceCommand, Preferences};
pub use self::root_ui::RootUi;
pub use self::screen::{Screen, ScreenCommand, Tab};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        screen::plugin,
        preferences::plugin,
        notices::plugin,
        idle::plugin,
        layout::plugin,
    ));
}
