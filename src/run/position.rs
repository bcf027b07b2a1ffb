//! A state of any game, with its dice and its tick.

use std::any::Any;
use std::hint::black_box;
use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value as Json;

use super::outcome_name;
use crate::model::text::excerpt;
use crate::model::{ActionList, Chance, Dice, Error, Game, Outcome, Phase, Rules};
use crate::scene::{Hotspot, Key, Mark, Overlay, Piece, Point, View};

/// A game at one tick. It dereferences to what can be asked of its state.
pub struct Position {
    state: Box<dyn AnyState>,
    dice: Dice,
    tick: usize,
    max_ticks: usize,
}

/// [`Game`] and [`View`] applied to one state, with letters for actions.
pub trait AnyState: Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    /// The game and its state.
    fn parts(&self) -> (&dyn Any, &dyn Any);
    fn run_phase(&mut self, phase: Phase, action: char, chance: &mut dyn FnMut(u32) -> u32);
    /// The outcome under the game's rules alone, without the run's tick limit.
    fn ruling(&self) -> Option<Outcome>;
    fn actions(&self) -> ActionList<char>;
    fn player(&self) -> usize;
    fn score(&self) -> i64;
    fn remaining(&self) -> u32;
    fn fields(&self) -> Json;
    fn details(&self) -> Json;
    fn warnings(&self) -> Vec<String>;
    #[cfg(test)]
    fn broken_invariant(&self) -> Option<String>;
    /// Plays `steps` random actions as a search would, copying the state each time.
    fn play_copied_steps(&self, steps: u64, dice: &mut Dice);

    fn size(&self) -> Point;
    fn terrain(&self) -> Vec<Piece>;
    fn pieces(&self) -> Vec<Piece>;
    fn marks(&self) -> Vec<Mark>;
    fn overlays(&self) -> Vec<Overlay>;
    fn hotspots(&self) -> Vec<Hotspot>;
    fn steer(&self, key: Key) -> Option<char>;
    fn idle_action(&self) -> Option<char>;
    fn seat_name(&self, seat: usize) -> &'static str;
    fn banner_for(&self, outcome: Outcome) -> String;
    fn map(&self) -> Option<String>;
}

impl Position {
    pub(super) fn new<G: View>(game: G, seed: i64, max_ticks: usize) -> Self {
        let state = Typed {
            state: game.start(),
            game: Arc::new(game),
            scratch: G::Scratch::default(),
        };
        Self {
            state: Box::new(state),
            dice: G::game_dice(seed),
            tick: 0,
            max_ticks,
        }
    }

    /// The number of actions played.
    pub fn tick(&self) -> usize {
        self.tick
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ruling()
            .or((self.tick >= self.max_ticks).then_some(Outcome::Timeout))
    }

