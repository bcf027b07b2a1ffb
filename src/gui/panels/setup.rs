//! The top of the left panel: game, level, seed and rules.

use std::sync::Arc;

use bevy::prelude::Commands;
use egui::{CollapsingHeader, DragValue, TextEdit, Ui};

use super::parts;
use crate::gui::app::{NoticeCommand, Notify};
use crate::gui::dialogs::OpenPreview;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::{RunCommand, Side, TransportCommand};
use crate::gui::widgets::{self, Draft};
use crate::model::Error;
use crate::params::Settings;
use crate::run::{GameKind, MOST_TICKS, Player, Setup};
use crate::scene::{Editing, Ink};

pub fn ui(ui: &mut Ui, games: &[Arc<GameKind>], side: Side, commands: &mut Commands) {
    let setup = side.run().setup();
    let look = &setup.game.look;
    widgets::section(ui, "Game");
    let titles = games.iter().map(|game| (game.look.title, game.look.about));
    if let Some(index) = widgets::picker(ui, "Game", look.about, look.title, titles) {
        let game = &games[index];
        commands.trigger(RunCommand::PlayLevel(game.clone(), game.levels[0].clone()));
    }
    pick_level(ui, setup, commands);
    parts::ui(ui, setup, commands);
    pick_seed(ui, setup, commands);
    let refused = match look.editing {
        Editing::Text { label, help } if setup.start.controls().map().is_some() => {
            type_position(ui, side, label, help, commands)
        }
        _ => None,
    };
    let rules = CollapsingHeader::new("Rules")
        .default_open(matches!(look.editing, Editing::Text { .. }))
        .id_salt(setup.game.name)
        .show_unindented(ui, |ui| change_rules(ui, setup, refused, commands));
    let help = "The level's rule settings. Changing one starts a new run.";
    rules.header_response.on_hover_text(help);
    if let Some(reading) = setup.reading() {
        widgets::aside(ui, &format!("Read as {reading}"));
    }
    for warning in setup.start.warnings() {
        widgets::alert(ui, &warning, Ink::Orange);
    }
}

fn pick_level(ui: &mut Ui, setup: &Setup, commands: &mut Commands) {
    const FROM_FILE: (&str, &str) = (
        "From a file…",
        "Open a RON level, a plain map or a .bd file of caves. You can also drop one on the window.",
    );
    let game = &setup.game;
    let mut options = game.level_list();
    let from_file = options.len();
    options.push(FROM_FILE);
    options.push((
        "Paste or type…",
        "Start from a map, a graph or a position that you have as text.",
    ));
    let help = match setup.level.description.as_str() {
        "" => "What to play on",
        description => description,
    };
    let Some(index) = widgets::picker(ui, "Level", help, &setup.level.name, options) else {
        return;
    };
    let bundled = game.levels.get(index).cloned();
    if index == from_file {
        commands.trigger(FileCommand::Choose(Purpose::Open));
    } else if index > from_file {
        commands.trigger(OpenPreview::of_text(""));
    } else if let Some(level) = bundled.or_else(|| game.generated(setup.seed)) {
        commands.trigger(RunCommand::PlayLevel(game.clone(), level));
    }
}

fn pick_seed(ui: &mut Ui, setup: &Setup, commands: &mut Commands) {
    const HELP: &str = "Fixes all chance. The same seed gives the same game.";
    let id = ui.id().with("seed");
    let mut draft = Draft::load(ui, id, &setup.seed.to_string());
    let mut seed = None;
    widgets::row(ui, "Seed", HELP, |ui, label| {
        let field =
            TextEdit::singleline(&mut draft.text).desired_width(ui.available_width() - 62.0);
        let field = ui.add(field).labelled_by(label).on_hover_text(HELP);
        if field.lost_focus() {
            seed = draft.text.trim().parse().ok();
            // The field never goes on showing a seed that is not the game's.
            draft.text = setup.seed.to_string();
            if seed.is_none() {
                let mistake = Error::new("A seed is a whole number, such as 7 or -3.");
                commands.trigger(NoticeCommand::Show(Err(mistake)));
            }
        }
        if widgets::button(ui, "Next", "Start again with the next seed") {
            seed = Some(setup.seed.wrapping_add(1));
        }
    });
    draft.store(ui, id);
    if let Some(seed) = seed.filter(|seed| *seed != setup.seed) {
        commands.trigger_or_notify(setup.reseeded(seed).map(RunCommand::ChangeSetup));
    }
}

