//! Copies of one game that a learning agent steps together.

use super::Game;
use super::picture::pixels;
use crate::lab::seed_of;
use crate::model::{Error, Outcome, mix};
use crate::run::{Observations, Position, Setup};

/// How many seeds in a row may give no playable game before the level is refused. A scramble
/// returns to the goal at most every second time.
const MOST_SEEDS_TRIED: usize = 1000;

/// What one step did to one copy.
#[derive(Clone, Copy, Default)]
pub struct Transition {
    /// The change in `Observable::points`, plus any bonus for the end of the episode.
    pub reward: f64,
    /// How the game ended, if this step ended it.
    pub outcome: Option<Outcome>,
}

/// The copies, each with an episode of its own.
pub struct Batch {
    game: Game,
    observations: Observations,
    bonuses: Bonuses,
    shape: [usize; 3],
    /// The action space: the game's actions, without any at the end that only give up.
    actions: Vec<char>,
    /// An episode that any copy can play.
    first: Position,
    episodes: Vec<Episode>,
}

#[derive(Clone)]
struct Episode {
    position: Position,
    /// The steps taken, which count the illegal actions that played no tick.
    steps: usize,
}

impl Batch {
    /// `copies` of `game` at its start. A level that no seed makes playable is refused here, so
    /// that [`Batch::reset`] cannot fail.
    pub fn new(game: &Game, copies: usize, bonuses: Bonuses) -> Result<Self, Error> {
        let setup = &game.0;
        let observations = game.observations()?;
        let first = playable_start(setup, setup.seed).ok_or_else(|| {
            Error::new("this level is over before its first tick; choose one that can be played")
        })?;
        let [planes, rows, columns] = (observations.shape)(&first);
        let largest = observations
            .largest_generated
            .filter(|_| setup.is_generated());
        let [rows, columns] = largest.unwrap_or([rows, columns]);
        let (legal, explored) = (first.actions(), first.actions_to_explore());
        let mut actions = Vec::from_iter(setup.game.actions.iter().map(|&(letter, _)| letter));
        // Only the last are dropped, so that the others keep their indices.
        while actions
            .pop_if(|last| legal.contains(last) && !explored.contains(last))
            .is_some()
        {}
        let episode = Episode {
            position: first.clone(),
            steps: 0,
        };
        Ok(Self {
            game: game.clone(),
            observations,
            bonuses,
            shape: [planes, rows, columns],
            actions,
            first,
            episodes: vec![episode; copies],
        })
    }

    /// The planes, rows and columns of an observation, which every seed's board fits.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The size of the action space.
    pub fn action_count(&self) -> usize {
        self.actions.len()
    }

    /// A seed for each copy: `seed` itself, and then those that the following numbers stand for in
    /// a sweep, which are independent of each other in every game.
    pub fn seeds_from(&self, seed: i64) -> Vec<i64> {
        let following = (1..).map(|offset| seed_of(&self.game.0.game, seed.wrapping_add(offset)));
        let seeds = std::iter::once(seed).chain(following);
        seeds.take(self.episodes.len()).collect()
    }

    /// Starts a new episode in one copy. The seed means what it does on the command line, unless
    /// that game is over before it begins.
    pub fn reset(&mut self, copy: usize, seed: i64) {
        let start = playable_start(&self.game.0, seed);
        self.episodes[copy] = Episode {
            position: start.unwrap_or_else(|| self.first.clone()),
            steps: 0,
        };
    }

    /// Plays an action in each copy whose game goes on, given by its place among the game's
    /// actions. An illegal one does what pressing no key would.
    pub fn step(&mut self, actions: &[u8]) -> Result<Vec<Transition>, Error> {
        let letters = &self.actions;
        let is_unknown = |&action: &u8| usize::from(action) >= letters.len();
        if actions.len() != self.episodes.len() || actions.iter().any(is_unknown) {
            return Err(Error::new(format!(
                "give {} actions, each from 0 to {}",
                self.episodes.len(),
                letters.len() - 1
            )));
        }
        let max_steps = self.game.0.max_ticks;
        let step = |(episode, &action): (&mut Episode, &u8)| {
            if episode.outcome(max_steps).is_some() {
                return Transition::default();
            }
            let letter = letters[usize::from(action)];
            let points = episode.step(letter, &self.observations);
            let outcome = episode.outcome(max_steps);
            let bonus =
                (self.bonuses).of(outcome, episode.steps, self.observations.steps_cost_points);
            Transition {
                reward: points + bonus,
                outcome,
            }
        };
        Ok(self.episodes.iter_mut().zip(actions).map(step).collect())
    }

