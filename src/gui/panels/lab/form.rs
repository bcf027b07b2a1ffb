//! The form of a study.

use egui::Ui;
use itertools::Itertools;

use super::super::{Studio, params, theme};
use crate::gui::session::Lane;
use crate::lab::{Study, join_values, split_values};
use crate::params::{Kind, Param, Settings, Value};
use crate::run::GameKind;

const USUAL_SEEDS: i64 = 20;

/// A first study of `game`: the agent and level being watched, if any, with one parameter varied.
pub fn study_of(game: &GameKind, watched: Option<&Lane>) -> Study {
    let agent = watched
        .map(|lane| lane.players().swap_remove(0))
        .filter(|player| player.agent.is_some());
    let agent = agent.unwrap_or_else(|| game.agents[0].clone());
    let setup = watched.map(|lane| lane.run.setup());
    let level = setup
        .map(|setup| &setup.level.name)
        .filter(|name| game.levels.iter().any(|level| level.name == **name));
    let varied = agent
        .settings
        .entries()
        .first()
        .map(|(param, value)| (param.name.clone(), suggestions(param, value)));
    let is_fixed =
        |(name, _): &(String, String)| varied.as_ref().is_none_or(|varied| varied.0 != *name);
    Study {
        game: game.name.to_owned(),
        levels: vec![level.unwrap_or(&game.levels[0].name).clone()],
        agents: vec![agent.name.clone()],
        set: agent
            .settings
            .changed()
            .into_iter()
            .filter(is_fixed)
            .collect(),
        vary: varied.into_iter().collect(),
        seeds: (0, USUAL_SEEDS),
        ..Study::default()
    }
}

/// Values worth comparing.
fn suggestions(param: &Param, value: &Value) -> Vec<String> {
    let values: Vec<String> = match value {
        Value::Switch(_) => vec!["true".to_owned(), "false".to_owned()],
        Value::Integer(number) => [
            number / 2,
            number * 3 / 4,
            *number,
            number + (number / 4).max(1),
        ]
        .map(|it| it.to_string())
        .into(),
        Value::Number(number) => [0.0, number / 2.0, *number, number * 2.0]
            .map(|it| it.to_string())
            .into(),
        Value::Choice(_) | Value::Formula(_) => {
            param.options().into_iter().map(str::to_owned).collect()
        }
    };
    let is_offered = |value: &String| {
        param.parse(value).is_ok()
            && !(matches!(param.kind, Kind::Preset(_)) && value == Param::CUSTOM)
    };
    values.into_iter().unique().filter(is_offered).collect()
}

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    theme::section(ui, "Study");
    pick_study(studio, ui);
    let Ok(game) = studio.catalog.game(&studio.lab.study.game) else {
        return;
    };
    let (edition, study) = (studio.lab.edition, &mut studio.lab.study);
    if !study.about.is_empty() {
        theme::aside(ui, &study.about);
    }
    theme::section(ui, "Levels");
    let generated = game
        .has_generator
        .then_some((GameKind::GENERATED, "A fresh map for each seed."));
    choose(
        ui,
        &mut study.levels,
        game.levels
            .iter()
            .map(|level| (level.name.as_str(), level.description.as_str()))
            .chain(generated),
    );
    theme::section(ui, "Agents");
    let agents = || game.agents.iter().filter(|agent| !agent.is_human());
    choose(
        ui,
        &mut study.agents,
        agents().map(|agent| (agent.name.as_str(), agent.about.as_str())),
    );
    let chosen = agents()
        .filter(|agent| study.agents.contains(&agent.name))
        .map(|agent| &agent.settings)
        .collect_vec();
    ui.push_id(edition, |ui| show_varied(ui, study, &chosen));
    theme::section(ui, "Chance");
    let (first, mut count) = (study.seeds.0, study.seeds.1.saturating_sub(study.seeds.0));
    const HELP: &str = "How many seeds every setting is played on";
    theme::row(ui, "Seeds", HELP, |ui, label| {
        ui.add(egui::DragValue::new(&mut count).range(1..=1_000_000))
            .labelled_by(label)
            .on_hover_text(HELP)
    });
    study.seeds.1 = first.saturating_add(count);
    let rules = game
        .default_rules
        .with(game.with_openings(study.rules.clone().into_iter().collect()))
        .unwrap_or_default();
    if let Some(changed) = params::show(ui, &rules) {
        let before = rules.to_text();
        study.rules.extend(
            changed
                .to_text()
                .into_iter()
                .filter(|(name, value)| before.get(name) != Some(value)),
        );
    }
}

