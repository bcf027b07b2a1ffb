//! A control for each parameter, made from its description.

use egui::{RichText, Slider, SliderClamping, TextEdit, Ui};
use itertools::Itertools;

use super::draft::Draft;
use super::{controls, formula};
use crate::model::text::in_words;
use crate::params::{Kind, Param, Settings, Value};

/// Shows `settings`, and returns the new settings if the user changed one.
pub fn settings(ui: &mut Ui, settings: &Settings) -> Option<Settings> {
    /// The others are in a collapsed section. A formula's weights are always shown, and do not
    /// count.
    const SHOWN_AT_FIRST: usize = 3;
    let mut counted = 0;
    let (advanced, main): (Vec<_>, Vec<_>) = settings.entries().iter().partition(|(param, _)| {
        counted += usize::from(!param.advanced && !param.is_weight());
        param.advanced || (counted > SHOWN_AT_FIRST && !param.is_weight())
    });
    let mut changed = None;
    let mut show_all = |ui: &mut Ui, entries: &[&(Param, Value)]| {
        for (param, value) in entries {
            let shown = ui.push_id(&param.name, |ui| {
                if !settings.has_effect(param) {
                    ui.disable();
                }
                control(ui, settings, param, value)
            });
            if shown.inner.is_some() {
                changed = shown.inner;
            }
        }
    };
    show_all(ui, &main);
    if !advanced.is_empty() {
        let groups = advanced.iter().map(|(param, _)| &param.group);
        let groups = groups.unique().collect_vec();
        let show_groups = |ui: &mut Ui| {
            for &group in &groups {
                if groups.len() > 1 && !group.is_empty() {
                    ui.add_space(4.0);
                    ui.label(RichText::new(group).small().strong());
                }
                let members = advanced.iter().filter(|(param, _)| param.group == *group);
                show_all(ui, &members.copied().collect_vec());
            }
        };
        let more = egui::CollapsingHeader::new(format!("{} more", advanced.len())).id_salt("more");
        more.show_unindented(ui, show_groups)
            .header_response
            .on_hover_text("The other parameters");
    }
    changed
}

/// The parameter's help, and the name that it has outside the window.
fn tooltip(param: &Param) -> String {
    let Param { help, name, .. } = param;
    format!("{help}\nFiles and the command line call it `{name}`.")
}

fn control(ui: &mut Ui, settings: &Settings, param: &Param, value: &Value) -> Option<Settings> {
    let help = tooltip(param);
    let text = match (&param.kind, value.clone()) {
        (Kind::Formula(language), Value::Formula(current)) => {
            return formula::show(ui, settings, param, &help, language, &current);
        }
        (_, Value::Switch(is_on)) => {
            controls::checkbox(ui, is_on, &param.label, &help).map(|is_on| is_on.to_string())
        }
        (Kind::Integer(range), Value::Integer(mut number)) => {
            let is_wide = param.is_logarithmic();
            let control = Slider::new(&mut number, range.clone()).logarithmic(is_wide);
            slider(ui, param, is_wide, control).then(|| number.to_string())
        }
        (Kind::Number(range) | Kind::Weight(range), Value::Number(mut number)) => {
            // Any weight may be typed; the slider only spans the likely ones.
            let clamping = if param.is_weight() {
                SliderClamping::Never
            } else {
                SliderClamping::Edits
            };
            let control = Slider::new(&mut number, range.clone())
                .clamping(clamping)
                .custom_formatter(|number, _| Value::Number(number).in_words());
            slider(ui, param, false, control).then(|| number.to_string())
        }
        (_, Value::Text(text)) => text_field(ui, param, &text),
        _ => {
            let options = param.options();
            let entries = options.iter().map(|option| (in_words(option), ""));
            let picked = controls::picker(ui, &param.label, &help, &value.in_words(), entries);
            picked.map(|index| options[index].to_owned())
        }
    };
    settings
        .with([(&param.name, text?)])
        .ok()
        .filter(|changed| changed != settings)
}

/// Returns what was typed, once the user leaves the field.
fn text_field(ui: &mut Ui, param: &Param, current: &str) -> Option<String> {
    let id = ui.id().with("text");
    let mut draft = Draft::load(ui, id, current);
    let field = TextEdit::singleline(&mut draft.text).desired_width(f32::INFINITY);
    let is_done = controls::text_row(ui, &param.label, &tooltip(param), field).lost_focus();
    let typed = is_done.then(|| draft.text.clone());
    draft.store(ui, id);
    typed
}

fn slider(ui: &mut Ui, param: &Param, has_long_numbers: bool, slider: Slider<'_>) -> bool {
    controls::row(ui, &param.label, &tooltip(param), |ui, label| {
        let number_width = if has_long_numbers { 104.0 } else { 56.0 };
        ui.spacing_mut().slider_width = ui.available_width() - number_width;
        ui.add(slider.update_while_editing(false))
            .labelled_by(label)
            .on_hover_text(tooltip(param))
            .changed()
    })
}
