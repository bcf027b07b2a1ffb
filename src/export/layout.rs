//! The layout of a frame: a title, and under it a column for each run. A column has a caption, the
//! board with any reasons beside it, and a legend.

use super::Options;
use super::frame::{Board, Frame};
use super::lettering::{self, Line};
use super::playback::Playback;
use crate::model::Error;
use crate::scene::{Ink, Mark, Point, crisp_scale};

const TALLEST: f32 = 8192.0;
/// The distance between lines of text, in text heights.
const LEADING: f32 = 1.45;
/// The title's height and that of its band, in text heights.
const TITLE: f32 = 1.7;
const TITLE_BAND: f32 = 3.0;
/// The part of a column that "why this move" takes.
const WHY_SHARE: f32 = 0.36;

/// Lengths are in pixels, unless they say otherwise.
pub struct Layout<'a> {
    options: &'a Options,
    column_width: f32,
    /// The part of a column's width that its board may take.
    board_room: f32,
    text_height: f32,
    /// The size that holds each of the boards, in board units.
    largest: Point,
    /// The lines kept free above, beside and below the boards.
    lines_above: usize,
    lines_beside: usize,
    lines_below: usize,
}

impl<'a> Layout<'a> {
    pub fn new(playbacks: &[Playback], options: &'a Options) -> Self {
        let column_width = (options.width / playbacks.len() as u32) as f32;
        let gutter = if playbacks.len() > 1 { 0.02 } else { 0.0 };
        let beside = if options.why { WHY_SHARE } else { 0.0 };
        let mut largest = Point::square(1.0);
        for playback in playbacks {
            let size = playback.position.picture().size();
            largest = Point::new(largest.x.max(size.x), largest.y.max(size.y));
        }
        let by_height = options
            .height
            .map_or(f32::INFINITY, |height| height as f32 / 34.0);
        Self {
            options,
            column_width,
            board_room: column_width - column_width * (gutter + beside),
            text_height: (column_width / 48.0).min(by_height).max(10.0).round(),
            largest,
            lines_above: 0,
            lines_beside: 0,
            lines_below: 0,
        }
    }

    /// Keeps enough lines free for the lettering that `playbacks` have now, since frames are all
    /// one size.
    pub fn make_room_for(&mut self, playbacks: &[Playback]) {
        for playback in playbacks {
            let steps = playback.trace.steps.iter();
            let step_lines = steps.map(|step| lettering::wrap(step, self.measure()).len());
            let step_lines = step_lines.max().unwrap_or(0);
            let legend_lines = lettering::legend(playback.overlays(), self.measure()).len();
            self.lines_above = self.lines_above.max(self.caption(playback).len());
            self.lines_beside = self.lines_beside.max(self.why(playback).len());
            self.lines_below = self.lines_below.max(legend_lines + step_lines);
        }
    }

