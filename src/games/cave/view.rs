//! How the cave looks and is played by hand.

use super::art::{self, Walker};
use super::layout::Spot;
use super::phases::SWING_TICKS;
use super::state::{DIRT, EXIT, Fate, GEM, Monster, PILE, UNITS, WALL};
use super::{Action, Cave, State, gravity};
use crate::model::text::grid::{cells_of, letter_at};
use crate::model::{Cell, Direction, Outcome};
use crate::scene::{
    Art, Brush, Editing, Effect, Ink, Key, Look, Mark, Piece, PieceKind, Point, Shape, View,
    culprit,
};

// The layers, from the back.
const FLOOR_LAYER: u8 = 0;
const WALL_LAYER: u8 = 1;
const DIRT_LAYER: u8 = 2;
const GLOOM_LAYER: u8 = 3;
const LAMPLIGHT_LAYER: u8 = 4;
const EXIT_LAYER: u8 = 5;
const GEM_LAYER: u8 = 6;
const ROCK_LAYER: u8 = 7;
const BUTTERFLY_LAYER: u8 = 8;
const CRAB_LAYER: u8 = 9;
const AVATAR_LAYER: u8 = 10;

/// The number of the lamp's piece. The other scenery is numbered by its spot.
pub(super) const LAMPLIGHT: usize = u32::MAX as usize;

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
        // The game ends as a rock enters the miner's cell, so the picture finishes its fall.
        let miner = Point::from(self.avatar(state));
        let is_on_miner = centre.x == miner.x && (centre.y - miner.y).abs() < 1.0;
        let has_crushed = state.head.fate == Fate::Crushed && is_on_miner;
        Piece {
            is_falling: gravity::can_drop(state.cells(), state.rocks(), index),
            centre: if has_crushed {
                miner - Point::new(0.0, 0.14)
            } else {
                centre
            },
            ..rock(index, centre)
        }
    }

    pub(super) fn monster_piece(&self, state: &State, index: usize) -> Piece {
        let record = state.monster(index);
        let mut piece = monster(index, self.layout.cell(record.spot()), record.is_crab());
        if state.is_dead() && record.spot() == state.avatar() {
            // It stands on the fallen miner, who would otherwise hide it.
            piece.centre.y -= 0.25;
        }
        piece
    }

    /// The index of the monster that bit the miner: one in his cell, or else one that was about to
    /// enter it.
    fn biter(&self, state: &State) -> Option<usize> {
        let living = || {
            state
                .monsters()
                .enumerate()
                .filter(|(_, monster)| monster.is_alive())
        };
        let ahead = |monster: Monster| self.layout.step(monster.spot(), monster.heading());
        let inside = living().find(|(_, monster)| monster.spot() == state.avatar());
        let entering = living().find(|(_, monster)| ahead(*monster) == state.avatar());
        let (index, _) = inside.or(entering)?;
        (state.head.fate == Fate::Bitten).then_some(index)
    }

    /// The miner and the light of his lamp, unless he has left. Once dead he is another piece.
    pub(super) fn miner_pieces(&self, state: &State) -> Option<[Piece; 2]> {
        let cell = self.avatar(state);
        let light = Piece::new(PieceKind::Scenery, LAMPLIGHT, art::LAMPLIGHT, cell);
        let light = light
            .with_size(Point::square(7.0))
            .with_layer(LAMPLIGHT_LAYER);
        let miner = match state.head.fate {
            Fate::Escaped => return None,
            Fate::Crushed | Fate::Bitten => Piece::new(PieceKind::Avatar, 1, art::FALLEN, cell)
                .with_size(Point::square(1.5))
                .with_layer(AVATAR_LAYER),
            Fate::Playing | Fate::OutOfTime => self.living_miner(state),
        };
        Some([miner, light])
    }

    fn living_miner(&self, state: &State) -> Piece {
        let ahead = self.layout.step(state.avatar(), state.facing());
        let mut miner = avatar(
            0,
            self.avatar(state),
            state.facing(),
            state.has(ahead, DIRT),
        );
        if state.head.pickaxe_ready + 1 == state.head.tick + SWING_TICKS
            && state.head.pickaxe_ready > 0
        {
            miner.art = art::MINER[state.facing() as usize].striking;
        }
        // A piece's leaving effect is chosen a tick ahead, so an open exit in front is taken to
        // mean a win.
        let is_at_exit = state.has(ahead, EXIT) || state.has(state.avatar(), EXIT);
        if is_at_exit && state.gems() >= self.quota {
            miner.leaving = Effect::Burst(Ink::Green);
        }
        miner
    }
}

