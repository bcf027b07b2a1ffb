//! The layout of a frame: a column for each run, with its caption, board and legend.

use super::Options;
use super::playback::Playback;
use crate::model::Error;
use crate::scene::{Ink, Mark, Overlay, Point, Pose, Theme, crisp_scale};

const TALLEST: f32 = 8192.0;
/// The distance between lines of text, in text heights.
const LEADING: f32 = 1.45;

/// One frame, as data.
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub theme: Theme,
    pub boards: Vec<Board>,
    /// Captions and legends, in units of `text_height` pixels.
    pub lettering: Vec<Mark>,
    pub text_height: f32,
}

pub struct Board {
    /// The top left corner, in whole pixels.
    pub corner: Point,
    pub size: Point,
    /// Pixels to a board unit.
    pub scale: f32,
    pub poses: Vec<Pose>,
    pub marks: Vec<Mark>,
    pub sparks: Vec<Mark>,
}

pub struct Layout {
    width: u32,
    theme: Theme,
    column_width: f32,
    text_height: f32,
    scale: f32,
    board_height: f32,
    has_caption: bool,
    /// The lines kept free above and below the boards.
    lines_above: usize,
    lines_below: usize,
}

impl Layout {
    pub fn new(playbacks: &[Playback], options: &Options) -> Result<Self, Error> {
        let column_width = (options.width / playbacks.len() as u32) as f32;
        let gutter = if playbacks.len() > 1 {
            column_width * 0.02
        } else {
            0.0
        };
        let widest = playbacks
            .iter()
            .map(|playback| playback.position.picture().size().x)
            .fold(1.0, f32::max);
        let tallest = playbacks
            .iter()
            .map(|playback| playback.position.picture().size().y)
            .fold(1.0, f32::max);
        let scale = crisp_scale((column_width - gutter) / widest);
        if tallest * scale > TALLEST {
            return Err(Error::new(format!(
                "the picture would be over {TALLEST} pixels tall; choose a smaller width"
            )));
        }
        Ok(Self {
            width: options.width,
            theme: options.theme,
            column_width,
            text_height: (column_width / 48.0).max(10.0).round(),
            scale,
            board_height: (tallest * scale).ceil(),
            has_caption: options.caption,
            lines_above: 0,
            lines_below: 0,
        })
    }

    /// Keeps enough lines free for the lettering that `playbacks` have now, since frames are all
    /// one size.
    pub fn make_room_for(&mut self, playbacks: &[Playback]) {
        for playback in playbacks {
            self.lines_above = self.lines_above.max(self.caption(playback).len());
            let steps = playback
                .trace
                .steps
                .iter()
                .map(|step| self.wrap(step.split(' '), " ").len())
                .max()
                .unwrap_or(0);
            self.lines_below = self
                .lines_below
                .max(self.legend(playback.overlays()).len() + steps);
        }
    }

    pub fn frame(&self, playbacks: &mut [Playback], time: f64, step: u32) -> Frame {
        let band = |lines: usize| {
            if lines == 0 {
                0.0
            } else {
                ((lines as f32 * LEADING + 0.8) * self.text_height).ceil()
            }
        };
        let top = band(self.lines_above);
        let bottom = top + self.board_height;
        let mut lettering = Vec::new();
        let mut boards = Vec::new();
        for (column, playback) in playbacks.iter_mut().enumerate() {
            let middle = (column as f32 + 0.5) * self.column_width;
            let line = |band_top: f32, line: usize| {
                Point::new(
                    middle / self.text_height,
                    band_top / self.text_height + 0.4 + (line as f32 + 0.5) * LEADING,
                )
            };
            let caption = self.caption(playback).into_iter().take(self.lines_above);
            for (index, (text, ink)) in caption.enumerate() {
                lettering.push(Mark::text(text, line(0.0, index), 1.0, ink));
            }
            let legend = self.legend(playback.overlays());
            for (index, row) in legend.iter().take(self.lines_below).enumerate() {
                lettering.extend(legend_row(row, line(bottom, index)));
            }
            let said = playback
                .trace
                .steps
                .get(step as usize)
                .map_or(Vec::new(), |said| self.wrap(said.split(' '), " "));
            for (index, text) in (legend.len()..self.lines_below).zip(said) {
                lettering.push(Mark::text(text, line(bottom, index), 1.0, Ink::Text));
            }
            let size = playback.position.picture().size();
            let corner = Point::new((middle - size.x * self.scale / 2.0).round(), top);
            let (poses, sparks) = playback.poses(time);
            boards.push(Board {
                corner,
                size,
                scale: self.scale,
                poses,
                marks: playback.marks(step),
                sparks,
            });
        }
        let height = (bottom + band(self.lines_below)) as u32;
        Frame {
            width: self.width,
            height,
            theme: self.theme,
            boards,
            lettering,
            text_height: self.text_height,
        }
    }

