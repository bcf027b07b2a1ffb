//! The layout of a frame: a title and a few words, a place for each run, and a legend. A place has a
//! caption, the board with any panel beside it, and under that the counts and the search's step.

use itertools::Itertools;

use super::frame::{Board, Frame};
use super::legend::Legend;
use super::lettering::{self, LEADING, Line};
use super::playback::Playback;
use super::{Options, panel};
use crate::model::Error;
use crate::scene::{Ink, Mark, Point, Theme, best_columns, crisp_scale};
use crate::search::views::Panel;

const TALLEST: f32 = 8192.0;
/// The most height that a tall board gets beside a wide one, as a multiple of the width available.
const TALLEST_BESIDE_WIDE: f32 = 1.25;

/// The title's height, the distance between its lines, and the band of one line, in text heights.
const TITLE: f32 = 1.7;
const TITLE_LEADING: f32 = 2.1;
const TITLE_BAND: f32 = 2.7;

/// Lengths are in pixels, unless they say otherwise.
pub struct Layout<'a> {
    options: &'a Options,
    columns: usize,
    rows: usize,
    /// The size of the lettering around a board, and of that which spans the frame.
    text_height: f32,
    wide_text_height: f32,
    /// The size of each board, in its own units.
    sizes: Vec<Point>,
    /// The lines kept free above, beside and below each board.
    lines_above: usize,
    lines_beside: usize,
    lines_below: usize,
    legend: Legend,
    /// The marks of each of the legend's rows.
    legend_rows: Vec<Vec<Mark>>,
}

impl<'a> Layout<'a> {
    pub fn new(playbacks: &[Playback], options: &'a Options) -> Self {
        let board_size = |playback: &Playback| playback.position.picture().size();
        let sizes = playbacks.iter().map(board_size).collect_vec();
        let count = playbacks.len();
        let mean_aspect = sizes.iter().map(|size| size.y / size.x).sum::<f32>() / count as f32;
        let width = options.width as f32;
        let columns = match options.height.map(|height| height as f32) {
            Some(height) => best_columns(
                count,
                Point::new(1.0, mean_aspect),
                Point::new(width * (1.0 - panel_share(options)), height * 0.8),
                height * 0.12,
            ),
            None => count.min(2),
        };
        let rows = count.div_ceil(columns);
        let by_height = options
            .height
            .map_or(f32::INFINITY, |height| height as f32 / 34.0);
        let letters = if options.height.is_some() && count > 1 && options.panel.is_none() {
            34.0
        } else {
            48.0
        };
        let crowding = if rows > 1 { 0.8 } else { 1.0 };
        let text_height = (width / columns as f32 / letters)
            .min(by_height * crowding)
            .max(10.0)
            .round();
        let wide_text_height = match options.height {
            Some(_) => (width / 48.0).min(by_height).max(10.0).round(),
            None => text_height,
        };
        Self {
            options,
            columns,
            rows,
            text_height,
            wide_text_height,
            sizes,
            lines_above: 0,
            lines_beside: 0,
            lines_below: 0,
            legend: Legend::default(),
            legend_rows: Vec::new(),
        }
    }

    /// Keeps enough lines free for the lettering that `playbacks` have now, since frames are all
    /// one size. In a game that `goes_on`, an overlay that is empty now may have marks later.
    pub fn make_room_for(&mut self, playbacks: &[Playback], goes_on: bool) {
        for playback in playbacks {
            let beside = panel::lines_wanted(playback, self.options, self.panel_measure());
            self.lines_above = self.lines_above.max(self.above(playback).len());
            self.lines_beside = self.lines_beside.max(beside);
            self.lines_below = self.lines_below.max(self.below(playback).len());
            for overlay in &playback.overlays {
                if goes_on || !overlay.marks.is_empty() {
                    self.legend.add(overlay);
                }
            }
        }
        self.legend_rows = self.legend.rows(self.wide_measure());
    }

