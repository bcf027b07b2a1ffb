//! Makes a cave's start map: from its `[map]` or a random fill, with its objects on top.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Rectangle};
use super::keys::Keys;
use super::objects;
use super::sections::{CaveFile, CaveSection, Line};
use super::values::Named;
use crate::games::boulders::Element;
use crate::games::boulders::c64_random::C64Random;
use crate::games::boulders::layout::Layout;
use crate::model::{Cell, Chance, Dice, Error};

/// The seed that predictable slime starts from in a cave that has a `[map]`.
const SEED_AFTER_MAP: i32 = 30;

/// The format's own letters for elements that we lack, so that a message can name them.
const OTHER_LETTERS: [(char, &str); 4] = [
    ('F', "DUMMY"),
    ('E', "STEELWALLDESTRUCTABLE"),
    ('G', "GRAVESTONE"),
    ('g', "GHOST"),
];

/// Gives the map, and the state in which drawing it leaves the cave's generator.
pub(super) fn draw<'a>(
    file: &CaveFile<'a>,
    cave: &CaveSection<'a>,
    keys: &Keys<'a>,
    dice: &mut Dice,
) -> Result<(Layout, Box<[Element]>, C64Random), Error> {
    // The first game drew an intermission in a whole cave, and showed only its top left corner.
    let is_cornered =
        file.is_old_version() && keys.properties.timing.is_intermission && cave.map.is_empty();
    let [width, height] = if is_cornered { [40, 22] } else { keys.size };
    let mut canvas = Canvas {
        layout: Layout::new(width, height, keys.has_line_shift),
        cells: vec![keys.border; width * height],
        wraps: keys.wraps_objects,
    };
    let random = if cave.map.is_empty() {
        fill_at_random(&mut canvas, keys, dice)
    } else {
        copy_rows(&mut canvas, file, cave);
        C64Random::new(SEED_AFTER_MAP)
    };
    objects::draw(&mut canvas, &cave.objects, keys.difficulty, dice)?;
    if is_cornered {
        let hidden = Rectangle::new(Cell::new(0, 0), Cell::new(39, 21)).cells();
        hidden
            .filter(|cell| cell.x >= 19 || cell.y >= 11)
            .for_each(|cell| canvas.draw(cell, keys.border));
    }
    let cells = canvas
        .cells
        .into_iter()
        .map(Named::known)
        .collect::<Result<_, _>>()?;
    let random = if keys.slime_seed == -1 {
        random
    } else {
        C64Random::new(keys.slime_seed)
    };
    Ok((canvas.layout, cells, random))
}

/// What is probably a slip in a start map of these `cells`, whose `[map]` had these `rows`.
pub(super) fn warnings(rows: &[Line<'_>], layout: &Layout, cells: &[Element]) -> Vec<String> {
    let (width, height) = (layout.width, layout.height);
    let mut warnings = Vec::new();
    let cut_row = rows.iter().enumerate().find(|(y, row)| {
        let fitting = if *y < height { width } else { 0 };
        row.text.trim_end().chars().count() > fitting
    });
    if let Some((_, row)) = cut_row {
        warnings.push(format!(
            "the map is cut to the cave's size of {width} x {height}, first on line {}; give it a \
             larger `Size`",
            row.number
        ));
    }
    if !cells.iter().copied().any(Element::is_or_becomes_player) {
        warnings.push("the map has no inbox (`P`) and no player, so it cannot be won".to_owned());
    }
    warnings
}

fn fill_at_random<'a>(canvas: &mut Canvas<'a>, keys: &Keys<'a>, dice: &mut Dice) -> C64Random {
    let mut random = C64Random::new(keys.map_seed);
    let is_from_game_seed = keys.map_seed < 0;
    if is_from_game_seed {
        random.low = dice.below(256) as u8;
        random.high = dice.below(256) as u8;
    }
    let width = canvas.layout.width;
    for spot in width..canvas.cells.len() - width {
        // The side walls use up random numbers too.
        let byte = if is_from_game_seed {
            dice.below(256) as u8
        } else {
            random.next_byte()
        };
        if (1..width - 1).contains(&(spot % width)) {
            canvas.cells[spot] = keys.fill.element(byte);
        }
    }
    random
}

fn copy_rows<'a>(canvas: &mut Canvas<'a>, file: &CaveFile<'a>, cave: &CaveSection<'a>) {
    let built_in = Element::all().filter(|element| element.has_built_in_letter());
    let mut codes =
        BTreeMap::from_iter(built_in.map(|element| (element.letter(), Named::Known(element))));
    for &line in &file.map_codes {
        let mut letters = line.text.chars();
        if let (Some(letter), Some('=')) = (letters.next(), letters.next()) {
            codes.insert(letter, Named::new(letters.as_str().trim(), line));
        }
    }
    for (cells, row) in canvas.cells.chunks_mut(canvas.layout.width).zip(&cave.map) {
        let lacking = |letter| match OTHER_LETTERS.iter().find(|(known, _)| *known == letter) {
            Some((_, name)) => Named::Other(name, row.number),
            None => Named::Letter(letter, row.number),
        };
        for (cell, letter) in cells.iter_mut().zip(row.text.chars()) {
            *cell = codes
                .get(&letter)
                .copied()
                .unwrap_or_else(|| lacking(letter));
        }
    }
}
