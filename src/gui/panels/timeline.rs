//! The timeline: a track for each side with its marks, and the cursor that seeks.

use bevy::prelude::Commands;
use egui::{Align2, FontId, Rangef, Rect, Sense, Ui, pos2, vec2};
use itertools::Itertools;

use crate::agent::Event;
use crate::gui::playback::{Playback, Side, TransportCommand, result_of};
use crate::gui::widgets::{self, Canvas, theme};
use crate::scene::{Glyph, Ink, Point};

pub fn height(playback: &Playback) -> f32 {
    44.0 + 12.0 * playback.sides().len().saturating_sub(2) as f32
}
/// The track of a young run spans this many ticks, so that it is seen to grow.
const SHORTEST_SPAN: usize = 40;
/// How near to a mark, in points, the pointer must be for its tooltip.
const REACH: f32 = 5.0;
const LETTER_WIDTH: f32 = 6.8;

const HELP: &str = "Drag to seek. Change anything at a past tick to branch from there.\n\
                    A green bar marks a pickup, and a triangle a new plan or an escape. A square marks \
                    an edit to the world, and a diamond a change of agent or parameter.";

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

pub fn ui(ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
    let size = vec2(ui.available_width(), height(playback));
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    widgets::name_area(&response, "Timeline");
    let is_complete = playback.sides().all(|side| side.run().is_over());
    let least_span = if is_complete { 1 } else { SHORTEST_SPAN };
    let axis = Axis {
        range: rect.x_range().shrink(12.0),
        span: playback.length().max(least_span),
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        commands.trigger(match axis.tick(pointer.x) {
            tick if tick == playback.tick() => TransportCommand::Pause,
            tick => TransportCommand::Seek(tick),
        });
    }

    let tracks = Rect::from_x_y_ranges(axis.range, rect.top() + 2.0..=rect.bottom() - 14.0);
    let height = tracks.height() / playback.sides().len() as f32;
    let pointer = response.hover_pos().map(|pointer| pointer.x);
    let mut said = Vec::new();
    for side in playback.sides() {
        let corner = tracks.min + vec2(0.0, height * side.index as f32);
        let track = Rect::from_min_size(corner, vec2(tracks.width(), height - 2.0));
        said.extend(paint_track(ui, side, axis, track, pointer));
    }

    let across_tracks = tracks.y_range().expand(2.0);
    let cursor = axis.x(playback.tick());
    let count = format!("{} / {}", playback.tick(), playback.length());
    let count_label = caption(ui, rect, cursor, count, Ink::Text);
    if let Some(tick) = playback.first_difference() {
        let stroke = (2.0, theme::colour(ui, Ink::Pink));
        ui.painter().vline(axis.x(tick), across_tracks, stroke);
        let text = format!("first differ at {tick}");
        let clearance = (count_label.width() + text.len() as f32 * LETTER_WIDTH) / 2.0 + 10.0;
        let mut x = axis.x(tick);
        if (x - count_label.center().x).abs() < clearance {
            let towards_middle = (rect.center().x - cursor).signum();
            x = count_label.center().x + towards_middle * clearance;
        }
        // In a small window there is room for only one of the two.
        if rect.width() > 2.0 * clearance + count_label.width() + 40.0 {
            caption(ui, rect, x, text, Ink::Pink);
        }
    }
    let stroke = (2.5, theme::colour(ui, Ink::Text));
    ui.painter().vline(cursor, across_tracks, stroke);
    if said.is_empty() {
        said.push(HELP.to_owned());
    }
    response.on_hover_text_at_pointer(said.join("\n"));
}

/// Writes `text` at the bottom of `rect`, as near to `x` as it fits.
fn caption(ui: &Ui, rect: Rect, x: f32, text: String, ink: Ink) -> Rect {
    let half = text.len() as f32 * LETTER_WIDTH / 2.0;
    let x = x.min(rect.right() - half).max(rect.left() + half);
    let at = pos2(x, rect.bottom());
    let font = FontId::monospace(11.0);
    let colour = theme::colour(ui, ink);
    ui.painter()
        .text(at, Align2::CENTER_BOTTOM, text, font, colour)
}

/// Paints one side, and describes its marks near `pointer`.
fn paint_track(ui: &Ui, side: Side, axis: Axis, track: Rect, pointer: Option<f32>) -> Vec<String> {
    let run = side.run();
    let painter = ui.painter();
    painter.rect_filled(track, 3.0, ui.visuals().extreme_bg_color);
    let played = track.with_max_x(axis.x(run.len()));
    painter.rect_filled(played, 3.0, ui.visuals().widgets.inactive.bg_fill);
    let bar = track.bottom() - track.height() * 0.3..=track.bottom();
    let stroke = (1.2, theme::colour(ui, Ink::Green));
    for tick in axis.thinned(&side.highlights.pickups, 2.0) {
        painter.vline(axis.x(tick), bar.clone(), stroke);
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
    for tick in axis.thinned(&side.highlights.events, REACH) {
        let event = run.ticks().get(tick).and_then(|tick| tick.event.as_ref());
        mark(tick, Glyph::Triangle, Ink::Orange, &|| {
            event.map_or("", Event::word).to_owned()
        });
    }
    for (_, tick, player) in run.seatings().filter(|(_, tick, _)| *tick > 0) {
        mark(tick, Glyph::Diamond, Ink::Sky, &|| player.caption());
    }
    for (tick, poke) in run.pokes().dedup_by(|a, b| a.0 == b.0) {
        mark(tick, Glyph::Frame, Ink::Yellow, &|| poke.to_string());
    }
    if run.is_over() {
        let (result, is_win) = result_of(run);
        let (glyph, ink) = if is_win {
            (Glyph::Ring, Ink::Green)
        } else {
            (Glyph::Cross, Ink::Red)
        };
        mark(run.len(), glyph, ink, &|| result.to_owned());
    }
    said
}
