//! Draws boards with Mazemind's sprites, in its own window or in a Bevy app of yours.
//!
//! Add [`BoardSpritesPlugin`], spawn a `Camera2d` at the origin, and give each
//! [`Board`](crate::ecs::Board) a [`Placement`]. `examples/sprites.rs` is a whole app. Pieces and
//! their effects are drawn, but not a game's marks and overlays, which the window paints with egui.

mod animation;
mod backdrop;
mod blending;
mod chunks;
mod effects;
mod pieces;
mod placement;
mod resting;
mod terrain;

use bevy::prelude::*;

pub use self::animation::{Animation, SpriteSystems};
pub(crate) use self::effects::Particle;
pub(crate) use self::pieces::{LARGEST_TEXTURE, on_screen};
pub use self::placement::Placement;
use crate::ecs::TerrainLimit;

/// Draws each board that has a [`Placement`] in the primary window. It needs
/// [`MazemindPlugin`](crate::MazemindPlugin) and Bevy's `DefaultPlugins`.
pub struct BoardSpritesPlugin;

impl Plugin for BoardSpritesPlugin {
    fn build(&self, app: &mut App) {
        let draw = (
            backdrop::paint_backdrops,
            pieces::draw_pieces,
            pieces::draw_particles,
        );
        let systems = (
            pieces::drop_unused_textures,
            backdrop::keep_backdrops,
            backdrop::follow_terrain.run_if(resource_exists::<TerrainLimit>),
            backdrop::sort_pieces,
            draw,
        );
        app.add_plugins(without_renderer)
            .register_required_components::<Particle, Sprite>()
            .init_resource::<pieces::Textures>()
            .add_systems(Update, systems.chain().in_set(SpriteSystems::Draw));
    }
}

/// The part that needs no window, which is all that the unit tests can run.
pub(crate) fn without_renderer(app: &mut App) {
    app.add_plugins((animation::plugin, effects::plugin));
}
