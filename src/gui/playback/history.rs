//! Runs that were left behind by a branch, a restart or a change of level, so that none is lost.

use bevy::prelude::*;
use egui::{Button, RichText, ScrollArea, Ui};

use super::description::describe;
use super::highlights;
use super::opening::Opening;
use crate::gui::app::AddHandler;
use crate::gui::widgets;
use crate::run::Run;

/// Beyond this many entries the oldest is dropped, and one with nothing typed or drawn goes first.
/// Branches share their past, so they are cheap.
const CAPACITY: usize = 100;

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
    run.setup().is_users() || run.pokes().next().is_some() || typed_formulas(run).next().is_some()
}

fn typed_formulas(run: &Run) -> impl Iterator<Item = &str> {
    let players = run.seatings().map(|(.., player)| player);
    players.filter_map(|player| player.settings.typed_formula())
}

/// Whether the user typed and drew the same in both runs.
fn has_same_work((old, new): (&Run, &Run)) -> bool {
    old.setup().level == new.setup().level
        && old.pokes().eq(new.pokes())
        && typed_formulas(old).eq(typed_formulas(new))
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
            !(is_namesake(old)
                && old.runs.iter().zip(runs).all(has_same_work)
                && first_difference(&old.runs, runs).is_none())
        });
        let namesake = self.0.iter().rfind(|old| is_namesake(old));
        let differs_at = namesake.and_then(|old| first_difference(&old.runs, runs));
        if self.0.len() == CAPACITY {
            let is_plain = |old: &Entry| !old.runs.iter().any(has_users_work);
            let oldest_plain = self.0.iter().position(is_plain);
            self.0.remove(oldest_plain.unwrap_or(0));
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
    let pairs = old.iter().zip(new);
    let differences = pairs.filter_map(|(old, new)| highlights::first_difference(&[old, new], 0));
    differences.min()
}
