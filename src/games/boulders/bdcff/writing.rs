//! Writes a file of one cave: from a loaded cave, or from the lines of a longer file.

use itertools::Itertools;

use super::keys::AMOEBA_THRESHOLD;
use super::sections::{CaveFile, CaveSection, Line};
use crate::games::boulders::properties::{CERTAIN, Millionths, Scheduling};
use crate::games::boulders::{Boulders, Element};

/// Stands for space in a map that has some at the end of a row, where a text editor would trim it.
const VISIBLE_SPACE: char = '-';

/// The lines of a file that holds one cave.
pub(super) struct OneCave {
    version: &'static str,
    game: Vec<String>,
    pub map_codes: Vec<String>,
    /// All that stands between `[cave]` and `[/cave]`.
    pub cave: Vec<String>,
}

impl OneCave {
    pub fn text(self) -> String {
        let game = [
            self.game,
            section("mapcodes", self.map_codes),
            section("cave", self.cave),
        ];
        let version = vec![format!("Version={}", self.version)];
        let file = [version, section("game", game.concat())].concat();
        section("BDCFF", file).join("\n") + "\n"
    }
}

/// A file of one cave, whose `rows` have only the usual letters.
pub fn plain_file(properties: Vec<String>, rows: Vec<String>) -> String {
    let file = OneCave {
        version: "0.5",
        game: Vec::new(),
        map_codes: Vec::new(),
        cave: [properties, section("map", rows)].concat(),
    };
    file.text()
}

/// `lines` between the tags called `name`, or nothing if there are none.
pub(super) fn section(name: &str, lines: Vec<String>) -> Vec<String> {
    if lines.is_empty() {
        return lines;
    }
    [vec![format!("[{name}]")], lines, vec![format!("[/{name}]")]].concat()
}

impl Boulders {
    /// This cave as a BDCFF file of its own, with a `[map]` and every property written out. It plays
    /// alike at all five levels of difficulty.
    pub fn to_bdcff(&self) -> String {
        self.written().text()
    }

    pub(super) fn written(&self) -> OneCave {
        let rows = &self.rows(&self.start);
        let widths = rows.iter().map(|row| row.chars().count());
        let mut properties = self.property_lines(widths.max().unwrap_or(0), rows.len());
        // Older versions of GDash complain of this key, so it is written only where it matters.
        let has_magic_wall = rows
            .iter()
            .any(|row| row.contains(Element::MagicWall.letter()));
        if has_magic_wall && self.properties.magic_wall.active_seconds == 0 {
            properties.push("MagicWallProperties.zeroisinfinite=false".to_owned());
        }
        let (map_codes, rows) = spelt(rows);
        OneCave {
            version: "0.5",
            game: self.source.game_lines.clone(),
            map_codes,
            cave: [properties, section("map", rows)].concat(),
        }
    }

