//! Makes translucent art look in the window as it does in an export.
//!
//! Bevy blends in linear colour and SVG in sRGB, so on a dark board a glow would be several times
//! as bright in the window, and a shadow half as deep. Bevy's `CompositingSpace::Srgb` would mend
//! that, but egui shares the camera and does not support it.

use bevy::color::Srgba;
use rustc_hash::FxHashMap;

/// The sRGB grey of a typical pixel of a dark board. Over it, the two blends agree exactly.
const BOARD: f32 = 0.25;

/// Changes `texels`, whose alpha is not premultiplied.
pub fn adapt_to_dark_board(texels: &mut [[u8; 4]]) {
    let mut known = FxHashMap::default();
    for texel in texels
        .iter_mut()
        .filter(|texel| (1..u8::MAX).contains(&texel[3]))
    {
        *texel = *known.entry(*texel).or_insert_with(|| adapted(*texel));
    }
}

fn adapted(texel: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, alpha] = texel.map(|byte| f32::from(byte) / 255.0);
    let board = Srgba::gamma_function(BOARD);
    let wanted =
        [red, green, blue].map(|part| Srgba::gamma_function(part * alpha + BOARD * (1.0 - alpha)));
    // Even black must be more opaque than before, to darken as much.
    let alpha = wanted
        .iter()
        .map(|part| 1.0 - part / board)
        .fold(alpha, f32::max);
    let [red, green, blue] =
        wanted.map(|part| Srgba::gamma_function_inverse((part - board * (1.0 - alpha)) / alpha));
    [red, green, blue, alpha].map(|part| (part * 255.0).round() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_linear_blend_of_an_adapted_texel_is_the_srgb_blend_of_the_texel() {
        for texel in [[255, 200, 100, 40], [0, 0, 0, 200], [10, 220, 255, 128]] {
            let [share, new] =
                [texel, adapted(texel)].map(|texel| texel.map(|byte| f32::from(byte) / 255.0));
            for channel in 0..3 {
                let in_srgb = share[channel] * share[3] + BOARD * (1.0 - share[3]);
                let [over, under] = [new[channel], BOARD].map(Srgba::gamma_function);
                let in_linear =
                    Srgba::gamma_function_inverse(over * new[3] + under * (1.0 - new[3]));
                assert!((in_srgb - in_linear).abs() < 0.02, "{texel:?}");
            }
        }
    }
}
