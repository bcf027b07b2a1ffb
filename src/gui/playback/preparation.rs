//! A scene or a link that is being played up to its tick, off the frame.

use bevy::prelude::*;

use crate::ecs::tasks::{PlayAhead, RunCache, SentRun, Task};
use crate::gui::app::{Command, Games, Opening};

pub fn plugin(app: &mut App) {
    app.init_resource::<Preparation>()
        .add_observer(obey)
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

fn obey(command: On<Command>, mut preparation: ResMut<Preparation>, mut commands: Commands) {
    match &*command {
        Command::Prepare(opening) if is_played(opening) => {
            commands.trigger(Command::Open(opening.clone()))
        }
        Command::Prepare(opening) => {
            preparation.task = None;
            preparation.task = Some(Task::start(PlayAhead {
                runs: opening.runs.iter().cloned().map(SentRun::from).collect(),
                tick: opening.tick,
            }));
            preparation.opening = Some(opening.clone());
        }
        // The user has chosen something else meanwhile.
        Command::Open(_)
        | Command::RestartOn(_)
        | Command::Show(_)
        | Command::Seat { .. }
        | Command::PickAgent { .. } => *preparation = Preparation::default(),
        _ => {}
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
        let open = runs.map(|runs| Command::Open(Opening { runs, ..opening }));
        commands.trigger(Command::or_notice(open));
    }
}
