//! A game as the catalog lists it: how to load its levels, and who can play it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::checker::Checker;
use super::position::typed;
use super::solving::Solver;
use super::{AnyFormat, Formats, Player, Position, Solvable};
use crate::agent::{Agent, Mcts, Random};
use crate::model::text::{find_named, unknown_name};
use crate::model::{
    Dice, Error, Game, LegendEntry, Level, LevelFormat, Objective, Observable, Part, Planes, Poke,
    Pokeable, Stream, Tool, loading_dice,
};
use crate::params::Settings;
use crate::scene::{Look, Overlay, Piece, View};
use crate::search::check::Checkable;
use crate::search::record::{NodeId, Record};

const ABOUT_GENERATED: &str = "A fresh map, made from the seed.";

/// The action that the letters of one or more old ticks spelt at a position, or `None` if the move
/// went on in the next tick.
pub(super) type Respell = fn(&Position, &str) -> Option<char>;

/// Gives the start, and whether loading drew random numbers.
type Loader =
    fn(map: &str, rules: &Settings, seed: i64, max_ticks: usize) -> Result<(Position, bool), Error>;

/// Draws a search at a step, with the path to a node.
type SearchOverlays = fn(&Position, &Record, u32, Option<NodeId>) -> Vec<Overlay>;

/// [`Observable`] with the game's type erased.
#[derive(Clone, Copy)]
pub struct Observations {
    pub shape: fn(&Position) -> [usize; 3],
    pub largest_generated: Option<[usize; 2]>,
    /// Writes a position into a zeroed buffer, as planes of the given shape.
    pub observe: fn(&Position, &mut [u8], [usize; 3]),
    pub points: fn(&Position) -> f64,
    pub steps_cost_points: bool,
    pub wasted_step_cost: fn(&Position) -> f64,
}

#[derive(Clone)]
pub struct GameKind {
    pub name: &'static str,
    pub look: Look,
    pub seats: usize,
    pub objective: Objective,
    /// Each action's letter and name.
    pub actions: Vec<(char, &'static str)>,
    pub default_rules: Settings,
    pub max_ticks: usize,
    pub(super) lists_draws: bool,
    /// Those of the whole catalog. [`GameKind::format`] is this game's.
    pub formats: Formats,
    pub plain_rules: &'static [(&'static str, &'static str)],
    /// The bundled levels. The first is the default.
    pub levels: Vec<Level>,
    /// The agents at their default settings. The first is the default.
    pub agents: Vec<Player>,
    pub sketch: fn(&[Vec<char>]) -> Vec<Piece>,
    pub has_generator: bool,
    /// Tests a formula of the game's agents against exact costs, in games where those can be had.
    pub checker: Option<Checker>,
    pub observations: Option<Observations>,
    pub solver: Option<Solver>,
    /// The ways in which the user can change the world in play, each with its tooltip.
    pub tools: &'static [(Tool, &'static str)],
    pub(super) poke: fn(&Position, Poke) -> Result<Position, &'static str>,
    pub(super) search_overlays: SearchOverlays,
    pub(super) play_plies: fn(&mut Position, &[char]),
    pub dice: fn(i64) -> Dice,
    pub(super) load: Loader,
    pub(crate) migrate: fn(&str, &BTreeMap<String, String>) -> Option<Level>,
    pub(super) respell: Option<Respell>,
    pub legend: fn(&str, &Settings) -> Vec<LegendEntry>,
    generate: Option<fn(&mut Dice) -> String>,
    generate_for: fn(&Settings, &mut Dice) -> Option<Level>,
}

impl GameKind {
    /// The name of the level that the game's generator makes from the seed.
    pub const GENERATED: &str = "generated";

