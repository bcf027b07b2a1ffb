//! What a maze's letters mean, and where its start and goal are.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Maze;
use super::grid::{Grid, WALL};
use super::letters::{self, Letter, Letters};
use crate::model::text::excerpt;
use crate::model::text::table::{fields, is_box_drawing};
use crate::model::{Cell, Error};
use crate::params::{Settings, parameters};

const AUTO: &str = "auto";

parameters! {
    pub(super) struct Options<'a> {
        group "Rules":
        /// Four moves, or eight with diagonals. `auto` is 8 on a Moving AI map and 4 elsewhere.
        moves: &'static str = AUTO, in [(AUTO, AUTO), ("4", "4"), ("8", "8")] => "Moves";
        /// X,Y from 0,0 at the top left. `auto` is the map's S, and `corner` its first open cell.
        start: &'a str = AUTO => "Start";
        /// X,Y from 0,0 at the top left. `auto` is the map's G, and `corner` its last open cell.
        goal: &'a str = AUTO => "Goal";
        /// Further characters that are walls, such as 0 in a matrix whose floor is 1.
        wall: &'a str = AUTO => "More walls", advanced;
    }
}

const WALLS: &str = "#%@XxWwT+|=■▓▒█⬛🧱🟥🟫";
const FLOORS: &str = ". _·□░⬜\u{a0}";
/// The letters that may mark the start and the goal. The first that the map has is used.
const STARTS: &str = "SsAaPp";
const GOALS: &str = "GgEeBbFf";

/// The meanings of one map's letters.
struct Legend {
    /// The cost of entering a cell with each letter, or [`WALL`]. Unknown letters are absent.
    costs: BTreeMap<char, u8>,
    start: Option<char>,
    goal: Option<char>,
    /// A note for each guess that was made, to tell the user.
    notes: Vec<String>,
}

impl Legend {
    fn moving_ai() -> Self {
        let open = ".GS".chars().map(|letter| (letter, 1));
        let blocked = "@OTW".chars().map(|letter| (letter, WALL));
        Self {
            costs: open.chain(blocked).collect(),
            start: None,
            goal: None,
            notes: Vec::new(),
        }
    }

    /// For a map with these `counts` of letters, of which the user has named `walls` as walls.
    fn new(counts: &BTreeMap<char, usize>, walls: &str) -> Self {
        let has = |letter: char| counts.contains_key(&letter) && !walls.contains(letter);
        let has_any = |letters: &str| letters.chars().any(has);
        let is_single = |letter: &char| counts.get(letter) == Some(&1) && has(*letter);
        let mut notes = Vec::new();
        let start = STARTS.chars().find(|&letter| has(letter));
        let mut goal = GOALS.chars().find(|&letter| has(letter));
        if start.is_some() && goal.is_none() {
            goal = "XxTD.".chars().find(is_single);
            notes.extend(goal.map(|letter| {
                format!("the one `{letter}` is taken as the goal; the rule `goal` sets another")
            }));
        }

        let is_matrix = walls.is_empty() && has('0') && !has_any("23456789") && !has_any("#%█");
        if is_matrix && has('1') {
            notes.push(
                "1 is taken as wall and 0 as floor; the rule `wall=0` reverses that".to_owned(),
            );
        }
        let cost = |letter: char| match letter {
            _ if walls.contains(letter) => Some(WALL),
            _ if [start, goal].contains(&Some(letter)) => Some(1),
            '1' if is_matrix => Some(WALL),
            // Among costs, 0 might be a wall, plain floor or a free cell.
            '0' => (is_matrix || !walls.is_empty() || !has_any("123456789")).then_some(1),
            '1'..='9' => Some(letter as u8 - b'0'),
            '-' if has_any("+|") => Some(WALL),
            '-' => Some(1),
            '*' if !has_any(WALLS) => Some(WALL),
            _ if WALLS.contains(letter) || is_box_drawing(letter) => Some(WALL),
            _ => FLOORS.contains(letter).then_some(1),
        };
        let known = counts
            .keys()
            .filter_map(|&letter| Some((letter, cost(letter)?)));
        Self {
            costs: known.collect(),
            start,
            goal,
            notes,
        }
    }
}

/// A map that has been read, before its start and goal are settled.
pub(super) struct Map<'a> {
    text: &'a str,
    letters: Letters<'a>,
    legend: Legend,
    rules: Options<'a>,
}

impl<'a> Map<'a> {
    pub fn read(text: &'a str, rules: &'a Settings) -> Result<Self, Error> {
        let rules = Options::read(rules);
        let letters = letters::read(text)?;
        let legend = if letters.is_moving_ai {
            Legend::moving_ai()
        } else {
            let mut counts = BTreeMap::new();
            for cell in letters.rows.iter().flatten() {
                *counts.entry(cell.letter).or_default() += 1;
            }
            let walls = Some(rules.wall).filter(|walls| !walls.eq_ignore_ascii_case(AUTO));
            Legend::new(&counts, walls.unwrap_or_default())
        };
        Ok(Self {
            text,
            letters,
            legend,
            rules,
        })
    }

