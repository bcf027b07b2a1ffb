//! An immutable state, for a search to branch from.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde_json::Value as Json;

use super::game::damaged;
use super::history::{History, Step};
use super::{Game, picture};
use crate::games::berkeley::{self, Berkeley};
use crate::model::text::excerpt;
use crate::model::{ActionList, Cell, Dice, Error, Game as _, Poke, Stream, Tool};
use crate::run::{Position, Run};
use crate::search::record::reported::TriedMoves;
use crate::search::record::{NodeId, ROOT};

/// The tree is taken out when the agent has decided, since the agent may keep its states for longer.
type TriedNode = (Arc<Mutex<Option<TriedMoves>>>, NodeId);

/// A position, and the steps that led to it.
///
/// A state is saved as those steps, and opened by playing them again. So whatever opens is a state
/// that the rules can reach, and no game needs a format for its own.
#[derive(Clone)]
pub struct State {
    game: Game,
    position: Position,
    history: History,
    /// Kept, since each child's action is checked against them.
    actions: OnceLock<ActionList<char>>,
    /// While an agent is watched, the tree of the moves that it has tried, and this state's node in it.
    /// The box keeps a state within 128 bytes, past which every move of it is a call to `memcpy`.
    tried: Option<Box<TriedNode>>,
}

impl State {
    /// The state before the first tick.
    pub fn start(game: &Game) -> Self {
        Self {
            game: game.clone(),
            position: game.0.start.clone(),
            history: History::default(),
            actions: OnceLock::new(),
            tried: None,
        }
    }

    /// The state of `run` after `tick` actions.
    pub fn of_run(run: &Run, tick: usize) -> Result<Self, Error> {
        let mut state = Self::start(&Game(run.setup().clone()));
        for index in 0..=tick.min(run.len()) {
            for &poke in run.pokes_at(index) {
                state = state.after(Step::Poked(Box::new(poke)))?;
            }
            if let Some(played) = run.ticks().get(index).filter(|_| index < tick) {
                state = state.after(Step::Played(played.action))?;
            }
        }
        Ok(state)
    }

    pub fn is_watched(&self) -> bool {
        self.tried.is_some()
    }

    /// The same state as the root of a tree, which every move that is tried from it extends.
    pub fn as_root(&self) -> Self {
        let tree = Arc::new(Mutex::new(Some(TriedMoves::default())));
        Self {
            tried: Some(Box::new((tree, ROOT))),
            ..self.clone()
        }
    }

    /// Ends the tree that [`State::as_root`] began, and gives it as a `search` message.
    pub fn take_tried(&self) -> String {
        let tree = self
            .tried
            .as_deref()
            .and_then(|(tree, _)| tree.lock().take());
        let tree = tree.unwrap_or_default();
        let (moves, is_depth_first) = tree.to_text();
        let message = serde_json::json!({
            "type": "search",
            "tried": moves,
            "depth_first": is_depth_first,
            "plies": tree.has_plies,
        });
        message.to_string()
    }

    /// The state after a change that the user made to the world.
    pub fn after_poke(&self, tool: &str, cell: [i32; 2], to: [i32; 2]) -> Result<Self, Error> {
        let tool = Tool::named(tool).ok_or_else(|| Error::new(format!("unknown tool `{tool}`")))?;
        let [cell, to] = [cell, to].map(|[x, y]| Cell::new(x, y));
        self.after(Step::Poked(Box::new(Poke { tool, cell, to })))
    }

    /// The game that this is a state of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its tick, outcome, score and the rest.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The letters that may be played, which are none after the end.
    pub fn actions(&self) -> &[char] {
        self.actions.get_or_init(|| match self.position.outcome() {
            None => self.position.actions(),
            Some(_) => ActionList::new(),
        })
    }

    /// What the protocol gives as `state`.
    pub fn fields(&self) -> Json {
        self.position.state_json()
    }

    /// The state after `action`. `sample` seeds its random numbers, which are never the game's own.
    pub fn child(&self, action: &str, sample: i64) -> Result<Self, Error> {
        self.after(Step::Sampled(letter(action)?, sample))
    }

    /// The state after a tick that drew the random numbers `rolls`.
    pub fn after_rolls(&self, action: &str, rolls: Vec<u32>) -> Result<Self, Error> {
        self.after(Step::Rolled(letter(action)?, rolls.into()))
    }

    /// The same state, for a search that knows only wins and losses.
    pub fn without_tick_limit(&self) -> Result<Self, Error> {
        self.after(Step::Unlimited)
    }

    /// How many move in a round of the Berkeley game: Pac-Man, and then each ghost.
    pub fn movers(&self) -> Result<usize, Error> {
        let (game, _) = self.berkeley(0)?;
        Ok(game.movers())
    }

