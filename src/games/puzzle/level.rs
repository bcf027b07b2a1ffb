//! From a text and the rules to a board and a goal that it can reach.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Puzzle;
use super::goal::{BLANK_LAST, Goal, NAMES};
use super::reading::{self, Written};
use super::tiles::{Tiles, is_shape};
use crate::model::text::excerpt;
use crate::model::{Dice, Error};
use crate::params::{Settings, parameters};

parameters! {
    pub(super) struct Options<'a> {
        group "Rules":
        /// The cells along a side; `auto` is the level's.
        size: Option<usize> = None,
            in [("auto", None), ("3", Some(3)), ("4", Some(4)), ("5", Some(5))] => "Size";
        /// Random moves, drawn from the seed, made before the game starts.
        scramble: u32 = 0, in 0..=1000 => "Scramble";
        /// blank-last, blank-first, spiral, or the goal's tiles row by row.
        goal: &'a str = BLANK_LAST => "Goal", optional;
        /// The columns of a board that is not square; 0 takes them from its rows.
        width: usize = 0, in 0..=12 => "Width", optional;
    }
}

/// What the rules say of the goal and the shape.
pub(crate) struct Format {
    goal: Wanted,
    /// The width of a board that is written as a list.
    width: Option<usize>,
}

enum Wanted {
    Named(&'static str),
    Typed(Tiles),
    /// Tiles that have no rows and fit several shapes, and so take the shape of their board.
    Listed(Tiles),
}

/// A board and a goal that it can reach.
pub(crate) struct Problem {
    pub(super) tiles: Tiles,
    pub(super) goal: Goal,
}

impl Problem {
    fn reading(&self) -> String {
        let (size, rows) = (size(&self.tiles), self.tiles.rows(" / "));
        format!(
            "{size} tiles, {rows}, with 0 for the blank; the goal is {}",
            self.goal.describe()
        )
    }
}

impl Format {
    pub fn new(rules: &Settings) -> Result<Self, Error> {
        let options = Options::read(rules);
        let (text, width) = (options.goal, Some(options.width).filter(|&width| width > 0));
        let spelt = text.to_lowercase().replace([' ', '_'], "-");
        if let Some(name) = NAMES.into_iter().find(|name| *name == spelt) {
            let goal = Wanted::Named(name);
            return Ok(Self { goal, width });
        }
        let tiles = match reading::boards(text, width, &mut Vec::new()).as_deref() {
            // A list of 16 also fits a board of 8 x 2 or 2 x 8.
            Ok([written]) if written.is_list && written.tiles.area() == 16 => {
                let goal = Wanted::Listed(written.tiles);
                return Ok(Self { goal, width });
            }
            Ok([written]) => written.tiles,
            Ok(_) => {
                let names = NAMES.join(", ");
                let message = format!(
                    "`goal` must be {names} or one board's tiles, not `{}`",
                    excerpt(text)
                );
                return Err(Error::new(message));
            }
            Err(error) => {
                let in_width = |width| reading::boards(text, Some(width), &mut Vec::new()).ok();
                let Some(written) = (2..=5).find_map(|width| in_width(width)?.pop()) else {
                    return Err(Error::new(format!("in the rule `goal`, {}", error.message)));
                };
                let goal = Wanted::Listed(written.tiles);
                return Ok(Self { goal, width });
            }
        };
        Ok(Self {
            goal: Wanted::Typed(tiles),
            width: width.or(Some(tiles.width())),
        })
    }

    /// Whether `line` can be answered without the lines after it.
    pub fn stands_alone(&self, line: &str) -> bool {
        reading::stands_alone(line, self.width.filter(|&width| width > 8))
    }

