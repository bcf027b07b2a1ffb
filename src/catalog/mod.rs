//! The one list that joins games and agents by name.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::agent::Agent;
use crate::model::text::find_named;
use crate::model::{Error, Game, Objective, Pokeable};
use crate::run::{GameKind, Player, Run, SetupBuilder};
use crate::scene::View;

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
            crate::games::maze::kind(),
        ];
        Self {
            games: games.into_iter().map(Arc::new).collect(),
        }
    }

    /// Adds the game `G`, played by `mcts`, `random` and `human`. It replaces any game of the same
    /// name.
    ///
    /// # Panics
    /// If `G` breaks what [`Game::ACTIONS`], [`Game::PLAYERS`] or
    /// [`Rules::levels`](crate::model::Rules::levels) ask of it.
    #[must_use]
    pub fn with_game<G: View>(mut self) -> Self {
        let game = GameKind::new::<G>();
        let letters = game
            .actions
            .iter()
            .map(|(letter, _)| letter.to_ascii_uppercase());
        assert!(
            letters.clone().all_unique(),
            "each action needs a letter of its own"
        );
        assert!(
            !letters.clone().any(char::is_whitespace),
            "white space is no action's letter"
        );
        assert!(
            (1..=2).contains(&game.seats),
            "a game has one player or two"
        );
        assert!(!game.levels.is_empty(), "a game needs a level");
        match self.games.iter_mut().find(|known| known.name == G::NAME) {
            Some(known) => *known = Arc::new(game),
            None => self.games.push(Arc::new(game)),
        }
        self
    }

    /// Adds an agent for the game `G`. It replaces any agent of the same name.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_agent<G: Game>(mut self, agent: impl Agent<G>) -> Self {
        let added = self.add_player(G::NAME, Player::of(agent));
        added.expect("add a game before its agents");
        self
    }

    /// Offers the tools of the game `G`, with which the user changes its board in play.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_tools<G: View + Pokeable>(mut self) -> Self {
        let game = self.games.iter_mut().find(|game| game.name == G::NAME);
        let game = game.expect("add a game before its tools");
        *game = Arc::new(GameKind::clone(game).pokeable::<G>());
        self
    }

    pub(crate) fn add_player(&mut self, game: &str, player: Player) -> Result<(), Error> {
        let name = self.game(game)?.name;
        for game in self.games.iter_mut().filter(|game| game.name == name) {
            Arc::make_mut(game).add(player.clone());
        }
        Ok(())
    }

    /// Begins to set up the game called `game`.
    ///
    /// ```
    /// use mazemind::games::cave::Cave;
    ///
    /// let catalog = mazemind::Catalog::new();
    /// let setup = catalog.setup("cave").level("quarry").rule("quota", "3").build()?;
    /// let (cave, state) = setup.start().typed::<Cave>().expect("it is a cave");
    /// assert_eq!((cave.quota(), state.gems()), (3, 0));
    /// # Ok::<(), mazemind::model::Error>(())
    /// ```
    pub fn setup(&self, game: &str) -> SetupBuilder {
        SetupBuilder::new(self.game(game))
    }

    /// Opens a run file, and checks every tick of it against the rules. No program is started.
    pub fn open_run(&self, path: &Path) -> Result<Run, Error> {
        Run::read(path, &self.games)
    }

    /// What the game called `name` is played for. Stored rows may be of a game that is not listed,
    /// which gets the default.
    pub(crate) fn objective(&self, name: &str) -> Objective {
        self.game(name)
            .map(|game| game.objective)
            .unwrap_or_default()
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
