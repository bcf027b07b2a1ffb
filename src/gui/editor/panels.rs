//! The editor's panels.

use std::sync::Arc;

use bevy::prelude::{Commands, Res, ResMut};
use egui::{Atom, Button, CentralPanel, DragValue, Frame, Modal, Panel, TextEdit, Ui, vec2};
use itertools::Itertools;

use super::drawing::{Drawing, is_drawn, sketch};
use super::state::{Editor, EditorCommand, ask_to_save};
use crate::gui::app::{Games, RootUi};
use crate::gui::files::FileChooser;
use crate::gui::playback::{RunCommand, TransportCommand};
use crate::gui::undo::UndoCommand;
use crate::gui::widgets::{self, Canvas, theme};
use crate::model::{Level, MAX_SIDE};
use crate::run::GameKind;
use crate::scene::{Brush, Ink};

pub fn show(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<Editor>,
    games: Res<Games>,
    mut commands: Commands,
) {
    let (ui, editor, commands) = (root.get(), &mut *editor, &mut commands);
    widgets::side_panel("editor", ui, |ui| {
        editor.start_ui(ui, games.games(), commands);
        editor.brushes_ui(ui);
        if let Some(drawing) = &mut editor.drawing {
            tools_ui(ui, drawing);
            finish_ui(ui, drawing, commands);
        }
    });
    let Some(drawing) = &mut editor.drawing else {
        return;
    };
    Panel::bottom("validity")
        .exact_size(46.0)
        .show(ui, |ui| validity_ui(ui, drawing));
    let brush = drawing.brushes[editor.brush];
    let background = Frame::NONE.fill(theme::colour(ui, Ink::Ground));
    CentralPanel::default()
        .frame(background)
        .show(ui, |ui| editor.canvas.ui(ui, drawing, brush));
}

pub fn show_question(
    mut root: ResMut<RootUi>,
    mut editor: ResMut<Editor>,
    chooser: Res<FileChooser>,
    mut commands: Commands,
) {
    if editor.asking.is_none() || chooser.is_open() {
        return;
    }
    let question = Modal::new("unsaved".into()).show(root.get().ctx(), |ui| {
        ui.heading("Save the level that you are drawing?");
        ui.horizontal(|ui| {
            if widgets::button(ui, "Save…", "Save it, and then go on") {
                commands.trigger(EditorCommand::Save);
            }
            if widgets::button(ui, "Discard", "Lose the changes and go on") {
                editor.go_on(&mut commands);
            }
            if widgets::button(ui, "Cancel", "Keep the drawing as it is") {
                ui.close();
            }
        });
    });
    if question.should_close() {
        editor.asking = None;
    }
}

impl Editor {
    fn start_ui(&mut self, ui: &mut Ui, games: &[Arc<GameKind>], commands: &mut Commands) {
        let Some(drawing) = &self.drawing else { return };
        let game = &drawing.game;
        let mut edit = |game: &Arc<GameKind>, level| {
            commands.trigger(EditorCommand::Edit(game.clone(), level))
        };
        widgets::section(ui, "Start from");
        let games = games.iter().filter(|game| is_drawn(game)).collect_vec();
        let titles = games.iter().map(|game| (game.look.title, game.look.about));
        let picked = widgets::picker(ui, "Game", "The game to draw for", game.look.title, titles);
        if let Some(other) = picked.map(|index| games[index]) {
            edit(other, other.levels[0].clone());
        }
        let levels = game
            .levels
            .iter()
            .map(|level| (&*level.name, &*level.description));
        let help = "Draw over a bundled level. Open… takes a file.";
        if let Some(index) = widgets::picker(ui, "Level", help, "choose", levels) {
            edit(game, game.levels[index].clone());
        }
        if game.has_generator {
            let help = "Each seed generates another map";
            widgets::row(ui, "Seed", help, |ui, label| {
                let field = ui.add(DragValue::new(&mut self.seed));
                field
                    .labelled_by(label)
                    .on_hover_text("The generator's seed");
                if widgets::button(ui, "Generate", "Start from a fresh map")
                    && let Some(level) = game.generated(self.seed)
                {
                    let name = format!("generated-{}", self.seed);
                    self.seed = self.seed.wrapping_add(1);
                    edit(game, Level { name, ..level });
                }
            });
        }
        let help = "Start a level of this size, with only a wall around it";
        if widgets::button(ui, "New", help) {
            edit(game, drawing.blank_level());
        }
    }

