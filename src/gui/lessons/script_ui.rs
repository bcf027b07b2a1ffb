//! A scene's part in the film: its speed and fade, and its script, a row for each cue.

use egui::{Align, DragValue, Label, Layout, TextEdit, Ui};
use itertools::Itertools;

use crate::Catalog;
use crate::gui::widgets;
use crate::model::text::in_words;
use crate::run::MOST_TICKS;
use crate::scene::Framing;
use crate::search::views::Panel;
use crate::share::export::{HOLDS, SPEEDS};
use crate::share::lesson::{Cue, Scene};

/// What a cue's menu asks for.
#[derive(Clone, Copy)]
enum Change {
    StartHere,
    EndHere,
    CaptionHere,
    MoveUp,
    MoveDown,
    Remove,
}

pub fn ui(ui: &mut Ui, scene: &mut Scene, catalog: &Catalog) {
    ui.horizontal(|ui| {
        if !scene.is_card() {
            let speed = DragValue::new(&mut scene.speed)
                .range(SPEEDS)
                .speed(0.02)
                .suffix("×");
            labelled(ui, "Speed", "A multiple of the game's normal pace", speed);
        }
        let fade = DragValue::new(&mut scene.fade)
            .range(Scene::FADES)
            .speed(0.02)
            .suffix(" s");
        labelled(
            ui,
            "Fade in",
            "How long the scene before takes to dissolve into this one. 0 is a cut.",
            fade,
        );
    });
    cues_ui(ui, scene);
    if !scene.is_card() {
        adding_ui(ui, scene, catalog);
    }
}

fn cues_ui(ui: &mut Ui, scene: &mut Scene) {
    let mut asked = None;
    for (index, cue) in scene.script.iter_mut().enumerate() {
        let row = |ui: &mut Ui| {
            let change = menu(ui, index + 1);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| cue_ui(ui, cue));
            change
        };
        let row = ui.push_id(index, |ui| ui.horizontal(row).inner);
        asked = asked.or(row.inner.map(|change| (index, change)));
    }
    let Some((index, change)) = asked else {
        return;
    };
    let last = scene.script.len() - 1;
    match change {
        Change::StartHere => scene.start_at(index),
        Change::EndHere => scene.end_at(index),
        Change::CaptionHere => scene.script.insert(index, Cue::Caption(String::new())),
        Change::MoveUp => scene.script.swap(index, index.saturating_sub(1)),
        Change::MoveDown => scene.script.swap(index, last.min(index + 1)),
        Change::Remove => drop(scene.script.remove(index)),
    }
}

fn labelled(ui: &mut Ui, label: &str, help: &str, value: DragValue<'_>) {
    let label = ui.label(label).on_hover_text(help);
    ui.add(value).labelled_by(label.id).on_hover_text(help);
}

fn adding_ui(ui: &mut Ui, scene: &mut Scene, catalog: &Catalog) {
    let id = ui.id().with("tick");
    // Reading the scene's links on every frame would be slow.
    let first_tick = |scene: &Scene| {
        scene
            .destination(catalog)
            .ok()
            .and_then(|start| start.tick)
            .unwrap_or(0)
    };
    let mut tick = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| first_tick(scene));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        labelled(
            ui,
            "Add at tick",
            "Where the buttons on the right add their cue",
            DragValue::new(&mut tick).range(0..=MOST_TICKS),
        );
        for (label, help, cue) in [
            (
                "Caption",
                "Add words under the board",
                Cue::Caption(String::new()),
            ),
            (
                "Pointer",
                "Add an arrow that points at a cell",
                Cue::Point(0, 0),
            ),
            (
                "Slow",
                "Play in slow motion from there on",
                Cue::Speed(0.25),
            ),
            ("Pause", "Stand still there for a while", Cue::Wait(2.0)),
        ] {
            if widgets::button(ui, label, help) && scene.script.len() + 4 < Scene::MOST_CUES {
                scene.insert_at_tick(first_tick(scene), tick, cue);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, tick));
}

fn menu(ui: &mut Ui, number: usize) -> Option<Change> {
    let mut asked = None;
    let menu = ui.menu_button("…", |ui| {
        for (label, help, change) in [
            (
                "Start here",
                "Cut out all the time before this",
                Change::StartHere,
            ),
            ("End here", "Cut off all that follows this", Change::EndHere),
            (
                "Caption here",
                "Add words under the board before this",
                Change::CaptionHere,
            ),
            ("Earlier", "Swap it with the cue before", Change::MoveUp),
            ("Later", "Swap it with the cue after", Change::MoveDown),
            ("Delete", "Take it out of the scene", Change::Remove),
        ] {
            if widgets::button(ui, label, help) {
                asked = Some(change);
            }
        }
    });
    widgets::named(menu.response, &format!("Cue {number}"))
        .on_hover_text("Trim the scene here, or move this");
    asked
}

fn cue_ui(ui: &mut Ui, cue: &mut Cue) {
    const HELP: &str = "Drag it, or click it and type";
    let mut number = |label, value| labelled(ui, label, HELP, value);
    let words = match cue {
        Cue::Play(tick) => {
            return number("Play to tick", DragValue::new(tick).range(0..=MOST_TICKS));
        }
        Cue::Seek(tick) => {
            return number("Jump to tick", DragValue::new(tick).range(0..=MOST_TICKS));
        }
        Cue::Search(step) => return number("Search up to step", DragValue::new(step)),
        Cue::Step(step) => return number("Show the search at step", DragValue::new(step)),
        Cue::Wait(seconds) => {
            return number(
                "Wait",
                DragValue::new(seconds)
                    .range(HOLDS)
                    .speed(0.05)
                    .suffix(" s"),
            );
        }
        Cue::Speed(speed) => {
            return number(
                "Change speed to",
                DragValue::new(speed).range(SPEEDS).speed(0.02).suffix("×"),
            );
        }
        Cue::Zoom(zoom) => {
            return number(
                "Follow at zoom",
                DragValue::new(zoom).range(Framing::ZOOMS).speed(0.02),
            );
        }
        Cue::ZoomAt(zoom, ..) => {
            return number(
                "Zoom to",
                DragValue::new(zoom).range(Framing::ZOOMS).speed(0.02),
            );
        }
        Cue::Point(x, y) => {
            number(
                "Point at column",
                DragValue::new(x).range(0..=i32::MAX).speed(0.1),
            );
            return number("row", DragValue::new(y).range(0..=i32::MAX).speed(0.1));
        }
        Cue::Caption(text) => {
            let field = TextEdit::singleline(text).char_limit(Scene::LONGEST_CAPTION);
            let field = ui.add(field.hint_text("No caption").desired_width(f32::INFINITY));
            widgets::named(field, "Caption's words")
                .on_hover_text("They stay until the next caption");
            return;
        }
        Cue::Set { values, .. } => {
            let mut changes = values
                .iter()
                .map(|(name, value)| format!("{} to {value}", in_words(name)));
            format!("Set {}", changes.join(", "))
        }
        Cue::Poke(poke) => in_words(&poke.to_string()),
        Cue::Follow => "Follow the avatar".to_owned(),
        Cue::Panel(None) => "Close the panel".to_owned(),
        Cue::Panel(Some(Panel::Why)) => "Show why".to_owned(),
        Cue::Panel(Some(Panel::Search)) => "Show the search's panel".to_owned(),
        Cue::Overlays(None) => "Hide the overlays".to_owned(),
        Cue::Overlays(Some(_)) => "Switch overlays".to_owned(),
    };
    ui.add(Label::new(words).truncate());
}
