//! Frames are drawn on input and on request, so a window in which nothing moves is idle.

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::commands::CommandHandled;
use super::root_ui::RootUi;
use crate::gui::playback::{Playback, Preparation};
use crate::gui::sprites::Particle;

/// A change takes a few frames to reach the screen whole: boards, sprites and dialogs' sizes each
/// lag one.
const FRAMES_TO_SETTLE: u8 = 4;

pub fn plugin(app: &mut App) {
    app.insert_resource(FramesOwed(FRAMES_TO_SETTLE))
        .add_message::<WindowEvent>()
        .add_systems(Update, wake_at_resize)
        .add_observer(wake);
}

#[derive(Resource)]
pub struct FramesOwed(u8);

fn wake(_: On<CommandHandled>, mut owed: ResMut<FramesOwed>) {
    owed.0 = FRAMES_TO_SETTLE;
}

/// egui gets no event for a new size, and learns of it from the camera, one frame later.
fn wake_at_resize(mut events: MessageReader<WindowEvent>, mut owed: ResMut<FramesOwed>) {
    for event in events.read() {
        if let WindowEvent::WindowResized(_) | WindowEvent::WindowScaleFactorChanged(_) = event {
            owed.0 = FRAMES_TO_SETTLE;
        }
    }
}

pub fn ask_for_frames(
    mut root: ResMut<RootUi>,
    mut owed: ResMut<FramesOwed>,
    playback: Playback,
    preparation: Res<Preparation>,
    particles: Query<(), With<Particle>>,
) {
    let ui = root.get();
    let is_busy = playback.is_busy() || preparation.is_under_way() || !particles.is_empty();
    if is_busy || ui.input(|input| !input.events.is_empty()) {
        owed.0 = FRAMES_TO_SETTLE;
    }
    if owed.0 > 0 {
        owed.0 -= 1;
        ui.request_repaint();
    }
}
