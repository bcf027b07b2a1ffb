//! How Pac-Man looks and is steered.

use itertools::Itertools;

use super::ghosts::Snapshot;
use super::{Action, Pacman, State};
use crate::games::pacman_common::art;
use crate::games::pacman_common::maze::Spot;
use crate::model::{Cell, Direction, Game, Outcome};
use crate::scene::{
    Brush, Editing, Glyph, Ink, Key, Look, Mark, Overlay, Piece, Point, View, culprit,
};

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
        art::pacman_in_game(cell, facing, state.outcome)
    }

    pub(super) fn ghost_piece(&self, state: &State, index: usize) -> Piece {
        let actor = state.ghosts[index];
        let colour = self.ghost_rules[index].ghost as usize;
        let ghost = art::ghost(colour, self.corridors.cell(actor.spot).into(), actor.facing);
        if self.catcher(state) == Some(index) {
            art::catcher(ghost, self.corridors.cell(state.pacman.spot))
        } else {
            ghost
        }
    }

    /// The index of the ghost that has caught Pac-Man. One that he walked into has moved on by a
    /// cell, and so faces away from him.
    fn catcher(&self, state: &State) -> Option<usize> {
        if state.outcome != Some(Outcome::Loss) {
            return None;
        }
        let here = self.corridors.cell(state.pacman.spot);
        let rank =
            |(cell, facing): (Cell, Direction)| (cell.manhattan(here), here.step(facing) != cell);
        self.ghosts(state).position_min_by_key(rank)
    }
}

impl View for Pacman {
    const LOOK: Look = Look::new(
        "Pac-Man",
        "Eat every dot while four ghosts, each with its own target, scatter and chase.",
    )
    .remaining("dots left")
    .one_remaining("dot left")
    .with_pickups()
    .pace(9.0)
    .controls("The arrow keys or WASD turn Pac-Man, who keeps going until he meets a wall.")
    .editing(Editing::Grid {
        brushes: BRUSHES,
        extension: "txt",
    });

    fn size(&self) -> Point {
        let (width, height) = self.dimensions();
        Point::new(width as f32, height as f32)
    }

    fn terrain(&self) -> Vec<Piece> {
        let is_wall = |cell| self.with_doors.is_wall(cell);
        let piece = |cell| match is_wall(cell) {
            true => art::wall(cell, &is_wall),
            false => art::door(cell, &is_wall),
        };
        self.corridors.walls().map(piece).collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self.dots(state).map(art::dot).collect();
        pieces.push(self.pacman_piece(state));
        if state.outcome != Some(Outcome::Win) {
            pieces.extend((0..self.ghost_rules.len()).map(|index| self.ghost_piece(state, index)));
        }
        pieces
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let Some(index) = self.catcher(state) else {
            return Vec::new();
        };
        let name = self.ghost_rules[index].ghost.name();
        culprit(
            name,
            self.ghost_piece(state, index).centre,
            1.0,
            self.size(),
        )
    }

    fn overlays(&self, state: &State) -> Vec<Overlay> {
        let help = "The cell that each ghost aims at, in its colour. \
                    A target off the board is drawn at the edge.";
        let mut targets = Overlay::new("Ghost targets", Ink::Pink, Glyph::Diamond, help);
        let seen = Snapshot::of(state);
        let right = self.corridors.width() as i32 - 1;
        let bottom = self.corridors.height() as i32 - 1;
        let ghosts = self.ghosts(state).filter(|_| state.outcome.is_none());
        for (index, (cell, _)) in ghosts.enumerate() {
            let ghost = self.ghost_rules[index].ghost;
            let Cell { x, y } = self.target(index, &seen);
            let ink = art::ghost_ink(ghost as usize);
            let shown = Cell::new(x.clamp(0, right), y.clamp(0, bottom));
            let hint = format!("{} aims at ({x}, {y})", ghost.name());
            targets.push(Mark::line(art::sight_line(cell, shown), ink, 0.03));
            targets.push(Glyph::Diamond.mark(shown.into(), ink).hint(hint));
        }
        Vec::from_iter((!self.ghost_rules.is_empty()).then_some(targets))
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        let Key::Arrow(way) = key else { return None };
        Some(Action::Move(way))
    }

    fn idle_action(&self, state: &State) -> Option<Action> {
        let ahead = Action::Move(state.pacman.facing);
        let is_open = self.actions(state).contains(&ahead);
        Some(if is_open { ahead } else { Action::Wait })
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        match (outcome, self.catcher(state)) {
            (Outcome::Win, _) => "Maze cleared".to_owned(),
            (_, Some(index)) => format!("Caught by {}", self.ghost_rules[index].ghost.name()),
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
        let letter = |spot: Spot| match ghosts().find(|(ghost, _)| ghost.spot == spot) {
            Some((_, rules)) => char::from(b'1' + rules.ghost as u8),
            _ if spot == state.pacman.spot => 'P',
            _ if state.dots.contains(spot.index()) => '.',
            _ if self.corridors.is_open(spot) => '_',
            _ if self.with_doors.is_open(spot) => '-',
            _ => '#',
        };
        Some(self.corridors.draw(letter))
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        art::sketch(rows, '#', |cell, letter, is_wall| match letter {
            '-' => Some(art::door(cell, is_wall)),
            '.' => Some(art::dot(cell)),
            'P' => Some(art::pacman(cell, Direction::Left)),
            _ => "1234"
                .find(letter)
                .map(|number| art::ghost(number, cell.into(), Direction::Up)),
        })
    }
}
