//! Pieces as sprites: interpolates them between ticks, and gives each a texture of exactly its size
//! on screen.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::PrimaryWindow;
use rustc_hash::FxHashMap;

use super::animation::Animation;
use super::blending::adapt_to_dark_board;
use super::effects::Particle;
use super::placement::{Placement, vector};
use crate::ecs::{Appearance, Board, OnBoard};
use crate::scene::{Art, Pose, Theme};

/// A sprite larger than this on screen is stretched from a texture of this size.
pub const LARGEST_TEXTURE: f32 = 1024.0;

pub type Drawn = (
    &'static mut Sprite,
    &'static mut Transform,
    &'static mut Visibility,
);

pub fn draw_pieces(mut pieces: Query<(&Appearance, &OnBoard, Drawn)>, mut painter: Painter) {
    for (appearance, &OnBoard(board), drawn) in &mut pieces {
        let animation = painter.boards.get(board).map(|(_, animation)| animation);
        let progress = animation.map_or(1.0, |animation| animation.progress);
        let pose = appearance.now.pose(appearance.before.as_ref(), progress);
        painter.draw(board, &pose, drawn);
    }
}

pub fn draw_particles(
    mut particles: Query<(&Particle, Drawn)>,
    background: Res<ClearColor>,
    mut painter: Painter,
) {
    for (particle, drawn) in &mut particles {
        let Ok((board, _)) = painter.boards.get(particle.board) else {
            continue;
        };
        let look = board.run().setup().game.look;
        let theme = look.board_theme(Theme::light_if(background.luminance() >= 0.5));
        let corner = painter
            .placement(particle.board)
            .map(Placement::view_corner);
        painter.draw(
            particle.board,
            &particle.pose(corner.unwrap_or_default(), theme),
            drawn,
        );
    }
}

#[derive(SystemParam)]
pub struct Painter<'w, 's> {
    pub window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    pub images: ResMut<'w, Assets<Image>>,
    textures: ResMut<'w, Textures>,
    boards: Query<'w, 's, (&'static Board, &'static Animation)>,
    placements: Query<'w, 's, (&'static Placement, &'static Visibility), Without<Sprite>>,
}

impl Painter<'_, '_> {
    /// Where the board is drawn, unless it is not.
    pub fn placement(&self, board: Entity) -> Option<Placement> {
        let (placement, visibility) = self.placements.get(board).ok()?;
        (visibility != Visibility::Hidden && !placement.clip.is_empty()).then_some(*placement)
    }

    fn draw(
        &mut self,
        board: Entity,
        pose: &Pose,
        (mut sprite, mut transform, mut visibility): (Mut<Sprite>, Mut<Transform>, Mut<Visibility>),
    ) {
        let Some(placement) = self.placement(board) else {
            visibility.set_if_neq(Visibility::Hidden);
            return;
        };
        let (whole, size) = on_screen(pose, placement);
        let seen = whole.intersect(placement.clip);
        if seen.is_empty() {
            visibility.set_if_neq(Visibility::Hidden);
            return;
        }
        visibility.set_if_neq(Visibility::Visible);
        transform.set_if_neq(covering(seen, pose.layer.into(), &self.window));

        let texels = size.clamp(Vec2::ONE, Vec2::splat(LARGEST_TEXTURE));
        let is_dark = |(board, _): (&Board, _)| board.run().setup().game.look.has_dark_board;
        let key = (
            pose.art,
            texels.as_uvec2(),
            self.boards.get(board).is_ok_and(is_dark),
        );
        let image = self.textures.get(key, &mut self.images);
        let texel = |pixel: Vec2| (pixel - whole.min) / whole.size() * texels;
        let rect = (seen != whole).then(|| Rect::from_corners(texel(seen.min), texel(seen.max)));
        let color = Color::WHITE.with_alpha(pose.opacity);
        if sprite.image != *image || sprite.color != color || sprite.rect != rect {
            *sprite = Sprite {
                image: image.clone(),
                color,
                rect,
                custom_size: Some(Vec2::ONE),
                ..default()
            };
        }
    }
}

/// Stretches a sprite of unit size over these pixels of the window.
pub fn covering(pixels: Rect, depth: f32, window: &Window) -> Transform {
    let middle = window.physical_size().as_vec2() / 2.0;
    let units_per_pixel = window.scale_factor().recip();
    let centre = (pixels.center() - middle) * units_per_pixel;
    let scale = (pixels.size() * units_per_pixel).extend(1.0);
    Transform::from_xyz(centre.x, -centre.y, depth).with_scale(scale)
}

pub fn image(size: UVec2, pixels: Vec<u8>) -> Image {
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    Image::new(
        extent,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// The pixels that a pose covers, and the size of its sprite before any shrinking.
pub fn on_screen(pose: &Pose, placement: Placement) -> (Rect, Vec2) {
    let exact = vector(pose.size) * placement.scale;
    // On whole pixels a sprite stays sharp, and tiles meet without a seam.
    let corner = (placement.pixel(pose.centre) - exact / 2.0).round();
    let size = exact.ceil();
    let covered = Rect::from_center_size(corner + size / 2.0, size * pose.scale);
    (covered, size)
}

/// Each piece of art, rasterised at each size that it is drawn at.
#[derive(Resource, Default)]
pub struct Textures {
    /// The scale of each board when the cache was last emptied.
    scales: Vec<f32>,
    by_size: FxHashMap<TextureKey, Handle<Image>>,
}

/// The art, its size, and whether it lies on a dark board.
type TextureKey = (Art, UVec2, bool);

/// Without this, zooming would leave textures of every size behind.
pub fn drop_unused_textures(mut textures: ResMut<Textures>, placements: Query<&Placement>) {
    let scales = Vec::from_iter(placements.iter().map(|placement| placement.scale));
    // The boards of a restart get their placements a frame late, and then need the same textures.
    if !scales.is_empty() && scales != textures.scales {
        textures.scales = scales;
        // The largest have one size at any zoom, and take longest to make.
        textures
            .by_size
            .retain(|(_, size, _), _| size.min_element() == LARGEST_TEXTURE as u32);
    }
}

impl Textures {
    fn get(&mut self, key: TextureKey, images: &mut Assets<Image>) -> &Handle<Image> {
        let (art, size, is_on_dark_board) = key;
        self.by_size.entry(key).or_insert_with(|| {
            let mut pixels = art.rasterise(size.x, size.y).take_demultiplied();
            if is_on_dark_board {
                adapt_to_dark_board(pixels.as_chunks_mut().0);
            }
            images.add(image(size, pixels))
        })
    }
}
