//! The formula that turns an entry's results into its mark.

use super::class::Class;
use super::results::{Results, Standing};
use crate::lab::record::Record;
use crate::model::Error;
use crate::model::text::brief;
use crate::params::formula::{Feature, Formula, Language};

/// A figure of a record, given the tick limit.
type Figure = fn(&Record, f64) -> f64;

#[derive(Clone, Copy)]
enum Quantity {
    Own(Figure),
    OfLevel(Figure),
    OfBaseline(Figure),
    Rating,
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

const QUANTITIES: [(Quantity, Feature); 15] = [
    own("games", "Games played", |it, _| it.games as f64),
    own("wins", "Games won", |it, _| it.wins as f64),
    own("draws", "Games drawn", |it, _| it.draws as f64),
    own("timeouts", "Games that ran out of ticks", |it, _| {
        it.timeouts as f64
    }),
    own("failures", "Games in which the program failed", |it, _| {
        it.failures as f64
    }),
    own("win_rate", "The share of games won", WIN_RATE),
    own("score", "The mean score", SCORE),
    own("remaining", "The mean of what was left to do", |it, _| {
        it.remaining()
    }),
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
        let uses = |is_meant: fn(Quantity) -> bool| formula.uses(|it| is_meant(QUANTITIES[it].0));
        let levels = class.levels.len();
        let mut are_levels_known = true;
        // Only the arguments matter here, and not what the value comes to.
        let _ = formula.evaluate(|_, arguments| {
            are_levels_known &= arguments.iter().all(|&it| level(it, levels).is_some());
            0.7
        });
        let mistake =
            if class.baseline.is_none() && uses(|it| matches!(it, Quantity::OfBaseline(_))) {
                "speaks of a baseline; name one with `baseline`".to_owned()
            } else if class.seats() == 1 && uses(|it| matches!(it, Quantity::Rating)) {
                "speaks of a rating, which only games of two players give".to_owned()
            } else if !are_levels_known {
                format!("speaks of a level that is not there; number them from 1 to {levels}")
            } else {
                return Ok(Self(formula));
            };
        Err(Error::new(format!("the study's `mark` {mistake}")))
    }

    pub fn mark(&self, standing: &Standing<'_>, results: &Results<'_>) -> Mark {
        let limit = results.class.study.max_ticks as f64;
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
                Quantity::OfBaseline(figure) => {
                    results.baseline().map(|it| figure(&it.total, limit))
                }
                Quantity::Rating => standing.rating.map(|rating| rating.points),
            };
            let value = value.unwrap_or(f64::NAN);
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
