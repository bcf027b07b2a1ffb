use std::sync::Arc;

use itertools::Itertools;

use super::{Lesson, Scene, Start};
use crate::Catalog;
use crate::agent::Event;
use crate::model::{Cell, Outcome, Tool};
use crate::run::Run;
use crate::search::Progress;
use crate::search::event::Role;
use crate::search::record::{ROOT, Record};
use crate::search::views::{Exercise, Topic};
use crate::share::export::Options;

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

    fn leaves_read(&self) -> usize {
        let record = self.search(0);
        record
            .generated(record.last_step())
            .filter(|&node| record[node].role.is_none())
            .count()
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
        Exercise::find(&self.search(0), topic, self.step).is_ok_and(|it| it.step() == self.step)
    }
}

type Claim = fn(&Shown) -> bool;

/// Each scene of the lesson has a claim, which holds.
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
            "cave"
        ]
    );
}

#[test]
fn what_the_lesson_on_blind_search_says_is_so() {
    check(
        "blind-search",
        &[
            |it| {
                let record = it.search(0);
                (1..=record.last_step())
                    .map(|step| record[record.step(step).unwrap().node].depth)
                    .is_sorted()
            },
            |it| it.step == 9 && it.asks(Topic::NextNode),
            |it| {
                let shortest = Shown::new(Lesson::named("blind-search").unwrap().scenes.remove(0));
                it.says(it.cost(0)) && it.says(shortest.cost(0)) && it.cost(0) > shortest.cost(0)
            },
            |it| {
                it.says(it.cost(0))
                    && it.says(it.cost(1))
                    && it.cost(1) < it.cost(0)
                    && it.ended(0).len() < it.ended(1).len()
            },
        ],
    );
}

#[test]
fn what_the_lesson_on_a_star_says_is_so() {
    check(
        "a-star",
        &[
            |it| {
                let record = it.search(0);
                let f = |node| record[node].g.get().unwrap() + record[node].h.get().unwrap();
                let next = record.step(it.step + 1).unwrap().node;
                record.open(it.step).all(|node| f(next) <= f(node))
            },
            |it| {
                let [bfs, greedy, astar] = [0, 2, 3];
                let counts_hold = [bfs, greedy, astar]
                    .iter()
                    .all(|&side| it.says(it.expansions(side)));
                counts_hold && it.cost(astar) == it.cost(bfs) && it.cost(greedy) > it.cost(bfs)
            },
            |it| {
                it.expansions(0) as usize == it.ended(0).len() + 1
                    && it.says(it.expansions(0))
                    && it.says(it.expansions(1))
            },
            |it| {
                2 * it.expansions(1) < it.expansions(0)
                    && it.says(it.cost(0))
                    && it.says(it.cost(1))
                    && it.cost(1) > it.cost(0)
            },
            |it| {
                (0..2).all(|side| it.says(it.expansions(side)) && it.ended(side).len() == 10)
                    && it.expansions(0) > it.expansions(1)
            },
            |it| it.asks(Topic::NextNode) && it.runs[0].setup().is_seeded,
        ],
    );
}

#[test]
fn what_the_lesson_on_real_time_search_says_is_so() {
    check(
        "real-time",
        &[
            |it| it.best_move(0) == "R" && !it.wins(0),
            |it| {
                it.runs[0].actions().starts_with('R')
                    && !it.wins(0)
                    && it.runs[1].actions().starts_with('L')
                    && it.wins(1)
            },
            |it| {
                let answer = it.runs[0]
                    .clone()
                    .explain(it.tick, &Progress::default())
                    .unwrap();
                let overlays = answer.report.trace.unwrap().overlays;
                let learnt = overlays
                    .iter()
                    .find(|overlay| overlay.name == "Learnt values")
                    .unwrap();
                learnt.marks.len() > 10 && it.runs[0].actions().starts_with('R') && it.wins(0)
            },
            |it| it.wins(0),
        ],
    );
}

#[test]
fn what_the_lesson_on_pruning_says_is_so() {
    check(
        "pruning",
        &[
            |it| it.root_value(0) == 5.0 && it.leaves_read() == 8,
            |it| it.root_value(0) == 5.0 && it.leaves_read() == 5,
            |it| it.leaves_read() == 7,
            |it| it.leaves_read() == 16,
            |it| it.root_value(0) == 0.0 && it.root_value(1) > 1000.0,
            |it| {
                let record = it.search(0);
                let mut best_line =
                    std::iter::successors(Some(ROOT), |&node| record.best_child(node));
                best_line.any(|node| {
                    record
                        .children(node)
                        .any(|child| !record.cuts(child).is_empty())
                })
            },
            |it| it.asks(Topic::Value) && it.runs[0].setup().is_seeded,
            |it| it.asks(Topic::Cuts) && it.runs[0].setup().is_seeded && it.leaves_read() < 8,
        ],
    );
}

