//! Puts the boards and the lettering of one moment into the places that the layout keeps for them.

use super::{Layout, SUBTITLE, band, line_middle, stacked};
use crate::scene::{Ink, Piece, PieceKind, Point, Viewport};
use crate::share::export::frame::{Board, Frame};
use crate::share::export::playback::Playback;
use crate::share::export::{Options, lettering, panel, scoreboard};

impl Layout {
    /// The frame `fraction` of the way through the tick, once the cameras have moved for `seconds`.
    pub fn frame(
        &self,
        playbacks: &mut [Playback],
        options: &Options,
        fraction: f32,
        seconds: f32,
    ) -> Frame {
        let size = self.place_size();
        let subtitle_top = self.header_height + size.y * self.rows as f32;
        let legend_top = subtitle_top + self.subtitle_height();
        let natural_height = legend_top + band(self.legend_rows.len(), self.wide_text_height);
        let mut frame = Frame {
            width: options.width,
            height: options.height.unwrap_or(natural_height as u32),
            theme: options.theme,
            boards: Vec::new(),
            lettering: self.header.clone(),
            icons: Vec::new(),
        };
        for (index, playback) in playbacks.iter_mut().enumerate() {
            let column = (index % self.columns) as f32;
            let row = (index / self.columns) as f32;
            let corner = Point::new(column * size.x, self.header_height + row * size.y);
            let viewport = self.viewport(playback);
            let view = playback.aim(options, viewport, fraction, seconds);
            let board = self.board(playback, corner, view, fraction);
            self.add_scoreboard(&mut frame, playback, &board);
            self.add_panel(&mut frame, playback, corner);
            frame.boards.push(board);
        }
        let (middle, unit) = (options.width as f32 / 2.0, self.wide_text_height);
        let subtitle = lettering::rows(&self.subtitle(options), Ink::Text);
        frame.lettering.extend(stacked(
            subtitle,
            Point::new(middle, subtitle_top),
            SUBTITLE * unit,
            f32::MAX,
        ));
        frame.lettering.extend(stacked(
            self.legend_rows.clone(),
            Point::new(middle, legend_top),
            unit,
            self.wide_measure(),
        ));
        frame
    }

    fn viewport(&self, playback: &Playback) -> Viewport {
        Viewport {
            look: playback.run.setup().game.look,
            board: playback.position.picture().size(),
            room: Point::new(self.board_width(), self.middle_height()),
            text_height: self.text_height,
        }
    }

    /// The board in the place that begins at `corner`, cut to what the camera sees.
    fn board(
        &self,
        playback: &Playback,
        corner: Point,
        (zoom, centre): (f32, Point),
        fraction: f32,
    ) -> Board {
        let viewport = self.viewport(playback);
        let (scale, view) = (viewport.scale(zoom), viewport.view(zoom));
        let size = (view * scale).round().max(Point::square(1.0));
        let room = Point::new(self.place_width() - self.panel_width(), viewport.room.y);
        let top = Point::new(0.0, band(self.lines_above, self.text_height));
        let corner = (corner + top + (room - size) * 0.5).round();
        let theme = viewport.look.board_theme(self.options.theme);
        let corners = [-0.5, 0.5].map(|side| centre + view * side);
        Board {
            corner,
            size,
            // Tiles that begin between two pixels leave a seam.
            origin: corner - (corners[0] * scale).round(),
            scale,
            theme,
            poses: playback.poses(fraction, corners, theme),
            marks: playback.marks.clone(),
        }
    }

    fn add_scoreboard(&self, frame: &mut Frame, playback: &Playback, board: &Board) {
        let (unit, measure) = (self.text_height, self.measure());
        let middle = board.corner.x + board.size.x / 2.0;
        if self.lines_above > 0 {
            let top = board.corner.y - band(self.lines_above, unit);
            let rows = scoreboard::above(playback, self.lines_above, board.size.x / unit, measure);
            if let (Some(art), Some(counts)) = (playback.run.setup().game.look.icon, rows.last()) {
                let scale = counts.fitting_scale(measure) * unit;
                let x = middle + (scoreboard::ICON - counts.width) / 2.0 * scale;
                let centre = Point::new(x, top + line_middle(rows.len() - 1) * unit);
                let icon = Piece::new(PieceKind::Scenery, 0, art, centre);
                frame.icons.push(
                    icon.with_size(Point::square(scoreboard::ICON * scale))
                        .at_rest(),
                );
            }
            frame
                .lettering
                .extend(stacked(rows, Point::new(middle, top), unit, measure));
        }
        let mut below = self.below(playback);
        below.truncate(self.lines_below);
        let bottom = Point::new(middle, board.corner.y + board.size.y);
        frame
            .lettering
            .extend(stacked(below, bottom, unit, measure));
    }

    fn add_panel(&self, frame: &mut Frame, playback: &Playback, corner: Point) {
        let unit = self.text_height;
        let left = self.place_width() - self.panel_width() + 0.6 * unit;
        let corner = corner + Point::new(left, 0.4 * unit);
        let room = Point::new(self.panel_measure(), self.place_size().y / unit - 0.8);
        let marks = panel::marks(playback, self.panel(), room).into_iter();
        frame
            .lettering
            .extend(marks.map(|mark| mark.placed(unit, corner)));
    }
}
