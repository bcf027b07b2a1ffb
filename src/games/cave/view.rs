//! How the cave looks and is played by hand.

use super::art::{self, Walker};
use super::layout::Spot;
use super::state::{DIRT, EXIT, Fate, GEM, Monster, PILE, UNITS, WALL};
use super::{Action, Cave, State, gravity};
use crate::model::text::grid::{cells_of, letter_at};
use crate::model::{Cell, Direction, Outcome};
use crate::scene::{Brush, Editing, Effect, Ink, Key, Look, Mark, Piece, PieceKind, Point, View};

// The layers, from the back.
const GROUND_LAYER: u8 = 0;
const FIXTURE_LAYER: u8 = 1;
const GEM_LAYER: u8 = 2;
const ROCK_LAYER: u8 = 3;
const BUTTERFLY_LAYER: u8 = 4;
const CRAB_LAYER: u8 = 5;
const AVATAR_LAYER: u8 = 6;

/// A larger cave has its floor as one piece, which halves its entities.
const MOST_FLOOR_TILES: usize = 100 * 100;

const BRUSHES: &[Brush] = &[
    Brush::new('w', "Wall").aliases("W"),
    Brush::new('-', "Empty").aliases(" "),
    Brush::new('.', "Dirt"),
    Brush::new('o', "Rock").aliases("O"),
    Brush::new('x', "Gem").aliases("X"),
    Brush::new('c', "Crab").aliases("C"),
    Brush::new('b', "Butterfly").aliases("B"),
    Brush::new('e', "Exit").aliases("E"),
    Brush::new('A', "Avatar").aliases("a").unique(),
];

impl Cave {
    pub(super) fn dirt_piece(&self, state: &State, spot: Spot) -> Piece {
        let is_open = |cell| !state.has(self.layout.spot(cell), WALL | DIRT);
        dirt(spot, self.layout.cell(spot), is_open)
    }

    pub(super) fn gem_piece(&self, spot: Spot) -> Piece {
        gem(spot, self.layout.cell(spot))
    }

    /// A used exit stays in the picture, for the miner to leave by.
    pub(super) fn exit_pieces(&self, state: &State) -> impl Iterator<Item = Piece> {
        let is_open = state.gems() >= self.quota;
        self.start
            .spots_with(EXIT)
            .map(move |spot| exit(spot, self.layout.cell(spot), is_open))
    }

    pub(super) fn rock_piece(&self, state: &State, index: usize) -> Piece {
        let top = state.rocks()[index];
        let cell = self.layout.cell((top / UNITS) as Spot);
        let units = cell.y as u32 * UNITS + top % UNITS;
        let centre = Point::new(cell.x as f32 + 0.5, units as f32 / UNITS as f32 + 0.5);
        Piece {
            is_falling: gravity::can_drop(state.cells(), state.rocks(), index),
            ..rock(index, centre)
        }
    }

    pub(super) fn monster_piece(&self, index: usize, record: Monster) -> Piece {
        monster(index, self.layout.cell(record.spot()), record.is_crab())
    }

    /// The avatar, unless it has died or left.
    pub(super) fn avatar_piece(&self, state: &State) -> Option<Piece> {
        if state.is_dead() || state.head.fate == Fate::Escaped {
            return None;
        }
        // A piece's leaving effect is chosen a tick ahead, so an open exit in front is taken to
        // mean a win.
        let ahead = self.layout.step(state.avatar(), state.facing());
        let is_at_exit = state.has(ahead, EXIT) || state.has(state.avatar(), EXIT);
        let is_leaving = is_at_exit && state.gems() >= self.quota;
        let ink = if is_leaving { Ink::Green } else { Ink::Red };
        Some(avatar(0, self.avatar(state), state.facing()).with_leaving(Effect::Burst(ink)))
    }
}

impl View for Cave {
    const LOOK: Look = Look::new(
        "Cave",
        "Dig for gems between falling rocks and wandering monsters, then find the exit.",
    )
    .remaining("gems to go")
    .with_pickups()
    .with_dark_board()
    .pace(7.0)
    .controls("Arrows or WASD turn the miner and then walk; E or Enter swings the pickaxe.")
    .editing(Editing::Grid {
        brushes: BRUSHES,
        extension: "txt",
    });

    fn size(&self) -> Point {
        Point::new(self.layout.width as f32, self.layout.height as f32)
    }

