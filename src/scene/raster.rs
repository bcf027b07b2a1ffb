//! Rasterises SVG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::Art;
use super::fonts::loaded_fonts;

/// Parses SVG that the program itself holds or wrote.
pub(crate) fn parse_svg(svg: &str) -> usvg::Tree {
    let options = usvg::Options {
        font_resolver: loaded_fonts(),
        ..usvg::Options::default()
    };
    usvg::Tree::from_str(svg, &options).expect("our own SVG is valid")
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

/// Source-over blending of two pixels with premultiplied alpha.
#[inline]
pub(crate) fn blended(over: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    // Two channels share each multiplication, and with no branch a loop of these is vectorised.
    const ALTERNATE_BYTES: u32 = 0x00FF_00FF;
    let (over, under) = (u32::from_le_bytes(over), u32::from_le_bytes(under));
    let showing = 256 - (over >> 24);
    let red_blue = (((under & ALTERNATE_BYTES) * showing) >> 8) & ALTERNATE_BYTES;
    let green_alpha = (((under >> 8) & ALTERNATE_BYTES) * showing) & !ALTERNATE_BYTES;
    over.wrapping_add(red_blue | green_alpha).to_le_bytes()
}

/// Rounds down the largest scale that fits, in pixels per board unit. A whole number avoids seams
/// between tiles, but below 4 rounding would waste too much space.
pub(crate) fn crisp_scale(most: f32) -> f32 {
    if most >= 4.0 { most.floor() } else { most }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_keeps_an_opaque_pixel_opaque_and_never_carries_between_channels() {
        for alpha in 0..=u8::MAX {
            let white = blended([alpha; 4], [u8::MAX; 4]);
            assert_eq!(white, [u8::MAX; 4], "{alpha}");
        }
        assert_eq!(blended([0; 4], [1, 2, 3, 255]), [1, 2, 3, 255]);
        assert_eq!(
            blended([0, 0, 0, 128], [200, 100, 0, 255]),
            [100, 50, 0, 255]
        );
    }
}
