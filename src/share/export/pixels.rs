//! Copying and blending whole pixels. This is several times as fast as `Pixmap::draw_pixmap`, which
//! can also scale.

use resvg::tiny_skia::Pixmap;

use super::area::Area;
use crate::scene::blended;

pub type Rgba = [u8; 4];

pub fn transparent(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("the layout limits the size")
}

/// The indices of the pixels of row `y` that lie in `part`, in a picture of this width.
pub fn row(width: u32, part: Area, y: i32) -> std::ops::Range<usize> {
    let first = y as usize * width as usize + part.left as usize;
    first..first + part.width() as usize
}

pub fn fill(onto: &mut Pixmap, part: Area, colour: Rgba) {
    let width = onto.width();
    for y in part.top..part.bottom {
        onto.data_mut().as_chunks_mut().0[row(width, part, y)].fill(colour);
    }
}

/// Replaces the pixels of `onto` within `clip` with `picture`, whose top left corner goes at `x`, `y`.
pub fn copy(onto: &mut Pixmap, picture: &Pixmap, x: i32, y: i32, clip: Area) {
    for_shared_rows(onto, picture, (x, y), clip, <[Rgba]>::copy_from_slice);
}

/// The same with source-over blending.
pub fn blend(onto: &mut Pixmap, picture: &Pixmap, x: i32, y: i32, clip: Area) {
    for_shared_rows(onto, picture, (x, y), clip, |under, over| {
        for (under, over) in under.iter_mut().zip(over) {
            *under = blended(*over, *under);
        }
    });
}

/// Makes `mixed` the picture that is `share` of the way from `from` to `to`. All have one size.
pub fn dissolve(mixed: &mut Pixmap, from: &Pixmap, to: &Pixmap, share: f32) {
    let weight = (share * 256.0) as u16;
    for (mixed, from, to) in itertools::izip!(mixed.data_mut(), from.data(), to.data()) {
        *mixed = ((u16::from(*from) * (256 - weight) + u16::from(*to) * weight) >> 8) as u8;
    }
}

#[inline]
fn for_shared_rows(
    onto: &mut Pixmap,
    picture: &Pixmap,
    (x, y): (i32, i32),
    clip: Area,
    combine: impl Fn(&mut [Rgba], &[Rgba]),
) {
    let covered = Area::of(picture).moved(x, y).intersection(clip);
    let Some(shared) = covered.and_then(|covered| covered.intersection(Area::of(onto))) else {
        return;
    };
    let (onto_width, picture_width) = (onto.width(), picture.width());
    let (under, over) = (
        onto.data_mut().as_chunks_mut().0,
        picture.data().as_chunks().0,
    );
    for line in shared.top..shared.bottom {
        let over = &over[row(picture_width, shared.moved(-x, 0), line - y)];
        combine(&mut under[row(onto_width, shared, line)], over);
    }
}
