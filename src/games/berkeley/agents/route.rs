//! A route through the dots, which `search` and `planner` follow for as long as it holds.

use itertools::Itertools;

use crate::agent::{Event, Plan, Trace, Turn};
use crate::games::berkeley::{Action, Berkeley, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::Game;
use crate::scene::{Glyph, Ink, Overlay};

/// Where Pac-Man is, and how many dots are left. A route does not depend on the ghosts.
type Key = (Spot, u32);

pub(super) type Route<Notes> = Plan<Key, Action, Notes>;

pub(super) fn key(state: &State) -> Key {
    (state.pacman, state.dots_left)
}

/// The route over `spots`, the first of which is where Pac-Man is.
pub(super) fn over<Notes>(spots: &[Spot], notes: Notes, turn: &Turn<'_, Berkeley>) -> Route<Notes> {
    let mut dots = turn.state.dots.clone();
    let mut dots_left = turn.state.dots_left;
    let steps = spots.iter().tuple_windows().map(|(&from, &to)| {
        dots_left -= u32::from(dots.remove(to.index()));
        (turn.game.move_between(from, to), (to, dots_left))
    });
    Plan::new(turn.settings, key(turn.state), steps, notes)
}

/// Takes the next move. `explain` adds the agent's own figures, and is given the route's line to
/// draw.
pub(super) fn follow<Notes>(
    route: &mut Route<Notes>,
    turn: &mut Turn<'_, Berkeley>,
    explain: impl FnOnce(&mut Trace, &Route<Notes>, Overlay),
) -> Action {
    let game = turn.game;
    if let Some(&action) = route.actions().first() {
        let moves = route.actions().len() as f64;
        if let [.., (_, 0)] = route.states() {
            turn.estimate(moves);
        }
        turn.explain(|trace| {
            trace.caption("The moves left in the plan.");
            trace.value(Berkeley::letter(action), moves);
            trace.figure("Route length", route.length());
            let cells = route.states().iter().map(|&(spot, _)| game.maze.cell(spot));
            let help = "What is left of the route that was planned.";
            let line = Overlay::new("Route", Ink::Green, Glyph::Line, help).path(cells);
            explain(trace, route, line);
        });
    }
    route.advance().unwrap_or(Action::Stop)
}

/// Gives up, and says why, if a dot is walled off.
pub(super) fn gives_up(turn: &mut Turn<'_, Berkeley>) -> bool {
    let game = turn.game;
    let distances = game.maze.distances(turn.state.pacman);
    let mut dots = turn.state.dot_spots();
    let Some(dot) = dots.find(|&dot| !distances.reaches(dot)) else {
        return false;
    };
    let [x, y] = game.coordinates(game.maze.cell(dot));
    turn.warn(format!(
        "no route reaches the dot at ({x}, {y}), which is walled off, so the search gives up"
    ));
    turn.mark(Event::GaveUp);
    true
}
