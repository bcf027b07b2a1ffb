//! Reads the `Key=value` lines of a game and a cave, for one level of difficulty.

use itertools::Itertools;

use super::sections::{Line, last_with_key};
use super::values::{Named, Share, Values};
use crate::games::boulders::Element;
use crate::games::boulders::layout::LONGEST_SIDE;
use crate::games::boulders::properties::{
    AmoebaProperties, CERTAIN, MagicWallProperties, Millionths, Properties, Scheduling,
    SlimeProperties, Timing,
};
use crate::model::Error;

const PUSH_CHANCE: Millionths = CERTAIN / 4;
const GROWTH_CHANCES: [Millionths; 2] = [CERTAIN / 32, CERTAIN / 4];
const HATCHING_SECONDS: i32 = 2;
pub(super) const AMOEBA_THRESHOLD: u32 = 200;

/// How cells are filled at random.
#[derive(Clone, Copy)]
pub(super) struct Fill<'a> {
    pub background: Named<'a>,
    /// Each element is chosen by the random bytes below its limit. The last that applies wins.
    pub choices: [(Named<'a>, i32); 4],
}

impl<'a> Fill<'a> {
    pub fn plain(background: Named<'a>) -> Self {
        Self {
            background,
            choices: [(background, 0); 4],
        }
    }

    pub fn element(&self, random_byte: u8) -> Named<'a> {
        let chosen = self
            .choices
            .iter()
            .rfind(|(_, limit)| *limit > random_byte.into());
        chosen.map_or(self.background, |&(element, _)| element)
    }
}

/// What the keys have said so far: the properties of play, and how to draw the start map.
pub(super) struct Keys<'a> {
    pub difficulty: usize,
    pub properties: Properties,
    pub size: [usize; 2],
    /// A negative one asks for a different map in each game.
    pub map_seed: i32,
    /// With -1, slime goes on from where drawing the map left the generator.
    pub slime_seed: i32,
    pub fill: Fill<'a>,
    pub border: Named<'a>,
    pub has_line_shift: bool,
    pub wraps_objects: bool,
    /// The line that set the scheduling, if it is one that we lack.
    pub other_scheduling: Option<Line<'a>>,
}

impl<'a> Keys<'a> {
    /// The format's defaults.
    pub fn new(difficulty: usize) -> Self {
        let properties = Properties {
            quota: 10,
            diamond_values: [0, 0],
            time_value: difficulty as i32,
            push_chance: PUSH_CHANCE,
            timing: Timing {
                cave_seconds: 999,
                is_pal: false,
                is_intermission: false,
                scheduling: Scheduling::Milliseconds,
                frame_ms: [180, 160, 140, 120, 120][difficulty - 1],
                cave_delay: 0,
                hatching_frames: 21,
                hatching_seconds: HATCHING_SECONDS,
            },
            amoeba: AmoebaProperties {
                slow_seconds: 999,
                growth_chances: GROWTH_CHANCES,
                threshold: AMOEBA_THRESHOLD,
                starts_immediately: true,
                waits_for_hatching: false,
            },
            magic_wall: MagicWallProperties {
                active_seconds: 999,
                converts_amoeba: true,
                breaks_scan: false,
                waits_for_hatching: false,
            },
            slime: SlimeProperties {
                is_predictable: true,
                mask: 0,
                permeability: CERTAIN,
            },
            scans_border: true,
            has_short_explosions: true,
            is_first_player_active: true,
        };
        Self {
            difficulty,
            properties,
            size: [40, 22],
            map_seed: difficulty as i32 - 1,
            slime_seed: -1,
            fill: Fill::plain(Named::Known(Element::Dirt)),
            border: Named::Known(Element::Steel),
            has_line_shift: false,
            wraps_objects: false,
            other_scheduling: None,
        }
    }

