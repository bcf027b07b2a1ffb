//! How Pac-Man looks and is steered.

use super::ghosts::Snapshot;
use super::{Action, Pacman, State};
use crate::games::pacman_common::art;
use crate::games::pacman_common::maze::Spot;
use crate::model::{Cell, Direction, Game, Outcome};
use crate::scene::{
    Brush, Editing, Glyph, Ink, Key, Look, Mark, Overlay, Piece, Point, Shape, View,
};

/// The inks of Blinky, Pinky, Inky and Clyde.
const GHOST_INKS: [Ink; 4] = [Ink::Red, Ink::Pink, Ink::Sky, Ink::Orange];

const BRUSHES: &[Brush] = &[
    Brush::new('#', "Wall"),
    Brush::new('_', "Empty").aliases(" "),
    Brush::new('.', "Dot"),
    Brush::new('-', "Door"),
    Brush::new('P', "Pac-Man").unique(),
    Brush::new('1', "Blinky").unique(),
    Brush::new('2', "Pinky").unique(),
    Brush::new('3', "Inky").unique(),
    Brush::new('4', "Clyde").unique(),
];

impl Pacman {
    pub(super) fn pacman_piece(&self, state: &State) -> Piece {
        let (cell, facing) = self.pacman(state);
        if state.outcome == Some(Outcome::Loss) {
            art::caught(cell)
        } else {
            art::pacman(cell, facing)
        }
    }

    pub(super) fn ghost_piece(&self, state: &State, index: usize) -> Piece {
        let actor = state.ghosts[index];
        let colour = self.ghost_rules[index].ghost as usize;
        art::ghost(colour, self.corridors.cell(actor.spot).into(), actor.facing)
    }
}

impl View for Pacman {
    const LOOK: Look = Look::new(
        "Pac-Man",
        "Eat every dot while four ghosts, each with its own target, scatter and chase.",
    )
    .remaining("dots left")
    .with_pickups()
    .pace(9.0)
    .controls("The arrow keys or WASD turn Pac-Man, who keeps going until he meets a wall.")
    .editing(Editing::Grid {
        brushes: BRUSHES,
        extension: "txt",
    });

    fn size(&self) -> Point {
        Point::new(
            self.corridors.width() as f32,
            self.corridors.height() as f32,
        )
    }

    fn terrain(&self) -> Vec<Piece> {
        let blocked = self
            .corridors
            .spots()
            .filter(|&spot| !self.corridors.is_open(spot));
        let piece = |spot| {
            let draw = if self.with_doors.is_open(spot) {
                art::door
            } else {
                art::wall
            };
            draw(self.corridors.cell(spot), &|cell| {
                self.with_doors.is_wall(cell)
            })
        };
        blocked.map(piece).collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self.dots(state).map(art::dot).collect();
        pieces.push(self.pacman_piece(state));
        if state.outcome != Some(Outcome::Win) {
            pieces.extend((0..self.ghost_rules.len()).map(|index| self.ghost_piece(state, index)));
        }
        pieces
    }

    fn overlays(&self, state: &State) -> Vec<Overlay> {
        let help = "The cell that each ghost aims at, in its colour. \
                    A target off the board is drawn at the edge.";
        let mut targets = Overlay::new("Ghost targets", Ink::Pink, Glyph::Diamond, help);
        let seen = Snapshot::of(state);
        let right = self.corridors.width() as i32 - 1;
        let bottom = self.corridors.height() as i32 - 1;
        for (index, (cell, _)) in self
            .ghosts(state)
            .enumerate()
            .filter(|_| state.outcome.is_none())
        {
            let ghost = self.ghost_rules[index].ghost;
            let Cell { x, y } = self.target(index, &seen);
            let ink = GHOST_INKS[ghost as usize];
            let shown = Cell::new(x.clamp(0, right), y.clamp(0, bottom));
            targets.push(Mark::outlined(
                Shape::Line {
                    points: art::sight_line(cell, shown),
                    dashed: false,
                },
                ink,
                0.03,
            ));
            targets.push(
                Glyph::Diamond
                    .mark(shown.into(), ink)
                    .hint(format!("{} aims at ({x}, {y})", ghost.name())),
            );
        }
        if self.ghost_rules.is_empty() {
            Vec::new()
        } else {
            vec![targets]
        }
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        let Key::Arrow(way) = key else { return None };
        Some(Action::Move(way))
    }

    fn idle_action(&self, state: &State) -> Option<Action> {
        let ahead = Action::Move(state.pacman.facing);
        Some(if self.actions(state).contains(&ahead) {
            ahead
        } else {
            Action::Wait
        })
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        let here = self.corridors.cell(state.pacman.spot);
        // A ghost that Pac-Man walked into has moved on by a cell.
        let ghosts = self.ghosts(state).zip(&self.ghost_rules);
        match (
            outcome,
            ghosts.min_by_key(|((cell, _), _)| cell.manhattan(here)),
        ) {
            (Outcome::Win, _) => "Maze cleared".to_owned(),
            (Outcome::Loss, Some((_, rules))) => format!("Caught by {}", rules.ghost.name()),
            _ => "Out of time".to_owned(),
        }
    }

    const PLAIN_RULES: &'static [(&'static str, &'static str)] = &[("start", "fixed")];

    /// A map cannot say which way anyone faces, so only the start has one.
    fn map(&self, state: &State) -> Option<String> {
        if state.steps > 0 {
            return None;
        }
        let ghosts = || self.ghost_actors(state).iter().zip(&self.ghost_rules);
        let letter = |spot: Spot| {
            if let Some((_, rules)) = ghosts().find(|(ghost, _)| ghost.spot == spot) {
                char::from(b'1' + rules.ghost as u8)
            } else if spot == state.pacman.spot {
                'P'
            } else if state.dots.contains(spot.index()) {
                '.'
            } else if self.corridors.is_open(spot) {
                '_'
            } else if self.with_doors.is_open(spot) {
                '-'
            } else {
                '#'
            }
        };
        let letters: Vec<char> = self.corridors.spots().map(letter).collect();
        let rows = letters
            .chunks(self.corridors.width())
            .map(String::from_iter);
        Some(rows.collect::<Vec<_>>().join("\n"))
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        art::sketch(rows, '#', |cell, letter, is_wall| match letter {
            '-' => Some(art::door(cell, is_wall)),
            '.' => Some(art::dot(cell)),
            'P' => Some(art::pacman(cell, Direction::Left)),
            '1'..='4' => Some(art::ghost(
                letter as usize - '1' as usize,
                cell.into(),
                Direction::Up,
            )),
            _ => None,
        })
    }
}
