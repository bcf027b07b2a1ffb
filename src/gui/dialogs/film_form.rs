//! The export dialog's choices for a lesson's film, and those that it shares with a run's.

use std::sync::Arc;

use egui::{DragValue, Ui};

use crate::gui::widgets;
use crate::share::export::{FRAME_RATES, Format, WIDTHS};
use crate::share::lesson::{Lesson, Style};

const SIZES: [(&str, (u32, u32)); 3] = [
    ("720p", (1280, 720)),
    ("1080p", Style::USUAL_SIZE),
    ("4K", (3840, 2160)),
];

pub struct FilmForm {
    pub lesson: Arc<Lesson>,
    pub format: Format,
    pub style: Style,
}

impl FilmForm {
    pub fn ui(&mut self, ui: &mut Ui) {
        format_ui(ui, &mut self.format, |format| !format.is_still());
        let size = self.style.size.get_or_insert(Style::USUAL_SIZE);
        widgets::row(ui, "Size", "The usual sizes of a video", |ui, _| {
            for (name, (width, height)) in SIZES {
                ui.selectable_value(size, (width, height), name)
                    .on_hover_text(format!("{width} x {height}"));
            }
        });
        for (label, help, side) in [
            ("Width", "The film's width", &mut size.0),
            ("Height", "The film's height", &mut size.1),
        ] {
            widgets::number(
                ui,
                label,
                help,
                DragValue::new(side).range(WIDTHS).speed(4).suffix(" px"),
            );
        }
        frame_rate_ui(ui, &mut self.style.fps, self.format);
        let count = self.lesson.scenes.len();
        let scenes = self.style.scenes.get_or_insert(1..count + 1);
        let (mut first, mut last) = (scenes.start, scenes.end - 1);
        widgets::number(
            ui,
            "From scene",
            "The first in the film",
            DragValue::new(&mut first).range(1..=count).speed(0.1),
        );
        widgets::number(
            ui,
            "To scene",
            "The last in the film",
            DragValue::new(&mut last).range(first..=count).speed(0.1),
        );
        *scenes = first..last.max(first) + 1;
        ui.checkbox(&mut self.style.light, "Light background")
            .on_hover_text("White, for a bright room");
        if self.lesson.has_captions(&self.style) == Ok(true) {
            widgets::aside(ui, "The captions also go beside the film, as WebVTT.");
        }
    }
}

pub fn format_ui(ui: &mut Ui, chosen: &mut Format, is_offered: impl Fn(&Format) -> bool) {
    widgets::row(ui, "Format", "The kind of file", |ui, _| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for format in Format::ALL.into_iter().filter(is_offered) {
            let (name, about) = match format {
                Format::Gif => ("GIF", "An animation that plays anywhere"),
                Format::Mp4 => ("MP4", "A video for slides and most players"),
                Format::Webm => ("WebM", "A video for web pages"),
                Format::Png => ("PNG", "One picture"),
                Format::Svg => ("SVG", "One picture, as vectors"),
            };
            ui.selectable_value(chosen, format, name)
                .on_hover_text(about);
        }
    });
}

pub fn frame_rate_ui(ui: &mut Ui, asked: &mut Option<u16>, format: Format) {
    let mut rate = format.frame_rate(*asked);
    widgets::number(
        ui,
        "Frame rate",
        "Frames a second",
        DragValue::new(&mut rate).range(FRAME_RATES),
    );
    if rate != format.frame_rate(*asked) {
        *asked = Some(rate);
    }
}
