//! `mazemind solve graph`.

use itertools::Itertools;

use super::Graph;
use super::agents::cheapest_path;
use super::diagram::quoted;
use crate::model::{Dice, Error, Level, Rules};
use crate::params::Settings;
use crate::run::{Solvable, Solving};

impl Solvable for Graph {
    fn solve(solving: &mut Solving<'_>) -> Result<(), Error> {
        let level = Level::parse(&solving.read_all()?, solving.name())?;
        let defaults = Settings::new(Self::rules());
        let changed = solving.rules.changed_from(&defaults);
        let graph = (defaults.with(&level.rules))
            .and_then(|rules| Self::load(&level.map, &rules.with(changed)?, &mut Dice::new(0)))
            .map_err(|error| level.locate(error))?;
        for note in [graph.reading()].iter().chain(&graph.warnings) {
            solving.note(note);
        }
        let Some(path) = cheapest_path(&graph) else {
            solving.note("no path leads to the goal");
            return solving.print("-");
        };
        let names = path
            .iter()
            .map(|&node| quoted(&graph.names[node]))
            .join(" ");
        solving.print(format_args!("{names} {}", graph.cost_of(&path)))
    }
}
