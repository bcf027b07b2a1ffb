//! The preview of a map that was opened or pasted: how it is read, and the choices that change that.

use std::sync::Arc;

use bevy::prelude::*;
use egui::{ScrollArea, TextEdit, Ui};

use super::preview_command::OpenPreview;
use crate::gui::app::{AddHandler, Games, RootUi, Screen, Tab, notices};
use crate::gui::editor::{Editor, EditorCommand};
use crate::gui::playback::{Playback, RunCommand, TransportCommand};
use crate::gui::widgets;
use crate::model::text::grouped;
use crate::model::{Error, LegendEntry, Level};
use crate::params::Settings;
use crate::run::{GameKind, Setup, likely_game};
use crate::scene::Ink;

/// A longer text is no use in a field, and slow to lay out.
const LONGEST_SHOWN: usize = 20_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Preview>()
        .add_handler(open.pipe(notices::show_error));
}

#[derive(Resource, Default)]
pub struct Preview(Option<Dialog>);

struct Dialog {
    level: Level,
    /// The game that was on show, which is tried first.
    expected: Arc<GameKind>,
    game: Arc<GameKind>,
    /// Until the user chooses a game or a rule, the game follows the text.
    is_game_chosen: bool,
    rules: Settings,
    legend: Vec<LegendEntry>,
    /// The line on how the map was read, and then its warnings.
    reading: Result<(String, Vec<String>), Error>,
}

fn open(
    command: On<OpenPreview>,
    mut preview: ResMut<Preview>,
    (games, screen, editor): (Res<Games>, Res<Screen>, Res<Editor>),
    playback: Playback,
    mut commands: Commands,
) -> Result<(), Error> {
    let level = command.0.clone();
    if level.map.len() as u64 > Level::LARGEST_FILE {
        return Err(Error::new(
            "this text is larger than the limit of 4 MiB for a level",
        ));
    }
    let drawn = editor.game().filter(|_| screen.tab() == Tab::Editor);
    let game = drawn.unwrap_or(&playback.setup().game);
    let mut dialog = Dialog {
        expected: game.clone(),
        game: game.clone(),
        is_game_chosen: !level.rules.is_empty(),
        rules: game.rules_of(&level)?,
        level,
        legend: Vec::new(),
        reading: Ok(Default::default()),
    };
    dialog.read(games.games());
    preview.0 = Some(dialog);
    commands.trigger(TransportCommand::Pause);
    Ok(())
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut preview: ResMut<Preview>,
    (games, screen): (Res<Games>, Res<Screen>),
    mut commands: Commands,
) {
    let ui = root.get();
    let Some(dialog) = &mut preview.0 else { return };
    let mut is_accepted = false;
    // The editor is where a map that cannot be played yet is mended.
    let is_for_editor = screen.tab() == Tab::Editor;
    let is_open = widgets::dialog(ui, "Preview", 440.0, |ui| {
        let is_edited = dialog.text_ui(ui);
        dialog.reading_ui(ui);
        is_accepted = widgets::button_if(
            dialog.reading.is_ok() || is_for_editor,
            ui,
            "Open it",
            "Use it as it is read here",
        );
        ui.separator();
        let is_chosen = dialog.choices_ui(ui, games.games());
        dialog.is_game_chosen |= is_chosen;
        if is_edited || is_chosen {
            dialog.read(games.games());
        }
    });
    if is_accepted {
        let (game, level) = (dialog.game.clone(), dialog.level.clone());
        if is_for_editor {
            commands.trigger(EditorCommand::Edit(game, level));
        } else {
            commands.trigger(RunCommand::PlayLevel(game, level));
        }
    }
    if is_accepted || !is_open || widgets::take_escape(ui) {
        preview.0 = None;
    }
}

impl Dialog {
    fn read(&mut self, games: &[Arc<GameKind>]) {
        if !self.is_game_chosen {
            self.game = likely_game(&self.level, &self.expected, games).clone();
            self.rules = self.game.default_rules.clone();
        }
        self.level.rules = self.rules.changed().into_iter().collect();
        self.legend = (self.game.legend)(&self.level.map, &self.rules);
        let describe = |setup: Setup| (setup.start.json().reading(), setup.start.warnings());
        self.reading = match Setup::plain(&self.game, self.level.clone()) {
            _ if self.level.map.trim().is_empty() => {
                Err(Error::new("Paste or type the text above."))
            }
            loaded => loaded.map(describe).map_err(|error| Error {
                source: None,
                ..error
            }),
        };
    }

    /// Returns whether the text has changed.
    fn text_ui(&mut self, ui: &mut Ui) -> bool {
        if self.level.map.len() > LONGEST_SHOWN {
            let lines = grouped(self.level.map.lines().count() as u64);
            widgets::aside(
                ui,
                &format!(
                    "{} has {lines} lines, too much to show here.",
                    self.level.name
                ),
            );
            return false;
        }
        let is_empty = self.level.map.is_empty();
        let field = TextEdit::multiline(&mut self.level.map)
            .code_editor()
            .lock_focus(false);
        let field = field.desired_rows(5).desired_width(f32::INFINITY);
        let area = ScrollArea::vertical().max_height(150.0);
        let field = area
            .show(ui, |ui| widgets::named(ui.add(field), "The map's text"))
            .inner;
        if is_empty && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        field.changed()
    }

    fn reading_ui(&self, ui: &mut Ui) {
        match &self.reading {
            Ok((reading, warnings)) => {
                let title = self.game.look.title;
                let line = if reading.is_empty() {
                    format!("A level of {title}")
                } else {
                    format!("{title}: {reading}")
                };
                widgets::alert(ui, &line, Ink::Green);
                for warning in warnings {
                    widgets::alert(ui, warning, Ink::Orange);
                }
            }
            Err(error) => widgets::alert(ui, &error.to_string(), Ink::Orange),
        }
    }

    /// The game, the legend and the rules. Returns whether any has changed.
    fn choices_ui(&mut self, ui: &mut Ui, games: &[Arc<GameKind>]) -> bool {
        let titles = games.iter().map(|game| (game.look.title, game.look.about));
        let help = "The game that the text is for";
        if let Some(index) = widgets::picker(ui, "Read as", help, self.game.look.title, titles) {
            self.game = games[index].clone();
            self.rules = self.game.default_rules.clone();
            return true;
        }
        let mut changed = None;
        for entry in &self.legend {
            let label = format!("{} means", entry.symbol);
            let help = format!("The map has {} of these", grouped(entry.count as u64));
            let meaning = entry.meaning.as_deref().unwrap_or("choose…");
            let choices = entry.choices.iter().map(|(name, _)| (*name, ""));
            if let Some(index) = widgets::picker(ui, &label, &help, meaning, choices) {
                changed = self.rules.with(entry.choices[index].1.iter().cloned()).ok();
            }
        }
        let changed = widgets::settings(ui, &self.rules).or(changed);
        changed.map(|rules| self.rules = rules).is_some()
    }
}
