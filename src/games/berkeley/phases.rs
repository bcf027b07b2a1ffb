//! The two phases of a round. Eating and contact belong to the move that causes them, since the
//! next mover sees them.

use super::state::Ghost;
use super::{Action, Berkeley, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::{ActionList, Chance, Game, Outcome, ignore, mix};

pub(super) const MOVE_SCORE: i64 = -1;
const DOT_SCORE: i64 = 10;
const GHOST_SCORE: i64 = 200;
const WIN_SCORE: i64 = 500;
pub(super) const LOSS_SCORE: i64 = -500;
/// The moves for which a capsule scares a ghost.
const FRIGHT: u8 = 40;

/// What a phase tells its observer.
#[derive(Clone, Copy, Debug)]
pub(super) enum BerkeleyEvent {
    PacmanMoved,
    DotEaten(Spot),
    CapsuleEaten(Spot),
    /// The ghost with this number moved, was scared, or was eaten and sent home.
    GhostChanged(usize),
    Caught,
    Cleared,
}

impl Berkeley {
    /// Pac-Man's move, with what he eats and whom he meets.
    #[inline]
    pub(super) fn move_pacman(
        &self,
        state: &mut State,
        action: Action,
        observe: &mut impl FnMut(BerkeleyEvent),
    ) {
        state.score += MOVE_SCORE;
        if let Action::Move(way) = action {
            state.pacman = self.maze.next(state.pacman, way);
            state.heading = Some(way);
            observe(BerkeleyEvent::PacmanMoved);
        }
        if state.dots.remove(state.pacman.index()) {
            state.score += DOT_SCORE;
            state.dots_left -= 1;
            state.eaten ^= mix(state.pacman.0.into());
            observe(BerkeleyEvent::DotEaten(state.pacman));
            if state.dots_left == 0 {
                state.score += WIN_SCORE;
                state.outcome = Some(Outcome::Win);
                observe(BerkeleyEvent::Cleared);
            }
        }
        if state.capsules.remove(state.pacman.index()) {
            observe(BerkeleyEvent::CapsuleEaten(state.pacman));
            for (index, ghost) in state.ghosts[..self.ghost_count].iter_mut().enumerate() {
                ghost.scared = FRIGHT;
                observe(BerkeleyEvent::GhostChanged(index));
            }
        }
        for index in 0..self.ghost_count {
            self.test_contact(state, index, observe);
        }
    }

    /// Each ghost's move in turn, until the game ends.
    #[inline]
    pub(super) fn move_ghosts(
        &self,
        state: &mut State,
        chance: &mut impl Chance,
        observe: &mut impl FnMut(BerkeleyEvent),
    ) {
        for index in 0..self.ghost_count {
            if state.outcome.is_none() {
                let action = self.draw_ghost_action(state, index, chance);
                self.move_ghost(state, index, action, observe);
            }
        }
    }

    #[inline]
    pub(super) fn move_ghost(
        &self,
        state: &mut State,
        index: usize,
        action: Action,
        observe: &mut impl FnMut(BerkeleyEvent),
    ) {
        let mut ghost = state.ghosts[index].advanced(action);
        if ghost.scared == 1 {
            ghost.halves = Ghost::at(ghost.cell()).halves;
        }
        ghost.scared = ghost.scared.saturating_sub(1);
        state.ghosts[index] = ghost;
        observe(BerkeleyEvent::GhostChanged(index));
        self.test_contact(state, index, observe);
    }

    #[inline]
    fn test_contact(
        &self,
        state: &mut State,
        index: usize,
        observe: &mut impl FnMut(BerkeleyEvent),
    ) {
        let ghost = state.ghosts[index];
        if !ghost.touches(self.maze.cell(state.pacman)) {
            return;
        }
        if ghost.scared > 0 {
            state.score += GHOST_SCORE;
            state.ghosts[index] = self.start.ghosts[index];
            observe(BerkeleyEvent::GhostChanged(index));
        } else if state.outcome != Some(Outcome::Win) {
            state.score += LOSS_SCORE;
            state.outcome = Some(Outcome::Loss);
            observe(BerkeleyEvent::Caught);
        }
    }
}

/// A round one move at a time, for a search that chooses the ghosts' moves. Mover 0 is Pac-Man, and
/// the ghosts follow from 1.
impl Berkeley {
    pub(crate) fn movers(&self) -> usize {
        self.ghost_count + 1
    }

    #[inline]
    pub(crate) fn moves_of(&self, state: &State, mover: usize) -> ActionList<Action> {
        match mover {
            0 => self.actions(state),
            ghost => ActionList::from_iter(self.ghost_actions(state.ghosts[ghost - 1])),
        }
    }

    #[inline]
    pub(crate) fn play_move(&self, state: &mut State, mover: usize, action: Action) {
        match mover {
            0 => self.move_pacman(state, action, &mut ignore),
            ghost => self.move_ghost(state, ghost - 1, action, &mut ignore),
        }
    }
}
