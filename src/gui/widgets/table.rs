//! A table of the lab's.

use egui::{Align, Grid, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::{controls, theme};
use crate::lab::Table;
use crate::model::text::shortened;
use crate::scene::Ink;

/// A longer table is for the report.
const MOST_LINES: usize = 300;

/// With a `selection`, rows can be clicked, and this returns the index of the one that was.
pub fn table(ui: &mut Ui, table: &Table, selection: Option<Option<usize>>) -> Option<usize> {
    let mut clicked = None;
    let grid = Grid::new(&table.name)
        .striped(true)
        .spacing([16.0, 2.0])
        .min_col_width(20.0);
    ScrollArea::horizontal()
        .id_salt(&table.name)
        .show(ui, |ui| {
            grid.show(ui, |ui| {
                cells(ui, &table.header, table.text_columns, RichText::weak);
                for (index, line) in table.rows.iter().take(MOST_LINES).enumerate() {
                    let rect = cells(ui, line, table.text_columns, |text| text);
                    if let Some(selected) = selection
                        && select(ui, rect, index, selected == Some(index))
                    {
                        clicked = Some(index);
                    }
                }
            });
        });
    let lines = table.rows.len();
    if lines > MOST_LINES {
        let note = format!("These are the first {MOST_LINES} lines. The report has all {lines}.");
        controls::aside(ui, &note);
    }
    for note in &table.notes {
        controls::aside(ui, note);
    }
    clicked
}

/// Shows one line, and returns the rectangle that it covers.
fn cells(
    ui: &mut Ui,
    line: &[String],
    text_columns: usize,
    style: fn(RichText) -> RichText,
) -> Rect {
    let mut covered = Rect::NOTHING;
    for (column, cell) in line.iter().enumerate() {
        let layout = if column < text_columns {
            Layout::left_to_right(Align::Center)
        } else {
            Layout::right_to_left(Align::Center)
        };
        let text = style(RichText::new(shortened(cell, 40)));
        covered |= ui.with_layout(layout, |ui| ui.label(text)).inner.rect;
    }
    ui.end_row();
    covered.expand2(vec2(0.0, 2.0))
}

fn select(ui: &Ui, rect: Rect, index: usize, is_selected: bool) -> bool {
    let response = ui.interact(rect, ui.id().with(index), Sense::click());
    controls::name_area(&response, &format!("Line {}", index + 1));
    if response.hovered() || is_selected {
        let wash = theme::wash(ui, Ink::Sky, 0.2);
        ui.painter().rect_filled(rect, 2.0, wash);
    }
    response.on_hover_text("Click to watch its games").clicked()
}
