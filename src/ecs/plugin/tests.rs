use std::collections::BTreeMap;

use bevy::ecs::schedule::ScheduleCleanupPolicy;

use super::testing::{app_with, drain, send};
use super::*;
use crate::Catalog;
use crate::ecs::*;
use crate::games::cave::Phase;
use crate::model::{Cell, Chance, Dice, Direction};
use crate::run::testing::{play_on, start};
use crate::run::{Player, Position, Run};
use crate::scene::{Piece, PieceId, PieceKind};
use crate::search::Progress;

fn by_hand(game: &str, map: &str) -> Run {
    let setup = Catalog::new().setup(game).map(map).build().unwrap();
    Run::new(setup, vec![Player::human()])
}

fn restore(app: &mut App, board: Entity, run: &Run, tick: usize) {
    let run = run.clone();
    send(app, Restore { board, run, tick });
}

fn play(app: &mut App, board: Entity, actions: &str) {
    for action in actions.chars() {
        app.world_mut().write_message(Play::new(board, action));
    }
    app.update();
}

/// An app whose board has played `actions` on `map`.
fn after(game: &str, map: &str, actions: &str) -> (App, Entity) {
    let (mut app, board) = app_with(by_hand(game, map));
    play(&mut app, board, actions);
    (app, board)
}

fn board_of(app: &App, board: Entity) -> &Board {
    app.world().get(board).unwrap()
}

fn kind_by_marker(entity: EntityRef<'_>) -> PieceKind {
    let markers = [
        (entity.contains::<Wall>(), PieceKind::Wall),
        (entity.contains::<Door>(), PieceKind::Door),
        (entity.contains::<Dirt>(), PieceKind::Dirt),
        (entity.contains::<Gem>(), PieceKind::Gem),
        (entity.contains::<Rock>(), PieceKind::Rock),
        (entity.contains::<Exit>(), PieceKind::Exit),
        (entity.contains::<Monster>(), PieceKind::Monster),
        (entity.contains::<Dot>(), PieceKind::Dot),
        (entity.contains::<Capsule>(), PieceKind::Capsule),
        (entity.contains::<Ghost>(), PieceKind::Ghost),
        (entity.contains::<Avatar>(), PieceKind::Avatar),
        (entity.contains::<Token>(), PieceKind::Token),
    ];
    let mut kinds = markers.into_iter().filter(|marker| marker.0);
    let kind = kinds.next().map_or(PieceKind::Scenery, |marker| marker.1);
    assert_eq!(kinds.next(), None, "a piece has one kind");
    kind
}

/// Each piece as its typed components have it.
fn entities(app: &App, board: Entity) -> BTreeMap<PieceId, (Entity, Piece)> {
    let mut found = BTreeMap::new();
    for id in app.world().get::<Pieces>(board).unwrap().iter() {
        let entity = app.world().entity(id);
        let mut piece = entity.get::<Appearance>().unwrap().now;
        piece.id.kind = kind_by_marker(entity);
        piece.cell = *entity.get::<Cell>().unwrap();
        piece.facing = entity.get::<Facing>().map(|facing| facing.0);
        piece.is_falling = entity.contains::<Falling>();
        piece.is_scared = entity.contains::<Scared>();
        let earlier = found.insert(piece.id, (id, piece));
        assert_eq!(earlier, None, "a piece has one entity");
    }
    found
}

fn assert_shows(app: &App, board: Entity, headless: &Position, context: &str) {
    let shown = entities(app, board);
    let expected = [headless.picture().terrain(), headless.picture().pieces()].concat();
    for piece in &expected {
        let found = shown.get(&piece.id).map(|entry| &entry.1);
        assert_eq!(found, Some(piece), "{context}");
    }
    assert_eq!(shown.len(), expected.len(), "{context}");
    let position = board_of(app, board).position();
    assert!(position.is_same_as(headless), "{context}");
}

