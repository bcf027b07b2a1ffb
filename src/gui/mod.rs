//! The window: an app of small plugins on top of [`MazemindPlugin`].
//!
//! Each plugin owns its resource, and no other module changes that. Keys, buttons and demos all
//! trigger a [`Command`], which the plugins that it concerns check against their state and carry
//! out at once. A panel is a system that reads only what it shows; [`layout`] puts them in order.

mod camera;
mod checker;
mod command;
mod demos;
mod editor;
mod effects;
mod export;
mod files;
mod games;
mod history;
mod idle;
mod keys;
mod lab;
mod layout;
mod notices;
mod panels;
mod playback;
mod preferences;
mod program;
mod root_ui;
mod screen;
mod sprites;
mod tuner;
mod widgets;
mod window;

use bevy::prelude::*;

use self::command::{Command, Opening};
use self::games::Games;
use self::playback::Playback;
use crate::model::Error;
use crate::run::Run;
use crate::{Catalog, MazemindPlugin, platform};

/// Shows `run`, or else the opening demo, until the user closes the window.
pub fn open(catalog: Catalog, run: Option<Run>) -> Result<(), Error> {
    let mut app = window::app()?;
    let opening = match run {
        Some(run) => Opening::of(vec![run]),
        None => demos::opening(&catalog)?,
    };
    add_features(&mut app, catalog, opening);
    app.add_plugins(sprites::plugin);
    if let Some(path) = platform::settings_path() {
        app.world_mut().trigger(Command::LoadPreferences(path));
    }
    let exit = app.run();
    platform::wait_for_threads();
    window::result_of(&exit)
}

/// Adds all that needs neither a window nor a renderer, which is what the tests drive.
fn add_features(app: &mut App, catalog: Catalog, opening: Opening) {
    app.insert_resource(Games(catalog))
        .insert_resource(Playback::new(opening))
        .add_plugins((MazemindPlugin, playback::plugin, history::plugin))
        .add_plugins((camera::plugin, effects::plugin, panels::plugin))
        .add_plugins((screen::plugin, preferences::plugin, notices::plugin))
        .add_plugins((demos::plugin, files::plugin, export::plugin))
        .add_plugins((editor::plugin, lab::plugin, tuner::plugin, checker::plugin))
        .add_plugins((program::plugin, keys::plugin, idle::plugin, layout::plugin));
}

#[cfg(test)]
mod tests;
