//! The search in the right panel: its frontier as a table, or its tree.

use std::sync::{Arc, Weak};

use bevy::prelude::Resource;
use egui::{Align2, CursorIcon, FontId, ScrollArea, Sense, Ui, vec2};

use crate::gui::widgets::{self, Canvas, theme};
use crate::model::text::grouped;
use crate::run::Inspection;
use crate::scene::{Ink, Point};
use crate::search::record::{NodeId, Record};
use crate::search::views::{self, FrontierTable, TreeDrawing};

const MOST_ROWS: usize = 500;
const ROW_HEIGHT: f32 = 19.0;
const DETAIL_HEIGHT: f32 = 16.0;

/// The size of the tree's text, in points.
const TREE_TEXT: f32 = 12.5;

/// The panel's state, which is rebuilt whenever the search or its step changes.
#[derive(Resource, Default)]
pub struct SearchPanel {
    record: Weak<Record>,
    step: u32,
    table: Option<FrontierTable>,
    /// The node down to which the user has unfolded the tree.
    unfolded: Option<NodeId>,
    /// The node under the pointer. It is taken on every frame, so a hidden panel points at nothing.
    pub pointed: Option<NodeId>,
}

impl SearchPanel {
    pub fn ui(&mut self, ui: &mut Ui, inspection: &Inspection) {
        let record = &inspection.record;
        let step = inspection.at();
        if self.record.as_ptr() != Arc::as_ptr(record) || self.step != step {
            let table = FrontierTable::new(record, step, MOST_ROWS);
            *self = Self {
                record: Arc::downgrade(record),
                step,
                table,
                ..Self::default()
            };
        }
        if record.is_capped {
            widgets::alert(ui, views::CAPPED, Ink::Orange);
        }
        self.pointed = match &self.table {
            // The table's order is the answer to the question.
            Some(_) if inspection.focus.exercise.is_some() => None,
            Some(table) => frontier_ui(ui, table),
            None => self.tree_ui(ui, record),
        };
    }

    /// Returns the node under the pointer.
    fn tree_ui(&mut self, ui: &mut Ui, record: &Record) -> Option<NodeId> {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
        widgets::name_area(&response, "Search tree");
        let room = Point::new(rect.width(), rect.height()) * TREE_TEXT.recip();
        let drawing = TreeDrawing::new(record, self.step, self.unfolded, room);
        let canvas = Canvas {
            origin: rect.min,
            scale: TREE_TEXT,
        };
        let painter = ui.painter_at(rect);
        for mark in &drawing.marks {
            canvas.paint(ui, &painter, mark);
        }
        let pointer = widgets::pointer_on(&response)?;
        let mut nodes = drawing.nodes.iter();
        let &(node, ..) = nodes
            .find(|&&(_, centre, size)| canvas.rect(centre, size).expand(3.0).contains(pointer))?;
        if response.clicked() {
            self.unfolded = Some(drawing.after_click(record, node));
        }
        let hint = format!(
            "{}\nClick to fold or unfold it.",
            views::describe(record, node, self.step)
        );
        response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text_at_pointer(hint);
        Some(node)
    }
}

/// Returns the node under the pointer.
fn frontier_ui(ui: &mut Ui, table: &FrontierTable) -> Option<NodeId> {
    widgets::aside(ui, &table.summary);
    ui.spacing_mut().item_spacing.y = 0.0;
    row_ui(ui, &table.header, Ink::Muted);
    let mut pointed = None;
    let height = if table.details.is_empty() {
        ROW_HEIGHT
    } else {
        ROW_HEIGHT + DETAIL_HEIGHT
    };
    let count = table.rows.len() + usize::from(table.rest > 0);
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, height, count, |ui, shown| {
            for index in shown {
                let Some((node, cells)) = table.rows.get(index) else {
                    ui.weak(format!("and {} more", grouped(table.rest as u64)));
                    continue;
                };
                let mut row = row_ui(ui, cells, if index == 0 { Ink::Orange } else { Ink::Text });
                if let Some(detail) = table.details.get(index) {
                    row |= detail_ui(ui, detail);
                }
                if row.hovered() {
                    ui.painter()
                        .rect_filled(row.rect, 3.0, theme::wash(ui, Ink::Pink, 0.2));
                    pointed = Some(*node);
                }
            }
        });
    pointed
}

/// The rest of a row's state, under it.
fn detail_ui(ui: &mut Ui, detail: &str) -> egui::Response {
    let size = vec2(ui.available_width(), DETAIL_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let at = rect.left_top() + vec2(14.0, 0.0);
    let (font, colour) = (FontId::proportional(12.0), theme::colour(ui, Ink::Muted));
    let painter = ui.painter_at(rect);
    painter.text(at, Align2::LEFT_TOP, detail, font, colour);
    widgets::name_area(&response, detail);
    response.on_hover_text(detail)
}

fn row_ui(ui: &mut Ui, cells: &[impl AsRef<str>], ink: Ink) -> egui::Response {
    const NAME_WIDTH: f32 = 116.0;
    const NUMBER_WIDTH: f32 = 52.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (font, colour) = (FontId::monospace(13.0), theme::colour(ui, ink));
    let cells = Vec::from_iter(cells.iter().map(AsRef::as_ref));
    for (column, cell) in cells.iter().enumerate() {
        let right = NAME_WIDTH + NUMBER_WIDTH * column as f32;
        let (x, align) = match column {
            0 => (2.0, Align2::LEFT_CENTER),
            _ => (right, Align2::RIGHT_CENTER),
        };
        let at = rect.left_center() + vec2(x, 0.0);
        ui.painter().text(at, align, cell, font.clone(), colour);
    }
    widgets::name_area(&response, &cells.join(" "));
    response
}
