//! Labels, buttons, lists and dialogs, laid out alike and each with its tooltip.

use egui::{
    Align, Align2, ComboBox, DragValue, Id, Key, Label, Layout, Modifiers, Panel, Pos2, Response,
    RichText, ScrollArea, TextEdit, Ui, WidgetInfo, WidgetType, vec2,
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

/// A label in the left column, and `control` in the rest of the line. `control` gets the label's
/// id, to link to for screen readers.
pub fn row<T>(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui, Id) -> T) -> T {
    const LABEL_WIDTH: f32 = 92.0;
    const LONGEST_AT_FULL_SIZE: usize = 11;
    let mut text = RichText::new(label);
    if label.len() > LONGEST_AT_FULL_SIZE {
        text = text.small();
    }
    // Names such as `monster_penalty_1` differ only at their end, so none is cut short.
    let text = Label::new(text).wrap();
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

pub fn text_row(ui: &mut Ui, label: &str, help: &str, field: TextEdit<'_>) -> Response {
    row(ui, label, help, |ui, label_id| {
        ui.add(field).labelled_by(label_id).on_hover_text(help)
    })
}

/// A drop-down list that fills the line. Each option is a label and a tooltip. Returns the one
/// picked.
pub fn picker<'a>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: &str,
    options: impl IntoIterator<Item = (impl AsRef<str>, &'a str)>,
) -> Option<usize> {
    let options = options
        .into_iter()
        .map(|(option, about)| (option, about, true));
    picker_if(ui, label, help, current, options)
}

/// The same, where each option also says whether it can be picked.
pub fn picker_if<'a>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: &str,
    options: impl IntoIterator<Item = (impl AsRef<str>, &'a str, bool)>,
) -> Option<usize> {
    let mut picked = None;
    row(ui, label, help, |ui, label_id| {
        let list = ComboBox::from_id_salt(label)
            .width(ui.available_width())
            .truncate()
            .selected_text(current);
        let shown = list.show_ui(ui, |ui| {
            for (index, (option, about, is_enabled)) in options.into_iter().enumerate() {
                let option = option.as_ref();
                let mut entry = ui.add_enabled(
                    is_enabled,
                    egui::Button::selectable(option == current, option),
                );
                if !about.is_empty() {
                    entry = entry.on_hover_text(about).on_disabled_hover_text(about);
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

/// A button with its tooltip. Returns whether it was clicked.
pub fn button(ui: &mut Ui, label: &str, help: &str) -> bool {
    button_if(true, ui, label, help)
}

pub fn button_if(is_enabled: bool, ui: &mut Ui, label: &str, help: &str) -> bool {
    ui.add_enabled(is_enabled, egui::Button::new(label))
        .on_hover_text(help)
        .on_disabled_hover_text(help)
        .clicked()
}

/// Returns the new value if the user clicked it.
pub fn checkbox(ui: &mut Ui, mut is_on: bool, label: &str, help: &str) -> Option<bool> {
    let response = ui.checkbox(&mut is_on, label).on_hover_text(help);
    response.changed().then_some(is_on)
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
    side_panel_taking(0.36, id, ui, contents);
}

/// The same, which in a narrow window takes this share of the height.
pub fn side_panel_taking(
    share: f32,
    id: &'static str,
    ui: &mut Ui,
    contents: impl FnOnce(&mut Ui),
) {
    let panel = if is_narrow(ui) {
        Panel::bottom(id).exact_size(ui.available_height() * share)
    } else {
        Panel::left(id).exact_size(SIDE_PANEL_WIDTH)
    };
    panel.resizable(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, contents)
    });
}

/// `wanted`, or the greatest width that a dialog or popup can have in this window.
pub fn fitting_width(ui: &Ui, wanted: f32) -> f32 {
    const MARGINS: f32 = 32.0;
    wanted.min(ui.ctx().content_rect().width() - MARGINS)
}

/// `help` with its keyboard shortcut, except in a browser, which reserves such shortcuts.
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

/// A panel with the same background as the boards.
pub fn strip(ui: &Ui, panel: Panel) -> Panel {
    let frame = egui::Frame::NONE
        .fill(colour(ui, Ink::Ground))
        .inner_margin(egui::Margin::symmetric(10, 4));
    panel
        .frame(frame)
        .show_separator_line(false)
        .resizable(false)
}

/// A dialog over the top of the board, as tall as its contents. Returns whether it stays open.
pub fn dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    dialog_at(ui, title, width, Align2::CENTER_TOP, contents)
}

/// The same at `CENTER_TOP` or `RIGHT_TOP`, where it leaves the board free to work on.
pub fn dialog_at(
    ui: &Ui,
    title: &str,
    width: f32,
    anchor: Align2,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let is_central = anchor == Align2::CENTER_TOP;
    let offset = if is_central {
        vec2(0.0, 96.0)
    } else {
        vec2(-8.0, 34.0)
    };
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

/// Where the pointer is on `response`. A finger no longer hovers in the frame that ends its tap, so
/// `hover_pos` alone would miss every tap.
pub fn pointer_on(response: &Response) -> Option<Pos2> {
    response.interact_pointer_pos().or(response.hover_pos())
}

/// Whether Escape was pressed. It consumes the key, so one press closes only one thing.
pub fn take_escape(ui: &Ui) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}
