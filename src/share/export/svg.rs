//! Frames and marks as SVG. The raster painter draws its marks from this too.

use indexmap::IndexSet;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use resvg::usvg::WriteOptions;

use super::frame::Frame;
use crate::model::text::one_line;
use crate::scene::{Art, Ink, Mark, Point, Shape, Theme, parse_svg};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The whole frame, with each sprite defined once.
pub fn document(frame: &Frame) -> String {
    let arts: IndexSet<Art> = frame
        .boards
        .iter()
        .flat_map(|board| &board.poses)
        .map(|pose| pose.art)
        .collect();
    let width = frame.width;
    let height = frame.height;
    let document = html! {
        svg xmlns=(NAMESPACE) xmlns:xlink="http://www.w3.org/1999/xlink"
            width=(width) height=(height) viewBox={"0 0 " (width) " " (height)} {
            defs { @for (index, art) in arts.iter().enumerate() { (definition(index, *art)) } }
            rect width=(width) height=(height) fill=(colour(Ink::Ground, frame.theme)) {}
            @for board in &frame.boards {
                @let size = board.size * board.scale;
                svg x=(board.corner.x) y=(board.corner.y) width=(size.x) height=(size.y) {
                    @for (is_actor, marks) in [false, true].into_iter().zip(&board.marks) {
                        @for pose in board.poses.iter().filter(|pose| pose.is_actor == is_actor) {
                            @let corner = (pose.centre - pose.size * 0.5) * board.scale;
                            @let size = pose.size * board.scale;
                            @let Point { x, y } = corner;
                            @let matrix = format!("{} 0 0 {} {x} {y}", size.x, size.y);
                            use xlink:href={"#art" (arts.get_index_of(&pose.art).unwrap_or(0))}
                                transform={"matrix(" (matrix) ")"} {}
                        }
                        (group(marks, board.scale, board.theme))
                    }
                }
            }
            (group(&frame.lettering, 1.0, frame.theme))
        }
    };
    document.into_string()
}

/// A picture of `marks` alone, at `scale` pixels to a unit.
pub fn layer(marks: &[Mark], scale: f32, theme: Theme, width: u32, height: u32) -> String {
    html! { svg xmlns=(NAMESPACE) width=(width) height=(height) { (group(marks, scale, theme)) } }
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

fn colour(ink: Ink, theme: Theme) -> String {
    let [red, green, blue] = ink.rgb(theme);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn group(marks: &[Mark], scale: f32, theme: Theme) -> Markup {
    html! {
        g stroke-linecap="round" stroke-linejoin="round"
            font-family="Hack, 'DejaVu Sans Mono', monospace" text-anchor="middle" {
            @for mark in marks { (element(mark, scale, theme)) }
        }
    }
}

fn element(mark: &Mark, scale: f32, theme: Theme) -> Markup {
    let ink = colour(mark.ink, theme);
    let stroke = mark.stroke * scale;
    let style = format!(
        "fill:{ink};fill-opacity:{};stroke:{ink};stroke-width:{stroke}",
        mark.fill
    );
    let list = |points: &[Point]| {
        points
            .iter()
            .map(|point| format!("{},{}", point.x * scale, point.y * scale))
            .join(" ")
    };
    html! {
        @match &mark.shape {
            Shape::Box { centre, size } => {
                @let corner = (*centre - *size * 0.5) * scale;
                rect x=(corner.x) y=(corner.y) width=(size.x * scale) height=(size.y * scale)
                    rx=(Shape::corner_radius(*size) * scale) style=(style) {}
            }
            Shape::Disc { centre, radius } => {
                circle cx=(centre.x * scale) cy=(centre.y * scale) r=(radius * scale)
                    style=(style) {}
            }
            Shape::Polygon(points) => { polygon points=(list(points)) style=(style) {} }
            Shape::Line { points, dashed } => {
                @let dashes = dashed.then_some(stroke * Shape::DASH);
                polyline points=(list(points)) style=(style) stroke-dasharray=[dashes] {}
            }
            Shape::Text { centre, height, text } => {
                // The baseline lies this far below the middle of the font's digits.
                @let baseline = centre.y + height * 0.36;
                g transform={"translate(" (centre.x * scale) " " (baseline * scale) ")"}
                    font-size=(height * scale) {
                    // The halo is a copy underneath, since office programs ignore `paint-order`.
                    @if mark.ink != Ink::Ground {
                        text fill="none" stroke=(colour(Ink::Ground, theme))
                            stroke-width=(height * scale * 0.2) stroke-opacity=(mark.fill * 0.85)
                            xml:space="preserve" { (one_line(text)) }
                    }
                    text fill=(ink) fill-opacity=(mark.fill) xml:space="preserve" {
                        (one_line(text))
                    }
                }
            }
        }
    }
}
