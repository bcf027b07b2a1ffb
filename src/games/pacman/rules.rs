//! The state, the actions and a step's phases.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::ghosts::{Sighting, is_scatter};
use super::{Pacman, level};
use crate::model::maze::{Exits, Maze, Spot, Spots};
use crate::model::{
    ActionList, Cell, Chance, Dice, Direction, Error, Game, Outcome, Phase, Rules, mix,
};
use crate::params::{Param, Settings};

/// What Pac-Man does in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Turns this way and moves one cell, which must be neither wall nor door.
    Move(Direction),
    /// Stays, which is legal only while he faces a wall or the door.
    Wait,
}

/// The moves in the order that settles ties.
const MOVES: [Direction; 4] = [
    Direction::Down,
    Direction::Left,
    Direction::Right,
    Direction::Up,
];

/// Legal actions, padded, and how many they are. An `ActionList` would be copied one action at a time.
pub(super) type Legal = ([Action; 8], u8);

/// By spot and facing, what Pac-Man may do.
pub(super) fn actions(maze: &Maze) -> Vec<[Legal; 4]> {
    let legal = |exits: Exits, facing| {
        let mut listed = [Action::Wait; _];
        let moves = listed.iter_mut().set_from(
            MOVES
                .into_iter()
                .filter(|&way| exits.contains(way))
                .map(Action::Move),
        );
        (listed, moves as u8 + u8::from(!exits.contains(facing)))
    };
    maze.spots()
        .map(|spot| Direction::ALL.map(|facing| legal(maze.exits(spot), facing)))
        .collect()
}

/// Pac-Man or a ghost. It is aligned so that it is copied as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub(super) struct Actor {
    pub spot: Spot,
    pub facing: Direction,
    pub is_housed: bool,
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            spot: Spot(0),
            facing: Direction::Left,
            is_housed: false,
        }
    }
}

/// Everything that changes in a game of Pac-Man. [`Pacman`] has the methods that read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) pacman: Actor,
    /// The maze's ghosts in order, and then unused places.
    pub(super) ghosts: [Actor; 4],
    pub(super) dots: Spots,
    pub(super) dots_left: u32,
    /// A running hash of the dots eaten, in their order.
    pub(super) trail: u64,
    pub(super) steps: u32,
    pub(super) outcome: Option<Outcome>,
}

/// A state's identity in the report's tables: the actors and the order of the dots eaten, but not the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    trail: u64,
    pacman: u32,
    ghosts: [u32; 4],
}

impl Identity {
    /// Only where the actors are.
    #[inline]
    pub fn without_trail(self) -> Self {
        Self { trail: 0, ..self }
    }
}

impl State {
    pub(super) fn new(pacman: Spot, ghosts: [Actor; 4], dots: Spots) -> Self {
        let pacman = Actor {
            spot: pacman,
            ..Actor::default()
        };
        Self {
            pacman,
            ghosts,
            dots_left: dots.len(),
            dots,
            trail: 0,
            steps: 0,
            outcome: None,
        }
    }

    #[inline]
    pub(super) fn identity(&self) -> Identity {
        let pack = |actor: Actor| {
            u32::from(actor.spot.0) | (actor.facing as u32) << 16 | u32::from(actor.is_housed) << 24
        };
        Identity {
            trail: self.trail,
            pacman: pack(self.pacman),
            ghosts: self.ghosts.map(pack),
        }
    }

    pub(super) fn dot_spots(&self) -> impl Iterator<Item = Spot> {
        self.dots.iter().map(Spot::at)
    }
}

impl Pacman {
    /// The number of columns and rows. A move off one edge arrives at the opposite one.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.corridors.width(), self.corridors.height())
    }

    /// Whether `cell` is a wall or the door, neither of which Pac-Man can enter.
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.corridors.is_wall(cell)
    }

    /// Pac-Man's cell and facing.
    pub fn pacman(&self, state: &State) -> (Cell, Direction) {
        (self.corridors.cell(state.pacman.spot), state.pacman.facing)
    }

    /// The cell and facing of each ghost that the maze has, in the order Blinky, Pinky, Inky, Clyde.
    pub fn ghosts(&self, state: &State) -> impl Iterator<Item = (Cell, Direction)> {
        self.ghost_actors(state)
            .iter()
            .map(|ghost| (self.corridors.cell(ghost.spot), ghost.facing))
    }

    /// The cells that still hold a dot, in reading order.
    pub fn dots(&self, state: &State) -> impl Iterator<Item = Cell> {
        state.dot_spots().map(|spot| self.corridors.cell(spot))
    }

    #[inline]
    pub(super) fn ghost_actors<'a>(&self, state: &'a State) -> &'a [Actor] {
        &state.ghosts[..self.haunts.len()]
    }

    /// The state after `action`.
    #[inline]
    pub(super) fn after(&self, state: &State, action: Action) -> State {
        let mut next = state.clone();
        self.step(&mut next, action, &mut |_| 0);
        next
    }

    /// The moves that do not turn back, or the one that does in a dead end.
    #[inline]
    pub(super) fn onward_actions(&self, state: &State) -> ActionList<Action> {
        let ways = self
            .corridors
            .exits(state.pacman.spot)
            .onward(state.pacman.facing);
        MOVES
            .into_iter()
            .filter(|&way| ways.contains(way))
            .map(Action::Move)
            .collect()
    }

    #[inline]
    fn move_pacman(&self, state: &mut State, action: Action) {
        state.steps += 1;
        if let Action::Move(way) = action {
            state.pacman.spot = self.corridors.next(state.pacman.spot, way);
            state.pacman.facing = way;
        }
    }

    #[inline(always)]
    fn move_ghosts(&self, state: &mut State, before: &Sighting) {
        for index in 0..self.haunts.len() {
            state.ghosts[index] = self.moved_ghost(index, before);
        }
    }

    #[inline]
    fn eat(state: &mut State) {
        let spot = state.pacman.spot;
        if state.dots.remove(spot.index()) {
            state.dots_left -= 1;
            state.trail = mix(state.trail ^ u64::from(spot.0));
        }
    }

    #[inline]
    fn settle(&self, state: &mut State, before: &Sighting) {
        let spot = state.pacman.spot;
        let mut moves = self.ghost_actors(state).iter().zip(&before.ghosts);
        if before.was_cleared {
            state.outcome = Some(Outcome::Win);
        } else if moves.any(|(new, old)| new.spot == spot || old.spot == spot) {
            state.outcome = Some(Outcome::Loss);
        }
    }
}

