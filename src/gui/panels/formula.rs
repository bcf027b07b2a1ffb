//! The formula editor: a list of named formulas, the text, and the features that it may use.

use egui::{RichText, Ui};

use super::draft::Draft;
use super::theme;
use crate::model::Error;
use crate::params::formula::{Formula, Language};
use crate::params::{Param, Settings};

const SYNTAX: &str = "Type a formula with + - * /, comparisons, floor, abs, min, max and if(condition, then, else). \
                      End it with `where a = 1, b = 2` to get a slider for each weight.";

/// Gives the settings anew if the user picked or typed another valid formula.
pub fn show(
    ui: &mut Ui,
    settings: &Settings,
    param: &Param,
    language: &Language,
    current: &Formula,
) -> Option<Settings> {
    let name = if current.label() == current.text() {
        "your own"
    } else {
        current.label()
    };
    let presets = language
        .presets
        .iter()
        .map(|preset| (preset.name, preset.help));
    let picked = theme::picker(ui, &param.name, &param.help, name, presets);
    let mut changed = picked.and_then(|index| {
        settings
            .with([(&param.name, language.presets[index].name)])
            .ok()
    });

    let id = ui.id().with("formula");
    let mut draft = Draft::load(ui, id, current.text());
    if picked.is_some() {
        (draft.text, draft.error) = (current.text().to_owned(), None);
    }
    let mut is_edited = draft
        .field(ui, id, "formula")
        .on_hover_text(SYNTAX)
        .changed();
    let mut add_feature = None;
    let features = egui::CollapsingHeader::new(RichText::new("Features to use").small())
        .show_unindented(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
                for feature in language.features {
                    if ui
                        .small_button(RichText::new(feature.signature()).monospace())
                        .on_hover_text(feature.help)
                        .clicked()
                    {
                        add_feature = Some(feature);
                    }
                }
            });
        });
    features
        .header_response
        .on_hover_text("What a formula can measure. Click one to add it as a term.");
    if let Some(feature) = add_feature {
        draft.text = with_term(&draft.text, &feature.example());
        is_edited = true;
    }
    if is_edited {
        changed = draft.check(retyped(settings, param, &draft.text));
    }
    draft.store(ui, id);
    changed
}

/// `text` with one more term, before its weights.
fn with_term(text: &str, term: &str) -> String {
    let end = text
        .to_ascii_lowercase()
        .find("where ")
        .unwrap_or(text.len());
    format!("{} + {term} {}", text[..end].trim_end(), &text[end..])
        .trim_end()
        .to_owned()
}

/// The settings with `text` as the formula. A slider stays where the user put it, unless the text
/// now gives its weight another value.
fn retyped(settings: &Settings, param: &Param, text: &str) -> Result<Settings, Error> {
    let changed = settings.with([(&param.name, text)])?;
    let is_kept = |old: &Param| {
        changed
            .entries()
            .iter()
            .any(|(new, _)| new.name == old.name && new.default == old.default)
    };
    let kept = settings
        .entries()
        .iter()
        .filter(|(old, _)| old.is_weight() && is_kept(old));
    changed.with(kept.map(|(weight, value)| (&weight.name, value.to_string())))
}
