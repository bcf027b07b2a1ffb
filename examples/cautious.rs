//! A search from outside the crate that can be stepped through. Pac-Man heads for the nearest dot
//! by breadth-first search, and refuses cells that are near a ghost. Run this, and press I:
//!
//!     cargo run --example cautious -- watch pacman --agent cautious

use mazemind::Catalog;
use mazemind::agent::{Agent, Event, Turn};
use mazemind::games::pacman::{Action, Pacman, State};
use mazemind::model::{Cell, Direction, Game};
use mazemind::params::Param;
use mazemind::scene::{Glyph, Ink, Overlay};
use mazemind::search::blind::breadth_first;
use mazemind::search::event::Edge;
use mazemind::search::record::{Label, Order, Positions, Style};

#[derive(Clone)]
struct Cautious;

impl Agent<Pacman> for Cautious {
    fn name(&self) -> &str {
        "cautious"
    }

    fn about(&self) -> &str {
        "Heads for the nearest dot that it can reach without passing near a ghost."
    }

    fn params(&self) -> Vec<Param> {
        let help = "It refuses cells within this Manhattan distance of a ghost.";
        vec![Param::integer("margin", 2, 0..=10, help)]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Pacman>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let actions = game.actions(state);
        let (here, _) = game.pacman(state);
        if let Some(path) = path_to_a_dot(turn)
            && let Some(&next) = path.get(1)
            && let Some(action) = Pacman::action(letter(game, here, next))
        {
            let overlay = Overlay::new("Path", Ink::Green, Glyph::Line, "The path to a dot.");
            turn.explain(|trace| trace.overlay(overlay.path(path)));
            return action;
        }

        turn.mark(Event::Escape);
        let safety = |&action: &Action| {
            let mut next = state.clone();
            game.step(&mut next, action, &mut |_| 0);
            nearest_ghost(game, &next, game.pacman(&next).0)
        };
        let safest = actions.into_iter().max_by_key(safety);
        safest.expect("a game that goes on has an action")
    }
}

/// One call makes the search and, if someone watches, records it.
fn path_to_a_dot(turn: &mut Turn<'_, Pacman>) -> Option<Vec<Cell>> {
    let game = turn.game;
    let state = turn.state;
    let margin = turn.settings.integer("margin") as u32;
    let (start, _) = game.pacman(state);
    let dots: Vec<Cell> = game.dots(state).collect();
    let label = |from, to| Label::new(letter(game, from, to)).on(to);
    let style = Style {
        order: Some(Order::Oldest),
        positions: Positions::Cells,
        ..Style::default()
    };
    turn.search(style, |turn, recorder| {
        let successors = |&cell: &Cell| {
            let mut safe = Vec::new();
            for direction in Direction::ALL {
                let next = neighbour(game, cell, direction);
                if game.is_wall(next) {
                    continue;
                }
                if nearest_ghost(game, state, next) <= margin {
                    recorder.refuse(label(cell, next), "a ghost is near");
                } else {
                    safe.push(next);
                }
            }
            safe
        };
        let describe = |edge: Edge<'_, Cell, ()>| label(*edge.from, *edge.to);
        let mut observer = recorder.observer(&mut turn.budget, describe);
        breadth_first(start, successors, |cell| dots.contains(cell), &mut observer).path()
    })
}

/// A step off one edge of the maze arrives at the opposite one.
fn neighbour(game: &Pacman, cell: Cell, direction: Direction) -> Cell {
    let (width, height) = game.dimensions();
    let Cell { x, y } = cell.step(direction);
    Cell::new(x.rem_euclid(width as i32), y.rem_euclid(height as i32))
}

/// The letter of the step between two cells. The start has no step into it, and gets a space.
fn letter(game: &Pacman, from: Cell, to: Cell) -> char {
    let mut directions = Direction::ALL.into_iter();
    let direction = directions.find(|&direction| neighbour(game, from, direction) == to);
    direction.map_or(' ', Direction::letter)
}

fn nearest_ghost(game: &Pacman, state: &State, cell: Cell) -> u32 {
    let distances = game.ghosts(state).map(|(ghost, _)| ghost.manhattan(cell));
    distances.min().unwrap_or(u32::MAX)
}

fn main() -> std::process::ExitCode {
    mazemind::launch(Catalog::new().with_agent(Cautious))
}
