//! The centre of the Watch tab: the boards with their overlays, the legend, and the mouse on them.

mod camera;
mod hotspots;
pub mod legend;
pub mod panel;
mod poking;
mod status;

use bevy::prelude::App;

pub use self::camera::{Camera, Placement};
use self::hotspots::Hotspots;
use self::legend::Legend;
use self::poking::Poking;

pub fn plugin(app: &mut App) {
    app.add_plugins(camera::plugin)
        .init_resource::<Legend>()
        .init_resource::<Hotspots>()
        .init_resource::<Poking>();
}
