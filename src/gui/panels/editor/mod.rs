//! The level editor, for the games whose maps are grids.

mod drawing;
mod easel;

use std::path::Path;
use std::sync::Arc;

use egui::{CentralPanel, Frame, Panel, Ui, vec2};

use self::drawing::Drawing;
use self::easel::Easel;
use super::file_picker::{FilePicker, Purpose};
use super::marks::Canvas;
use super::{Studio, View, params, side_panel, theme};
use crate::model::{Error, Level, MAX_SIDE, files, ron_text};
use crate::run::GameKind;
use crate::scene::{Editing, Ink};

#[derive(Default)]
pub struct Editor {
    drawing: Option<Drawing>,
    easel: Easel,
    brush: usize,
    seed: i64,
    /// What the user wants to do that would lose unsaved work.
    asking: Option<Intent>,
}

pub enum Intent {
    Edit(Arc<GameKind>, Level),
    Quit,
}

impl Editor {
    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn undo(&mut self) {
        self.drawing.iter_mut().for_each(Drawing::undo);
    }

    pub fn redo(&mut self) {
        self.drawing.iter_mut().for_each(Drawing::redo);
    }

    pub fn ask_to_save(&self, picker: &mut FilePicker, as_ron: bool) {
        if let Some(drawing) = &self.drawing {
            let name = drawing
                .about
                .name
                .replace(|letter: char| !letter.is_alphanumeric(), "-");
            picker.ask(Purpose::SaveLevel {
                name,
                extension: if as_ron { "ron" } else { drawing.extension },
            });
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.drawing.as_ref().is_some_and(Drawing::has_unsaved_work)
    }
}

fn is_drawn(game: &GameKind) -> bool {
    matches!(game.look.editing, Editing::Grid { .. })
}

/// Shows the editor: with the unsaved drawing if there is one, or else with the level being played.
pub fn enter(studio: &mut Studio) {
    let setup = studio.session.setup().clone();
    let drawing = studio.editor.drawing.as_ref();
    if studio.editor.has_unsaved_work()
        || drawing.is_some_and(|drawing| drawing.level() == setup.level || !is_drawn(&setup.game))
    {
        studio.view = View::Editor;
    } else if is_drawn(&setup.game) {
        carry_out(
            studio,
            Intent::Edit(setup.game.clone(), setup.level.clone()),
        );
    } else if let Some(game) = studio
        .catalog
        .games()
        .iter()
        .find(|game| is_drawn(game))
        .cloned()
    {
        carry_out(studio, Intent::Edit(game.clone(), game.levels[0].clone()));
    }
}

/// Carries out `intent`, after a question if that would lose unsaved work.
pub fn guard(studio: &mut Studio, intent: Intent) {
    if studio.editor.has_unsaved_work() {
        studio.editor.asking = Some(intent);
    } else {
        carry_out(studio, intent);
    }
}

fn carry_out(studio: &mut Studio, intent: Intent) {
    match intent {
        Intent::Quit => studio.has_quit = true,
        Intent::Edit(game, level) => {
            if let Some(drawing) = studio.or_tell(Drawing::new(game, level)) {
                (studio.editor.drawing, studio.editor.brush, studio.view) =
                    (Some(drawing), 0, View::Editor);
            }
        }
    }
}

/// Writes the drawing as RON if `path` ends so, and as the game's plain text otherwise.
pub fn save(studio: &mut Studio, path: &Path) -> Result<(), Error> {
    let Some(drawing) = &mut studio.editor.drawing else {
        return Ok(());
    };
    let level = drawing.level();
    let text = if ron_text::is_ron(path) {
        level.to_ron(drawing.game.name)
    } else {
        level.map + "\n"
    };
    files::write(path, text)?;
    drawing.mark_saved();
    if let Some(intent) = studio.editor.asking.take() {
        carry_out(studio, intent);
    }
    Ok(())
}

pub fn show_question(studio: &mut Studio, ui: &Ui) {
    if !studio.editor.is_asking() || studio.file_picker.is_open() {
        return;
    }
    let question = egui::Modal::new("unsaved".into()).show(ui.ctx(), |ui| {
        ui.heading("Save the level that you are drawing?");
        ui.horizontal(|ui| {
            if theme::button(ui, "Save…", "Save it, and then go on") {
                studio.editor.ask_to_save(&mut studio.file_picker, true);
            }
            if theme::button(ui, "Discard", "Lose the changes and go on")
                && let Some(intent) = studio.editor.asking.take()
            {
                carry_out(studio, intent);
            }
            if theme::button(ui, "Cancel", "Keep the drawing as it is") {
                studio.editor.asking = None;
            }
        });
    });
    studio.editor.asking.take_if(|_| question.should_close());
}

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    side_panel(Panel::left("editor"), ui, |ui| {
        show_start(studio, ui);
        show_tools(&mut studio.editor, ui);
        show_finish(studio, ui);
    });
    let Editor {
        drawing: Some(drawing),
        easel,
        brush,
        ..
    } = &mut studio.editor
    else {
        return;
    };
    Panel::bottom("verdict")
        .exact_size(46.0)
        .show(ui, |ui| match &drawing.verdict {
            Ok(warnings) if warnings.is_empty() => theme::alert(ui, "Ready to play.", Ink::Green),
            Ok(warnings) => theme::alert(ui, &warnings.join(" "), Ink::Orange),
            Err(error) => theme::alert(ui, &error.to_string(), Ink::Red),
        });
    let ground = Frame::NONE.fill(theme::colour(ui, Ink::Ground));
    CentralPanel::default()
        .frame(ground)
        .show(ui, |ui| easel.show(ui, drawing, drawing.brushes[*brush]));
}