    fn property_lines(&self, width: usize, height: usize) -> Vec<String> {
        let properties = &self.properties;
        let (timing, amoeba) = (&properties.timing, &properties.amoeba);
        let (magic_wall, slime) = (&properties.magic_wall, &properties.slime);
        let (scheduling, _) = Scheduling::ALL
            .into_iter()
            .find(|&(_, scheduling)| scheduling == timing.scheduling)
            .expect("every scheduling has a name");
        let mut lines = vec![format!("Name={}", self.name)];
        lines.extend(self.source.cave_lines.iter().cloned());
        let mut add = |key: &str, value: &dyn ToString| {
            lines.push(format!("{key}={}", value.to_string()));
        };
        let (right, bottom) = (width.saturating_sub(1), height.saturating_sub(1));
        add("Size", &format!("{width} {height} 0 0 {right} {bottom}"));
        add("Intermission", &timing.is_intermission);
        add("DiamondsRequired", &properties.quota);
        add("DiamondValue", &properties.diamond_values.iter().join(" "));
        add("CaveTime", &timing.cave_seconds);
        add("TimeValue", &properties.time_value);
        add("PALTiming", &timing.is_pal);
        add("CaveScheduling", &scheduling);
        add("FrameTime", &timing.frame_ms);
        add("CaveDelay", &timing.cave_delay);
        add("HatchingDelay", &timing.hatching_frames);
        add("HatchingTime", &timing.hatching_seconds);
        add("PushingBoulderProb", &share(properties.push_chance));
        add("ShortExplosions", &properties.has_short_explosions);
        add("ActiveGuyIsFirst", &properties.is_first_player_active);
        add("BorderProperties.lineshift", &self.layout.has_line_shift);
        add("BorderProperties.scan", &properties.scans_border);

        add("AmoebaTime", &amoeba.slow_seconds);
        let growth = amoeba.growth_chances.map(share);
        add("AmoebaGrowthProb", &growth.iter().join(" "));
        // A share cannot give more cells than the cave has. An amoeba that fills the cave is enclosed
        // before it is too big, so all such thresholds play alike.
        let threshold = f64::from(amoeba.threshold) / (width * height).max(1) as f64;
        if threshold <= 1.0 || amoeba.threshold != AMOEBA_THRESHOLD {
            add("AmoebaThreshold", &threshold.min(1.0));
        }
        add("AmoebaProperties.immediately", &amoeba.starts_immediately);
        add(
            "AmoebaProperties.waitforhatching",
            &amoeba.waits_for_hatching,
        );

        add("MagicWallTime", &magic_wall.active_seconds);
        add(
            "MagicWallProperties.convertamoeba",
            &magic_wall.converts_amoeba,
        );
        add("MagicWallProperties.breakscan", &magic_wall.breaks_scan);
        add(
            "MagicWallProperties.waitforhatching",
            &magic_wall.waits_for_hatching,
        );

        add("SlimePermeability", &share(slime.permeability));
        // This key's presence is what makes slime predictable.
        if slime.is_predictable {
            add("SlimePermeabilityC64", &slime.mask);
        }
        add(
            "SlimePredictableC64.seed",
            &self.start.head.slime_random.seed(),
        );
        lines
    }
}

/// The `[mapcodes]` that a map of these `rows` needs, and its `[map]`.
pub(super) fn spelt(rows: &[String]) -> (Vec<String>, Vec<String>) {
    let is_used = |element: &Element| rows.iter().any(|row| row.contains(element.letter()));
    let mut map_codes: Vec<String> = Element::all()
        .filter(|element| !element.has_built_in_letter() && is_used(element))
        .map(|element| format!("{}={}", element.letter(), element.bdcff_name()))
        .collect();
    let mut rows = rows.to_vec();
    if rows.iter().any(|row| row.trim() != row) {
        map_codes.push(format!("{VISIBLE_SPACE}=SPACE"));
        for row in &mut rows {
            *row = row.replace(' ', &VISIBLE_SPACE.to_string());
        }
    }
    (map_codes, rows)
}

fn share(chance: Millionths) -> f64 {
    f64::from(chance) / f64::from(CERTAIN)
}

impl CaveFile<'_> {
    /// `cave` as its author wrote it, with what it inherits and without its replays. Unlike a loaded
    /// cave, this keeps all five levels, and a map that depends on the game's seed.
    pub(super) fn extract(&self, cave: &CaveSection<'_>) -> OneCave {
        // GDash takes exactly one space between values, and none around the `=`.
        let tidy = |line: &Line<'_>| match line.text.contains('=') && !line.has_key("Name") {
            true => format!(
                "{}={}",
                line.key(),
                line.value().split_whitespace().join(" ")
            ),
            false => line.text.to_owned(),
        };
        let as_written = |lines: &[Line<'_>]| lines.iter().map(|it| it.text.to_owned()).collect();
        let inherited = self.properties.iter().filter(|it| !it.has_key("Version"));
        let lines = [
            // An empty section would be left out.
            Vec::from_iter(cave.properties.is_empty().then(|| "Name=".to_owned())),
            cave.properties.iter().map(tidy).collect(),
            section("map", as_written(&cave.map)),
            section("objects", cave.objects.iter().map(tidy).collect()),
        ];
        OneCave {
            version: if self.is_old_version() { "0.32" } else { "0.5" },
            game: inherited.map(tidy).collect(),
            map_codes: as_written(&self.map_codes),
            cave: lines.concat(),
        }
    }
}
