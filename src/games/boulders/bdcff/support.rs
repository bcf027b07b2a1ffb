//! Refuses a cave that depends on rules from later games, which would otherwise be played wrongly.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::keys::Keys;
use super::sections::{Line, last_with_key};
use super::values::{Named, Values};
use crate::games::boulders::Element;
use crate::model::Error;

/// One value of a key or an effect that later games let a cave change.
struct Variation {
    /// Where it may be set: a key or an effect's name, and the value's position there.
    places: &'static [(&'static str, usize)],
    /// The value that Boulder Dash 1 and 2 have.
    usual: &'static str,
    /// The elements that it affects. Without one of them on the map, any value will do.
    affects: fn(Element) -> bool,
}

const fn variation(
    places: &'static [(&'static str, usize)],
    usual: &'static str,
    affects: fn(Element) -> bool,
) -> Variation {
    Variation {
        places,
        usual,
        affects,
    }
}

const ANY: fn(Element) -> bool = |_| true;
const AMOEBA: fn(Element) -> bool = |element| element == Element::Amoeba;
const MAGIC_WALL: fn(Element) -> bool = |element| element == Element::MagicWall;
const SLIME: fn(Element) -> bool = |element| element == Element::Slime;
const ONE_WAY_WALL: fn(Element) -> bool =
    |element| element.is_expanding_wall() && element != Element::ExpandingWall;

const VARIATIONS: &[Variation] = &[
    variation(&[("diagonalmovement", 0)], "false", ANY),
    variation(&[("snapexplosions", 0)], "false", ANY),
    variation(&[("bd1scheduling", 0)], "false", ANY),
    variation(&[("gravitation", 0)], "down", ANY),
    variation(&[("snapeffect", 0)], "SPACE", ANY),
    variation(&[("boulderfallingeffect", 0)], "BOULDERf", ANY),
    variation(
        &[("boulderbouncingeffect", 0), ("bouncing_boulder", 0)],
        "BOULDER",
        ANY,
    ),
    variation(
        &[("diamondfallingeffect", 0), ("starting_faling_diamond", 0)],
        "DIAMONDf",
        ANY,
    ),
    variation(&[("diamondbouncingeffect", 0)], "DIAMOND", ANY),
    variation(&[("explosioneffect", 0)], "SPACE", ANY),
    variation(&[("explosion3s", 0)], "EXPLOSION4", ANY),
    variation(&[("diamondbirtheffect", 0)], "DIAMOND", ANY),
    variation(
        &[("amoebabouldereffect", 0), ("amoebaproperties", 0)],
        "BOULDER",
        AMOEBA,
    ),
    variation(
        &[("amoebadiamondeffect", 0), ("amoebaproperties", 1)],
        "DIAMOND",
        AMOEBA,
    ),
    variation(
        &[("fireflyexplodeto", 0)],
        "EXPLOSION1",
        Element::is_firefly,
    ),
    variation(
        &[("butterflyexplodeto", 0)],
        "DIAMONDBIRTH1",
        Element::is_butterfly,
    ),
    variation(
        &[("enemydirectionproperties.startbackwards", 0)],
        "false",
        Element::is_fly,
    ),
    variation(
        &[("enemydirectionproperties.time", 0)],
        "0",
        Element::is_fly,
    ),
    variation(&[("magicwallproperties", 0)], "BOULDERf", MAGIC_WALL),
    variation(&[("magicwallproperties", 1)], "DIAMONDf", MAGIC_WALL),
    variation(&[("slimeproperties", 0)], "DIAMOND", SLIME),
    variation(&[("slimeproperties", 1)], "DIAMONDf", SLIME),
    variation(&[("slimeproperties", 2)], "BOULDER", SLIME),
    variation(&[("slimeproperties", 3)], "BOULDERf", SLIME),
    variation(&[("slimeproperties", 4)], "NUT", SLIME),
    variation(&[("slimeproperties", 5)], "NUTf", SLIME),
    variation(
        &[("expandingwalldirection.changed", 0)],
        "false",
        ONE_WAY_WALL,
    ),
];

