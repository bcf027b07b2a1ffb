//! A text field that lies over a place on a board.

use egui::text::CCursorRange;
use egui::{Align, Pos2, Rect, TextEdit, Ui, UiBuilder, vec2};

#[derive(Clone)]
pub struct BoardField {
    pub text: String,
    is_new: bool,
}

impl BoardField {
    /// It takes the focus when it is first shown, with all of `text` selected.
    pub fn new(text: String) -> Self {
        Self { text, is_new: true }
    }

    /// Returns whether the field stays open.
    pub fn ui(&mut self, ui: &mut Ui, centre: Pos2, width: f32) -> bool {
        let rect = Rect::from_center_size(centre, vec2(width, 24.0));
        let mut inner = ui.new_child(UiBuilder::new().max_rect(rect));
        let field = TextEdit::singleline(&mut self.text).horizontal_align(Align::Center);
        let mut field = field.show(&mut inner);
        if std::mem::take(&mut self.is_new) {
            field.response.request_focus();
            let everything = CCursorRange::select_all(&field.galley);
            field.state.cursor.set_char_range(Some(everything));
            field.state.store(ui.ctx(), field.response.id);
        }
        !field.response.lost_focus()
    }
}