    /// The outcome's name in JSON and in run files, which is `playing` until the end.
    pub fn standing(&self) -> &'static str {
        self.outcome().map_or("playing", outcome_name)
    }

    /// The words that announce the end, once the game has ended.
    pub fn banner(&self) -> Option<String> {
        match self.ruling() {
            Some(outcome) => Some(self.banner_for(outcome)),
            None => self.outcome().map(|_| "Out of ticks".to_owned()),
        }
    }

    /// The legal action that a user's `text` stands for.
    pub fn checked_action(&self, text: &str) -> Result<char, Error> {
        if self.outcome().is_some() {
            return Err(Error::new(format!(
                "the game ended at tick {}, so no action is legal",
                self.tick
            )));
        }
        let legal = self.actions();
        let found = legal
            .iter()
            .find(|letter| text.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])));
        found.copied().ok_or_else(|| {
            let (text, legal) = (excerpt(text), String::from_iter(&legal));
            Error::new(format!(
                "`{text}` is not a legal action at tick {}; choose from `{legal}`",
                self.tick
            ))
        })
    }

    /// Plays one phase of a legal action's tick. The phases must come in order.
    pub fn run_phase(&mut self, phase: Phase, action: char) {
        self.run_phase_noting(phase, action, &mut |_| {});
    }

    /// Plays a legal action.
    pub fn step(&mut self, action: char) {
        self.step_noting(action, |_| {});
    }

    /// Plays a legal action, and tells `note` the outcome of each draw.
    pub fn step_noting(&mut self, action: char, mut note: impl FnMut(u32)) {
        for phase in Phase::ALL {
            self.run_phase_noting(phase, action, &mut note);
        }
    }

    fn run_phase_noting(&mut self, phase: Phase, action: char, note: &mut impl FnMut(u32)) {
        self.state.run_phase(phase, action, &mut |bound| {
            let draw = self.dice.below(bound);
            note(draw);
            draw
        });
        if phase == Phase::Settle {
            self.tick += 1;
        }
    }

    /// A copy that rolls `dice`, for looking ahead without learning what the real dice will do.
    pub fn imagined(&self, dice: Dice) -> Self {
        Self {
            dice,
            ..self.clone()
        }
    }

    /// The game and state with their types back.
    pub fn typed<G: Game>(&self) -> Option<(&G, &G::State)> {
        let (game, state) = self.state.parts();
        game.downcast_ref().zip(state.downcast_ref())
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

impl Deref for Position {
    type Target = dyn AnyState;

    fn deref(&self) -> &Self::Target {
        self.state.as_ref()
    }
}

struct Typed<G: Rules> {
    game: Arc<G>,
    state: G::State,
    scratch: G::Scratch,
}

impl<G: View> AnyState for Typed<G> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(Self {
            game: self.game.clone(),
            state: self.state.clone(),
            scratch: G::Scratch::default(),
        })
    }

    fn parts(&self) -> (&dyn Any, &dyn Any) {
        (&*self.game, &self.state)
    }

    fn run_phase(&mut self, phase: Phase, action: char, mut chance: &mut dyn FnMut(u32) -> u32) {
        if phase == Phase::MoveAvatar {
            self.scratch = G::Scratch::default();
        }
        let action = G::action(action).expect("only legal actions are played");
        self.game.run_phase(
            phase,
            &mut self.state,
            action,
            &mut self.scratch,
            &mut chance,
        );
    }

    fn ruling(&self) -> Option<Outcome> {
        self.game.outcome(&self.state)
    }

    fn actions(&self) -> ActionList<char> {
        self.game
            .actions(&self.state)
            .into_iter()
            .map(G::letter)
            .collect()
    }

    fn player(&self) -> usize {
        self.game.player(&self.state)
    }

    fn score(&self) -> i64 {
        self.game.score(&self.state)
    }

    fn remaining(&self) -> u32 {
        self.game.remaining(&self.state)
    }

    fn fields(&self) -> Json {
        self.game.fields(&self.state)
    }

    fn details(&self) -> Json {
        self.game.details(&self.state)
    }

    fn warnings(&self) -> Vec<String> {
        self.game.warnings()
    }

    #[cfg(test)]
    fn broken_invariant(&self) -> Option<String> {
        self.game.broken_invariant(&self.state)
    }

    fn play_copied_steps(&self, steps: u64, dice: &mut Dice) {
        let game: &G = &self.game;
        // Each copy overwrites an older state, as in a search that keeps its buffers.
        let (mut state, mut copy) = (&mut self.state.clone(), &mut self.state.clone());
        for _ in 0..steps {
            copy.clone_from(black_box(state));
            game.step(copy, dice.pick(&game.actions(state)), dice);
            if game.outcome(copy).is_some() {
                copy.clone_from(&self.state);
            }
            std::mem::swap(&mut state, &mut copy);
        }
        black_box(state);
    }

    fn size(&self) -> Point {
        self.game.size()
    }

    fn terrain(&self) -> Vec<Piece> {
        self.game.terrain()
    }

    fn pieces(&self) -> Vec<Piece> {
        self.game.pieces(&self.state)
    }

    fn marks(&self) -> Vec<Mark> {
        self.game.marks(&self.state)
    }

    fn overlays(&self) -> Vec<Overlay> {
        self.game.overlays(&self.state)
    }

    fn hotspots(&self) -> Vec<Hotspot> {
        self.game.hotspots(&self.state)
    }

    fn steer(&self, key: Key) -> Option<char> {
        self.game.steer(&self.state, key).map(G::letter)
    }

    fn idle_action(&self) -> Option<char> {
        self.game.idle_action(&self.state).map(G::letter)
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        self.game.seat_name(seat)
    }

    fn banner_for(&self, outcome: Outcome) -> String {
        self.game.banner(&self.state, outcome)
    }

    fn map(&self) -> Option<String> {
        self.game.map(&self.state)
    }
}
