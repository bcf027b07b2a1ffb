//! A route through the dots, which `search` and `planner` follow for as long as it holds.

use std::sync::Arc;

use crate::agent::{Event, Trace, Turn};
use crate::games::berkeley::{Action, Berkeley};
use crate::games::pacman_common::maze::{Maze, Spot};
use crate::model::Game;
use crate::params::Settings;
use crate::scene::{Glyph, Ink, Overlay};

#[derive(Clone)]
pub(super) struct Route {
    settings: Settings,
    /// Where Pac-Man is before each move and after the last, with the dots left in the layout then.
    stops: Arc<[(Spot, u32)]>,
    pub played: usize,
}

impl Route {
    /// The route over `spots`, the first of which is where Pac-Man is.
    pub fn new(turn: &Turn<'_, Berkeley>, spots: Vec<Spot>) -> Self {
        let mut dots = turn.state.dots.clone();
        let mut dots_left = turn.state.dots_left;
        let mut stops = Vec::new();
        for spot in spots {
            if dots.remove(spot.index()) {
                dots_left -= 1;
            }
            stops.push((spot, dots_left));
        }
        Self {
            settings: turn.settings.clone(),
            stops: stops.into(),
            played: 0,
        }
    }

    /// Whether it has a move left, and nothing that it was planned from has changed.
    pub fn holds(&self, turn: &Turn<'_, Berkeley>) -> bool {
        let here = (turn.state.pacman, turn.state.dots_left);
        matches!(self.rest(), [first, _, ..] if *first == here) && self.settings == *turn.settings
    }

    /// Takes the next move. `explain` adds the agent's own figures, and is given the route's line
    /// to draw.
    pub fn follow(
        &mut self,
        turn: &mut Turn<'_, Berkeley>,
        explain: impl FnOnce(&mut Trace, Overlay),
    ) -> Action {
        let game = turn.game;
        let rest = self.rest();
        let [(here, _), (next, _), ..] = *rest else {
            return Action::Stop;
        };
        let action = game.move_between(here, next);
        let moves = (rest.len() - 1) as f64;
        if let [.., (_, 0)] = rest {
            turn.estimate(moves);
        }
        turn.explain(|trace| {
            trace.caption("The moves left in the plan.");
            trace.value(Berkeley::letter(action), moves);
            trace.figure("Route length", self.stops.len() - 1);
            let cells = rest.iter().map(|&(spot, _)| game.maze.cell(spot));
            let help = "What is left of the route that was planned.";
            explain(
                trace,
                Overlay::new("Route", Ink::Green, Glyph::Line, help).path(cells),
            );
        });
        self.played += 1;
        action
    }

    fn rest(&self) -> &[(Spot, u32)] {
        &self.stops[self.played..]
    }
}

/// Gives up, and says why, if a dot is walled off.
pub(super) fn gives_up(turn: &mut Turn<'_, Berkeley>) -> bool {
    let game = turn.game;
    let distances = game.maze.distances(turn.state.pacman);
    let mut dots = turn.state.dot_spots();
    let Some(dot) = dots.find(|&dot| distances[dot] == Maze::UNREACHABLE) else {
        return false;
    };
    let [x, y] = game.coordinates(game.maze.cell(dot));
    turn.warn(format!(
        "no route reaches the dot at ({x}, {y}), which is walled off, so the search gives up"
    ));
    turn.mark(Event::GaveUp);
    true
}