    /// The game `G`, played by `mcts`, `random` and `human`.
    pub fn new<G: View>() -> Self {
        Self {
            name: G::NAME,
            look: G::LOOK,
            seats: G::PLAYERS,
            objective: G::OBJECTIVE,
            actions: G::ACTIONS
                .iter()
                .map(|&(_, letter, name)| (letter, name))
                .collect(),
            default_rules: Settings::new(G::rules()),
            max_ticks: G::MAX_TICKS,
            lists_draws: G::LISTS_DRAWS,
            formats: Formats::default(),
            plain_rules: G::PLAIN_RULES,
            levels: G::levels(),
            agents: vec![
                Player::of::<G>(Mcts::default()),
                Player::of::<G>(Random),
                Player::human(),
            ],
            sketch: G::sketch,
            has_generator: G::GENERATOR.is_some(),
            checker: None,
            observations: None,
            solver: None,
            tools: &[],
            poke: |_, _| Err("This game has nothing to change."),
            search_overlays: |position, record, step, pointed| {
                let (game, state) = typed::<G>(position);
                game.search_overlays(state, record, step, pointed)
            },
            play_plies: |position, letters| {
                let actions = Vec::from_iter(letters.iter().copied().filter_map(G::action));
                if let Some((game, state, _)) = position.typed_mut::<G>() {
                    game.play_plies(state, &actions);
                }
            },
            dice: G::game_dice,
            load: |map, rules, seed, max_ticks| {
                let mut dice = loading_dice::<G>(seed);
                let game = G::load(map, rules, &mut dice)?;
                let has_drawn = dice != loading_dice::<G>(seed);
                let dice = if G::LOADS_WITH_GAME_DICE {
                    dice
                } else {
                    G::game_dice(seed)
                };
                Ok((Position::new(game, dice, max_ticks), has_drawn))
            },
            migrate: G::migrate,
            respell: None,
            legend: G::legend,
            generate: G::GENERATOR,
            generate_for: G::generate_for,
        }
    }

    /// For a game whose actions were spelt differently in runs up to version 4.
    pub(crate) fn respelling(mut self, respell: Respell) -> Self {
        self.respell = Some(respell);
        self
    }

    pub fn with<G: Game>(mut self, agent: impl Agent<G>) -> Self {
        self.add(Player::of(agent));
        self
    }

    pub fn observable<G: Observable>(mut self) -> Self {
        self.observations = Some(Observations {
            shape: |position| typed::<G>(position).0.shape(),
            largest_generated: G::LARGEST_GENERATED,
            observe: |position, bytes, shape| {
                let (game, state) = typed::<G>(position);
                game.observe(state, &mut Planes::new(bytes, shape));
            },
            points: |position| {
                let (game, state) = typed::<G>(position);
                game.points(state)
            },
            steps_cost_points: G::STEPS_COST_POINTS,
            wasted_step_cost: |position| typed::<G>(position).0.wasted_step_cost(),
        });
        self
    }

    pub fn pokeable<G: View + Pokeable>(mut self) -> Self {
        (self.tools, self.poke) = (G::TOOLS, Position::poked::<G>);
        self
    }

    pub fn checkable<G: Checkable>(mut self) -> Self {
        self.checker = Some(Checker::of::<G>());
        self
    }

    pub fn solvable<G: Solvable>(mut self) -> Self {
        self.solver = Some(Solver::of::<G>());
        self
    }

    pub fn with_format<G: LevelFormat>(mut self) -> Self {
        self.formats.0.insert(0, AnyFormat::of::<G>());
        for level in &mut self.levels {
            level.keeps_spaces = true;
        }
        self
    }

    /// The formats of the catalog that has these `games`.
    pub fn formats_of(games: &[Arc<Self>]) -> &Formats {
        &games[0].formats
    }

    /// The game's own format of level files, if it has one.
    pub fn format(&self) -> Option<&AnyFormat> {
        self.formats.of_game(self.name)
    }

    /// The levels in the file that `level` is, and their replays, under the other settings in
    /// `rules`. A game without a format of its own has none.
    pub fn parts(&self, level: &Level, rules: &Settings) -> Result<Vec<Part>, Error> {
        let parts = self
            .format()
            .map(|format| (format.parts)(&level.map, rules));
        let mut parts = parts
            .unwrap_or(Ok(Vec::new()))
            .map_err(|error| level.locate(error))?;
        for part in &mut parts {
            part.refusal = part.refusal.take().map(|error| level.locate(error));
        }
        Ok(parts)
    }

    /// Lists `agent` before `mcts`, `random` and `human`, or in place of its namesake.
    pub fn add(&mut self, agent: Player) {
        let index_of = |name: &str| {
            self.agents
                .iter()
                .position(|known| known.name.eq_ignore_ascii_case(name))
        };
        match (index_of(&agent.name), index_of("mcts")) {
            (Some(namesake), _) => self.agents[namesake] = agent,
            (None, mcts) => self.agents.insert(mcts.unwrap_or(0), agent),
        }
    }

    /// The registered agent called `name`. This never starts a program.
    pub fn agent(&self, name: &str) -> Result<Player, Error> {
        find_named("agent", name, &self.agents, |agent| &agent.name).cloned()
    }

