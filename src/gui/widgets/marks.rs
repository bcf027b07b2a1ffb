//! Paints a scene's marks with egui, and finds the one under the pointer.

use egui::{
    Align2, Color32, FontFamily, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::theme;
use crate::scene::{Face, Ink, Mark, Point, Shape};

/// Where board units fall among egui's points.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub origin: Pos2,
    pub scale: f32,
}

impl Canvas {
    pub fn position(self, point: Point) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.scale
    }

    pub fn point(self, position: Pos2) -> Point {
        let offset = (position - self.origin) / self.scale;
        Point::new(offset.x, offset.y)
    }

    pub fn rect(self, centre: Point, size: Point) -> Rect {
        Rect::from_center_size(self.position(centre), vec2(size.x, size.y) * self.scale)
    }

    fn bounds(self, mark: &Mark) -> Rect {
        let [top_left, bottom_right] = mark.bounds();
        Rect::from_min_max(self.position(top_left), self.position(bottom_right))
    }

    fn positions(self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|point| self.position(*point)).collect()
    }

    /// Whether the pointer is on the mark. A small mark's hit box is enlarged to most of a cell.
    pub fn touches(self, mark: &Mark, pointer: Pos2) -> bool {
        let bounds = self.bounds(mark);
        let size = bounds.size().max(Vec2::splat(self.scale * 0.8));
        Rect::from_center_size(bounds.center(), size).contains(pointer)
    }

    pub fn paint(self, ui: &Ui, painter: &Painter, mark: &Mark) {
        let width = mark.stroke * self.scale;
        let bounds = self.bounds(mark);
        if !bounds.expand(width).intersects(painter.clip_rect()) {
            return;
        }
        let ink = theme::colour(ui, mark.ink);
        let fill = theme::wash(ui, mark.ink, mark.fill);
        let stroke = Stroke::new(width, ink);
        // Thousands of marks may be in view, and at this size their corners and rims cannot be
        // seen.
        const SMALLEST_IN_DETAIL: f32 = 9.0;
        match &mark.shape {
            Shape::Box { .. } | Shape::Disc { .. }
                if bounds.size().max_elem() < SMALLEST_IN_DETAIL
                    && self.scale < SMALLEST_IN_DETAIL =>
            {
                let mut mesh = egui::Mesh::default();
                let visible =
                    Rect::from_center_size(bounds.center(), bounds.size().max(Vec2::splat(2.0)));
                mesh.add_colored_rect(visible, if mark.fill > 0.0 { fill } else { ink });
                painter.add(mesh);
            }
            Shape::Box { size, .. } => {
                let radius = Shape::corner_radius(*size) * self.scale;
                painter.rect(bounds, radius, fill, stroke, StrokeKind::Middle);
            }
            Shape::Disc { centre, radius } => {
                // egui strokes a circle on its outside, and a mark is stroked along its middle.
                let (centre, radius) = (self.position(*centre), radius * self.scale);
                painter.circle_filled(centre, radius, fill);
                painter.circle_stroke(centre, radius - width / 2.0, stroke);
            }
            Shape::Polygon(points) => {
                let corners = self.positions(points);
                painter.add(egui::Shape::convex_polygon(corners, fill, stroke));
            }
            Shape::Line { points, dashed } if *dashed => {
                // At least a point long, or a far-zoomed line would become millions of dashes.
                let dash = (width * Shape::DASH).max(1.0);
                let points = self.positions(points);
                // An export's dashes have round ends, which lengthen them by about this much.
                let dashes = egui::Shape::dashed_line(&points, stroke, dash * 1.3, dash * 0.7);
                painter.extend(dashes);
            }
            Shape::Line { points, .. } => {
                // Drawn segment by segment with round joins, since a mitre join breaks where a line
                // doubles back.
                let mut positions = self.positions(points);
                // On a large board a path has thousands of bends that are too small to see, and each
                // would cost a kilobyte of mesh.
                let is_coarse = self.scale < 2.0;
                let least_step = if is_coarse { 3.0 } else { 1.0 };
                let end = positions.pop();
                positions.dedup_by(|later, earlier| later.distance(*earlier) < least_step);
                positions.extend(end);
                let view = painter.clip_rect().expand(width);
                for ends in positions.windows(2) {
                    if Rect::from_two_pos(ends[0], ends[1]).intersects(view) {
                        painter.line_segment([ends[0], ends[1]], stroke);
                    }
                }
                for joint in positions
                    .into_iter()
                    .filter(|&joint| !is_coarse && view.contains(joint))
                {
                    painter.circle_filled(joint, width / 2.0, ink);
                }
            }
            Shape::Text {
                centre,
                height,
                text,
            } => {
                let ground = theme::wash(ui, Ink::Ground, mark.fill * 0.7);
                // Bevy blends in linear colour, which gives a white halo grey edges. Additive
                // blending cannot darken, so it avoids them.
                let halo = match mark.ink {
                    Ink::Ground => None,
                    _ if ui.visuals().dark_mode => Some(ground),
                    _ => Some(ground.additive()),
                };
                let (centre, height) = (self.position(*centre), height * self.scale);
                paint_text(painter, centre, (mark.face, height), text, fill, halo);
            }
        }
    }
}

fn paint_text(
    painter: &Painter,
    centre: Pos2,
    (face, height): (Face, f32),
    text: &str,
    ink: Color32,
    halo: Option<Color32>,
) {
    const LEGIBLE: std::ops::RangeInclusive<f32> = 3.0..=160.0;
    if height < *LEGIBLE.start() {
        return;
    }
    let family = match face {
        Face::Monospace => FontFamily::Monospace,
        Face::Proportional => FontFamily::Proportional,
    };
    // Whole sizes, so that zooming does not fill the font atlas.
    let galley = painter.layout_no_wrap(
        text.to_owned(),
        FontId::new(height.min(*LEGIBLE.end()).round(), family),
        Color32::PLACEHOLDER,
    );
    let corner = Align2::CENTER_CENTER.anchor_size(centre, galley.size()).min;
    if let Some(halo) = halo {
        let reach = (height * 0.08).clamp(1.0, 3.0);
        for (x, y) in [
            (-1.0, 0.0),
            (1.0, 0.0),
            (0.0, -1.0),
            (0.0, 1.0),
            (-0.7, -0.7),
            (0.7, -0.7),
            (-0.7, 0.7),
            (0.7, 0.7),
        ] {
            painter.galley(corner + vec2(x, y) * reach, galley.clone(), halo);
        }
    }
    painter.galley(corner, galley, ink);
}