    /// A rule's `value`, or if that is `auto`, what the text says above its rows.
    fn setting(&self, name: &str, value: &'a str) -> Option<&'a str> {
        if !value.is_empty() && !value.eq_ignore_ascii_case(AUTO) {
            return Some(value);
        }
        let own = self.letters.settings.iter().find(|(own, _)| *own == name);
        own.map(|(_, value)| value.trim())
    }

    pub fn grid(&self) -> Result<Grid, Error> {
        let rows = &self.letters.rows;
        let width = rows.iter().map(Vec::len).max().unwrap_or(1);
        let mut costs = Vec::with_capacity(width * rows.len());
        for row in rows {
            for cell in row {
                let cost = self.legend.costs.get(&cell.letter);
                costs.push(*cost.ok_or_else(|| self.unknown(cell))?);
            }
            costs.resize(costs.len() + width - row.len(), 1);
        }
        let has_diagonals = match self.setting("moves", self.rules.moves) {
            None => self.letters.is_moving_ai,
            Some("4") => false,
            Some("8") => true,
            Some(other) => {
                let message = format!("`moves` must be 4 or 8, not `{}`", excerpt(other));
                return Err(Error::new(message));
            }
        };
        Ok(Grid::new(width, costs, has_diagonals))
    }

    fn unknown(&self, cell: &Letter) -> Error {
        let letter = cell.letter.escape_debug();
        let message = if self.letters.is_moving_ai {
            format!(
                "unknown character `{letter}`; a Moving AI map has `.GS` for ground and `@OTW` for obstacles"
            )
        } else if cell.letter == '0' {
            "among costs, 0 could mean a wall or floor; set the rule `wall=0` if it is a wall, or \
             `wall=#` if it is floor"
                .to_owned()
        } else {
            format!(
                "unknown character `{letter}`; use `#` wall, `.` or space floor, 1 to 9 a cost, `S` \
                 start and `G` goal, or name it in the rule `wall`"
            )
        };
        Error::new(message).at_offset(self.text, cell.offset as usize)
    }

    /// The start or the goal, by the rule called `name` or else by its `mark` in the map.
    fn end(
        &self,
        grid: &Grid,
        name: &str,
        rule: &'a str,
        mark: Option<char>,
    ) -> Result<Cell, Error> {
        match self.setting(name, rule) {
            Some(text) if text.eq_ignore_ascii_case("corner") => {
                let mut open = grid.cells().filter(|&cell| grid.terrain(cell) != WALL);
                let corner = match name {
                    "start" => open.next(),
                    _ => open.next_back(),
                };
                corner.ok_or_else(|| Error::new("the map is all wall"))
            }
            Some(text) => {
                let cell = coordinates(text).ok_or_else(|| {
                    Error::new(format!(
                        "`{name}` must be X,Y from the top left, such as 3,0, or `corner`, not `{}`",
                        excerpt(text)
                    ))
                })?;
                open_cell(grid, name, cell)
            }
            None => self.marked(name, mark),
        }
    }

    fn marked(&self, name: &str, mark: Option<char>) -> Result<Cell, Error> {
        let cells = (0..).zip(&self.letters.rows).flat_map(|(y, row)| {
            let numbered = (0..).zip(row);
            numbered.map(move |(x, letter)| (Cell::new(x, y), letter))
        });
        let mut marked = cells.filter(|(_, cell)| Some(cell.letter) == mark);
        let Some((cell, _)) = marked.next() else {
            let usual = if name == "start" { 'S' } else { 'G' };
            let remedy = if self.letters.is_moving_ai {
                "set the rules `start` and `goal` to X,Y or to `corner`".to_owned()
            } else {
                format!("write `{usual}` there, or set the rule `{name}=X,Y` or `{name}=corner`")
            };
            return Err(Error::new(format!("the map marks no {name}; {remedy}")).at(1, 1));
        };
        if let Some((_, second)) = marked.next() {
            let message =
                format!("this is a second {name}; keep one, or choose with the rule `{name}=X,Y`");
            return Err(Error::new(message).at_offset(self.text, second.offset as usize));
        }
        Ok(cell)
    }

    pub fn into_maze(self) -> Result<Maze, Error> {
        let grid = self.grid()?;
        let start = self.end(&grid, "start", self.rules.start, self.legend.start)?;
        let goal = self.end(&grid, "goal", self.rules.goal, self.legend.goal)?;
        let has_path = grid.connects(start, goal);
        let mut warnings = self.legend.notes;
        if !has_path {
            warnings.push("no path leads from the start to the goal".to_owned());
        }
        Ok(Maze {
            grid,
            start,
            goal,
            has_path,
            warnings,
        })
    }
}

fn coordinates(text: &str) -> Option<Cell> {
    let inner = text.trim_matches(['(', ')', '[', ']']);
    let (x, y) = fields(inner).collect_tuple()?;
    Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
}

/// `cell`, if one can stand on it. `name` says whether it is the start or the goal.
pub(super) fn open_cell(grid: &Grid, name: &str, cell: Cell) -> Result<Cell, Error> {
    if grid.terrain(cell) != WALL {
        return Ok(cell);
    }
    let cause = if grid.contains(cell) {
        "is in a wall".to_owned()
    } else {
        format!("is off this map of {} x {}", grid.width, grid.height)
    };
    Err(Error::new(format!(
        "the {name} {},{} {cause}; give the column and then the row, from 0,0 at the top left",
        cell.x, cell.y
    )))
}

/// A text that reads back as `maze`, with the start on `start`.
pub(super) fn write(maze: &Maze, start: Cell) -> String {
    let grid = &maze.grid;
    let mut text = String::new();
    if grid.has_diagonals {
        text.push_str("moves=8\n");
    }
    let mut letters = grid
        .cells()
        .map(|cell| letter(grid.terrain(cell)))
        .collect_vec();
    for (name, mark, cell) in [("start", 'S', start), ("goal", 'G', maze.goal)] {
        // A mark would hide a cost, or the other mark.
        if letters[grid.index(cell)] == '.' {
            letters[grid.index(cell)] = mark;
        } else {
            text.push_str(&format!("{name}={},{}\n", cell.x, cell.y));
        }
    }
    text + &letters.chunks(grid.width).map(String::from_iter).join("\n")
}

pub(super) fn letter(cost: u8) -> char {
    match cost {
        WALL => '#',
        1 => '.',
        _ => char::from(b'0' + cost),
    }
}
