//! The fast scan against the plain one, on random caves with every element.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{cave_file, open, plain_scan};
use crate::games::boulders::state::Head;
use crate::games::boulders::{Boulders, Element, State};
use crate::model::{Chance, Dice, Game, Rules, ignore};

/// A file with one cave of random size, contents and switches. Its edges are open.
pub(in crate::games::boulders) fn random_cave(seed: i64) -> String {
    let dice = &mut Dice::new(seed);
    let (width, height) = (1 + dice.below(20), 1 + dice.below(14));
    // Each cave favours a few elements, so that some are calm and some are crowded.
    let all = Vec::from_iter(Element::all());
    let mut palette = Vec::from_iter((0..8).map(|_| dice.pick(&all)));
    for (common, most) in [
        (Element::Space, 30),
        (Element::Dirt, 20),
        (Element::Boulder, 12),
        (Element::Diamond, 6),
        (Element::Brick, 4),
        (Element::Player, 3),
    ] {
        palette.extend(vec![common; dice.below(most) as usize]);
    }
    let mut lines = vec![format!(
        "Size={width} {height}\nCaveScheduling=bd1\nHatchingTime=1\nDiamondValue=3 5"
    )];
    for switch in [
        "BorderProperties.lineshift",
        "BorderProperties.scan",
        "ShortExplosions",
        "ActiveGuyIsFirst",
        "MagicWallProperties.convertamoeba",
        "MagicWallProperties.breakscan",
    ] {
        lines.push(format!("{switch}={}", dice.below(2)));
    }
    lines.push(format!(
        "DiamondsRequired={}\nMagicWallTime=2\nAmoebaTime=2",
        dice.below(3)
    ));
    lines.push(
        dice.pick(&["SlimePermeability=0.3", "SlimePermeabilityC64=3"])
            .to_owned(),
    );
    lines.push(
        dice.pick(&["AmoebaThreshold=0.1", "AmoebaThreshold=0.9"])
            .to_owned(),
    );
    lines.push("[mapcodes]".to_owned());
    lines.extend(
        all.iter()
            .map(|element| format!("{}={}", element.letter(), element.bdcff_name())),
    );
    lines.push("[/mapcodes]\n[map]".to_owned());
    lines.extend(
        (0..height).map(|_| String::from_iter((0..width).map(|_| dice.pick(&palette).letter()))),
    );
    cave_file(&(lines.iter().join("\n") + "\n[/map]"))
}

/// What the rules speak of, without what only the fast scan keeps.
fn essentials(state: &State) -> (Head, &[Element]) {
    (
        Head {
            total_cost: 0,
            player: 0,
            death: None,
            ..state.head
        },
        &state.cells,
    )
}

#[test]
fn the_fast_scan_equals_the_plain_scan() {
    let mut seen = BTreeSet::new();
    for seed in 0..1500 {
        let text = random_cave(seed);
        let (cave, mut dice) = open(&text, 1, 1, seed).unwrap();
        let (mut fast, mut plain, mut plain_dice) = (cave.start(), cave.start(), dice.clone());
        let mut moves = Dice::new(seed);
        for frame in 0..60 {
            // The last action, giving up, would soon end every game.
            let choices = Boulders::ACTIONS.len() - usize::from(frame % 20 != 19);
            let (action, ..) = moves.pick(&Boulders::ACTIONS[..choices]);
            let tally = cave.scan(&mut fast, action, &mut dice, &mut ignore);
            let plain_tally = plain_scan::scan(&cave, &mut plain, action, &mut plain_dice);
            assert_eq!(tally.load, plain_tally.load, "frame {frame} of\n{text}");
            cave.finish_frame(&mut fast, tally, &mut ignore);
            cave.finish_frame(&mut plain, plain_tally, &mut ignore);
            assert_eq!(
                essentials(&fast),
                essentials(&plain),
                "frame {frame} of\n{text}"
            );
            seen.extend(fast.cells.iter().map(|element| element.letter()));
        }
        assert_eq!(dice, plain_dice, "{text}");
        assert_eq!(cave.broken_invariant(&fast), None, "{text}");
    }
    assert_eq!(seen.len(), Element::COUNT);
}
