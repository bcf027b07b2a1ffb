//! The top of the left panel: game, level, seed and rules.

use std::sync::Arc;

use egui::Ui;

use super::draft::Draft;
use super::file_picker::Purpose;
use super::{Studio, params, theme};
use crate::model::{Error, Level};
use crate::params::Settings;
use crate::run::{GameKind, MOST_TICKS, Player, Run, Setup};
use crate::scene::{Editing, Ink};

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let setup = studio.session.setup().clone();
    theme::section(ui, "Game");
    let games = studio
        .catalog
        .games()
        .iter()
        .map(|game| (game.look.title, game.look.about));
    if let Some(index) = theme::picker(
        ui,
        "Game",
        setup.game.look.about,
        setup.game.look.title,
        games,
    ) {
        let game = studio.catalog.games()[index].clone();
        studio.play_level(&game, game.levels[0].clone());
    }
    pick_level(studio, &setup, ui);
    pick_seed(studio, &setup, ui);
    if let Editing::Text { label, help } = setup.game.look.editing {
        type_position(studio, &setup, label, help, ui);
    }
    let rules = egui::CollapsingHeader::new("Rules")
        .default_open(matches!(setup.game.look.editing, Editing::Text { .. }));
    let rules = rules
        .id_salt(setup.game.name)
        .show_unindented(ui, |ui| change_rules(studio, &setup, ui));
    rules
        .header_response
        .on_hover_text("The level's rule settings. Changing one starts a new run.");
    for warning in setup.start.warnings() {
        theme::alert(ui, &warning, Ink::Orange);
    }
}

fn pick_level(studio: &mut Studio, setup: &Setup, ui: &mut Ui) {
    let game = &setup.game;
    let bundled = game
        .levels
        .iter()
        .map(|level| (level.name.as_str(), level.description.as_str()));
    let generated = game
        .has_generator
        .then_some((GameKind::GENERATED, "A fresh map, made from the seed."));
    let from_file = (
        "From a file…",
        "Open a RON level or a plain map. You can also drop one on the window.",
    );
    let help = if setup.level.description.is_empty() {
        "What to play on"
    } else {
        &setup.level.description
    };
    let Some(index) = theme::picker(
        ui,
        "Level",
        help,
        &setup.level.name,
        bundled.chain(generated).chain([from_file]),
    ) else {
        return;
    };
    match game.levels.get(index).cloned().or_else(|| {
        game.generated(setup.seed)
            .filter(|_| index == game.levels.len())
    }) {
        Some(level) => studio.play_level(game, level),
        None => studio.file_picker.ask(Purpose::Open),
    }
}

fn pick_seed(studio: &mut Studio, setup: &Setup, ui: &mut Ui) {
    const HELP: &str = "Fixes all chance. The same seed gives the same game.";
    let id = ui.id().with("seed");
    let mut draft = Draft::load(ui, id, &setup.seed.to_string());
    let mut seed = None;
    theme::row(ui, "Seed", HELP, |ui, label| {
        let field =
            egui::TextEdit::singleline(&mut draft.text).desired_width(ui.available_width() - 62.0);
        if ui
            .add(field)
            .labelled_by(label)
            .on_hover_text(HELP)
            .lost_focus()
        {
            let typed = draft
                .text
                .trim()
                .parse()
                .map_err(|_| Error::new("a seed is a whole number, such as 7 or -3"));
            seed = draft.check(typed);
        }
        if theme::button(ui, "Next", "Start again with the next seed") {
            seed = Some(setup.seed.wrapping_add(1));
        }
    });
    draft.store(ui, id);
    if let Some(seed) = seed.filter(|seed| *seed != setup.seed) {
        studio.restart_on(setup.reseeded(seed));
    }
}

fn type_position(studio: &mut Studio, setup: &Setup, label: &str, help: &str, ui: &mut Ui) {
    /// A longer text is no use in a field, and slow to lay out.
    const LONGEST_SHOWN: usize = 600;
    let id = ui.id().with("position");
    let field = id.with("field");
    let map = studio.lane().position.map().unwrap_or_default();
    let shown = if map.len() > LONGEST_SHOWN { "" } else { &map };
    // The game goes on while the user types, and must not overwrite what they have typed.
    let is_typing = ui.memory(|memory| memory.has_focus(field));
    let mut draft = if is_typing {
        Draft::resume(ui, id)
    } else {
        Draft::load(ui, id, shown)
    };
    theme::row(ui, label, help, |ui, _| {
        if theme::button(ui, "Copy", "Copy the present position as text") {
            ui.ctx().copy_text(map.clone());
        }
    });
    draft
        .field(ui, id, label)
        .on_hover_text(format!("{help} Press Enter to start from it."));
    if is_typing
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
        && let Some(typed) = draft.check(setup.with_map(&draft.text))
    {
        studio.session.restart_on(&typed);
    }
    draft.store(ui, id);
}

fn change_rules(studio: &mut Studio, setup: &Setup, ui: &mut Ui) {
    // A new run starts only when a slider is let go, so the values are held here until then.
    let id = ui.id().with("rules being dragged");
    let held = ui
        .data_mut(|data| data.remove_temp::<Option<(Settings, usize)>>(id))
        .flatten();
    let (rules, mut max_ticks) = held.unwrap_or_else(|| (setup.rules.clone(), setup.max_ticks));
    let rules = params::show(ui, &rules).unwrap_or(rules);
    const HELP: &str = "The game ends in a timeout after this many ticks.";
    theme::row(ui, "tick limit", HELP, |ui, label| {
        let limit = egui::DragValue::new(&mut max_ticks)
            .range(1..=MOST_TICKS)
            .speed(20)
            .update_while_editing(false);
        ui.add(limit).labelled_by(label).on_hover_text(HELP);
    });
    if rules == setup.rules && max_ticks == setup.max_ticks {
        return;
    }
    if ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, Some((rules, max_ticks))));
    } else {
        studio.restart_on(setup.with_rules(&rules, max_ticks));
    }
}

impl Studio {
    /// Starts `level`. In the present game the players stay, and in another its first agent plays.
    pub(super) fn play_level(&mut self, game: &Arc<GameKind>, level: Level) {
        let current = self.session.setup().clone();
        let Some(setup) = self.or_tell(Setup::new(
            game,
            level,
            &[],
            current.seed,
            current.max_ticks,
        )) else {
            return;
        };
        (self.notice, self.view) = (None, super::View::Play);
        if game.name == current.game.name {
            self.session.restart_on(&setup);
        } else {
            let agent = self.preferences.as_last_set(game, &game.agents[0]);
            let opponent = if game.look.invites_a_person {
                Player::human()
            } else {
                agent.clone()
            };
            let opponents = std::iter::repeat_n(opponent, game.seats - 1);
            self.session.open(vec![Run::new(
                setup,
                [agent].into_iter().chain(opponents).collect(),
            )]);
        }
    }

    pub(super) fn restart_on(&mut self, setup: Result<Setup, Error>) {
        if let Some(setup) = self.or_tell(setup) {
            self.notice = None;
            self.session.restart_on(&setup);
        }
    }
}
