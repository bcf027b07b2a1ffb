//! Why this move. It shows any agent's trace and knows no game.

use egui::{Align2, FontId, Label, Rect, RichText, Sense, Ui, vec2};

use super::diagram;
use crate::agent::Trace;
use crate::gui::playback::Side;
use crate::gui::widgets::{self, theme};
use crate::model::text::{brief, counted, grouped, shortened_pair};
use crate::run::{Answer, Decision, GameKind};
use crate::scene::Ink;

pub fn explain(ui: &mut Ui, side: Side, decision: Option<&Decision>) {
    let game = &side.run().setup().game;
    let answer =
        decision.and_then(|decision| Some((decision.tick, decision.answer.as_ref().ok()?)));
    ui.horizontal(|ui| headline(ui, side, answer));
    let foreseen = decision.and_then(|decision| decision.answer.as_ref().err());
    let happened = side.run().failure().filter(|_| side.has_ended());
    if let Some(failure) = happened.or(foreseen) {
        let text = format!("At tick {}, {failure}", side.position().tick());
        widgets::alert(ui, &text, Ink::Red);
    }
    let Some((tick, answer)) = answer else { return };
    if let Some(played) = side.run().ticks().get(tick)
        && played.action != answer.action
    {
        let name = game.action_name(played.action);
        let text = format!("The recording plays {name}. This is what the agent would do today.");
        widgets::alert(ui, &text, Ink::Orange);
    }
    warnings(ui, decision);
    if let Some(trace) = &answer.report.trace {
        ui.spacing_mut().item_spacing.y = 3.0;
        show_values(ui, game, answer.action, trace);
        show_terms(ui, &trace.terms);
        show_rest(ui, trace);
    }
}

pub fn warnings(ui: &mut Ui, decision: Option<&Decision>) {
    if let Some(Ok(answer)) = decision.map(|decision| &decision.answer) {
        for warning in &answer.report.warnings {
            widgets::alert(ui, warning, Ink::Orange);
        }
    }
}

fn headline(ui: &mut Ui, side: Side, answer: Option<(usize, &Answer)>) {
    if let Some(notice) = side.thinking_notice() {
        ui.spinner();
        ui.label(theme::inked(ui, notice, Ink::Orange));
    } else if let Some((tick, answer)) = answer {
        let name = side.run().setup().game.action_name(answer.action);
        ui.label(RichText::new(name).heading().strong());
        let states = counted(grouped(answer.states), "state");
        ui.weak(format!("at tick {tick}, from {states}"));
    } else if side.has_ended() {
        ui.label("The game is over.");
    } else if side.is_humans_move() {
        ui.label("Your move.");
    } else if side.has_thought() {
        ui.weak("No agent to ask here.");
    } else {
        ui.weak("Thinking…");
    }
}

fn show_values(ui: &mut Ui, game: &GameKind, played: char, trace: &Trace) {
    if trace.values.is_empty() {
        return;
    }
    widgets::aside(ui, &trace.values_caption);
    let values = trace.values.iter().filter_map(|entry| entry.value);
    let finite = values.filter(|value| value.is_finite());
    let least = finite.clone().fold(0.0, f64::min);
    let most = finite.fold(0.0, f64::max);
    // Bars begin at zero, so that a small difference looks small.
    let place = |value: f64| {
        if most > least {
            ((value - least) / (most - least)).clamp(0.0, 1.0)
        } else {
            0.0
        }
    };
    for entry in &trace.values {
        let is_played = entry.action == played;
        let sign = if is_played { "▶" } else { " " };
        let ink = if is_played { Ink::Green } else { Ink::Muted };
        let name = format!("{sign} {}", game.action_name(entry.action));
        let ends = [place(0.0), place(entry.value.unwrap_or(0.0))];
        bar(ui, &name, &entry.figure(), ends, ink);
    }
}

fn show_terms(ui: &mut Ui, terms: &[(String, f64)]) {
    if terms.is_empty() {
        return;
    }
    widgets::section(ui, "What makes up the estimate");
    let whole: f64 = terms.iter().map(|(_, value)| value.abs()).sum();
    for (term, value) in terms {
        let share = if whole > 0.0 {
            value.abs() / whole
        } else {
            0.0
        };
        let figure = format!("{} {:>3.0}%", brief(*value), share * 100.0);
        bar(ui, term, &figure, [0.0, share], Ink::Blue);
    }
}

fn show_rest(ui: &mut Ui, trace: &Trace) {
    if let Some(machine) = &trace.diagram {
        widgets::section(ui, "What it is doing");
        diagram::ui(ui, machine);
    }
    ui.add_space(4.0);
    for (name, value) in &trace.figures {
        let line = egui::Sides::new().height(14.0).shrink_left().truncate();
        let name = RichText::new(name).small().weak();
        line.show(ui, |ui| ui.label(name), |ui| ui.monospace(value));
    }
    for note in &trace.notes {
        widgets::aside(ui, note);
    }
    if !trace.printed.is_empty() {
        widgets::section(ui, "What it printed");
        ui.add(Label::new(RichText::new(&trace.printed).monospace()).wrap());
    }
}

/// A line with `name` on the left and `figure` on the right, over a bar between two
/// `ends` from 0 to 1.
fn bar(ui: &mut Ui, name: &str, figure: &str, ends: [f64; 2], ink: Ink) {
    const LETTER_WIDTH: f32 = 7.25;
    const SHORTEST_NAME: usize = 9;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
    let [from, to] = ends.map(|end| rect.left() + rect.width() * end as f32);
    let filled = Rect::from_x_y_ranges(from.min(to)..=from.max(to), rect.y_range());
    ui.painter()
        .rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    ui.painter()
        .rect_filled(filled, 3.0, theme::wash(ui, ink, 0.38));
    let room = ((rect.width() - 16.0) / LETTER_WIDTH) as usize;
    let [short_name, short_figure] = shortened_pair([name, figure], room, SHORTEST_NAME);
    for (align, text) in [
        (Align2::LEFT_CENTER, short_name),
        (Align2::RIGHT_CENTER, short_figure),
    ] {
        let at = align.pos_in_rect(&rect.shrink2(vec2(4.0, 0.0)));
        let (font, colour) = (FontId::monospace(12.0), ui.visuals().text_color());
        ui.painter().text(at, align, text, font, colour);
    }
    response.on_hover_text(format!("{}: {figure}", name.trim()));
}
