//! Copies of one game that a learning agent steps together.

use super::Game;
use super::state::pixels;
use crate::model::{Chance, Dice, Error, Outcome};
use crate::run::{Observer, Position};

/// What one step did to one copy.
#[derive(Clone, Copy, Default)]
pub struct Transition {
    /// The change in the score.
    pub gain: i64,
    /// How the game ended, if this step ended it.
    pub outcome: Option<Outcome>,
}

/// The copies, each of which starts again by itself on the step after its end.
pub struct Batch {
    game: Game,
    observer: Observer,
    shape: [usize; 3],
    episodes: Vec<Episode>,
}

struct Episode {
    position: Position,
    /// The steps taken, which count the illegal actions that played no tick.
    steps: usize,
    has_ended: bool,
    /// Draws the seeds of the episodes that follow.
    seeds: Dice,
}

impl Batch {
    /// A copy for each seed, which means what it does on the command line.
    pub fn new(game: &Game, seeds: &[i64]) -> Result<Self, Error> {
        let mut batch = Self {
            game: game.clone(),
            observer: game.observer()?,
            shape: game.observation_shape()?,
            episodes: Vec::new(),
        };
        for &seed in seeds {
            batch.episodes.push(batch.episode(seed)?);
        }
        Ok(batch)
    }

    fn episode(&self, seed: i64) -> Result<Episode, Error> {
        let position = self.game.0.start_from(seed)?;
        if (self.observer.shape)(&position) != self.shape {
            return Err(Error::new(
                "this level's size depends on the seed, and an observation has one size; \
                 choose a level that is not generated",
            ));
        }
        if position.outcome().is_some() {
            return Err(Error::new(format!(
                "with seed {seed}, this level is over before its first tick"
            )));
        }
        Ok(Episode {
            position,
            steps: 0,
            has_ended: false,
            seeds: Dice::stream(seed, crate::model::Stream::Decision(0)),
        })
    }

    /// Plays an action in each copy, given by its place among the game's actions. An illegal one
    /// does what pressing no key would.
    pub fn step(&mut self, actions: &[u8]) -> Result<Vec<Transition>, Error> {
        let setup = self.game.0.clone();
        let letters = &setup.game.actions;
        if actions.len() != self.episodes.len()
            || actions
                .iter()
                .any(|&action| usize::from(action) >= letters.len())
        {
            return Err(Error::new(format!(
                "give {} actions, each from 0 to {}",
                self.episodes.len(),
                letters.len() - 1
            )));
        }
        let mut transitions = vec![Transition::default(); actions.len()];
        for (index, &action) in actions.iter().enumerate() {
            let episode = &mut self.episodes[index];
            if episode.has_ended {
                let seed = episode.next_seed();
                self.episodes[index] = self.episode(seed)?;
            } else {
                let (letter, _) = letters[usize::from(action)];
                transitions[index] = episode.step(letter, setup.max_ticks);
            }
        }
        Ok(transitions)
    }

    /// The bytes of all the copies' observations.
    pub fn observations_size(&self) -> usize {
        self.episodes.len() * self.shape.iter().product::<usize>()
    }

    /// Marks each copy's observation in `bytes`, which are all zeros.
    pub fn observe(&self, bytes: &mut [u8]) {
        let observations = bytes.chunks_exact_mut(self.shape.iter().product());
        for (episode, observation) in self.episodes.iter().zip(observations) {
            (self.observer.observe)(&episode.position, observation);
        }
    }

    /// For each copy and each of the game's actions, 1 if it is legal.
    pub fn action_masks(&self) -> Vec<u8> {
        let mut masks = Vec::new();
        for episode in &self.episodes {
            let legal = episode.position.actions();
            let letters = self.game.0.game.actions.iter();
            masks.extend(letters.map(|(letter, _)| u8::from(legal.contains(letter))));
        }
        masks
    }

    /// Each copy's board, as its width, its height and four bytes a pixel.
    pub fn pixels(&self) -> Result<Vec<(u32, u32, Vec<u8>)>, Error> {
        self.episodes
            .iter()
            .map(|episode| pixels(&self.game.0, &episode.position))
            .collect()
    }
}

impl Episode {
    fn step(&mut self, letter: char, max_ticks: usize) -> Transition {
        let position = &mut self.position;
        let score = position.score();
        let action = if position.actions().contains(&letter) {
            Some(letter)
        } else {
            position.controls().idle_action()
        };
        if let Some(action) = action {
            position.step(action);
        }
        self.steps += 1;
        let is_out_of_steps = self.steps >= max_ticks;
        let outcome = position
            .outcome()
            .or(is_out_of_steps.then_some(Outcome::Timeout));
        self.has_ended = outcome.is_some();
        Transition {
            gain: position.score() - score,
            outcome,
        }
    }

    fn next_seed(&mut self) -> i64 {
        let high = i64::from(self.seeds.below(1 << 31));
        high << 31 | i64::from(self.seeds.below(1 << 31))
    }
}
