//! Chooses the few actions that lead from a node of the beam to one of its children.

use super::heuristic::Heuristic;
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{Action, Boulders, Element, State};
use crate::model::{Chance, Dice, Direction};

/// A macro-move: it may wait, then follows a path, and moves at random once it has left that.
pub struct Mover<'a> {
    /// Last step first.
    path: &'a mut Vec<Direction>,
    /// The frames to wait before setting off.
    delay: u32,
    /// The chance in 16 to leave the path at each step.
    straying: u32,
    pub previous: Action,
}

impl<'a> Mover<'a> {
    /// Draws a macro-move of `frames` for the state that `heuristic` estimated last. One that
    /// `is_greedy` goes straight for the nearest target. `path` is a buffer.
    pub fn new(
        heuristic: &dyn Heuristic,
        is_greedy: bool,
        previous: Action,
        frames: usize,
        path: &'a mut Vec<Direction>,
        dice: &mut Dice,
    ) -> Self {
        const ALWAYS: u32 = 16;
        let (delay, straying) = match if is_greedy { 0 } else { dice.below(8) } {
            0..=1 => (0, 0),
            2 => (1 + dice.below(frames as u32), 0),
            3..=4 => (0, 4),
            5 => (dice.below(frames as u32 + 1), ALWAYS),
            _ => (0, ALWAYS),
        };
        path.clear();
        if straying < ALWAYS {
            heuristic.path(!is_greedy && dice.below(3) > 0, dice, path);
        }
        Self {
            path,
            delay,
            straying,
            previous,
        }
    }

    pub fn next(&mut self, cave: &Boulders, state: &State, dice: &mut Dice) -> Action {
        let action = self.planned(cave, state, dice).unwrap_or_else(|| {
            self.path.clear();
            self.random(cave, state, dice)
        });
        self.previous = action;
        action
    }

    fn planned(&mut self, cave: &Boulders, state: &State, dice: &mut Dice) -> Option<Action> {
        let player = state.player_spot();
        let exit = Direction::ALL
            .into_iter()
            .find(|&way| state.cells[cave.layout.step(player, way)].is_open_exit());
        if let Some(way) = exit.filter(|_| self.straying == 0) {
            return Some(Action::Go(way));
        }
        if self.delay > 0 {
            self.delay -= 1;
            return is_safe(cave, state, player).then_some(Action::Wait);
        }
        let way = self
            .path
            .pop()
            .filter(|_| self.straying == 0 || dice.below(16) >= self.straying)?;
        let is_diamond = state.cells[cave.layout.step(player, way)] == Element::Diamond;
        if is_diamond && self.path.is_empty() && dice.below(3) == 0 {
            return Some(Action::Snap(way));
        }
        is_useful(cave, state, Action::Go(way)).then_some(Action::Go(way))
    }

    /// It tends to repeat its last action, since a walk that turns at every step gets nowhere.
    fn random(&self, cave: &Boulders, state: &State, dice: &mut Dice) -> Action {
        const TRIES: usize = 6;
        for _ in 0..TRIES {
            let way = dice.pick(&Direction::ALL);
            let action = match dice.below(16) {
                0..=4 => self.previous,
                5..=6 => Action::Wait,
                7..=8 => Action::Snap(way),
                _ => Action::Go(way),
            };
            // A move that looks deadly is sometimes the only way on.
            let destination = if let Action::Go(way) = action {
                cave.layout.step(state.player_spot(), way)
            } else {
                state.player_spot()
            };
            if is_useful(cave, state, action)
                && (is_safe(cave, state, destination) || dice.below(8) == 0)
            {
                return action;
            }
        }
        Action::Wait
    }
}

/// Whether `action` is waiting, or can change anything.
fn is_useful(cave: &Boulders, state: &State, action: Action) -> bool {
    let (Action::Go(way) | Action::Snap(way)) = action else {
        return true;
    };
    let ahead = cave.layout.step(state.player_spot(), way);
    match state.cells[ahead] {
        Element::Space => action == Action::Go(way),
        element if element.is_walkable() => true,
        Element::Boulder => state.cells[cave.layout.step(ahead, way)].admits_push(way),
        // It may have moved on, or come to rest, by the time that the scan reaches the player.
        Element::FallingBoulder
        | Element::FallingDiamond
        | Element::Blast5
        | Element::DiamondBlast5 => matches!(way, Direction::Left | Direction::Up),
        _ => false,
    }
}

/// A quick guess, which saves simulating most of the moves that die at once.
fn is_safe(cave: &Boulders, state: &State, spot: Spot) -> bool {
    let around = cave.layout.around(spot);
    !state.cells[around.towards(Direction::Up)].is_falling()
        && !around.four().iter().any(|&next| state.cells[next].is_fly())
}
