//! What is shown of a cave: its pieces, effects, figures and tools.

use itertools::Itertools;

use super::cave_file;
use crate::Catalog;
use crate::games::boulders::Boulders;
use crate::model::{Cell, Poke, Tool};
use crate::run::{Player, Run};
use crate::scene::{Incident, PieceKind};

/// A run that has played `actions` in a cave of these `rows`, in which `@` is a hatched player.
pub(super) fn by_hand(properties: &str, rows: &[&str], actions: &str) -> Run {
    let (width, height, map) = (rows[0].len(), rows.len(), rows.join("\n"));
    let text = cave_file(&format!(
        "Size={width} {height}\n{properties}\n[mapcodes]\n@=GUY\n[/mapcodes]\n[map]\n{map}\n[/map]"
    ));
    let setup = Catalog::new().setup("boulders").map(&text).build();
    let mut run = Run::new(setup.unwrap(), vec![Player::human()]);
    actions.chars().for_each(|action| run.play(action));
    run
}

#[test]
fn every_element_has_a_sprite_of_its_own_unless_it_only_falls_or_turns() {
    let all = crate::games::boulders::Element::all();
    let codes = all.map(|element| format!("{}={}", element.letter(), element.bdcff_name()));
    let codes = format!("[mapcodes]\n{}\n[/mapcodes]", codes.format("\n"));
    let row = ".wWMrdxveoQqObasPXHYIijk@1234567890";
    let pieces = by_hand(&codes, &[row], "").latest().picture().pieces();
    let sprites = pieces[..row.len()]
        .iter()
        .map(|piece| piece.art.rasterise(22, 22).take());
    assert!(sprites.into_iter().all_unique());
}

#[test]
fn a_diamond_that_a_magic_wall_swallows_is_not_collected() {
    let run = by_hand("", &["WDWW", "WM@d", "WWWW"], "");
    let incidents = run.latest().incidents('R').unwrap();
    assert_eq!(incidents, [(Incident::GemCollected, Cell::new(3, 1))]);
}

#[test]
fn a_rolling_boulder_stays_one_piece() {
    let run = by_hand("", &["W rW", "W wW", "WWWW"], "NN");
    let boulders = run.positions().map(|position| {
        let mut pieces = position.picture().pieces().into_iter();
        pieces
            .find(|piece| piece.id.kind == PieceKind::Rock)
            .unwrap()
    });
    let (ids, cells): (Vec<_>, Vec<_>) = boulders
        .map(|piece| (piece.id, (piece.cell.x, piece.cell.y)))
        .unzip();
    assert_eq!(cells, [(2, 0), (1, 0), (1, 1)]);
    assert!(ids.iter().all_equal());
}

#[test]
fn the_clock_and_the_pace_are_the_caves_own() {
    let run = by_hand(
        "FrameTime=250\nCaveTime=30\nHatchingDelay=1",
        &["WWW", "WPW", "WWW"],
        "NNNNNNNNN",
    );
    assert_eq!(run.latest().pace(), 4.0);
    let counts = run.scoreboard(run.latest(), 0, None).counts;
    assert_eq!(counts, ["10 diamonds to go", "Score 0", "28 s left"]);
    assert!(
        by_hand("FrameTime=0", &["P"], "")
            .latest()
            .pace()
            .is_finite()
    );
}

#[test]
fn a_death_is_named_where_it_happened_and_the_camera_stays_there() {
    let mut run = by_hand("", &["WWWW", "W RW", "W @W", "WWWW"], "N");
    assert!(!run.latest().picture().marks().is_empty());
    while !run.is_over() {
        run.play('N');
    }
    assert_eq!(run.latest().banner().unwrap(), "Crushed by a boulder");
    assert_eq!(
        run.latest().picture().followed_cell(),
        Some(Cell::new(2, 2))
    );
}

#[test]
fn what_a_tool_changes_acts_in_the_next_frame() {
    let mut run = by_hand("", &["WWWWW", "Wrd@W", "W...W", "WWWWW"], "NN");
    run.poke(Tool::Dig.at(Cell::new(1, 2))).unwrap();
    let (cell, to) = (Cell::new(2, 1), Cell::new(3, 2));
    run.poke(Poke {
        tool: Tool::Move,
        cell,
        to,
    })
    .unwrap();
    for tool in [Tool::Dig, Tool::Rock, Tool::Wall] {
        assert!(run.poke(tool.at(Cell::new(3, 1))).is_err());
    }
    run.play('N');
    let (cave, state) = run.latest().typed::<Boulders>().unwrap();
    assert_eq!(cave.rows(state)[1..3], ["W  @W", "WR.dW"]);
}
