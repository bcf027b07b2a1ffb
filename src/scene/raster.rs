//! Rasterises SVG, with the one font that ships in the binary.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};

use super::Art;

struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(epaint_default_fonts::HACK_REGULAR, 0))
    }
}

/// Parses SVG that the program itself holds or wrote.
pub(crate) fn parse_svg(svg: &str) -> usvg::Tree {
    let resolvers = usvg::Resolvers {
        font: &BuiltInFont,
        ..usvg::Resolvers::default()
    };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).expect("our own SVG is valid")
}

impl Art {
    /// The sprite stretched over this many pixels, with premultiplied alpha.
    pub(crate) fn rasterise(self, width: u32, height: u32) -> Pixmap {
        let mut pixmap = Pixmap::new(width.max(1), height.max(1)).expect("the size is not zero");
        let tree = parse_svg(self.0);
        let across = pixmap.width() as f32 / tree.size().width();
        let down = pixmap.height() as f32 / tree.size().height();
        resvg::render(
            &tree,
            Transform::from_scale(across, down),
            &mut pixmap.as_mut(),
        );
        pixmap
    }
}

/// Rounds down the largest scale that fits, in pixels per board unit. A whole number avoids seams
/// between tiles, but below 4 rounding would waste too much space.
pub(crate) fn crisp_scale(most: f32) -> f32 {
    if most >= 4.0 { most.floor() } else { most }
}