    /// The bytes of all the copies' observations.
    pub fn observations_size(&self) -> usize {
        self.episodes.len() * self.shape.iter().product::<usize>()
    }

    /// Marks each copy's observation in `bytes`, which are all zeros.
    pub fn observe(&self, bytes: &mut [u8]) {
        let observations = bytes.chunks_exact_mut(self.shape.iter().product());
        for (episode, observation) in self.episodes.iter().zip(observations) {
            (self.observations.observe)(&episode.position, observation, self.shape);
        }
    }

    /// For each copy and each action, 1 if it is legal and does not give up.
    pub fn action_masks(&self) -> Vec<u8> {
        let mut masks = Vec::new();
        for episode in &self.episodes {
            let offered = episode.position.actions_to_explore();
            let letters = self.actions.iter();
            masks.extend(letters.map(|letter| u8::from(offered.contains(letter))));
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

/// The start of `seed`'s game, or of the first playable one among seeds derived from it. A scramble
/// may end at the goal, and a generated maze may have a wall where the rules put the start.
fn playable_start(setup: &Setup, seed: i64) -> Option<Position> {
    let next_seed = |seed: &i64| Some(mix(seed.cast_unsigned()).cast_signed());
    std::iter::successors(Some(seed), next_seed)
        .take(MOST_SEEDS_TRIED)
        .filter_map(|seed| setup.start_from(seed).ok())
        .find(|start| start.outcome().is_none())
}

impl Episode {
    fn outcome(&self, max_steps: usize) -> Option<Outcome> {
        let is_out_of_steps = self.steps >= max_steps;
        self.position
            .outcome()
            .or(is_out_of_steps.then_some(Outcome::Timeout))
    }

    /// Gives the points that the step won or lost.
    fn step(&mut self, letter: char, observations: &Observations) -> f64 {
        self.steps += 1;
        let position = &mut self.position;
        let action = if position.actions().contains(&letter) {
            Some(letter)
        } else {
            position.controls().idle_action()
        };
        let Some(action) = action else {
            return -(observations.wasted_step_cost)(position);
        };
        let before = (observations.points)(position);
        position.step(action);
        (observations.points)(position) - before
    }
}

/// The number of steps after which a win's bonus is three quarters of the full one.
const USUAL_STEPS: f64 = 100.0;

/// What the end of an episode adds to its last reward.
#[derive(Clone, Copy)]
pub struct Bonuses {
    /// For a win.
    pub win: f64,
    /// For a loss.
    pub loss: f64,
}

impl Bonuses {
    /// The bonus for `outcome`, which came with step number `steps`, counted from 1.
    ///
    /// Where steps are free, a slower win gets less, down to half. A cost for each step would also
    /// favour speed, but over a long episode it would make an early death pay better than survival.
    pub(super) fn of(self, outcome: Option<Outcome>, steps: usize, steps_cost_points: bool) -> f64 {
        match outcome {
            Some(Outcome::Win) if steps_cost_points => self.win,
            Some(Outcome::Win) => {
                let speed = USUAL_STEPS / (USUAL_STEPS + (steps - 1) as f64);
                self.win * (1.0 + speed) / 2.0
            }
            Some(Outcome::Loss) => self.loss,
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_action_space_leaves_out_giving_up() {
        let game = Game::load("boulders", |setup| setup).unwrap();
        let mut batch = Batch::new(
            &game,
            1,
            Bonuses {
                win: 0.0,
                loss: 0.0,
            },
        )
        .unwrap();
        assert_eq!(batch.action_count(), 9);
        assert_eq!(batch.action_masks(), [1; 9]);
        assert!(batch.step(&[8]).is_ok() && batch.step(&[9]).is_err());
    }
}
