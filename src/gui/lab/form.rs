//! The form of a study.

use egui::{DragValue, Label, TextEdit, Ui};
use itertools::Itertools;

use super::suggestions::{first_study, start_varying, watched_study};
use crate::Catalog;
use crate::gui::playback::Side;
use crate::gui::widgets;
use crate::lab::{Study, join_values, split_values};
use crate::params::Settings;
use crate::run::GameKind;

#[derive(Default)]
pub struct Form {
    pub study: Study,
    /// Incremented whenever a study is loaded. It is part of the text fields' ids, which resets
    /// them.
    edition: u32,
}

impl Form {
    pub fn fill_in(&mut self, study: Study) {
        self.study = study;
        self.edition += 1;
    }

    pub fn ui(&mut self, ui: &mut Ui, catalog: &Catalog) {
        let study = &mut self.study;
        let Ok(game) = catalog.game(&study.game) else {
            return;
        };
        if !study.about.is_empty() {
            widgets::aside(ui, &study.about);
        }

        widgets::section(ui, "Levels");
        let bundled = game
            .levels
            .iter()
            .map(|level| (&*level.name, &*level.description));
        let mut levels = bundled.collect_vec();
        if game.has_generator {
            levels.push((GameKind::GENERATED, "A fresh map for each seed."));
        }
        for name in study.maps.keys() {
            levels.push((name, "The study's own map."));
        }
        choose(ui, &mut study.levels, levels);

        widgets::section(ui, "Agents");
        let agents = game.agents.iter().filter(|agent| !agent.is_human());
        let names = agents.clone().map(|agent| (&*agent.name, &*agent.about));
        choose(ui, &mut study.agents, names.collect());
        study
            .presets
            .retain(|path| !removable(ui, &format!("the preset {path}")));
        if let Some(opponent) = &study.opponent
            && removable(ui, &format!("against {opponent}"))
        {
            study.opponent = None;
            study.set_opponent.clear();
        }

        let chosen = agents.filter(|agent| study.agents.contains(&agent.name));
        let settings = chosen.map(|agent| &agent.settings).collect_vec();
        ui.push_id(self.edition, |ui| parameters_ui(ui, study, &settings));
        chance_ui(ui, study, &game);
    }
}

pub fn pick_study(ui: &mut Ui, present: &Study, catalog: &Catalog, watched: Side) -> Option<Study> {
    const WATCHED: (&str, &str) = (
        "What I am watching",
        "Start from the level, rules, agents and settings in the Watch view.",
    );
    let mut picked = None;
    let bundled = Study::bundled();
    let found = bundled.iter().find(|(_, study)| study == present);
    let name = found.map_or("your own", |(name, _)| name);
    let studies = bundled.iter().map(|(name, study)| (&**name, &*study.about));
    let help = "A bundled study, or the game being watched";
    if let Some(index) = widgets::picker(ui, "Start from", help, name, studies.chain([WATCHED])) {
        picked = Some(match bundled.get(index) {
            Some((_, study)) => study.clone(),
            None => watched_study(watched),
        });
    }
    let games = catalog.games();
    let title = catalog
        .game(&present.game)
        .map_or("", |game| game.look.title);
    let titles = games.iter().map(|game| (game.look.title, game.look.about));
    if let Some(index) = widgets::picker(ui, "Game", "The game to study", title, titles) {
        picked = Some(first_study(&games[index], &games[index].agents[0]));
    }
    picked
}

/// A switch for each of `offered`, and for anything else that is `chosen` already.
fn choose(ui: &mut Ui, chosen: &mut Vec<String>, offered: Vec<(&str, &str)>) {
    let before = chosen.clone();
    let others = before
        .iter()
        .map(|name| (name.as_str(), "Named by the study."));
    ui.horizontal_wrapped(|ui| {
        for (name, help) in offered
            .into_iter()
            .chain(others)
            .unique_by(|option| option.0)
        {
            let is_chosen = before.iter().any(|known| known == name);
            match widgets::checkbox(ui, is_chosen, name, help) {
                Some(true) => chosen.push(name.to_owned()),
                Some(false) if chosen.len() > 1 => chosen.retain(|known| known != name),
                Some(false) | None => {}
            }
        }
    });
}

fn parameters_ui(ui: &mut Ui, study: &mut Study, agents: &[&Settings]) {
    widgets::section(ui, "Parameters");
    let cases = study.cases.len();
    if cases > 0 && removable(ui, &format!("{cases} chosen combinations")) {
        study.cases.clear();
    }
    study
        .set
        .retain(|name, value| !removable(ui, &format!("{name} = {value}")));
    study.vary.retain_mut(|(name, values)| {
        let is_removed = removable(ui, &format!("vary {name} over"));
        values_ui(ui, name, values);
        !is_removed
    });

    let is_free = |name: &String| {
        let is_varied = study.vary.iter().any(|(varied, _)| varied == name);
        !is_varied && study.cases.iter().all(|case| !case.contains_key(name))
    };
    let free = agents
        .iter()
        .flat_map(|settings| settings.entries())
        .filter(|(param, _)| is_free(&param.name))
        .unique_by(|(param, _)| &param.name)
        .collect_vec();
    let options = free.iter().map(|(param, _)| (&*param.label, &*param.help));
    let help = "Play several values of one more parameter";
    if let Some(index) = widgets::picker(ui, "Also vary", help, "choose", options) {
        let (param, value) = free[index];
        start_varying(study, param, value);
    }
}

fn values_ui(ui: &mut Ui, name: &str, values: &mut Vec<String>) {
    const HELP: &str = "Values with commas between them. Put one that holds a comma in [brackets].";
    // Keep the user's own spelling for as long as it parses to these values.
    let id = ui.id().with(name);
    let typed = ui.data(|data| data.get_temp::<String>(id));
    let typed = typed.filter(|typed| split_values(typed) == *values);
    let mut text = typed.unwrap_or_else(|| join_values(values));
    let field = TextEdit::singleline(&mut text)
        .id_salt(id)
        .desired_width(f32::INFINITY);
    ui.add(field).on_hover_text(HELP);
    *values = split_values(&text);
    ui.data_mut(|data| data.insert_temp(id, text));
}

fn chance_ui(ui: &mut Ui, study: &mut Study, game: &GameKind) {
    widgets::section(ui, "Chance");
    let (first, end) = study.seeds;
    let mut count = end.saturating_sub(first);
    let field = DragValue::new(&mut count).range(1..=1_000_000);
    let help = "How many seeds every setting is played on";
    widgets::number(ui, "Seeds", help, field);
    study.seeds = (first, first.saturating_add(count));
    let asked = game.with_openings(study.rules.clone().into_iter().collect());
    let rules = game.default_rules.with(asked).unwrap_or_default();
    if let Some(changed) = widgets::settings(ui, &rules) {
        study.rules.extend(changed.changed_from(&rules));
    }
}

/// A line with a button that removes it. Returns whether that was clicked.
fn removable(ui: &mut Ui, text: &str) -> bool {
    let line = ui.horizontal(|ui| {
        let button = ui.small_button("×").on_hover_text("Leave this out");
        ui.add(Label::new(text).truncate());
        button.clicked()
    });
    line.inner
}
