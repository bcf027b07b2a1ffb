//! The formula editor: a list of named formulas, the text, and the features that it may use.

use egui::{RichText, Ui};

use super::controls;
use super::draft::Draft;
use crate::model::text::in_lower_case_words;
use crate::params::formula::{Feature, Formula, Language, with_term};
use crate::params::{Param, Settings};

const SYNTAX: &str = "Type a formula with + - * /, comparisons, floor, abs, min, max and \
                      if(condition, then, else). End it with `where a = 1, b = 2` to get a slider \
                      for each weight.";

/// Returns the new settings if the user picked or typed another valid formula.
pub fn show(
    ui: &mut Ui,
    settings: &Settings,
    param: &Param,
    help: &str,
    language: &Language,
    current: &Formula,
) -> Option<Settings> {
    let presets = language.presets;
    let preset = presets.iter().find(|preset| preset.name == current.label());
    let name = preset.map_or("your own", |preset| preset.name);
    let options = presets
        .iter()
        .map(|preset| (in_lower_case_words(preset.name), preset.help));
    let picked = controls::picker(ui, &param.label, help, &in_lower_case_words(name), options);
    let with_formula = |text: &str| settings.with([(&param.name, text)]);
    let mut changed = picked.and_then(|index| with_formula(presets[index].name).ok());

    let id = ui.id().with(("formula", resets(ui)));
    let text = current.text_with_weights();
    let mut draft = Draft::load(ui, id, &text);
    if picked.is_some() {
        draft.text = text;
        draft.error = None;
    }
    let mut field = draft.field(ui, id, "formula");
    // The tooltip would cover the error.
    if draft.error.is_none() {
        field = field.on_hover_text(SYNTAX);
    }
    let feature = pick_feature(ui, language);
    if let Some(feature) = feature {
        draft.text = with_term(&draft.text, &feature.example());
    }
    if field.changed() || feature.is_some() {
        changed = draft.check(with_formula(&draft.text));
    }
    draft.store(ui, id);
    changed
}

const RESETS: &str = "formula resets";

fn resets(ui: &Ui) -> u32 {
    ui.data(|data| data.get_temp(RESETS.into())).unwrap_or(0)
}

/// Puts the formula in force back in each field that holds a mistake.
pub fn reset_formula_fields(ui: &Ui) {
    let resets = resets(ui) + 1;
    ui.data_mut(|data| data.insert_temp(RESETS.into(), resets));
}

fn pick_feature<'a>(ui: &mut Ui, language: &'a Language) -> Option<&'a Feature> {
    let mut picked = None;
    let header = egui::CollapsingHeader::new(RichText::new("Features to use").small());
    let shown = header.show_unindented(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            for feature in language.features {
                let button = ui.small_button(RichText::new(feature.signature()).monospace());
                if button.on_hover_text(feature.help).clicked() {
                    picked = Some(feature);
                }
            }
        });
    });
    let help = "What a formula can measure. Click one to add it as a term.";
    shown.header_response.on_hover_text(help);
    picked
}
