//! The centre of the window: each lane's status line and board, with the marks above its sprites.

mod camera;
mod clicks;

use egui::{Frame, Panel, Rect, RichText, Sense, Ui, UiBuilder};
use itertools::Itertools;

use self::camera::Camera;
pub use self::camera::Placement;
use super::legend::Legend;
use super::marks::Canvas;
use super::{Studio, lane_name, theme, why};
use crate::gui::session::{Lane, Session};
use crate::scene::{Ink, Mark, Overlay, Point};

/// In less room than this, the status line's figures take two lines.
const WIDTH_OF_ALL_FIGURES: f32 = 560.0;

#[derive(Default)]
pub struct Stage {
    /// The sparks of leaving pieces, by the id of their lane.
    pub sparks: Vec<(u64, Vec<Mark>)>,
    /// Where each lane's board is to be drawn, by the lane's id.
    placements: Vec<(u64, Placement)>,
    camera: Camera,
    legend: Legend,
    retyping: Option<clicks::Retyping>,
}

impl Stage {
    pub fn placement(&self, lane: u64) -> Option<Placement> {
        self.placements
            .iter()
            .find(|(id, _)| *id == lane)
            .map(|(_, placement)| *placement)
    }

    pub(super) fn hide(&mut self) {
        self.placements.clear();
    }
}

pub(super) fn show(studio: &mut Studio, ui: &mut Ui) {
    let strip = Frame::NONE
        .fill(theme::colour(ui, Ink::Ground))
        .inner_margin(egui::Margin::symmetric(10, 4));
    let strip = |panel: Panel| panel.frame(strip).show_separator_line(false);
    if let Some(lesson) = studio.session.lesson {
        strip(Panel::top("lesson")).show(ui, |ui| {
            ui.vertical_centered(|ui| ui.label(theme::inked(ui, lesson, Ink::Sky)))
        });
    }
    strip(Panel::bottom("legend")).show(ui, |ui| {
        show_search_replay(&mut studio.session, ui);
        studio.stage.legend.show(&mut studio.preferences, ui);
    });

    let board = studio.session.setup().start.size();
    let mut placements = Vec::new();
    let mut overlays = Vec::new();
    for (index, rect) in rooms(
        ui.available_rect_before_wrap(),
        studio.session.lanes().len(),
        board,
    )
    .into_iter()
    .enumerate()
    {
        let mut ui = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
        // A click on one board may change how many there are.
        if index < studio.session.lanes().len() {
            let lane = &studio.session.lanes()[index];
            let (id, own) = (lane.id, lane.position.overlays());
            show_status(&studio.session, index, &mut ui);
            let mut ui = ui.new_child(UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
            placements.push((id, show_board(studio, index, &own, &mut ui)));
            overlays.extend(own);
        }
    }
    let session = &studio.session;
    let traced = session
        .lanes()
        .iter()
        .filter_map(|lane| session.trace(lane))
        .flat_map(|trace| &trace.overlays);
    studio
        .stage
        .legend
        .note(session, overlays.iter().chain(traced));
    if placements != studio.stage.placements || !studio.stage.sparks.is_empty() {
        // The sprites follow in the next frame.
        ui.request_repaint();
    }
    studio.stage.placements = placements;
}

/// The room of each lane. Two go one above the other if their boards are larger so.
fn rooms(room: Rect, lanes: usize, board: Point) -> Vec<Rect> {
    const STATUS_HEIGHT: f32 = 50.0;
    let room = room.with_min_y(room.top() + 4.0);
    let scale = |(half, _): &(Rect, Rect)| {
        (half.width() / board.x).min((half.height() - STATUS_HEIGHT) / board.y)
    };
    let (beside, stacked) = (
        room.split_left_right_at_fraction(0.5),
        room.split_top_bottom_at_fraction(0.5),
    );
    let (first, second) = if scale(&stacked) > scale(&beside) {
        stacked
    } else {
        beside
    };
    if lanes == 1 {
        vec![room]
    } else {
        vec![first, second]
    }
}

fn show_status(session: &Session, index: usize, ui: &mut Ui) {
    let lane = &session.lanes()[index];
    let side = if session.lanes().len() > 1 {
        format!("{}: ", lane_name(index))
    } else {
        String::new()
    };
    let time = format!("{:.1} ms", lane.thinking_time.as_secs_f64() * 1000.0);
    let mut figures = lane.run.figures(&lane.position).to_vec();
    // A presentation hides the panel that also says this.
    figures.push(why::thinking_notice(session).unwrap_or(time));
    let per_line = if ui.available_width() < WIDTH_OF_ALL_FIGURES {
        3
    } else {
        figures.len()
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.vertical_centered(|ui| {
        ui.add(egui::Label::new(RichText::new(side + &lane.run.caption(lane.position.tick())).strong()).truncate());
        for line in figures.chunks(per_line) {
            let line = egui::Label::new(RichText::new(line.join(" · ")).monospace().weak()).truncate();
            ui.add(line).on_hover_text(
                "Tick, score, what remains, states evaluated so far, and the last decision's thinking time",
            );
        }
    });
}

fn show_search_replay(session: &mut Session, ui: &mut Ui) {
    let steps = session.search_steps();
    if steps == 0 {
        return;
    }
    let mut step = session.search_step().unwrap_or(steps);
    ui.horizontal(|ui| {
        let label = ui.label(RichText::new("Search step").small());
        ui.spacing_mut().slider_width = (ui.available_width() - 70.0).max(40.0);
        let slider = ui
            .add(egui::Slider::new(&mut step, 0..=steps))
            .labelled_by(label.id);
        if slider
            .on_hover_text("Go through the search node by node. The keys , and . do too.")
            .changed()
        {
            session.pause();
            session.show_search_step(step);
        }
    });
    for (index, lane) in session.lanes().iter().enumerate() {
        let said = session
            .trace(lane)
            .and_then(|trace| trace.steps.get(step as usize));
        let side = if session.lanes().len() > 1 {
            format!("{}: ", lane_name(index))
        } else {
            String::new()
        };
        ui.add(
            egui::Label::new(side + said.map_or("The search is finished.", String::as_str))
                .truncate(),
        );
    }
}

fn show_board(
    studio: &mut Studio,
    index: usize,
    own_overlays: &[Overlay],
    ui: &mut Ui,
) -> Placement {
    let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
    let lane = &studio.session.lanes()[index];
    let placement = studio
        .stage
        .camera
        .place(ui, &response, lane.position.size());
    // Marks go where the sprites are in this frame, which is where the last one placed them.
    let Some(canvas) = studio
        .stage
        .placement(lane.id)
        .map(|placed| placed.canvas(ui))
    else {
        return placement;
    };
    // Hints would flicker while the marks change on every tick.
    let reading = response.hover_pos().filter(|_| !studio.session.is_busy());
    let hints = paint_marks(studio, lane, own_overlays, canvas, ui, reading);
    if response.clicked() {
        studio.focus = index;
    }
    let hint = clicks::handle(studio, index, canvas, &response, ui);
    studio.stage.camera.offer_fit(ui, &response, hint.is_none());
    let hints = hints.into_iter().chain(hint).unique().join("\n");
    if !hints.is_empty() {
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            response.id,
            egui::PopupAnchor::Pointer,
        )
        .gap(14.0)
        .show(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(hints)
        });
    }
    placement
}

