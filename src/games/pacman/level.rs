//! From a map's text to a checked maze, with the house, the exit and the ghosts' corners derived.

use itertools::Itertools;

use super::ghosts::{Ghost, GhostRules};
use super::{Actor, Pacman, State};
use crate::games::pacman_common::maze::{Maze, Spot, Spots};
use crate::model::{Dice, Direction, Error, TextGrid};

/// A random start is more than this far from every ghost.
const START_CLEARANCE: u32 = 3;

pub(super) fn parse(map: &str) -> Result<Pacman, Error> {
    let grid = TextGrid::parse(map, '_')?;
    let is_known = |letter| "#. _-P1234".contains(letter);
    if let Some((cell, letter)) = grid.cells().find(|&(_, letter)| !is_known(letter)) {
        let message = format!(
            "unknown character `{}`; use `#` wall, `.` dot, space or `_` empty, \
             `-` door, `P` Pac-Man, `1` to `4` ghosts",
            letter.escape_debug()
        );
        return Err(grid.error(cell, message));
    }
    let letters = grid.cells().map(|(_, letter)| letter).collect_vec();
    let maze = |blocked: &[char]| {
        let open = letters.iter().map(|letter| !blocked.contains(letter));
        Maze::new(grid.width(), &open.collect_vec())
    };
    let corridors = maze(&['#', '-']);
    let with_doors = maze(&['#']);
    let error = |spot: Spot, message: &str| Err(grid.error(corridors.cell(spot), message));
    let spots_of = |wanted: char| {
        let indices = letters.iter().positions(move |&letter| letter == wanted);
        indices.map(Spot::at)
    };
    let only = |letter: char, name: &str| {
        let Some(second) = spots_of(letter).nth(1) else {
            return Ok(spots_of(letter).next());
        };
        let message = format!("this is a second `{letter}`; a maze has room for one {name}");
        Err(grid.error(corridors.cell(second), message))
    };

    let Some(start) = only('P', "Pac-Man")? else {
        let message = "the maze has no Pac-Man; write `P` where he starts";
        return error(Spot(0), message);
    };
    let mut ghosts = Vec::new();
    for (ghost, letter) in Ghost::ALL.into_iter().zip('1'..) {
        ghosts.extend(only(letter, ghost.name())?.map(|spot| (ghost, spot)));
    }
    let dots = Spots::new(letters.len(), spots_of('.').map(Spot::index));
    if dots.is_empty() {
        return error(Spot(0), "the maze has no dot; write at least one `.`");
    }
    let from_start = corridors.distances(start);
    let is_outside = |spot: Spot| from_start.reaches(spot);
    if let Some(dot) = spots_of('.').find(|&dot| !is_outside(dot)) {
        let message = "Pac-Man cannot reach this dot; open a way to it or remove it";
        return error(dot, message);
    }

    let house = with_doors
        .spots()
        .filter(|&spot| with_doors.is_open(spot) && !is_outside(spot));
    let house = Spots::new(letters.len(), house.map(Spot::index));
    let exit = spots_of('-')
        .flat_map(|door| corridors.neighbours(door))
        .filter(|&spot| is_outside(spot))
        .max();
    let mut actors = [Actor::default(); 4];
    for (actor, &(_, spot)) in actors.iter_mut().zip(&ghosts) {
        *actor = Actor {
            spot,
            facing: Direction::Up,
            is_housed: house.contains(spot.index()),
        };
    }
    let mut game = Pacman {
        ghost_rules: ghosts
            .iter()
            .map(|&(ghost, spot)| GhostRules::new(ghost, spot, &corridors))
            .collect(),
        exit: corridors.cell(exit.unwrap_or(start)),
        start: State::new(start, actors, dots),
        ways_out: Default::default(),
        forced_moves: super::ghosts::forced_moves(&corridors),
        legal: super::game::legal_table(&corridors),
        house,
        corridors,
        with_doors,
    };
    for (index, &(ghost, spot)) in ghosts.iter().enumerate() {
        game.ways_out[index] = game.way_out(index).ok_or_else(|| {
            let remedy = "give it a `-` door on a straight way to the maze, or start it outside";
            let message = format!("{} never gets out of the house; {remedy}", ghost.name());
            grid.error(game.corridors.cell(spot), message)
        })?;
    }
    Ok(game)
}

/// Moves Pac-Man's start to a cell that he can reach, clear of the ghosts, and takes any dot off
/// it.
pub(super) fn draw_start(game: &mut Pacman, dice: &mut Dice) {
    let maze = &game.corridors;
    let start = &game.start;
    let is_clear = |spot: Spot| {
        game.ghost_actors(start)
            .iter()
            .all(|ghost| maze.cell(ghost.spot).manhattan(maze.cell(spot)) > START_CLEARANCE)
    };
    let is_last_dot = |spot: Spot| start.dots_left == 1 && start.dots.contains(spot.index());
    let reachable = maze
        .spots()
        .filter(|&spot| maze.is_open(spot) && !game.house.contains(spot.index()));
    let fair = reachable
        .filter(|&spot| spot == start.pacman.spot || (is_clear(spot) && !is_last_dot(spot)));
    let spot = dice.pick(&fair.collect_vec());
    let mut dots = start.dots.clone();
    dots.remove(spot.index());
    game.start = State::new(spot, start.ghosts, dots);
}