    /// Refuses a picture that is too tall, or too low for its lettering.
    pub fn check(&self) -> Result<(), Error> {
        if self.middle_height() * self.rows as f32 > TALLEST {
            return Err(Error::new(format!(
                "the picture would be over {TALLEST} pixels tall; choose a smaller width"
            )));
        }
        if self.options.height.is_some() && self.middle_height() < 2.0 * self.text_height {
            return Err(Error::new(
                "the lettering leaves the board no room; choose a greater height",
            ));
        }
        Ok(())
    }

    pub fn frame(&self, playbacks: &mut [Playback], time: f64) -> Frame {
        let size = self.place_size();
        let legend_top = self.header_height() + size.y * self.rows as f32;
        let mut lettering = self.header();
        let unit = self.wide_text_height;
        for (index, row) in self.legend_rows.iter().enumerate() {
            let centre = Point::new(
                self.options.width as f32 / 2.0,
                legend_top + line_middle(index) * unit,
            );
            lettering.extend(row.iter().map(|mark| mark.clone().placed(unit, centre)));
        }
        let mut boards = Vec::new();
        for (index, playback) in playbacks.iter_mut().enumerate() {
            let column = (index % self.columns) as f32;
            let row = (index / self.columns) as f32;
            let corner = Point::new(column * size.x, self.header_height() + row * size.y);
            let board = self.board(playback, corner, time);
            lettering.extend(self.around(playback, &board, corner));
            boards.push(board);
        }
        let natural_height = legend_top + band(self.legend_rows.len(), self.wide_text_height);
        Frame {
            width: self.options.width,
            height: self.options.height.unwrap_or(natural_height as u32),
            theme: self.options.theme,
            boards,
            lettering,
        }
    }

    /// The board in the place that begins at `corner`, cut to what the camera sees.
    fn board(&self, playback: &mut Playback, corner: Point, time: f64) -> Board {
        let whole = playback.position.picture().size();
        let room = Point::new(self.board_width(), self.middle_height());
        let mut scale = self.scale(whole);
        let mut size = whole;
        let mut shift = Point::default();
        if let Some(camera) = self.options.camera {
            scale = crisp_scale(scale * camera.zoom);
            size = Point::new(whole.x.min(room.x / scale), whole.y.min(room.y / scale));
            let left = (camera.x - size.x / 2.0).clamp(0.0, whole.x - size.x);
            let top = (camera.y - size.y / 2.0).clamp(0.0, whole.y - size.y);
            // Tiles that begin between two pixels leave a seam.
            shift = Point::new((left * scale).floor(), (top * scale).floor()) * (-1.0 / scale);
        }
        let left = corner.x + (self.place_width() - self.panel_width() - size.x * scale) / 2.0;
        let top = corner.y
            + band(self.lines_above, self.text_height)
            + ((room.y - (size.y * scale).ceil()) / 2.0).floor();
        let theme = if playback.run.setup().game.look.has_dark_board {
            Theme::Dark
        } else {
            self.options.theme
        };
        let (mut poses, sparks) = playback.poses(time);
        for pose in &mut poses {
            pose.centre = pose.centre + shift;
        }
        let moved = |mark: Mark| mark.placed(1.0, shift);
        Board {
            corner: Point::new(left.round(), top.round()),
            size,
            scale,
            theme,
            poses,
            marks: playback
                .marks()
                .map(|marks| marks.into_iter().map(moved).collect()),
            sparks: sparks.into_iter().map(moved).collect(),
        }
    }

    fn header(&self) -> Vec<Mark> {
        let middle = self.options.width as f32 / 2.0;
        let unit = self.wide_text_height;
        let mut marks = Vec::new();
        for (index, line) in self.title_lines().into_iter().enumerate() {
            let centre = Point::new(
                middle,
                (TITLE_BAND * 0.6 + index as f32 * TITLE_LEADING) * unit,
            );
            let width = self.wide_measure() * unit;
            marks.push(Mark::fitted(line, centre, width, TITLE * unit, Ink::Text));
        }
        let under_title = Point::new(middle, self.title_band());
        marks.extend(centred(self.words(), under_title, unit));
        marks
    }