    /// Applies the lines of a game or a cave. Of repeated keys, the last counts.
    pub fn apply(&mut self, lines: &[Line<'a>]) -> Result<(), Error> {
        // An engine only changes defaults, and the amoeba's threshold is a share of the size.
        let rank = |line: &Line<'_>| (!line.has_key("Engine"), !line.has_key("Size"));
        let distinct = lines
            .iter()
            .copied()
            .rev()
            .unique_by(|line| line.key().to_ascii_lowercase());
        distinct
            .sorted_by_key(rank)
            .try_for_each(|line| self.apply_line(line))
    }

    /// The same for a cave's own lines, some of which also choose the slime's kind and the scheduling.
    pub fn apply_own(&mut self, lines: &[Line<'a>]) -> Result<(), Error> {
        self.apply(lines)?;
        let has = |key| last_with_key(lines, key).is_some();
        self.properties.slime.is_predictable =
            has("SlimePermeabilityC64") || !has("SlimePermeability");
        let scheduling = &mut self.properties.timing.scheduling;
        if has("CaveScheduling") {
            return Ok(());
        }
        if has("FrameTime") {
            (*scheduling, self.other_scheduling) = (Scheduling::Milliseconds, None);
        } else if has("CaveDelay") && *scheduling == Scheduling::Milliseconds {
            *scheduling = Scheduling::ConstructionKit;
        }
        Ok(())
    }

    /// Keys that are not listed here are about looks, sound, lives, or elements that are refused.
    fn apply_line(&mut self, line: Line<'a>) -> Result<(), Error> {
        let values = &mut Values::of(line);
        let difficulty = self.difficulty;
        let Properties {
            timing,
            amoeba,
            magic_wall,
            slime,
            ..
        } = &mut self.properties;
        let by_level = |target: &mut i32| {
            *target = Values::of(line)
                .at_difficulty(difficulty)?
                .unwrap_or(*target);
            Ok(())
        };
        match line.key().to_ascii_lowercase().as_str() {
            "engine" => self.choose_engine(line),
            "size" => self.resize(line),
            "cavescheduling" => {
                let known = Scheduling::ALL
                    .into_iter()
                    .find(|(name, _)| name.eq_ignore_ascii_case(line.value()));
                timing.scheduling = known.map_or(timing.scheduling, |(_, scheduling)| scheduling);
                self.other_scheduling = known.is_none().then_some(line);
                Ok(())
            }
            "intermission" => values.set(&mut timing.is_intermission),
            "paltiming" => values.set(&mut timing.is_pal),
            "cavetime" => by_level(&mut timing.cave_seconds),
            "frametime" => by_level(&mut timing.frame_ms),
            "cavedelay" => by_level(&mut timing.cave_delay),
            "hatchingdelay" => by_level(&mut timing.hatching_frames),
            "hatchingtime" => by_level(&mut timing.hatching_seconds),

            "diamondsrequired" => by_level(&mut self.properties.quota),
            "diamondvalue" => self
                .properties
                .diamond_values
                .iter_mut()
                .try_for_each(|value| values.set(value)),
            "timevalue" => by_level(&mut self.properties.time_value),
            "pushingboulderprob" => values.set(&mut self.properties.push_chance),
            "shortexplosions" => values.set(&mut self.properties.has_short_explosions),
            "activeguyisfirst" => values.set(&mut self.properties.is_first_player_active),

            "randseed" => by_level(&mut self.map_seed),
            "initialfill" => values.set(&mut self.fill.background),
            "initialborder" => values.set(&mut self.border),
            "randomfill" => self
                .fill
                .choices
                .iter_mut()
                .try_for_each(|(element, limit)| {
                    values.set(element)?;
                    values.set(limit)
                }),
            "borderproperties.lineshift" => values.set(&mut self.has_line_shift),
            "borderproperties.objectwraparound" => values.set(&mut self.wraps_objects),
            "borderproperties.scan" => values.set(&mut self.properties.scans_border),

            "amoebatime" => by_level(&mut amoeba.slow_seconds),
            "amoebagrowthprob" => amoeba
                .growth_chances
                .iter_mut()
                .try_for_each(|chance| values.set(chance)),
            "amoebathreshold" => {
                let cells = (self.size[0] * self.size[1]) as u32;
                let share: Option<Share> = values.at_difficulty(difficulty)?;
                amoeba.threshold = share.map_or(amoeba.threshold, |share| share.of(cells));
                Ok(())
            }
            "amoebaproperties.immediately" => values.set(&mut amoeba.starts_immediately),
            "amoebaproperties.waitforhatching" => values.set(&mut amoeba.waits_for_hatching),

            "magicwalltime" => by_level(&mut magic_wall.active_seconds),
            "magicwallproperties.convertamoeba" => values.set(&mut magic_wall.converts_amoeba),
            "magicwallproperties.breakscan" => values.set(&mut magic_wall.breaks_scan),
            "magicwallproperties.waitforhatching" => values.set(&mut magic_wall.waits_for_hatching),

            "slimepermeability" => {
                slime.permeability = values
                    .at_difficulty(difficulty)?
                    .unwrap_or(slime.permeability);
                Ok(())
            }
            "slimepermeabilityc64" => by_level(&mut slime.mask),
            "slimepredictablec64.seed" => by_level(&mut self.slime_seed),
            _ => Ok(()),
        }
    }

    /// Further numbers give the visible part of the cave, which does not affect play.
    fn resize(&mut self, line: Line<'a>) -> Result<(), Error> {
        let mut values = Values::of(line);
        for side in &mut self.size {
            let length: i32 = values.optional()?.unwrap_or(*side as i32);
            if !(1..=LONGEST_SIDE as i32).contains(&length) {
                return Err(line.error(format!(
                    "{} is past the limit of 1 to {LONGEST_SIDE} cells a side",
                    line.quoted()
                )));
            }
            *side = length as usize;
        }
        Ok(())
    }

    /// Takes on the habits of one of the original programs.
    fn choose_engine(&mut self, line: Line<'a>) -> Result<(), Error> {
        let properties = &mut self.properties;
        let Properties {
            timing,
            amoeba,
            magic_wall,
            ..
        } = properties;
        let engine = line.value().to_ascii_uppercase();
        match engine.as_str() {
            "BD1" => {
                timing.scheduling = Scheduling::Bd1;
                timing.cave_delay = [12, 6, 3, 1, 0][self.difficulty - 1];
                amoeba.threshold = AMOEBA_THRESHOLD;
                magic_wall.breaks_scan = true;
            }
            "BD2" => {
                timing.scheduling = Scheduling::Bd2;
                timing.cave_delay = [9, 8, 7, 6, 6][self.difficulty - 1];
                amoeba.threshold = AMOEBA_THRESHOLD;
            }
            "PLCK" => {
                timing.scheduling = Scheduling::ConstructionKit;
                properties.scans_border = false;
            }
            _ => return Err(line.unsupported()),
        }
        timing.is_pal = true;
        timing.hatching_seconds = HATCHING_SECONDS;
        amoeba.starts_immediately = engine == "BD1";
        amoeba.waits_for_hatching = false;
        amoeba.growth_chances = GROWTH_CHANCES;
        magic_wall.converts_amoeba = false;
        magic_wall.waits_for_hatching = false;
        properties.push_chance = PUSH_CHANCE;
        properties.has_short_explosions = true;
        properties.is_first_player_active = false;
        (
            self.has_line_shift,
            self.wraps_objects,
            self.other_scheduling,
        ) = (true, true, None);
        Ok(())
    }
}
