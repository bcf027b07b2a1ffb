//! The actors, drawn again above the overlays' shapes. egui draws those over all of Bevy's sprites.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, Local, Or, Query, With};
use egui::{Painter, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use crate::ecs::{Appearance, Avatar, Ghost, Monster, OnBoard};
use crate::gui::sprites::{Animation, LARGEST_TEXTURE, Placement, on_screen};
use crate::gui::widgets::ArtTextures;

type IsActor = Or<(With<Avatar>, With<Monster>, With<Ghost>)>;

#[derive(SystemParam)]
pub struct Actors<'w, 's> {
    pieces: Query<'w, 's, (&'static Appearance, &'static OnBoard), IsActor>,
    boards: Query<'w, 's, (&'static Animation, &'static Placement)>,
    textures: Local<'s, ArtTextures>,
}

impl Actors<'_, '_> {
    pub fn paint(&mut self, painter: &Painter, board: Entity) {
        let Ok((animation, &placement)) = self.boards.get(board) else {
            return;
        };
        let poses = self
            .pieces
            .iter()
            .filter(|(_, on)| on.0 == board)
            .map(|(piece, _)| piece.now.pose(piece.before.as_ref(), animation.progress));
        for pose in poses.sorted_by_key(|pose| pose.layer) {
            let (covered, size) = on_screen(&pose, placement);
            let corners = [covered.min, covered.max].map(|corner| pos2(corner.x, corner.y));
            let rect = Rect::from(corners) / painter.pixels_per_point();
            if painter.clip_rect().intersects(rect) {
                let pixels = vec2(size.x, size.y).min(Vec2::splat(LARGEST_TEXTURE));
                self.textures.paint(painter, pose.art, pixels, rect);
            }
        }
    }
}
