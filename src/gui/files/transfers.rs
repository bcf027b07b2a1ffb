//! In a browser, a file to open is an upload, and one to save is a download under its usual name.

use bevy::prelude::*;

use super::commands::{FileCommand, Purpose};
use crate::gui::app::NoticeCommand;
use crate::platform::page;

/// What the last upload was asked for.
#[derive(Resource, Default)]
pub struct FileChooser(Option<Purpose>);

/// The browser draws its own dialog.
pub fn show() {}

impl FileChooser {
    /// Never, as far as key handling goes: the browser's own dialog keeps keys from the page.
    pub fn is_open(&self) -> bool {
        false
    }

    pub fn purpose(&self) -> Purpose {
        self.0.clone().unwrap_or(Purpose::Open)
    }

    pub fn choose(&mut self, purpose: Purpose, commands: &mut Commands) {
        let name = match purpose.saved_as() {
            Some((stem, extension)) => format!("{stem}.{extension}"),
            None if matches!(purpose, Purpose::Report) => "report.zip".to_owned(),
            None => {
                self.0 = Some(purpose);
                page::choose_file();
                return;
            }
        };
        commands.trigger(NoticeCommand::Clear);
        commands.trigger(FileCommand::Use(name.into(), purpose));
    }
}