    /// The lettering above, under and beside a board.
    fn around(&self, playback: &Playback, board: &Board, corner: Point) -> Vec<Mark> {
        let unit = self.text_height;
        let middle = board.corner.x + board.size.x * board.scale / 2.0;
        let top = board.corner.y - band(self.lines_above, unit);
        let bottom = board.corner.y + board.size.y * board.scale;
        let mut above = self.above(playback);
        above.truncate(self.lines_above);
        let mut below = self.below(playback);
        below.truncate(self.lines_below);
        let mut marks = centred(above, Point::new(middle, top), unit);
        marks.extend(centred(below, Point::new(middle, bottom), unit));

        let panel_left = self.place_width() - self.panel_width() + 0.6 * unit;
        let panel_corner = corner + Point::new(panel_left, 0.4 * unit);
        let room = Point::new(self.panel_measure(), self.place_size().y / unit - 0.8);
        let panel = panel::marks(playback, self.options, room).into_iter();
        marks.extend(panel.map(|mark| mark.placed(unit, panel_corner)));
        marks
    }

    fn title_lines(&self) -> Vec<String> {
        let height = self.options.height.map_or(TALLEST, |height| height as f32);
        let room = height / 4.0 / (TITLE_LEADING * self.wide_text_height);
        // Past this many lines it shrinks instead, to leave the board its room.
        let most_lines = (room as usize).clamp(1, 3);
        let mut measure = self.wide_measure() / TITLE;
        while lettering::wrap(&self.options.title, measure).len() > most_lines {
            measure *= 1.1;
        }
        lettering::wrap_evenly(&self.options.title, measure)
    }

    fn words(&self) -> Vec<Line> {
        let lines = lettering::wrap_evenly(&self.options.text, self.wide_measure() - 2.0);
        lettering::inked(lines, Ink::Sky)
    }

    fn is_comparison(&self) -> bool {
        self.columns * self.rows > 1
    }

    fn above(&self, playback: &Playback) -> Vec<Line> {
        let mut lines = Vec::new();
        if self.options.caption {
            lines.extend(lettering::players(playback, self.measure()));
        }
        if self.options.caption && !self.is_comparison() {
            lines.extend(lettering::figures(playback, self.measure()));
        }
        lines
    }

    fn below(&self, playback: &Playback) -> Vec<Line> {
        let mut lines = Vec::new();
        // At the end of a search with a frontier, its own sentence has the counts.
        let has_counts = playback.inspection.as_ref().is_some_and(|search| {
            search.step().is_some() && !search.is_under_way() && search.record.goal().is_some()
        });
        if self.options.caption && self.is_comparison() && !has_counts {
            lines.extend(lettering::figures(playback, self.measure()));
        }
        let most_lines = if self.rows > 1 { 1 } else { 3 };
        lines.extend(lettering::step(playback, self.measure(), most_lines));
        lines
    }

    /// The width of a line of lettering by a board, in its text heights.
    fn measure(&self) -> f32 {
        (self.place_width() - self.panel_width()) / self.text_height - 1.0
    }

    fn wide_measure(&self) -> f32 {
        self.options.width as f32 / self.wide_text_height - 1.0
    }

    fn place_width(&self) -> f32 {
        (self.options.width / self.columns as u32) as f32
    }

    fn place_size(&self) -> Point {
        let height = self.middle_height() + self.bands_height();
        Point::new(self.place_width(), height)
    }

    fn panel_width(&self) -> f32 {
        self.place_width() * panel_share(self.options)
    }

    /// In text heights.
    fn panel_measure(&self) -> f32 {
        self.panel_width() / self.text_height - 1.6
    }

    fn board_width(&self) -> f32 {
        let has_neighbour = self.columns > 1 || self.options.height.is_some();
        let gutter = if has_neighbour { 0.02 } else { 0.0 };
        self.place_width() * (1.0 - gutter) - self.panel_width()
    }

