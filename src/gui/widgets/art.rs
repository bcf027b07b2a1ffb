//! Sprites that egui draws.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2};
use rustc_hash::FxHashMap;

use crate::scene::Art;

/// Each piece of art, rasterised at each size that it is drawn at.
#[derive(Default)]
pub struct ArtTextures {
    textures: FxHashMap<(Art, [u32; 2]), TextureHandle>,
    pixels_held: u32,
}

impl ArtTextures {
    /// Stretches a texture of this many `pixels` over `rect`.
    pub fn paint(&mut self, painter: &Painter, art: Art, pixels: Vec2, rect: Rect) {
        // Each size of the window and each zoom adds a set, so they are dropped now and then.
        const MOST_PIXELS: u32 = 16_000_000;
        let (width, height) = (pixels.x as u32, pixels.y as u32);
        let key = (art, [width, height]);
        if !self.textures.contains_key(&key) && self.pixels_held > MOST_PIXELS {
            *self = Self::default();
        }
        let texture = self.textures.entry(key).or_insert_with(|| {
            self.pixels_held += width * height;
            let sprite = art.rasterise(width, height);
            let size = [sprite.width() as usize, sprite.height() as usize];
            let image = ColorImage::from_rgba_premultiplied(size, sprite.data());
            painter
                .ctx()
                .load_texture("piece", image, TextureOptions::LINEAR)
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture.id(), rect, whole, Color32::WHITE);
    }
}
