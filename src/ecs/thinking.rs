//! A board's agents. They think in the background, on a copy of the run, and answer with a message.

use std::time::Duration;

use bevy::prelude::*;

use super::{Board, Play};
use crate::ecs::tasks::{Task, Think};
use crate::model::Error;
use crate::run::Decision;

pub(super) fn plugin(app: &mut App) {
    // Answers arrive before `Update`, and questions are about the boards as `Update` left them.
    app.add_message::<Decided>()
        .add_systems(PreUpdate, (receive_decisions, play_decisions).chain())
        .add_systems(PostUpdate, (play_on, start_thinking).chain())
        .add_observer(stop_playing);
}

/// Insert this on a [`Board`] to ask the agent to move what it would play there.
///
/// When the agent has decided, the component is removed and a [`Decided`] is written. Nothing is
/// played until you write [`Play::decision`]. Removing or replacing the component cancels the
/// search, and a change to the board's run restarts it.
#[derive(Component, Default)]
pub struct Thinking {
    is_explained: bool,
    fast_forward: usize,
    task: Option<Task<Think>>,
}

impl Thinking {
    /// Asks for a decision that comes with its [`Decision::trace`].
    pub fn explained() -> Self {
        Self {
            is_explained: true,
            ..default()
        }
    }

    /// Asks about the position up to `ticks` further on. The agents play that far first, or as far
    /// as they get in a few hundredths of a second. Those ticks are added to the board's run, and
    /// [`Board::seek`] goes there.
    #[must_use]
    pub fn fast_forward(self, ticks: usize) -> Self {
        Self {
            fast_forward: ticks,
            ..self
        }
    }

    /// How long the agent has been thinking, and the states that it has evaluated so far.
    pub fn progress(&self) -> (Duration, u64) {
        let progress = self.task.as_ref().map(|task| (task.age(), task.done()));
        progress.unwrap_or_default()
    }
}

/// A board's [`Thinking`] has finished.
#[derive(Message, Clone)]
#[non_exhaustive]
pub struct Decided {
    /// The board that was asked.
    pub board: Entity,
    /// The tick that the answer is about.
    pub tick: usize,
    /// `None` if no agent was to move. Where the run ends, this is its last decision.
    pub decision: Option<Decision>,
    /// How long the decision took.
    pub time: Duration,
    /// A panic in the game's own code. An agent that panics makes a decision with no action.
    pub error: Option<Error>,
}

impl Decided {
    /// The letter of the action chosen, unless no agent was to move or it failed.
    pub fn action(&self) -> Option<char> {
        self.decision.as_ref()?.action()
    }
}

/// Lets the agents seated in a [`Board`]'s run play on, by at most a tick a frame.
///
/// A board that stands in its run's past follows the recording to its end first. A seat with no
/// agent waits for a [`Play`] of yours. Remove the component to pause, which cancels the search.
#[derive(Component, Default)]
#[non_exhaustive]
pub struct Agents {}

fn start_thinking(mut boards: Query<(&mut Board, &mut Thinking)>) {
    for (mut board, mut thinking) in &mut boards {
        if thinking.task.is_some() && !board.has_new_run {
            continue;
        }
        board.bypass_change_detection().has_new_run = false;
        // Dropping the old task first frees its web worker, which has cached the agents' memory.
        thinking.task = None;
        thinking.task = Some(Task::start(Think {
            run: board.run.clone().into(),
            tick: board.position.tick(),
            fast_forward: thinking.fast_forward,
            is_watched: thinking.is_explained,
        }));
    }
}

fn receive_decisions(
    mut boards: Query<(Entity, &mut Board, &mut Thinking)>,
    mut answers: MessageWriter<Decided>,
    mut commands: Commands,
) {
    for (entity, mut board, mut thinking) in &mut boards {
        let answer = Task::take_answer(&mut thinking.task);
        let Some(answer) = answer.filter(|_| !board.has_new_run) else {
            continue;
        };
        let mut decided = Decided {
            board: entity,
            tick: board.position.tick(),
            decision: None,
            time: Duration::ZERO,
            error: None,
        };
        match answer {
            Ok(thought) => {
                // What the agents remember is no change that other systems need to react to.
                thought.update(&mut board.bypass_change_detection().run);
                if thinking.fast_forward > 0 {
                    board.set_changed();
                }
                decided.tick = thought.tick;
                decided.decision = thought.decision;
                decided.time = thought.time;
            }
            Err(error) => decided.error = Some(error),
        }
        commands.entity(entity).remove::<Thinking>();
        answers.write(decided);
    }
}

type NeedsMove = (With<Agents>, Or<(Changed<Board>, Added<Agents>)>);

fn play_on(boards: Query<(Entity, &Board), NeedsMove>, mut commands: Commands) {
    for (entity, board) in &boards {
        commands.entity(entity).remove::<Thinking>();
        if let Some(action) = board.recorded_action() {
            commands.write_message(Play::new(entity, action));
        } else if !board.has_ended() {
            commands.entity(entity).insert(Thinking::default());
        }
    }
}

fn play_decisions(
    mut answers: MessageReader<Decided>,
    playing: Query<(), With<Agents>>,
    mut plays: MessageWriter<Play>,
) {
    for answer in answers.read() {
        if playing.contains(answer.board)
            && let Some(decision) = &answer.decision
        {
            plays.write(Play::decision(answer.board, decision.clone()));
        }
    }
}

fn stop_playing(removed: On<Remove, Agents>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Thinking>();
}