    fn terrain(&self) -> Vec<Piece> {
        let spots =
            (0..self.layout.spots()).filter(|&spot| self.layout.contains(self.layout.cell(spot)));
        let tiles =
            spots.map(|spot| ground(spot, self.layout.cell(spot), self.start.has(spot, WALL)));
        if self.layout.spots() <= MOST_FLOOR_TILES {
            return tiles.collect();
        }
        let size = self.size();
        let floor = Piece::new(PieceKind::Scenery, 0, art::FLAT_FLOOR, size * 0.5).with_size(size);
        let walls = tiles.filter(|tile| tile.id.kind == PieceKind::Wall);
        let walls = walls.map(|wall| wall.with_layer(FIXTURE_LAYER));
        [floor].into_iter().chain(walls).collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let dirt = state.spots_with(DIRT);
        let mut pieces = Vec::from_iter(dirt.map(|spot| self.dirt_piece(state, spot)));
        pieces.extend(state.spots_with(GEM).map(|spot| self.gem_piece(spot)));
        pieces.extend(self.exit_pieces(state));
        pieces.extend((0..state.rocks().len()).map(|index| self.rock_piece(state, index)));
        for (index, record) in state.monsters().enumerate() {
            if record.is_alive() {
                pieces.push(self.monster_piece(index, record));
            }
        }
        pieces.extend(self.avatar_piece(state));
        pieces
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let piles = state.spots_with(PILE);
        let label = |spot| {
            let centre = Point::from(self.layout.cell(spot)) + Point::square(0.25);
            Mark::text(format!("×{}", state.gems_at(spot)), centre, 0.4, Ink::Text)
        };
        let several = piles.filter(|&spot| state.gems_at(spot) > 1);
        several.map(label).collect()
    }

    fn steer(&self, _state: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(direction) => Some(Action::Go(direction)),
            Key::Use => Some(Action::Pickaxe),
            Key::Digit(_) => None,
        }
    }

    fn idle_action(&self, _state: &State) -> Option<Action> {
        Some(Action::Wait)
    }

    fn banner(&self, state: &State, _outcome: Outcome) -> String {
        match state.head.fate {
            Fate::Escaped if state.gems() == 1 => "Out with 1 gem".to_owned(),
            Fate::Escaped => format!("Out with {} gems", state.gems()),
            Fate::Crushed => "Crushed by a rock".to_owned(),
            Fate::Bitten => "Bitten by a monster".to_owned(),
            Fate::OutOfTime | Fate::Playing => "Out of time".to_owned(),
        }
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        let is_open = |cell| !matches!(letter_at(rows, cell), None | Some('w' | '.'));
        let mut pieces = Vec::new();
        for (number, (cell, letter)) in cells_of(rows).enumerate() {
            pieces.push(ground(number, cell, letter == 'w'));
            pieces.push(match letter {
                '.' => dirt(number, cell, is_open),
                'o' => rock(number, cell.into()),
                'x' => gem(number, cell),
                'b' | 'c' => monster(number, cell, letter == 'c'),
                'e' => exit(number, cell, false),
                'A' => avatar(number, cell, Direction::Right),
                _ => continue,
            });
        }
        pieces
    }
}

fn walker(kind: PieceKind, number: usize, frames: &'static Walker, cell: Cell) -> Piece {
    Piece {
        stride: &frames[1..],
        ..Piece::new(kind, number, frames[0], cell)
    }
}

fn ground(number: usize, cell: Cell, is_wall: bool) -> Piece {
    let (kind, art) = match is_wall {
        true => (PieceKind::Wall, art::WALL),
        false => (PieceKind::Scenery, art::FLOOR),
    };
    Piece::new(kind, number, art, cell).with_layer(GROUND_LAYER)
}

fn dirt(number: usize, cell: Cell, is_open: impl Fn(Cell) -> bool) -> Piece {
    let texture = (cell.x * 7 + cell.y * 13 + cell.x * cell.y / 3) as usize;
    let art = art::dirt(Direction::ALL.map(|side| is_open(cell.step(side))), texture);
    Piece::new(PieceKind::Dirt, number, art, cell).with_layer(FIXTURE_LAYER)
}

fn gem(number: usize, cell: Cell) -> Piece {
    let gem = Piece::new(PieceKind::Gem, number, art::GEM, cell);
    gem.with_layer(GEM_LAYER).with_leaving(Effect::Shrink)
}

fn exit(number: usize, cell: Cell, is_open: bool) -> Piece {
    let art = if is_open {
        art::EXIT_OPEN
    } else {
        art::EXIT_CLOSED
    };
    Piece::new(PieceKind::Exit, number, art, cell).with_layer(FIXTURE_LAYER)
}

fn rock(number: usize, centre: Point) -> Piece {
    Piece::new(PieceKind::Rock, number, art::ROCK, centre).with_layer(ROCK_LAYER)
}

fn monster(number: usize, cell: Cell, is_crab: bool) -> Piece {
    let (frames, layer) = match is_crab {
        true => (&*art::CRAB, CRAB_LAYER),
        false => (&*art::BUTTERFLY, BUTTERFLY_LAYER),
    };
    let body = walker(PieceKind::Monster, number, frames, cell).with_layer(layer);
    body.with_leaving(Effect::Sparkle(Ink::Pink))
}

fn avatar(number: usize, cell: Cell, facing: Direction) -> Piece {
    let frames = &art::MINER[facing as usize];
    Piece {
        facing: Some(facing),
        ..walker(PieceKind::Avatar, number, frames, cell).with_layer(AVATAR_LAYER)
    }
}