    fn brushes_ui(&mut self, ui: &mut Ui) {
        /// More brushes are shown without their names, so that they all fit on screen.
        const MOST_NAMED: usize = 14;
        let Some(drawing) = &self.drawing else { return };
        let (game, brushes) = (drawing.game.clone(), drawing.brushes);
        if brushes.len() <= MOST_NAMED {
            widgets::section(ui, "Paint");
            ui.columns(2, |columns| {
                for (index, brush) in brushes.iter().enumerate() {
                    self.brush_ui(&mut columns[index % 2], &game, (index, brush), true);
                }
            });
            return;
        }
        widgets::section(ui, &format!("Paint · {}", brushes[self.brush].name));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().button_padding = vec2(3.0, 3.0);
            for brush in brushes.iter().enumerate() {
                self.brush_ui(ui, &game, brush, false);
            }
        });
    }

    fn brush_ui(
        &mut self,
        ui: &mut Ui,
        game: &GameKind,
        (index, brush): (usize, &Brush),
        shows_name: bool,
    ) {
        const ICON: f32 = 22.0;
        let icon = ui.id().with(index);
        let (picture, is_chosen) = (Atom::custom(icon, vec2(ICON, ICON)), index == self.brush);
        let button = match shows_name {
            true => Button::selectable(is_chosen, (picture, brush.name)),
            false => Button::selectable(is_chosen, picture),
        };
        let shown = button.atom_ui(ui);
        if let Some(rect) = shown.rect(icon) {
            let background = theme::colour(ui, Ink::Ground);
            ui.painter().rect_filled(rect, 2.0, background);
            let canvas = Canvas {
                origin: rect.min,
                scale: ICON,
            };
            self.canvas
                .paint_pieces(ui, canvas, &sketch(game, &[vec![brush.letter]]));
        }
        let help = format!(
            "{}: `{}` in a file. The right button clears.",
            brush.name, brush.letter
        );
        if widgets::named(shown.response, brush.name)
            .on_hover_text(help)
            .clicked()
        {
            self.brush = index;
        }
    }
}

fn tools_ui(ui: &mut Ui, drawing: &mut Drawing) {
    const HELP: &str = "Columns and rows. The map is cut or grown at its right and bottom.";
    let (mut width, mut height) = drawing.size();
    widgets::row(ui, "Size", HELP, |ui, _| {
        for (side, help) in [(&mut width, "Columns"), (&mut height, "Rows")] {
            let field = DragValue::new(side).range(1..=MAX_SIDE).speed(0.1);
            ui.add(field.update_while_editing(false))
                .on_hover_text(help);
        }
    });
    if (width, height) != drawing.size() {
        drawing.resize(width, height);
    }
    ui.horizontal(|ui| {
        if widgets::button(ui, "Undo", "Take back the last stroke (Ctrl+Z)") {
            drawing.restore(UndoCommand::Undo);
        }
        if widgets::button(ui, "Redo", "Make it again (Ctrl+Y)") {
            drawing.restore(UndoCommand::Redo);
        }
        let help = "Leave only a wall around the map. Undo takes it back.";
        if widgets::button(ui, "Clear", help) {
            drawing.clear();
        }
    });
}

fn finish_ui(ui: &mut Ui, drawing: &mut Drawing, commands: &mut Commands) {
    let title = if drawing.has_unsaved_work() {
        "Level · unsaved"
    } else {
        "Level"
    };
    widgets::section(ui, title);
    let name = TextEdit::singleline(&mut drawing.about.name);
    let name = widgets::text_row(ui, "Name", "What lists call it", name);
    let description = TextEdit::singleline(&mut drawing.about.description);
    let description = widgets::text_row(ui, "Description", "One sentence", description);
    if settings_ui(ui, drawing) || name.changed() || description.changed() {
        drawing.check();
    }
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        let help = "Watch the present agent play this level";
        if widgets::button_if(drawing.validity.is_ok(), ui, "▶ Play it", help) {
            commands.trigger(RunCommand::PlayLevel(drawing.game.clone(), drawing.level()));
            commands.trigger(TransportCommand::Play);
        }
        if drawing.source.is_some() {
            let help = format!("As a .{} file", drawing.extension);
            if widgets::button(ui, "Save…", &widgets::with_shortcut(&help, "Ctrl+S")) {
                commands.trigger(EditorCommand::Save);
            }
            return;
        }
        let help = "As RON, with its name, description and rules";
        if widgets::button(ui, "Save…", &widgets::with_shortcut(help, "Ctrl+S")) {
            commands.trigger(EditorCommand::Save);
        }
        let help = "The bare map, in the game's plain format, without name or rules";
        if widgets::button(ui, "Save text…", help) {
            commands.trigger(ask_to_save(drawing, drawing.extension));
        }
    });
    if let Some(source) = &drawing.source {
        widgets::aside(ui, &source.blueprint.note);
    }
}

/// The properties that the map holds, or else the rules. Returns whether one was changed.
fn settings_ui(ui: &mut Ui, drawing: &mut Drawing) -> bool {
    if let Some(source) = &mut drawing.source {
        let properties = &mut source.blueprint.properties;
        return widgets::settings(ui, properties)
            .map(|changed| *properties = changed)
            .is_some();
    }
    let defaults = &drawing.game.default_rules;
    let rules = defaults
        .with(&drawing.about.rules)
        .unwrap_or_else(|_| defaults.clone());
    let changed = widgets::settings(ui, &rules);
    changed
        .map(|changed| drawing.about.rules = changed.changed().into_iter().collect())
        .is_some()
}

fn validity_ui(ui: &mut Ui, drawing: &Drawing) {
    match &drawing.validity {
        Ok(warnings) if warnings.is_empty() => widgets::alert(ui, "Ready to play.", Ink::Green),
        Ok(warnings) => widgets::alert(ui, &warnings.join(" "), Ink::Orange),
        Err(error) => {
            let opening = match drawing.faulty_cell() {
                Some(_) => "At the cross",
                None => "Not ready",
            };
            let text = format!("{opening}: {}", drawing.reworded(&error.message));
            widgets::alert(ui, &text, Ink::Red);
        }
    }
}