    /// The letters that one mover may play.
    pub fn moves(&self, mover: usize) -> Result<ActionList<char>, Error> {
        let (game, state) = self.berkeley(mover)?;
        if self.position.outcome().is_some() {
            return Ok(ActionList::new());
        }
        Ok(game
            .moves_of(state, mover)
            .into_iter()
            .map(Berkeley::letter)
            .collect())
    }

    /// The state after one mover's action. The last mover's ends the tick.
    pub fn after_move(&self, mover: usize, action: &str) -> Result<Self, Error> {
        self.after(Step::Moved(letter(action)?, mover))
    }

    fn berkeley(&self, mover: usize) -> Result<(&Berkeley, &berkeley::State), Error> {
        let typed = self.position.typed::<Berkeley>();
        let (game, state) = typed.ok_or_else(|| {
            Error::new("only `berkeley` is played one mover at a time; use `child`")
        })?;
        let last = game.movers() - 1;
        if mover > last {
            return Err(Error::new(format!(
                "there is no mover {mover}; choose from 0 (Pac-Man) to {last}"
            )));
        }
        Ok((game, state))
    }

    pub(super) fn after(&self, step: Step) -> Result<Self, Error> {
        let checked = |action| self.position.checked_among(action, self.actions());
        let mut position = self.position.clone();
        match step {
            Step::Sampled(action, sample) => {
                let mut dice = Dice::stream(sample, Stream::Imagined(position.tick()));
                position.step_with(checked(action)?, &mut dice);
            }
            Step::Played(action) => position.step(checked(action)?),
            Step::Rolled(action, ref rolls) => {
                let mut rolls = rolls.iter();
                let mut next_roll = |bound| rolls.next().map_or(0, |roll| roll % bound);
                position.step_with(checked(action)?, &mut next_roll);
            }
            Step::Poked(ref poke) => position = self.game.0.game.poked(&position, **poke)?,
            Step::Unlimited => position.lift_tick_limit(),
            Step::Moved(action, mover) => self.play_move(&mut position, mover, action)?,
        }
        Ok(Self {
            game: self.game.clone(),
            position,
            tried: self.tried_after(&step),
            history: self.history.followed_by(step),
            actions: OnceLock::new(),
        })
    }

    #[inline]
    fn tried_after(&self, step: &Step) -> Option<Box<TriedNode>> {
        let (shared, node) = self.tried.as_deref()?;
        let node = match *step {
            Step::Sampled(action, _) | Step::Moved(action, _) => {
                let mut tree = shared.lock();
                let tree = tree.as_mut()?;
                tree.has_plies |= matches!(step, Step::Moved(..));
                tree.child(*node, action.to_ascii_uppercase())?
            }
            _ => *node,
        };
        Some(Box::new((shared.clone(), node)))
    }

    fn play_move(&self, position: &mut Position, mover: usize, letter: char) -> Result<(), Error> {
        let letter = position.checked_among(letter, &self.moves(mover)?)?;
        let (game, state, _) = position.typed_mut::<Berkeley>().expect("only it has moves");
        let action = Berkeley::action(letter).expect("it is legal");
        game.play_move(state, mover, action);
        if mover + 1 == game.movers() {
            position.end_tick();
        }
        Ok(())
    }

    /// The steps from the start, as [`State::from_json`] reads them.
    pub fn to_json(&self) -> String {
        serde_json::json!(self.history.steps()).to_string()
    }

    /// Plays saved steps from the start of `game`.
    pub fn from_json(game: &Game, text: &str) -> Result<Self, Error> {
        let mut state = Self::start(game);
        for step in serde_json::from_str::<Vec<Step>>(text).map_err(damaged)? {
            state = state.after(step).map_err(damaged)?;
        }
        Ok(state)
    }

    /// A hash that equal states share.
    pub fn hash(&self) -> u64 {
        self.position.hash_key()
    }

    /// Planes of zeros and ones, of [`Game::observation_shape`].
    pub fn observation(&self) -> Result<Vec<u8>, Error> {
        let shape = self.game.observation_shape()?;
        let mut bytes = vec![0; shape.iter().product()];
        (self.game.observations()?.observe)(&self.position, &mut bytes, shape);
        Ok(bytes)
    }

    /// The board as an SVG document.
    pub fn svg(&self) -> Result<String, Error> {
        picture::svg(&self.game.0, &self.position)
    }

    /// The board's width, height, and four bytes a pixel.
    pub fn pixels(&self) -> Result<(u32, u32, Vec<u8>), Error> {
        picture::pixels(&self.game.0, &self.position)
    }
}

/// Equal if a graph search would treat them as duplicates, however they were reached.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.position.has_key_of(&other.position) && self.game == other.game
    }
}

fn letter(action: &str) -> Result<char, Error> {
    action.parse().map_err(|_| {
        Error::new(format!(
            "`{}` is not an action; write one letter of `legal_actions()`",
            excerpt(action)
        ))
    })
}
