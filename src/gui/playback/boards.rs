//! The systems between the playback and its boards: answers come in, moves go out, and the boards'
//! ticks are read back.

use std::time::Duration;

use bevy::prelude::*;

use super::frame_time::FrameTime;
use super::side::{Move, Side, Thinking};
use super::state::Playback;
use crate::ecs::{Agents, Ask, Board, Decided, MazemindSystems, Play, Restore};
use crate::gui::app::Command;
use crate::run::Run;

/// After these, the playback and its boards agree.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaybackSystems;

/// Runs that a branch, a restart or a change of level left behind.
#[derive(Message)]
pub struct RunsLeft {
    pub runs: Vec<Run>,
    pub tick: usize,
}

pub fn plugin(app: &mut App) {
    let before = (receive_answers, pass_time, keep_boards, send_moves);
    let after = (read_boards, ask_agents, report_runs_left);
    let systems = (
        before.chain().before(MazemindSystems),
        after.chain().after(MazemindSystems),
    );
    app.add_message::<RunsLeft>()
        .add_systems(Update, systems.in_set(PlaybackSystems));
}

fn receive_answers(
    mut playback: ResMut<Playback>,
    mut answers: MessageReader<Decided>,
    mut commands: Commands,
) {
    for answer in answers.read() {
        let has_asked = |side: &&mut Side| {
            side.board() == Some(answer.board) && side.thinking_progress().is_some()
        };
        let Some(side) = playback.sides.iter_mut().find(has_asked) else {
            continue;
        };
        match &answer.thought {
            Ok(thought) => {
                thought.update(&mut side.run);
                side.link.needs_restore = true;
                side.thinking = Thinking::Answered(thought.clone());
            }
            Err(error) => {
                side.show_decision(None);
                commands.trigger(Command::Pause);
                commands.trigger(Command::Notify(Err(error.clone())));
            }
        }
    }
}

fn pass_time(mut playback: ResMut<Playback>, frame: Res<FrameTime>) {
    playback.advance(frame.seconds());
}

/// Keeps a board for each side, and no other.
fn keep_boards(
    mut playback: ResMut<Playback>,
    boards: Query<Entity, With<Board>>,
    mut commands: Commands,
) {
    for board in &boards {
        if playback
            .sides
            .iter()
            .all(|side| side.board() != Some(board))
        {
            commands.entity(board).despawn();
        }
    }
    for side in &mut playback.sides {
        if side.board().is_none() {
            let board = Board::at(side.run.clone(), side.position.tick());
            side.link.entity = Some(commands.spawn((board, Agents::on_request())).id());
            side.link.needs_restore = false;
        }
    }
}

fn send_moves(
    mut playback: ResMut<Playback>,
    mut restores: MessageWriter<Restore>,
    mut plays: MessageWriter<Play>,
) {
    for side in &mut playback.sides {
        let Some(board) = side.board() else { continue };
        if side.link.needs_restore {
            side.link.needs_restore = false;
            restores.write(Restore {
                board,
                run: side.run.clone(),
                tick: side.position.tick(),
            });
        }
        match (side.link.to_play, &side.decision) {
            (Some(Move::Recorded(action) | Move::ByHand(action)), _) => {
                plays.write(Play::new(board, action));
            }
            (Some(Move::Decided), Some(decision)) => {
                plays.write(Play::decision(board, decision.clone()));
            }
            _ => {}
        }
    }
}

fn read_boards(playback: ResMut<Playback>, boards: Query<(&Board, &Agents)>) {
    let playback = playback.into_inner();
    for side in &mut playback.sides {
        let Some((board, agents)) = side.board().and_then(|entity| boards.get(entity).ok()) else {
            continue;
        };
        if side.link.to_play.is_some() {
            side.link.to_play = None;
            side.run = board.run().clone();
            side.stand_at(board.position().clone());
        }
        if let (Thinking::Asked { .. }, Some((age, states))) = (&side.thinking, agents.progress()) {
            side.thinking = Thinking::Asked { age, states };
        }
        side.highlights.catch_up(&side.run);
    }
    if playback.sides.len() > 1 {
        let runs: Vec<&Run> = playback.sides.iter().map(|side| &side.run).collect();
        playback.difference.catch_up(&runs);
    }
}

fn ask_agents(mut playback: ResMut<Playback>, mut asks: MessageWriter<Ask>) {
    let fast_forward = playback.start_fast_forward();
    for side in &mut playback.sides {
        if let (Thinking::Due, Some(board)) = (&side.thinking, side.board()) {
            side.thinking = Thinking::Asked {
                age: Duration::ZERO,
                states: 0,
            };
            if side.has_ended() && side.previous.is_some() {
                side.show_decision(None);
            } else {
                asks.write(Ask {
                    board,
                    fast_forward,
                });
            }
        }
    }
}

fn report_runs_left(mut playback: ResMut<Playback>, mut reports: MessageWriter<RunsLeft>) {
    for (runs, tick) in playback.left.drain(..) {
        reports.write(RunsLeft { runs, tick });
    }
}
