//! An agent's state machine, with the way into its present state and the ways out of it.

use egui::{Align2, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::agent::Diagram;
use crate::gui::widgets::{self, theme};
use crate::scene::Ink;

const ROW_HEIGHT: f32 = 32.0;
const BOX_HEIGHT: f32 = 19.0;
const GAP_BETWEEN_COLUMNS: f32 = 26.0;

pub fn ui(ui: &mut Ui, diagram: &Diagram) {
    let rows = diagram
        .states
        .iter()
        .map(|state| state.2)
        .max()
        .unwrap_or(0);
    let height = f32::from(rows) * ROW_HEIGHT + BOX_HEIGHT;
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let size = vec2((area.width() - GAP_BETWEEN_COLUMNS) / 2.0, BOX_HEIGHT);
    let place = |state: usize| {
        let (_, column, row) = diagram.states[state];
        let x = f32::from(column) * (size.x + GAP_BETWEEN_COLUMNS);
        let y = f32::from(row) * ROW_HEIGHT;
        Rect::from_min_size(area.min + vec2(x, y), size)
    };
    let lit = theme::colour(ui, Ink::Green);
    let dim = theme::wash(ui, Ink::Muted, 0.7);
    // Only the arrows out of the current state are drawn, since all of them would be unreadable.
    for &(from, to) in &diagram.transitions {
        if from == diagram.current {
            arrow(ui, place(from), place(to), Stroke::new(1.0, dim));
        }
    }
    if let Some((from, to, _)) = diagram.taken.last() {
        arrow(ui, place(*from), place(*to), Stroke::new(2.0, lit));
    }
    for (index, (name, ..)) in diagram.states.iter().enumerate() {
        let (fill, rim, ink) = if index == diagram.current {
            (lit, lit, Ink::Ground)
        } else {
            (ui.visuals().extreme_bg_color, dim, Ink::Text)
        };
        let (painter, rect) = (ui.painter(), place(index));
        painter.rect(rect, 9.0, fill, (1.0, rim), StrokeKind::Inside);
        let (font, colour) = (FontId::proportional(11.5), theme::colour(ui, ink));
        painter.text(rect.center(), Align2::CENTER_CENTER, name, font, colour);
    }
    if let Some((from, to, why)) = diagram.taken.last() {
        let (from, to) = (&diagram.states[*from].0, &diagram.states[*to].0);
        widgets::aside(ui, &format!("{from} → {to}: {why}"));
    }
}

fn arrow(ui: &Ui, from: Rect, to: Rect, stroke: Stroke) {
    let across = to.center().x - from.center().x;
    let down = to.center().y - from.center().y;
    // Each arrow is shifted sideways, so that two opposite arrows do not overlap.
    let aside = (to.center() - from.center()).normalized().rot90() * 3.0;
    let edge = |rect: Rect, side: Vec2| rect.center() + side * rect.size() / 2.0;
    let points: Vec<Pos2> = if across.abs() > 1.0 {
        let side = vec2(across.signum(), 0.0);
        vec![edge(from, side) + aside, edge(to, -side) + aside]
    } else if down.abs() < ROW_HEIGHT * 1.5 {
        let side = vec2(0.0, down.signum());
        vec![
            edge(from, side) + aside * 2.0,
            edge(to, -side) + aside * 2.0,
        ]
    } else {
        // Around the boxes in between, through the gap between the columns.
        let side = vec2((ui.min_rect().center().x - from.center().x).signum(), 0.0);
        let bend = side * (6.0 + 2.0 * down.signum());
        vec![
            edge(from, side),
            edge(from, side) + bend,
            edge(to, side) + bend,
            edge(to, side),
        ]
    };
    let [.., before, tip] = points[..] else {
        return;
    };
    let back = (before - tip).normalized() * 5.5;
    let head = vec![
        tip,
        tip + back + back.rot90() * 0.55,
        tip + back - back.rot90() * 0.55,
    ];
    ui.painter().line(points, stroke);
    let head = egui::Shape::convex_polygon(head, stroke.color, Stroke::NONE);
    ui.painter().add(head);
}