#[test]
fn what_the_lesson_on_chance_says_is_so() {
    check(
        "chance",
        &[
            |it| {
                let record = it.search(0);
                let leaves = record
                    .generated(record.last_step())
                    .filter(|&node| record[node].role.is_none());
                let best_leaf = leaves
                    .max_by_key(|&leaf| record[leaf].value.get().unwrap() as i64)
                    .unwrap();
                record[record.line_to(best_leaf)[1]].label.action.name() == "R"
                    && it.best_move(0) != "R"
            },
            |it| it.ended(0).len() == 1 && !it.wins(0) && it.wins(1),
            |it| {
                let record = it.search(0);
                let roles = record
                    .children(ROOT)
                    .filter_map(|child| record[child].role)
                    .dedup();
                record[ROOT].role == Some(Role::Max) && roles.eq([Role::Chance])
            },
            |it| it.best_move(0) == "4",
        ],
    );
}

#[test]
fn what_the_lesson_on_the_cave_says_is_so() {
    check(
        "cave",
        &[
            |it| {
                let record = it.search(0);
                let mut refusals = record.refused_by(it.step).iter();
                refusals.any(|refusal| record.words(refusal.cause) == "under a rock")
            },
            |it| it.runs[0].latest().outcome() == Some(Outcome::Win) && !it.wins(1),
            |it| it.ended(0).ticks()[it.tick].event == Some(Event::Escape) && it.wins(0),
            |it| it.wins(0) && it.wins(1) && 2 * it.ended(1).len() < it.ended(0).len(),
            |it| {
                let mut poked = it.runs[0].clone();
                poked.poke(Tool::Wall.at(Cell::new(5, 2))).unwrap();
                poked.play_to_end();
                poked.actions() != it.ended(0).actions()
                    && poked.latest().outcome() == Some(Outcome::Win)
            },
        ],
    );
}

fn with_scene(fields: &str) -> Result<Lesson, String> {
    let text = format!(r#"Lesson(version: 1, title: "T", scenes: [(title: "One", {fields})])"#);
    Lesson::parse(&text, &Catalog::new()).map_err(|error| error.to_string())
}

#[test]
fn a_bad_scene_is_refused_by_its_number_and_its_cause() {
    let five = [r#""game=cave""#; 5].join(",");
    for (fields, cause) in [
        (
            r#"show: ["game=cave&agent=exec:touch started"]"#,
            "no link starts a program",
        ),
        (
            r#"show: ["game=cave&level=../levels/cave/01-motherlode.ron"]"#,
            "unknown level",
        ),
        (r#"show: ["game=cave", "game=maze"]"#, "differ in level"),
        (r#"show: ["lesson=cave"]"#, "belongs in a link to a lesson"),
        ("show: []", "from 1 to 4"),
        (&format!("show: [{five}]"), "from 1 to 4"),
        (
            r#"show: ["game=cave"], camera: (zoom: NaN, x: 1, y: 1)"#,
            "needs a zoom",
        ),
        (
            &format!(r#"show: ["game=cave"], text: "{}""#, "x".repeat(401)),
            "limit of 400",
        ),
    ] {
        let message = with_scene(fields).unwrap_err();
        assert!(
            message.starts_with("scene 1 (\"One\")") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_lesson_comes_back_from_its_link() {
    let catalog = Catalog::new();
    let own =
        with_scene(r#"show: ["game=maze&step=3"], text: "α & β <b>", panel: Why, play_to: 4"#)
            .unwrap();
    let bundled = Lesson::named("cave").unwrap();
    assert_eq!(bundled.link(1).unwrap(), "#v=1&lesson=cave&scene=2");
    for (lesson, scene) in [(own, 0), (bundled, 2)] {
        let start = Start::of_link(&lesson.link(scene).unwrap(), &catalog);
        assert!(matches!(start, Ok(Start::Lesson(opened, at)) if opened == lesson && at == scene));
    }
    for link in [
        "#lesson=cave&scene=0",
        "#lesson=cave&scene=99",
        "#lesson=cave&tick=3",
        "#lesson=../x.ron",
        "#lesson-file=AAAA",
    ] {
        let message = Start::of_link(link, &catalog).err().unwrap().to_string();
        assert!(
            message.starts_with("This link cannot be opened"),
            "{message}"
        );
    }
}
