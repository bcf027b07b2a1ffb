//! GVGAI's level text, and the checked level that it becomes.

use std::ops::Range;

use itertools::Itertools;

use super::gravity;
use super::layout::{Layout, Spot};
use super::state::{
    DIRT, EXIT, Fate, GEM, Head, Monster, PILE, ROCK, State, UNITS, WALL, rock_spot,
};
use crate::model::text::excerpt;
use crate::model::{Cell, Direction, Error, TextGrid, ignore};

/// Boulder Dash as GVGAI plays it: collect the quota of gems, then leave by the exit.
#[derive(Debug)]
pub struct Cave {
    pub(super) layout: Layout,
    pub(super) quota: u32,
    pub(super) start: State,
    /// Where each column's rocks begin in [`State::rocks`]. The last entry is the number of rocks.
    pub(super) first_rock: Vec<usize>,
    /// The index in [`State::rocks`] of each rock, in reading order.
    rock_order: Vec<usize>,
}

/// What fills a cell, apart from rocks, monsters and the avatar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Empty,
    /// Wall, as is everything off the map.
    Wall,
    /// Dirt.
    Dirt,
    /// One gem or more.
    Gem,
    /// An exit that has not been used.
    Exit,
}

impl Cave {
    pub(super) fn parse(map: &str, quota: u32) -> Result<Self, Error> {
        let grid = TextGrid::parse(map, '-')?;
        let layout = Layout::new(grid.width(), grid.height());
        let mut cells = vec![WALL; layout.spots()];
        let mut avatar = None;
        let mut rocks = Vec::new();
        let mut monsters = Vec::new();
        for (cell, letter) in grid.cells() {
            let spot = layout.spot(cell);
            cells[spot] = 0;
            match letter.to_ascii_lowercase() {
                '-' | ' ' => {}
                'w' => cells[spot] = WALL,
                '.' => cells[spot] = DIRT,
                'x' => cells[spot] = GEM,
                'e' => cells[spot] = EXIT,
                'o' => rocks.push(spot as u32 * UNITS),
                kind @ ('b' | 'c') => monsters.push(Monster::new(spot, kind == 'c')),
                'a' if avatar.is_none() => avatar = Some(spot),
                'a' => return Err(grid.error(cell, "this is a second avatar; keep only one `A`")),
                _ => return Err(grid.error(cell, unknown_letter(letter))),
            }
        }
        let missing = |message| grid.error(Cell::default(), message);
        let avatar =
            avatar.ok_or_else(|| missing("the cave has no avatar; write `A` where it starts"))?;
        let exits = cells.iter().filter(|&&cell| cell == EXIT).count() as u32;
        if exits == 0 {
            let message = "the cave has no exit; write `e` where it should be";
            return Err(missing(message));
        }

        let head = Head {
            awake: Default::default(),
            avatar: avatar as u32,
            gems: 0,
            score: 0,
            exits,
            tick: 0,
            pickaxe_ready: 0,
            facing: Direction::Right,
            fate: Fate::Playing,
        };
        monsters.sort_by_key(|monster| monster.is_crab());
        Ok(Self::assemble(layout, quota, head, cells, &rocks, monsters))
    }

    /// The cave that starts with these contents. `rocks` are in reading order, and `cells` do not
    /// show them yet.
    pub(super) fn assemble(
        layout: Layout,
        quota: u32,
        mut head: Head,
        mut cells: Vec<u8>,
        rocks: &[u32],
        monsters: Vec<Monster>,
    ) -> Self {
        let sorted: Vec<u32> = rocks.iter().copied().sorted().collect();
        gravity::paint(&mut cells, &sorted);
        let rock_order = rocks
            .iter()
            .map(|rock| sorted.partition_point(|other| other < rock))
            .collect();
        let column_of = |rock: u32| layout.cell(rock_spot(rock)).x as usize;
        let first_rock = (0..=layout.width)
            .map(|x| sorted.partition_point(|&rock| column_of(rock) < x))
            .collect();
        for &rock in &sorted {
            gravity::wake(&mut head, column_of(rock));
        }

        let start = State::new(head, &cells, &sorted, monsters.into_iter());
        let mut cave = Self {
            layout,
            quota,
            start,
            first_rock,
            rock_order,
        };
        // Only the columns in which a trial drop moves a rock start awake.
        let mut trial = cave.start.clone();
        gravity::drop(&mut trial, &cave.first_rock, &mut ignore);
        cave.start.head.awake = trial.head.awake;
        cave
    }