/// Keys that change play in Krissz's engine. GDash ignores them, and so do we.
pub(super) const KRISSZ_KEYS: [&str; 10] = [
    "TargetFps",
    "RockfordBirthTime",
    "AmoebaLimit",
    "ReverseTime",
    "NoTimeLimit",
    "OpenHorizontalBorders",
    "OpenVerticalBorders",
    "MagicWallStopsAmoeba",
    "AmoebaGrowsBeforeSpawn",
    "KrisszSlimePermeability",
];

/// `lines` are the game's properties and then the cave's, and `cells` is the start map.
pub(super) fn check(lines: &[Line<'_>], cells: &[Element], keys: &Keys<'_>) -> Result<(), Error> {
    if let Some(line) = keys.other_scheduling {
        return Err(line.unsupported());
    }
    let mut latest = BTreeMap::new();
    for &line in lines {
        let mut words = line.value().split_whitespace();
        let name = if line.has_key("Effect") {
            words.next().unwrap_or_default()
        } else {
            line.key()
        };
        for (position, word) in words.take(6).enumerate() {
            let is_place =
                |&(key, at): &(&str, usize)| at == position && key.eq_ignore_ascii_case(name);
            if let Some(index) = VARIATIONS
                .iter()
                .position(|variation| variation.places.iter().any(is_place))
            {
                latest.insert(index, (word, line));
            }
        }
    }
    for (index, (word, line)) in latest {
        let variation = &VARIATIONS[index];
        if cells.iter().copied().any(variation.affects) && !variation.is_usual(word, line)? {
            return Err(line.unsupported());
        }
    }
    check_magic_wall_time(lines, cells, keys)
}

impl Variation {
    fn is_usual(&self, word: &str, line: Line<'_>) -> Result<bool, Error> {
        if self.usual == "false" {
            return Ok(!Values::of(line).required::<bool>()?);
        }
        // `SCANN_` asks for a marked element, and whatever moves is marked anyway. But the slime's
        // first and third values name what it lets through.
        let is_input = matches!(self.places, [("slimeproperties", 0 | 2)]);
        let word = word.to_ascii_uppercase();
        let word = word
            .strip_prefix("SCANN_")
            .filter(|_| !is_input)
            .unwrap_or(&word);
        Ok(Named::new(word, line) == Named::new(self.usual, line))
    }
}

/// Versions of GDash disagree on a time of 0, unless the cave says what it means.
fn check_magic_wall_time(
    lines: &[Line<'_>],
    cells: &[Element],
    keys: &Keys<'_>,
) -> Result<(), Error> {
    let is_zero =
        keys.properties.magic_wall.active_seconds == 0 && cells.contains(&Element::MagicWall);
    let Some(time) = last_with_key(lines, "MagicWallTime").filter(|_| is_zero) else {
        return Ok(());
    };
    let mut is_infinite = true;
    if let Some(line) = last_with_key(lines, "MagicWallProperties.zeroisinfinite") {
        Values::of(line).set(&mut is_infinite)?;
    }
    if is_infinite {
        return Err(time.error(
            "a `MagicWallTime` of 0 means no time in some programs, and no limit in others. Give \
             it a time, or add `MagicWallProperties.zeroisinfinite=false`",
        ));
    }
    Ok(())
}

/// Names the keys that mattered to the cave's author, but are ignored.
pub(super) fn warning(lines: &[Line<'_>]) -> Option<String> {
    let present = KRISSZ_KEYS
        .iter()
        .filter(|key| last_with_key(lines, key).is_some());
    let keys = present.map(|key| format!("`{key}`")).join(", ");
    (!keys.is_empty()).then(|| format!("this cave was made for Krissz's engine, and may play differently there. These keys are ignored: {keys}"))
}
