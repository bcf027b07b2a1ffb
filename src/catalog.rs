//! The one list that joins games and agents by name.

use std::sync::Arc;

use crate::agent::Agent;
use crate::model::text::find_named;
use crate::model::{Error, Game};
use crate::run::{GameKind, Player};

/// The games, each with the agents that can play it.
#[derive(Clone)]
pub struct Catalog {
    games: Vec<Arc<GameKind>>,
}

impl Catalog {
    /// The built-in games and agents.
    pub fn new() -> Self {
        let games: Vec<GameKind> = vec![
            crate::games::cave::kind(),
            crate::games::pacman::kind(),
            crate::games::berkeley::kind(),
            crate::games::connect_four::kind(),
            crate::games::puzzle::kind(),
            crate::games::tree::kind(),
        ];
        Self {
            games: games.into_iter().map(Arc::new).collect(),
        }
    }

    /// Adds an agent for the game `G`. It replaces any agent of the same name.
    ///
    /// # Panics
    /// If `G` is not one of the built-in [`games`](crate::games).
    #[must_use]
    pub fn with_agent<G: Game>(mut self, agent: impl Agent<G>) -> Self {
        let game = self
            .games
            .iter_mut()
            .find(|game| game.name == G::NAME)
            .expect("agents are for built-in games");
        Arc::make_mut(game).add(Player::of(agent));
        self
    }

    pub(crate) fn games(&self) -> &[Arc<GameKind>] {
        &self.games
    }

    pub(crate) fn game(&self, name: &str) -> Result<Arc<GameKind>, Error> {
        find_named("game", name, &self.games, |game| game.name).cloned()
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests;
