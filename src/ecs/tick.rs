//! The two ends of a tick: checking the action before the phases, and recording it after them.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::schedule::{FrameSet, TickSet};
use super::{Board, PieceWriter, Tick, TickPlayed};
use crate::model::Error;
use crate::run::{Decision, Position};

/// Asks a board to play one tick. Several for one board are played in order, in the same frame.
///
/// After a rewind, the action that was played before follows the recording. Any other begins a
/// branch, which takes the place of the rest of the board's run.
#[derive(Message, Clone)]
pub struct Play {
    board: Entity,
    choice: Choice,
}

#[derive(Clone)]
enum Choice {
    Action(char),
    Decision(Box<Decision>),
}

impl Play {
    /// Plays the action with this letter for whoever is to move.
    pub fn new(board: Entity, action: char) -> Self {
        Self {
            board,
            choice: Choice::Action(action),
        }
    }

    /// Plays what an agent [`Decided`](super::Decided), and keeps its statistics and its memory in
    /// the run. It is refused unless the board is still at the decision's tick.
    pub fn decision(board: Entity, decision: Decision) -> Self {
        Self {
            board,
            choice: Choice::Decision(Box::new(decision)),
        }
    }
}

/// A [`Play`] was not legal in the position that it met, and changed nothing.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct PlayRefused {
    /// The board that was asked.
    pub board: Entity,
    /// Why it was refused.
    pub error: Error,
}

/// The requests of this frame that no tick has taken yet.
#[derive(Resource, Default)]
struct Requests(VecDeque<Play>);

/// On a board while the [`Tick`] schedule plays a legal action on it.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Playing {
    pub action: char,
    decision: Decision,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Play>()
        .add_message::<PlayRefused>()
        .init_resource::<Requests>();
    app.add_systems(
        Update,
        (queue_requests, run_ticks).chain().in_set(FrameSet::Play),
    );
    app.add_systems(Tick, begin_tick.in_set(TickSet::Begin));
    app.add_systems(Tick, record_tick.in_set(TickSet::Record));
}

fn queue_requests(mut messages: MessageReader<Play>, mut requests: ResMut<Requests>) {
    requests.0.extend(messages.read().cloned());
}

fn run_ticks(world: &mut World) {
    while !world.resource::<Requests>().0.is_empty() {
        world.run_schedule(Tick);
    }
}

/// Takes the first request for each board, and leaves the rest for the next tick.
fn begin_tick(
    mut requests: ResMut<Requests>,
    mut boards: Query<&mut Board>,
    mut pieces: PieceWriter,
    mut refusals: MessageWriter<PlayRefused>,
    mut commands: Commands,
) {
    let mut served = Vec::new();
    for request in std::mem::take(&mut requests.0) {
        let entity = request.board;
        if served.contains(&entity) {
            requests.0.push_back(request);
            continue;
        }
        served.push(entity);
        let Ok(mut board) = boards.get_mut(entity) else {
            continue;
        };
        match checked(&board, request.choice) {
            Ok(decision) => match &decision.answer {
                Ok(answer) => {
                    pieces.end_motion(entity);
                    let action = answer.action;
                    commands.entity(entity).insert(Playing { action, decision });
                }
                // An agent that fails ends its run without a tick.
                Err(_) => {
                    board.run = board.run.branch(decision.tick);
                    board.run.record(&decision);
                    board.has_new_run = true;
                }
            },
            Err(error) => {
                refusals.write(PlayRefused {
                    board: entity,
                    error,
                });
            }
        }
    }
}

/// Checks that `choice` is legal in the board's current position.
fn checked(board: &Board, choice: Choice) -> Result<Decision, Error> {
    let position = &board.position;
    match choice {
        Choice::Action(letter) => {
            let action = position.checked_letter(letter)?;
            Ok(Decision::by_hand(position.tick(), action))
        }
        Choice::Decision(decision) if decision.tick != position.tick() => {
            Err(Error::new("the agent decided this at another tick"))
        }
        Choice::Decision(decision) => {
            if let Ok(answer) = &decision.answer {
                position.checked_letter(answer.action)?;
            }
            Ok(*decision)
        }
    }
}

fn record_tick(
    mut boards: Query<(Entity, &mut Board, &Playing)>,
    mut played: MessageWriter<TickPlayed>,
    mut commands: Commands,
) {
    for (entity, board, playing) in &mut boards {
        let board = board.into_inner();
        let follows_recording = board.recorded_action() == Some(playing.action);
        board.position.end_tick();
        if !follows_recording {
            board.run = board.run.branch(playing.decision.tick);
            let copy_result = |latest: &mut Position, _| *latest = board.position.clone();
            board.run.record_with(&playing.decision, copy_result);
            board.has_new_run = true;
        }
        let tick = board.position.tick();
        if !board.run.pokes_at(tick).is_empty() {
            board.seek(tick);
        }
        commands.entity(entity).remove::<Playing>();
        played.write(TickPlayed {
            board: entity,
            tick,
        });
    }
}
