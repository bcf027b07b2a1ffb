//! Decides when to draw another frame, so that a window in which nothing moves uses no CPU.

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::commands::CommandHandled;
use super::root_ui::RootUi;
use crate::gui::lessons::Script;
use crate::gui::playback::{Playback, Preparation};
use crate::gui::sprites::Particle;

/// A change takes a few frames to reach the screen whole: boards, sprites and dialogs' sizes each
/// lag one.
const FRAMES_TO_SETTLE: u8 = 4;

pub fn plugin(app: &mut App) {
    app.insert_resource(FramesToDraw(FRAMES_TO_SETTLE))
        .add_message::<WindowEvent>()
        .add_systems(Update, wake_at_resize)
        .add_observer(wake);
}

#[derive(Resource)]
pub struct FramesToDraw(u8);

fn wake(_: On<CommandHandled>, mut frames: ResMut<FramesToDraw>) {
    frames.0 = FRAMES_TO_SETTLE;
}

/// egui gets no event for a new size, and learns of it from the camera, one frame later.
fn wake_at_resize(mut events: MessageReader<WindowEvent>, mut frames: ResMut<FramesToDraw>) {
    for event in events.read() {
        if let WindowEvent::WindowResized(_) | WindowEvent::WindowScaleFactorChanged(_) = event {
            frames.0 = FRAMES_TO_SETTLE;
        }
    }
}

pub fn ask_for_frames(
    mut root: ResMut<RootUi>,
    mut frames: ResMut<FramesToDraw>,
    playback: Playback,
    preparation: Res<Preparation>,
    script: Res<Script>,
    particles: Query<(), With<Particle>>,
) {
    let ui = root.get();
    let is_busy = playback.is_busy()
        || preparation.is_under_way()
        || script.is_busy()
        || !particles.is_empty();
    if is_busy || ui.input(|input| !input.events.is_empty()) {
        frames.0 = FRAMES_TO_SETTLE;
    }
    if frames.0 > 0 {
        frames.0 -= 1;
        ui.request_repaint();
    }
}
