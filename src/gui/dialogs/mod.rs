//! The dialogs that float above the panels, one to a file.

pub mod checker;
pub mod export;
mod export_command;
mod export_form;
mod film_form;
pub mod key_list;
pub mod preview;
mod preview_command;
pub mod share;
pub mod tuner;

use bevy::prelude::App;

pub use self::checker::OpenChecker;
pub use self::export::Exporter;
pub use self::export_command::ExportCommand;
pub use self::key_list::ToggleKeyList;
pub use self::preview_command::OpenPreview;
pub use self::share::ShareCommand;
pub use self::tuner::OpenTuner;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        checker::plugin,
        export::plugin,
        key_list::plugin,
        preview::plugin,
        share::plugin,
        tuner::plugin,
    ));
}