#[test]
fn components_agree_with_the_headless_run_after_every_tick_and_jump() {
    let catalog = Catalog::new();
    let (mut app, board) = app_with(by_hand("cave", "Ae"));
    let mut dice = Dice::new(1);
    for game in catalog.games() {
        for level in game.levels.iter().take(4) {
            let setup = catalog.setup(game.name).level(&level.name).build().unwrap();
            let agent = &game.agents[0];
            let agent = agent.with([("budget", "500")]).unwrap_or(agent.clone());
            let mut headless = Run::new(setup, vec![agent; game.seats]);
            restore(&mut app, board, &headless, 0);
            for _ in 0..150 {
                let context = format!("{} {} after {}", game.name, level.name, headless.actions());
                assert_shows(&app, board, headless.latest(), &context);
                if headless.is_over() || dice.below(40) == 0 {
                    let tick = dice.below(headless.len() as u32 + 1) as usize;
                    headless = headless.branch(tick);
                    restore(&mut app, board, &headless, tick);
                    continue;
                }
                let before = entities(&app, board);
                if dice.below(5) == 0 {
                    let action = dice.pick(&headless.latest().actions());
                    headless.play(action);
                    send(&mut app, Play::new(board, action));
                } else {
                    let decision = headless.advance(&Progress::default()).unwrap();
                    send(&mut app, Play::decision(board, decision));
                }
                for (id, (entity, _)) in entities(&app, board) {
                    let was = before.get(&id);
                    assert!(was.is_none_or(|was| was.0 == entity), "{context}");
                    let appearance = app.world().get::<Appearance>(entity).unwrap();
                    assert_eq!(appearance.before, was.map(|was| was.1), "{context}");
                }
            }
            assert_eq!(board_of(&app, board).run().to_ron(), headless.to_ron());
        }
    }
}

#[test]
fn crowded_small_maps_agree_with_the_headless_run() {
    let maps = [
        ("cave", "ooo-oo\noo.xo-\n.A.-x.\ncb-bc-\nbce-cb\n"),
        ("berkeley", "%%%%%%%\n%o.Po.%\n%.%%%o%\n%G2.o3%\n%%%%%%%"),
        ("berkeley", "%%%%%%%\n%.P  G%\n%%%%%%%"),
        ("pacman", "#########\n#..P___1#\n#########"),
    ];
    let (mut app, board) = app_with(by_hand("cave", "Ae"));
    let mut dice = Dice::new(2);
    for (game, map) in maps {
        for seed in 0..25 {
            let mut setup = Catalog::new().setup(game).map(map).seed(seed);
            if game == "cave" {
                setup = setup.rule("quota", "1");
            }
            let mut headless = Run::new(setup.build().unwrap(), vec![Player::human()]);
            restore(&mut app, board, &headless, 0);
            while !headless.is_over() && headless.len() < 40 {
                let action = dice.pick(&headless.latest().actions());
                headless.play(action);
                send(&mut app, Play::new(board, action));
                let context = format!("{game} seed {seed} after {}", headless.actions());
                assert_shows(&app, board, headless.latest(), &context);
            }
        }
    }
}

fn rocks(app: &mut App) -> Vec<(Cell, bool)> {
    let mut rocks = app
        .world_mut()
        .query_filtered::<(&Cell, Has<Falling>), With<Rock>>();
    rocks
        .iter(app.world())
        .map(|(cell, is_falling)| (*cell, is_falling))
        .collect()
}

#[test]
fn a_rock_falls_once_its_dirt_is_dug_and_says_where_it_lands() {
    let (mut app, board) = app_with(by_hand("cave", "-o\nA.\ne-"));
    assert_eq!(rocks(&mut app), [(Cell::new(1, 0), false)]);
    play(&mut app, board, "P");
    assert_eq!(rocks(&mut app), [(Cell::new(1, 0), true)]);
    play(&mut app, board, &"N".repeat(12));
    assert_eq!(rocks(&mut app), [(Cell::new(1, 2), false)]);
    let cell = Cell::new(1, 2);
    assert_eq!(drain::<RockLanded>(&mut app), [RockLanded { board, cell }]);
}

#[test]
fn without_drop_rocks_in_the_schedule_no_rock_falls() {
    let (mut app, board) = app_with(by_hand("cave", "-o\nA-\ne-"));
    let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
    let removed = app.remove_systems_in_set(Tick, Phase::DropRocks, policy);
    assert_eq!(removed.unwrap(), 1);
    play(&mut app, board, "NNNNNNNNNNDD");
    assert_eq!(rocks(&mut app), [(Cell::new(1, 0), true)]);
    let run = board_of(&app, board).run();
    let fields = run.latest().json().fields();
    assert_eq!(fields["rocks"], serde_json::json!([[1, 0]]));

    let mut avatars = app
        .world_mut()
        .query_filtered::<(&Cell, &Facing), With<Avatar>>();
    let avatar = avatars.single(app.world()).unwrap();
    assert_eq!(
        avatar,
        (&Cell::new(0, 2), &Facing(Direction::Down)),
        "the other phases still play"
    );
}

