//! Labels, buttons, lists and dialogs, laid out alike and each with its tooltip.

use egui::{
    Align, Align2, ComboBox, DragValue, Id, Key, Label, Layout, Modifiers, Panel, Response,
    RichText, ScrollArea, Ui, WidgetInfo, WidgetType, vec2,
};

use super::theme::{SIDE_PANEL_WIDTH, colour, inked, is_narrow};
use crate::platform::IS_BROWSER;
use crate::scene::Ink;

/// The heading of a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    let text = inked(ui, title.to_uppercase(), Ink::Sky);
    ui.add_space(6.0);
    ui.label(text.small().extra_letter_spacing(1.0));
}

/// A sentence of explanation.
pub fn aside(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// A sentence that needs attention.
pub fn alert(ui: &mut Ui, text: &str, ink: Ink) {
    ui.add(Label::new(inked(ui, text, ink).small()).wrap());
}

/// A label in the left column, and `control` in the rest of the line. That is given the label's id.
pub fn row<T>(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui, Id) -> T) -> T {
    const LABEL_WIDTH: f32 = 92.0;
    const LONGEST_AT_FULL_SIZE: usize = 11;
    let mut text = RichText::new(label);
    if label.len() > LONGEST_AT_FULL_SIZE {
        text = text.small();
    }
    let text = Label::new(text).truncate().show_tooltip_when_elided(false);
    let line = ui.horizontal(|ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let named = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(text).on_hover_text(format!("{label}: {help}"))
        });
        control(ui, named.inner.id)
    });
    line.inner
}

pub fn number(ui: &mut Ui, label: &str, help: &str, value: DragValue<'_>) {
    row(ui, label, help, |ui, label_id| {
        ui.add(value).labelled_by(label_id).on_hover_text(help);
    });
}

/// A drop-down list that fills the line. Each option is a label and a tooltip. Gives the one
/// picked.
pub fn picker<'a>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Option<usize> {
    let mut picked = None;
    row(ui, label, help, |ui, label_id| {
        let list = ComboBox::from_id_salt(label)
            .width(ui.available_width())
            .truncate()
            .selected_text(current);
        let shown = list.show_ui(ui, |ui| {
            for (index, (option, about)) in options.into_iter().enumerate() {
                let mut entry = ui.selectable_label(option == current, option);
                if !about.is_empty() {
                    entry = entry.on_hover_text(about);
                }
                if entry.clicked() {
                    picked = Some(index);
                }
            }
        });
        shown.response.labelled_by(label_id).on_hover_text(help);
    });
    picked
}

/// A button with its tooltip. Gives whether it was clicked.
pub fn button(ui: &mut Ui, label: &str, help: &str) -> bool {
    button_if(true, ui, label, help)
}

pub fn button_if(is_enabled: bool, ui: &mut Ui, label: &str, help: &str) -> bool {
    ui.add_enabled(is_enabled, egui::Button::new(label))
        .on_hover_text(help)
        .on_disabled_hover_text(help)
        .clicked()
}

/// A label that is highlighted while it `is_selected`. Returns whether it was clicked.
pub fn selectable(ui: &mut Ui, is_selected: bool, label: &str, help: &str) -> bool {
    let response = ui.selectable_label(is_selected, label);
    response.on_hover_text(help).clicked()
}

/// Names a widget that shows no label, for screen readers and tests.
pub fn named(response: Response, label: &str) -> Response {
    let context = &response.ctx;
    context.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}

/// Names an area that we paint ourselves, for screen readers and tests.
pub fn name_area(response: &Response, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label));
}

/// A panel on the left, or in a narrow window at the bottom.
pub fn side_panel(id: &'static str, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let panel = if is_narrow(ui) {
        Panel::bottom(id).exact_size(ui.available_height() * 0.36)
    } else {
        Panel::left(id).exact_size(SIDE_PANEL_WIDTH)
    };
    panel.resizable(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, contents)
    });
}

/// `wanted`, or as much as a floating thing can have in this window.
pub fn fitting_width(ui: &Ui, wanted: f32) -> f32 {
    const MARGINS: f32 = 32.0;
    wanted.min(ui.ctx().content_rect().width() - MARGINS)
}

/// `help`, and on the desktop a shortcut that a browser keeps for itself.
pub fn with_shortcut(help: &str, shortcut: &str) -> String {
    if IS_BROWSER {
        help.to_owned()
    } else {
        format!("{help} ({shortcut})")
    }
}

/// What a browser says in place of something that it cannot do.
pub fn needs_desktop(what: &str) -> String {
    format!(
        "{what} needs Mazemind on your own computer. The README of its source says how to install \
         it, and it opens whatever you save here."
    )
}

/// A panel that looks like a part of the boards' ground.
pub fn strip(ui: &Ui, panel: Panel) -> Panel {
    let frame = egui::Frame::NONE
        .fill(colour(ui, Ink::Ground))
        .inner_margin(egui::Margin::symmetric(10, 4));
    panel
        .frame(frame)
        .show_separator_line(false)
        .resizable(false)
}

/// A dialog over the top of the board, as tall as its contents. Gives whether it stays open.
pub fn dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    dialog_at(
        ui,
        title,
        width,
        (Align2::CENTER_TOP, vec2(0.0, 96.0)),
        contents,
    )
}

/// The same at the top right, for one that stays open while the user works on the board.
pub fn corner_dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    dialog_at(
        ui,
        title,
        width,
        (Align2::RIGHT_TOP, vec2(-8.0, 34.0)),
        contents,
    )
}

fn dialog_at(
    ui: &Ui,
    title: &str,
    width: f32,
    (anchor, offset): (Align2, egui::Vec2),
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let mut is_open = true;
    egui::Window::new(title)
        .open(&mut is_open)
        .collapsible(false)
        .resizable(false)
        .default_width(fitting_width(ui, width))
        .pivot(anchor)
        .default_pos(anchor.pos_in_rect(&ui.ctx().content_rect()) + offset)
        .show(ui.ctx(), contents);
    is_open
}

/// Whether Escape was pressed. Whoever asks later in the frame is told no.
pub fn take_escape(ui: &Ui) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}
