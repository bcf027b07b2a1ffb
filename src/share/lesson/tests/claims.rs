//! What the bundled lessons say, checked against the games that they show.

use std::sync::Arc;

use itertools::Itertools;

use crate::Catalog;
use crate::agent::Event;
use crate::model::{Cell, Outcome, Tool};
use crate::run::Run;
use crate::scene::PieceKind;
use crate::search::Progress;
use crate::search::event::Role;
use crate::search::record::{NodeId, ROOT, Record};
use crate::search::views::{Exercise, Topic};
use crate::share::export::Options;
use crate::share::lesson::{Lesson, Scene};

/// A bundled scene where it comes to rest.
struct Shown {
    scene: Scene,
    runs: Vec<Run>,
    tick: usize,
    step: u32,
}

impl Shown {
    fn new(scene: Scene) -> Self {
        let slide = scene.slide(&Options::default(), &Catalog::new(), &Progress::default());
        let (runs, options) = slide.unwrap();
        let tick = options.ticks.unwrap().start;
        let step = options.steps.map_or(0, |steps| steps.start);
        Self {
            scene,
            runs,
            tick,
            step,
        }
    }

    fn search(&self, side: usize) -> Arc<Record> {
        self.runs[side]
            .clone()
            .search_at(self.tick, &Progress::default())
            .unwrap()
    }

    fn expansions(&self, side: usize) -> u32 {
        self.search(side).last_step()
    }

    fn leaves(&self) -> Vec<NodeId> {
        let record = self.search(0);
        let nodes = record.generated(record.last_step());
        nodes.filter(|&node| record[node].role.is_none()).collect()
    }

    fn root_value(&self, side: usize) -> f64 {
        self.search(side)[ROOT].value.get().unwrap()
    }

    fn best_move(&self, side: usize) -> String {
        let record = self.search(side);
        record[record.best_child(ROOT).unwrap()]
            .label
            .action
            .to_string()
    }

    fn ended(&self, side: usize) -> Run {
        let mut run = self.runs[side].clone();
        run.play_to_end();
        run
    }

    fn wins(&self, side: usize) -> bool {
        self.ended(side).latest().outcome() == Some(Outcome::Win)
    }

    fn cost(&self, side: usize) -> f64 {
        self.ended(side).latest().json().cost().unwrap()
    }

    /// Whether the scene's words have this very number.
    fn says(&self, number: impl ToString) -> bool {
        let mut numbers = self
            .scene
            .text
            .split(|letter: char| !letter.is_ascii_digit());
        numbers.contains(&number.to_string().as_str())
    }

    fn asks(&self, topic: Topic) -> bool {
        Exercise::find(&self.search(0), topic, self.step).is_ok_and(|task| task.step() == self.step)
    }
}

type Claim = fn(&Shown) -> bool;

/// Checks one claim for each scene of the lesson.
#[track_caller]
fn check(name: &str, claims: &[Claim]) {
    let lesson = Lesson::named(name).unwrap();
    for (scene, claim) in lesson.scenes.into_iter().zip_eq(claims) {
        scene.check(&Catalog::new()).unwrap();
        let title = scene.title.clone();
        assert!(claim(&Shown::new(scene)), "{title}");
    }
}

#[test]
fn the_course_is_the_lessons_whose_claims_are_checked_here() {
    let names = Lesson::bundled()
        .into_iter()
        .map(|(name, _)| name)
        .collect_vec();
    assert_eq!(
        names,
        [
            "blind-search",
            "a-star",
            "real-time",
            "pruning",
            "chance",
            "cave",
            "tour",
            "graphs",
            "boulders"
        ]
    );
}

#[test]
fn what_the_lesson_on_blind_search_says_is_so() {
    let claims: &[Claim] = &[
        |shown| {
            let record = shown.search(0);
            (1..=record.last_step())
                .map(|step| record[record.step(step).unwrap().node].depth)
                .is_sorted()
        },
        |shown| shown.step == 9 && shown.asks(Topic::NextNode),
        |shown| {
            let shortest = Shown::new(Lesson::named("blind-search").unwrap().scenes.remove(0));
            shown.says(shown.cost(0))
                && shown.says(shortest.cost(0))
                && shown.cost(0) > shortest.cost(0)
        },
        |shown| {
            shown.says(shown.cost(0))
                && shown.says(shown.cost(1))
                && shown.cost(1) < shown.cost(0)
                && shown.ended(0).len() < shown.ended(1).len()
        },
    ];
    check("blind-search", claims);
}

