//! One sprite for all that is at rest on a large board, so that a frame costs what moves.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::sync_world::RenderEntity;

use super::pieces::{Drawn, Painter, covering, image};
use super::resting::RestingPieces;
use crate::ecs::{Appearance, Board, OnBoard};
use crate::scene::{PieceKind, Point};

/// A board of more cells has a backdrop. On a smaller one every piece keeps its own layer, so that
/// a disc can fall behind its frame.
const MOST_CELLS_AS_SPRITES: f32 = 2500.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Backdrops>();
}

/// By board.
#[derive(Resource, Default)]
pub struct Backdrops(EntityHashMap<Backdrop>);

struct Backdrop {
    board_size: Point,
    pieces: RestingPieces,
    sprite: Entity,
}

/// Gives each piece that has changed to its board's backdrop, or else a sprite of its own.
pub fn sort_pieces(
    mut backdrops: ResMut<Backdrops>,
    boards: Query<(Entity, &Board)>,
    changed: Query<(Entity, &Appearance, &OnBoard, Has<Sprite>), Changed<Appearance>>,
    mut removed: RemovedComponents<Appearance>,
    mut commands: Commands,
) {
    backdrops.follow(&boards, &mut commands);
    for entity in removed.read() {
        for (board, _) in &boards {
            if let Some(backdrop) = backdrops.0.get_mut(&board) {
                backdrop.pieces.remove(entity);
            }
        }
    }
    for (entity, appearance, on_board, has_sprite) in &changed {
        let piece = &appearance.now;
        // These would only go back and forth between the two.
        let is_actor = matches!(
            piece.id.kind,
            PieceKind::Avatar | PieceKind::Monster | PieceKind::Ghost
        );
        let is_resting = appearance.before == Some(*piece) && !is_actor;
        let mut backdrop = backdrops.0.get_mut(&on_board.0);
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

impl Backdrops {
    /// Keeps a backdrop for each large board, and no other.
    fn follow(&mut self, boards: &Query<(Entity, &Board)>, commands: &mut Commands) {
        let size_of = |board: &Board| board.position().picture().size();
        self.0.retain(|&entity, backdrop| {
            let is_wanted = boards
                .get(entity)
                .is_ok_and(|(_, board)| size_of(board) == backdrop.board_size);
            if !is_wanted {
                commands.entity(backdrop.sprite).despawn();
            }
            is_wanted
        });
        for (entity, board) in boards {
            let board_size = size_of(board);
            if board_size.x * board_size.y > MOST_CELLS_AS_SPRITES {
                self.0.entry(entity).or_insert_with(|| Backdrop {
                    board_size,
                    pieces: RestingPieces::new(board_size),
                    sprite: commands.spawn((Sprite::default(), BackdropOf(entity))).id(),
                });
            }
        }
    }
}

#[derive(Component)]
pub struct BackdropOf(Entity);

pub fn paint_backdrops(
    mut sprites: Query<(&BackdropOf, Drawn)>,
    mut backdrops: ResMut<Backdrops>,
    background: Res<ClearColor>,
    mut painter: Painter,
) {
    let background = background.to_srgba().to_u8_array_no_alpha();
    for (&BackdropOf(board), (mut sprite, mut transform, mut visibility)) in &mut sprites {
        let Some((placement, backdrop)) = painter.placement(board).zip(backdrops.0.get_mut(&board))
        else {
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
