//! The layout of a frame: a title and a few words, a place for each run, a subtitle and a legend. A
//! place has the scoreboard, the board with any panel beside it, and the search's step.

mod compose;

use itertools::Itertools;

use super::legend::Legend;
use super::lettering::{self, LEADING, Row};
use super::playback::Playback;
use super::{Options, panel, scoreboard};
use crate::model::Error;
use crate::scene::{Ink, Mark, Point, best_columns, crisp_scale};
use crate::search::views::Panel;

const TALLEST: f32 = 8192.0;
/// The most height that a tall board gets beside a wide one, as a multiple of the width available.
const TALLEST_BESIDE_WIDE: f32 = 1.25;
/// The sizes of other text, in text heights.
const TITLE: f32 = 1.5;
const CARD_TITLE: f32 = 3.2;
const SUBTITLE: f32 = 1.2;

/// Lengths are in pixels, unless they say otherwise.
pub struct Layout {
    /// Those of the first shot that has this layout's panel.
    options: Options,
    columns: usize,
    rows: usize,
    /// The size of the lettering around a board, and of that which spans the frame.
    text_height: f32,
    wide_text_height: f32,
    /// The size of each board, in its own units.
    sizes: Vec<Point>,
    /// The title and the words under it.
    header: Vec<Mark>,
    header_height: f32,
    /// The lines kept free above, beside and below each board, and for the subtitle.
    lines_above: usize,
    lines_beside: usize,
    lines_below: usize,
    lines_of_subtitle: usize,
    legend: Legend,
    legend_rows: Vec<Row>,
}

impl Layout {
    pub fn new(playbacks: &[Playback], options: &Options) -> Self {
        let board_size = |playback: &Playback| playback.position.picture().size();
        let sizes = playbacks.iter().map(board_size).collect_vec();
        let count = playbacks.len().max(1);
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
            .map_or(f32::INFINITY, |height| height as f32 / 38.0);
        let letters = if count > 1 && options.panel.is_none() {
            30.0
        } else {
            46.0
        };
        let crowding = if rows > 1 { 0.8 } else { 1.0 };
        let text_height = (width / columns as f32 / letters)
            .min(by_height * crowding)
            .max(10.0)
            .round();
        let wide_text_height = match options.height {
            Some(_) => (width / 46.0).min(by_height).max(10.0).round(),
            None => text_height,
        };
        let mut layout = Self {
            options: options.clone(),
            columns,
            rows,
            text_height,
            wide_text_height,
            sizes,
            header: Vec::new(),
            header_height: 0.0,
            lines_above: 0,
            lines_beside: 0,
            lines_below: 0,
            lines_of_subtitle: 0,
            legend: Legend::default(),
            legend_rows: Vec::new(),
        };
        layout.set_header();
        layout
    }

    pub fn panel(&self) -> Option<Panel> {
        self.options.panel
    }

    /// Keeps enough lines free for the lettering that `playbacks` have now, since nothing may move
    /// later. In a game that `goes_on`, an overlay that is empty now may have marks later.
    pub fn make_room_for(&mut self, playbacks: &[Playback], options: &Options, goes_on: bool) {
        for playback in playbacks {
            let beside = panel::lines_wanted(playback, self.panel(), self.panel_measure());
            let above =
                usize::from(options.caption) * scoreboard::rows_above(playback, self.measure());
            self.lines_above = self.lines_above.max(above);
            self.lines_beside = self.lines_beside.max(beside);
            self.lines_below = self.lines_below.max(self.below(playback).len());
            for overlay in playback
                .overlays
                .iter()
                .filter(|overlay| options.shows(overlay))
            {
                if goes_on || !overlay.marks.is_empty() {
                    self.legend.add(overlay);
                }
            }
        }
        self.lines_of_subtitle = self.lines_of_subtitle.max(self.subtitle(options).len());
        self.legend_rows = self.legend.rows(self.wide_measure());
    }

