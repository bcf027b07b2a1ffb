//! The state, the actions and a round's moves.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Berkeley, Ghost, MAX_GHOSTS, Policy, level};
use crate::model::maze::{Spot, Spots};
use crate::model::{
    ActionList, Cell, Chance, Dice, Direction, Error, Game, Outcome, Phase, Rules, mix,
};
use crate::params::{Param, Settings};

const MOVE_SCORE: i64 = -1;
const DOT_SCORE: i64 = 10;
const GHOST_SCORE: i64 = 200;
const WIN_SCORE: i64 = 500;
const LOSS_SCORE: i64 = -500;
/// The moves for which a capsule scares a ghost.
const FRIGHT: u8 = 40;

/// What Pac-Man or a ghost does in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// One cell this way, into anything but a wall. North is [`Direction::Up`].
    Move(Direction),
    /// Stays, which Pac-Man may always do.
    Stop,
}

/// North, south, east and west: the order that settles ties.
pub(super) const COMPASS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Right,
    Direction::Left,
];

/// Everything that changes in the Berkeley game. [`Berkeley`] has the methods that read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) pacman: Spot,
    /// His last move, which only the picture needs.
    pub(super) facing: Direction,
    /// The ghosts in play, and then unused places.
    pub(super) ghosts: [Ghost; MAX_GHOSTS],
    pub(super) dots: Spots,
    pub(super) dots_left: u32,
    /// A hash of the set of dots eaten.
    pub(super) eaten: u64,
    pub(super) capsules: Spots,
    pub(super) score: i64,
    pub(super) outcome: Option<Outcome>,
}

impl State {
    pub(super) fn new(
        pacman: Spot,
        ghosts: [Ghost; MAX_GHOSTS],
        dots: Spots,
        capsules: Spots,
    ) -> Self {
        Self {
            pacman,
            facing: Direction::Right,
            ghosts,
            dots_left: dots.len(),
            dots,
            capsules,
            eaten: 0,
            score: 0,
            outcome: None,
        }
    }

    pub(super) fn dot_spots(&self) -> impl Iterator<Item = Spot> {
        self.dots.iter().map(Spot::at)
    }
}

impl Berkeley {
    /// The number of columns and rows.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.maze.width(), self.maze.height())
    }

    /// Whether `cell` is a wall. Cells count from the top left, as in every game.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.maze.is_wall(cell)
    }

    /// Pac-Man's cell.
    pub fn pacman(&self, state: &State) -> Cell {
        self.maze.cell(state.pacman)
    }

    /// Each ghost's nearest cell, and the moves for which it is still scared.
    pub fn ghosts(&self, state: &State) -> impl Iterator<Item = (Cell, u32)> {
        self.ghosts_in_play(state)
            .iter()
            .map(|ghost| (ghost.cell(), ghost.scared.into()))
    }

    /// The cells that still hold a dot, in reading order.
    pub fn dots(&self, state: &State) -> impl Iterator<Item = Cell> {
        state.dot_spots().map(|spot| self.maze.cell(spot))
    }

    /// The cells that still hold a capsule, in reading order.
    pub fn capsules(&self, state: &State) -> impl Iterator<Item = Cell> {
        state
            .capsules
            .iter()
            .map(|index| self.maze.cell(Spot::at(index)))
    }

    #[inline]
    pub(super) fn ghosts_in_play<'a>(&self, state: &'a State) -> &'a [Ghost] {
        &state.ghosts[..self.ghost_count]
    }

    /// Berkeley's coordinates of `cell`, from the bottom left.
    pub(super) fn coordinates(&self, cell: Cell) -> [i32; 2] {
        [cell.x, self.maze.height() as i32 - 1 - cell.y]
    }

    /// Pac-Man's move, with what he eats and whom he meets.
    #[inline]
    pub(super) fn move_pacman(&self, state: &mut State, action: Action) {
        state.score += MOVE_SCORE;
        if let Action::Move(way) = action {
            (state.pacman, state.facing) = (self.maze.next(state.pacman, way), way);
        }
        if state.dots.remove(state.pacman.index()) {
            state.score += DOT_SCORE;
            state.dots_left -= 1;
            state.eaten ^= mix(state.pacman.0.into());
            if state.dots_left == 0 {
                state.score += WIN_SCORE;
                state.outcome = Some(Outcome::Win);
            }
        }
        if state.capsules.remove(state.pacman.index()) {
            state.ghosts[..self.ghost_count]
                .iter_mut()
                .for_each(|ghost| ghost.scared = FRIGHT);
        }
        (0..self.ghost_count).for_each(|index| self.test_contact(state, index));
    }

    #[inline]
    pub(super) fn move_ghost(&self, state: &mut State, index: usize, action: Action) {
        let mut ghost = state.ghosts[index].advanced(action);
        if ghost.scared == 1 {
            ghost.halves = Ghost::at(ghost.cell()).halves;
        }
        ghost.scared = ghost.scared.saturating_sub(1);
        state.ghosts[index] = ghost;
        self.test_contact(state, index);
    }

    #[inline]
    fn test_contact(&self, state: &mut State, index: usize) {
        let ghost = state.ghosts[index];
        if ghost.halves_to(self.maze.cell(state.pacman)) > 1 {
            return;
        }
        if ghost.scared > 0 {
            state.score += GHOST_SCORE;
            state.ghosts[index] = self.start.ghosts[index];
        } else if state.outcome != Some(Outcome::Win) {
            state.score += LOSS_SCORE;
            state.outcome = Some(Outcome::Loss);
        }
    }
}

