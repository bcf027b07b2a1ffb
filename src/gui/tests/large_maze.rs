//! What takes memory when a maze has the greatest size.

use itertools::Itertools;

use super::driver::Driver;
use crate::Catalog;
use crate::ecs::Appearance;
use crate::gui::playback::{RunCommand, TransportCommand};
use crate::model::Dice;
use crate::run::Run;

/// With a random cost in each cell, A* reaches nearly every cell, and few cells can share a piece.
fn random_costs() -> String {
    const SIDE: usize = 1024;
    let mut dice = Dice::new(1);
    let mut row = |_| String::from_iter((0..SIDE).map(|_| dice.pick(&['.', '3', '5', '7', '9'])));
    let map = (0..SIDE).map(&mut row).join("\n");
    format!("S{}G", &map[1..map.len() - 1])
}

#[test]
fn its_terrain_has_no_entities_and_its_records_are_cut_short() {
    let setup = Catalog::new()
        .setup("maze")
        .map(&random_costs())
        .build()
        .unwrap();
    let players = vec![setup.player("search").unwrap()];
    let mut window = Driver::paused(Run::new(setup, players));
    window.settle_after(RunCommand::Compare);
    window.settle_after(TransportCommand::EndStepping);
    let world = window.state_mut().world_mut();
    assert_eq!(
        world.query::<&Appearance>().iter(world).count(),
        2,
        "the walkers"
    );
    for side in window.playback().sides() {
        let record = side.record().unwrap();
        assert!(record.is_capped && record.generated(record.last_step()).len() <= 512 * 512);
        // The picture still shows all that was expanded.
        let expanded = side
            .decision_overlays()
            .filter(|overlay| overlay.name == "Expanded");
        let mut corners = expanded
            .flat_map(|overlay| &overlay.marks)
            .map(|mark| mark.bounds()[0]);
        assert!(corners.any(|corner| corner.x > 900.0 && corner.y > 900.0));
    }
}
