//! The text around a board: the players above it, and the counts and the search's step below.

use egui::{Label, Rect, RichText, Ui, UiBuilder};

use crate::gui::playback::{Playback, Side};
use crate::run::Inspection;

const LINE: f32 = 19.0;

/// The height of what goes above a board.
pub const ABOVE: f32 = LINE + 4.0;

/// The height of what goes under each of this many boards. It is always kept free, so that no step
/// moves the board.
pub fn below(sides: usize) -> f32 {
    LINE * if sides > 2 { 2.0 } else { 3.0 }
}

/// The board covers `board`, within the side's `room`.
pub fn ui(ui: &mut Ui, playback: &Playback, side: Side, room: Rect, board: Rect) {
    const HELP: &str = "The tick, the score, what remains, and the states searched so far";
    let mut band = |top: f32, height: f32| {
        let rect = Rect::from_x_y_ranges(room.x_range().shrink(6.0), top..=top + height);
        let mut band = ui.new_child(
            UiBuilder::new()
                .max_rect(rect)
                .layout(egui::Layout::top_down(egui::Align::Center)),
        );
        band.set_clip_rect(rect.intersect(band.clip_rect()));
        band.spacing_mut().item_spacing.y = 1.0;
        band
    };

    let runs: Vec<_> = playback.sides().map(|side| side.run()).collect();
    let caption = side.labelled(&side.run().caption_among(&runs, side.position().tick()));
    let mut caption = RichText::new(caption).strong();
    if playback.sides().len() > 1 && side.index == playback.focused().index {
        caption = caption.underline();
    }
    band(board.top() - ABOVE + 2.0, ABOVE).add(Label::new(caption).truncate());

    let mut ui = band(board.bottom() + 4.0, below(playback.sides().len()));
    let mut figures = side.figures().to_vec();
    // In a narrow space, put first the counts that differ between sides, since the end is cut off.
    if ui.available_width() < 420.0 {
        figures.reverse();
    }
    // A presentation hides the panel that also says this.
    figures.splice(0..0, side.thinking_notice());
    let milliseconds = side.decisions.time.as_secs_f64() * 1000.0;
    let help = format!("{HELP}. The last decision and its explanation took {milliseconds:.1} ms.");
    let figures = Label::new(RichText::new(figures.join(" · ")).weak()).truncate();
    ui.add(figures.show_tooltip_when_elided(false))
        .on_hover_text(help);
    if let Some(caption) = side.drawn_search().and_then(Inspection::caption) {
        let label = Label::new(&caption);
        let label = if playback.sides().len() > 2 {
            label.truncate()
        } else {
            label.wrap()
        };
        ui.add(label.show_tooltip_when_elided(false))
            .on_hover_text(caption);
    }
}