fn show_start(studio: &mut Studio, ui: &mut Ui) {
    let Some(game) = studio
        .editor
        .drawing
        .as_ref()
        .map(|drawing| drawing.game.clone())
    else {
        return;
    };
    theme::section(ui, "Start from");
    let games: Vec<_> = studio
        .catalog
        .games()
        .iter()
        .filter(|game| is_drawn(game))
        .cloned()
        .collect();
    let titles = games.iter().map(|game| (game.look.title, game.look.about));
    if let Some(index) = theme::picker(ui, "Game", "The game to draw for", game.look.title, titles)
    {
        guard(
            studio,
            Intent::Edit(games[index].clone(), games[index].levels[0].clone()),
        );
    }
    let levels = game
        .levels
        .iter()
        .map(|level| (level.name.as_str(), level.description.as_str()));
    if let Some(index) = theme::picker(
        ui,
        "Level",
        "Draw over a bundled level. Open… takes a file.",
        "choose",
        levels,
    ) {
        guard(
            studio,
            Intent::Edit(game.clone(), game.levels[index].clone()),
        );
    }
    theme::row(
        ui,
        "Seed",
        "Each seed generates another map",
        |ui, label| {
            ui.add(egui::DragValue::new(&mut studio.editor.seed))
                .labelled_by(label)
                .on_hover_text("The generator's seed");
            if theme::button(ui, "Generate", "Start from a fresh map")
                && let Some(level) = game.generated(studio.editor.seed)
            {
                let name = format!("generated-{}", studio.editor.seed);
                studio.editor.seed = studio.editor.seed.wrapping_add(1);
                guard(studio, Intent::Edit(game.clone(), Level { name, ..level }));
            }
        },
    );
}

fn show_tools(editor: &mut Editor, ui: &mut Ui) {
    const ICON: f32 = 22.0;
    let Some(drawing) = &mut editor.drawing else {
        return;
    };
    theme::section(ui, "Paint");
    ui.columns(2, |columns| {
        for (index, brush) in drawing.brushes.iter().enumerate() {
            let ui = &mut columns[index % 2];
            let icon = ui.id().with(index);
            let button = egui::Button::selectable(
                index == editor.brush,
                (egui::Atom::custom(icon, vec2(ICON, ICON)), brush.name),
            );
            let shown = button.atom_ui(ui);
            if let Some(rect) = shown.rect(icon) {
                ui.painter()
                    .rect_filled(rect, 2.0, theme::colour(ui, Ink::Ground));
                editor.easel.paint_pieces(
                    ui,
                    Canvas {
                        origin: rect.min,
                        scale: ICON,
                    },
                    &(drawing.game.sketch)(&[vec![brush.letter]]),
                );
            }
            if shown
                .response
                .on_hover_text(format!(
                    "`{}` in a file. The right button clears.",
                    brush.letter
                ))
                .clicked()
            {
                editor.brush = index;
            }
        }
    });
    let (mut width, mut height) = drawing.size();
    theme::row(
        ui,
        "Size",
        "Columns and rows. The map is cut or grown at its right and bottom.",
        |ui, _| {
            for (side, help) in [(&mut width, "Columns"), (&mut height, "Rows")] {
                ui.add(
                    egui::DragValue::new(side)
                        .range(1..=MAX_SIDE)
                        .speed(0.1)
                        .update_while_editing(false),
                )
                .on_hover_text(help);
            }
        },
    );
    if (width, height) != drawing.size() {
        drawing.resize(width, height);
    }
    ui.horizontal(|ui| {
        if theme::button(ui, "Undo", "Take back the last stroke (Ctrl+Z)") {
            drawing.undo();
        }
        if theme::button(ui, "Redo", "Make it again (Ctrl+Y)") {
            drawing.redo();
        }
    });
}

fn show_finish(studio: &mut Studio, ui: &mut Ui) {
    let Some(drawing) = &mut studio.editor.drawing else {
        return;
    };
    theme::section(
        ui,
        if drawing.has_unsaved_work() {
            "Level · unsaved"
        } else {
            "Level"
        },
    );
    for (label, help, text) in [
        ("Name", "What lists call it", &mut drawing.about.name),
        (
            "Description",
            "One sentence",
            &mut drawing.about.description,
        ),
    ] {
        theme::row(ui, label, help, |ui, label| {
            ui.text_edit_singleline(text)
                .labelled_by(label)
                .on_hover_text(help)
        });
    }
    let rules = drawing
        .game
        .default_rules
        .with(&drawing.about.rules)
        .unwrap_or_else(|_| drawing.game.default_rules.clone());
    if let Some(changed) = params::show(ui, &rules) {
        drawing.about.rules = changed.changed().into_iter().collect();
        drawing.check();
    }
    let (game, level, is_valid) = (
        drawing.game.clone(),
        drawing.level(),
        drawing.verdict.is_ok(),
    );
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        if ui
            .add_enabled_ui(is_valid, |ui| {
                theme::button(ui, "▶ Play it", "Watch the present agent play this level")
            })
            .inner
        {
            studio.play_level(&game, level);
            studio.session.resume();
        }
        if theme::button(
            ui,
            "Save…",
            "As RON, with its name, description and rules (Ctrl+S)",
        ) {
            studio.editor.ask_to_save(&mut studio.file_picker, true);
        }
        if theme::button(
            ui,
            "Save text…",
            "The bare map, in the game's plain format, without name or rules",
        ) {
            studio.editor.ask_to_save(&mut studio.file_picker, false);
        }
    });
}
