//! The right panel, which holds either why this move or the search behind it.

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Frame, Panel, ScrollArea};

use super::{plot, why};
use crate::gui::app::{RootUi, Screen};
use crate::gui::playback::Playback;
use crate::gui::search::{Practice, SearchPanel, findings};
use crate::gui::widgets::{self, theme};
use crate::search::views;

const WIDTH: f32 = 304.0;

pub fn show(
    mut root: ResMut<RootUi>,
    mut search: ResMut<SearchPanel>,
    mut practice: ResMut<Practice>,
    playback: Playback,
    screen: Res<Screen>,
    mut commands: Commands,
) {
    // A phone has no room for this panel, so a question takes that of the settings.
    if theme::is_narrow(root.get()) {
        if practice.asked().is_some() {
            widgets::side_panel("question", root.get(), |ui| {
                practice.question_ui(ui, &mut commands)
            });
        }
        return;
    }
    let Some(wanted) = screen.panel(&playback) else {
        return;
    };
    let side = playback.focused();
    let heading = |title: &str| match side.name {
        Some(name) => format!("{title} · side {name}"),
        None => title.to_owned(),
    };
    Panel::right("explanation").resizable(false).exact_size(WIDTH).show(root.get(), |ui| {
        if wanted == views::Panel::Search {
            widgets::section(ui, &heading("Inside the search"));
            why::warnings(ui, side.decision());
            let Some(inspection) = side.inspection else {
                widgets::aside(ui, "No search was made at this tick. A plan is made once and then followed, and the timeline marks where.");
                return;
            };
            findings::ui(ui, &playback, &mut commands);
            practice.ui(ui, &inspection.record, &mut commands);
            search.ui(ui, inspection);
            return;
        }
        if !screen.is_presenting() {
            // The plot is pinned, so that it holds still while the explanation changes length.
            let pinned = Panel::bottom("plot").frame(Frame::NONE).show_separator_line(false).resizable(false);
            pinned.show(ui, |ui| plot::ui(ui, &playback, &mut commands));
        }
        widgets::section(ui, &heading("Why this move"));
        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.show(ui, |ui| {
            why::explain(ui, side, side.decision());
            findings::ui(ui, &playback, &mut commands);
        });
    });
}
