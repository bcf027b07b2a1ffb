//! Which game a bare map is for.

use std::sync::Arc;

use itertools::Itertools;

use super::{GameKind, Setup};
use crate::model::Level;
use crate::scene::Editing;

/// The game that `level` looks like. A map with a slip in it stays with the `expected` game, whose
/// message then names the slip.
pub fn likely_game<'a>(
    level: &Level,
    expected: &'a Arc<GameKind>,
    games: &'a [Arc<GameKind>],
) -> &'a Arc<GameKind> {
    let owner = expected.formats.game_of(level);
    if let Some(game) = games.iter().find(|game| Some(game.name) == owner) {
        return game;
    }
    let reads = |game: &&Arc<GameKind>| Setup::plain(game, level.clone()).is_ok();
    let has_legend =
        |game: &&Arc<GameKind>| !(game.legend)(&level.map, &game.default_rules).is_empty();
    let painted = painted_share(level, expected);
    if level.rows().is_empty() || painted == Some(1.0) || reads(&expected) {
        return expected;
    }
    let with_legend = || {
        games
            .iter()
            .find(has_legend)
            .filter(|_| painted.map_or(is_block(level), |share| share < 0.8))
    };
    games
        .iter()
        .find(reads)
        .or_else(with_legend)
        .unwrap_or(expected)
}

/// Whether the map is a rectangle of symbols with nothing between them, and not only of digits.
fn is_block(level: &Level) -> bool {
    let rows = level.rows();
    let has_letters = level
        .map
        .contains(|letter: char| letter.is_alphabetic() || letter == '#');
    let is_listed = rows.iter().any(|row| row.contains([' ', '\t', ',']));
    rows.len() > 1
        && rows.iter().map(|row| row.chars().count()).all_equal()
        && has_letters
        && !is_listed
}

/// The share of the map's characters that the game's brushes paint, if it has any.
fn painted_share(level: &Level, game: &GameKind) -> Option<f64> {
    let Editing::Grid { brushes, .. } = game.look.editing else {
        return None;
    };
    let letters = || level.map.chars().filter(|letter| !letter.is_whitespace());
    let painted = letters().filter(|&letter| brushes.iter().any(|brush| brush.paints(letter)));
    Some(painted.count() as f64 / letters().count() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn a_map_goes_to_the_game_that_reads_it_and_a_slip_stays_with_its_own() {
        let catalog = Catalog::new();
        let cave = catalog.game("cave").unwrap();
        for (map, expected) in [
            ("#####\n#S G#\n#####", "maze"),
            ("QQQQ\nQYZQ\nQQQQ", "maze"),
            ("wwwww\nwA?ew\nwwwww", "cave"),
            ("", "cave"),
            ("Axx", "cave"),
            ("[BDCFF]\n[game]\n[cave]\nSize=", "boulders"),
            ("S A 1\nA G 2", "graph"),
            ("1 2 3\n4 0 6\n7 5 8", "puzzle"),
        ] {
            let game = likely_game(&Level::new("", map), &cave, catalog.games());
            assert_eq!(game.name, expected, "{map}");
        }
    }
}
