//! Events that change what is being watched. Several features observe them, each for its own part.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::Event;

use crate::Catalog;
use crate::model::Error;
use crate::run::{Player, Run};
use crate::share::lesson::Scene;
use crate::share::link::{Destination, View};

/// The window no longer shows a lesson's scene, so its words and its overlay switches go.
#[derive(Event)]
pub struct SceneLeft;

/// Opens one run, or up to four side by side, and says how they are first shown.
#[derive(Event, Clone)]
pub struct Opening {
    pub runs: Vec<Run>,
    pub tick: usize,
    pub is_playing: bool,
    /// Whether the end leads back to the start.
    pub loops: bool,
    /// The step of the tick's search to show.
    pub step: Option<u32>,
    /// The panel and the overlays that a link asks for.
    pub view: View,
    /// The scene of a lesson that it is, with its camera, panel and overlays.
    pub scene: Option<Arc<Scene>>,
    /// For each side, the agents that a human has taken over from.
    pub displaced: Vec<BTreeMap<usize, Player>>,
}

impl Opening {
    /// Plays `runs` from their first tick.
    pub fn of(runs: Vec<Run>) -> Self {
        Self {
            runs,
            tick: 0,
            is_playing: true,
            loops: false,
            step: None,
            view: View::default(),
            scene: None,
            displaced: Vec::new(),
        }
    }

    /// Without a tick, play begins.
    pub fn at(destination: Destination) -> Self {
        Self {
            tick: destination.tick.unwrap_or(0),
            step: destination.step,
            view: destination.view,
            is_playing: destination.tick.is_none(),
            ..Self::of(destination.runs)
        }
    }

    pub fn of_scene(scene: &Scene, catalog: &Catalog) -> Result<Self, Error> {
        Ok(Self {
            is_playing: scene.play_to.is_some() && scene.script.is_empty(),
            scene: Some(Arc::new(scene.clone())),
            // The scene's own panel and overlays count, as they do in a film.
            view: View::default(),
            ..Self::at(scene.destination(catalog)?)
        })
    }
}

/// The user is about to change the runs, which this shows as they still are.
#[derive(Event, Clone)]
pub struct RunsChanging {
    pub opening: Opening,
    /// The index of the focused side.
    pub focus: usize,
}
