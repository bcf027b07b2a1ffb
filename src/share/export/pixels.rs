//! Copying and blending whole pixels. This is several times as fast as `Pixmap::draw_pixmap`, which
//! can also scale.

use resvg::tiny_skia::{Color, Pixmap};

use super::area::Area;
use crate::scene::{Ink, Theme};

pub fn transparent(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("the layout limits the size")
}

pub fn background(width: u32, height: u32, theme: Theme) -> Pixmap {
    let [red, green, blue] = Ink::Ground.rgb(theme);
    let mut pixmap = transparent(width, height);
    pixmap.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    pixmap
}

/// Replaces the pixels of `onto` with `picture`, whose top left corner goes at `x`, `y`.
pub fn copy(onto: &mut Pixmap, picture: &Pixmap, x: i32, y: i32) {
    for_shared_rows(onto, picture, x, y, <[u8]>::copy_from_slice);
}

/// The same with source-over blending. Pixmaps have premultiplied alpha.
pub fn blend(onto: &mut Pixmap, picture: &Pixmap, x: i32, y: i32) {
    for_shared_rows(onto, picture, x, y, |under, over| {
        let (under, over) = (under.as_chunks_mut::<4>().0, over.as_chunks::<4>().0);
        for (under, over) in under.iter_mut().zip(over) {
            match over[3] {
                0 => {}
                u8::MAX => *under = *over,
                alpha => {
                    let showing = u16::from(u8::MAX - alpha);
                    for (under, over) in under.iter_mut().zip(over) {
                        let rest = (u16::from(*under) * showing + 127) / 255;
                        *under = over.saturating_add(rest as u8);
                    }
                }
            }
        }
    });
}

/// Calls `combine` with the bytes of each row where the two overlap.
#[inline]
fn for_shared_rows(
    onto: &mut Pixmap,
    picture: &Pixmap,
    x: i32,
    y: i32,
    combine: impl Fn(&mut [u8], &[u8]),
) {
    let Some(shared) = Area::of(picture).moved(x, y).intersection(Area::of(onto)) else {
        return;
    };
    let bytes = |width: u32, left: i32, row: i32| {
        let first = 4 * (row as usize * width as usize + left as usize);
        first..first + 4 * shared.width() as usize
    };
    for row in shared.top..shared.bottom {
        let under = bytes(onto.width(), shared.left, row);
        let over = bytes(picture.width(), shared.left - x, row - y);
        combine(&mut onto.data_mut()[under], &picture.data()[over]);
    }
}
