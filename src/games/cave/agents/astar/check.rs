//! The heuristic check, on the way to each gem and exit in the cave as it starts.

use itertools::Itertools;

use super::features::HEURISTICS;
use super::options::Options;
use super::router::{Pose, Router};
use crate::games::cave::Cave;
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, EXIT, GEM, ROCK, WALL};
use crate::model::{Cell, Direction, Error};
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};
use crate::search::Progress;
use crate::search::check::{Checkable, StateSpace};

/// How a report draws a cell.
const LETTERS: [(u8, char); 5] = [
    (WALL, 'w'),
    (ROCK, 'o'),
    (GEM, 'x'),
    (EXIT, 'e'),
    (DIRT, '.'),
];

impl Checkable for Cave {
    const LANGUAGE: &'static Language = &HEURISTICS;

    fn state_space<'a>(
        &'a self,
        _: &'a Formula,
        settings: &'a Settings,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        if settings.defaults() != Settings::new(Options::params()) {
            return Err(Error::new(
                "the true costs are those of `astar`; check its formula",
            ));
        }
        let options = Options::in_force(settings);
        let router = Router::new(self, &self.start, options, options.secure, &[]);
        let goals = self.start.spots_with(GEM | EXIT);
        let goals = goals.filter(|&goal| router.has_path_to(goal)).collect_vec();
        if goals.is_empty() {
            return Err(Error::new(
                "no path leads to a gem or the exit, so there are no true costs to check against",
            ));
        }
        Ok(Ways { router, goals })
    }
}

struct Ways<'a> {
    router: Router<'a>,
    goals: Vec<Spot>,
}

impl StateSpace for Ways<'_> {
    /// The avatar's pose, and the spot that it is heading for.
    type State = (Pose, Spot);
    type Key = Self::State;

    fn starts(&self) -> Vec<Self::State> {
        let pose = Pose::of_avatar(self.router.state);
        self.goals.iter().map(|&goal| (pose, goal)).collect()
    }

    fn key(&self, state: &Self::State) -> Self::Key {
        *state
    }

    fn successors(&self, &(pose, goal): &Self::State) -> Vec<(char, Self::State)> {
        self.router
            .steps_towards(pose, goal)
            .filter(|_| !pose.is_goal)
            .map(|(next, _)| (next.facing.letter(), (next, goal)))
            .collect()
    }

    fn cost(&self, from: &Self::State, to: &Self::State) -> f64 {
        self.router.step_cost(from.0, to.0.facing).into()
    }

    fn is_goal(&self, (pose, _): &Self::State) -> bool {
        pose.is_goal
    }

    fn estimate(&mut self, &(pose, goal): &Self::State) -> Result<f64, Undefined> {
        self.router.estimate(pose, goal)
    }

    /// The two cells, and the surroundings of the first with the avatar as an arrow.
    fn draw(&self, &(pose, goal): &Self::State) -> String {
        let layout = self.router.cave.layout;
        let (here, goal) = (layout.cell(pose.spot), layout.cell(goal));
        let state = self.router.state;
        let letter = |cell: Cell| match layout.spot(cell) {
            _ if cell == here => match pose.facing {
                Direction::Up => '^',
                Direction::Down => 'v',
                Direction::Left => '<',
                Direction::Right => '>',
            },
            spot if state.has_monster(spot) => 'c',
            spot => LETTERS
                .iter()
                .find(|(flag, _)| state.has(spot, *flag))
                .map_or('-', |found| found.1),
        };
        let row = |y| String::from_iter((here.x - 7..=here.x + 7).map(|x| letter(Cell::new(x, y))));
        let title = format!("{},{} to {},{}", here.x, here.y, goal.x, goal.y);
        let rows = (here.y - 2..=here.y + 2).map(row).join("\n");
        format!("{title:15}\n{rows}")
    }
}