impl View for Cave {
    const LOOK: Look = Look::new(
        "Cave",
        "Dig for gems between falling rocks and wandering monsters, then find the exit.",
    )
    .remaining("gems to go")
    .one_remaining("gem to go")
    .icon(art::GEM)
    .with_pickups()
    .with_dark_board()
    .pace(7.0)
    .controls("Arrows or WASD walk, and with Shift only turn. E or Enter swings the pickaxe.")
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
        let is_wall = |cell| self.start.has(self.layout.spot(cell), WALL);
        let tiles = spots.map(|spot| ground(spot, self.layout.cell(spot), is_wall));
        let whole = |art, layer| {
            let piece = Piece::new(
                PieceKind::Scenery,
                self.layout.spots(),
                art,
                self.size() * 0.5,
            );
            piece.with_size(self.size()).with_layer(layer)
        };
        if self.layout.spots() <= MOST_FLOOR_TILES {
            return tiles.chain([whole(art::GLOOM, GLOOM_LAYER)]).collect();
        }
        let walls = tiles.filter(|tile| tile.id.kind == PieceKind::Wall);
        walls.chain([whole(art::FLAT_FLOOR, FLOOR_LAYER)]).collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let dirt = state.spots_with(DIRT);
        let mut pieces = Vec::from_iter(dirt.map(|spot| self.dirt_piece(state, spot)));
        pieces.extend(state.spots_with(GEM).map(|spot| self.gem_piece(spot)));
        pieces.extend(self.exit_pieces(state));
        pieces.extend((0..state.rocks().len()).map(|index| self.rock_piece(state, index)));
        for (index, record) in state.monsters().enumerate() {
            if record.is_alive() {
                pieces.push(self.monster_piece(state, index));
            }
        }
        pieces.extend(self.miner_pieces(state).into_iter().flatten());
        pieces
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let piles = state.spots_with(PILE);
        let label = |spot| {
            let centre = Point::from(self.layout.cell(spot)) + Point::square(0.25);
            Mark::text(format!("×{}", state.gems_at(spot)), centre, 0.4, Ink::Text)
        };
        let several = piles.filter(|&spot| state.gems_at(spot) > 1);
        let mut marks = Vec::from_iter(several.map(label));
        let miner = Point::from(self.avatar(state));
        if let Some(index) = self.biter(state) {
            let name = if state.monster(index).is_crab() {
                "Crab"
            } else {
                "Butterfly"
            };
            let centre = self.monster_piece(state, index).centre;
            marks.extend(culprit(name, centre, 0.85, self.size()));
        } else if state.head.fate == Fate::Crushed {
            marks.push(Mark::outlined(Shape::disc(miner, 1.0), Ink::Red, 0.1));
        }
        marks
    }

    fn steer(&self, _state: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(direction) => Some(Action::Go(direction)),
            Key::Use => Some(Action::Pickaxe),
            Key::Digit(_) => None,
        }
    }

    fn only_turns(&self, state: &State, action: Action) -> bool {
        matches!(action, Action::Go(direction) if direction != state.facing())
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
            pieces.push(ground(number, cell, |cell| {
                matches!(letter_at(rows, cell), None | Some('w'))
            }));
            pieces.push(match letter {
                '.' => dirt(number, cell, is_open),
                'o' => rock(number, cell.into()),
                'x' => gem(number, cell),
                'b' | 'c' => monster(number, cell, letter == 'c'),
                'e' => exit(number, cell, false),
                'A' => avatar(number, cell, Direction::Right, false),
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

/// A number that differs between neighbouring cells, with no pattern that the eye finds.
fn texture(cell: Cell) -> usize {
    (cell.x * 7 + cell.y * 13 + cell.x * cell.y / 3) as usize
}

/// A tile whose sprite also covers the cell below if it `casts_shadow`.
fn tile(kind: PieceKind, number: usize, art: Art, cell: Cell, casts_shadow: bool) -> Piece {
    let piece = Piece::new(kind, number, art, cell);
    let shadow = Point::new(0.0, f32::from(casts_shadow));
    Piece {
        centre: piece.centre + shadow * 0.5,
        size: piece.size + shadow,
        ..piece
    }
}

fn ground(number: usize, cell: Cell, is_wall: impl Fn(Cell) -> bool) -> Piece {
    if !is_wall(cell) {
        let floor = Piece::new(PieceKind::Scenery, number, art::floor(texture(cell)), cell);
        return floor.with_layer(FLOOR_LAYER);
    }
    let casts_shadow = !is_wall(cell.step(Direction::Down));
    tile(
        PieceKind::Wall,
        number,
        art::wall(casts_shadow),
        cell,
        casts_shadow,
    )
    .with_layer(WALL_LAYER)
}

fn dirt(number: usize, cell: Cell, is_open: impl Fn(Cell) -> bool) -> Piece {
    let open = Direction::ALL.map(|side| is_open(cell.step(side)));
    let art = art::dirt(open, texture(cell));
    tile(
        PieceKind::Dirt,
        number,
        art,
        cell,
        open[Direction::Down as usize],
    )
    .with_layer(DIRT_LAYER)
    .with_leaving(Effect::Crumble(Ink::Orange))
}

fn gem(number: usize, cell: Cell) -> Piece {
    Piece::new(PieceKind::Gem, number, *art::GLOWING_GEM, cell)
        .with_size(Point::square(art::GLOW_SIZE))
        .with_layer(GEM_LAYER)
        .with_leaving(Effect::Collect)
}

fn exit(number: usize, cell: Cell, is_open: bool) -> Piece {
    let (art, side) = match is_open {
        true => (*art::EXIT_OPEN, art::GLOW_SIZE),
        false => (art::EXIT_CLOSED, 1.0),
    };
    let exit = Piece::new(PieceKind::Exit, number, art, cell);
    exit.with_size(Point::square(side)).with_layer(EXIT_LAYER)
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

fn avatar(number: usize, cell: Cell, facing: Direction, is_digging: bool) -> Piece {
    let miner = &art::MINER[facing as usize];
    let frames = if is_digging {
        &miner.digging
    } else {
        &miner.walking
    };
    Piece {
        facing: Some(facing),
        ..walker(PieceKind::Avatar, number, frames, cell).with_layer(AVATAR_LAYER)
    }
}
