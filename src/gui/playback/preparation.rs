//! Plays a scene or a link up to its tick in the background, and then opens it.

use bevy::prelude::*;

use super::opening::Opening;
use crate::ecs::tasks::{PlayAhead, RunCache, SentRun, Task};
use crate::gui::app::{AddHandler, Games, Notify};

pub fn plugin(app: &mut App) {
    app.init_resource::<Preparation>()
        .add_handler(handle_command)
        .add_observer(|_: On<Opening>, mut preparation: ResMut<Preparation>| {
            *preparation = default()
        })
        .add_systems(PreUpdate, open_when_ready);
}

#[derive(Resource, Default)]
pub struct Preparation {
    /// How the runs are to be shown.
    opening: Option<Opening>,
    task: Option<Task<PlayAhead>>,
}

impl Preparation {
    pub fn is_under_way(&self) -> bool {
        self.task.is_some()
    }

    /// What to say meanwhile.
    pub fn label(&self) -> Option<String> {
        let opening = self.opening.as_ref()?;
        Some(format!("Playing up to tick {}…", opening.tick))
    }
}

#[derive(Event)]
pub enum PreparationCommand {
    /// Opens the runs once the agents have played up to the opening's tick.
    Start(Opening),
    /// The user has chosen something else meanwhile.
    Cancel,
}

fn handle_command(
    command: On<PreparationCommand>,
    mut preparation: ResMut<Preparation>,
    mut commands: Commands,
) {
    *preparation = default();
    match &*command {
        PreparationCommand::Start(opening) if is_played(opening) => {
            commands.trigger(opening.clone())
        }
        PreparationCommand::Start(opening) => {
            preparation.task = Some(Task::start(PlayAhead {
                runs: opening.runs.iter().cloned().map(SentRun::from).collect(),
                tick: opening.tick,
            }));
            preparation.opening = Some(opening.clone());
        }
        PreparationCommand::Cancel => {}
    }
}

fn is_played(opening: &Opening) -> bool {
    opening
        .runs
        .iter()
        .all(|run| run.is_over() || run.len() >= opening.tick)
}

fn open_when_ready(
    mut preparation: ResMut<Preparation>,
    games: Res<Games>,
    mut commands: Commands,
) {
    if let Some(answer) = Task::take_answer(&mut preparation.task)
        && let Some(opening) = preparation.opening.take()
    {
        let runs = answer.and_then(|runs| RunCache::new(games.games()).open_all(runs));
        commands.trigger_or_notify(runs.map(|runs| Opening { runs, ..opening }));
    }
}
