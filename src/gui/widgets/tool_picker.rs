//! The buttons of the tools that work on a board. At most one tool is chosen.

use egui::{Button, Ui, WidgetText};

use super::take_escape;

/// Each of the `tools` comes with its label and its tooltip. Returns the new choice if it changed,
/// which is `Some(None)` when the tool was deselected. A tool is deselected by a second click, by
/// Escape if `takes_escape`, or when it is no longer among the `tools`.
pub fn tool_picker<Tool: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: Option<Tool>,
    tools: impl Iterator<Item = (Tool, &'static str, impl Into<WidgetText>)>,
    takes_escape: bool,
) -> Option<Option<Tool>> {
    let is_escaped = chosen.is_some() && takes_escape && take_escape(ui);
    let (mut kept, mut clicked) = (None, None);
    for (tool, label, help) in tools {
        let is_chosen = chosen == Some(tool) && !is_escaped;
        if is_chosen {
            kept = chosen;
        }
        let button = ui.add(Button::new(label).selected(is_chosen));
        if button.on_hover_text(help).clicked() {
            clicked = Some((!is_chosen).then_some(tool));
        }
    }
    Some(clicked.unwrap_or(kept)).filter(|now| *now != chosen)
}