#[test]
fn pickups_and_deaths_are_messages() {
    let (mut app, _) = after("cave", "-o\nAx\new", "P");
    assert_eq!(drain::<GemCollected>(&mut app), []);

    let (mut app, board) = after("cave", "Axe", "R");
    let (gems, cell) = (drain::<GemCollected>(&mut app), Cell::new(1, 0));
    assert_eq!(gems, [GemCollected { board, cell }]);
    let removed = drain::<PieceRemoved>(&mut app);
    assert_eq!(removed[0].piece.id.kind, PieceKind::Gem);

    let (mut app, board) = after("cave", "oe\nAw", "NN");
    let (deaths, cell) = (drain::<AvatarCaught>(&mut app), Cell::new(0, 1));
    assert_eq!(deaths, [AvatarCaught { board, cell }]);

    let (mut app, board) = after("pacman", "#######\n#.P._1#\n#######", "RR");
    let cell = Cell::new(3, 1);
    assert_eq!(drain::<DotEaten>(&mut app), [DotEaten { board, cell }]);
    assert_eq!(drain::<AvatarCaught>(&mut app).len(), 1);
}

#[test]
fn an_action_is_checked_against_the_position_that_it_meets() {
    let (mut app, board) = after("puzzle", "1 2 3 4 0 6 7 5 8", "UU?L");
    assert_eq!(board_of(&app, board).run().actions(), "UL");
    let refusals = drain::<PlayRefused>(&mut app);
    assert_eq!(refusals.len(), 2);
    let error = refusals[0].error.to_string();
    assert!(error.contains("`U` is not a legal action at tick 1"));
}

#[test]
fn after_a_rewind_the_recorded_action_follows_the_run_and_another_branches() {
    let (mut app, board) = after("puzzle", "1 2 3 4 0 6 7 5 8", "ULD");
    let run = board_of(&app, board).run().clone();
    restore(&mut app, board, &run, 0);
    play(&mut app, board, "U");
    assert_eq!(board_of(&app, board).run().actions(), "ULD");
    play(&mut app, board, "R");
    assert_eq!(board_of(&app, board).run().actions(), "UR");
}

#[test]
fn a_despawned_board_takes_its_pieces_and_ignores_its_messages() {
    let (mut app, board) = app_with(by_hand("cave", "Axe"));
    app.world_mut().despawn(board);
    play(&mut app, board, "RR");
    let mut cells = app.world_mut().query::<&Cell>();
    assert_eq!(cells.iter(app.world()).count(), 0);
}

#[test]
fn agents_follow_the_recording_and_then_play_the_headless_game() {
    for game in Catalog::new().games() {
        let mut headless = start(game, &game.levels[0].name, &game.agents[0].name, &[], 2);
        play_on(&mut headless, 2);
        let (mut app, board) = app_with(headless.clone());
        app.world_mut().entity_mut(board).insert(Agents::default());
        play_on(&mut headless, 10);
        while board_of(&app, board).position().tick() < headless.len() {
            app.update();
        }
        assert_eq!(board_of(&app, board).run().to_ron(), headless.to_ron());
        app.world_mut().entity_mut(board).remove::<Agents>();
        app.update();
        assert!(app.world().get::<Thinking>(board).is_none());
    }
}

#[test]
fn an_explained_decision_is_about_the_latest_run_and_waits_to_be_played() {
    let game = Catalog::new().game("pacman").unwrap();
    let mut run = start(&game, "classic", "minimin", &[], 0);
    let (mut app, board) = app_with(run.clone());
    app.world_mut()
        .entity_mut(board)
        .insert(Thinking::explained());
    app.update();
    play_on(&mut run, 3);
    app.world_mut()
        .get_mut::<Board>(board)
        .unwrap()
        .restore(run.clone(), 3);
    while app.world().get::<Thinking>(board).is_some() {
        app.update();
    }
    let decision = drain::<Decided>(&mut app).remove(0).decision.unwrap();
    assert!(decision.tick == 3 && decision.trace().is_some());
    assert_shows(&app, board, run.latest(), "nothing is played yet");
    send(&mut app, Play::decision(board, decision));
    run.advance(&Progress::default());
    assert_shows(&app, board, run.latest(), "the decision is played");
}
