//! Whether the tuned settings are better on held-out games.

use itertools::Itertools;

use super::arena::{Arena, tuned_seat};
use super::dimension::Dimension;
use crate::lab::columns::Columns;
use crate::lab::measure::Measure;
use crate::lab::row::Side;
use crate::lab::schedule::Match;
use crate::lab::table::p_value;
use crate::lab::{Table, Tally};
use crate::model::Error;
use crate::run::Player;

pub struct Tuned {
    /// The better of the settings before and after.
    pub player: Player,
    pub table: Table,
}

/// Settings, with the value of each of the parameters that were searched.
type Judged = (Player, Vec<f64>);

/// Plays `games` with each of `judged`: the present settings, and then any that were found.
pub fn validate(
    arena: &Arena<'_>,
    dimensions: &[Dimension],
    judged: &[Judged],
    games: &[Match],
    are_held_out: bool,
) -> Result<Tuned, Error> {
    let lines = ["before", "after"];
    let players = judged.iter().map(|(player, _)| player);
    let seated = players.cartesian_product(games).collect_vec();
    let objective = arena.objective();
    let columns = Columns::new(Vec::new(), arena.setups[0].game.seats);
    let mut tally = Tally::new(columns, objective);
    arena.play(&seated, |place, mut played| {
        let game = &games[place % games.len()];
        played.row.level = game.level.to_string();
        played.row.sides[tuned_seat(game)].agent = lines[place / games.len()].to_owned();
        tally.add(&played.row);
    })?;
    let place = |line: &str| {
        let side = Side {
            agent: line.to_owned(),
            values: Vec::new(),
        };
        tally.sides.get_index_of(&side)
    };
    let places = lines.into_iter().filter_map(place).collect_vec();
    let totals = tally.totals();
    let records = places.iter().map(|&place| &totals[place]).collect_vec();

    let mut table = Table::new("tuning", "Before and after");
    table.add_text_column("settings", &lines[..judged.len()]);
    for (index, Dimension { name, .. }) in dimensions.iter().enumerate() {
        table.add_column(name, judged.iter().map(|(_, numbers)| numbers[index]));
    }
    table.add_records(&records, objective);
    let is_better =
        matches!(records[..], [before, after] if after.ranking(before, objective).is_lt());
    if let [before, after] = places[..] {
        table.note(if are_held_out {
            evidence(&tally, before, after)
        } else {
            "There are too few different games to hold any back, so these are the ones that the \
             search met, and a gain may not carry over. The level generated, more levels, or a \
             rule such as Pac-Man's start=random gives more."
                .to_owned()
        });
    }
    table.note(match judged.get(1) {
        None => "The search found nothing better, so the settings are kept as they were.",
        Some(_) if is_better => "The tuned settings did better, and are the ones kept.",
        Some(_) => "The tuned settings did no better, so the settings are kept as they were.",
    });
    for warning in &tally.warnings {
        table.note_warning(warning);
    }
    let (player, _) = judged[usize::from(is_better)].clone();
    Ok(Tuned { player, table })
}

fn evidence(tally: &Tally, before: usize, after: usize) -> String {
    let comparison = tally.compare(&[[after, before]], 1)[0];
    let games = comparison.shared;
    let judged = format!("Judged on {games} games that the search never saw.");
    let mut test = comparison.wins;
    let mut counts = format!(
        "Only the tuned settings won {} of them, and only the untuned {}",
        test.a, test.b
    );
    if test.a == test.b || !tally.objective.puts_wins_first() {
        let measure = Measure::of(tally.objective);
        test = comparison.measure;
        counts = format!(
            "By {}, the tuned settings did better in {} of them and worse in {}",
            measure.name, test.a, test.b
        );
    }
    let meaning = match test.is_clear() {
        false => "may be chance",
        true if test.a > test.b => "is a clear gain",
        true => "is a clear loss",
    };
    let p = p_value(test.p());
    format!("{judged} {counts}, which {meaning} (p: {p}).")
}
