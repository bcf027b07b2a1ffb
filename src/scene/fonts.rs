//! The fonts of all text: three that ship in the binary, and the system's for the letters that
//! those lack.

use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use resvg::usvg::{self, FontFamily, FontResolver, fontdb};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::model::Error;

/// The kind of type that text is set in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Face {
    /// For numbers on cells, tables and formulas.
    Monospace,
    /// For words.
    Proportional,
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub family: &'static str,
    pub data: &'static [u8],
    /// Which font it is, in a file that has several.
    pub index: u32,
}

const MONOSPACE: Font = Font::built_in("Hack", epaint_default_fonts::HACK_REGULAR);
const PROPORTIONAL: Font = Font::built_in("Ubuntu", epaint_default_fonts::UBUNTU_LIGHT);
const EMOJI: Font = Font::built_in("Noto Emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR);

/// The built-in fonts, and then the system's that have been needed so far.
static LOADED: LazyLock<Mutex<Vec<Font>>> =
    LazyLock::new(|| Mutex::new(vec![MONOSPACE, PROPORTIONAL, EMOJI]));

impl Font {
    const fn built_in(family: &'static str, data: &'static [u8]) -> Self {
        let index = 0;
        Self {
            family,
            data,
            index,
        }
    }

    pub fn is_built_in(self) -> bool {
        [MONOSPACE, PROPORTIONAL, EMOJI]
            .iter()
            .any(|font| font.family == self.family)
    }
}

/// The width of `letter` as a share of the font's size, if the font has an outline for it.
fn advance(data: &[u8], index: u32, letter: char) -> Option<f32> {
    let font = FontRef::from_index(data, index).ok()?;
    let glyph = font.charmap().map(letter)?;
    font.outline_glyphs().get(glyph)?;
    let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
    Some(metrics.advance_width(glyph)? / 1000.0)
}

/// A letter's font, and its width as a share of the font's size.
type Letter = (Font, f32);

impl Face {
    /// The font that is tried first.
    pub fn font(self) -> Font {
        match self {
            Self::Monospace => MONOSPACE,
            Self::Proportional => PROPORTIONAL,
        }
    }

    /// How `letter` is drawn, if any font has it.
    pub fn find(self, letter: char) -> Option<Letter> {
        type Cache = FxHashMap<(Face, char), Option<Letter>>;
        static FOUND: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        *FOUND.lock().entry((self, letter)).or_insert_with(|| {
            let measured = |font: Font| Some((font, advance(font.data, font.index, letter)?));
            let mut loaded = LOADED.lock();
            let mut known = [self.font()].into_iter().chain(loaded.iter().copied());
            known.find_map(measured).or_else(|| {
                let font = system_font_with(letter)?;
                loaded.push(font);
                measured(font)
            })
        })
    }

    /// `text` in parts that have one font each. A space stays in the part before it, so that
    /// right-to-left words keep their order.
    pub fn parts(self, text: &str) -> Vec<(Font, String)> {
        let mut parts: Vec<(Font, String)> = Vec::new();
        for letter in text.chars() {
            let last = parts.last().map(|(font, _)| *font);
            let joins_last = last.filter(|font| !font.is_built_in() && letter == ' ');
            let found = self.find(letter).map(|(font, _)| font);
            let font = match joins_last.or(found) {
                _ if is_invisible(letter) => last,
                font => font,
            };
            let font = font.unwrap_or(self.font());
            match parts.last_mut() {
                Some((last, part)) if last.family == font.family => part.push(letter),
                _ => parts.push((font, letter.to_string())),
            }
        }
        parts
    }

    /// The width of `text` as a share of the font's size. Kerning and ligatures are left out, so
    /// the text may be a little narrower.
    pub fn width(self, text: &str) -> f32 {
        const MONOSPACE_WIDTH: f32 = 0.6;
        if self == Self::Monospace && text.is_ascii() {
            return text.len() as f32 * MONOSPACE_WIDTH;
        }
        let width = |letter| self.find(letter).map_or(MONOSPACE_WIDTH, |found| found.1);
        let visible = text.chars().filter(|&letter| !is_invisible(letter));
        visible.map(width).sum()
    }
}

/// Joiners, direction marks and variation selectors only change how their neighbours are drawn.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}

/// Refuses text that would be drawn with empty boxes.
pub(crate) fn check_letters(text: &str) -> Result<(), Error> {
    let is_drawn = |&letter: &char| !letter.is_control() && !is_invisible(letter);
    let is_missing = |&letter: &char| Face::Proportional.find(letter).is_none();
    let Some(letter) = text.chars().filter(is_drawn).find(is_missing) else {
        return Ok(());
    };
    let remedy = if cfg!(target_arch = "wasm32") {
        "a browser does not share its fonts, so use Mazemind on the desktop"
    } else {
        "install a font for its script, such as one of the Noto fonts"
    };
    let code = u32::from(letter);
    Err(Error::new(format!(
        "no font here has the character U+{code:04X} ({letter}); {remedy}"
    )))
}

/// The plainest of the installed fonts that have `letter`. Its data is leaked, once for each font.
#[cfg(not(target_arch = "wasm32"))]
fn system_font_with(letter: char) -> Option<Font> {
    use itertools::Itertools;

    static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        database
    });
    let mut faces = INSTALLED.faces().sorted_by_key(|face| {
        let name = &face.post_script_name;
        let boldness = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        let is_slanted = face.style != fontdb::Style::Normal;
        let is_plain = name.contains("Sans") && !face.monospaced;
        (is_slanted, boldness, !is_plain, name)
    });
    faces.find_map(|face| {
        let (family, _) = face.families.first()?;
        INSTALLED.with_face_data(face.id, |data, index| {
            advance(data, index, letter).map(|_| Font {
                family: family.clone().leak(),
                data: data.to_vec().leak(),
                index,
            })
        })?
    })
}

