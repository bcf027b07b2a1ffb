//! Draws the boards' pieces. Each is a sprite, except that on a large board all those at rest are
//! painted into one picture of the part that is in view.

mod backdrop;
pub mod effects;
mod pieces;
mod resting;

use bevy::prelude::*;

pub use self::effects::{EffectSystems, Leaving};

pub fn plugin(app: &mut App) {
    let systems = (
        backdrop::sort_pieces,
        (
            backdrop::paint_backdrops,
            pieces::place_pieces,
            pieces::place_effects,
        ),
    );
    app.add_plugins((pieces::plugin, backdrop::plugin))
        .add_systems(Update, systems.chain().after(EffectSystems));
}