    /// Refuses a picture that is too tall, or too low for its lettering.
    pub fn check(&self) -> Result<(), Error> {
        if self.middle_height() * self.rows as f32 > TALLEST {
            return Err(Error::new(format!(
                "the picture would be over {TALLEST} pixels tall; choose a smaller width"
            )));
        }
        let least = if self.sizes.is_empty() {
            0.0
        } else {
            2.0 * self.text_height
        };
        if self.options.height.is_some() && self.middle_height() < least {
            return Err(Error::new(
                "the lettering leaves no room; choose a greater height, or fewer words",
            ));
        }
        Ok(())
    }

    /// On a title card the header is larger, and in the middle of the frame.
    fn set_header(&mut self) {
        let is_card = self.sizes.is_empty();
        let (title_size, words_size) = if is_card {
            (CARD_TITLE, 1.5)
        } else {
            (TITLE, 1.0)
        };
        let (unit, measure) = (self.wide_text_height, self.wide_measure() - 2.0);
        let title = lettering::rows(&self.title_lines(title_size), Ink::Text);
        let words = lettering::wrap_evenly(&self.options.text, measure / words_size);
        let words = lettering::rows(&words, if is_card { Ink::Sky } else { Ink::Text });
        let title_height = band(title.len(), title_size * unit);
        self.header_height = title_height + band(words.len(), words_size * unit);
        let free = self.options.height.unwrap_or(0) as f32 - self.header_height;
        let top = if is_card { free * 0.45 } else { 0.0 };
        let at = |y| Point::new(self.options.width as f32 / 2.0, y);
        self.header = [
            stacked(title, at(top), title_size * unit, measure / title_size),
            stacked(
                words,
                at(top + title_height),
                words_size * unit,
                measure / words_size,
            ),
        ]
        .concat();
    }

    fn title_lines(&self, size: f32) -> Vec<String> {
        let height = self.options.height.map_or(TALLEST, |height| height as f32);
        let room = height / 3.0 / (LEADING * size * self.wide_text_height);
        // Past this many lines it shrinks instead, to leave the board its room.
        let most_lines = (room as usize).clamp(1, 3);
        let mut measure = (self.wide_measure() - 2.0) / size;
        while lettering::wrap(&self.options.title, measure).len() > most_lines {
            measure *= 1.1;
        }
        lettering::wrap_evenly(&self.options.title, measure)
    }

    fn subtitle(&self, options: &Options) -> Vec<String> {
        lettering::wrap_evenly(&options.subtitle, (self.wide_measure() - 2.0) / SUBTITLE)
    }

    fn subtitle_height(&self) -> f32 {
        band(self.lines_of_subtitle, SUBTITLE * self.wide_text_height)
    }

    fn below(&self, playback: &Playback) -> Vec<Row> {
        let most_lines = if self.rows > 1 { 1 } else { 3 };
        scoreboard::below(playback, self.options.caption, self.measure(), most_lines)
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
        self.place_width() * panel_share(&self.options)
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
            - self.header_height
            - self.subtitle_height()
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
}

/// The share of a run's place that its panel takes.
fn panel_share(options: &Options) -> f32 {
    if options.panel.is_some() { 0.38 } else { 0.0 }
}

/// The margin above and under a band of lines, in text heights.
const MARGIN: f32 = 0.25;

/// The height of this many lines, with their margins.
fn band(lines: usize, text_height: f32) -> f32 {
    if lines == 0 {
        return 0.0;
    }
    ((lines as f32 * LEADING + 2.0 * MARGIN) * text_height).ceil()
}

/// How far the middle of the line with this index is below its band's top, in text heights.
fn line_middle(index: usize) -> f32 {
    MARGIN + (index as f32 + 0.5) * LEADING
}

/// `rows` in the band whose top has its middle at `top`. One that is wider than `measure` shrinks.
fn stacked(rows: Vec<Row>, top: Point, text_height: f32, measure: f32) -> Vec<Mark> {
    let place = |(index, row): (usize, Row)| {
        let scale = row.fitting_scale(measure) * text_height;
        row.centred(
            top + Point::new(0.0, line_middle(index) * text_height),
            scale,
        )
    };
    rows.into_iter().enumerate().flat_map(place).collect()
}
