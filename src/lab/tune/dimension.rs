//! One number that is being tuned, and how its values are drawn.

use std::ops::RangeInclusive;

use crate::model::text::{find_named, round_to};
use crate::model::{Chance, Dice, Error};
use crate::params::{Kind, Value};
use crate::run::Player;

pub struct Dimension {
    pub name: String,
    pub start: f64,
    range: RangeInclusive<f64>,
    is_whole: bool,
}

impl Dimension {
    pub fn new(player: &Player, name: &str) -> Result<Self, Error> {
        let entries = player.settings.entries();
        let (param, value) = find_named("parameter", name, entries, |(param, _)| &param.name)?;
        let (start, range, is_whole) = match (&param.kind, value) {
            // A whole number is often a depth or a width, where much more would take all day.
            (Kind::Integer(range), &Value::Integer(start)) => (
                start as f64,
                *range.start() as f64..=(*range.end()).min(start.abs() * 2 + 2) as f64,
                true,
            ),
            (Kind::Number(range) | Kind::Weight(range), &Value::Number(start)) => (
                start,
                range.start().min(start)..=range.end().max(start),
                false,
            ),
            _ => {
                return Err(Error::new(format!(
                    "`{}` is not a number; compare its values with `sweep --vary`",
                    param.name
                )));
            }
        };
        Ok(Self {
            name: param.name.clone(),
            start,
            range,
            is_whole,
        })
    }

    pub fn anywhere(&self, dice: &mut Dice) -> f64 {
        self.value_at(root(*self.range.start()) + unit(dice) * self.span())
    }

    /// A normal draw around `parent`, whose `deviation` is a share of the whole range.
    pub fn near(&self, parent: f64, deviation: f64, dice: &mut Dice) -> f64 {
        // The Irwin-Hall approximation: twelve uniform draws sum to a nearly normal one of variance
        // 1.
        let normal = (0..12).map(|_| unit(dice)).sum::<f64>() - 6.0;
        self.value_at(root(parent) + normal * deviation * self.span())
    }

    /// A value a little above the present one, where the range has room.
    pub fn beside_start(&self) -> f64 {
        self.value_at(root(self.start) + self.span() / 8.0)
    }

    fn span(&self) -> f64 {
        root(*self.range.end()) - root(*self.range.start())
    }

    fn value_at(&self, root: f64) -> f64 {
        let precision = if self.is_whole { 1.0 } else { 100.0 };
        round_to(root * root.abs(), precision).clamp(*self.range.start(), *self.range.end())
    }
}

/// Values are drawn evenly by their square roots, so that small ones are searched more finely.
fn root(number: f64) -> f64 {
    number.abs().sqrt().copysign(number)
}

fn unit(dice: &mut Dice) -> f64 {
    f64::from(dice.below(1 << 20)) / f64::from(1 << 20)
}
