//! The formula that turns an entry's results into its mark.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::class::Class;
use super::results::{Played, Results, Standing};
use crate::lab::record::Record;
use crate::lab::row::GameResult;
use crate::model::text::brief;
use crate::model::{Error, Objective};
use crate::params::formula::{Feature, Formula, Language};

/// A figure of a record, given the tick limit.
type Figure = fn(&Record, f64) -> f64;

#[derive(Clone, Copy)]
enum Quantity {
    Own(Figure),
    OfLevel(Figure),
    OfBaseline(Figure),
    Rating,
    Progress,
    Efficiency,
}

const WIN_RATE: Figure = |record, _| record.win_rate();
const SCORE: Figure = |record, _| record.score();
const TICKS: Figure = |record, limit| record.ticks_of_wins().unwrap_or(limit);

const fn own(name: &'static str, help: &'static str, figure: Figure) -> (Quantity, Feature) {
    (Quantity::Own(figure), Feature::new(name, &[], help))
}

const fn of_level(name: &'static str, help: &'static str, figure: Figure) -> (Quantity, Feature) {
    (Quantity::OfLevel(figure), Feature::new(name, &["n"], help))
}

const fn baseline(name: &'static str, help: &'static str, figure: Figure) -> (Quantity, Feature) {
    (Quantity::OfBaseline(figure), Feature::new(name, &[], help))
}

const QUANTITIES: [(Quantity, Feature); 17] = [
    own("games", "Games played", |record, _| record.games as f64),
    own("wins", "Games won", |record, _| record.wins as f64),
    own("draws", "Games drawn", |record, _| record.draws as f64),
    own("timeouts", "Games that ran out of ticks", |record, _| {
        record.timeouts as f64
    }),
    own(
        "failures",
        "Games in which the submission failed",
        |record, _| record.failures as f64,
    ),
    own("win_rate", "The share of games won", WIN_RATE),
    own("score", "The mean score", SCORE),
    own(
        "remaining",
        "The mean of what was left to do",
        |record, _| record.remaining(),
    ),
    own(
        "ticks_of_wins",
        "The mean length of a win, or with none the limit",
        TICKS,
    ),
    of_level(
        "level_win_rate",
        "The share of games won on this level",
        WIN_RATE,
    ),
    of_level("level_score", "The mean score on this level", SCORE),
    baseline(
        "baseline_win_rate",
        "The share of games that the baseline won",
        WIN_RATE,
    ),
    baseline("baseline_score", "The baseline's mean score", SCORE),
    baseline(
        "baseline_ticks_of_wins",
        "The mean length of the baseline's wins",
        TICKS,
    ),
    (
        Quantity::Progress,
        Feature::new(
            "progress",
            &[],
            "The mean share of a level that was done, with a win as 1",
        ),
    ),
    (
        Quantity::Efficiency,
        Feature::new(
            "efficiency",
            &[],
            "The mean of 1 for a win as good as the baseline's, less for a worse, and 0 for no win",
        ),
    ),
    (
        Quantity::Rating,
        Feature::new("rating", &[], "The rating in the tournament"),
    ),
];

static FEATURES: [Feature; QUANTITIES.len()] = Feature::all_of(&QUANTITIES);
static LANGUAGE: Language = Language::new(&FEATURES);

pub struct Scheme(Formula);

pub struct Mark {
    /// `None` where the formula has no value, as when it divides by zero.
    pub value: Option<f64>,
    /// Each figure that the formula asked for: as it is written, what it means, and its value.
    pub figures: Vec<(String, &'static str, f64)>,
}

impl Scheme {
    /// The formula of the class's study, checked before any game is played.
    pub fn of(class: &Class) -> Result<Self, Error> {
        let formula = Formula::compile(&class.study.marking.mark, &LANGUAGE);
        let formula = formula.map_err(|error| error.within("the study's `mark`"))?;
        let uses = |test: fn(Quantity) -> bool| formula.uses(|index| test(QUANTITIES[index].0));
        let levels = class.levels.len();
        let mut are_levels_known = true;
        // Evaluated only to see which levels the formula names; the value is ignored.
        let _ = formula.evaluate(|_, arguments| {
            are_levels_known &= arguments.iter().all(|&n| level(n, levels).is_some());
            0.7
        });
        let mistake = if class.baseline.is_none()
            && uses(|used| matches!(used, Quantity::OfBaseline(_) | Quantity::Efficiency))
        {
            "speaks of a baseline; name one with `baseline`".to_owned()
        } else if class.seats() == 1 && uses(|used| matches!(used, Quantity::Rating)) {
            "speaks of a rating, which only games of two players give".to_owned()
        } else if !are_levels_known {
            format!("speaks of a level that is not there; number them from 1 to {levels}")
        } else {
            return Ok(Self(formula));
        };
        Err(Error::new(format!("the study's `mark` {mistake}")))
    }

