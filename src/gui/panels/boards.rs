//! The centre of the window: each side's status line and board, with the marks above its sprites.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Query, Res, ResMut};
use egui::{CentralPanel, Frame, Label, Pos2, Rect, Response, RichText, Sense, Ui, UiBuilder};
use itertools::Itertools;

use super::hotspots::Hotspots;
use crate::gui::camera::Camera;
use crate::gui::command::Command;
use crate::gui::effects::Leaving;
use crate::gui::playback::{Playback, Side};
use crate::gui::preferences::Preferences;
use crate::gui::root_ui::RootUi;
use crate::gui::widgets::Canvas;
use crate::scene::{Mark, Point};

/// In less room than this, the status line's figures take two lines.
const WIDTH_OF_ALL_FIGURES: f32 = 560.0;

pub fn show(
    mut root: ResMut<RootUi>,
    mut camera: ResMut<Camera>,
    mut hotspots: ResMut<Hotspots>,
    playback: Res<Playback>,
    marks: Marks,
    mut commands: Commands,
) {
    CentralPanel::default()
        .frame(Frame::NONE)
        .show(root.get(), |ui| {
            let sides = playback.sides();
            let size = playback.setup().start.picture().size();
            let rooms = rooms(ui.available_rect_before_wrap(), sides.len(), size);
            let mut placements = Vec::new();
            for (index, side) in sides.iter().enumerate() {
                let ui = &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(rooms[index]));
                show_status(ui, &playback, index);
                let ui =
                    &mut ui.new_child(UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
                let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
                let Some(board) = side.board() else { continue };
                placements.push((board, camera.place(ui, &response, size)));
                let Some(placement) = camera.placement(board) else {
                    continue;
                };
                let canvas = placement.canvas(ui);
                // Hints would flicker while the marks change on every tick.
                let pointer = response.hover_pos().filter(|_| !playback.is_busy());
                let mut hints = marks.paint(ui, canvas, side, pointer);
                if response.clicked() {
                    commands.trigger(Command::Focus(index));
                }
                let hint = hotspots.ui(ui, &response, canvas, (index, side), &mut commands);
                camera.offer_fit(ui, &response, hint.is_none());
                hints.extend(hint);
                show_hints(ui, &response, &hints);
            }
            camera.set_placements(ui, placements);
        });
}

/// The room of each side. Two go one above the other if their boards are larger so.
fn rooms(room: Rect, sides: usize, board: Point) -> Vec<Rect> {
    const STATUS_HEIGHT: f32 = 50.0;
    let room = room.with_min_y(room.top() + 4.0);
    if sides == 1 {
        return vec![room];
    }
    let scale =
        |half: Rect| (half.width() / board.x).min((half.height() - STATUS_HEIGHT) / board.y);
    let (left, right) = room.split_left_right_at_fraction(0.5);
    let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
    if scale(top) > scale(left) {
        vec![top, bottom]
    } else {
        vec![left, right]
    }
}

fn show_status(ui: &mut Ui, playback: &Playback, index: usize) {
    const HELP: &str =
        "Tick, score, what remains, states evaluated so far, and the last decision's thinking time";
    let side = &playback.sides()[index];
    let caption = playback.about_side(index, &side.run.caption(side.position.tick()));
    let time = format!("{:.1} ms", side.thinking_time.as_secs_f64() * 1000.0);
    let mut figures = side.run.figures(&side.position).to_vec();
    // A presentation hides the panel that also says this.
    figures.push(side.thinking_notice().unwrap_or(time));
    let per_line = if ui.available_width() < WIDTH_OF_ALL_FIGURES {
        3
    } else {
        figures.len()
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.vertical_centered(|ui| {
        ui.add(Label::new(RichText::new(caption).strong()).truncate());
        for line in figures.chunks(per_line) {
            let text = RichText::new(line.join(" · ")).monospace().weak();
            ui.add(Label::new(text).truncate()).on_hover_text(HELP);
        }
    });
}

fn show_hints(ui: &Ui, response: &Response, hints: &[String]) {
    if hints.is_empty() {
        return;
    }
    let anchor = egui::PopupAnchor::Pointer;
    let tooltip = egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, anchor);
    tooltip.gap(14.0).show(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(hints.iter().unique().join("\n"));
    });
}

/// Everything that is drawn above the sprites.
#[derive(SystemParam)]
pub struct Marks<'w, 's> {
    playback: Res<'w, Playback>,
    preferences: Res<'w, Preferences>,
    effects: Query<'w, 's, &'static Leaving>,
}

impl Marks<'_, '_> {
    /// Gives the hints of the marks under `pointer`.
    fn paint(&self, ui: &Ui, canvas: Canvas, side: &Side, pointer: Option<Pos2>) -> Vec<String> {
        let picture = side.position.picture();
        let board = canvas.rect(picture.size() * 0.5, picture.size());
        let painter = ui.painter_at(ui.max_rect().intersect(board));
        let step = self.playback.step_shown(side);
        let mut hints = Vec::new();
        let mut paint = |marks: &[Mark]| {
            for mark in marks.iter().filter(|mark| mark.steps.contains(&step)) {
                canvas.paint(ui, &painter, mark);
                if let (Some(hint), Some(pointer)) = (&mark.hint, pointer)
                    && canvas.touches(mark, pointer)
                {
                    hints.push(hint.clone());
                }
            }
        };

        paint(&picture.marks());
        // Once the game is over, the last plan is history and would only clutter the result.
        let is_over = side.has_ended() && self.playback.motion(side) >= 1.0;
        let trace = self.playback.trace(side).filter(|_| !is_over);
        let traced = trace.into_iter().flat_map(|trace| &trace.overlays);
        for overlay in picture.overlays().iter().chain(traced) {
            if self.preferences.shows(overlay) {
                paint(&overlay.marks);
            }
        }
        for leaving in &self.effects {
            if Some(leaving.board) == side.board() {
                paint(&leaving.sparks());
                ui.request_repaint();
            }
        }
        if is_over && let Some(banner) = side.run.banner(&side.position) {
            paint(&banner);
        }
        hints
    }
}
