//! A text field that may hold invalid text. The last valid value stays in use, and the error is
//! underlined in the text.

use egui::text::{LayoutJob, TextFormat};
use egui::{Id, Response, Stroke, TextEdit, TextStyle, Ui};
use itertools::Itertools;

use super::{controls, theme};
use crate::model::{Error, Place};
use crate::scene::Ink;

#[derive(Clone, Default)]
pub struct Draft {
    /// The value in force when the draft was last shown. If that changes, the draft starts anew.
    source: String,
    pub text: String,
    pub error: Option<Error>,
}

impl Draft {
    pub fn load(ui: &Ui, id: Id, source: &str) -> Self {
        match ui.data(|data| data.get_temp::<Self>(id)) {
            Some(draft) if draft.source == source => draft,
            _ => Self {
                source: source.to_owned(),
                text: source.to_owned(),
                error: None,
            },
        }
    }

    /// The draft as it was left, whatever has become of the value in force.
    pub fn resume(ui: &Ui, id: Id) -> Self {
        ui.data(|data| data.get_temp(id)).unwrap_or_default()
    }

    /// Keeps the draft for the next frame, and shows its error.
    pub fn store(self, ui: &mut Ui, id: Id) {
        self.show_error(ui);
        ui.data_mut(|data| data.insert_temp(id, self));
    }

    pub fn show_error(&self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            controls::alert(ui, &error.message, Ink::Red);
        }
    }

    /// The value if `result` is one. Otherwise the draft takes the error.
    pub fn check<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        self.error = result.as_ref().err().cloned();
        result.ok()
    }

    /// The field, wrapped to the panel's width. Enter makes no new line; it ends the edit.
    pub fn field(&mut self, ui: &mut Ui, id: Id, label: &str) -> Response {
        let place = self.error.as_ref().and_then(|error| error.place);
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let mut job = marked(ui, text.as_str(), place);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let field = TextEdit::multiline(&mut self.text)
            .id(id.with("field"))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .font(TextStyle::Monospace)
            .return_key(None)
            .hint_text(label)
            .layouter(&mut layouter);
        let response = controls::named(ui.add(field), label);
        if response.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            response.surrender_focus();
        }
        response
    }
}

/// `text`, with the word at `place` marked.
fn marked(ui: &Ui, text: &str, place: Option<Place>) -> LayoutJob {
    let plain = TextFormat::simple(
        TextStyle::Monospace.resolve(ui.style()),
        ui.visuals().text_color(),
    );
    let offsets = text.char_indices().map(|(offset, _)| offset);
    // A mistake past the end, such as a missing bracket, is marked on the last letter.
    let start =
        place.and_then(|place| offsets.find_or_last(|offset| Place::of(text, *offset) == place));
    let Some(start) = start else {
        return LayoutJob::single_section(text.to_owned(), plain);
    };
    let is_word = |letter: char| letter.is_alphabetic() || letter == '_';
    let rest = text[start..]
        .char_indices()
        .skip(1)
        .find(|(_, letter)| !is_word(*letter));
    let end = rest.map_or(text.len(), |(offset, _)| start + offset);
    let red = theme::colour(ui, Ink::Red);
    let wrong = TextFormat {
        underline: Stroke::new(2.0, red),
        background: theme::wash(ui, Ink::Red, 0.3),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    job.append(&text[..start], 0.0, plain.clone());
    job.append(&text[start..end], 0.0, wrong);
    job.append(&text[end..], 0.0, plain);
    job
}
