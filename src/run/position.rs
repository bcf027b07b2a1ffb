//! A state of any game, with its random number generator and its tick.

use serde_json::{Value as Json, json};

use super::any_state::{self, AnyState, Controls, Description, Picture, RandomPlay};
use crate::model::text::excerpt;
use crate::model::{ActionList, Cell, Chance, Dice, Error, Game, Outcome, Poke, Pokeable};
use crate::scene::{Incident, View};

/// A game at one tick of a run. Its actions are letters, so that code can serve every game.
pub struct Position {
    state: Box<dyn AnyState>,
    dice: Dice,
    tick: usize,
    max_ticks: usize,
}

impl Position {
    pub(super) fn new<G: View>(game: G, dice: Dice, max_ticks: usize) -> Self {
        let start = game.start();
        Self {
            state: any_state::of(game, start),
            dice,
            tick: 0,
            max_ticks,
        }
    }

    pub(super) fn with_tick_limit(&self, max_ticks: usize) -> Self {
        Self {
            max_ticks,
            ..self.clone()
        }
    }

    /// The number of actions played.
    pub fn tick(&self) -> usize {
        self.tick
    }

    /// How the game ended, or `None` while it goes on. The run's tick limit ends it too.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_out_of_ticks = self.tick >= self.max_ticks;
        self.state
            .outcome()
            .or(is_out_of_ticks.then_some(Outcome::Timeout))
    }

    /// The letters of [`Game::actions`].
    pub fn actions(&self) -> ActionList<char> {
        self.state.actions()
    }

    /// The letters of [`Game::actions_to_explore`].
    pub fn actions_to_explore(&self) -> ActionList<char> {
        self.state.actions_to_explore()
    }

    /// Who is to move: 0 for the first player, 1 for the second.
    pub fn player(&self) -> usize {
        self.state.player()
    }

    /// The first player's score.
    pub fn score(&self) -> i64 {
        self.state.score()
    }

    /// The first player's score, if nothing more is played. See
    /// [`Rules::unfinished_score`](crate::model::Rules::unfinished_score).
    pub(crate) fn final_score(&self) -> i64 {
        if self.state.outcome().is_some() {
            return self.score();
        }
        self.state
            .unfinished_score(self.max_ticks.saturating_sub(self.tick), self.max_ticks)
    }

    /// What is left to do: dots, gems short of the quota, misplaced tiles.
    pub fn remaining(&self) -> u32 {
        self.state.remaining()
    }

    /// The game and the state with their types, if the game is a `G`.
    pub fn typed<G: Game>(&self) -> Option<(&G, &G::State)> {
        let (game, state) = self.state.parts();
        game.downcast_ref().zip(state.downcast_ref())
    }

    pub(crate) fn picture(&self) -> &dyn Picture {
        &*self.state
    }

    pub(crate) fn controls(&self) -> &dyn Controls {
        &*self.state
    }

    pub(crate) fn json(&self) -> &dyn Description {
        &*self.state
    }

    /// What would happen if `action` were played now, if the game [says so](View::incidents).
    pub(crate) fn incidents(&self, action: char) -> Option<Vec<(Incident, Cell)>> {
        self.state.incidents(action, &mut self.dice.clone())
    }

    /// The ticks played in a second at normal speed.
    pub(crate) fn pace(&self) -> f32 {
        self.state.pace()
    }

    /// Whether the game goes on while a person presses nothing.
    pub(crate) fn is_real_time(&self) -> bool {
        self.state.idle_action().is_some()
    }

    /// What is odd about the level without being an error.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.state.warnings()
    }

    /// The outcome's name in JSON and in run files, which is `playing` until the end.
    pub(crate) fn standing(&self) -> &'static str {
        self.outcome().map_or("playing", Outcome::name)
    }

    /// The words that announce the end, once the game has ended.
    pub(crate) fn banner(&self) -> Option<String> {
        match self.state.outcome() {
            Some(outcome) => Some(self.state.banner(outcome)),
            None => self.outcome().map(|_| "Out of ticks".to_owned()),
        }
    }

    /// The legal action that a user's `text` stands for.
    pub(crate) fn checked_action(&self, text: &str) -> Result<char, Error> {
        match text.parse() {
            Ok(letter) => self.checked_letter(letter),
            Err(_) => Err(self.refusal(text, &self.actions())),
        }
    }

    /// The legal action that `letter` stands for, in either case.
    pub(crate) fn checked_letter(&self, letter: char) -> Result<char, Error> {
        self.checked_among(letter, &self.actions())
    }

    pub(crate) fn checked_among(&self, letter: char, legal: &[char]) -> Result<char, Error> {
        match legal
            .iter()
            .find(|legal| legal.eq_ignore_ascii_case(&letter))
        {
            Some(&action) if self.outcome().is_none() => Ok(action),
            _ => Err(self.refusal(&letter.to_string(), legal)),
        }
    }

    fn refusal(&self, text: &str, legal: &[char]) -> Error {
        let tick = self.tick;
        if self.outcome().is_some() {
            return Error::new(format!(
                "the game ended at tick {tick}, so no action is legal"
            ));
        }
        let text = excerpt(text);
        let legal = String::from_iter(legal);
        Error::new(format!(
            "`{text}` is not a legal action at tick {tick}; choose from `{legal}`"
        ))
    }

    /// Plays a legal action.
    pub(crate) fn step(&mut self, action: char) {
        self.play_phases(action);
        self.end_tick();
    }

    /// Plays a legal action, and calls `note` with each random number drawn.
    pub(crate) fn step_noting(&mut self, action: char, mut note: impl FnMut(u32)) {
        self.state.step(action, &mut |bound| {
            let draw = self.dice.below(bound);
            note(draw);
            draw
        });
        self.end_tick();
    }

    /// Plays a legal action, and gives the random numbers drawn.
    pub(crate) fn step_with_draws(&mut self, action: char) -> Vec<u32> {
        let mut draws = Vec::new();
        self.step_noting(action, |draw| draws.push(draw));
        draws
    }

    /// Plays all the phases of a legal action's tick. [`Position::end_tick`] follows them.
    pub(crate) fn play_phases(&mut self, action: char) {
        self.state.step(action, &mut self.dice);
    }

    /// Plays a legal action, drawing from `chance` instead of the game's generator.
    pub(crate) fn step_with(&mut self, action: char, chance: &mut impl Chance) {
        self.state.step(action, chance);
        self.end_tick();
    }

    /// What the phases of a tick need, if the game is a `G`. [`Position::end_tick`] follows them.
    pub(crate) fn typed_mut<G: Game>(&mut self) -> Option<(&G, &mut G::State, &mut Dice)> {
        let (game, state) = self.state.parts_mut();
        Some((game.downcast_ref()?, state.downcast_mut()?, &mut self.dice))
    }

    pub(crate) fn end_tick(&mut self) {
        self.tick += 1;
    }

    pub(super) fn dice(&self) -> &Dice {
        &self.dice
    }

    /// A copy that draws from `dice`, for looking ahead without learning the game's random numbers.
    pub(crate) fn imagined(&self, dice: Dice) -> Self {
        Self {
            dice,
            ..self.clone()
        }
    }

    /// The position once the user has made `poke`, if the game is a `G`.
    pub(super) fn poked<G: View + Pokeable>(&self, poke: Poke) -> Result<Self, &'static str> {
        let mut poked = self.clone();
        let (game, state, _) = poked
            .typed_mut::<G>()
            .expect("pokes are registered for their own game");
        if let Some(changed) = game.poke(state, poke)? {
            poked.state = any_state::of(changed, state.clone());
        }
        Ok(poked)
    }

    pub(crate) fn lift_tick_limit(&mut self) {
        self.max_ticks = usize::MAX;
    }

    /// The same state as the start of a run.
    pub(crate) fn restarted(&self) -> Self {
        Self {
            tick: 0,
            ..self.clone()
        }
    }

    /// Whether a graph search would treat these two states of one level as duplicates.
    pub(crate) fn has_key_of(&self, other: &Self) -> bool {
        let (_, state) = other.state.parts();
        self.state.has_key_of(state)
    }

    pub(crate) fn hash_key(&self) -> u64 {
        self.state.hash_key()
    }

    /// All that a program is told of the state, as a JSON object.
    pub(crate) fn state_json(&self) -> Json {
        let mut state = json!({ "score": self.score(), "remaining": self.remaining() });
        for part in [self.state.fields(), self.state.details()] {
            if let Json::Object(part) = part {
                for (name, value) in part {
                    state[name] = value;
                }
            }
        }
        state
    }

    /// Whether both point to the same loaded level.
    pub(crate) fn shares_level_with(&self, other: &Self) -> bool {
        let (own, _) = self.state.parts();
        let (others, _) = other.state.parts();
        std::ptr::addr_eq(own, others)
    }

    /// Whether `other` is the same state of the same level, at the same tick.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let (_, state) = other.state.parts();
        self.tick == other.tick && self.shares_level_with(other) && self.state.equals(state)
    }

    pub(crate) fn play_at_random(&self, play: RandomPlay<'_>, dice: &mut Dice) {
        self.state.play_at_random(play, dice);
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self {
            state: self.state.duplicate(),
            dice: self.dice.clone(),
            ..*self
        }
    }
}

/// For code that is registered for one game, and so is never given another's position.
pub(super) fn typed<G: Game>(position: &Position) -> (&G, &G::State) {
    position
        .typed()
        .expect("a game is given only its own positions")
}
