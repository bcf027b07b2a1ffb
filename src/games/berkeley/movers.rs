//! A round one move at a time, for a search that chooses the ghosts' moves. Mover 0 is Pac-Man,
//! and the ghosts follow from 1.

use super::{Action, Berkeley, State};
use crate::model::{ActionList, Game, ignore};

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
