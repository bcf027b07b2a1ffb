//! The timeline: a track for each lane with its marks, and the cursor that seeks.

use egui::{Align2, FontId, Rangef, Rect, Sense, Ui, pos2, vec2};

use super::marks::Canvas;
use super::theme;
use crate::gui::session::{Lane, Session};
use crate::model::Outcome;
use crate::scene::{Glyph, Ink, Point};

pub const HEIGHT: f32 = 44.0;
/// The track of a young run spans this many ticks, so that it is seen to grow.
const SHORTEST_SPAN: usize = 40;
/// How near to a mark, in points, the pointer must be for its tooltip.
const REACH: f32 = 5.0;

const HELP: &str = "Drag to seek. Change anything at a past tick to branch from there.\n\
                    Green bars are pickups, triangles escapes, and diamonds changes of agent or parameter.";

/// Where ticks fall along the track.
#[derive(Clone, Copy)]
struct Axis {
    range: Rangef,
    span: usize,
}

impl Axis {
    fn x(self, tick: usize) -> f32 {
        egui::lerp(self.range, tick as f32 / self.span as f32)
    }

    fn tick(self, x: f32) -> usize {
        egui::remap_clamp(x, self.range, 0.0..=self.span as f32).round() as usize
    }

    /// Those of the sorted `ticks` that are at least `gap` points apart, however many there are.
    fn thinned(self, ticks: &[usize], gap: f32) -> impl Iterator<Item = usize> {
        std::iter::successors(ticks.first().copied(), move |&last| {
            ticks
                .get(ticks.partition_point(|tick| self.x(*tick) < self.x(last) + gap))
                .copied()
        })
    }
}

pub fn show(session: &mut Session, ui: &mut Ui) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), HEIGHT),
        Sense::CLICK | Sense::DRAG,
    );
    theme::name(&response, "Timeline");
    let is_complete = session.lanes().iter().all(|lane| lane.run.is_over());
    let span = if is_complete {
        session.length().max(1)
    } else {
        session.length().max(SHORTEST_SPAN)
    };
    let axis = Axis {
        range: rect.x_range().shrink(12.0),
        span,
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        session.pause();
        if axis.tick(pointer.x) != session.tick() {
            session.seek(axis.tick(pointer.x));
        }
    }

    let tracks = Rect::from_x_y_ranges(axis.range, rect.top() + 2.0..=rect.bottom() - 14.0);
    let height = tracks.height() / session.lanes().len() as f32;
    let pointer = response.hover_pos().map(|pointer| pointer.x);
    let mut said = Vec::new();
    for (index, lane) in session.lanes().iter().enumerate() {
        let track = Rect::from_min_size(
            tracks.min + vec2(0.0, height * index as f32),
            vec2(tracks.width(), height - 2.0),
        );
        said.extend(paint_track(ui, lane, axis, track, pointer));
    }
    let caption = |x: f32, text: String, ink: Ink| {
        let x = x.clamp(
            rect.left() + text.len() as f32 * 3.4,
            (rect.right() - text.len() as f32 * 3.4).max(rect.center().x),
        );
        ui.painter().text(
            pos2(x, rect.bottom()),
            Align2::CENTER_BOTTOM,
            text,
            FontId::monospace(11.0),
            theme::colour(ui, ink),
        )
    };
    let cursor = axis.x(session.tick());
    let cursor_label = caption(
        cursor,
        format!("{} / {}", session.tick(), session.length()),
        Ink::Text,
    );
    if let Some(tick) = session.first_difference() {
        ui.painter().vline(
            axis.x(tick),
            tracks.y_range().expand(2.0),
            (2.0, theme::colour(ui, Ink::Pink)),
        );
        let text = format!("first differ at {tick}");
        let clear = (cursor_label.width() + text.len() as f32 * 6.8) / 2.0 + 10.0;
        let beside = cursor_label.center().x
            + if cursor < rect.center().x {
                clear
            } else {
                -clear
            };
        caption(
            if (axis.x(tick) - cursor_label.center().x).abs() < clear {
                beside
            } else {
                axis.x(tick)
            },
            text,
            Ink::Pink,
        );
    }
    ui.painter().vline(
        cursor,
        tracks.y_range().expand(2.0),
        (2.5, theme::colour(ui, Ink::Text)),
    );
    response.on_hover_text_at_pointer(if said.is_empty() {
        HELP.to_owned()
    } else {
        said.join("\n")
    });
}

/// Paints one lane, and describes its marks near `pointer`.
fn paint_track(ui: &Ui, lane: &Lane, axis: Axis, track: Rect, pointer: Option<f32>) -> Vec<String> {
    let (run, painter) = (&lane.run, ui.painter());
    painter.rect_filled(track, 3.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(
        track.with_max_x(axis.x(run.len())),
        3.0,
        ui.visuals().widgets.inactive.bg_fill,
    );
    for tick in axis.thinned(&lane.chronicle.pickups, 2.0) {
        painter.vline(
            axis.x(tick),
            track.bottom() - track.height() * 0.3..=track.bottom(),
            (1.2, theme::colour(ui, Ink::Green)),
        );
    }
    let mut said = Vec::new();
    let mut mark = |tick: usize, glyph: Glyph, ink: Ink, text: &dyn Fn() -> String| {
        Canvas {
            origin: pos2(axis.x(tick), track.center().y),
            scale: 16.0,
        }
        .paint(ui, painter, &glyph.mark(Point::default(), ink));
        if pointer.is_some_and(|x| (x - axis.x(tick)).abs() < REACH) {
            said.push(format!("Tick {tick}: {}", text()));
        }
    };
    for tick in axis.thinned(&lane.chronicle.events, REACH) {
        mark(tick, Glyph::Triangle, Ink::Orange, &|| {
            run.ticks()
                .get(tick)
                .and_then(|tick| tick.event.as_deref())
                .unwrap_or("")
                .to_owned()
        });
    }
    for (_, tick, player) in run.seatings().filter(|(_, tick, _)| *tick > 0) {
        mark(tick, Glyph::Diamond, Ink::Sky, &|| player.caption());
    }
    if run.is_over() {
        let is_win = run.latest().outcome() == Some(Outcome::Win);
        let (glyph, ink) = if is_win {
            (Glyph::Ring, Ink::Green)
        } else {
            (Glyph::Cross, Ink::Red)
        };
        mark(run.len(), glyph, ink, &|| run.outcome_name().to_owned());
    }
    said
}