    fn title_band(&self) -> f32 {
        match self.title_lines().len() {
            0 => 0.0,
            lines => {
                ((TITLE_BAND + (lines - 1) as f32 * TITLE_LEADING) * self.wide_text_height).ceil()
            }
        }
    }

    fn header_height(&self) -> f32 {
        self.title_band() + band(self.words().len(), self.wide_text_height)
    }

    fn bands_height(&self) -> f32 {
        band(self.lines_above, self.text_height) + band(self.lines_below, self.text_height)
    }

    /// The height of a board's room.
    fn middle_height(&self) -> f32 {
        let Some(height) = self.options.height else {
            let beside = band(self.lines_beside, self.text_height) - self.bands_height();
            return self.natural_height().max(beside);
        };
        let places = height as f32
            - self.header_height()
            - band(self.legend_rows.len(), self.wide_text_height);
        (places / self.rows as f32).floor() - self.bands_height()
    }

    /// The height that the boards take at the full width of their rooms. A tall board beside a wide
    /// one is narrowed, since it would leave most of the picture empty.
    fn natural_height(&self) -> f32 {
        let width = self.board_width();
        let heights = self
            .sizes
            .iter()
            .map(|size| (size.y * crisp_scale(width / size.x)).ceil());
        let (lowest, tallest) = heights.minmax().into_option().unwrap_or_default();
        tallest.min(lowest.max((width * TALLEST_BESIDE_WIDE).ceil()))
    }

    /// The pixels to a unit of a board of this size, with all of it in view. Each board fills its own
    /// room, since games differ in their units.
    fn scale(&self, size: Point) -> f32 {
        crisp_scale((self.board_width() / size.x).min(self.middle_height() / size.y))
    }
}

/// The share of a run's place that its panel takes.
fn panel_share(options: &Options) -> f32 {
    match options.panel {
        None => 0.0,
        Some(Panel::Why) => 0.36,
        Some(Panel::Search) => 0.42,
    }
}

/// The height of this many lines, with their margins.
fn band(lines: usize, text_height: f32) -> f32 {
    if lines == 0 {
        return 0.0;
    }
    ((lines as f32 * LEADING + 0.8) * text_height).ceil()
}

/// How far the middle of the line with this index is below its band's top, in text heights.
fn line_middle(index: usize) -> f32 {
    0.4 + (index as f32 + 0.5) * LEADING
}

/// `lines` in the band whose top has its middle at `top`.
fn centred(lines: Vec<Line>, top: Point, text_height: f32) -> Vec<Mark> {
    let mark = |(index, (text, ink)): (usize, Line)| {
        let drop = line_middle(index) * text_height;
        Mark::text(text, top + Point::new(0.0, drop), text_height, ink)
    };
    lines.into_iter().enumerate().map(mark).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;
    use crate::run::testing::start;
    use crate::search::Progress;
    use crate::share::export::animation::Animation;

    #[test]
    fn runs_of_any_games_stand_side_by_side_and_each_board_fills_its_room() {
        let catalog = Catalog::new();
        let games = catalog.games().iter();
        let runs = games.map(|game| start(game, &game.levels[0].name, "random", &[], 0));
        let runs = runs.collect_vec();
        let groups = (2..=4).flat_map(|count| runs.iter().cloned().combinations(count));
        for (runs, height) in groups.cartesian_product([None, Some(720)]) {
            let options = Options {
                width: 1280,
                height,
                ..Options::default()
            };
            let progress = Progress::default();
            let frame = Animation::new(&runs, 0..0, &options, &progress)
                .unwrap()
                .still();
            for board in &frame.boards {
                let size = board.size * board.scale;
                assert!(size.x.max(size.y) > 200.0, "{size:?}");
                let end = board.corner + size;
                assert!(end.x <= frame.width as f32 && end.y <= frame.height as f32);
            }
        }
    }
}
