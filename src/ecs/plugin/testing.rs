//! What the tests of an ECS world share.

use bevy::prelude::*;

use super::MazemindPlugin;
use crate::ecs::Board;
use crate::run::Run;

pub fn app_with(run: Run) -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, MazemindPlugin));
    let board = app.world_mut().spawn(Board::new(run)).id();
    app.update();
    (app, board)
}

pub fn send(app: &mut App, message: impl Message) {
    app.world_mut().write_message(message);
    app.update();
}

pub fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut()
        .resource_mut::<Messages<M>>()
        .drain()
        .collect()
}