    /// The boards of a file for `mazemind solve`. A goal that it labels holds for the boards before
    /// it, or if it comes first, for those after.
    pub fn problems(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Problem>, Error> {
        let mut boards = reading::boards(text, self.width, notes)?;
        if let [first, second] = &mut boards[..]
            && second.is_grid
            && !(first.is_labelled_goal || second.is_labelled_goal)
        {
            let named = Goal::all_named(&first.tiles);
            second.is_labelled_goal = named.iter().any(|(_, goal)| goal.tiles == second.tiles);
            let note = if second.is_labelled_goal {
                "the second grid is taken as the first one's goal"
            } else {
                "each grid is solved on its own; if the second is the goal, write `Goal:` above it"
            };
            notes.push(note.to_owned());
        }
        if let [only] = boards[..]
            && only.is_labelled_goal
        {
            let message = "this goal has no board; write `Start:` before the board that it is for";
            return Err(Error::new(message).at_offset(text, only.offset));
        }
        let goals_come_first = boards.first().is_some_and(|first| first.is_labelled_goal);
        let is_goal = |other: &&Written| other.is_labelled_goal;
        let goals = boards.iter().filter(is_goal).collect_vec();
        let problem = |start: &Written| {
            let (before, after) =
                goals.split_at(goals.partition_point(|goal| goal.offset < start.offset));
            let following = after.first().filter(|_| !goals_come_first);
            let own = following.or(before.last());
            let problem = self.problem(start.tiles, own.map(|goal| goal.tiles), notes);
            problem.map_err(|error| error.at_offset(text, start.offset))
        };
        let starts = boards.iter().filter(|board| !board.is_labelled_goal);
        let problems: Vec<Problem> = starts.map(problem).try_collect()?;
        match &problems[..] {
            _ if !text.trim().contains('\n') => {}
            [] => {}
            [only] => notes.push(format!("read as {}", only.reading())),
            [first, ..] => {
                let (count, first) = (problems.len(), first.reading());
                notes.push(format!("read as {count} boards, the first of {first}"));
            }
        }
        Ok(problems)
    }

    fn goal_for(&self, width: usize, height: usize) -> Goal {
        match self.goal {
            Wanted::Named(name) => Goal::named(name, width, height),
            Wanted::Listed(tiles) if tiles.area() == width * height => {
                Goal::new(Tiles::new(tiles.tiles(), width))
            }
            Wanted::Typed(tiles) | Wanted::Listed(tiles) => Goal::new(tiles),
        }
    }

    fn problem(
        &self,
        tiles: Tiles,
        own_goal: Option<Tiles>,
        notes: &mut Vec<String>,
    ) -> Result<Problem, Error> {
        let ruled = self.goal_for(tiles.width(), tiles.height());
        let goal = own_goal.map_or(ruled, Goal::new);
        let is_default = matches!(self.goal, Wanted::Named(BLANK_LAST));
        let message = if goal != ruled && !is_default {
            "the text gives one goal and the rule `goal` another; remove one".to_owned()
        } else if goal.tiles.shape() != tiles.shape() {
            let [own, other] = [&tiles, &goal.tiles].map(size);
            format!("this board is {own} and its goal {other}; make them alike")
        } else if self.width.is_some_and(|width| width != tiles.width()) {
            let own = size(&tiles);
            format!("this board is {own}, which the rule `width` does not fit; set it to 0")
        } else if !goal.board(tiles).is_solvable() {
            why_unsolvable(tiles, &goal)
        } else {
            if is_default && own_goal.is_none() {
                notes.extend(likelier_goal(tiles, &goal));
            }
            return Ok(Problem { tiles, goal });
        };
        Err(Error::new(message))
    }
}

fn size(tiles: &Tiles) -> String {
    format!("{} x {}", tiles.width(), tiles.height())
}

fn why_unsolvable(tiles: Tiles, goal: &Goal) -> String {
    let board = goal.board(tiles);
    let inversions = board.inversions();
    let mut reason = format!("its inversions (pairs of tiles out of order) number {inversions}");
    if board.width().is_multiple_of(2) {
        let rows = board.rows_from_blank_to_home();
        reason += &format!(
            " and the rows from its blank to the goal's {rows}, and no move makes that sum even"
        );
    } else {
        reason += ", and no move makes that number even";
    }
    let named = Goal::all_named(&tiles).into_iter();
    let mut reachable = named.filter(|(_, other)| other.board(tiles).is_solvable());
    let remedy = match reachable.next() {
        Some((name, _)) => {
            format!("It can reach `{name}`: set the rule `goal={name}` if that is meant")
        }
        None => "Set the rule `goal` if another is meant".to_owned(),
    };
    format!(
        "this board is unsolvable for the goal `{}`: {reason}. {remedy}, or swap any two tiles",
        goal.describe()
    )
}

/// Says so if the board is so much nearer another named goal that that one may be meant.
fn likelier_goal(tiles: Tiles, goal: &Goal) -> Option<String> {
    let distance = |goal: &Goal| goal.board(tiles).manhattan();
    let named = Goal::all_named(&tiles).into_iter();
    let reachable = named.filter(|(_, other)| other.board(tiles).is_solvable());
    let (name, nearest) = reachable.min_by_key(|(_, other)| distance(other))?;
    let margin = distance(goal).saturating_sub(distance(&nearest));
    (3 * margin > distance(goal) && margin as usize >= tiles.area() * 2 / 3).then(|| {
        format!("this board is far nearer the goal `{name}` than `{BLANK_LAST}`; set the rule `goal={name}` if that is meant")
    })
}

/// Reads a board, or a board and its goal.
pub(super) fn load(map: &str, rules: &Settings, dice: &mut Dice) -> Result<Puzzle, Error> {
    let format = Format::new(rules)?;
    let mut warnings = Vec::new();
    let (start, own_goal) = match reading::boards(map, format.width, &mut warnings)?[..] {
        [] => return Err(Error::new(reading::no_board(0)).at(1, 1)),
        [start] => (start, None),
        [goal, start] if goal.is_labelled_goal && !start.is_labelled_goal => {
            (start, Some(goal.tiles))
        }
        [start, goal] => {
            if !goal.is_labelled_goal {
                warnings.push("the second board is taken as the goal".to_owned());
            }
            (start, Some(goal.tiles))
        }
        [_, _, third, ..] => {
            let message = "a level has one board and perhaps its goal; give a list of boards to `mazemind solve puzzle`";
            return Err(Error::new(message).at_offset(map, third.offset));
        }
    };
    let options = Options::read(rules);
    let (side, scramble) = (options.size, options.scramble);
    let written = start.tiles;
    let is_in_order = written == Goal::named(BLANK_LAST, written.width(), written.height()).tiles;
    // A board in order that is to be scrambled or resized stands for the goal, whichever that is.
    let mut tiles = if is_in_order && own_goal.is_none() && (scramble > 0 || side.is_some()) {
        let height = side.unwrap_or(written.height());
        let width = format.width.or(side).unwrap_or(written.width());
        if matches!(format.goal, Wanted::Named(_)) && !is_shape(width * height, width) {
            let message = format!(
                "a board of {width} x {height} is not possible; choose a `width` from 2 that makes at most 25 cells"
            );
            return Err(Error::new(message));
        }
        format.goal_for(width, height).tiles
    } else if let Some(side) = side.filter(|&side| side != written.height()) {
        let own = size(&written);
        let message = format!(
            "this board is {own} and `size` is {side}; set `size` to `auto`, or choose the level `eight`"
        );
        return Err(Error::new(message));
    } else {
        written
    };
    let problem = format.problem(tiles, own_goal, &mut warnings);
    let problem = problem.map_err(|error| error.at_offset(map, start.offset))?;
    tiles = scrambled(tiles, scramble, dice);
    Ok(Puzzle {
        start: tiles,
        goal: problem.goal,
        reading: problem.reading(),
        has_own_goal: own_goal.is_some(),
        warnings,
        optimum: OnceLock::new(),
    })
}

/// `tiles` after uniformly random moves, of which one may undo the last.
pub(super) fn scrambled(mut tiles: Tiles, moves: u32, dice: &mut Dice) -> Tiles {
    for _ in 0..moves {
        let (_, from) = dice.pick(tiles.exits());
        tiles.slide(from);
    }
    tiles
}
