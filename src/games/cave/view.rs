//! How the cave looks and is played by hand.

use super::layout::Spot;
use super::phases::SWING_TICKS;
use super::state::{DIRT, EXIT, Fate, GEM, Monster, PILE, UNITS, WALL};
use super::{Action, Cave, State, art, gravity};
use crate::games::cave_common::art::{BUTTERFLY, GEM as GEM_ICON, MINER};
use crate::games::cave_common::pieces::{
    AVATAR_LAYER, BUTTERFLY_LAYER, CRAB_LAYER, MOST_FLOOR_TILES, avatar, backdrop, dirt, exit,
    fallen_miner, floor, gem, lamplight, rock, walker, wall,
};
use crate::model::text::counted;
use crate::model::text::grid::{cells_of, letter_at};
use crate::model::{Cell, Direction, Outcome};
use crate::scene::{
    Brush, Editing, Effect, Ink, Key, Look, Mark, Piece, PieceKind, Point, Shape, View, culprit,
};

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
        dirt_among(spot, self.layout.cell(spot), is_open)
    }

    pub(super) fn gem_piece(&self, spot: Spot) -> Piece {
        gem(spot, self.layout.cell(spot))
    }

    /// A used exit stays in the picture, for the miner to leave by.
    pub(super) fn exit_pieces(&self, state: &State) -> impl Iterator<Item = Piece> {
        let is_open = self.is_exit_open(&state.head);
        self.start
            .spots_with(EXIT)
            .map(move |spot| exit(spot, self.layout.cell(spot), is_open))
    }

    pub(super) fn rock_piece(&self, state: &State, index: usize) -> Piece {
        let top = state.rocks()[index];
        let (column, units) = self.rock_place(top);
        let centre = Point::new(column as f32 + 0.5, units as f32 / UNITS as f32 + 0.5);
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
        let miner = match state.head.fate {
            Fate::Escaped => return None,
            Fate::Crushed | Fate::Bitten => {
                fallen_miner(PieceKind::Avatar, 1, cell).with_layer(AVATAR_LAYER)
            }
            Fate::Playing | Fate::OutOfTime => self.living_miner(state),
        };
        Some([miner, lamplight(cell)])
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
            miner.art = MINER[state.facing() as usize].striking;
        }
        // A piece's leaving effect is chosen a tick ahead, so an open exit in front is taken to
        // mean a win.
        let is_at_exit = state.has(ahead, EXIT) || state.has(state.avatar(), EXIT);
        if is_at_exit && self.is_exit_open(&state.head) {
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
    .icon(GEM_ICON)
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
        let has_floor_tiles = self.layout.spots() <= MOST_FLOOR_TILES;
        let tiles = tiles.filter(|tile| has_floor_tiles || tile.id.kind == PieceKind::Wall);
        let whole = backdrop(self.layout.spots(), self.size(), has_floor_tiles);
        tiles.chain([whole]).collect()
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
            _ => None,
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
            Fate::Escaped => format!("Out with {}", counted(state.gems(), "gem")),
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
                '.' => dirt_among(number, cell, is_open),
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

fn ground(number: usize, cell: Cell, is_wall: impl Fn(Cell) -> bool) -> Piece {
    match is_wall(cell) {
        true => wall(
            number,
            cell,
            *art::WALL,
            !is_wall(cell.step(Direction::Down)),
        ),
        false => floor(number, cell),
    }
}

fn dirt_among(number: usize, cell: Cell, is_open: impl Fn(Cell) -> bool) -> Piece {
    dirt(
        number,
        cell,
        Direction::ALL.map(|side| is_open(cell.step(side))),
    )
}

fn monster(number: usize, cell: Cell, is_crab: bool) -> Piece {
    let (frames, layer) = match is_crab {
        true => (&*art::CRAB, CRAB_LAYER),
        false => (&*BUTTERFLY, BUTTERFLY_LAYER),
    };
    let body = walker(PieceKind::Monster, number, frames, cell).with_layer(layer);
    body.with_leaving(Effect::Sparkle(Ink::Pink))
}
