//! The centre of the Watch tab: the boards with their overlays, the legend, and the mouse on them.

mod actors;
mod camera;
mod drawing;
mod hotspots;
pub mod legend;
pub mod panel;
mod poking;
mod status;
pub mod touch_pad;

use bevy::prelude::*;

pub use self::camera::{Camera, CameraCommand};
use self::legend::Legend;
use self::poking::Poking;
use self::touch_pad::TouchPad;
use crate::ecs::TerrainLimit;
use crate::gui::app::{Screen, Tab};
use crate::gui::playback::{Playback, PlaybackSystems, SPEEDS};
use crate::gui::sprites::{Animation, SpriteSystems};

/// Room for a map of 256 x 256 and a border, so that only a large maze is past it.
const TERRAIN_LIMIT: TerrainLimit = TerrainLimit {
    cells: 300.0 * 300.0,
};

pub fn plugin(app: &mut App) {
    let animate = animate_boards
        .after(PlaybackSystems)
        .after(SpriteSystems::Animate)
        .before(SpriteSystems::Draw);
    app.add_systems(Update, animate)
        .add_plugins(camera::plugin)
        .insert_resource(TERRAIN_LIMIT)
        .init_resource::<Legend>()
        .init_resource::<Poking>()
        .init_resource::<TouchPad>();
}

/// The boards move in lockstep by the playback's clock, and are drawn only in the Watch tab.
fn animate_boards(
    mut boards: Query<(&mut Animation, &mut Visibility)>,
    playback: Playback,
    screen: Res<Screen>,
) {
    for side in playback.sides() {
        if let Ok((mut animation, mut visibility)) = boards.get_mut(side.entity) {
            animation.speed = SPEEDS[playback.speed()].0;
            animation.progress = side.motion;
            let is_watched = screen.tab() == Tab::Watch;
            visibility.set_if_neq(if is_watched {
                Visibility::Visible
            } else {
                Visibility::Hidden
            });
        }
    }
}
