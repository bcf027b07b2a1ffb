//! Choosing within a level file that holds several levels, and opening its replays.

use std::sync::Arc;

use bevy::prelude::Commands;
use egui::{Id, Ui};
use itertools::Itertools;

use crate::gui::app::{NoticeCommand, Notify};
use crate::gui::playback::{Opening, RunCommand, SceneLeft};
use crate::gui::widgets;
use crate::model::Part;
use crate::params::{Kind, Param};
use crate::run::{OpenedReplay, Setup};

/// A rule with no more values than this has a button for each.
const MOST_BUTTONS: i64 = 5;

pub fn ui(ui: &mut Ui, setup: &Arc<Setup>, commands: &mut Commands) {
    if setup.game.format().is_none() {
        return;
    }
    let parts = parts_of(ui, setup);
    let chooses_part = |param: &Param| {
        parts
            .iter()
            .take(1)
            .any(|part| part.rules.iter().any(|(name, _)| *name == param.name))
    };
    for (param, _) in setup.rules.entries() {
        if !chooses_part(param) {
            pick_value(ui, setup, param, commands);
        } else if parts.len() > 1 {
            pick_part(ui, setup, &parts, &param.label, commands);
        }
    }
    pick_replay(ui, setup, &parts, commands);
}

/// Listing them loads each, so the list is kept until the setup changes.
fn parts_of(ui: &Ui, setup: &Arc<Setup>) -> Arc<[Part]> {
    let kept = ui.data(|data| data.get_temp::<(Arc<Setup>, Arc<[Part]>)>(Id::NULL));
    if let Some((_, parts)) = kept.filter(|(listed, _)| Arc::ptr_eq(listed, setup)) {
        return parts;
    }
    let parts: Arc<[Part]> = setup.parts().into();
    ui.data_mut(|data| data.insert_temp(Id::NULL, (setup.clone(), parts.clone())));
    parts
}

fn title(index: usize, part: &Part) -> String {
    format!("{}. {}", index + 1, part.name)
        .trim_end_matches(". ")
        .to_owned()
}

fn pick_part(ui: &mut Ui, setup: &Setup, parts: &[Part], label: &str, commands: &mut Commands) {
    let current = setup
        .place_among(parts)
        .map(|index| title(index, &parts[index]));
    let options = parts
        .iter()
        .enumerate()
        .map(|(index, part)| match &part.refusal {
            Some(refusal) => (title(index, part), refusal.message.as_str(), false),
            None => (title(index, part), part.about.as_str(), true),
        });
    let help = format!("This file holds {}. N goes to the next.", parts.len());
    if let Some(index) = widgets::picker_if(ui, label, &help, &current.unwrap_or_default(), options)
    {
        restart_with(setup, &parts[index].rules, commands);
    }
}

fn pick_value(ui: &mut Ui, setup: &Setup, param: &Param, commands: &mut Commands) {
    let Kind::Integer(range) = &param.kind else {
        return;
    };
    if range.end().saturating_sub(*range.start()) >= MOST_BUTTONS {
        return;
    }
    widgets::row(ui, &param.label, &param.help, |ui, _| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for value in range.clone() {
            let is_set = setup.rules.integer(&param.name) == value;
            if widgets::selectable(ui, is_set, &value.to_string(), &param.help) && !is_set {
                restart_with(setup, &[(param.name.clone(), value.to_string())], commands);
            }
        }
    });
}

fn restart_with(setup: &Setup, changes: &[(String, String)], commands: &mut Commands) {
    commands.trigger_or_notify(setup.with_changed_rules(changes).map(RunCommand::RestartOn));
}

fn pick_replay(ui: &mut Ui, setup: &Setup, parts: &[Part], commands: &mut Commands) {
    let replays = parts.iter().enumerate().flat_map(|(index, part)| {
        part.replays
            .iter()
            .map(move |(number, about)| (index, part, *number, about))
    });
    let replays = replays.collect_vec();
    if replays.is_empty() {
        return;
    }
    let options = replays.iter().map(|&(index, part, _, about)| {
        let refusal = part
            .refusal
            .as_ref()
            .map(|refusal| refusal.message.as_str());
        (
            format!("{}: {about}", title(index, part)),
            refusal.unwrap_or_default(),
            refusal.is_none(),
        )
    });
    let help = "The games recorded in this file. Each opens as a run, to rewind or take over.";
    let count = format!("{} in this file", replays.len());
    let Some(picked) = widgets::picker_if(ui, "Replays", help, &count, options) else {
        return;
    };
    let (_, _, number, _) = replays[picked];
    match OpenedReplay::open(&setup.game, &setup.level, number) {
        Ok(OpenedReplay { run, warnings }) => {
            commands.trigger(SceneLeft);
            commands.trigger(Opening::of(vec![run]));
            commands.trigger(match warnings.is_empty() {
                true => NoticeCommand::Clear,
                false => NoticeCommand::Show(Ok(warnings.join("; "))),
            });
        }
        Err(error) => commands.trigger(NoticeCommand::Show(Err(error))),
    }
}
