//! How Pac-Man looks and is steered.

use super::ghosts::Sighting;
use super::{Action, Pacman, State};
use crate::model::{Cell, Direction, Game, Outcome};
use crate::scene::{
    Brush, Editing, Glyph, Ink, Key, Look, Mark, Overlay, Piece, Point, Shape, View, maze,
};

/// The inks of Blinky, Pinky, Inky and Clyde.
const GHOST_INKS: [Ink; 4] = [Ink::Red, Ink::Pink, Ink::Sky, Ink::Orange];

impl View for Pacman {
    const LOOK: Look = Look {
        title: "Pac-Man",
        about: "Eat every dot while four ghosts, each with its own target, scatter and chase.",
        remaining: "dots left",
        has_pickups: true,
        pace: 9.0,
        controls: "The arrow keys or WASD turn Pac-Man, who keeps going until he meets a wall.",
        invites_a_person: false,
        editing: Editing::Grid {
            brushes: &[
                Brush {
                    letter: '#',
                    aliases: "",
                    name: "Wall",
                    unique: false,
                },
                Brush {
                    letter: '_',
                    aliases: " ",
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
                    letter: '-',
                    aliases: "",
                    name: "Door",
                    unique: false,
                },
                Brush {
                    letter: 'P',
                    aliases: "",
                    name: "Pac-Man",
                    unique: true,
                },
                Brush {
                    letter: '1',
                    aliases: "",
                    name: "Blinky",
                    unique: true,
                },
                Brush {
                    letter: '2',
                    aliases: "",
                    name: "Pinky",
                    unique: true,
                },
                Brush {
                    letter: '3',
                    aliases: "",
                    name: "Inky",
                    unique: true,
                },
                Brush {
                    letter: '4',
                    aliases: "",
                    name: "Clyde",
                    unique: true,
                },
            ],
            extension: "txt",
        },
    };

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
                maze::door
            } else {
                maze::wall
            };
            draw(self.corridors.cell(spot), &|cell| {
                self.with_doors.is_wall(cell)
            })
        };
        blocked.map(piece).collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let (cell, facing) = self.pacman(state);
        let mut pieces: Vec<Piece> = self.dots(state).map(maze::dot).collect();
        pieces.push(if state.outcome == Some(Outcome::Loss) {
            maze::caught(cell)
        } else {
            maze::pacman(cell, facing)
        });
        if state.outcome != Some(Outcome::Win) {
            let ghosts = self.ghosts(state).zip(&self.haunts);
            pieces.extend(ghosts.map(|((cell, facing), haunt)| {
                maze::ghost(haunt.ghost as usize, cell.into(), facing)
            }));
        }
        pieces
    }

    fn overlays(&self, state: &State) -> Vec<Overlay> {
        let help = "The cell that each ghost aims at, in its colour. A target off the board is drawn at the edge.";
        let mut targets = Overlay::new("Ghost targets", Ink::Pink, Glyph::Diamond, help);
        let seen = Sighting::of(state);
        let (right, bottom) = (
            self.corridors.width() as i32 - 1,
            self.corridors.height() as i32 - 1,
        );
        for (index, (cell, _)) in self
            .ghosts(state)
            .enumerate()
            .filter(|_| state.outcome.is_none())
        {
            let (ghost, Cell { x, y }) = (self.haunts[index].ghost, self.target(index, &seen));
            let (ink, shown) = (
                GHOST_INKS[ghost as usize],
                Cell::new(x.clamp(0, right), y.clamp(0, bottom)),
            );
            targets.push(Mark::outlined(
                Shape::Line {
                    points: maze::sight_line(cell, shown),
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
        if self.haunts.is_empty() {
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
        let ghosts = self.ghosts(state).zip(&self.haunts);
        match (
            outcome,
            ghosts.min_by_key(|((cell, _), _)| cell.manhattan(here)),
        ) {
            (Outcome::Win, _) => "Maze cleared".to_owned(),
            (Outcome::Loss, Some((_, haunt))) => format!("Caught by {}", haunt.ghost.name()),
            _ => "Out of time".to_owned(),
        }
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        maze::sketch(rows, '#', |cell, letter, is_wall| match letter {
            '-' => Some(maze::door(cell, is_wall)),
            '.' => Some(maze::dot(cell)),
            'P' => Some(maze::pacman(cell, Direction::Left)),
            '1'..='4' => Some(maze::ghost(
                letter as usize - '1' as usize,
                cell.into(),
                Direction::Up,
            )),
            _ => None,
        })
    }
}
