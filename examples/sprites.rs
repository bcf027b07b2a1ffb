//! Two boards drawn with Mazemind's sprites, in a Bevy app of your own:
//!
//!     cargo run --example sprites
//!
//! The app sets the pace itself, as Mazemind's window does. Each agent thinks while the pieces
//! move, and its decision is played once they have arrived. `embed.rs` leaves that to `Agents`.

use bevy::prelude::*;
use mazemind::ecs::{Board, Decided, MazemindSystems, Play, Thinking, TickPlayed};
use mazemind::run::{Decision, Run};
use mazemind::sprites::{Animation, BoardSpritesPlugin, Placement};
use mazemind::{Catalog, MazemindPlugin};

/// Which half of the window a board is in: 0 for the left, 1 for the right.
#[derive(Component)]
struct Half(f32);

/// A decision that has not been played yet.
#[derive(Component)]
struct Waiting(Decision);

fn main() -> AppExit {
    let before_the_tick = (place_boards, keep_decisions, play_when_still).chain();
    App::new()
        .add_plugins((DefaultPlugins, MazemindPlugin, BoardSpritesPlugin))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, spawn_boards)
        .add_systems(Update, before_the_tick.before(MazemindSystems))
        .add_systems(Update, think_again.after(MazemindSystems))
        .run()
}

fn spawn_boards(mut commands: Commands) -> Result {
    commands.spawn(Camera2d);
    for (half, game, agent) in [(0.0, "cave", "planner"), (1.0, "pacman", "minimin")] {
        let setup = Catalog::new().setup(game).build()?;
        let player = setup.player(agent)?;
        let board = Board::new(Run::new(setup, vec![player]));
        commands.spawn((board, Half(half), Thinking::default()));
    }
    Ok(())
}

fn place_boards(
    boards: Query<(Entity, &Board, &Half)>,
    window: Single<&Window>,
    mut commands: Commands,
) {
    let size = window.physical_size().as_vec2() * Vec2::new(0.5, 1.0);
    for (entity, board, half) in &boards {
        let corner = Vec2::new(half.0 * size.x, 0.0);
        let area = Rect::from_corners(corner, corner + size).inflate(-16.0);
        commands.entity(entity).insert(Placement::fit(board, area));
    }
}

fn keep_decisions(mut answers: MessageReader<Decided>, mut commands: Commands) {
    for answer in answers.read() {
        if let Some(decision) = answer.decision.clone() {
            commands.entity(answer.board).insert(Waiting(decision));
        }
    }
}

fn play_when_still(boards: Query<(Entity, &Animation, &Waiting)>, mut commands: Commands) {
    for (board, animation, waiting) in &boards {
        if animation.progress >= 1.0 {
            commands.write_message(Play::decision(board, waiting.0.clone()));
            commands.entity(board).remove::<Waiting>();
        }
    }
}

fn think_again(
    mut ticks: MessageReader<TickPlayed>,
    boards: Query<&Board>,
    mut commands: Commands,
) {
    for played in ticks.read() {
        if boards
            .get(played.board)
            .is_ok_and(|board| !board.has_ended())
        {
            commands.entity(played.board).insert(Thinking::default());
        }
    }
}
