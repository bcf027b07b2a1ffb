//! Frames and marks as SVG. The raster painter draws its marks from this too.

use indexmap::IndexSet;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use resvg::usvg::WriteOptions;

use super::area::Area;
use super::frame::Frame;
use crate::model::text::{one_line, round_to};
use crate::scene::{Art, Face, Ink, Mark, Point, Pose, Shape, Theme, parse_svg};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The whole frame, with each sprite defined once.
pub fn document(frame: &Frame) -> String {
    let poses = frame.boards.iter().flat_map(|board| &board.poses);
    let arts: IndexSet<Art> = poses.chain(&frame.icons).map(|pose| pose.art).collect();
    let sprite = |pose: &Pose, scale: f32, origin: Point| {
        let Point { x, y } = origin + (pose.centre - pose.size * 0.5) * scale;
        let size = pose.size * scale;
        html! {
            use xlink:href={"#art" (arts.get_index_of(&pose.art).unwrap_or(0))}
                transform=(format!("matrix({} 0 0 {} {x} {y})", size.x, size.y)) {}
        }
    };
    let width = frame.width;
    let height = frame.height;
    let document = html! {
        svg xmlns=(NAMESPACE) xmlns:xlink="http://www.w3.org/1999/xlink"
            width=(width) height=(height) viewBox={"0 0 " (width) " " (height)} {
            defs { @for (index, art) in arts.iter().enumerate() { (definition(index, *art)) } }
            rect width=(width) height=(height) fill=(Ink::Ground.hex(frame.theme)) {}
            @for board in &frame.boards {
                @let origin = board.origin - board.corner;
                svg x=(board.corner.x) y=(board.corner.y) width=(board.size.x) height=(board.size.y) {
                    @for (poses, marks) in board.layers().into_iter().zip(board.marks.iter()) {
                        @for pose in poses { (sprite(pose, board.scale, origin)) }
                        (group(marks, board.scale, origin, board.theme))
                    }
                }
            }
            (group(&frame.lettering, 1.0, Point::default(), frame.theme))
            @for icon in &frame.icons { (sprite(icon, 1.0, Point::default())) }
        }
    };
    document.into_string()
}

/// A picture of this `area` of pixels with `mark` alone in it, at `scale` pixels to a unit.
pub fn single(mark: &Mark, scale: f32, theme: Theme, area: Area) -> String {
    let mark = group(
        std::slice::from_ref(mark),
        scale,
        area.corner() * -1.0,
        theme,
    );
    html! { svg xmlns=(NAMESPACE) width=(area.width()) height=(area.height()) { (mark) } }
        .into_string()
}

/// The sprite in a unit square. It is written anew so that its ids clash with no other's.
fn definition(index: usize, art: Art) -> Markup {
    let tree = parse_svg(art.0);
    let sprite = tree.to_string(&WriteOptions {
        id_prefix: Some(format!("art{index}-")),
        ..WriteOptions::default()
    });
    let size = tree.size();
    let to_unit_square = format!("scale({} {})", 1.0 / size.width(), 1.0 / size.height());
    html! {
        g id={"art" (index)} transform=(to_unit_square) {
            (PreEscaped(sprite))
        }
    }
}

/// `origin` is the pixel at which the marks' own origin lies.
fn group(marks: &[Mark], scale: f32, origin: Point, theme: Theme) -> Markup {
    html! {
        g stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" {
            @for mark in marks { (element(mark, scale, origin, theme)) }
        }
    }
}

/// To an eighth of a pixel, so that rounding errors do not make equal marks differ.
fn tidy(pixels: f32) -> f32 {
    round_to(pixels.into(), 8.0) as f32
}

fn element(mark: &Mark, scale: f32, origin: Point, theme: Theme) -> Markup {
    let ink = mark.ink.hex(theme);
    let stroke = mark.stroke * scale;
    let style = format!(
        "fill:{ink};fill-opacity:{};stroke:{ink};stroke-width:{stroke}",
        mark.fill
    );
    let pixel = |point: Point| {
        let Point { x, y } = origin + point * scale;
        Point::new(tidy(x), tidy(y))
    };
    let list = |points: &[Point]| {
        let pixels = points.iter().map(|point| pixel(*point));
        pixels.map(|Point { x, y }| format!("{x},{y}")).join(" ")
    };
    html! {
        @match &mark.shape {
            Shape::Box { centre, size } => {
                @let corner = pixel(*centre - *size * 0.5);
                rect x=(corner.x) y=(corner.y) width=(size.x * scale) height=(size.y * scale)
                    rx=(Shape::corner_radius(*size) * scale) style=(style) {}
            }
            Shape::Disc { centre, radius } => {
                @let centre = pixel(*centre);
                circle cx=(centre.x) cy=(centre.y) r=(radius * scale) style=(style) {}
            }
            Shape::Polygon(points) => { polygon points=(list(points)) style=(style) {} }
            Shape::Line { points, dashed } => {
                @let dashes = dashed.then_some(stroke * Shape::DASH);
                polyline points=(list(points)) style=(style) stroke-dasharray=[dashes] {}
            }
            Shape::Text { centre, height, text } => {
                // The baseline lies this far below the middle of the font's digits.
                @let baseline = pixel(*centre + Point::new(0.0, height * 0.36));
                g transform={"translate(" (baseline.x) " " (baseline.y) ")"} {
                    (line_of_text(mark, &one_line(text), height * scale, theme))
                }
            }
        }
    }
}

/// `text` about the origin, in the face and the ink of `mark`.
fn line_of_text(mark: &Mark, text: &str, size: f32, theme: Theme) -> Markup {
    let (others, boldness) = match mark.face {
        Face::Monospace => ("'DejaVu Sans Mono', monospace", None),
        // The built-in font is a light one, and its outline makes it legible from the back of a hall.
        Face::Proportional => ("Calibri, Arial, sans-serif", Some(size * 0.035)),
    };
    let parts = mark.face.parts(text);
    let widths = Vec::from_iter(parts.iter().map(|(_, part)| mark.face.width(part) * size));
    let left = -widths.iter().sum::<f32>() / 2.0;
    let line = html! {
        @for (index, (font, part)) in parts.iter().enumerate() {
            text x=(tidy(left + widths[..index].iter().sum::<f32>() + widths[index] / 2.0))
                font-family={"'" (font.family) "', " (others)} font-size=(size)
                xml:space="preserve" { (part) }
        }
    };
    let ink = mark.ink.hex(theme);
    html! {
        // The halo is a copy underneath, since office programs ignore `paint-order`.
        @if mark.ink != Ink::Ground {
            g fill="none" stroke=(Ink::Ground.hex(theme)) stroke-width=(size * 0.2)
                stroke-opacity=(mark.fill * 0.85) { (line) }
        }
        g fill=(ink) fill-opacity=(mark.fill) stroke=[boldness.map(|_| &ink)]
            stroke-width=[boldness] { (line) }
    }
}
