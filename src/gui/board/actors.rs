//! The actors, drawn again above the overlays' shapes. egui draws those over all of Bevy's sprites.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Or, Query, With};
use egui::{Painter, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use crate::ecs::{Appearance, Avatar, Ghost, Monster, OnBoard};
use crate::gui::playback::Side;
use crate::gui::sprites::{LARGEST_TEXTURE, Placement, on_screen};
use crate::gui::widgets::ArtTextures;
use crate::scene::{PieceKind, Point, Pose};

type IsActor = Or<(With<Avatar>, With<Monster>, With<Ghost>)>;

#[derive(SystemParam)]
pub struct Actors<'w, 's> {
    pieces: Query<'w, 's, (&'static Appearance, &'static OnBoard), IsActor>,
    pub textures: Local<'s, ArtTextures>,
}

impl Actors<'_, '_> {
    fn poses(&self, side: Side) -> impl Iterator<Item = (PieceKind, Pose)> {
        let own = self
            .pieces
            .iter()
            .filter(move |(_, on)| on.0 == side.entity);
        own.map(move |(piece, _)| {
            (
                piece.now.id.kind,
                piece.now.pose(piece.before.as_ref(), side.motion),
            )
        })
    }

    /// Where the avatar is drawn now.
    pub fn avatar(&self, side: Side) -> Option<Point> {
        let (_, pose) = self
            .poses(side)
            .find(|(kind, _)| *kind == PieceKind::Avatar)?;
        Some(pose.centre)
    }

    pub fn paint(&mut self, painter: &Painter, side: Side, placement: Placement) {
        for pose in self
            .poses(side)
            .map(|(_, pose)| pose)
            .sorted_by_key(|pose| pose.layer)
        {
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
