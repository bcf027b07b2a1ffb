//! How the cave looks and is played by hand.

use super::art::{self, Walker};
use super::state::{DIRT, EXIT, Fate, GEM, PILE, UNITS, WALL};
use super::{Action, Cave, State};
use crate::model::{Cell, Direction, Outcome};
use crate::scene::{Art, Brush, Editing, Effect, Ink, Key, Look, Mark, Piece, Point, View};

/// What covers what, from the back.
enum Layer {
    Ground,
    Fixture,
    Gem,
    Rock,
    Butterfly,
    Crab,
    Avatar,
}

const fn brush(letter: char, aliases: &'static str, name: &'static str) -> Brush {
    Brush {
        letter,
        aliases,
        name,
        unique: letter == 'A',
    }
}

const BRUSHES: &[Brush] = &[
    brush('w', "W", "Wall"),
    brush('-', " ", "Empty"),
    brush('.', "", "Dirt"),
    brush('o', "O", "Rock"),
    brush('x', "X", "Gem"),
    brush('c', "C", "Crab"),
    brush('b', "B", "Butterfly"),
    brush('e', "E", "Exit"),
    brush('A', "a", "Avatar"),
];

impl View for Cave {
    const LOOK: Look = Look {
        title: "Cave",
        about: "Dig for gems between falling rocks and wandering monsters, then find the exit.",
        remaining: "gems to go",
        has_pickups: true,
        pace: 7.0,
        controls: "Arrows or WASD turn the miner and then walk; E or Enter swings the pickaxe.",
        invites_a_person: false,
        editing: Editing::Grid {
            brushes: BRUSHES,
            extension: "txt",
        },
    };

    fn size(&self) -> Point {
        Point::new(self.layout.width as f32, self.layout.height as f32)
    }

    fn terrain(&self) -> Vec<Piece> {
        let spots =
            (0..self.layout.spots()).filter(|&spot| self.layout.contains(self.layout.cell(spot)));
        spots
            .map(|spot| ground(spot, self.layout.cell(spot), self.start.has(spot, WALL)))
            .collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let cell = |spot| self.layout.cell(spot);
        let is_open = |cell| !state.has(self.layout.spot(cell), WALL | DIRT);
        let mut pieces: Vec<Piece> = state
            .spots_with(DIRT)
            .map(|spot| dirt(spot, cell(spot), is_open))
            .collect();
        pieces.extend(state.spots_with(GEM).map(|spot| gem(spot, cell(spot))));
        // A used exit stays in the picture, for the miner to leave by.
        pieces.extend(
            self.start
                .spots_with(EXIT)
                .map(|spot| exit(spot, cell(spot), state.gems() >= self.quota)),
        );
        let centre = |(x, top)| Point::new(x as f32 + 0.5, top as f32 / UNITS as f32 + 0.5);
        pieces.extend(
            self.rocks(state)
                .enumerate()
                .map(|(number, place)| rock(number, centre(place))),
        );
        let living = state
            .monsters()
            .enumerate()
            .filter(|(_, record)| record.is_alive());
        pieces.extend(
            living.map(|(number, record)| monster(number, cell(record.spot()), record.is_crab())),
        );
        if !state.is_dead() && state.head.fate != Fate::Escaped {
            // A piece's effect is chosen before it leaves, so an open exit next door stands for a win.
            let ahead = self.layout.step(state.avatar(), state.facing());
            let is_leaving = state.gems() >= self.quota
                && (state.has(ahead, EXIT) || state.has(state.avatar(), EXIT));
            let leaving = Effect::Burst(if is_leaving { Ink::Green } else { Ink::Red });
            pieces.push(Piece {
                leaving,
                ..avatar(self.avatar(state), state.facing())
            });
        }
        pieces
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let piles = state
            .spots_with(PILE)
            .map(|spot| (self.layout.cell(spot), state.gems_at(spot)));
        let label = |(cell, gems)| {
            Mark::text(
                format!("×{gems}"),
                Point::from(cell) + Point::square(0.25),
                0.4,
                Ink::Text,
            )
        };
        piles.filter(|pile| pile.1 > 1).map(label).collect()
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
            Fate::Escaped => format!(
                "Out with {} gem{}",
                state.gems(),
                if state.gems() == 1 { "" } else { "s" }
            ),
            Fate::Crushed => "Crushed by a rock".to_owned(),
            Fate::Bitten => "Bitten by a monster".to_owned(),
            Fate::OutOfTime | Fate::Playing => "Out of time".to_owned(),
        }
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        let letter_at = |cell: Cell| {
            rows.get(usize::try_from(cell.y).ok()?)?
                .get(usize::try_from(cell.x).ok()?)
        };
        let is_open = |cell| !matches!(letter_at(cell), None | Some('w' | '.'));
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            (0..)
                .zip(row)
                .map(move |(x, &letter)| (Cell::new(x, y), letter))
        });
        let draw = |(number, (cell, letter))| {
            let thing = match letter {
                '.' => Some(dirt(number, cell, is_open)),
                'o' => Some(rock(number, cell.into())),
                'x' => Some(gem(number, cell)),
                'b' | 'c' => Some(monster(number, cell, letter == 'c')),
                'e' => Some(exit(number, cell, false)),
                'A' => Some(walker(
                    "avatar",
                    number,
                    &art::MINER[Direction::Right as usize],
                    cell,
                    Layer::Avatar,
                )),
                _ => None,
            };
            [Some(ground(number, cell, letter == 'w')), thing]
        };
        cells.enumerate().flat_map(draw).flatten().collect()
    }
}

