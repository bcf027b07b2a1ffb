//! The entities and messages of an ECS world against the state.

use bevy::prelude::*;
use itertools::Itertools;

use super::picture::by_hand;
use super::same_as_plain_scan::random_cave;
use crate::Catalog;
use crate::ecs::plugin::testing::{app_with, drain, send};
use crate::ecs::{
    Appearance, Avatar, Board, Dirt, Exit, Facing, Falling, GemCollected, Pieces, Play, Restore,
};
use crate::games::boulders::*;
use crate::model::{Cell, Dice, Game};
use crate::run::{Player, Position, Run};

/// For each marker, whether `entity` has it and whether the piece of `element` should.
fn markers(entity: EntityRef<'_>, element: Element) -> [(bool, bool); 15] {
    [
        (entity.contains::<Dirt>(), element == Element::Dirt),
        (entity.contains::<BrickWall>(), element == Element::Brick),
        (entity.contains::<SteelWall>(), element == Element::Steel),
        (
            entity.contains::<MagicWall>(),
            element == Element::MagicWall,
        ),
        (
            entity.contains::<ExpandingWall>(),
            element.is_expanding_wall(),
        ),
        (entity.contains::<Boulder>(), element.is_boulder()),
        (entity.contains::<Diamond>(), element.is_diamond()),
        (entity.contains::<Firefly>(), element.is_firefly()),
        (entity.contains::<Butterfly>(), element.is_butterfly()),
        (entity.contains::<Amoeba>(), element == Element::Amoeba),
        (entity.contains::<Slime>(), element == Element::Slime),
        (
            entity.contains::<Inbox>(),
            element == Element::Inbox || element.is_birth(),
        ),
        (entity.contains::<Exit>(), element.is_exit()),
        (entity.contains::<Avatar>(), element == Element::Player),
        (entity.contains::<Blast>(), element.is_blast()),
    ]
}

fn assert_agrees(app: &App, board: Entity, position: &Position, context: &str) {
    let (cave, state) = position.typed::<Boulders>().unwrap();
    assert!(
        app.world()
            .get::<Board>(board)
            .unwrap()
            .position()
            .is_same_as(position),
        "{context}"
    );
    let (mut shown, mut occupied) = (Vec::new(), Vec::new());
    for entity in app.world().get::<Pieces>(board).unwrap().iter() {
        let entity = app.world().entity(entity);
        shown.push(entity.get::<Appearance>().unwrap().now);
        let cell = *entity.get::<Cell>().unwrap();
        let element = cave.element(state, cell);
        let markers = markers(entity, element);
        let is_used_exit = entity.contains::<Exit>()
            && element == Element::Player
            && cave.outcome(state).is_some();
        if is_used_exit || markers.iter().all(|(has, _)| !has) {
            continue;
        }
        assert!(
            markers.iter().all(|(has, should)| has == should),
            "{cell:?} {context}"
        );
        assert_eq!(
            entity.contains::<Falling>(),
            element.is_falling(),
            "{cell:?} {context}"
        );
        if element != Element::Player {
            assert_eq!(
                entity.get::<Facing>().map(|facing| facing.0),
                element.facing(),
                "{cell:?} {context}"
            );
        }
        occupied.push(cave.layout.spot(cell));
    }
    occupied.sort_unstable();
    let expected = state
        .cells()
        .iter()
        .positions(|element| *element != Element::Space);
    assert_eq!(occupied, expected.collect_vec(), "{context}");

    let mut drawn = [position.picture().terrain(), position.picture().pieces()].concat();
    drawn.sort_by_key(|piece| piece.id);
    shown.sort_by_key(|piece| piece.id);
    assert_eq!(shown, drawn, "{context}");
}

#[test]
fn the_entities_agree_with_the_state_after_every_tick_and_jump() {
    let catalog = Catalog::new();
    let (mut app, board) = app_with(by_hand("", &["P"], ""));
    let mut diamonds = 0;
    for seed in 0..80 {
        let text = random_cave(seed);
        let setup = catalog.setup("boulders").map(&text).seed(seed).build();
        let mut run = Run::new(setup.unwrap(), vec![Player::human()]);
        let dice = &mut Dice::new(seed);
        for step in 0..30 {
            if step % 20 == 0 || run.is_over() {
                let tick = run.len() / 2;
                run = run.branch(tick);
                send(
                    &mut app,
                    Restore {
                        board,
                        run: run.clone(),
                        tick,
                    },
                );
            } else {
                let count = |run: &Run| run.latest().typed::<Boulders>().unwrap().1.diamonds();
                let (before, action) = (count(&run), dice.pick(&run.latest().actions()));
                run.play(action);
                send(&mut app, Play::new(board, action));
                let collected = drain::<GemCollected>(&mut app).len() as u32;
                assert_eq!(collected, count(&run) - before, "{text}");
                diamonds += collected;
            }
            assert_agrees(
                &app,
                board,
                run.latest(),
                &format!("after {} in\n{text}", run.actions()),
            );
        }
    }
    assert!(diamonds > 20, "{diamonds}");
}

#[test]
fn what_happens_in_a_frame_is_written_as_messages() {
    let rows = [
        "WWWWWWWWWWW",
        "W@r WWRWWWW",
        "W@dXWWMW@CW",
        "WWWWWW WWWW",
        "WWWWWWWWWWW",
    ];
    let run = by_hand("DiamondsRequired=1\nPushingBoulderProb=1", &rows, "");
    let (mut app, board) = app_with(run);
    send(&mut app, Play::new(board, 'R'));
    assert_eq!(drain::<GateOpened>(&mut app), [GateOpened { board }]);
    let cell = Cell::new(3, 1);
    assert_eq!(
        drain::<BoulderPushed>(&mut app),
        [BoulderPushed { board, cell }]
    );
    let cell = Cell::new(6, 2);
    assert_eq!(
        drain::<MagicWallEntered>(&mut app),
        [MagicWallEntered { board, cell }]
    );
    let (cell, fly) = (Cell::new(9, 2), Element::ButterflyLeft);
    assert_eq!(
        drain::<FlyExploded>(&mut app),
        [FlyExploded { board, cell, fly }]
    );
    let (cell, death) = (Cell::new(8, 2), Death::Butterfly);
    assert_eq!(
        drain::<PlayerDied>(&mut app),
        [PlayerDied { board, cell, death }]
    );
}
