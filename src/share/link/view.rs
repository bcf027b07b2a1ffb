//! What a link says about the panel and the overlays.

use super::fields::Fields;
use crate::model::Error;
use crate::model::text::find_named;
use crate::run::OverlaySwitches;
use crate::search::views::Panel;

const PANELS: [(&str, Option<Panel>); 3] = [
    ("none", None),
    ("why", Some(Panel::Why)),
    ("search", Some(Panel::Search)),
];
const SWITCHES: [(&str, bool); 2] = [("off", false), ("on", true)];

/// Whatever is `None` stays as the reader has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// `Some(None)` closes the panel.
    pub panel: Option<Option<Panel>>,
    /// `Some(None)` hides all overlays.
    pub overlays: Option<Option<OverlaySwitches>>,
}

fn value_of<T: Copy>(what: &str, word: &str, table: &[(&str, T)]) -> Result<T, Error> {
    find_named(what, word, table, |(word, _)| word).map(|(_, value)| *value)
}

fn word_for<T: PartialEq>(value: T, table: &[(&'static str, T)]) -> &'static str {
    let entry = table.iter().find(|(_, known)| *known == value);
    entry.expect("the table has every value").0
}

impl View {
    pub(super) const FIELDS: [&str; 3] = ["panel", "overlays", "overlay"];

    pub(super) fn read(fields: &Fields) -> Result<Self, Error> {
        let mut switches = OverlaySwitches::default();
        for switch in fields.all("overlay") {
            // An overlay's name may have an equals sign in it.
            let (name, word) = switch.rsplit_once('=').unwrap_or((switch, "on"));
            switches.set(name, value_of("switch", word, &SWITCHES)?);
        }
        let overlays = match fields.get("overlays") {
            Some(word) => Some(value_of("switch", word, &SWITCHES)?.then_some(switches)),
            None => (!switches.is_empty()).then_some(Some(switches)),
        };
        let panel = fields
            .get("panel")
            .map(|word| value_of("panel", word, &PANELS));
        Ok(Self {
            panel: panel.transpose()?,
            overlays,
        })
    }

    pub(super) fn write(&self, fields: &mut Fields) {
        if let Some(panel) = self.panel {
            fields.add("panel", word_for(panel, &PANELS));
        }
        if let Some(overlays) = &self.overlays {
            fields.add("overlays", word_for(overlays.is_some(), &SWITCHES));
            for (name, is_shown) in overlays.iter().flat_map(OverlaySwitches::iter) {
                fields.add(
                    "overlay",
                    format!("{name}={}", word_for(is_shown, &SWITCHES)),
                );
            }
        }
    }
}
