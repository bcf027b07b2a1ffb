//! Pieces as sprites: tweens them, and gives each a texture of exactly its size on screen.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use rustc_hash::FxHashMap;

use super::effects::Leaving;
use crate::ecs::{Appearance, OnBoard};
use crate::gui::app::{Preferences, Screen, View};
use crate::gui::board::{Camera, Placement};
use crate::gui::playback::Playback;
use crate::scene::{Art, Ink, Point, Pose};

/// A sprite larger than this on screen is stretched from a texture of this size.
const LARGEST_TEXTURE: f32 = 1024.0;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Leaving, Sprite>()
        .init_resource::<Textures>()
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, paint_ground);
}

fn spawn_camera(mut commands: Commands) {
    // Sprites are rasterised smooth already, and multisampling is slow without a GPU.
    commands.spawn((Camera2d, Msaa::Off));
}

fn paint_ground(preferences: Res<Preferences>, mut ground: ResMut<ClearColor>) {
    let [red, green, blue] = Ink::Ground.rgb(preferences.theme);
    ground.0 = Color::srgb_u8(red, green, blue);
}

type Drawn = (
    &'static mut Sprite,
    &'static mut Transform,
    &'static mut Visibility,
);

pub fn place_pieces(
    mut pieces: Query<(&Appearance, &OnBoard, Drawn)>,
    playback: Playback,
    mut painter: Painter,
) {
    let sides = playback.sides();
    let motions: Vec<_> = sides.map(|side| (side.entity, side.motion)).collect();
    for (appearance, on_board, drawn) in &mut pieces {
        let board = on_board.0;
        let found = motions.iter().find(|(entity, _)| *entity == board);
        let motion = found.map_or(1.0, |(_, motion)| *motion);
        let pose = appearance.now.pose(appearance.before.as_ref(), motion);
        painter.draw(board, &pose, drawn);
    }
}

pub fn place_effects(mut effects: Query<(&Leaving, Drawn)>, mut painter: Painter) {
    for (leaving, drawn) in &mut effects {
        painter.draw(leaving.board, &leaving.pose(), drawn);
    }
}

#[derive(SystemParam)]
pub struct Painter<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    screen: Res<'w, Screen>,
    camera: Res<'w, Camera>,
    textures: ResMut<'w, Textures>,
    images: ResMut<'w, Assets<Image>>,
}

impl Painter<'_, '_> {
    fn draw(
        &mut self,
        board: Entity,
        pose: &Pose,
        (mut sprite, mut transform, mut visibility): (Mut<Sprite>, Mut<Transform>, Mut<Visibility>),
    ) {
        let is_watched = self.screen.view() == View::Watch;
        let Some(placement) = self.camera.placement(board).filter(|_| is_watched) else {
            visibility.set_if_neq(Visibility::Hidden);
            return;
        };
        // A zoomed board is cut off at the edge of its room, so that it never covers its neighbour.
        let room = Rect::from_corners(vector(placement.room.0), vector(placement.room.1));
        let (whole, size) = on_screen(pose, placement);
        let seen = whole.intersect(room);
        if seen.is_empty() {
            visibility.set_if_neq(Visibility::Hidden);
            return;
        }
        visibility.set_if_neq(Visibility::Visible);

        transform.set_if_neq(covering(seen, pose.layer.into(), &self.window));

        let texels = size.clamp(Vec2::ONE, Vec2::splat(LARGEST_TEXTURE));
        self.textures.keep_only(placement.scale);
        let image = self
            .textures
            .get(pose.art, texels.as_uvec2(), &mut self.images);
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
    let units_a_pixel = window.scale_factor().recip();
    let centre = (pixels.center() - middle) * units_a_pixel;
    let scale = (pixels.size() * units_a_pixel).extend(1.0);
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

pub fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}

/// The pixels that a pose covers, and the size of its sprite before any shrinking.
fn on_screen(pose: &Pose, placement: Placement) -> (Rect, Vec2) {
    let exact = vector(pose.size) * placement.scale;
    // On whole pixels a sprite stays sharp, and tiles meet without a seam.
    let corner = (vector(placement.pixel(pose.centre)) - exact / 2.0).round();
    let size = exact.ceil();
    let covered = Rect::from_center_size(corner + size / 2.0, size * pose.scale);
    (covered, size)
}

/// The textures for the present zoom.
#[derive(Resource, Default)]
struct Textures {
    scale: f32,
    by_size: FxHashMap<(Art, UVec2), Handle<Image>>,
}

impl Textures {
    fn keep_only(&mut self, scale: f32) {
        if self.scale != scale {
            self.scale = scale;
            self.by_size.clear();
        }
    }

    fn get(&mut self, art: Art, size: UVec2, images: &mut Assets<Image>) -> &Handle<Image> {
        self.by_size.entry((art, size)).or_insert_with(|| {
            images.add(image(
                size,
                art.rasterise(size.x, size.y).take_demultiplied(),
            ))
        })
    }
}
