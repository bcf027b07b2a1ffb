//! A map being drawn, with its undo history. It may be invalid at any moment.

use std::sync::Arc;

use itertools::Itertools;

use super::source::Source;
use crate::gui::undo::{UndoCommand, UndoHistory};
use crate::model::text::grid::text_of;
use crate::model::{Cell, Error, Level, MAX_SIDE};
use crate::run::{GameKind, Setup};
use crate::scene::{Brush, Editing, Piece};

const MOST_UNDOS: usize = 500;

type Rows = Vec<Vec<char>>;

/// The pieces that show `rows`, lowest first.
pub fn sketch(game: &GameKind, rows: &[Vec<char>]) -> Vec<Piece> {
    let mut pieces = (game.sketch)(rows);
    pieces.sort_by_key(|piece| piece.layer);
    pieces
}

pub fn is_drawn(game: &GameKind) -> bool {
    matches!(
        game.look.editing,
        Editing::Grid { .. } | Editing::Blueprint { .. }
    )
}

/// The cells of a map that is only a grid. `level` gets the rule settings that its map held.
fn grid_of(game: &Arc<GameKind>, brushes: &[Brush], level: &mut Level) -> Result<Rows, Error> {
    let brush_letter = |letter| Some(brushes.iter().find(|brush| brush.paints(letter))?.letter);
    let row = |line: &str| line.chars().map(brush_letter).collect();
    // A map may be written with other letters, with separators, or under lines of settings.
    let setup = Setup::plain(game, level.clone()).ok();
    if let Some(settled) = setup.as_ref().and_then(Setup::settled) {
        level.rules = settled.rules.changed().into_iter().collect();
        level.map = settled.level.map;
    }
    let mut rows: Option<Rows> = level.rows().into_iter().map(row).collect();
    let plain = setup.and_then(|setup| setup.start.controls().map());
    if let Some(plain) = plain.and_then(|map| map.lines().map(row).collect::<Option<Rows>>()) {
        let width = |rows: &Rows| rows.iter().map(Vec::len).max();
        rows = rows
            .filter(|rows| width(rows) <= width(&plain))
            .or(Some(plain));
    }
    let is_grid = |rows: &Rows| {
        (1..=MAX_SIDE).contains(&rows.len()) && rows.iter().all(|row| row.len() <= MAX_SIDE)
    };
    let Some(mut rows) = rows.filter(is_grid) else {
        // The game's own parser gives the best error message.
        Setup::plain(game, level.clone())?;
        return Err(Error::new(
            "this map is too large to draw, or has something that no brush paints; edit its text",
        ));
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(1);
    for row in &mut rows {
        row.resize(width, brushes[1].letter);
    }
    Ok(rows)
}

pub struct Drawing {
    pub game: Arc<GameKind>,
    pub brushes: &'static [Brush],
    pub extension: &'static str,
    /// The name, description and rules. Its map is that of the last [check](Drawing::check).
    pub about: Level,
    pub source: Option<Source>,
    rows: Rows,
    history: UndoHistory<Rows, MOST_UNDOS>,
    saved: Level,
    pub pieces: Vec<Piece>,
    /// The level's warnings, or what keeps it from being played.
    pub validity: Result<Vec<String>, Error>,
}

impl Drawing {
    /// Returns an error for a game that is not drawn, or a map with characters that no brush has.
    pub fn new(game: Arc<GameKind>, mut level: Level) -> Result<Self, Error> {
        let (Editing::Grid { brushes, extension } | Editing::Blueprint { brushes, extension }) =
            game.look.editing
        else {
            return Err(Error::new(format!(
                "{} is typed, not drawn; type it in the Watch view, under Seed",
                game.look.title
            )));
        };
        // A level of this name would be generated anew for the next seed.
        if level.name == GameKind::GENERATED {
            level.name += "-edited";
        }
        let mut source = None;
        if matches!(game.look.editing, Editing::Blueprint { .. }) {
            source = Source::of(Setup::first_playable(&game, &level, 0, game.max_ticks)?);
        }
        let rows = match &source {
            Some(Source { blueprint, .. }) => {
                if !blueprint.name.is_empty() {
                    level.name.clone_from(&blueprint.name);
                }
                if level.description.is_empty() {
                    level.description.clone_from(&blueprint.description);
                }
                blueprint.rows.clone()
            }
            None => grid_of(&game, brushes, &mut level)?,
        };
        let about = Level {
            origin: None,
            ..level
        };
        let mut drawing = Self {
            game,
            brushes,
            extension,
            about,
            source,
            rows,
            history: UndoHistory::default(),
            saved: Level::default(),
            pieces: Vec::new(),
            validity: Ok(Vec::new()),
        };
        drawing.check();
        drawing.mark_saved();
        Ok(drawing)
    }

    /// An unsaved drawing from its [`Drawing::level`], cell for cell. Reading it as a level would
    /// trim its blank edges.
    pub fn recovered(game: Arc<GameKind>, level: Level) -> Result<Self, Error> {
        let lines = level.map.trim_matches('\n').lines();
        let rows: Rows = lines.map(|line| line.chars().collect()).collect();
        let mut drawing = Self::new(game, level)?;
        let is_painted =
            |letter: &char| drawing.brushes.iter().any(|brush| brush.letter == *letter);
        if drawing.source.is_none()
            && rows.iter().map(Vec::len).all_equal()
            && rows.iter().flatten().all(is_painted)
        {
            drawing.rows = rows;
            drawing.check();
        }
        drawing.saved = Level::default();
        Ok(drawing)
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    pub fn level(&self) -> Level {
        self.about.clone()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.about != self.saved
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.level();
    }

    /// A bare grid holds no name and no rules, so the user's own are still unsaved.
    pub fn mark_map_saved(&mut self) {
        if self.source.is_some() {
            return self.mark_saved();
        }
        self.saved.map = text_of(&self.rows);
        let mut bundled = self.game.levels.iter();
        if !bundled.any(|level| level.name == self.saved.name && level.rules == self.saved.rules) {
            self.saved.rules.clear();
        }
    }

    /// Begins a stroke or other change, which is undone as one.
    pub fn begin_change(&mut self) {
        self.history.drop_last_if_equal(&self.rows);
        self.history.push(self.rows.clone());
    }

    /// Paints those of `cells` that are on the map.
    pub fn paint(&mut self, cells: impl Iterator<Item = Cell>, brush: Brush) {
        let mut has_changed = false;
        for (x, y) in cells.map(|cell| (cell.x as usize, cell.y as usize)) {
            let present = self.rows.get(y).and_then(|row| row.get(x));
            if present.is_none_or(|letter| *letter == brush.letter) {
                continue;
            }
            if brush.unique {
                let letters = self.rows.iter_mut().flatten();
                for letter in letters.filter(|letter| **letter == brush.letter) {
                    *letter = self.brushes[1].letter;
                }
            }
            self.rows[y][x] = brush.letter;
            has_changed = true;
        }
        if has_changed {
            self.check();
        }
    }

    /// Cuts from the right and bottom, or grows there with wall.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.begin_change();
        self.rows.resize(height, Vec::new());
        for row in &mut self.rows {
            row.resize(width, self.brushes[0].letter);
        }
        self.check();
    }

    pub fn clear(&mut self) {
        self.begin_change();
        self.rows = self.blank_rows();
        self.check();
    }

    /// A level of this size with nothing in it yet.
    pub fn blank_level(&self) -> Level {
        let level = Level::new("untitled", &text_of(&self.blank_rows()));
        match &self.source {
            Some(source) => source.fresh(&level, self.blank_rows()),
            None => level,
        }
    }

    /// Empty cells, with a wall around them.
    fn blank_rows(&self) -> Rows {
        let (width, height) = self.size();
        let mut rows = vec![vec![self.brushes[0].letter; width]; height];
        for (y, x) in (1..height - 1).cartesian_product(1..width.saturating_sub(1)) {
            rows[y][x] = self.brushes[1].letter;
        }
        rows
    }

    /// Undoes or redoes one change.
    pub fn restore(&mut self, command: UndoCommand) {
        self.history.drop_last_if_equal(&self.rows);
        if let Some(rows) = self.history.take(command, |_| self.rows.clone()) {
            self.rows = rows;
            self.check();
        }
    }

    /// Call this after any change.
    pub fn check(&mut self) {
        match &self.source {
            Some(source) => self.about = source.changed(&self.about, self.rows.clone()),
            None => self.about.map = text_of(&self.rows),
        }
        self.pieces = sketch(&self.game, &self.rows);
        self.validity = Setup::plain(&self.game, self.level()).map(|setup| setup.start.warnings());
    }

    /// The cell that the level's error is about. An error at the first cell is about the whole map.
    pub fn faulty_cell(&self) -> Option<Cell> {
        let place = self
            .validity
            .as_ref()
            .err()?
            .place
            .filter(|_| self.source.is_none())?;
        let cell = Cell::new(place.column as i32 - 1, place.line as i32 - 1);
        (cell != Cell::new(0, 0)).then_some(cell)
    }

    /// Rewords a parser's message for the editor, with brush names in place of map characters.
    pub fn reworded(&self, message: &str) -> String {
        let mut reworded = message.replace("; write ", "; paint ");
        for brush in self.brushes {
            reworded = reworded.replace(&format!("`{}`", brush.letter), brush.name);
        }
        reworded
    }
}
