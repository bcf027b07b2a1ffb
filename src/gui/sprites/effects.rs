//! A tick's effects, started from its messages: pieces that linger as they leave, and sparks.

use bevy::prelude::*;
use itertools::Itertools;

use super::animation::{Animation, SpriteSystems};
use crate::ecs::{
    AvatarCaught, Board, DotEaten, ExitOpened, Exploded, Falling, GemCollected, OnBoard,
    PieceRemoved, Rock, RockLanded,
};
use crate::model::Cell;
use crate::scene::{Incident, Piece, Point, Pose, Sparks, Theme};

pub fn plugin(app: &mut App) {
    let start = (start_leaving, start_sparks, start_dust);
    let systems = (start, age_particles).chain();
    app.add_systems(Update, systems.in_set(SpriteSystems::Animate));
}

/// A short-lived sprite that has no part in the game.
#[derive(Component)]
pub struct Particle {
    pub board: Entity,
    pub kind: ParticleKind,
    age_in_ticks: f32,
    /// From 0 to 1, when it is despawned.
    progress: f32,
}

pub enum ParticleKind {
    Leaving(Piece),
    /// The spark with this index in its ring.
    Spark(Sparks, u8),
}

impl Particle {
    fn new(board: Entity, kind: ParticleKind) -> Self {
        Self {
            board,
            kind,
            age_in_ticks: 0.0,
            progress: 0.0,
        }
    }

    /// `view_corner` is the top left corner of the part of its board that is in view.
    pub fn pose(&self, view_corner: Point, theme: Theme) -> Pose {
        match self.kind {
            ParticleKind::Leaving(piece) => piece.leaving_pose(self.progress, view_corner),
            ParticleKind::Spark(sparks, index) => sparks.pose(index, self.progress, theme),
        }
    }
}

fn spawn_sparks(commands: &mut Commands, board: Entity, sparks: Sparks) {
    for index in 0..sparks.count {
        commands.spawn(Particle::new(board, ParticleKind::Spark(sparks, index)));
    }
}

fn start_leaving(
    mut removals: MessageReader<PieceRemoved>,
    mut gems: MessageReader<GemCollected>,
    mut commands: Commands,
) {
    let collected = gems.read().map(|gem| (gem.board, gem.cell)).collect_vec();
    for &PieceRemoved { board, piece } in removals.read() {
        let piece = piece.as_leaving(collected.contains(&(board, piece.cell)));
        commands.spawn(Particle::new(board, ParticleKind::Leaving(piece)));
        if let Some(sparks) = Sparks::of_leaving(&piece) {
            spawn_sparks(&mut commands, board, sparks);
        }
    }
}

fn start_sparks(
    mut gems: MessageReader<GemCollected>,
    mut dots: MessageReader<DotEaten>,
    mut catches: MessageReader<AvatarCaught>,
    mut explosions: MessageReader<Exploded>,
    mut exits: MessageReader<ExitOpened>,
    mut commands: Commands,
) {
    let mut start = |board, sparks| spawn_sparks(&mut commands, board, sparks);
    // A pile sends a message for each of its gems, and needs only one ring of sparks.
    for gem in gems.read().dedup() {
        start(gem.board, Incident::GemCollected.sparks(gem.cell));
    }
    for dot in dots.read() {
        start(dot.board, Incident::DotEaten.sparks(dot.cell));
    }
    for caught in catches.read() {
        start(caught.board, Incident::AvatarCaught.sparks(caught.cell));
    }
    for explosion in explosions.read() {
        start(explosion.board, Incident::Exploded.sparks(explosion.cell));
    }
    for exit in exits.read() {
        start(exit.board, Incident::ExitOpened.sparks(exit.cell));
    }
}

type IsFallingRock = (With<Rock>, With<Falling>);

fn start_dust(
    mut landings: MessageReader<RockLanded>,
    falling: Query<(&OnBoard, &Cell), IsFallingRock>,
    mut commands: Commands,
) {
    for &RockLanded { board, cell } in landings.read() {
        // A later phase of the tick may have dug away what the rock landed on.
        if !falling.iter().any(|(on, at)| on.0 == board && *at == cell) {
            spawn_sparks(&mut commands, board, Incident::RockLanded.sparks(cell));
        }
    }
}

