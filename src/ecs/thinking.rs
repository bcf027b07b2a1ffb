//! A board's agents. They think off the frame, on a copy of the run, and answer with a message.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::{Board, Play};
use crate::ecs::tasks::{Task, Think, Thought};
use crate::model::Error;
use crate::run::Decision;

pub(super) fn plugin(app: &mut App) {
    // Answers are there before `Update`, and questions are about the boards as it left them.
    app.add_message::<Ask>()
        .add_message::<Decided>()
        .add_systems(PreUpdate, receive_decisions)
        .add_systems(PostUpdate, (play_on, think_when_asked));
}

/// Lets the agents seated in a [`Board`]'s run play on, by at most a tick a frame.
///
/// A board that stands in its run's past follows the recording to its end first. A seat with no
/// agent waits for a [`Play`] of yours. Remove the component to pause, which cancels the search.
#[derive(Component, Default)]
pub struct Agents {
    /// Whether they think only when sent an [`Ask`], and leave the playing to whoever asked.
    waits_to_be_asked: bool,
    task: Option<Task<Think>>,
}

impl Agents {
    pub(crate) fn on_request() -> Self {
        Self {
            waits_to_be_asked: true,
            task: None,
        }
    }

    /// How long they have been thinking, and the states evaluated in the present decision.
    pub(crate) fn progress(&self) -> Option<(Duration, u64)> {
        self.task.as_ref().map(|task| (task.age(), task.done()))
    }
}

/// Has a board's agents drop what they are thinking, and decide with an explanation.
#[derive(Message)]
pub(crate) struct Ask {
    pub board: Entity,
    /// The most ticks that they may go on by first, on their copy.
    pub fast_forward: usize,
}

/// A board's [`Agents`] have finished thinking.
#[derive(Message)]
pub struct Decided {
    /// The board that they sit at.
    pub board: Entity,
    /// An error is a panic in the game's own code. An agent that panics has only failed.
    pub(crate) thought: Result<Arc<Thought>, Error>,
}

impl Decided {
    /// The letter of the action chosen, unless no agent was to move or it failed.
    pub fn action(&self) -> Option<char> {
        Some(self.decision()?.answer.as_ref().ok()?.action)
    }

    fn decision(&self) -> Option<&Decision> {
        self.thought.as_ref().ok()?.decision.as_ref()
    }
}

fn receive_decisions(
    mut boards: Query<(Entity, &mut Agents)>,
    mut answers: MessageWriter<Decided>,
    mut plays: MessageWriter<Play>,
) {
    for (board, mut agents) in &mut boards {
        let Some(thought) = Task::take_answer(&mut agents.task) else {
            continue;
        };
        let decided = Decided {
            board,
            thought: thought.map(Arc::new),
        };
        if !agents.waits_to_be_asked
            && let Some(decision) = decided.decision()
        {
            plays.write(Play::decision(board, decision.clone()));
        }
        answers.write(decided);
    }
}

type HasMoved = Or<(Changed<Board>, Added<Agents>)>;

fn play_on(
    mut boards: Query<(Entity, &Board, &mut Agents), HasMoved>,
    mut plays: MessageWriter<Play>,
) {
    for (entity, board, mut agents) in &mut boards {
        if agents.waits_to_be_asked {
            continue;
        }
        agents.task = None;
        if let Some(recorded) = board.run().ticks().get(board.position().tick()) {
            plays.write(Play::new(entity, recorded.action));
        } else if !board.run().is_over() {
            agents.task = Some(Task::start(question(board)));
        }
    }
}

fn think_when_asked(mut asks: MessageReader<Ask>, mut boards: Query<(&Board, &mut Agents)>) {
    for ask in asks.read() {
        if let Ok((board, mut agents)) = boards.get_mut(ask.board) {
            // The old task goes first, so that the new one gets its worker and the memory there.
            agents.task = None;
            agents.task = Some(Task::start(Think {
                fast_forward: ask.fast_forward,
                is_watched: true,
                ..question(board)
            }));
        }
    }
}

fn question(board: &Board) -> Think {
    Think {
        run: board.run().clone().into(),
        tick: board.position().tick(),
        fast_forward: 0,
        is_watched: false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::testing::{play_on, start};
    use crate::{Catalog, MazemindPlugin};

    #[test]
    fn agents_follow_the_recording_and_then_play_the_headless_game() {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, MazemindPlugin));
        for game in Catalog::new().games() {
            let mut headless = start(game, &game.levels[0].name, &game.agents[0].name, &[], 2);
            play_on(&mut headless, 2);
            let board = (Board::at(headless.clone(), 0), Agents::default());
            let entity = app.world_mut().spawn(board).id();
            play_on(&mut headless, 10);
            let tick = |app: &App| app.world().get::<Board>(entity).unwrap().position().tick();
            while tick(&app) < headless.len() {
                app.update();
            }
            let played = app.world().get::<Board>(entity).unwrap().run();
            assert_eq!(played.to_ron(), headless.to_ron());
            app.world_mut().despawn(entity);
        }
    }
}
