//! Notices when Pac-Man goes round in a loop.
//!
//! A search of a few rounds gets stuck at any local maximum of its evaluation. Ghosts sooner or
//! later drive Pac-Man away from one, but without ghosts he would stay there for ever.

use crate::games::berkeley::{Action, Berkeley, State};
use crate::games::pacman_common::maze::Spot;
use crate::params::Settings;

/// Where Pac-Man has been since he last ate, while the settings stayed the same.
#[derive(Clone)]
pub(super) struct LoopDetector {
    settings: Settings,
    /// The dots and the capsules left.
    left: [u32; 2],
    spots: Vec<Spot>,
    has_looped: bool,
}

impl LoopDetector {
    /// Adds `state` to `trail`. Once he has been on a cell twice, this gives the steps to the
    /// nearest dot, one at each call.
    pub fn way_out(
        trail: &mut Option<Self>,
        game: &Berkeley,
        state: &State,
        settings: &Settings,
    ) -> Option<Action> {
        if game.ghosts_in_reach(state) > 0 {
            return None;
        }
        let left = [state.dots_left, state.capsules.len()];
        trail.take_if(|trail| trail.left != left || trail.settings != *settings);
        let trail = trail.get_or_insert_with(|| Self {
            settings: settings.clone(),
            left,
            spots: Vec::new(),
            has_looped: false,
        });
        trail.has_looped |= trail.spots.contains(&state.pacman);
        trail.spots.push(state.pacman);
        if !trail.has_looped {
            return None;
        }
        let (dot, _) = game.maze.nearest(state.pacman, &state.dots)?;
        let way = game.maze.path(state.pacman, dot);
        Some(game.move_between(state.pacman, way[1]))
    }
}
