//! The Bevy plugin: the ECS core, with the phases of every built-in game that has its own.

use bevy::prelude::*;

use super::{board, messages, phases, schedule, thinking, tick};
use crate::games;

/// Plays games in an ECS world. It needs no window, and `MinimalPlugins` is enough for it.
///
/// Spawn a [`Board`](super::Board) and it gets an entity for each of its pieces. The [`ecs`](super) module
/// lists the components and the messages, and `examples/embed.rs` is a whole app.
pub struct MazemindPlugin;

impl Plugin for MazemindPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            schedule::plugin,
            messages::plugin,
            board::plugin,
            tick::plugin,
            phases::plugin,
            thinking::plugin,
            games::cave::ecs::plugin,
            games::boulders::ecs::plugin,
            games::pacman::ecs::plugin,
            games::berkeley::ecs::plugin,
        ));
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
