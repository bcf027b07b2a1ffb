use std::collections::BTreeMap;

use bevy::ecs::system::RunSystemOnce;

use super::*;
use crate::Catalog;
use crate::gui::panels::Studio;
use crate::gui::session::Session;
use crate::model::Level;
use crate::run::{Player, Run, Setup};

fn app(session: Session) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin))
        .insert_resource(Desk(Studio::new(Catalog::new(), session)));
    app.update();
    app
}

fn session(app: &mut App) -> &mut Session {
    &mut app
        .world_mut()
        .resource_mut::<Desk>()
        .into_inner()
        .0
        .session
}

fn entities(app: &mut App) -> BTreeMap<PieceId, (Entity, Piece)> {
    let mut things = app
        .world_mut()
        .query_filtered::<(Entity, &Thing), Without<Leaving>>();
    let all: Vec<_> = things
        .iter(app.world())
        .map(|(entity, thing)| (thing.now.id, (entity, thing.now)))
        .collect();
    let by_id = BTreeMap::from_iter(all.clone());
    assert_eq!(by_id.len(), all.len(), "no piece has two entities");
    by_id
}

fn assert_entities_show(app: &mut App, headless: &run::Position) {
    let expected: BTreeMap<_, _> = [headless.terrain(), headless.pieces()]
        .concat()
        .into_iter()
        .map(|piece| (piece.id, piece))
        .collect();
    assert_eq!(
        entities(app)
            .into_iter()
            .map(|(id, (_, piece))| (id, piece))
            .collect::<BTreeMap<_, _>>(),
        expected
    );
    let board = app
        .world_mut()
        .query::<&Board>()
        .single(app.world())
        .unwrap();
    assert_eq!(
        (board.state.fields(), board.state.details()),
        (headless.fields(), headless.details())
    );
}

#[test]
fn entities_match_the_headless_state_on_every_tick_and_keep_their_identity() {
    for game in Catalog::new().games() {
        let mut app = app(Session::paused(
            game.name,
            &game.levels[0].name,
            &game.agents[0].name,
            &[],
        ));
        let mut headless = session(&mut app).setup().start.clone();
        while headless.outcome().is_none() && headless.tick() < 130 {
            let before = entities(&mut app);
            session(&mut app).step(1);
            app.update();
            headless.step(session(&mut app).actions(0).pop().unwrap());
            assert_entities_show(&mut app, &headless);
            assert!(
                entities(&mut app)
                    .iter()
                    .all(|(id, (entity, _))| before.get(id).is_none_or(|old| old.0 == *entity))
            );
        }
        let start = session(&mut app).setup().start.clone();
        session(&mut app).seek(0);
        app.update();
        assert_entities_show(&mut app, &start);
        session(&mut app).restart();
        app.update();
        assert_entities_show(&mut app, &start);
    }
}

/// Plays `actions` on `map`, the last of them one system at a time. Gives what each system changed.
fn changes_by_phase(game: &str, map: &str, actions: &str) -> Vec<String> {
    let setup = Setup::plain(
        &Catalog::new().game(game).unwrap(),
        Level::bare("test", map),
    )
    .unwrap();
    let mut run = Run::new(setup, vec![Player::human()]);
    actions.chars().for_each(|action| run.play(action));
    let mut before_last = Session::new(vec![run]);
    before_last.seek(actions.len() - 1);
    let mut app = app(before_last);
    app.world_mut()
        .query::<&mut Board>()
        .single_mut(app.world_mut())
        .unwrap()
        .action = actions.chars().last();
    let systems: [fn(Boards, Things, Commands); 5] =
        [move_avatar, move_enemies, drop_rocks, collect, settle];
    let run_alone = |system| {
        let before = entities(&mut app);
        app.world_mut().run_system_once(system).unwrap();
        let after = entities(&mut app);
        let changed = before
            .iter()
            .filter_map(|(id, (_, old))| match after.get(id) {
                None => Some(format!("{} gone", id.kind)),
                Some((_, new)) => (new.centre != old.centre)
                    .then(|| format!("{} to {:.1},{:.1}", id.kind, new.centre.x, new.centre.y)),
            });
        changed.collect::<Vec<_>>().join("; ")
    };
    systems.into_iter().map(run_alone).collect()
}

#[test]
fn each_phase_system_of_the_cave_changes_only_its_own_part() {
    let changes = changes_by_phase("cave", "Axwow---\nwww-w-c-\newwww---", "NR");
    assert_eq!(
        changes,
        [
            "avatar to 1.5,0.5",
            "crab to 6.5,2.5",
            "rock to 3.5,0.7",
            "gem gone",
            ""
        ]
    );
    let crushed = changes_by_phase("cave", "oe\nAw", "NN");
    assert_eq!(crushed, ["", "", "rock to 0.5,0.7", "", "avatar gone"]);
}

#[test]
fn each_phase_system_of_pacman_changes_only_its_own_part() {
    let changes = changes_by_phase("pacman", "########\n#..P__1#\n########", "L");
    assert_eq!(
        changes,
        ["pacman to 2.5,1.5", "ghost to 5.5,1.5", "", "dot gone", ""]
    );
    let caught = changes_by_phase("pacman", "#######\n#..P_1#\n#######", "R");
    assert_eq!(
        caught,
        [
            "pacman to 4.5,1.5",
            "ghost to 4.5,1.5",
            "",
            "",
            "pacman gone"
        ]
    );
}
