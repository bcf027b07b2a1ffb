//! The heuristic check, in small mazes with no ghosts. A cost counts the step that wins, after the
//! last dot.

use itertools::Itertools;

use super::ghosts::is_scatter;
use super::{LANGUAGE, Measurer, Pacman, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::{Error, Game};
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace};

/// Within these limits a state is small, so that a maze with too many states is found out quickly.
const MOST_DOTS: u32 = 64;
const MOST_CELLS: usize = 1024;
/// The ghosts' timetable does not change after this step.
const LAST_CHANGE: u32 = 427;

impl Checkable for Pacman {
    const LANGUAGE: &'static Language = &LANGUAGE;

    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        let (game, root) = (self, &self.start);
        let cells = game.corridors.area();
        let refusal = |cause: String| {
            Err(Error::new(format!(
                "{cause}; check on a small maze with no ghosts, such as `pantry`"
            )))
        };
        if !game.ghost_rules.is_empty() {
            return refusal(
                "this maze has ghosts, which make too many states for exact costs".to_owned(),
            );
        }
        if root.dots_left > MOST_DOTS || cells > MOST_CELLS {
            let limits =
                format!("exact costs need at most {MOST_DOTS} dots and {MOST_CELLS} cells");
            return refusal(format!(
                "{limits}, and this maze has {} and {cells}",
                root.dots_left
            ));
        }
        let reads_clock = formula.uses(|feature| LANGUAGE.features[feature].name == "scatter");
        let dots = root.dots.iter().collect();
        Ok(EmptyMaze {
            game,
            formula,
            measurer: Measurer::new(game, root),
            dots,
            reads_clock,
        })
    }
}

struct EmptyMaze<'a> {
    game: &'a Pacman,
    formula: &'a Formula,
    measurer: Measurer<'a>,
    /// The spots of the dots at the start.
    dots: Vec<usize>,
    /// Whether the formula can tell one step from another.
    reads_clock: bool,
}

impl StateSpace for EmptyMaze<'_> {
    type State = State;
    /// Pac-Man's spot, a bit for each dot, the step, and whether he has won. His facing only
    /// decides whether he may wait, and without ghosts that gains nothing.
    type Key = (Spot, u64, u32, bool);

    fn start(&self) -> State {
        self.game.start()
    }

    fn key(&self, state: &State) -> Self::Key {
        let dots = self.dots.iter().fold(0, |bits, &dot| {
            bits << 1 | u64::from(state.dots.contains(dot))
        });
        let step = if self.reads_clock {
            state.steps.min(LAST_CHANGE)
        } else {
            0
        };
        (state.pacman.spot, dots, step, self.is_goal(state))
    }

    fn successors(&self, state: &State) -> Vec<(char, State)> {
        let actions = self
            .game
            .actions(state)
            .into_iter()
            .filter(|_| !self.is_goal(state));
        actions
            .map(|action| (Pacman::letter(action), self.game.after(state, action)))
            .collect()
    }

    fn is_goal(&self, state: &State) -> bool {
        state.outcome.is_some()
    }

    /// A won state counts as 0, since no search asks the formula about one.
    fn estimate(&mut self, state: &State) -> Result<f64, Undefined> {
        if self.is_goal(state) {
            Ok(0.0)
        } else {
            self.measurer.evaluate(self.formula, state)
        }
    }

    fn draw(&self, state: &State) -> String {
        let maze = &self.game.corridors;
        let letter = |spot: Spot| match spot {
            _ if spot == state.pacman.spot => 'P',
            _ if state.dots.contains(spot.index()) => '.',
            _ if maze.is_open(spot) => ' ',
            _ => '#',
        };
        let rows = maze.spots().map(letter).chunks(maze.width());
        let mode = if is_scatter(state.steps) {
            "scatter"
        } else {
            "chase"
        };
        let clock = self
            .reads_clock
            .then(|| format!("{mode:width$}", width = maze.width()));
        rows.into_iter()
            .map(String::from_iter)
            .chain(clock)
            .join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Rules;
    use crate::search::HeuristicReport;
    use crate::search::check::check_formula;

    fn checked(map: &str, formula: &str) -> Result<HeuristicReport, Error> {
        check_formula(
            &Pacman::from_map(map, &[]).unwrap(),
            &Formula::compile(formula, &LANGUAGE).unwrap(),
            &Progress::default(),
        )
    }

    #[test]
    fn a_cost_counts_the_winning_step() {
        let map = "#####\n#P .#\n#####";
        assert!(checked(map, "nearest_dot + 1").unwrap().consistent);
        let proof = checked(map, "2 * nearest_dot")
            .unwrap()
            .overestimate
            .unwrap();
        assert_eq!(
            (proof.state.as_str(), proof.estimate, proof.cost),
            (map, 4.0, 3.0)
        );
    }

    #[test]
    fn the_pantry_tells_sound_heuristics_from_unsound_ones() {
        let pantry = super::super::kind().level("pantry", 0).unwrap().map;
        for (formula, admissible) in [
            ("h0", true),
            ("farthest_dot", true),
            ("maze", true),
            ("h4", false),
        ] {
            assert_eq!(
                checked(&pantry, formula).unwrap().admissible,
                admissible,
                "{formula}"
            );
        }
    }

    #[test]
    fn a_formula_that_reads_the_clock_is_checked_at_every_step() {
        assert!(
            !checked("#####\n#P .#\n#####", "if(scatter, 0, 9)")
                .unwrap()
                .admissible
        );
        assert!(is_scatter(LAST_CHANGE - 2) && !(LAST_CHANGE..5000).any(is_scatter));
    }

    #[test]
    fn ghosts_and_large_mazes_are_refused() {
        let refusal = |map: &str| checked(map, "dots").unwrap_err().message;
        assert!(refusal("#######\n#P.  1#\n#######").contains("has ghosts"));
        assert!(refusal(&format!("P{}", ".".repeat(65))).contains("at most 64 dots"));
        assert!(refusal("P.....\n......\n......\n......\n......").contains("over 500,000 states"));
    }
}