/// Paints everything above the sprites, and gives the hints of the marks under the pointer.
fn paint_marks(
    studio: &Studio,
    lane: &Lane,
    own_overlays: &[Overlay],
    canvas: Canvas,
    ui: &Ui,
    pointer: Option<egui::Pos2>,
) -> Vec<String> {
    let (session, preferences) = (&studio.session, &studio.preferences);
    let board = canvas.rect(lane.position.size() * 0.5, lane.position.size());
    let painter = ui.painter_at(ui.max_rect().intersect(board));
    let step = session.step_shown(lane);
    let has_settled = session.motion(lane).is_none_or(|motion| motion >= 1.0);
    // Once the game is over, the last plan is history and would only clutter the result.
    let is_over = lane.has_ended() && has_settled;
    let traced = session
        .trace(lane)
        .into_iter()
        .filter(|_| !is_over)
        .flat_map(|trace| &trace.overlays);
    let overlays = own_overlays
        .iter()
        .chain(traced)
        .filter(|overlay| preferences.shows_overlays && preferences.overlays.shows(overlay));
    let sparks = studio
        .stage
        .sparks
        .iter()
        .filter(|(id, _)| *id == lane.id)
        .flat_map(|(_, sparks)| sparks);
    let own = lane.position.marks();
    let mut hints = Vec::new();
    for mark in own
        .iter()
        .chain(overlays.flat_map(|overlay| &overlay.marks))
        .chain(sparks)
        .filter(|mark| mark.steps.contains(&step))
    {
        canvas.paint(ui, &painter, mark);
        if mark.hint.is_some() && pointer.is_some_and(|pointer| canvas.touches(mark, pointer)) {
            hints.extend(mark.hint.clone());
        }
    }
    lane.run
        .banner(&lane.position)
        .iter()
        .flatten()
        .filter(|_| is_over)
        .for_each(|mark| canvas.paint(ui, &painter, mark));
    hints
}