fn pick_study(studio: &mut Studio, ui: &mut Ui) {
    let bundled = Study::bundled();
    let current = bundled
        .iter()
        .find(|(_, study)| *study == studio.lab.study)
        .map_or("your own", |(name, _)| name);
    let watched = (
        "What I am watching",
        "Start from the level, agent and settings in the Watch view.",
    );
    let studies = bundled
        .iter()
        .map(|(name, study)| (name.as_str(), study.about.as_str()))
        .chain([watched]);
    if let Some(index) = theme::picker(
        ui,
        "Start from",
        "A bundled study, or the game being watched",
        current,
        studies,
    ) {
        let own = || study_of(&studio.session.setup().game, Some(studio.lane()));
        studio.lab.fill_in(
            bundled
                .get(index)
                .map_or_else(own, |(_, study)| study.clone()),
        );
    }
    let games = studio.catalog.games();
    let title = studio
        .catalog
        .game(&studio.lab.study.game)
        .map_or("", |game| game.look.title);
    if let Some(index) = theme::picker(
        ui,
        "Game",
        "The game to study",
        title,
        games.iter().map(|game| (game.look.title, game.look.about)),
    ) {
        studio.lab.fill_in(study_of(&games[index], None));
    }
}

/// A switch for each of `offered`, and for anything else that is `chosen` already.
fn choose<'a>(
    ui: &mut Ui,
    chosen: &mut Vec<String>,
    offered: impl Iterator<Item = (&'a str, &'a str)>,
) {
    let others = chosen
        .iter()
        .map(|name| (name.clone(), "Named by the study."));
    let options = offered
        .map(|(name, help)| (name.to_owned(), help))
        .chain(others)
        .unique_by(|option| option.0.clone())
        .collect_vec();
    ui.horizontal_wrapped(|ui| {
        for (name, help) in options {
            let place = chosen.iter().position(|known| *known == name);
            if ui
                .checkbox(&mut place.is_some(), &name)
                .on_hover_text(help)
                .changed()
            {
                match place {
                    Some(place) if chosen.len() > 1 => _ = chosen.remove(place),
                    Some(_) => {}
                    None => chosen.push(name),
                }
            }
        }
    });
}

fn show_varied(ui: &mut Ui, study: &mut Study, agents: &[&Settings]) {
    theme::section(ui, "Parameters");
    if !study.cases.is_empty()
        && removable(ui, &format!("{} chosen combinations", study.cases.len()))
    {
        study.cases.clear();
    }
    study
        .set
        .retain(|name, value| !removable(ui, &format!("{name} = {value}")));
    study.vary.retain_mut(|(name, values)| {
        let id = ui.id().with(&*name);
        let typed = ui
            .data(|data| data.get_temp::<String>(id))
            .filter(|typed| split_values(typed) == *values);
        let mut text = typed.unwrap_or_else(|| join_values(values));
        let is_removed = removable(ui, &format!("vary {name} over"));
        let field = ui.add(
            egui::TextEdit::singleline(&mut text)
                .id_salt(id)
                .desired_width(f32::INFINITY),
        );
        field.on_hover_text(
            "Values with commas between them. Put one that holds a comma in [brackets].",
        );
        *values = split_values(&text);
        ui.data_mut(|data| data.insert_temp(id, text));
        !is_removed
    });
    let is_free = |name: &String| {
        study.vary.iter().all(|varied| varied.0 != *name)
            && study.cases.iter().all(|case| !case.contains_key(name))
    };
    let free = agents
        .iter()
        .flat_map(|settings| settings.entries())
        .filter(|(param, _)| is_free(&param.name));
    let free = free.unique_by(|(param, _)| &param.name).collect_vec();
    let options = free
        .iter()
        .map(|(param, _)| (param.name.as_str(), param.help.as_str()));
    if let Some(index) = theme::picker(
        ui,
        "Also vary",
        "Play several values of one more parameter",
        "choose",
        options,
    ) {
        let (param, value) = free[index];
        study.set.remove(&param.name);
        study
            .vary
            .push((param.name.clone(), suggestions(param, value)));
    }
}

/// A line with a button that removes it. Gives whether that was clicked.
fn removable(ui: &mut Ui, text: &str) -> bool {
    let line = ui.horizontal(|ui| {
        let is_removed = ui
            .small_button("×")
            .on_hover_text("Leave this out")
            .clicked();
        ui.add(egui::Label::new(text).truncate());
        is_removed
    });
    line.inner
}
