//! The registry of games and their agents, looked up by name.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::agent::Agent;
use crate::model::text::find_named;
use crate::model::{Error, Game, LevelFormat, Objective, Observable, Pokeable};
use crate::run::{Formats, GameKind, Player, Run, SetupBuilder, Solvable};
use crate::scene::View;
use crate::search::check::Checkable;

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
            crate::games::boulders::kind(),
            crate::games::pacman::kind(),
            crate::games::berkeley::kind(),
            crate::games::connect_four::kind(),
            crate::games::puzzle::kind(),
            crate::games::tree::kind(),
            crate::games::maze::kind(),
            crate::games::graph::kind(),
        ];
        let games = games.into_iter().map(Arc::new).collect();
        Self { games }.with_formats_shared()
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
        assert!(matches!(game.seats, 1 | 2), "a game has one player or two");
        assert!(!game.levels.is_empty(), "a game needs a level");
        match self.games.iter_mut().find(|known| known.name == G::NAME) {
            Some(known) => *known = Arc::new(game),
            None => self.games.push(Arc::new(game)),
        }
        self.with_formats_shared()
    }

    /// Adds an agent for the game `G`. It replaces any agent of the same name.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_agent<G: Game>(self, agent: impl Agent<G>) -> Self {
        self.update_game::<G>(|game| game.with(agent))
    }

    /// Offers the tools of the game `G`, with which the user changes its board in play.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_tools<G: View + Pokeable>(self) -> Self {
        self.update_game::<G>(GameKind::pokeable::<G>)
    }

    /// Gives the game `G` an environment in the Python package.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_observations<G: Observable>(self) -> Self {
        self.update_game::<G>(GameKind::observable::<G>)
    }

    /// Lets `mazemind check` and the window check the heuristics of the game `G`.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_check<G: Checkable>(self) -> Self {
        self.update_game::<G>(GameKind::checkable::<G>)
    }

    /// Lets `mazemind solve` answer positions of the game `G`.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_solver<G: Solvable>(self) -> Self {
        self.update_game::<G>(GameKind::solvable::<G>)
    }

    /// Opens and writes level files in the format of the game `G`.
    ///
    /// # Panics
    /// If `G` is not in the catalog.
    #[must_use]
    pub fn with_level_format<G: LevelFormat>(self) -> Self {
        self.update_game::<G>(GameKind::with_format::<G>)
            .with_formats_shared()
    }

    /// Tells each game of the others' formats.
    fn with_formats_shared(mut self) -> Self {
        let formats = Vec::from_iter(self.games.iter().filter_map(|game| game.format().copied()));
        for game in &mut self.games {
            Arc::make_mut(game).formats = Formats(formats.clone());
        }
        self
    }

    fn update_game<G: Game>(mut self, change: impl FnOnce(GameKind) -> GameKind) -> Self {
        let game = self.games.iter_mut().find(|game| game.name == G::NAME);
        let game = game.expect("add a game before its agents and its optional traits");
        *game = Arc::new(change(GameKind::clone(game)));
        self
    }

    /// The optional feature that `get` finds in `game`. Otherwise the error says that the game has
    /// `lack`, such as "no solver", and lists the games that do have the feature.
    pub(crate) fn ability<T>(
        &self,
        game: &GameKind,
        lack: &str,
        get: impl Fn(&GameKind) -> Option<T>,
    ) -> Result<T, Error> {
        get(game).ok_or_else(|| {
            let others = self.games.iter().filter(|other| get(other).is_some());
            let others = others.map(|other| other.name).join(", ");
            Error::new(format!("`{}` has {lack}; choose from: {others}", game.name))
        })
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

    /// The objective of the game called `name`. Stored results may be of an unregistered game,
    /// which gets the default.
    pub(crate) fn objective(&self, name: &str) -> Objective {
        self.game(name)
            .map(|game| game.objective)
            .unwrap_or_default()
    }

    pub(crate) fn formats(&self) -> &Formats {
        GameKind::formats_of(&self.games)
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
