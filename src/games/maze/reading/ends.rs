//! Where the start and the goals are: by a rule, by their marks, or by the gaps in the outer wall.

use itertools::Itertools;

use super::chosen::coordinates;
use super::legend::{Legend, Meaning, name_of};
use super::table::{Form, Table};
use crate::games::maze::grid::{Grid, WALL};
use crate::model::text::excerpt;
use crate::model::{Cell, Error};

/// An estimate is the least over all goals, so each goal makes every search slower.
const MOST_GOALS: usize = 100;

pub(super) struct Ends<'a> {
    pub table: &'a Table<'a>,
    pub legend: &'a Legend<'a>,
    pub grid: &'a Grid,
}

impl Ends<'_> {
    /// `start` and `goal` are the rules' values, unless those are `auto`.
    pub fn find(
        &self,
        start: Option<&str>,
        goal: Option<&str>,
    ) -> Result<(Cell, Vec<Cell>), Error> {
        let mut starts = self.cells("start", start, Meaning::Start)?;
        let mut goals = self.cells("goal", goal, Meaning::Goal)?;
        let mut gaps = self.gaps();
        gaps.retain(|gap| !starts.contains(gap) && !goals.contains(gap));
        match (&starts[..], &goals[..], &gaps[..]) {
            ([], [], &[entrance, exit]) => (starts, goals) = (vec![entrance], vec![exit]),
            ([], [_, ..], [_]) => starts = gaps,
            ([_], [], [_]) => goals = gaps,
            _ => {}
        }
        let missing = |name: &str, mark: char| {
            let remedy = match self.table.form {
                Form::MovingAi => {
                    "set the rules `start` and `goal` to X,Y or to `corner`".to_owned()
                }
                _ => format!(
                    "write `{mark}` there, or set the rule `{name}=X,Y`, `{name}=corner`, or `{name}` \
                     to the character that marks it"
                ),
            };
            Err(Error::new(format!("the map marks no {name}; {remedy}")).at(1, 1))
        };
        match starts[..] {
            [] => missing("start", 'S'),
            [_] if goals.is_empty() => missing("goal", 'G'),
            [_] if goals.len() > MOST_GOALS => Err(Error::new(format!(
                "the map has {} goals, past the limit of {MOST_GOALS}; keep fewer",
                goals.len()
            ))),
            [start] => Ok((start, goals)),
            [_, second, ..] => {
                let message =
                    "this is a second start; keep one, or choose with the rule `start=X,Y`";
                Err(match self.table.symbol_at(second) {
                    Some(mark) => self.table.error_at(mark, message),
                    None => Error::new(message),
                })
            }
        }
    }

    fn gaps(&self) -> Vec<Cell> {
        match self.table.form {
            Form::Lines => self.table.gaps.clone(),
            Form::MovingAi => Vec::new(),
            Form::Cells if self.grid.width.min(self.grid.height) < 3 => Vec::new(),
            Form::Cells => {
                let border = self.table.border();
                border
                    .filter(|&cell| self.grid.terrain(cell) != WALL)
                    .collect()
            }
        }
    }

    /// The cells that the rule called `name` gives, or else those with this `mark`.
    fn cells(&self, name: &str, rule: Option<&str>, mark: Meaning) -> Result<Vec<Cell>, Error> {
        let meaning_at = |cell| self.legend.meaning(self.table.symbol_at(cell)?);
        let symbol = self.legend.symbols(mark).next();
        let Some(rule) = rule.filter(|rule| Some(*rule) != symbol.map(name_of)) else {
            let is_marked = |&cell: &Cell| symbol.is_some() && self.table.symbol_at(cell) == symbol;
            return Ok(self.grid.cells().filter(is_marked).collect());
        };
        if rule == "corner" {
            let is_ground = |&cell: &Cell| {
                self.grid.terrain(cell) != WALL && meaning_at(cell) != Some(Meaning::Water)
            };
            let mut ground = self.grid.cells().filter(is_ground);
            let corner = if mark == Meaning::Start {
                ground.next()
            } else {
                ground.next_back()
            };
            return Ok(vec![
                corner.ok_or_else(|| Error::new("the map is all wall"))?,
            ]);
        }
        let cells = coordinates(rule).ok_or_else(|| {
            Error::new(format!(
                "`{name}` must be X,Y from the top left, such as 3,0, or `corner`, or a character \
                 that the map has, not `{}`",
                excerpt(rule)
            ))
        })?;
        let open = |cell| {
            open_cell(self.grid, name, cell).map_err(|mut error| {
                if self.legend.assumes_one_is_wall && self.grid.contains(cell) {
                    error.message += ", or set the rule `wall=0` if the ones are the floor";
                }
                error
            })
        };
        cells.into_iter().unique().map(open).collect()
    }
}

/// `cell`, if one can stand on it. `name` says whether it is the start or the goal.
pub fn open_cell(grid: &Grid, name: &str, cell: Cell) -> Result<Cell, Error> {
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
