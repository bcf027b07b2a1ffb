//! One cave at one level of difficulty: the facts that never change in play.

use std::ops::Range;

use super::c64_random::C64Random;
use super::layout::{Layout, Spot};
use super::properties::{Properties, Scheduling};
use super::state::{Appearance, Fate, Flags, Head};
use super::{Action, AmoebaState, Element, MagicWallState, State};
use crate::model::Cell;

/// A cave of the original Boulder Dash.
#[derive(Clone, Debug)]
pub struct Boulders {
    pub(super) name: String,
    pub(super) layout: Layout,
    pub(super) properties: Properties,
    pub(super) start: State,
    /// The cells that the scan covers.
    pub(super) scanned: Range<Spot>,
    /// The microseconds a frame that the original machine spent on animating this cave's sprites.
    pub(super) animation_cost: u32,
    pub(super) warnings: Vec<String>,
    pub(super) source: Source,
}

/// What a cave's file says of it, apart from its rules.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    /// Its place among the file's `caves`, from 1.
    pub number: usize,
    pub caves: usize,
    pub difficulty: usize,
    pub replays: usize,
    /// Lines of `[game]` such as `Author=` and `Remark=`, which a copy of the cave keeps.
    pub game_lines: Vec<String>,
    /// The same for the cave's own lines.
    pub cave_lines: Vec<String>,
}

impl Boulders {
    pub(super) fn new(
        layout: Layout,
        cells: Box<[Element]>,
        properties: Properties,
        slime_random: C64Random,
    ) -> Self {
        let border = if properties.scans_border {
            0
        } else {
            layout.width
        };
        let has = |is_kind: fn(Element) -> bool| u32::from(cells.iter().copied().any(is_kind));
        let animation_cost = 2600 * has(Element::is_firefly)
            + 2600 * has(Element::is_butterfly)
            + 5200 * has(|element| element == Element::Amoeba);
        let start = State {
            head: first_head(&properties, slime_random),
            flags: vec![Flags::default(); cells.len().div_ceil(64)].into(),
            appearance: Appearance {
                numbers: (0..cells.len() as u16).collect(),
                last_action: Action::Wait,
            },
            cells,
        };
        let mut cave = Self {
            name: String::new(),
            scanned: border..(layout.spots() - border).max(border),
            layout,
            properties,
            start: start.clone(),
            animation_cost,
            warnings: Vec::new(),
            source: Source::default(),
        };
        let mut start = start;
        cave.refresh(&mut start);
        cave.start = start;
        cave
    }

    /// Works out again all that `state` keeps about its cells, after they were changed from outside
    /// the rules.
    pub(super) fn refresh(&self, state: &mut State) {
        let scanned = &state.cells[self.scanned.clone()];
        state.head.total_cost = scanned.iter().map(|element| element.cost()).sum();
        for spot in 0..state.cells.len() {
            state.flags[spot / 64].awake |= 1 << (spot % 64);
        }
        if let Some(spot) = self.active_one(state, Element::is_or_becomes_player) {
            state.head.player = spot as u16;
        }
    }

    /// The first cell whose element passes `test`, or the last if the cave prefers its last player.
    pub(super) fn active_one(&self, state: &State, test: impl Fn(Element) -> bool) -> Option<Spot> {
        let mut cells = state.cells.iter().copied();
        match self.properties.is_first_player_active {
            true => cells.position(test),
            false => cells.rposition(test),
        }
    }

    /// The name that its author gave it, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The width and the height, in cells.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.layout.width, self.layout.height)
    }

    /// What `cell` holds. A cell outside the cave wraps round, as it does in play.
    pub fn element(&self, state: &State, cell: Cell) -> Element {
        state.cells[self.layout.spot(cell)]
    }

    /// Where the player is, will appear, or was last seen.
    pub fn player_cell(&self, state: &State) -> Cell {
        self.layout.cell(state.player_spot())
    }

    /// The map in the [letters](Element::letter) of its elements, from the top row down.
    pub fn rows(&self, state: &State) -> Vec<String> {
        let letters = |row: &[Element]| row.iter().map(|element| element.letter()).collect();
        state.cells.chunks(self.layout.width).map(letters).collect()
    }

    /// The seconds left, rounded up, as the clock shows them.
    pub fn seconds_left(&self, state: &State) -> u64 {
        let second = self.properties.timing.ms(1).unsigned_abs();
        state.head.time_left.max(0).unsigned_abs().div_ceil(second)
    }
}

fn first_head(properties: &Properties, slime_random: C64Random) -> Head {
    let timing = &properties.timing;
    Head {
        frame: 0,
        score: 0,
        diamonds: 0,
        quota: properties.quota,
        time_left: timing.ms(timing.cave_seconds),
        until_hatching: match timing.scheduling {
            Scheduling::Milliseconds => timing.hatching_frames.into(),
            _ => timing.ms(timing.hatching_seconds),
        },
        amoeba_slow_time: timing.ms(properties.amoeba.slow_seconds),
        magic_wall_time: timing.ms(properties.magic_wall.active_seconds),
        total_cost: 0,
        player: 0,
        slime_random,
        amoeba: AmoebaState::Asleep,
        magic_wall: MagicWallState::Dormant,
        is_amoeba_fast: false,
        is_gate_open: false,
        has_hatched: false,
        is_live: false,
        scans_without_player: 0,
        death: None,
        fate: Fate::Playing,
    }
}