    /// The number of columns and of rows.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.layout.width, self.layout.height)
    }

    /// The gems that open the exit.
    pub fn quota(&self) -> u32 {
        self.quota
    }

    /// The avatar's cell.
    pub fn avatar(&self, state: &State) -> Cell {
        self.layout.cell(state.avatar())
    }

    /// What fills `cell`.
    pub fn tile(&self, state: &State, cell: Cell) -> Tile {
        match state.cells()[self.layout.spot(cell)] {
            flags if flags & WALL != 0 => Tile::Wall,
            flags if flags & DIRT != 0 => Tile::Dirt,
            flags if flags & GEM != 0 => Tile::Gem,
            flags if flags & EXIT != 0 => Tile::Exit,
            _ => Tile::Empty,
        }
    }

    /// Whether a rock covers `cell`, wholly or in part.
    pub fn has_rock(&self, state: &State, cell: Cell) -> bool {
        state.has(self.layout.spot(cell), ROCK)
    }

    /// The cell of each monster that has not vanished, with the direction that it last drew.
    pub fn monsters(&self, state: &State) -> impl Iterator<Item = (Cell, Direction)> {
        state
            .living_monsters()
            .map(|monster| (self.layout.cell(monster.spot()), monster.heading()))
    }

    /// Whether a wall or a rock keeps the avatar from stepping forwards on the coming tick.
    pub(super) fn is_blocked_ahead(&self, state: &State) -> bool {
        let ahead = self.layout.step(state.avatar(), state.facing());
        state.has(ahead, Self::barriers(state))
    }

    /// The gems still needed and the exits still to use.
    pub(super) fn left_to_do(&self, state: &State) -> (u32, u32) {
        (self.gems_needed(&state.head), state.head.exits)
    }

    #[inline(always)]
    pub(super) fn gems_needed(&self, head: &Head) -> u32 {
        self.quota.saturating_sub(head.gems)
    }

    #[inline(always)]
    pub(super) fn is_exit_open(&self, head: &Head) -> bool {
        self.gems_needed(head) == 0
    }

    /// The indices in [`State::rocks`] of the rocks in the same column as `spot`.
    pub(super) fn rocks_in_column(&self, spot: Spot) -> Range<usize> {
        self.rocks_of(self.layout.cell(spot).x as usize)
    }

    #[inline]
    pub(super) fn rocks_of(&self, column: usize) -> Range<usize> {
        self.first_rock[column]..self.first_rock[column + 1]
    }

    /// Each rock's place, in reading order of the level.
    pub(super) fn rocks(&self, state: &State) -> impl Iterator<Item = (i32, i32)> {
        self.rock_order
            .iter()
            .map(|&index| self.rock_place(state.rocks()[index]))
    }

    /// The column of the rock with this `top` edge, and that edge at five units a cell.
    pub(super) fn rock_place(&self, top: u32) -> (i32, i32) {
        let cell = self.layout.cell(rock_spot(top));
        (cell.x, cell.y * UNITS as i32 + (top % UNITS) as i32)
    }

    /// The most gems that could yet be had: those held, those lying about, and one for each
    /// butterfly while there is a crab for it to meet.
    pub(super) fn supply(&self, state: &State) -> u32 {
        let loose = state
            .spots_with(GEM)
            .filter(|&spot| !state.has(spot, PILE))
            .count();
        let piled = state.monsters().filter(|monster| monster.is_gem()).count();
        state.gems() + (loose + piled) as u32 + Self::gems_to_come(state)
    }

    /// The gems that meetings of monsters may still leave.
    pub(super) fn gems_to_come(state: &State) -> u32 {
        let has_crab = state.living_monsters().any(Monster::is_crab);
        let butterflies = state.living_monsters().filter(|monster| !monster.is_crab());
        if has_crab {
            butterflies.count() as u32
        } else {
            0
        }
    }
}

fn unknown_letter(letter: char) -> String {
    format!(
        "`{}` is not part of a cave; write `w` wall, `.` dirt, `-` empty, `o` rock, `x` gem, `c` crab, \
         `b` butterfly, `e` exit or `A` avatar",
        excerpt(&letter.to_string())
    )
}
