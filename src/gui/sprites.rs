//! Draws the world's entities: tweens them, and gives each a texture of exactly its size on screen.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use rustc_hash::FxHashMap;

use super::panels::Placement;
use super::world::{Board, Leaving, OnBoard, Thing, WorldSystems};
use super::{Desk, frame_seconds};
use crate::scene::{Art, Ink, Point, Pose};

/// A sprite larger than this on screen is stretched from a texture of this size.
const LARGEST_TEXTURE: f32 = 1024.0;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Thing, Sprite>()
        .init_resource::<Textures>()
        .add_systems(Startup, spawn_camera)
        .add_systems(
            Update,
            (paint_ground, age_effects, place_sprites)
                .chain()
                .after(WorldSystems),
        );
}

/// The textures for the present zoom.
#[derive(Resource, Default)]
struct Textures {
    scale: f32,
    by_size: FxHashMap<(Art, u32, u32), Handle<Image>>,
}

fn spawn_camera(mut commands: Commands) {
    // Sprites are rasterised smooth already, and multisampling is slow without a GPU.
    commands.spawn((Camera2d, Msaa::Off));
}

fn paint_ground(desk: Res<Desk>, mut ground: ResMut<ClearColor>) {
    let [red, green, blue] = Ink::Ground.rgb(desk.preferences.theme);
    ground.0 = Color::srgb_u8(red, green, blue);
}

/// Runs the effects of pieces that are leaving, and hands their sparks to the stage.
fn age_effects(
    mut desk: ResMut<Desk>,
    time: Res<Time<Real>>,
    boards: Query<&Board>,
    mut leavers: Query<(Entity, &Thing, &OnBoard, &mut Leaving)>,
    mut commands: Commands,
) {
    let pace = desk.session.setup().game.look.pace;
    let ticks = frame_seconds(&time) * desk.session.ticks_per_second();
    desk.stage.sparks.clear();
    for (entity, thing, on_board, mut leaving) in &mut leavers {
        leaving.age_in_ticks += ticks;
        let progress = thing.now.leaving_progress(leaving.age_in_ticks, pace);
        if progress >= 1.0 {
            commands.entity(entity).despawn();
        } else if let Ok(board) = boards.get(on_board.0) {
            desk.stage
                .sparks
                .push((board.lane, thing.now.sparks(progress)));
        }
    }
}

type Drawn = (
    &'static mut Sprite,
    &'static mut Transform,
    &'static mut Visibility,
);

fn place_sprites(
    desk: Res<Desk>,
    window: Single<&Window>,
    boards: Query<(Entity, &Board)>,
    mut things: Query<(&Thing, &OnBoard, Option<&Leaving>, Drawn)>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
) {
    let session = &desk.session;
    let pace = session.setup().game.look.pace;
    let shown = |(entity, board): (Entity, &Board)| {
        let lane = session.lanes().iter().find(|lane| lane.id == board.lane)?;
        Some((
            entity,
            desk.stage.placement(lane.id)?,
            session.motion(lane).unwrap_or(1.0),
        ))
    };
    let shown: Vec<_> = boards.iter().filter_map(shown).collect();
    let middle = window.physical_size().as_vec2() / 2.0;
    let units_a_pixel = window.scale_factor().recip();
    for (thing, on_board, leaving, (mut sprite, mut transform, mut visibility)) in &mut things {
        let placed = shown
            .iter()
            .find(|(board, ..)| *board == on_board.0)
            .and_then(|&(_, placement, motion)| {
                let pose = match leaving {
                    Some(leaving) => thing
                        .now
                        .leaving_pose(thing.now.leaving_progress(leaving.age_in_ticks, pace)),
                    None => thing.now.pose(thing.before.as_ref(), motion),
                };
                let (whole, size) = on_screen(&pose, placement);
                let seen = whole.intersect(Rect::from_corners(
                    vector(placement.room.0),
                    vector(placement.room.1),
                ));
                (!seen.is_empty()).then(|| {
                    (
                        pose,
                        whole,
                        seen,
                        textures.get(pose.art, size, placement.scale, &mut images),
                    )
                })
            });
        visibility.set_if_neq(if placed.is_some() {
            Visibility::Visible
        } else {
            Visibility::Hidden
        });
        let Some((pose, whole, seen, (image, texels))) = placed else {
            continue;
        };
        let centre = (seen.center() - middle) * units_a_pixel;
        let scale = (seen.size() * units_a_pixel).extend(1.0);
        transform.set_if_neq(
            Transform::from_xyz(centre.x, -centre.y, pose.layer.into()).with_scale(scale),
        );
        // A zoomed board is cut off at the edge of its room, so that it never covers its neighbour.
        let texel = |pixel: Vec2| (pixel - whole.min) / whole.size() * texels;
        let rect = (seen != whole).then(|| Rect::from_corners(texel(seen.min), texel(seen.max)));
        let color = Color::WHITE.with_alpha(pose.opacity);
        if sprite.image != image || sprite.color != color || sprite.rect != rect {
            *sprite = Sprite {
                image,
                color,
                rect,
                custom_size: Some(Vec2::ONE),
                ..default()
            };
        }
    }
}

fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}

/// The pixels that a pose covers, and the size of its sprite before any shrinking.
fn on_screen(pose: &Pose, placement: Placement) -> (Rect, Vec2) {
    let exact = vector(pose.size) * placement.scale;
    // On whole pixels a sprite stays sharp, and tiles meet without a seam.
    let (corner, size) = (
        (vector(placement.pixel(pose.centre)) - exact / 2.0).round(),
        exact.ceil(),
    );
    (
        Rect::from_center_size(corner + size / 2.0, size * pose.scale),
        size,
    )
}

impl Textures {
    /// The texture for `art` at `size` pixels, and its own size.
    fn get(
        &mut self,
        art: Art,
        size: Vec2,
        scale: f32,
        images: &mut Assets<Image>,
    ) -> (Handle<Image>, Vec2) {
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.by_size.clear();
        }
        let (width, height) = (
            size.x.clamp(1.0, LARGEST_TEXTURE) as u32,
            size.y.clamp(1.0, LARGEST_TEXTURE) as u32,
        );
        let image = self.by_size.entry((art, width, height)).or_insert_with(|| {
            let pixels = art.rasterise(width, height).take_demultiplied();
            let extent = Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            };
            let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
            images.add(Image::new(
                extent,
                TextureDimension::D2,
                pixels,
                format,
                usage,
            ))
        });
        (image.clone(), UVec2::new(width, height).as_vec2())
    }
}