fn age_particles(
    mut particles: Query<(Entity, &mut Particle)>,
    boards: Query<(&Board, &Animation)>,
    time: Res<Time>,
    mut commands: Commands,
) {
    for (entity, mut particle) in &mut particles {
        let Ok((board, animation)) = boards.get(particle.board) else {
            commands.entity(entity).despawn();
            continue;
        };
        particle.age_in_ticks += animation.ticks(board, &time);
        let (age, pace) = (particle.age_in_ticks, board.position().pace());
        particle.progress = match particle.kind {
            ParticleKind::Leaving(piece) => piece.leaving_progress(age, pace),
            ParticleKind::Spark(sparks, _) => sparks.progress(age, pace),
        };
        if particle.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ecs::Play;
    use crate::run::testing::{play_on, start};
    use crate::run::{Player, Run};
    use crate::scene::{Effect, PieceKind};
    use crate::{Catalog, MazemindPlugin};

    /// The player's first step takes a diamond, while a firefly's blast destroys another.
    const BLASTED_AND_COLLECTED: &str = "[mapcodes]\n@=GUY\n[/mapcodes]\n[cave]\nSize=9 3\n\
        DiamondsRequired=1\n[map]\nWWWWWWWWW\nW@dXWdQaW\nWWWWWWWWW\n[/map]\n[/cave]";

    #[test]
    fn a_collected_diamond_flies_to_the_counter_and_a_destroyed_one_fades() {
        let setup = Catalog::new().setup("boulders").map(BLASTED_AND_COLLECTED);
        let run = Run::new(setup.build().unwrap(), vec![Player::human()]);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, MazemindPlugin));
        app.add_systems(Last, start_leaving);
        let board = app.world_mut().spawn(Board::new(run)).id();
        app.world_mut().write_message(Play::new(board, 'R'));
        app.update();
        let mut particles = app.world_mut().query::<&Particle>();
        let gems = particles
            .iter(app.world())
            .filter_map(|particle| match particle.kind {
                ParticleKind::Leaving(piece) if piece.id.kind == PieceKind::Gem => {
                    Some((piece.cell.x, piece.leaving))
                }
                _ => None,
            });
        let gems = gems.sorted_by_key(|(x, _)| *x).collect_vec();
        assert_eq!(gems, [(2, Effect::Collect), (5, Effect::Fade)]);
    }

    #[test]
    fn the_sparks_of_every_tick_are_those_that_an_export_draws() {
        let mut seen = Vec::new();
        let by_agent = |game, level, agent| {
            let mut run = start(&Catalog::new().game(game).unwrap(), level, agent, &[], 0);
            play_on(&mut run, 120);
            run
        };
        let by_hand = |game, map, actions: &str| {
            let setup = Catalog::new().setup(game).map(map).build().unwrap();
            let mut run = Run::new(setup, vec![Player::human()]);
            actions.chars().for_each(|action| run.play(action));
            run
        };
        for run in [
            by_agent("cave", "rockfall", "astar"),
            by_agent("pacman", "classic", "random"),
            by_hand("cave", "-o\nA.\ne-", "PNNNNNNNNNNNN"),
            by_hand("cave", "oe\nAw", "NN"),
            by_hand("boulders", BLASTED_AND_COLLECTED, "RNNNNNNN"),
        ] {
            let game = run.setup().game.name;
            let mut app = App::new();
            app.add_plugins((MinimalPlugins, MazemindPlugin));
            app.add_systems(Last, (start_sparks, start_dust));
            let board = app.world_mut().spawn(Board::new(run.clone())).id();
            for (tick, action) in run.actions().chars().enumerate() {
                app.world_mut().write_message(Play::new(board, action));
                app.update();
                let world = app.world_mut();
                let mut drawn = Vec::new();
                for entity in
                    Vec::from_iter(world.query_filtered::<Entity, With<Particle>>().iter(world))
                {
                    let particle = world.entity_mut(entity).take::<Particle>().unwrap();
                    if let ParticleKind::Spark(sparks, 0) = particle.kind {
                        drawn.push(sparks);
                    }
                }
                let pieces = |tick| run.position_at(tick).picture().pieces();
                let outcome = run.position_at(tick + 1).outcome();
                let inferred = || Incident::between(&pieces(tick), &pieces(tick + 1), outcome);
                let exported = run
                    .position_at(tick)
                    .incidents(action)
                    .unwrap_or_else(inferred);
                assert_eq!(drawn.len(), exported.len(), "{game} at {tick}");
                for (incident, cell) in exported {
                    assert!(drawn.contains(&incident.sparks(cell)), "{game} at {tick}");
                    seen.push(incident as u8);
                }
            }
        }
        assert_eq!(seen.iter().unique().count(), 6, "each incident occurs");
    }
}