    /// By participant. It is an error if the formula gives less for a better score, as
    /// `score / baseline_score` does where scores are negative.
    pub fn marks(&self, results: &Results<'_>) -> Result<Vec<Mark>, Error> {
        let standings = results.standings.iter();
        let reached = standings.map(|standing| standing.total.score());
        let (least, most) = reached.minmax().into_option().unwrap_or_default();
        for standing in &results.standings {
            let usual = results.baseline().unwrap_or(standing).total.score();
            // Only scores that can occur are tried. `baseline_score / score` is sound in a maze,
            // where all are negative, though it would not be on both sides of zero.
            let scores = [least, most, 0.5 * usual, usual, 2.0 * usual];
            let scores = scores.into_iter().sorted_by(f64::total_cmp);
            let marks = scores.filter_map(|score| self.mark(standing, results, Some(score)).value);
            let mut neighbours = marks.tuple_windows();
            if neighbours.any(|(of_worse, of_better)| of_better < of_worse) {
                return Err(Error::new(format!(
                    "the study's `mark` gives less for a better score, near the score of {}; use \
                     `efficiency` to compare with the baseline, and mark again, which plays no game",
                    brief(usual)
                )));
            }
        }
        let mark = |standing| self.mark(standing, results, None);
        Ok(results.standings.iter().map(mark).collect())
    }

    /// With `supposed_score`, the mark that the entry would get with that score on every level.
    fn mark(
        &self,
        standing: &Standing<'_>,
        results: &Results<'_>,
        supposed_score: Option<f64>,
    ) -> Mark {
        let limit = results.class.levels[0].setup.max_ticks as f64;
        let mut figures = Vec::new();
        let value = self.0.evaluate(|index, arguments| {
            let (quantity, feature) = QUANTITIES[index];
            let mut name = feature.name.to_owned();
            let value = match quantity {
                Quantity::Own(figure) => Some(figure(&standing.total, limit)),
                Quantity::OfLevel(figure) => {
                    name += &format!("({})", arguments[0]);
                    let level = level(arguments[0], standing.by_level.len());
                    level.map(|level| figure(&standing.by_level[level], limit))
                }
                Quantity::OfBaseline(figure) => results
                    .baseline()
                    .map(|baseline| figure(&baseline.total, limit)),
                Quantity::Rating => standing.rating.map(|rating| rating.points),
                Quantity::Progress => Some(mean(standing, progress)),
                Quantity::Efficiency => results
                    .baseline()
                    .map(|baseline| efficiency(standing, baseline, results.class.objective())),
            };
            let supposed =
                supposed_score.filter(|_| ["score", "level_score"].contains(&feature.name));
            let value = supposed.or(value).unwrap_or(f64::NAN);
            figures.push((name, feature.help, value));
            value
        });
        // `min` and `max` would pass over a figure that is no number.
        let is_known = figures.iter().all(|(.., value)| value.is_finite());
        Mark {
            value: value.ok().filter(|_| is_known),
            figures,
        }
    }
}

fn mean(standing: &Standing<'_>, value: impl Fn(&Played<'_>) -> f64) -> f64 {
    standing.games.iter().map(value).sum::<f64>() / standing.games.len() as f64
}

/// Where two play, the board fills whoever is ahead, so only the result counts.
fn progress(played: &Played<'_>) -> f64 {
    let record = played.record();
    match played.opponent() {
        None if record.wins == 0 => played.share_done,
        _ => record.points(),
    }
}

/// For a cost or a number of ticks, a win counts as the baseline's divided by its own. It counts as
/// 1 if it is no worse, or if the baseline did not win that game.
fn efficiency(standing: &Standing<'_>, baseline: &Standing<'_>, objective: Objective) -> f64 {
    let same_game = |played: &Played<'_>| {
        let game = &played.stored.game;
        (game.level, game.seed, played.seat, played.opponent())
    };
    let value_of_win = |played: &Played<'_>| {
        let is_won = played.row.result(played.seat) == GameResult::Won;
        played
            .row
            .utility(played.seat, objective)
            .filter(|_| is_won)
    };
    let wins = baseline
        .games
        .iter()
        .filter_map(|played| Some((same_game(played), value_of_win(played)?)));
    let to_match = FxHashMap::from_iter(wins);
    mean(standing, |played| {
        match (value_of_win(played), to_match.get(&same_game(played))) {
            (None, _) => 0.0,
            (Some(own), Some(&theirs)) if own < theirs => {
                theirs.abs() / (theirs.abs() + theirs - own)
            }
            (Some(_), _) => 1.0,
        }
    })
}

impl Mark {
    /// To two decimals, or empty if there is none.
    pub fn text(&self) -> String {
        self.value.map(brief).unwrap_or_default()
    }
}

/// The place of the level that a formula calls `number`, counting from 1.
fn level(number: f64, levels: usize) -> Option<usize> {
    (0..levels).find(|&place| (place + 1) as f64 == number)
}