fn piece(
    kind: &'static str,
    number: usize,
    art: Art,
    centre: impl Into<Point>,
    layer: Layer,
) -> Piece {
    Piece {
        layer: layer as u8,
        ..Piece::new(kind, number, art, centre)
    }
}

fn walker(
    kind: &'static str,
    number: usize,
    frames: &'static Walker,
    cell: Cell,
    layer: Layer,
) -> Piece {
    Piece {
        stride: &frames[1..],
        ..piece(kind, number, frames[0], cell, layer)
    }
}

fn ground(number: usize, cell: Cell, is_wall: bool) -> Piece {
    let (kind, art) = if is_wall {
        ("wall", art::WALL)
    } else {
        ("floor", art::FLOOR)
    };
    piece(kind, number, art, cell, Layer::Ground)
}

fn dirt(number: usize, cell: Cell, is_open: impl Fn(Cell) -> bool) -> Piece {
    let texture = (cell.x * 7 + cell.y * 13 + cell.x * cell.y / 3) as usize;
    piece(
        "dirt",
        number,
        art::dirt(Direction::ALL.map(|side| is_open(cell.step(side))), texture),
        cell,
        Layer::Fixture,
    )
}

fn gem(number: usize, cell: Cell) -> Piece {
    Piece {
        leaving: Effect::Sparkle(Ink::Sky),
        ..piece("gem", number, art::GEM, cell, Layer::Gem)
    }
}

fn exit(number: usize, cell: Cell, is_open: bool) -> Piece {
    piece(
        "exit",
        number,
        if is_open {
            art::EXIT_OPEN
        } else {
            art::EXIT_CLOSED
        },
        cell,
        Layer::Fixture,
    )
}

fn rock(number: usize, centre: Point) -> Piece {
    piece("rock", number, art::ROCK, centre, Layer::Rock)
}

fn monster(number: usize, cell: Cell, is_crab: bool) -> Piece {
    let body = if is_crab {
        walker("crab", number, &art::CRAB, cell, Layer::Crab)
    } else {
        walker("butterfly", number, &art::BUTTERFLY, cell, Layer::Butterfly)
    };
    Piece {
        leaving: Effect::Sparkle(Ink::Pink),
        ..body
    }
}

fn avatar(cell: Cell, facing: Direction) -> Piece {
    walker(
        "avatar",
        0,
        &art::MINER[facing as usize],
        cell,
        Layer::Avatar,
    )
}