    /// Refuses an opponent in a game of one player.
    pub fn check_opponent(&self, is_given: bool) -> Result<(), Error> {
        if is_given && self.seats == 1 {
            let message = format!("`{}` has one player; leave the opponent out", self.name);
            return Err(Error::new(message));
        }
        Ok(())
    }

    /// The registered agent with these settings, or else a placeholder that cannot play on.
    pub fn recorded_player(&self, name: &str, settings: &BTreeMap<String, String>) -> Player {
        let present = self.agent(name).and_then(|agent| agent.with(settings));
        present.unwrap_or_else(|_| Player::absent(name, settings))
    }

    /// The level that `seed` generates, if the game has a generator.
    pub fn generated(&self, seed: i64) -> Option<Level> {
        let generate = self.generate?;
        let map = generate(&mut Dice::stream(seed, Stream::Map));
        Some(Level {
            description: ABOUT_GENERATED.to_owned(),
            keeps_spaces: self.format().is_some(),
            ..Level::new(Self::GENERATED, &map)
        })
    }

    pub(super) fn is_generated(level: &Level) -> bool {
        level.name == Self::GENERATED && level.origin.is_none()
    }

    /// Whether `level` is a user's, and neither bundled nor generated.
    pub(super) fn is_users(&self, level: &Level) -> bool {
        let rows = level.rows();
        !Self::is_generated(level) && !self.levels.iter().any(|bundled| bundled.rows() == rows)
    }

    /// Generates `level` again if it came from `seed` and `rules` ask for another size or
    /// difficulty.
    pub(super) fn regenerated(&self, level: &Level, rules: &Settings, seed: i64) -> Option<Level> {
        if level.name != Self::GENERATED || *rules == self.default_rules {
            return None;
        }
        let usual = self.generated(seed).filter(|usual| usual == level)?;
        let made = (self.generate_for)(rules, &mut Dice::stream(seed, Stream::Map))?;
        Some(Level {
            map: made.map,
            rules: made.rules,
            ..usual
        })
    }

    /// The name and description of each bundled level, and then of the generated one.
    pub fn level_list(&self) -> Vec<(&str, &str)> {
        let levels = self.levels.iter();
        let bundled = levels.map(|level| (&*level.name, &*level.description));
        let generated = self
            .has_generator
            .then_some((Self::GENERATED, ABOUT_GENERATED));
        bundled.chain(generated).collect()
    }

    /// A bundled level, the one that `seed` generates, or a file.
    pub fn level(&self, name_or_path: &str, seed: i64) -> Result<Level, Error> {
        if let Ok(level) = find_named("level", name_or_path, &self.levels, |level| &level.name) {
            return Ok(level.clone());
        }
        if name_or_path.eq_ignore_ascii_case(Self::GENERATED)
            && let Some(level) = self.generated(seed)
        {
            return Ok(level);
        }
        let path = Path::new(name_or_path);
        if path.exists() || name_or_path.contains(['/', '\\', '.']) {
            return self.formats.read(path);
        }
        let names = self.level_list().into_iter().map(|(name, _)| name);
        Err(unknown_name("level", name_or_path, names))
    }

    /// `rules`, with a few random first moves if the game has that rule and they do not set it.
    /// Two agents without chance would otherwise play one game over and over.
    pub fn with_openings(&self, rules: Vec<(String, String)>) -> Vec<(String, String)> {
        let opening = self
            .default_rules
            .describes("opening")
            .then(|| ("opening".to_owned(), "4".to_owned()));
        opening.into_iter().chain(rules).collect()
    }

    /// The rule settings of `level` before the user changes any.
    pub(crate) fn rules_of(&self, level: &Level) -> Result<Settings, Error> {
        self.default_rules.with(&level.rules)
    }

    /// The rule settings of `level` after the user's `changes`.
    pub(crate) fn rules_with(
        &self,
        level: &Level,
        changes: &[(String, String)],
    ) -> Result<Settings, Error> {
        let own = self.rules_of(level).map_err(|error| level.locate(error))?;
        own.with(changes.iter().cloned())
            .map_err(|error| error.within("rules"))
    }

    pub fn action_name(&self, letter: char) -> &'static str {
        self.actions
            .iter()
            .find(|action| action.0 == letter)
            .map_or("?", |action| action.1)
    }
}
