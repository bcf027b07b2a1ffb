//! A one-player game from outside the crate, with an A* agent and every optional trait but poking:
//!
//! ```sh
//! cargo run --example water_jugs -- watch jugs
//! cargo run --example water_jugs -- check jugs --set 'heuristic=2 * gap'
//! echo 8 5 4 | cargo run --example water_jugs -- solve jugs -
//! ```
//!
//! Two jugs can be filled, emptied and poured into each other, until one holds the amount wanted.

use mazemind::Catalog;
use mazemind::agent::{Agent, Plan, Turn};
use mazemind::model::{
    ActionList, Cell, Chance, Dice, Error, Game, Level, Observable, Outcome, Planes, Rules,
};
use mazemind::params::formula::{Feature, Formula, Language, Undefined};
use mazemind::params::{Param, Settings, parameters};
use mazemind::run::{Solvable, Solving};
use mazemind::scene::{Art, Ink, Look, Mark, Piece, PieceKind, Point, Shape, View};
use mazemind::search::check::{Checkable, StateSpace};
use mazemind::search::record::{Label, Order, Style};
use mazemind::search::{Budget, Progress, astar::astar, blind::breadth_first};

struct Jugs {
    capacities: Litres,
    wanted: u8,
}

/// What each jug holds.
type Litres = [u8; 2];

/// Each action names a jug, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Jugs {
    fn after(&self, mut litres: Litres, action: Action) -> Litres {
        match action {
            Action::Fill(jug) => litres[jug] = self.capacities[jug],
            Action::Empty(jug) => litres[jug] = 0,
            Action::PourFrom(jug) => {
                let poured = litres[jug].min(self.capacities[1 - jug] - litres[1 - jug]);
                litres[jug] -= poured;
                litres[1 - jug] += poured;
            }
        }
        litres
    }

    fn successors(&self, litres: Litres) -> impl Iterator<Item = (Action, Litres)> {
        let actions = self.actions(&litres).into_iter();
        actions.map(move |action| (action, self.after(litres, action)))
    }

    /// The action that leads from one state to the other, if they are neighbours.
    fn action_between(&self, from: Litres, to: Litres) -> Option<Action> {
        Some(self.successors(from).find(|(_, next)| *next == to)?.0)
    }

    fn fewest_moves(&self) -> Option<u32> {
        let successors = |&litres: &Litres| self.successors(litres).map(|(_, next)| next);
        let is_goal = |litres: &Litres| litres.contains(&self.wanted);
        breadth_first(self.start(), successors, is_goal, &mut Budget::unlimited()).cost()
    }

    /// `gap` is the only feature of [`LANGUAGE`].
    fn estimate(&self, heuristic: &Formula, litres: &Litres) -> Result<f64, Undefined> {
        heuristic.evaluate(|_, _| self.remaining(litres).into())
    }
}

impl Game for Jugs {
    type State = Litres;
    type Action = Action;

    const NAME: &'static str = "jugs";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::Fill(0), '1', "Fill the left"),
        (Action::Fill(1), '2', "Fill the right"),
        (Action::Empty(0), '3', "Empty the left"),
        (Action::Empty(1), '4', "Empty the right"),
        (Action::PourFrom(0), 'R', "Pour right"),
        (Action::PourFrom(1), 'L', "Pour left"),
    ];

    fn start(&self) -> Litres {
        [0, 0]
    }

    fn actions(&self, litres: &Litres) -> ActionList<Action> {
        let all = Self::ACTIONS.iter().map(|(action, ..)| *action);
        all.filter(|&action| self.after(*litres, action) != *litres)
            .collect()
    }

    fn step(&self, litres: &mut Litres, action: Action, _: &mut impl Chance) {
        *litres = self.after(*litres, action);
    }

    fn outcome(&self, litres: &Litres) -> Option<Outcome> {
        litres.contains(&self.wanted).then_some(Outcome::Win)
    }

    fn score(&self, litres: &Litres) -> i64 {
        -i64::from(self.remaining(litres))
    }

    fn remaining(&self, litres: &Litres) -> u32 {
        let [left, right] = litres.map(|held| held.abs_diff(self.wanted));
        left.min(right).into()
    }
}