    /// The width of a line of lettering, in text heights.
    fn measure(&self) -> f32 {
        self.column_width / self.text_height - 1.0
    }

    fn caption(&self, playback: &Playback) -> Vec<(String, Ink)> {
        const MOST_LINES: usize = 4;
        if !self.has_caption {
            return Vec::new();
        }
        let mut players = self.wrap(
            playback.run.caption(playback.position.tick()).split(' '),
            " ",
        );
        if players.len() > MOST_LINES {
            players.truncate(MOST_LINES);
            players[MOST_LINES - 1].push('…');
        }
        let figures = self.wrap(
            playback
                .run
                .figures(&playback.position)
                .iter()
                .map(String::as_str),
            " · ",
        );
        players
            .into_iter()
            .map(|line| (line, Ink::Text))
            .chain(figures.into_iter().map(|line| (line, Ink::Muted)))
            .collect()
    }

    fn wrap<'a>(&self, words: impl Iterator<Item = &'a str>, space: &str) -> Vec<String> {
        let rows = fill_rows(words, self.measure(), |word| {
            Mark::text_width(word, 1.0) + Mark::text_width(space, 1.0)
        });
        rows.iter()
            .map(|row| row.join(space).trim().to_owned())
            .collect()
    }

    fn legend<'a>(&self, overlays: &'a [Overlay]) -> Vec<Vec<&'a Overlay>> {
        fill_rows(overlays.iter(), self.measure(), |overlay| {
            entry_width(overlay)
        })
    }
}

fn fill_rows<T>(
    items: impl Iterator<Item = T>,
    measure: f32,
    width: impl Fn(&T) -> f32,
) -> Vec<Vec<T>> {
    let mut rows: Vec<Vec<T>> = Vec::new();
    for item in items {
        match rows.last_mut() {
            Some(row) if row.iter().map(&width).sum::<f32>() + width(&item) <= measure => {
                row.push(item)
            }
            _ => rows.push(vec![item]),
        }
    }
    rows
}

const LEGEND_TEXT: f32 = 0.9;
const SWATCH: f32 = 1.3;
const ENTRY_GAP: f32 = 1.0;

fn entry_width(overlay: &Overlay) -> f32 {
    SWATCH + Mark::text_width(&overlay.title(), LEGEND_TEXT) + ENTRY_GAP
}

fn legend_row(row: &[&Overlay], centre: Point) -> Vec<Mark> {
    let width: f32 = row.iter().map(|overlay| entry_width(overlay)).sum();
    let mut left = centre.x - (width - ENTRY_GAP) / 2.0;
    let mut marks = Vec::new();
    for overlay in row {
        let middle = left + SWATCH + Mark::text_width(&overlay.title(), LEGEND_TEXT) / 2.0;
        let swatch_centre = Point::new(left + 0.5, centre.y);
        let title_centre = Point::new(middle, centre.y);
        marks.push(overlay.glyph.mark(swatch_centre, overlay.ink));
        marks.push(Mark::text(
            overlay.title(),
            title_centre,
            LEGEND_TEXT,
            Ink::Text,
        ));
        left += entry_width(overlay);
    }
    marks
}