impl Game for Pacman {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "pacman";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Move(Direction::Down), 'D', "Down"),
        (Action::Move(Direction::Left), 'L', "Left"),
        (Action::Move(Direction::Right), 'R', "Right"),
        (Action::Move(Direction::Up), 'U', "Up"),
        (Action::Wait, 'W', "Wait"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        let (listed, count) = self.legal[state.pacman.spot.index()][state.pacman.facing as usize];
        ActionList::first_of(listed, count.into())
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.run_phases(state, action, chance);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    /// The game keeps no score of its own, so this is the number of dots eaten.
    fn score(&self, state: &State) -> i64 {
        (self.start.dots_left - state.dots_left).into()
    }

    fn remaining(&self, state: &State) -> u32 {
        state.dots_left
    }
}

impl Rules for Pacman {
    type Scratch = Sighting;

    fn rules() -> Vec<Param> {
        let help = "Where Pac-Man starts: on the map's `P`, or on a cell drawn from the seed.";
        vec![Param::choice("start", "fixed", &["fixed", "random"], help)]
    }

    fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Self, Error> {
        let mut game = level::parse(map)?;
        if rules.choice("start") == "random" {
            level::draw_start(&mut game, dice);
        }
        Ok(game)
    }

    fn generate(dice: &mut Dice) -> Option<String> {
        Some(level::generate(dice))
    }

    #[inline(always)]
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut State,
        action: Action,
        before: &mut Sighting,
        _: &mut impl Chance,
    ) {
        match phase {
            Phase::MoveAvatar => {
                *before = Sighting::of(state);
                self.move_pacman(state, action);
            }
            Phase::MoveEnemies => self.move_ghosts(state, before),
            Phase::DropRocks => {}
            Phase::Collect => Self::eat(state),
            Phase::Settle => self.settle(state, before),
        }
    }

    fn fields(&self, state: &State) -> Json {
        let (cell, facing) = self.pacman(state);
        json!({
            "pacman": [cell.x, cell.y],
            "facing": facing.letter(),
            "ghosts": self.ghosts(state).map(|(cell, _)| [cell.x, cell.y]).collect::<Vec<_>>(),
            "dots": state.dots_left,
            "scatter": is_scatter(state.steps),
        })
    }

    fn details(&self, state: &State) -> Json {
        json!({
            "ghost_names": self.haunts.iter().map(|haunt| haunt.ghost.name()).collect::<Vec<_>>(),
            "ghost_facings": self.ghosts(state).map(|(_, facing)| facing.letter()).collect::<Vec<_>>(),
            "ghosts_housed": self.ghost_actors(state).iter().map(|ghost| ghost.is_housed).collect::<Vec<_>>(),
            "dot_cells": self.dots(state).map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        })
    }

    #[cfg(test)]
    fn broken_invariant(&self, state: &State) -> Option<String> {
        let (pacman, ghosts) = (state.pacman.spot, self.ghost_actors(state));
        let in_house = |spot: Spot| self.house.contains(spot.index());
        let invariants = [
            (
                self.corridors.is_open(pacman) && !in_house(pacman),
                "Pac-Man is in a corridor",
            ),
            (
                !state.dots.contains(pacman.index()),
                "no dot lies under Pac-Man",
            ),
            (
                state.dots.len() == state.dots_left,
                "the dots are counted right",
            ),
            (
                state.dots.iter().all(|dot| self.start.dots.contains(dot)),
                "no dot appears",
            ),
            (
                ghosts
                    .iter()
                    .all(|ghost| self.with_doors.is_open(ghost.spot)),
                "no ghost is in a wall",
            ),
            (
                ghosts
                    .iter()
                    .all(|ghost| ghost.is_housed == in_house(ghost.spot)),
                "only housed ghosts are in the house",
            ),
            (
                state.outcome.is_some() || ghosts.iter().all(|ghost| ghost.spot != pacman),
                "a collision ends the game",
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