impl Rules for Jugs {
    fn levels() -> Vec<Level> {
        vec![Level::new("four", "5 3 4")]
    }

    fn load(map: &str, _: &Settings, _: &mut Dice) -> Result<Self, Error> {
        let numbers = Vec::from_iter(map.split_whitespace().map(|word| word.parse().ok()));
        let [Some(left @ 1..=12), Some(right @ 1..=12), Some(wanted)] = numbers[..] else {
            return Err(Error::new(
                "write two capacities from 1 to 12 and an amount, such as 5 3 4",
            ));
        };
        let capacities = [left, right];
        let jugs = Self { capacities, wanted };
        jugs.fewest_moves()
            .ok_or(Error::new("these jugs cannot measure that amount"))?;
        Ok(jugs)
    }
}

static LITRE: Art = Art(
    r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
    <rect x="1" y=".5" width="18" height="9" rx="1" fill="#3A9BDC"/></svg>"##,
);

impl View for Jugs {
    const LOOK: Look = Look::new("Water jugs", "Get the amount wanted into either jug.")
        .remaining("litres off")
        .one_remaining("litre off");

    fn size(&self) -> Point {
        Point::new(
            7.0,
            f32::from(self.capacities[0].max(self.capacities[1])) + 1.0,
        )
    }

    fn pieces(&self, litres: &Litres) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (jug, x) in [2.0, 5.0].into_iter().enumerate() {
            for litre in 0..litres[jug] {
                let centre = Point::new(x, self.size().y - 1.0 - f32::from(litre));
                let piece = Piece::new(
                    PieceKind::Token,
                    2 * usize::from(litre) + jug,
                    LITRE,
                    centre,
                );
                pieces.push(piece.with_size(Point::new(2.0, 1.0)));
            }
        }
        pieces
    }

    fn marks(&self, _: &Litres) -> Vec<Mark> {
        let outline = |(capacity, x): (u8, f32)| {
            let size = Point::new(2.0, capacity.into());
            let centre = Point::new(x, self.size().y - 0.5 - size.y / 2.0);
            Mark::outlined(Shape::Box { centre, size }, Ink::Text, 0.06)
        };
        self.capacities
            .into_iter()
            .zip([2.0, 5.0])
            .map(outline)
            .collect()
    }
}

static LANGUAGE: Language = Language::new(&[Feature::new(
    "gap",
    &[],
    "The litres between the amount wanted and the nearer jug's.",
)]);

parameters! {
    struct Options<'a> {
        group "Search":
        /// Estimates the moves left.
        heuristic: &'a Formula = "min(gap, 1)", in &LANGUAGE => "Heuristic";
    }
}

#[derive(Clone, Default)]
struct AStar {
    plan: Option<Plan<Litres, Action>>,
}

impl Agent<Jugs> for AStar {
    fn name(&self) -> &str {
        "astar"
    }

    fn about(&self) -> &str {
        "Finds a solution by A*, and plays it."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Jugs>) -> Action {
        self.plan
            .take_if(|plan| !plan.holds(turn.settings, turn.state));
        let plan = self.plan.get_or_insert_with(|| search(turn));
        plan.advance().expect("every state has a path to the goal")
    }
}

