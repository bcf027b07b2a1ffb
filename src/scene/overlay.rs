//! A named layer of marks, with its switch and its place in the legend.

use serde::{Deserialize, Serialize};

use super::{Ink, Mark, Point, Shape};
use crate::model::Cell;
use crate::model::text::in_words;

/// How an overlay marks a cell. Overlays differ in shape as well as in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Glyph {
    /// A translucent fill.
    Wash,
    /// A square outline.
    Frame,
    /// A small solid dot.
    Dot,
    /// A circle.
    Ring,
    /// A diagonal cross.
    Cross,
    /// A diamond outline.
    Diamond,
    /// A warning triangle.
    Triangle,
    /// A solid line.
    Line,
    /// A dashed line.
    Dashes,
    /// Text.
    Label,
    /// An arrowhead.
    Arrow,
    /// A small solid square, which hides little of the board.
    Square,
}

impl Glyph {
    const LINE_WIDTH: f32 = 0.13;

    /// The glyph as a mark of one cell's size around `centre`.
    pub(crate) fn mark(self, centre: Point, ink: Ink) -> Mark {
        let around = |offsets: &[(f32, f32)]| {
            offsets
                .iter()
                .map(|&(x, y)| centre + Point::new(x, y))
                .collect()
        };
        match self {
            // A translucent blue over brown looks grey, so the outline shows the true colour.
            Self::Wash => Mark {
                stroke: 0.035,
                ..Mark::filled(Shape::square(centre, 0.86), ink, 0.4)
            },
            Self::Frame => Mark::outlined(Shape::square(centre, 0.84), ink, 0.09),
            Self::Dot => Mark::filled(Shape::disc(centre, 0.13), ink, 1.0),
            Self::Square => Mark::filled(Shape::square(centre, 0.24), ink, 0.8),
            Self::Ring => Mark::outlined(Shape::disc(centre, 0.38), ink, 0.08),
            Self::Cross => {
                let arms = [
                    (-0.22, -0.22),
                    (0.22, 0.22),
                    (0.0, 0.0),
                    (0.22, -0.22),
                    (-0.22, 0.22),
                ];
                Mark::line(around(&arms), ink, 0.09)
            }
            Self::Diamond => {
                let corners = [(0.0, -0.42), (0.42, 0.0), (0.0, 0.42), (-0.42, 0.0)];
                Mark::outlined(Shape::Polygon(around(&corners)), ink, 0.09)
            }
            Self::Triangle => {
                let corners = Shape::Polygon(around(&[(0.0, -0.28), (0.3, 0.24), (-0.3, 0.24)]));
                Mark {
                    fill: 0.35,
                    ..Mark::outlined(corners, ink, 0.06)
                }
            }
            Self::Line | Self::Dashes => self.line(around(&[(-0.45, 0.0), (0.45, 0.0)]), ink),
            Self::Label => Mark::text("12", centre, 0.75, ink),
            Self::Arrow => {
                let half = Point::new(0.5, 0.0);
                Mark::arrowhead(centre + half, centre - half, 0.28, ink)
            }
        }
    }

    fn line(self, points: Vec<Point>, ink: Ink) -> Mark {
        match self {
            Self::Dashes => Mark::dashed(points, ink, Self::LINE_WIDTH * 0.6),
            _ => Mark::line(points, ink, Self::LINE_WIDTH),
        }
    }
}

/// Marks that belong together, such as a path or the cells that a search opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overlay {
    pub(crate) name: String,
    pub(crate) help: String,
    pub(crate) ink: Ink,
    pub(crate) glyph: Glyph,
    /// Whether it shows until the user says otherwise.
    pub(crate) shown: bool,
    pub(crate) marks: Vec<Mark>,
    /// Whether marks were dropped at the cap, which the legend then says.
    pub(crate) capped: bool,
    /// Whether it is an input to the search. Other overlays are hidden while the search is stepped
    /// through, since they would give its result away.
    pub(crate) is_given: bool,
    /// Where its path ends, which a following camera tries to keep in view.
    pub(crate) goal: Option<Point>,
}

impl Overlay {
    pub(crate) const MAX_MARKS: usize = 6000;