impl Game for Berkeley {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "berkeley";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Move(Direction::Up), 'N', "North"),
        (Action::Move(Direction::Down), 'S', "South"),
        (Action::Move(Direction::Right), 'E', "East"),
        (Action::Move(Direction::Left), 'W', "West"),
        (Action::Stop, '.', "Stop"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        let exits = self.maze.exits(state.pacman);
        COMPASS
            .into_iter()
            .filter(|&way| exits.contains(way))
            .map(Action::Move)
            .chain([Action::Stop])
            .collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.run_phases(state, action, chance);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn score(&self, state: &State) -> i64 {
        state.score
    }

    fn remaining(&self, state: &State) -> u32 {
        state.dots_left
    }
}

impl Rules for Berkeley {
    type Scratch = ();

    fn rules() -> Vec<Param> {
        let policy = "Whether ghosts wander, or mostly head for Pac-Man and flee while scared.";
        vec![
            Param::integer(
                "ghosts",
                4,
                0..=MAX_GHOSTS as i64,
                "The most ghosts in play. The layout's first are kept.",
            ),
            Param::choice("ghost_policy", "random", &["random", "directional"], policy),
        ]
    }

    fn load(map: &str, rules: &Settings, _: &mut Dice) -> Result<Self, Error> {
        let policy = if rules.choice("ghost_policy") == "random" {
            Policy::Random
        } else {
            Policy::Directional
        };
        level::parse(map, rules.integer("ghosts") as usize, policy)
    }

    fn generate(dice: &mut Dice) -> Option<String> {
        Some(level::generate(dice))
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// Eating and contact belong to the move that causes them, since the next mover sees them.
    #[inline]
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut State,
        action: Action,
        (): &mut (),
        chance: &mut impl Chance,
    ) {
        match phase {
            Phase::MoveAvatar => self.move_pacman(state, action),
            Phase::MoveEnemies => {
                for index in 0..self.ghost_count {
                    if state.outcome.is_none() {
                        self.move_ghost(state, index, self.draw_ghost_action(state, index, chance));
                    }
                }
            }
            Phase::DropRocks | Phase::Collect | Phase::Settle => {}
        }
    }

    fn fields(&self, state: &State) -> Json {
        let number = |halves: i32| {
            if halves % 2 == 0 {
                json!(halves / 2)
            } else {
                json!(f64::from(halves) / 2.0)
            }
        };
        let top = 2 * (self.maze.height() as i32 - 1);
        let place =
            |&Ghost { halves: [x, y], .. }: &Ghost| [number(x.into()), number(top - i32::from(y))];
        let ghosts = self.ghosts_in_play(state);
        json!({
            "pacman": self.coordinates(self.pacman(state)),
            "ghosts": ghosts.iter().map(place).collect_vec(),
            "scared": ghosts.iter().map(|ghost| ghost.scared).collect_vec(),
            "dots": state.dots_left,
            "capsules": state.capsules.len(),
        })
    }

    fn details(&self, state: &State) -> Json {
        let heading =
            |ghost: &Ghost| Self::letter(ghost.heading.map_or(Action::Stop, Action::Move));
        json!({
            "ghost_headings": self.ghosts_in_play(state).iter().map(heading).collect_vec(),
            "dot_cells": self.dots(state).map(|cell| self.coordinates(cell)).collect_vec(),
            "capsule_cells": self.capsules(state).map(|cell| self.coordinates(cell)).collect_vec(),
        })
    }

    #[cfg(test)]
    fn broken_invariant(&self, state: &State) -> Option<String> {
        let (pacman, ghosts) = (state.pacman.index(), self.ghosts_in_play(state));
        let is_on_cell = |ghost: &Ghost| ghost.halves_to(ghost.cell()) == 0;
        let invariants = [
            (self.maze.is_open(state.pacman), "Pac-Man is in a corridor"),
            (
                !state.dots.contains(pacman) && !state.capsules.contains(pacman),
                "nothing lies under Pac-Man",
            ),
            (
                state.dots.len() == state.dots_left,
                "the dots are counted right",
            ),
            (
                ghosts.iter().all(|ghost| !self.maze.is_wall(ghost.cell())),
                "no ghost is in a wall",
            ),
            (
                ghosts
                    .iter()
                    .all(|ghost| ghost.scared > 0 || is_on_cell(ghost)),
                "only scared ghosts are between cells",
            ),
            (
                state.outcome != Some(Outcome::Win) || state.dots_left == 0,
                "a win leaves no dot",
            ),
        ];
        invariants
            .into_iter()
            .find(|(holds, _)| !holds)
            .map(|(_, invariant)| invariant.to_owned())
    }
}
