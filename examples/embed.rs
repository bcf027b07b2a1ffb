//! Mazemind inside a Bevy app of your own, with no window:
//!
//!     cargo run --example embed --no-default-features --features ecs
//!
//! The app spawns a board whose agent plays by itself. Its own systems query the falling rocks and
//! react to the gems that are collected.

use bevy::prelude::*;
use mazemind::ecs::{Agents, Board, Falling, GemCollected, MazemindSystems, Rock, TickPlayed};
use mazemind::model::Cell;
use mazemind::run::Run;
use mazemind::{Catalog, MazemindPlugin};

fn main() -> AppExit {
    let after_each_tick = (report_falling_rocks, count_gems, quit_at_the_end).chain();
    App::new()
        .add_plugins((MinimalPlugins, MazemindPlugin))
        .add_systems(Startup, spawn_board)
        .add_systems(Update, after_each_tick.after(MazemindSystems))
        .run()
}

fn spawn_board(mut commands: Commands) -> Result {
    let setup = Catalog::new().setup("cave").level("quarry").build()?;
    let planner = setup.player("planner")?;
    let run = Run::new(setup, vec![planner]);
    commands.spawn((Board::new(run), Agents::default()));
    Ok(())
}

fn report_falling_rocks(
    mut ticks: MessageReader<TickPlayed>,
    rocks: Query<(&Cell, &Falling), With<Rock>>,
) {
    for played in ticks.read() {
        for (cell, _) in &rocks {
            println!(
                "tick {}: a rock falls at ({}, {})",
                played.tick, cell.x, cell.y
            );
        }
    }
}

fn count_gems(mut collected: MessageReader<GemCollected>, mut gems: Local<u32>) {
    for gem in collected.read() {
        *gems += 1;
        println!("gem {} was at ({}, {})", *gems, gem.cell.x, gem.cell.y);
    }
}

fn quit_at_the_end(board: Single<&Board>, mut exit: MessageWriter<AppExit>) {
    if let Some(outcome) = board.position().outcome() {
        println!("{} after {} ticks", outcome.name(), board.position().tick());
        exit.write(AppExit::Success);
    }
}
