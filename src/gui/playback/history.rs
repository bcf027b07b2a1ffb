//! Runs that were left behind by a branch, a restart or a change of level, so that none is lost.

use bevy::prelude::*;
use egui::{Button, RichText, ScrollArea, Ui};
use itertools::Itertools;

use super::opening::Opening;
use crate::gui::app::AddHandler;
use crate::gui::widgets;
use crate::model::Outcome;
use crate::params::Value;
use crate::run::{Player, Run};

/// Beyond this many entries the oldest is dropped. Branches share their past, so they are cheap.
const CAPACITY: usize = 100;
/// The most changes that a label names. Dragging a slider in play makes one on every tick.
const CHANGES_NAMED: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<History>().add_handler(handle_command);
}

/// The newest is last.
#[derive(Resource, Default)]
pub struct History(Vec<Entry>);

struct Entry {
    runs: Vec<Run>,
    tick: usize,
    description: String,
    /// The first tick at which it differs from the last entry with the same description.
    differs_at: Option<usize>,
}

#[derive(Event)]
pub enum HistoryCommand {
    /// Keeps runs that the user leaves at this tick, unless the user has played or made nothing in them.
    Keep { runs: Vec<Run>, tick: usize },
    /// Goes back to the entry with this index.
    Reopen(usize),
}

fn handle_command(
    command: On<HistoryCommand>,
    mut history: ResMut<History>,
    mut commands: Commands,
) {
    match *command {
        HistoryCommand::Keep { ref runs, tick } => {
            if runs.iter().any(|run| run.len() > 0 || has_users_work(run)) {
                history.add(runs, tick);
            }
        }
        HistoryCommand::Reopen(index) if index >= history.0.len() => {}
        HistoryCommand::Reopen(index) => {
            let entry = history.0.remove(index);
            commands.trigger(Opening {
                tick: entry.tick,
                is_playing: false,
                ..Opening::of(entry.runs)
            });
        }
    }
}

/// Whether `run` holds something that was typed or drawn: a map, an edit to the world or a formula.
pub fn has_users_work(run: &Run) -> bool {
    let has_typed_formula = |player: &Player| {
        let settings = &player.settings;
        let is_changed = settings
            .changed()
            .iter()
            .any(|(name, _)| settings.is_formula(name));
        // A formula that is picked from the list is labelled by its name.
        is_changed
            && settings
                .first_formula()
                .is_some_and(|formula| formula.label() == formula.text())
    };
    run.setup().is_users()
        || run.pokes().next().is_some()
        || run.seatings().any(|(.., player)| has_typed_formula(player))
}

impl History {
    #[cfg(test)]
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.0.iter().flat_map(|entry| &entry.runs)
    }

    /// An entry replaces an identical one, such as the first screen makes on each loop.
    fn add(&mut self, runs: &[Run], tick: usize) {
        let description = describe(runs);
        let is_namesake = |old: &Entry| old.description == description;
        self.0.retain(|old| {
            let is_same_level = old.runs[0].setup().level == runs[0].setup().level
                && old.runs[0].pokes().eq(runs[0].pokes());
            !(is_namesake(old) && is_same_level && first_difference(&old.runs, runs).is_none())
        });
        let namesake = self.0.iter().rfind(|old| is_namesake(old));
        let differs_at = namesake.and_then(|old| first_difference(&old.runs, runs));
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push(Entry {
            runs: runs.to_vec(),
            tick,
            description,
            differs_at,
        });
    }

    pub fn labels(&self) -> Vec<String> {
        let label = |entry: &Entry| match entry.differs_at {
            Some(tick) => format!("{}, another move at {tick}", entry.description),
            None => entry.description.clone(),
        };
        self.0.iter().map(label).collect()
    }

    pub fn ui(&self, ui: &mut Ui, commands: &mut Commands) {
        if self.0.is_empty() {
            ui.weak("A run that you restart, branch from or leave is kept here.");
            return;
        }
        ui.set_width(widgets::fitting_width(ui, 560.0));
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for (index, label) in self.labels().into_iter().enumerate().rev() {
                let button = ui.add(Button::new(RichText::new(label).small()).wrap());
                if button.on_hover_text("Go back to this run").clicked() {
                    commands.trigger(HistoryCommand::Reopen(index));
                }
            }
        });
    }
}

fn first_difference(old: &[Run], new: &[Run]) -> Option<usize> {
    let differences = old.iter().zip(new).filter_map(|(old, new)| {
        let mut ticks = old.ticks().iter().zip(new.ticks());
        ticks.position(|(old, new)| old.action != new.action)
    });
    differences.min()
}

fn describe(runs: &[Run]) -> String {
    let setup = runs[0].setup();
    let mut words = vec![
        setup.game.look.title.to_owned(),
        setup.level.name.clone(),
        format!("seed {}", setup.seed),
    ];
    let own_rules = setup.game.default_rules.with(&setup.level.rules);
    for (name, value) in setup.rules.changed_from(&own_rules.unwrap_or_default()) {
        words.push(format!("{name}={value}"));
    }
    let results = runs.iter().map(describe_play).join("  |  ");
    format!("{} · {results}", words.join(", "))
}

/// Who began, what was changed when, and how it ended.
fn describe_play(run: &Run) -> String {
    // Whoever was seated after the last tick has played nothing.
    let seatings = run
        .seatings()
        .filter(|(_, tick, _)| (1..run.len()).contains(tick));
    let changes = seatings
        .sorted_by_key(|(_, tick, _)| *tick)
        .map(|(seat, tick, player)| {
            let change = describe_change(run.player_at(seat, tick - 1), player);
            format!("{change} from {tick}")
        })
        .collect_vec();
    let unnamed = changes.len().saturating_sub(CHANGES_NAMED);
    let mut words = vec![run.caption(0)];
    if unnamed > 0 {
        words.push("…".to_owned());
    }
    words.extend(changes.into_iter().skip(unnamed));
    if let Some((tick, poke)) = run.pokes().last() {
        let has_earlier = run.pokes().nth(1).is_some();
        let earlier = if has_earlier { "… " } else { "" };
        words.push(format!("{earlier}{poke} at {tick}"));
    }
    let (outcome, _) = result_of(run);
    format!("{}: {outcome} at {}", words.join(", "), run.len())
}

/// How `run` ended, and whether that is a win. Against an agent it is told from the person's side,
/// and otherwise from the first player's.
pub fn result_of(run: &Run) -> (&'static str, bool) {
    let humans = run
        .players_at(run.len())
        .iter()
        .map(Player::is_human)
        .collect_vec();
    let outcome = run.latest().outcome();
    match (&humans[..], outcome) {
        ([true, false], Some(Outcome::Win)) | ([false, true], Some(Outcome::Loss)) => {
            ("you won", true)
        }
        ([true, false], Some(Outcome::Loss)) | ([false, true], Some(Outcome::Win)) => {
            ("you lost", false)
        }
        _ => (run.outcome().name(), outcome == Some(Outcome::Win)),
    }
}

fn describe_change(before: &Player, after: &Player) -> String {
    if before.name != after.name {
        return after.caption();
    }
    let entries = after.settings.entries().iter();
    let changed = entries.filter(|(param, value)| {
        before.settings.get(&param.name).map(Value::label) != Some(value.label())
    });
    changed.map(|(param, value)| param.phrase(value)).join(", ")
}