/// Returns the typed text for as long as it is refused.
fn type_position(
    ui: &mut Ui,
    side: Side,
    label: &str,
    help: &str,
    commands: &mut Commands,
) -> Option<String> {
    /// A longer text is no use in a field, and slow to lay out.
    const LONGEST_SHOWN: usize = 600;
    let id = ui.id().with("position");
    let map = side.position().controls().map().unwrap_or_default();
    let shown = if map.len() > LONGEST_SHOWN { "" } else { &map };
    // The game goes on while the user types, and must not overwrite what they have typed.
    let is_typing = ui.memory(|memory| memory.has_focus(id.with("field")));
    let mut draft = if is_typing {
        Draft::resume(ui, id)
    } else {
        Draft::load(ui, id, shown)
    };
    widgets::row(ui, label, help, |ui, _| {
        if widgets::button(ui, "Copy", "Copy the present position as text") {
            ui.ctx().copy_text(map.clone());
        }
    });
    // A graph's text would otherwise push the agent's settings out of the panel.
    let scroll = egui::ScrollArea::vertical()
        .id_salt(id)
        .max_height(100.0)
        .min_scrolled_height(100.0);
    let field = scroll.show(ui, |ui| draft.field(ui, id, label)).inner;
    field.on_hover_text(format!("{help} Press Enter to start from it."));
    let setup = side.run().setup();
    if is_typing
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
        && let Some(typed) = draft.check(setup.with_typed(&draft.text, &setup.rules))
    {
        commands.trigger(RunCommand::RestartOn(typed));
        // Agents alone would play a small position to its end before the user could look at it.
        if !side.players().iter().any(Player::is_human) {
            commands.trigger(TransportCommand::Pause);
        }
    }
    let refused = draft.error.is_some().then(|| draft.text.clone());
    draft.store(ui, id);
    refused
}

/// While a typed position is `refused`, a change of rule is for that position.
fn change_rules(ui: &mut Ui, setup: &Setup, refused: Option<String>, commands: &mut Commands) {
    const HELP: &str = "The game ends in a timeout after this many ticks.";
    // A new run starts only when a slider is released, so the values are held here until then.
    let id = ui.id().with("rules being dragged");
    let held = ui.data_mut(|data| data.remove_temp::<(Settings, usize)>(id));
    let (rules, mut max_ticks) = held.unwrap_or_else(|| (setup.rules.clone(), setup.max_ticks));
    let rules = widgets::settings(ui, &rules).unwrap_or(rules);
    let limit = DragValue::new(&mut max_ticks)
        .range(1..=MOST_TICKS)
        .speed(20)
        .update_while_editing(false);
    widgets::number(ui, "Tick limit", HELP, limit);
    if rules == setup.rules && max_ticks == setup.max_ticks {
        return;
    }
    if ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, (rules, max_ticks)));
    } else if let Some(map) = refused.filter(|_| rules != setup.rules) {
        match setup.with_typed(&map, &rules) {
            Ok(typed) => commands.trigger(RunCommand::RestartOn(typed)),
            // It may need a second change.
            Err(_) => commands.trigger(OpenPreview::under_rules(
                &map,
                rules.changed_from(&setup.rules),
            )),
        }
    } else {
        let changed = setup.with_rules(&rules, max_ticks);
        commands.trigger_or_notify(changed.map(RunCommand::ChangeSetup));
    }
}
