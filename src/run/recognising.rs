//! Which game a bare map is for.

use std::sync::Arc;

use super::{GameKind, Setup};
use crate::model::Level;
use crate::scene::Editing;

/// The first of `games` that reads `level` with no rule settings.
pub fn reader_of<'a>(
    level: &Level,
    games: impl IntoIterator<Item = &'a Arc<GameKind>>,
) -> Option<&'a Arc<GameKind>> {
    let mut games = games.into_iter();
    games.find(|game| Setup::plain(game, level.clone()).is_ok())
}

/// The game that `level` looks like. That is `expected` unless only another game reads it, or it is
/// so unlike a map of `expected` that it needs a game with a legend.
pub fn likely_game<'a>(
    level: &Level,
    expected: &'a Arc<GameKind>,
    games: &'a [Arc<GameKind>],
) -> &'a Arc<GameKind> {
    let has_legend =
        |game: &&Arc<GameKind>| !(game.legend)(&level.map, &game.default_rules).is_empty();
    let with_legend = || {
        games
            .iter()
            .find(has_legend)
            .filter(|_| !is_mostly_painted(level, expected))
    };
    let reader = reader_of(level, [expected].into_iter().chain(games));
    reader.or_else(with_legend).unwrap_or(expected)
}

/// Whether four in five of the map's characters are those of the game's brushes, if it has any.
fn is_mostly_painted(level: &Level, game: &GameKind) -> bool {
    let Editing::Grid { brushes, .. } = game.look.editing else {
        return true;
    };
    let letters = || level.map.chars().filter(|letter| !letter.is_whitespace());
    let painted = letters().filter(|&letter| brushes.iter().any(|brush| brush.paints(letter)));
    painted.count() * 5 >= letters().count() * 4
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
            ("1 2 3\n4 0 6\n7 5 8", "puzzle"),
        ] {
            let game = likely_game(&Level::new("", map), &cave, catalog.games());
            assert_eq!(game.name, expected, "{map}");
        }
    }
}