    /// Refuses a picture that is too tall, or too low for its lettering.
    pub fn check(&self) -> Result<(), Error> {
        if self.middle_height() > TALLEST {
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

    pub fn frame(&self, playbacks: &mut [Playback], time: f64, step: u32) -> Frame {
        let scale = self.scale();
        let margin = ((self.middle_height() - (self.largest.y * scale).ceil()) / 2.0).floor();
        let mut lettering = Vec::from_iter(self.title());
        let mut boards = Vec::new();
        for (column, playback) in playbacks.iter_mut().enumerate() {
            let left = column as f32 * self.column_width;
            lettering.extend(self.column_lettering(playback, left, step));
            let size = playback.position.picture().size();
            let middle = left + (self.column_width - self.why_width()) / 2.0;
            let corner = Point::new((middle - size.x * scale / 2.0).round(), self.top() + margin);
            let (poses, sparks) = playback.poses(time);
            boards.push(Board {
                corner,
                size,
                scale,
                poses,
                marks: playback.marks(step),
                sparks,
            });
        }
        Frame {
            width: self.options.width,
            height: (self.bottom() + self.band(self.lines_below)) as u32,
            theme: self.options.theme,
            boards,
            lettering,
            text_height: self.text_height,
        }
    }

    fn title(&self) -> Option<Mark> {
        let title = self.options.title.trim();
        let width = self.options.width as f32 / self.text_height;
        let height = TITLE.min((width - 1.0) / Mark::text_width(title, 1.0));
        let centre = Point::new(width / 2.0, TITLE_BAND * 0.6);
        (!title.is_empty()).then(|| Mark::text(title, centre, height, Ink::Text))
    }

    fn column_lettering(&self, playback: &Playback, left: f32, step: u32) -> Vec<Mark> {
        let middle = (left + self.column_width / 2.0) / self.text_height;
        let line = |band_top: f32, index: usize| {
            let top = band_top / self.text_height + 0.4;
            Point::new(middle, top + (index as f32 + 0.5) * LEADING)
        };
        let mut marks = Vec::new();
        let caption = self.caption(playback).into_iter().take(self.lines_above);
        for (index, (text, ink)) in caption.enumerate() {
            marks.push(Mark::text(text, line(self.title_band(), index), 1.0, ink));
        }

        let why_left = (left + self.column_width - self.why_width()) / self.text_height + 0.8;
        let fitting = ((self.middle_height() / self.text_height - 0.4) / LEADING) as usize;
        for (index, (text, ink)) in self.why(playback).into_iter().take(fitting).enumerate() {
            let x = why_left + Mark::text_width(&text, 1.0) / 2.0;
            marks.push(Mark::text(
                text,
                Point {
                    x,
                    ..line(self.top(), index)
                },
                1.0,
                ink,
            ));
        }

        let legend = lettering::legend(playback.overlays(), self.measure());
        for (index, row) in legend.iter().take(self.lines_below).enumerate() {
            marks.extend(lettering::legend_row(row, line(self.bottom(), index)));
        }
        if let Some(said) = playback.trace.steps.get(step as usize) {
            let said = lettering::wrap(said, self.measure());
            for (index, text) in (legend.len()..self.lines_below).zip(said) {
                marks.push(Mark::text(text, line(self.bottom(), index), 1.0, Ink::Text));
            }
        }
        marks
    }

    fn caption(&self, playback: &Playback) -> Vec<Line> {
        if !self.options.caption {
            return Vec::new();
        }
        lettering::caption(playback, self.measure())
    }

    fn why(&self, playback: &Playback) -> Vec<Line> {
        if !self.options.why {
            return Vec::new();
        }
        lettering::why(playback, self.why_width() / self.text_height - 1.6)
    }

    /// The width of a line of lettering, in text heights.
    fn measure(&self) -> f32 {
        self.column_width / self.text_height - 1.0
    }

    fn why_width(&self) -> f32 {
        if self.options.why {
            self.column_width * WHY_SHARE
        } else {
            0.0
        }
    }

    /// The height of this many lines, with their margins.
    fn band(&self, lines: usize) -> f32 {
        if lines == 0 {
            return 0.0;
        }
        ((lines as f32 * LEADING + 0.8) * self.text_height).ceil()
    }

    fn title_band(&self) -> f32 {
        self.title().map_or(0.0, |_| TITLE_BAND * self.text_height)
    }

    /// Where the boards' room begins.
    fn top(&self) -> f32 {
        self.title_band() + self.band(self.lines_above)
    }

    fn bottom(&self) -> f32 {
        self.top() + self.middle_height()
    }

    /// The height of the boards' room.
    fn middle_height(&self) -> f32 {
        match self.options.height {
            Some(height) => height as f32 - self.top() - self.band(self.lines_below),
            None => (self.largest.y * self.scale())
                .ceil()
                .max(self.band(self.lines_beside)),
        }
    }

    /// The pixels to a board unit.
    fn scale(&self) -> f32 {
        let by_width = self.board_room / self.largest.x;
        match self.options.height {
            Some(_) => crisp_scale(by_width.min(self.middle_height() / self.largest.y)),
            None => crisp_scale(by_width),
        }
    }
}
