//! The right panel: why this move. It shows any agent's trace and knows no game.

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Align2, FontId, Frame, Panel, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::{diagram, plot};
use crate::agent::Trace;
use crate::gui::playback::{Playback, Side};
use crate::gui::root_ui::RootUi;
use crate::gui::widgets::{self, theme};
use crate::model::text::{brief, grouped, shortened};
use crate::run::{Answer, Decision, GameKind};
use crate::scene::Ink;

pub fn show(mut root: ResMut<RootUi>, playback: Res<Playback>, mut commands: Commands) {
    if theme::is_narrow(root.get()) {
        return;
    }
    let panel = Panel::right("why")
        .resizable(false)
        .exact_size(theme::SIDE_PANEL_WIDTH);
    panel.show(root.get(), |ui| {
        // The plot is pinned, so that it holds still while the explanation above it changes length.
        let pinned = Panel::bottom("plot")
            .frame(Frame::NONE)
            .show_separator_line(false)
            .resizable(false);
        pinned.show(ui, |ui| plot::ui(ui, &playback, &mut commands));
        match playback.side_name(playback.focus()) {
            Some(name) => widgets::section(ui, &format!("Why this move · side {name}")),
            None => widgets::section(ui, "Why this move"),
        }
        let side = playback.focused();
        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.show(ui, |ui| explain(ui, side, playback.decision(side)));
    });
}

fn explain(ui: &mut Ui, side: &Side, decision: Option<&Decision>) {
    let game = &side.run.setup().game;
    let answer =
        decision.and_then(|decision| Some((decision.tick, decision.answer.as_ref().ok()?)));
    ui.horizontal(|ui| headline(ui, side, answer));
    let foreseen = decision.and_then(|decision| decision.answer.as_ref().err());
    if let Some(failure) = side.run.failure().filter(|_| side.has_ended()).or(foreseen) {
        let text = format!("At tick {}, {failure}", side.position.tick());
        widgets::alert(ui, &text, Ink::Red);
    }
    let Some((tick, answer)) = answer else { return };
    if let Some(played) = side.run.ticks().get(tick)
        && played.action != answer.action
    {
        let name = game.action_name(played.action);
        let text = format!("The recording plays {name}. This is what the agent would do today.");
        widgets::alert(ui, &text, Ink::Orange);
    }
    for warning in &answer.report.warnings {
        widgets::alert(ui, warning, Ink::Orange);
    }
    if let Some(trace) = &answer.report.trace {
        ui.spacing_mut().item_spacing.y = 3.0;
        show_values(ui, game, answer.action, trace);
        show_terms(ui, &trace.terms);
        show_rest(ui, trace);
    }
}

fn headline(ui: &mut Ui, side: &Side, answer: Option<(usize, &Answer)>) {
    if let Some(notice) = side.thinking_notice() {
        ui.spinner();
        ui.label(theme::inked(ui, notice, Ink::Orange));
    } else if let Some((tick, answer)) = answer {
        let name = side.run.setup().game.action_name(answer.action);
        ui.label(RichText::new(name).heading().strong());
        ui.weak(format!("tick {tick}, {} states", grouped(answer.states)));
    } else if side.has_ended() {
        ui.label("The game is over.");
    } else if side.is_persons_move() {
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
    let least = finite.clone().fold(f64::INFINITY, f64::min);
    let most = finite.fold(f64::NEG_INFINITY, f64::max);
    // Values often differ only in their last digit, so bars show where each lies among them.
    let length = |value: f64| {
        if most > least {
            (0.15 + 0.85 * (value - least) / (most - least)).clamp(0.0, 1.0)
        } else {
            0.6
        }
    };
    for entry in &trace.values {
        let figure = entry
            .label
            .clone()
            .or(entry.value.map(brief))
            .unwrap_or_default();
        let is_played = entry.action == played;
        let sign = if is_played { "▶" } else { " " };
        let ink = if is_played { Ink::Green } else { Ink::Muted };
        let name = format!("{sign} {}", game.action_name(entry.action));
        bar(ui, &name, &figure, entry.value.map_or(0.0, length), ink);
    }
}

fn show_terms(ui: &mut Ui, terms: &[(String, f64)]) {
    if terms.is_empty() {
        return;
    }
    widgets::section(ui, "Terms at the best line's end");
    let whole: f64 = terms.iter().map(|(_, value)| value.abs()).sum();
    for (term, value) in terms {
        let share = if whole > 0.0 {
            value.abs() / whole
        } else {
            0.0
        };
        let figure = format!("{} {:>3.0}%", brief(*value), share * 100.0);
        bar(ui, term, &figure, share, Ink::Blue);
    }
}

fn show_rest(ui: &mut Ui, trace: &Trace) {
    if let Some(machine) = &trace.diagram {
        widgets::section(ui, "State");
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
}

/// A line with `name` on the left and `figure` on the right, over a bar of `length` from 0 to 1.
fn bar(ui: &mut Ui, name: &str, figure: &str, length: f64, ink: Ink) {
    const LETTER_WIDTH: f32 = 7.25;
    const SHORTEST_NAME: usize = 9;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
    let filled = Rect::from_min_size(rect.min, vec2(rect.width() * length as f32, rect.height()));
    ui.painter()
        .rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    ui.painter()
        .rect_filled(filled, 3.0, theme::wash(ui, ink, 0.38));
    let room = ((rect.width() - 16.0) / LETTER_WIDTH) as usize;
    let short_figure = shortened(
        figure,
        room.saturating_sub(name.chars().count().min(SHORTEST_NAME)),
    );
    let short_name = shortened(name, room.saturating_sub(short_figure.chars().count()));
    for (align, text) in [
        (Align2::LEFT_CENTER, short_name),
        (Align2::RIGHT_CENTER, short_figure),
    ] {
        let at = align.pos_in_rect(&rect.shrink2(vec2(4.0, 0.0)));
        ui.painter().text(
            at,
            align,
            text,
            FontId::monospace(12.0),
            ui.visuals().text_color(),
        );
    }
    response.on_hover_text(format!("{}: {figure}", name.trim()));
}