const LEAST_F_IS_NEXT: Claim = |shown| {
    let record = shown.search(0);
    let f = |node| record[node].g.get().unwrap() + record[node].h.get().unwrap();
    let next = record.step(shown.step + 1).unwrap().node;
    record.open(shown.step).all(|node| f(next) <= f(node))
};

#[test]
fn what_the_lesson_on_a_star_says_is_so() {
    let claims: &[Claim] = &[
        LEAST_F_IS_NEXT,
        |shown| {
            let [bfs, greedy, astar] = [0, 2, 3];
            let count_holds = |side| shown.says(shown.expansions(side));
            [bfs, greedy, astar].into_iter().all(count_holds)
                && shown.cost(astar) == shown.cost(bfs)
                && shown.cost(greedy) > shown.cost(bfs)
        },
        |shown| {
            shown.expansions(0) as usize == shown.ended(0).len() + 1
                && shown.says(shown.expansions(0))
                && shown.says(shown.expansions(1))
        },
        |shown| {
            2 * shown.expansions(1) < shown.expansions(0)
                && shown.says(shown.cost(0))
                && shown.says(shown.cost(1))
                && shown.cost(1) > shown.cost(0)
        },
        |shown| {
            (0..2).all(|side| shown.says(shown.expansions(side)) && shown.ended(side).len() == 10)
                && shown.expansions(0) > shown.expansions(1)
        },
        |shown| shown.asks(Topic::NextNode) && shown.runs[0].setup().is_seeded,
    ];
    check("a-star", claims);
}

#[test]
fn what_the_lesson_on_graphs_says_is_so() {
    let second_is_cheaper: Claim = |shown| {
        shown.says(shown.cost(0)) && shown.says(shown.cost(1)) && shown.cost(1) < shown.cost(0)
    };
    let claims: &[Claim] = &[
        LEAST_F_IS_NEXT,
        second_is_cheaper,
        second_is_cheaper,
        second_is_cheaper,
        |shown| {
            (0..2).all(|side| shown.says(shown.expansions(side))) && shown.cost(0) == shown.cost(1)
        },
        |shown| shown.asks(Topic::NextNode) && shown.runs[0].setup().is_seeded,
    ];
    check("graphs", claims);
}

#[test]
fn what_the_lesson_on_boulders_says_is_so() {
    let claims: &[Claim] = &[
        |shown| shown.wins(0),
        |shown| !shown.wins(0) && shown.ended(0).latest().score() == 0,
        |shown| shown.wins(0),
        |shown| !shown.wins(0) && shown.wins(1) && shown.runs.iter().all(Run::is_over),
        |shown| {
            let [quick, greedy] = [&shown.runs[0], &shown.runs[1]];
            greedy.is_over()
                && quick.len() < greedy.len()
                && quick.latest().score() < greedy.latest().score()
        },
        |shown| shown.wins(0),
    ];
    check("boulders", claims);
}

#[test]
fn what_the_lesson_on_real_time_search_says_is_so() {
    let claims: &[Claim] = &[
        |shown| shown.best_move(0) == "R" && !shown.wins(0),
        |shown| {
            shown.runs[0].actions().starts_with('R')
                && !shown.wins(0)
                && shown.runs[1].actions().starts_with('L')
                && shown.wins(1)
        },
        |shown| {
            let mut run = shown.runs[0].clone();
            let answer = run.explain(shown.tick, &Progress::default()).unwrap();
            let overlays = answer.report.trace.unwrap().overlays;
            let learnt = overlays
                .iter()
                .find(|overlay| overlay.name == "Learnt values")
                .unwrap();
            learnt.marks.len() > 10 && shown.runs[0].actions().starts_with('R') && shown.wins(0)
        },
        |shown| shown.wins(0),
    ];
    check("real-time", claims);
}