fn search(turn: &mut Turn<'_, Jugs>) -> Plan<Litres, Action> {
    let (jugs, start) = (turn.game, *turn.state);
    let heuristic = Options::read(turn.settings).heuristic;
    let successors = |&litres: &Litres| jugs.successors(litres).map(|(_, next)| (next, 1));
    let estimate = |litres: &Litres| jugs.estimate(heuristic, litres).unwrap_or(0.0) as u32;
    let is_goal = |litres: &Litres| jugs.outcome(litres).is_some();
    let style = Style {
        order: Some(Order::LeastF),
        ..Style::default()
    };
    let path = turn.search(style, |turn, recorder| {
        let observer = &mut recorder.observer(&mut turn.budget, |edge| {
            let action = jugs.action_between(*edge.from, *edge.to);
            action.map_or(Label::default(), |action| Label::new(Jugs::letter(action)))
        });
        astar(start, successors, estimate, is_goal, observer).best_path()
    });
    let step = |pair: &[Litres]| Some((jugs.action_between(pair[0], pair[1])?, pair[1]));
    Plan::new(turn.settings, start, path.windows(2).filter_map(step), ())
}

impl Checkable for Jugs {
    const LANGUAGE: &'static Language = &LANGUAGE;

    fn state_space<'a>(
        &'a self,
        heuristic: &'a Formula,
        _: &'a Settings,
        _: &Progress,
    ) -> Result<impl StateSpace + 'a, Error> {
        Ok(Estimated(self, heuristic))
    }
}

struct Estimated<'a>(&'a Jugs, &'a Formula);

impl StateSpace for Estimated<'_> {
    type State = Litres;
    type Key = Litres;

    fn starts(&self) -> Vec<Litres> {
        vec![self.0.start()]
    }

    fn key(&self, litres: &Litres) -> Litres {
        *litres
    }

    fn successors(&self, litres: &Litres) -> Vec<(char, Litres)> {
        let successors = self.0.successors(*litres);
        successors
            .map(|(action, next)| (Jugs::letter(action), next))
            .collect()
    }

    fn is_goal(&self, litres: &Litres) -> bool {
        self.0.outcome(litres).is_some()
    }

    fn estimate(&mut self, litres: &Litres) -> Result<f64, Undefined> {
        self.0.estimate(self.1, litres)
    }

    fn draw(&self, [left, right]: &Litres) -> String {
        format!("{left} and {right} litres")
    }
}

impl Solvable for Jugs {
    fn solve(solving: &mut Solving<'_>) -> Result<(), Error> {
        solving.answer_each(
            |_| true,
            |line, _| match line.trim() {
                "" => Ok(Vec::new()),
                line => Ok(vec![Self::from_map(line, &[])?]),
            },
            |jugs, _| jugs.fewest_moves().unwrap_or_default().to_string(),
        )
    }
}

/// One plane, with a row for each jug and a 1 in the column of what it holds.
impl Observable for Jugs {
    fn shape(&self) -> [usize; 3] {
        [1, 2, 13]
    }

    fn observe(&self, litres: &Litres, planes: &mut Planes<'_>) {
        planes.mark(0, (0..).zip(litres).map(|(y, &x)| Cell::new(x.into(), y)));
    }
}

fn catalog() -> Catalog {
    Catalog::new()
        .with_game::<Jugs>()
        .with_agent(AStar::default())
        .with_check::<Jugs>()
        .with_solver::<Jugs>()
        .with_observations::<Jugs>()
}

fn main() -> std::process::ExitCode {
    mazemind::launch(catalog())
}

#[cfg(test)]
mod tests {
    use mazemind::bindings::python::{Batch, Bonuses, Game, use_catalog};

    use super::*;

    #[test]
    fn pythons_environments_step_and_observe_it() -> Result<(), Error> {
        use_catalog(catalog());
        let bonuses = Bonuses {
            win: 0.0,
            loss: 0.0,
        };
        let mut batch = Batch::new(&Game::load("jugs", |setup| setup)?, 1, bonuses)?;
        assert_eq!(batch.step(&[0])?[0].reward, 3.0);
        let mut bytes = vec![0; batch.observations_size()];
        batch.observe(&mut bytes);
        let ones = Vec::from_iter((0..bytes.len()).filter(|&index| bytes[index] == 1));
        assert_eq!(ones, [5, 13]);
        Ok(())
    }
}
