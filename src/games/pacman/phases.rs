//! The four phases of a step.

use super::ghosts::Snapshot;
use super::{Action, Pacman, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::{Outcome, mix};

/// What a phase tells its observer.
#[derive(Clone, Copy, Debug)]
pub(super) enum PacmanEvent {
    PacmanMoved,
    /// The maze's ghost with this number.
    GhostMoved(usize),
    DotEaten(Spot),
    Caught,
    Cleared,
}

impl Pacman {
    /// Returns where everyone stood before the move, which the later phases need.
    #[inline]
    pub(super) fn move_pacman(
        &self,
        state: &mut State,
        action: Action,
        observe: &mut impl FnMut(PacmanEvent),
    ) -> Snapshot {
        let before = Snapshot::of(state);
        state.steps += 1;
        if let Action::Move(way) = action {
            state.pacman.spot = self.corridors.next(state.pacman.spot, way);
            state.pacman.facing = way;
            observe(PacmanEvent::PacmanMoved);
        }
        before
    }

    #[inline(always)]
    pub(super) fn move_ghosts(
        &self,
        state: &mut State,
        before: &Snapshot,
        observe: &mut impl FnMut(PacmanEvent),
    ) {
        for index in 0..self.ghost_rules.len() {
            state.ghosts[index] = self.moved_ghost(index, before);
            observe(PacmanEvent::GhostMoved(index));
        }
    }

    #[inline]
    pub(super) fn eat_dot(state: &mut State, observe: &mut impl FnMut(PacmanEvent)) {
        let spot = state.pacman.spot;
        if state.dots.remove(spot.index()) {
            state.dots_left -= 1;
            state.trail = mix(state.trail ^ u64::from(spot.0));
            observe(PacmanEvent::DotEaten(spot));
        }
    }

    #[inline]
    pub(super) fn resolve_collisions(
        &self,
        state: &mut State,
        before: &Snapshot,
        observe: &mut impl FnMut(PacmanEvent),
    ) {
        let spot = state.pacman.spot;
        let mut moves = self.ghost_actors(state).iter().zip(&before.ghosts);
        if before.was_cleared {
            state.outcome = Some(Outcome::Win);
            observe(PacmanEvent::Cleared);
        } else if moves.any(|(new, old)| new.spot == spot || old.spot == spot) {
            state.outcome = Some(Outcome::Loss);
            observe(PacmanEvent::Caught);
        }
    }
}
