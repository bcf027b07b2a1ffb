//! The window: an app of small plugins on top of [`MazemindPlugin`].
//!
//! Each folder is a feature. Its plugin owns its state, and no other module changes that: keys,
//! buttons and lessons trigger the feature's commands (see `app/commands.rs`). A panel is a system
//! that reads only what it shows, and `app/layout.rs` puts the panels in order.

pub mod app;
mod board;
mod dialogs;
mod editor;
mod files;
mod lab;
mod lessons;
mod panels;
mod playback;
mod search;
pub mod sprites;
mod undo;
mod widgets;

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;

use self::app::{Backups, Games, PreferenceCommand, ScreenCommand};
use self::files::FileCommand;
use self::playback::Opening;
use crate::model::Error;
use crate::share::lesson::Start;
use crate::{Catalog, MazemindPlugin, platform};

/// Shows `start`, or else the first screen, until the user closes the window. In a browser it
/// returns at once, and the window lasts as long as the page.
pub fn open(catalog: Catalog, start: Option<Start>, is_presenting: bool) -> Result<(), Error> {
    let mut app = app::window::app()?;
    // The window always has a run. This one is replaced below, once the preferences are loaded.
    let welcome = lessons::welcome(&catalog, &default())?;
    add_features(&mut app, catalog.clone(), welcome);
    let backups = Backups::beside(platform::settings::path());
    app.insert_resource(backups.clone())
        .add_plugins(app::recovery::plugin);
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(app::page::plugin);
    if let Some(path) = platform::settings::path() {
        app.world_mut().trigger(PreferenceCommand::Load(path));
    }
    match start {
        Some(start) => app.world_mut().trigger(FileCommand::OpenLink(start)),
        None => {
            let welcome = lessons::welcome(&catalog, app.world().resource())?;
            app.world_mut().trigger(welcome);
        }
    }
    app.world_mut().flush();
    if is_presenting {
        app.world_mut().trigger(ScreenCommand::Present);
    }
    app.world_mut().flush();
    let cause = match panic::catch_unwind(AssertUnwindSafe(|| app.run())) {
        Ok(AppExit::Success) => None,
        // Bevy ends the app with an error only when the renderer fails, and has then logged why.
        Ok(AppExit::Error(_)) => Some(
            "the graphics driver could not draw it; try a smaller window or a newer driver. \
             `mazemind export` makes pictures without one",
        ),
        Err(_) => Some("of the error above"),
    };
    let result = cause.map_or(Ok(()), |cause| Err(closed_because(cause, &backups)));
    #[cfg(not(target_arch = "wasm32"))]
    platform::wait_for_threads();
    result
}

fn closed_because(cause: &str, backups: &Backups) -> Error {
    let of_work = match backups.leave_copies() {
        Ok(None) => String::new(),
        Ok(Some(kept)) => format!(". {kept}"),
        Err(error) => format!(". Your unsaved work is lost, as {error}"),
    };
    Error::new(format!("the window closed because {cause}{of_work}"))
}

/// Adds all that needs neither a window nor a renderer, which is what the tests drive.
fn add_features(app: &mut App, catalog: Catalog, opening: Opening) {
    app.insert_resource(Games(catalog))
        .add_plugins((MazemindPlugin, app::plugin, playback::plugin, board::plugin))
        .init_resource::<panels::program::ProgramField>()
        .add_plugins((search::plugin, dialogs::plugin, files::plugin))
        .add_plugins((editor::plugin, lab::plugin, lessons::plugin, undo::plugin));
    playback::start(app.world_mut(), opening);
}

#[cfg(test)]
mod tests;