    /// An empty overlay. `name` stands in the legend and `help` in its tooltip.
    pub fn new(name: &str, ink: Ink, glyph: Glyph, help: &str) -> Self {
        Self {
            name: name.to_owned(),
            help: help.to_owned(),
            ink,
            glyph,
            shown: true,
            marks: Vec::new(),
            capped: false,
            is_given: false,
            goal: None,
        }
    }

    /// Leaves the overlay switched off until the user wants it.
    #[must_use]
    pub fn hidden(self) -> Self {
        Self {
            shown: false,
            ..self
        }
    }

    /// Keeps the overlay visible while the search is stepped through.
    #[must_use]
    pub fn given(self) -> Self {
        Self {
            is_given: true,
            ..self
        }
    }

    /// Marks each of `cells` with the overlay's glyph. [`Glyph::Label`] numbers them from 1.
    #[must_use]
    pub fn cells(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        for (number, cell) in (1_u32..).zip(cells) {
            self.push(match self.glyph {
                Glyph::Label => Mark::text(number.to_string(), cell.into(), 0.55, self.ink),
                _ => self.glyph_at(cell),
            });
        }
        self
    }

    /// Draws a line through `cells`. It breaks where they are not neighbours, as at a tunnel.
    #[must_use]
    pub fn path(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.dedup();
        for (index, stretch) in cells
            .chunk_by(|from, to| from.manhattan(*to) == 1)
            .enumerate()
        {
            let mut points: Vec<Point> = stretch.iter().copied().map(Point::from).collect();
            // It starts at the edge of its first cell, so that whoever stands there is not struck
            // through.
            if let (0, [first, second, ..]) = (index, &mut points[..]) {
                *first = first.towards(*second, 0.6);
            }
            if points.len() > 1 {
                self.push(self.glyph.line(points, self.ink));
            }
        }
        if let [_, .., last] = cells[..] {
            self.goal = Some(last.into());
            self.push(Mark::filled(Shape::disc(last.into(), 0.18), self.ink, 1.0));
        }
        self
    }

    /// The overlay's name for people. Files keep the name itself, such as a feature's `dots_low`.
    pub(crate) fn in_words(&self) -> String {
        // A name that begins with a symbol, such as "g and h", keeps its case.
        match self.name.split(' ').next().map_or(0, str::len) {
            0 | 1 => self.name.clone(),
            _ => in_words(&self.name),
        }
    }

    /// What a legend calls it.
    pub(crate) fn title(&self) -> String {
        if self.capped {
            format!("{} (first {})", self.in_words(), Self::MAX_MARKS)
        } else {
            self.in_words()
        }
    }

    /// The overlay's glyph on `cell`, for a caller that changes the mark before pushing it.
    pub(crate) fn glyph_at(&self, cell: Cell) -> Mark {
        self.glyph.mark(cell.into(), self.ink)
    }

    /// Puts a wider line of the background colour under each line, since no one colour stands out
    /// on all art in both themes.
    pub(crate) fn cased(mut self) -> Self {
        let lines = self
            .marks
            .iter()
            .filter(|mark| matches!(mark.shape, Shape::Line { .. }));
        let casing = |line: &Mark| Mark {
            ink: Ink::Ground,
            stroke: line.stroke + 0.09,
            ..line.clone()
        };
        let casings: Vec<Mark> = lines.map(casing).collect();
        self.marks.splice(0..0, casings);
        self
    }

    /// Adds text in the overlay's colour.
    pub(crate) fn label(&mut self, text: impl ToString, centre: Point, height: f32) {
        self.push(Mark::text(text.to_string(), centre, height, self.ink));
    }

    /// Adds a mark. Past 6,000 they are dropped, and the legend says so.
    pub fn push(&mut self, mark: Mark) {
        self.capped = self.marks.len() >= Self::MAX_MARKS;
        if !self.capped {
            self.marks.push(mark);
        }
    }
}

impl Extend<Mark> for Overlay {
    fn extend<I: IntoIterator<Item = Mark>>(&mut self, marks: I) {
        for mark in marks {
            self.push(mark);
        }
    }
}
