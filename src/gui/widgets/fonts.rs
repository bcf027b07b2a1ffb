//! Gives egui a font of the system whenever it has drawn a letter that its own fonts lack.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, FullOutput, Shape};
use rustc_hash::FxHashSet;

use crate::scene::Face;

#[derive(Default)]
pub struct SystemFonts {
    seen: FxHashSet<char>,
}

impl egui::Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let texts = output
            .shapes
            .iter()
            .filter_map(|clipped| match &clipped.shape {
                Shape::Text(shape) => Some(shape.galley.text()),
                _ => None,
            });
        let letters = texts.filter(|text| !text.is_ascii()).flat_map(str::chars);
        for letter in letters.filter(|letter| !letter.is_ascii() && self.seen.insert(*letter)) {
            let is_known = context
                .fonts_mut(|fonts| fonts.has_glyph(&egui::FontId::proportional(14.0), letter));
            let found = (!is_known)
                .then(|| Face::Proportional.find(letter))
                .flatten();
            let Some((font, _)) = found.filter(|(font, _)| !font.is_built_in()) else {
                continue;
            };
            let data = FontData {
                index: font.index,
                ..FontData::from_static(font.data)
            };
            let families =
                [FontFamily::Proportional, FontFamily::Monospace].map(|family| InsertFontFamily {
                    family,
                    priority: FontPriority::Lowest,
                });
            context.add_font(FontInsert::new(font.family, data, families.into()));
            context.request_repaint();
        }
    }
}
