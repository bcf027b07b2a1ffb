//! How the Berkeley game looks and is steered.

use super::{Action, Berkeley, State};
use crate::games::pacman_common::art;
use crate::model::{Direction, Game, Outcome};
use crate::scene::{Brush, Editing, Key, Look, Mark, Piece, Point, View, culprit};

/// A scared ghost flashes for this many moves before it recovers.
const FLASHING_MOVES: u8 = 8;

const BRUSHES: &[Brush] = &[
    Brush::new('%', "Wall"),
    Brush::new(' ', "Empty"),
    Brush::new('.', "Dot"),
    Brush::new('o', "Capsule"),
    Brush::new('P', "Pac-Man").aliases("0").unique(),
    Brush::new('G', "Ghost").aliases("1"),
    Brush::new('2', "Ghost that moves second"),
    Brush::new('3', "Ghost that moves third"),
    Brush::new('4', "Ghost that moves fourth"),
];

impl Berkeley {
    pub(super) fn pacman_piece(&self, state: &State) -> Piece {
        art::pacman_in_game(self.pacman(state), state.facing(), state.outcome)
    }

    pub(super) fn ghost_piece(&self, state: &State, number: usize) -> Piece {
        let ghost = state.ghosts[number];
        let [x, y] = ghost.halves.map(|halves| f32::from(halves + 1) / 2.0);
        let facing = ghost.heading.unwrap_or(Direction::Up);
        let piece = Piece {
            cell: ghost.cell(),
            ..art::ghost(number, Point::new(x, y), facing)
        };
        match ghost.scared {
            0 if self.has_caught(state, number) => art::catcher(piece, self.pacman(state)),
            0 => piece,
            moves => art::scared(piece, moves <= FLASHING_MOVES && moves % 2 == 1),
        }
    }

    fn has_caught(&self, state: &State, number: usize) -> bool {
        let ghost = state.ghosts[number];
        let is_touching = ghost.scared == 0 && ghost.touches(self.pacman(state));
        state.outcome == Some(Outcome::Loss) && is_touching
    }
}

impl View for Berkeley {
    const LOOK: Look = Look::new(
        "Berkeley Pac-Man",
        "The game of Berkeley's CS188: a score, capsules, and ghosts that move by chance.",
    )
    .remaining("dots left")
    .one_remaining("dot left")
    .with_pickups()
    .counting_rows_upwards()
    .pace(7.0)
    .controls(
        "The arrow keys or WASD turn Pac-Man, who keeps going until he meets a wall. \
         E or Enter stops him for a round.",
    )
    .editing(Editing::Grid {
        brushes: BRUSHES,
        extension: "lay",
    });

    fn size(&self) -> Point {
        Point::new(self.maze.width() as f32, self.maze.height() as f32)
    }

    fn terrain(&self) -> Vec<Piece> {
        let is_wall = |cell| self.maze.is_wall(cell);
        self.maze
            .walls()
            .map(|cell| art::wall(cell, &is_wall))
            .collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self.dots(state).map(art::dot).collect();
        pieces.extend(self.capsules(state).map(art::capsule));
        pieces.push(self.pacman_piece(state));
        if state.outcome != Some(Outcome::Win) {
            pieces.extend((0..self.ghost_count).map(|number| self.ghost_piece(state, number)));
        }
        pieces
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let catchers = (0..self.ghost_count).filter(|&number| self.has_caught(state, number));
        let ring = |number| culprit("", self.ghost_piece(state, number).centre, 1.0, self.size());
        catchers.flat_map(ring).collect()
    }

    /// Pac-Man moves, and then each ghost, round after round.
    fn play_plies(&self, state: &mut State, actions: &[Action]) {
        for (mover, &action) in (0..=self.ghost_count).cycle().zip(actions) {
            // An external agent's record may have any moves in it.
            if state.outcome.is_some() || !self.moves_of(state, mover).contains(&action) {
                return;
            }
            self.play_move(state, mover, action);
        }
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(way) => Some(Action::Move(way)),
            Key::Use => Some(Action::Stop),
            _ => None,
        }
    }

    fn idle_action(&self, state: &State) -> Option<Action> {
        self.actions(state)
            .into_iter()
            .find(|&action| [Action::Move(state.facing()), Action::Stop].contains(&action))
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        let ending = match outcome {
            Outcome::Win => "Cleared",
            Outcome::Loss => "Caught by a ghost,",
            Outcome::Draw | Outcome::Timeout => "Out of time",
        };
        format!("{ending} with {} points", state.score)
    }

    fn loss_cause(&self, _: &State) -> String {
        "Caught by a ghost".to_owned()
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        art::sketch(rows, '%', |cell, letter, _| match letter {
            '.' => Some(art::dot(cell)),
            'o' => Some(art::capsule(cell)),
            'P' => Some(art::pacman(cell, Direction::Right)),
            _ => "G234"
                .find(letter)
                .map(|number| art::ghost(number, cell.into(), Direction::Up)),
        })
    }
}
