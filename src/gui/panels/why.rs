//! The right panel: why this move. It shows any agent's trace and knows no game.

use std::time::Duration;

use egui::{Align2, FontId, Rect, RichText, Sense, Ui, vec2};

use super::{Studio, diagram, lane_name, plot, theme};
use crate::agent::Trace;
use crate::gui::session::{Lane, Session};
use crate::model::text::{brief, grouped, shortened};
use crate::run::{Answer, GameKind};
use crate::scene::Ink;

/// A quicker decision would only make the notice flicker.
const NOTICEABLE: Duration = Duration::from_millis(150);

/// What to say while a decision takes long.
pub fn thinking_notice(session: &Session) -> Option<String> {
    let (_, states) = session.thinking().filter(|(age, _)| *age > NOTICEABLE)?;
    Some(format!("Thinking… {} states", grouped(states)))
}

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let focused = studio.focused();
    // The plot is pinned, so that it holds still while the explanation above it changes length.
    let pinned = egui::Panel::bottom("plot")
        .frame(egui::Frame::NONE)
        .show_separator_line(false)
        .resizable(false);
    pinned.show(ui, |ui| plot::show(&mut studio.session, focused, ui));
    let (session, lane) = (&studio.session, studio.lane());
    let side = if session.lanes().len() > 1 {
        format!(" · side {}", lane_name(focused))
    } else {
        String::new()
    };
    theme::section(ui, &format!("Why this move{side}"));
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| explain(session, lane, ui));
}

fn explain(session: &Session, lane: &Lane, ui: &mut Ui) {
    let game = &session.setup().game;
    let answer = session
        .decision(lane)
        .and_then(|decision| Some((decision.tick, decision.answer.as_ref().ok()?)));
    ui.horizontal(|ui| match (thinking_notice(session), answer) {
        (Some(notice), _) => {
            ui.spinner();
            ui.label(theme::inked(ui, notice, Ink::Orange));
        }
        (_, Some((tick, answer))) => {
            ui.label(
                RichText::new(game.action_name(answer.action))
                    .heading()
                    .strong(),
            );
            ui.label(
                RichText::new(format!("tick {tick}, {} states", grouped(answer.states))).weak(),
            );
        }
        (_, None) if lane.has_ended() => _ = ui.label("The game is over."),
        (_, None) if lane.mover().is_some_and(|mover| mover.is_human()) => {
            _ = ui.label("Your move.")
        }
        (_, None) if session.thinking().is_some() => _ = ui.weak("Thinking…"),
        (_, None) => _ = ui.weak("No agent to ask here."),
    });
    let foreseen = session
        .decision(lane)
        .and_then(|decision| decision.answer.as_ref().err());
    if let Some(failure) = lane.run.failure().filter(|_| lane.has_ended()).or(foreseen) {
        theme::alert(
            ui,
            &format!("At tick {}, {failure}", lane.position.tick()),
            Ink::Red,
        );
    }
    let Some((tick, answer)) = answer else { return };
    if let Some(played) = lane
        .run
        .ticks()
        .get(tick)
        .filter(|played| played.action != answer.action)
    {
        let text = format!(
            "The recording plays {}. This is what the agent would do today.",
            game.action_name(played.action)
        );
        theme::alert(ui, &text, Ink::Orange);
    }
    answer
        .report
        .warnings
        .iter()
        .for_each(|warning| theme::alert(ui, warning, Ink::Orange));
    if let Some(trace) = &answer.report.trace {
        show_trace(game, answer, trace, ui);
    }
}

fn show_trace(game: &GameKind, answer: &Answer, trace: &Trace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if !trace.values.is_empty() {
        theme::aside(ui, &trace.values_caption);
        let finite = || {
            trace
                .values
                .iter()
                .filter_map(|entry| entry.value)
                .filter(|value| value.is_finite())
        };
        let (least, most) = (
            finite().fold(f64::INFINITY, f64::min),
            finite().fold(f64::NEG_INFINITY, f64::max),
        );
        // Values often differ only in their last digit, so bars show where each lies among them.
        let length = |value: f64| {
            if most > least {
                (0.15 + 0.85 * (value - least) / (most - least)).clamp(0.0, 1.0)
            } else {
                0.6
            }
        };
        for entry in &trace.values {
            let text = entry
                .label
                .clone()
                .or(entry.value.map(brief))
                .unwrap_or_default();
            let is_played = entry.action == answer.action;
            let name = format!(
                "{} {}",
                if is_played { "▶" } else { " " },
                game.action_name(entry.action)
            );
            bar(
                ui,
                &name,
                &text,
                entry.value.map_or(0.0, length),
                if is_played { Ink::Green } else { Ink::Muted },
            );
        }
    }
    if !trace.terms.is_empty() {
        theme::section(ui, "Terms at the best line's end");
        let whole: f64 = trace.terms.iter().map(|(_, value)| value.abs()).sum();
        for (term, value) in &trace.terms {
            let share = if whole > 0.0 {
                value.abs() / whole
            } else {
                0.0
            };
            bar(
                ui,
                term,
                &format!("{} {:>3.0}%", brief(*value), share * 100.0),
                share,
                Ink::Blue,
            );
        }
    }
    if let Some(machine) = &trace.diagram {
        theme::section(ui, "State");
        diagram::show(machine, ui);
    }
    ui.add_space(4.0);
    for (name, value) in &trace.figures {
        egui::Sides::new()
            .height(14.0)
            .shrink_left()
            .truncate()
            .show(
                ui,
                |ui| ui.label(RichText::new(name).small().weak()),
                |ui| ui.monospace(value),
            );
    }
    trace.notes.iter().for_each(|note| theme::aside(ui, note));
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
