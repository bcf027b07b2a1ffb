//! A game's traits applied to one state, with the types erased and letters for actions.
//!
//! Each front end asks for the part that it needs: the picture, the controls or the JSON.

use std::any::Any;
use std::hash::BuildHasher;
use std::hint::black_box;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde_json::Value as Json;

use crate::model::{ActionList, Cell, Chance, Dice, Error, GridProblem, Level, Outcome};
use crate::params::Settings;
use crate::scene::{
    Blueprint, Drawn, Gesture, Hotspot, Incident, Key, Mark, Overlay, Piece, Point, View,
};

/// The methods of [`Game`](crate::model::Game) on one state, as a trait object.
pub(super) trait AnyState: Picture + Controls + Description + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyState>;
    /// The game and its state.
    fn parts(&self) -> (&dyn Any, &dyn Any);
    fn parts_mut(&mut self) -> (&dyn Any, &mut dyn Any);
    /// Whether `state` is an equal state of the same type.
    fn equals(&self, state: &dyn Any) -> bool;
    /// Whether `state` is of the same type, with an equal [`key`](crate::model::Rules::key).
    fn has_key_of(&self, state: &dyn Any) -> bool;
    fn hash_key(&self) -> u64;
    fn actions(&self) -> ActionList<char>;
    fn actions_to_explore(&self) -> ActionList<char>;
    fn step(&mut self, action: char, chance: &mut dyn Chance);
    /// The outcome under the game's rules alone, without a run's tick limit.
    fn outcome(&self) -> Option<Outcome>;
    fn player(&self) -> usize;
    fn score(&self) -> i64;
    fn unfinished_score(&self, ticks_left: usize, max_ticks: usize) -> i64;
    fn remaining(&self) -> u32;
    fn play_at_random(&self, play: RandomPlay<'_>, dice: &mut Dice);
}

/// Random actions for measuring the speed of the rules. A game that ends begins again.
#[derive(Clone, Copy)]
pub(crate) struct RandomPlay<'a> {
    pub steps: u64,
    /// The letters to choose from, where they are legal. With none, those worth exploring are played.
    pub actions: &'a [char],
    /// Whether each step is played on a copy of the state, as in a search.
    pub copies: bool,
}

/// What [`View`] draws of a state.
pub(crate) trait Picture {
    fn size(&self) -> Point;
    fn terrain(&self) -> Vec<Piece>;
    fn pieces(&self) -> Vec<Piece>;
    fn incidents(&self, action: char, dice: &mut Dice) -> Option<Vec<(Incident, Cell)>>;
    fn pace(&self) -> f32;
    fn countdown(&self) -> Option<u64>;
    fn followed_cell(&self) -> Option<Cell>;
    fn marks(&self) -> Vec<Mark>;
    fn overlays(&self) -> Vec<Overlay>;
    fn banner(&self, outcome: Outcome) -> String;
}

/// How [`View`] lets a person play and edit a state.
pub(crate) trait Controls {
    fn hotspots(&self) -> Vec<Hotspot>;
    fn steer(&self, key: Key) -> Option<char>;
    fn only_turns(&self, action: char) -> bool;
    fn idle_action(&self) -> Option<char>;
    fn seat_name(&self, seat: usize) -> &'static str;
    fn map(&self) -> Option<String>;
    fn draw(&self, gesture: Gesture<'_>) -> Result<Drawn, Error>;
    fn blueprint(&self, map: &str, rules: &Settings) -> Option<Blueprint>;
    fn build(&self, map: &str, rules: &Settings, blueprint: &Blueprint) -> Option<Level>;
}

/// What [`Rules`](crate::model::Rules) tells programs and people of a state.
pub(crate) trait Description {
    fn cost(&self) -> Option<f64>;
    fn grid_problem(&self) -> Option<GridProblem<'_>>;
    fn fields(&self) -> Json;
    fn details(&self) -> Json;
    fn reading(&self) -> String;
    fn settled(&self) -> Option<Level>;
    fn warnings(&self) -> Vec<String>;
    fn loss_cause(&self) -> String;
    #[cfg(test)]
    fn broken_invariant(&self) -> Option<String>;
}

struct Typed<G: View> {
    game: Arc<G>,
    state: G::State,
}

/// Erases the types of `game` and `state`.
pub(super) fn of<G: View>(game: G, state: G::State) -> Box<dyn AnyState> {
    Box::new(Typed {
        game: Arc::new(game),
        state,
    })
}

impl<G: View> AnyState for Typed<G> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(Self {
            game: self.game.clone(),
            state: self.state.clone(),
        })
    }

    fn parts(&self) -> (&dyn Any, &dyn Any) {
        (&*self.game, &self.state)
    }

    fn parts_mut(&mut self) -> (&dyn Any, &mut dyn Any) {
        (&*self.game, &mut self.state)
    }

    fn equals(&self, state: &dyn Any) -> bool {
        state.downcast_ref() == Some(&self.state)
    }

    fn has_key_of(&self, state: &dyn Any) -> bool {
        let key = |state| self.game.key(state);
        state.downcast_ref().map(key) == Some(key(&self.state))
    }

    fn hash_key(&self) -> u64 {
        FxBuildHasher.hash_one(self.game.key(&self.state))
    }

    fn actions(&self) -> ActionList<char> {
        self.game
            .actions(&self.state)
            .into_iter()
            .map(G::letter)
            .collect()
    }

    fn actions_to_explore(&self) -> ActionList<char> {
        let actions = self.game.actions_to_explore(&self.state);
        actions.into_iter().map(G::letter).collect()
    }

    fn step(&mut self, action: char, chance: &mut dyn Chance) {
        let action = G::action(action).expect("only legal actions are played");
        self.game
            .step(&mut self.state, action, &mut |bound| chance.below(bound));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome(&self.state)
    }

    fn player(&self) -> usize {
        self.game.player(&self.state)
    }

    fn score(&self) -> i64 {
        self.game.score(&self.state)
    }

    fn unfinished_score(&self, ticks_left: usize, max_ticks: usize) -> i64 {
        self.game
            .unfinished_score(&self.state, ticks_left, max_ticks)
    }

    fn remaining(&self) -> u32 {
        self.game.remaining(&self.state)
    }

    fn play_at_random(&self, play: RandomPlay<'_>, dice: &mut Dice) {
        let game: &G = &self.game;
        let chosen = Vec::from_iter(play.actions.iter().copied().filter_map(G::action));
        // Each copy overwrites an older state, as in a search that keeps its buffers.
        let mut state = &mut self.state.clone();
        let mut copy = &mut self.state.clone();
        for _ in 0..play.steps {
            if play.copies {
                copy.clone_from(black_box(state));
                std::mem::swap(&mut state, &mut copy);
            }
            let wanted = (!chosen.is_empty()).then(|| dice.pick(&chosen));
            let action = wanted.filter(|action| game.actions(state).contains(action));
            let action = action.unwrap_or_else(|| dice.pick(&game.actions_to_explore(state)));
            game.step(state, action, dice);
            if game.outcome(state).is_some() {
                state.clone_from(&self.state);
            }
        }
        black_box(state);
    }
}

