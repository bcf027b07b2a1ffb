//! How the Berkeley game looks and is steered.

use super::{Action, Berkeley, State};
use crate::model::{Direction, Game, Outcome};
use crate::scene::{Brush, Editing, Key, Look, Piece, Point, View, maze};

/// A scared ghost flashes for this many moves before it recovers.
const FLASHING_MOVES: u8 = 8;

impl View for Berkeley {
    const LOOK: Look = Look {
        title: "Berkeley Pac-Man",
        about: "The game of Berkeley's CS188: a score, capsules, and ghosts that move by chance.",
        remaining: "dots left",
        has_pickups: true,
        pace: 7.0,
        controls: "The arrow keys or WASD turn Pac-Man, who keeps going until he meets a wall. E or Enter stops him for a round.",
        invites_a_person: false,
        editing: Editing::Grid {
            brushes: &[
                Brush {
                    letter: '%',
                    aliases: "",
                    name: "Wall",
                    unique: false,
                },
                Brush {
                    letter: ' ',
                    aliases: "",
                    name: "Empty",
                    unique: false,
                },
                Brush {
                    letter: '.',
                    aliases: "",
                    name: "Dot",
                    unique: false,
                },
                Brush {
                    letter: 'o',
                    aliases: "",
                    name: "Capsule",
                    unique: false,
                },
                Brush {
                    letter: 'P',
                    aliases: "",
                    name: "Pac-Man",
                    unique: true,
                },
                Brush {
                    letter: 'G',
                    aliases: "1",
                    name: "Ghost",
                    unique: false,
                },
                Brush {
                    letter: '2',
                    aliases: "",
                    name: "Ghost that moves second",
                    unique: false,
                },
                Brush {
                    letter: '3',
                    aliases: "",
                    name: "Ghost that moves third",
                    unique: false,
                },
                Brush {
                    letter: '4',
                    aliases: "",
                    name: "Ghost that moves fourth",
                    unique: false,
                },
            ],
            extension: "lay",
        },
    };

    fn size(&self) -> Point {
        Point::new(self.maze.width() as f32, self.maze.height() as f32)
    }

    fn terrain(&self) -> Vec<Piece> {
        let walls = self.maze.spots().filter(|&spot| !self.maze.is_open(spot));
        walls
            .map(|spot| maze::wall(self.maze.cell(spot), &|cell| self.maze.is_wall(cell)))
            .collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let cell = self.pacman(state);
        let pacman = if state.outcome == Some(Outcome::Loss) {
            maze::caught(cell)
        } else {
            maze::pacman(cell, state.facing)
        };
        let ghosts = self
            .ghosts_in_play(state)
            .iter()
            .enumerate()
            .filter(|_| state.outcome != Some(Outcome::Win));
        let ghosts = ghosts.map(|(number, ghost)| {
            let [x, y] = ghost.halves.map(|halves| f32::from(halves + 1) / 2.0);
            match ghost.scared {
                0 => maze::ghost(
                    number,
                    Point::new(x, y),
                    ghost.heading.unwrap_or(Direction::Up),
                ),
                moves => maze::frightened_ghost(
                    number,
                    Point::new(x, y),
                    moves <= FLASHING_MOVES && moves % 2 == 1,
                ),
            }
        });
        let pickups = self
            .dots(state)
            .map(maze::dot)
            .chain(self.capsules(state).map(maze::capsule));
        pickups.chain([pacman]).chain(ghosts).collect()
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(way) => Some(Action::Move(way)),
            Key::Use => Some(Action::Stop),
            Key::Digit(_) => None,
        }
    }

    fn idle_action(&self, state: &State) -> Option<Action> {
        self.actions(state)
            .into_iter()
            .find(|&action| [Action::Move(state.facing), Action::Stop].contains(&action))
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        let ending = match outcome {
            Outcome::Win => "Cleared",
            Outcome::Loss => "Caught",
            Outcome::Draw | Outcome::Timeout => "Out of time",
        };
        format!("{ending} with {} points", state.score)
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        maze::sketch(rows, '%', |cell, letter, _| match letter {
            '.' => Some(maze::dot(cell)),
            'o' => Some(maze::capsule(cell)),
            'P' => Some(maze::pacman(cell, Direction::Right)),
            _ => "G234"
                .find(letter)
                .map(|number| maze::ghost(number, cell.into(), Direction::Up)),
        })
    }
}