#[cfg(target_arch = "wasm32")]
fn system_font_with(_: char) -> Option<Font> {
    None
}

/// Gives usvg the loaded font that a text names first, or else the monospace one.
pub(super) fn loaded_fonts() -> FontResolver<'static> {
    FontResolver {
        select_font: Box::new(select_font),
        // usvg would set the whole line in the other font, so `Face::parts` does this instead.
        select_fallback: Box::new(|_, _, _| None),
    }
}

fn select_font(wanted: &usvg::Font, database: &mut Arc<fontdb::Database>) -> Option<fontdb::ID> {
    let is_wanted = |font: &Font| matches!(&wanted.families()[0], FontFamily::Named(name) if name == font.family);
    let font = LOADED
        .lock()
        .iter()
        .copied()
        .find(is_wanted)
        .unwrap_or(MONOSPACE);
    let source = fontdb::Source::Binary(Arc::new(font.data));
    let faces = Arc::make_mut(database).load_font_source(source);
    let is_font = |id: &fontdb::ID| {
        database
            .face(*id)
            .is_some_and(|face| face.index == font.index)
    };
    faces.into_iter().find(is_font)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_changes_font_only_for_the_letters_that_its_own_lacks() {
        let parts = Face::Proportional.parts("Depth 2 → 8 🚀");
        let parts = Vec::from_iter(parts.iter().map(|(font, text)| (font.family, &**text)));
        let expected = [
            ("Ubuntu", "Depth 2 "),
            ("Hack", "→"),
            ("Ubuntu", " 8 "),
            ("Noto Emoji", "🚀"),
        ];
        assert_eq!(parts, expected);
        assert!(Face::Proportional.width("iii") < Face::Proportional.width("mm"));
    }

    #[test]
    fn a_letter_that_no_font_has_is_named() {
        assert_eq!(check_letters("Größe ≤ 8 ❤\u{fe0f}\n"), Ok(()));
        // This code point is not assigned to any character.
        let message = check_letters("a\u{e1234}").unwrap_err().to_string();
        assert!(message.contains("U+E1234") && message.contains("install a font"));
    }
}
