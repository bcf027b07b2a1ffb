//! The text around a board: the counts and the players above it, and under it how the game ended,
//! the work done and the search's step.

use bevy::prelude::Commands;
use egui::{Align, Frame, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};
use itertools::Itertools;

use crate::gui::playback::{Playback, RunCommand, Side};
use crate::gui::widgets::{self, ArtTextures, theme};
use crate::run::{Inspection, without_title};
use crate::scene::Ink;

const LINE: f32 = 19.0;
const TALL_LINE: f32 = 26.0;
/// In a narrower room the counts and the players have a line each.
const WIDTH_OF_ONE_LINE: f32 = 620.0;

/// The height of what goes above a board in a room of this width.
pub fn above(width: f32) -> f32 {
    TALL_LINE + if width < WIDTH_OF_ONE_LINE { LINE } else { 0.0 }
}

/// The height of what goes under each of this many boards. It is always kept free, so that no step
/// moves the board.
pub fn below(sides: usize) -> f32 {
    TALL_LINE + LINE * if sides > 2 { 1.0 } else { 2.0 }
}

/// A line of the window, out of which nothing shows.
fn band(ui: &mut Ui, across: egui::Rangef, top: f32, height: f32, layout: Layout) -> Ui {
    let rect = Rect::from_x_y_ranges(across, top..=top + height);
    let mut band = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    band.set_clip_rect(rect.intersect(band.clip_rect()));
    band
}

/// The factor, up to 1, by which text of this size must shrink to fit into `width`.
fn shrinkage(ui: &Ui, text: &str, size: f32, width: f32) -> f32 {
    let font = egui::FontId::proportional(size);
    let galley = ui
        .painter()
        .layout_no_wrap(text.to_owned(), font, egui::Color32::PLACEHOLDER);
    // Each size is rasterised anew, so there are only a few.
    ((width / galley.size().x * 10.0).floor() / 10.0).clamp(0.6, 1.0)
}

/// The board covers `board`, within the side's `room`.
pub fn above_ui(
    ui: &mut Ui,
    playback: &Playback,
    side: Side,
    [room, board]: [Rect; 2],
    icons: &mut ArtTextures,
) {
    let is_one_line = room.width() >= WIDTH_OF_ONE_LINE;
    let width = board
        .width()
        .max(if is_one_line {
            WIDTH_OF_ONE_LINE
        } else {
            300.0
        })
        .min(room.width() - 12.0);
    let across = Rect::from_center_size(board.center(), vec2(width, 0.0)).x_range();
    let top = board.top() - TALL_LINE - 2.0;
    let mut line = band(
        ui,
        across,
        top,
        TALL_LINE,
        Layout::left_to_right(Align::Center),
    );
    if let Some(art) = side.run().setup().game.look.icon {
        let (rect, _) = line.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
        icons.paint(
            line.painter(),
            art,
            (rect.size() * line.pixels_per_point()).round(),
            rect,
        );
    }
    let size = if is_one_line { 17.0 } else { 14.0 };
    let counts = side.scoreboard().counts;
    let size = size * shrinkage(ui, &counts.join("     "), size, line.available_width());
    line.spacing_mut().item_spacing.x = size;
    for count in counts {
        line.label(RichText::new(count).size(size).strong());
    }

    let runs: Vec<_> = playback.sides().map(|side| side.run()).collect();
    let whole = side.run().caption_among(&runs, side.position().tick());
    let size = egui::TextStyle::Body.resolve(ui.style()).size;
    let fit = |text: &str| shrinkage(ui, text, size, room.width() - 12.0);
    // Where room is short, what tells the sides apart matters more than the agent that they share.
    let mut agents = playback
        .sides()
        .flat_map(Side::players)
        .map(|player| player.name);
    let is_shared = runs.len() > 1 && agents.all_equal();
    let caption = match without_title(&whole) {
        Some(settings) if is_shared && fit(&side.labelled(&whole)) < 1.0 => side.labelled(settings),
        _ => side.labelled(&whole),
    };
    let size = size * fit(&caption).max(0.8);
    let mut caption = theme::inked(ui, caption, Ink::Sky).size(size);
    if playback.sides().len() > 1 && side.index == playback.focused().index {
        caption = caption.underline();
    }
    let caption = Label::new(caption).truncate();
    if is_one_line {
        line.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(caption));
    } else {
        band(
            ui,
            room.x_range().shrink(6.0),
            top - LINE,
            LINE,
            Layout::top_down(Align::Center),
        )
        .add(caption);
    }
}

pub fn below_ui(
    ui: &mut Ui,
    playback: &Playback,
    side: Side,
    [room, board]: [Rect; 2],
    commands: &mut Commands,
) {
    let sides = playback.sides().len();
    let mut ui = band(
        ui,
        room.x_range().shrink(6.0),
        board.bottom() + 4.0,
        below(sides),
        Layout::top_down(Align::Center),
    );
    ui.spacing_mut().item_spacing.y = 1.0;
    let scoreboard = side.scoreboard();
    if let Some((text, ink)) = scoreboard.banner.filter(|_| side.motion >= 1.0) {
        banner(&mut ui, &text, ink);
        if side.is_won_by_hand()
            && widgets::button(&mut ui, "Next level", "Play the next level (Enter)")
        {
            commands.trigger(RunCommand::NextLevel);
        }
    } else if let Some(prompt) = side.prompt() {
        ui.label(theme::inked(&ui, prompt, Ink::Yellow).size(16.0));
    }
    // A presentation hides the panel that also says that the agent is thinking.
    let work = side.thinking_notice().unwrap_or(scoreboard.work);
    let milliseconds = side.decisions.time.as_secs_f64() * 1000.0;
    let help = format!("The last decision and its explanation took {milliseconds:.1} ms.");
    let size = egui::TextStyle::Body.resolve(ui.style()).size;
    let size = size * shrinkage(&ui, &work, size, ui.available_width());
    let work = Label::new(RichText::new(work).size(size).weak()).truncate();
    ui.add(work.show_tooltip_when_elided(false))
        .on_hover_text(help);
    if let Some(caption) = side.drawn_search().and_then(Inspection::caption) {
        let label = Label::new(&caption);
        let label = if sides > 2 {
            label.truncate()
        } else {
            label.wrap()
        };
        ui.add(label.show_tooltip_when_elided(false))
            .on_hover_text(caption);
    }
}

fn banner(ui: &mut Ui, text: &str, ink: Ink) {
    // The plate's size is known only once its text is laid out, and it must lie under that.
    let plate = ui.painter().add(egui::Shape::Noop);
    ui.add_space(2.0);
    let words = theme::inked(ui, text, Ink::Ground).size(17.0);
    let rect = ui.add(Label::new(words).truncate()).rect;
    let frame = Frame::NONE.fill(theme::colour(ui, ink)).corner_radius(12);
    ui.painter()
        .set(plate, frame.paint(rect.expand2(vec2(14.0, 2.0))));
    ui.add_space(2.0);
}