impl<G: View> Picture for Typed<G> {
    fn size(&self) -> Point {
        self.game.size()
    }

    fn terrain(&self) -> Vec<Piece> {
        self.game.terrain()
    }

    fn pieces(&self) -> Vec<Piece> {
        self.game.pieces(&self.state)
    }

    fn incidents(&self, action: char, dice: &mut Dice) -> Option<Vec<(Incident, Cell)>> {
        self.game.incidents(&self.state, G::action(action)?, dice)
    }

    fn pace(&self) -> f32 {
        self.game.pace(&self.state)
    }

    fn countdown(&self) -> Option<u64> {
        self.game.countdown(&self.state)
    }

    fn followed_cell(&self) -> Option<Cell> {
        self.game.followed_cell(&self.state)
    }

    fn marks(&self) -> Vec<Mark> {
        self.game.marks(&self.state)
    }

    fn overlays(&self) -> Vec<Overlay> {
        self.game.overlays(&self.state)
    }

    fn banner(&self, outcome: Outcome) -> String {
        self.game.banner(&self.state, outcome)
    }
}

impl<G: View> Controls for Typed<G> {
    fn hotspots(&self) -> Vec<Hotspot> {
        self.game.hotspots(&self.state)
    }

    fn steer(&self, key: Key) -> Option<char> {
        self.game.steer(&self.state, key).map(G::letter)
    }

    fn only_turns(&self, action: char) -> bool {
        G::action(action).is_some_and(|action| self.game.only_turns(&self.state, action))
    }

    fn idle_action(&self) -> Option<char> {
        self.game.idle_action(&self.state).map(G::letter)
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        self.game.seat_name(seat)
    }

    fn map(&self) -> Option<String> {
        self.game.map(&self.state)
    }

    fn draw(&self, gesture: Gesture<'_>) -> Result<Drawn, Error> {
        self.game.draw(gesture)
    }

    fn blueprint(&self, map: &str, rules: &Settings) -> Option<Blueprint> {
        self.game.blueprint(map, rules)
    }

    fn build(&self, map: &str, rules: &Settings, blueprint: &Blueprint) -> Option<Level> {
        self.game.build(map, rules, blueprint)
    }
}

impl<G: View> Description for Typed<G> {
    fn cost(&self) -> Option<f64> {
        self.game.cost(&self.state)
    }

    fn grid_problem(&self) -> Option<GridProblem<'_>> {
        self.game.grid_problem(&self.state)
    }

    fn fields(&self) -> Json {
        self.game.fields(&self.state)
    }

    fn details(&self) -> Json {
        self.game.details(&self.state)
    }

    fn reading(&self) -> String {
        self.game.reading()
    }

    fn settled(&self) -> Option<Level> {
        self.game.settled()
    }

    fn warnings(&self) -> Vec<String> {
        self.game.warnings()
    }

    fn loss_cause(&self) -> String {
        self.game.loss_cause(&self.state)
    }

    #[cfg(test)]
    fn broken_invariant(&self) -> Option<String> {
        self.game.broken_invariant(&self.state)
    }
}