#[test]
fn what_the_lesson_on_pruning_says_is_so() {
    let claims: &[Claim] = &[
        |shown| shown.root_value(0) == 5.0 && shown.leaves().len() == 8,
        |shown| shown.root_value(0) == 5.0 && shown.leaves().len() == 5,
        |shown| shown.leaves().len() == 7,
        |shown| shown.leaves().len() == 16,
        |shown| shown.root_value(0) == 0.0 && shown.root_value(1) > 1000.0,
        |shown| {
            let record = shown.search(0);
            let mut best_line = std::iter::successors(Some(ROOT), |&node| record.best_child(node));
            let has_cuts = |node| !record.cuts(node).is_empty();
            best_line.any(|node| record.children(node).any(has_cuts))
        },
        |shown| shown.asks(Topic::Value) && shown.runs[0].setup().is_seeded,
        |shown| {
            shown.asks(Topic::Cuts) && shown.runs[0].setup().is_seeded && shown.leaves().len() < 8
        },
    ];
    check("pruning", claims);
}

#[test]
fn what_the_lesson_on_chance_says_is_so() {
    let claims: &[Claim] = &[
        |shown| {
            let record = shown.search(0);
            let value = |&leaf: &u32| record[leaf].value.get().unwrap() as i64;
            let best_leaf = shown.leaves().into_iter().max_by_key(value).unwrap();
            let first_move = record[record.line_to(best_leaf)[1]].label.action;
            first_move.name() == "3" && shown.best_move(0) != "3"
        },
        |shown| shown.ended(0).len() == 1 && !shown.wins(0) && shown.wins(1),
        |shown| {
            let record = shown.search(0);
            let roles = record.children(ROOT).filter_map(|child| record[child].role);
            record[ROOT].role == Some(Role::Max) && roles.dedup().eq([Role::Chance])
        },
        |shown| shown.best_move(0) == "4",
    ];
    check("chance", claims);
}

#[test]
fn what_the_lesson_on_the_cave_says_is_so() {
    let claims: &[Claim] = &[
        |shown| {
            let record = shown.search(0);
            let mut refusals = record.refused_by(shown.step).iter();
            refusals.any(|refusal| record.words(refusal.cause) == "under a rock")
        },
        |shown| shown.runs[0].latest().outcome() == Some(Outcome::Win) && !shown.wins(1),
        |shown| shown.ended(0).ticks()[shown.tick].event == Some(Event::Escape) && shown.wins(0),
        |shown| shown.wins(0) && shown.wins(1) && 2 * shown.ended(1).len() < shown.ended(0).len(),
        |shown| {
            let mut poked = shown.runs[0].clone();
            poked.poke(Tool::Wall.at(Cell::new(5, 2))).unwrap();
            poked.play_to_end();
            poked.actions() != shown.ended(0).actions()
                && poked.latest().outcome() == Some(Outcome::Win)
        },
    ];
    check("cave", claims);
}

#[test]
fn what_the_tour_says_is_so() {
    let claims: &[Claim] = &[
        |shown| shown.runs.is_empty(),
        |shown| shown.runs[0].latest().banner().unwrap() == "Crushed by a rock",
        |shown| {
            let record = shown.runs[0]
                .clone()
                .search_at(2, &Progress::default())
                .unwrap();
            let mut refusals = record.refused_by(record.last_step()).iter();
            refusals.any(|refusal| record.words(refusal.cause) == "under a rock")
        },
        |shown| shown.runs[0].latest().remaining() < 9 && !shown.runs[0].is_over(),
        |shown| {
            let pieces = shown.runs[0].position_at(100).picture().pieces();
            let has = |kind, x| {
                pieces
                    .iter()
                    .any(|piece| (piece.id.kind, piece.cell) == (kind, Cell::new(x, 9)))
            };
            has(PieceKind::Avatar, 17) && has(PieceKind::Monster, 18) && shown.wins(0)
        },
        |shown| shown.runs[0].caption(shown.tick).contains("Depth 12") && !shown.runs[0].is_over(),
        |shown| shown.runs[0].latest().outcome() == Some(Outcome::Loss) && shown.wins(1),
    ];
    check("tour", claims);
}
