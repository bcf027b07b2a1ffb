//! One sprite for all the resting pieces of a large board, so that only moving pieces cost time.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::sync_world::RenderEntity;

use super::pieces::{Drawn, Painter, covering, image};
use super::resting::RestingPieces;
use super::terrain::Terrain;
use crate::ecs::{Appearance, Board, OnBoard, TerrainLimit};
use crate::scene::Point;

/// A larger board gets a backdrop. A smaller one does not, since a backdrop lies under every
/// sprite, and a Connect Four disc must fall behind its frame.
const MOST_CELLS_AS_SPRITES: f32 = 2500.0;

/// On a sprite that shows all the resting pieces of a large board.
#[derive(Component)]
#[require(Sprite)]
pub struct Backdrop {
    board: Entity,
    board_size: Point,
    pieces: RestingPieces,
}

/// Keeps a backdrop for each large board, and no other.
pub fn keep_backdrops(
    boards: Query<(Entity, &Board)>,
    backdrops: Query<(Entity, &Backdrop)>,
    mut commands: Commands,
) {
    let sizes = boards
        .iter()
        .map(|(entity, board)| (entity, board.position().picture().size()));
    let mut missing =
        Vec::from_iter(sizes.filter(|(_, size)| size.x * size.y > MOST_CELLS_AS_SPRITES));
    for (entity, backdrop) in &backdrops {
        let own = (backdrop.board, backdrop.board_size);
        if !missing.contains(&own) {
            commands.entity(entity).despawn();
        }
        missing.retain(|wanted| *wanted != own);
    }
    for (board, board_size) in missing {
        commands.spawn(Backdrop {
            board,
            board_size,
            pieces: RestingPieces::new(board_size),
        });
    }
}

/// Gives each backdrop the terrain that has no entities. Boards with the same level share it.
pub fn follow_terrain(
    mut backdrops: Query<&mut Backdrop>,
    boards: Query<&Board>,
    limit: Res<TerrainLimit>,
) {
    let mut known = Vec::from_iter(
        backdrops
            .iter()
            .filter_map(|backdrop| backdrop.pieces.terrain().cloned()),
    );
    for mut backdrop in &mut backdrops {
        let board = boards.get(backdrop.board).ok();
        let Some(position) = board
            .filter(|board| limit.is_exceeded_by(board))
            .map(Board::position)
        else {
            continue;
        };
        let is_current = |terrain: &Arc<Terrain>| terrain.is_of(position);
        if !backdrop.pieces.terrain().is_some_and(is_current) {
            let shared = known.iter().find(|terrain| is_current(terrain)).cloned();
            let terrain = shared.unwrap_or_else(|| Arc::new(Terrain::new(position)));
            known.push(terrain.clone());
            backdrop.pieces.set_terrain(terrain);
        }
    }
}

/// Puts each piece that has changed into its board's backdrop, or else gives it a sprite.
pub fn sort_pieces(
    mut backdrops: Query<&mut Backdrop>,
    changed: Query<(Entity, &Appearance, &OnBoard, Has<Sprite>), Changed<Appearance>>,
    mut removed: RemovedComponents<Appearance>,
    mut commands: Commands,
) {
    let mut backdrops = Vec::from_iter(&mut backdrops);
    for entity in removed.read() {
        for backdrop in &mut backdrops {
            backdrop.pieces.remove(entity);
        }
    }
    for (entity, appearance, &OnBoard(board), has_sprite) in &changed {
        let piece = &appearance.now;
        // Actors move so often that adding them to the backdrop would only waste time.
        let is_resting = appearance.before == Some(*piece) && !piece.id.kind.is_actor();
        let mut backdrop = backdrops
            .iter_mut()
            .find(|backdrop| backdrop.board == board);
        if let Some(backdrop) = &mut backdrop {
            backdrop.pieces.remove(entity);
        }
        if let Some(backdrop) = backdrop.filter(|_| is_resting) {
            backdrop.pieces.insert(entity, piece);
            if has_sprite {
                // This despawns the sprite's copy in the render world. If the link to that copy
                // stayed, Bevy would panic when the piece next gets a sprite.
                commands
                    .entity(entity)
                    .remove_with_requires::<(Sprite, RenderEntity)>();
            }
        } else if !has_sprite {
            commands.entity(entity).insert(Sprite::default());
        }
    }
}

pub fn paint_backdrops(
    mut backdrops: Query<(&mut Backdrop, Drawn)>,
    background: Res<ClearColor>,
    mut painter: Painter,
) {
    let background = background.to_srgba().to_u8_array_no_alpha();
    for (mut backdrop, (mut sprite, mut transform, mut visibility)) in &mut backdrops {
        let Some(placement) = painter.placement(backdrop.board) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let clip = placement.clip.as_irect();
        visibility.set_if_neq(Visibility::Visible);
        transform.set_if_neq(covering(clip.as_rect(), -1.0, &painter.window));
        if let Some(pixels) = backdrop.pieces.paint(placement, background) {
            sprite.image = painter
                .images
                .add(image(clip.size().as_uvec2(), pixels.to_vec()));
            sprite.custom_size = Some(Vec2::ONE);
        }
    }
}
