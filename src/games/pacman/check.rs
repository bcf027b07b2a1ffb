//! The heuristic check, in small mazes with no ghosts. A cost counts the step that wins, after the
//! last dot.

use super::ghosts::is_scatter;
use super::{LANGUAGE, Measurer, Pacman, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::{Error, Game};
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace};

/// These limits keep a state small, so that a maze with too many states is refused quickly.
const MOST_DOTS: u32 = 64;
const MOST_CELLS: usize = 1024;
/// The ghosts' timetable does not change after this step.
const LAST_CHANGE: u32 = 427;

impl Checkable for Pacman {
    const LANGUAGE: &'static Language = &LANGUAGE;

    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        _: &'a Settings,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        let (game, root) = (self, &self.start);
        let cells = game.corridors.area();
        let refusal = |cause: &str| {
            let remedy = "check on a small maze with no ghosts, such as `pantry`";
            Err(Error::new(format!("{cause}; {remedy}")))
        };
        if !game.ghost_rules.is_empty() {
            return refusal("this maze has ghosts, which make too many states for exact costs");
        }
        let dots = root.dots_left;
        if dots > MOST_DOTS || cells > MOST_CELLS {
            return refusal(&format!(
                "exact costs need at most {MOST_DOTS} dots and {MOST_CELLS} cells, and this maze \
                 has {dots} and {cells}"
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
    /// Whether the formula uses `scatter`, which makes the step number part of the state.
    reads_clock: bool,
}

impl StateSpace for EmptyMaze<'_> {
    type State = State;
    /// Pac-Man's spot, a bit for each dot, the step, and whether he has won. His facing only
    /// decides whether he may wait, and without ghosts that gains nothing.
    type Key = (Spot, u64, u32, bool);

    fn starts(&self) -> Vec<State> {
        vec![self.game.start()]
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
        let actions = self.game.actions(state).into_iter();
        actions
            .filter(|_| !self.is_goal(state))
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
        let board = maze.draw(letter);
        let mode = if is_scatter(state.steps) {
            "scatter"
        } else {
            "chase"
        };
        match self.reads_clock {
            true => format!("{board}\n{mode:width$}", width = maze.width()),
            false => board,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Rules;
    use crate::search::HeuristicReport;
    use crate::search::check::check_formula;

    fn checked(map: &str, formula: &str) -> Result<HeuristicReport, Error> {
        let game = Pacman::from_map(map, &[]).unwrap();
        let formula = Formula::compile(formula, &LANGUAGE).unwrap();
        let settings = Settings::new(Vec::new());
        check_formula(&game, &formula, &settings, &Progress::default())
    }

    #[test]
    fn a_cost_counts_the_winning_step() {
        let map = "#####\n#P .#\n#####";
        assert!(checked(map, "nearest_dot + 1").unwrap().consistent);
        let report = checked(map, "2 * nearest_dot").unwrap();
        let proof = report.overestimate.unwrap();
        assert_eq!(proof.state, map);
        assert_eq!((proof.estimate, proof.cost), (4.0, 3.0));
    }

    #[test]
    fn the_pantry_tells_sound_heuristics_from_unsound_ones() {
        let pantry = super::super::kind().level("pantry", 0).unwrap().map;
        let is_admissible = |formula| checked(&pantry, formula).unwrap().admissible;
        let formulas = ["h0", "farthest_dot", "maze", "h4"];
        assert_eq!(formulas.map(is_admissible), [true, true, true, false]);
    }

    #[test]
    fn a_formula_that_reads_the_clock_is_checked_at_every_step() {
        let report = checked("#####\n#P .#\n#####", "if(scatter, 0, 9)");
        assert!(!report.unwrap().admissible);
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
