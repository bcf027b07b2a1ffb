use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::request::{Reply, Request, Server};
use super::worker::{Worker, decode, encode};
use super::*;
use crate::Catalog;
use crate::agent::{Agent, Turn};
use crate::games::pacman::Pacman;
use crate::lab::{Study, Tuning};
use crate::model::files::Gate;
use crate::model::{Error, Game};
use crate::run::programs::Allowed;
use crate::run::testing::{play_on, start};
use crate::run::{Run, Setup};
use crate::search::Progress;
use crate::share::export::{Format, Options};

fn cache() -> RunCache {
    RunCache::new(Catalog::new().games())
}

fn worker() -> Worker {
    Worker::new(&Catalog::new())
}

/// The parts and then the answer, from a server that shares nothing with the caller.
fn served_apart<R: Request>(request: &R, worker: &mut Worker) -> Result<Vec<R::Answer>, Error> {
    let replies = Mutex::new(Vec::new());
    let receive = |reply: &[u8]| replies.lock().push(decode(reply));
    let kind = std::any::type_name::<R>();
    worker.serve(kind, &encode(request), &Progress::default(), &receive);
    let answers = replies.into_inner().into_iter().map(|reply| match reply {
        Reply::Part(part) => Ok(part),
        Reply::Answer(answer) => answer,
        Reply::Stopped => panic!("nothing stopped it"),
    });
    answers.collect()
}

fn served_on_a_thread<R: Request>(request: R) -> Result<Vec<R::Answer>, Error> {
    let mut task = Some(Task::start(request));
    let mut parts = Vec::new();
    while task.is_some() {
        parts.extend(Task::take_parts(&mut task));
        std::thread::yield_now();
    }
    parts.into_iter().collect()
}

/// What `compared` makes of the answer, which must not depend on how the request was served.
#[track_caller]
fn same_either_way<R: Request, T: Debug + PartialEq>(
    request: R,
    compared: impl Fn(R::Answer) -> T,
) -> T {
    let apart = served_apart(&request, &mut worker())
        .unwrap()
        .pop()
        .unwrap();
    let shared = served_on_a_thread(request).unwrap().pop().unwrap();
    let shared = compared(shared);
    assert_eq!(compared(apart), shared);
    shared
}

fn pacman(level: &str, settings: &[(&str, &str)]) -> Run {
    let game = Catalog::new().game("pacman").unwrap();
    start(&game, level, "minimin", settings, 3)
}

fn think(run: &Run, tick: usize) -> Think {
    Think {
        run: run.clone().into(),
        tick,
        fast_forward: 0,
        is_watched: true,
    }
}

#[test]
fn every_game_decides_and_explains_the_same_either_way() {
    for game in Catalog::new().games() {
        let mut run = start(game, &game.levels[0].name, &game.agents[0].name, &[], 1);
        play_on(&mut run, 2);
        for tick in [1, 2] {
            let (_, _, report) = same_either_way(think(&run, tick), |thought| {
                let answer = thought.decision.unwrap().answer.unwrap();
                (answer.action, answer.states, answer.report)
            });
            assert!(report.trace.is_some(), "{}", game.name);
        }
    }
}

#[test]
fn a_bundled_level_comes_back_as_itself() {
    for game in Catalog::new().games() {
        let run = start(game, &game.levels[0].name, "random", &[], 1);
        let sent = decode(&encode(&SentRun::from(run)));
        assert_eq!(cache().open(sent).unwrap().setup().level, game.levels[0]);
    }
}

#[test]
fn a_run_played_through_a_server_with_branches_is_the_headless_run() {
    let mut server = worker();
    let mut remote = pacman("classic", &[("depth", "4")]);
    let mut headless = remote.clone();
    for (branch_at, depth) in [(0, "4"), (25, "6"), (25, "3"), (10, "4")] {
        for run in [&mut remote, &mut headless] {
            *run = run.branch(branch_at);
            let player = run.player_at(0, branch_at).with([("depth", depth)]);
            run.seat(0, player.unwrap());
        }
        while remote.len() < 40 && !remote.is_over() {
            let request = Think {
                fast_forward: 2,
                ..think(&remote, remote.len())
            };
            let thought = served_apart(&request, &mut server).unwrap().remove(0);
            thought.update(&mut remote);
            if !remote.is_over() {
                remote.record(&thought.decision.unwrap());
            }
        }
        let ticks = remote.len() - headless.len();
        play_on(&mut headless, ticks);
        assert_eq!(remote.to_ron(), headless.to_ron());
    }
}

/// By test, how many decisions have been made.
static DECISIONS: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

/// Counts its decisions in `DECISIONS[TEST]`. It has a memory unless `M` is `()`.
#[derive(Clone)]
struct Counting<const TEST: usize, M>(M);

impl<G: Game, const TEST: usize, M: Clone + Send + Sync + 'static> Agent<G> for Counting<TEST, M> {
    fn name(&self) -> &str {
        "counting"
    }

    fn about(&self) -> &str {
        "Counts its decisions."
    }

    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
        DECISIONS[TEST].fetch_add(1, Ordering::Relaxed);
        turn.game.actions(turn.state)[0]
    }
}

fn served_with(agent: impl Agent<Pacman>) -> (Run, Worker) {
    let catalog = Catalog::new().with_agent::<Pacman>(agent);
    let game = catalog.game("pacman").unwrap();
    let run = start(&game, "classic", "counting", &[], 0);
    (run, Worker::new(&catalog))
}

#[test]
fn a_server_makes_each_decision_once() {
    let (mut run, mut server) = served_with(Counting::<0, _>(true));
    for tick in 0..12 {
        let mut thoughts = served_apart(&think(&run, tick), &mut server).unwrap();
        run.record(&thoughts.remove(0).decision.unwrap());
    }
    assert_eq!(DECISIONS[0].load(Ordering::Relaxed), 12);
}

#[test]
fn a_new_worker_makes_no_decision_again_for_an_agent_without_memory() {
    let (mut run, mut server) = served_with(Counting::<1, _>(()));
    play_on(&mut run, 5);
    served_apart(&think(&run, 5), &mut server).unwrap();
    assert_eq!(DECISIONS[1].load(Ordering::Relaxed), 5 + 1);
}

#[test]
fn an_export_a_demo_a_check_and_a_tuning_are_the_same_either_way() {
    let mut run = pacman("pantry", &[("depth", "2")]);
    let unplayed = SentRun::from(run.clone());
    play_on(&mut run, 3);
    for format in [Format::Gif, Format::Png, Format::Svg] {
        let options = Options {
            width: 120,
            ..Options::default()
        };
        let export = Export::of_runs(vec![run.clone().into()], format, options);
        assert!(same_either_way(export, |exported| exported.bytes).len() > 100);
    }
    let demo = PlayAhead {
        runs: vec![unplayed.clone()],
        tick: 3,
    };
    let played = same_either_way(demo, |runs| cache().open_all(runs).unwrap()[0].to_ron());
    assert_eq!(played, run.to_ron());
    let check = CheckHeuristic { run: unplayed };
    assert!(same_either_way(check, |text| text).contains("dmissible"));
    let tune = Tune::new(&Tuning {
        setups: vec![Setup::clone(run.setup())],
        player: run.player_at(0, 0).clone(),
        opponent: None,
        names: vec!["depth".to_owned()],
        games: 64,
        judging_seeds: 4,
        jobs: 1,
    });
    let tuned = same_either_way(tune, |tuned| tuned);
    assert_eq!(tuned.table.rows[0][..2], ["before", "2"]);
}

fn study() -> Study {
    Study {
        game: "pacman".to_owned(),
        levels: vec!["drawn".to_owned()],
        maps: [("drawn".to_owned(), "######\n#P...#\n######".to_owned())].into(),
        vary: vec![("depth".to_owned(), vec!["1".to_owned(), "2".to_owned()])],
        seeds: (0, 12),
        ..Study::default()
    }
}

#[test]
fn a_sweep_its_games_and_its_report_are_the_same_either_way() {
    let sweep = PlaySweep::new(&study(), Catalog::new(), Allowed::default());
    let lines = same_either_way(sweep.clone(), |results| results.lines);
    assert_eq!((lines.len(), lines[1].games.len()), (2, 12));

    let game = StartGame {
        sweep: sweep.clone(),
        index: lines[1].games[5].0,
        csv: String::new(),
    };
    let run = same_either_way(game, |run| cache().open(run).unwrap().to_ron());
    assert!(run.contains("seed: 5") && run.contains(r#""depth": "2""#));

    let parts = served_apart(&sweep, &mut worker()).unwrap();
    let csv: String = parts.into_iter().map(|part| part.new_rows).collect();
    assert_eq!(csv.lines().count(), 1 + 24);
    let folder = tempfile::tempdir().unwrap();
    let rows = folder.path().join("rows.csv");
    std::fs::write(&rows, &csv).unwrap();
    let gate = Gate::new([], false);
    crate::lab::report::write(&[rows], folder.path(), &Catalog::new(), &gate).unwrap();
    let files = same_either_way(WriteReport { sweep, csv }, |files| files);
    // Beside the report are `rows.csv` and the manifest's folder.
    assert_eq!(files.len() + 2, folder.path().read_dir().unwrap().count());
    for (name, text) in files {
        let written = std::fs::read_to_string(folder.path().join(&name)).unwrap();
        assert_eq!(text, written, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_programs_game_opens_as_it_was_counted() {
    let mut study = study();
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agents/faulty.py");
    study.agents = vec![format!("exec:python3 '{program}' erratic")];
    study.vary.clear();
    study.levels = vec!["classic".to_owned()];
    study.seeds = (0, 1);
    study.max_ticks = Some(40);
    let sweep = PlaySweep::new(&study, Catalog::new(), Allowed::new(true, []));
    let parts = served_on_a_thread(sweep.clone()).unwrap();
    let csv: String = parts.into_iter().map(|part| part.new_rows).collect();
    let game = StartGame {
        sweep,
        index: 0,
        csv: csv.clone(),
    };
    let sent = served_on_a_thread(game).unwrap().remove(0);
    let run = cache().open(sent).unwrap();
    assert!(run.is_over() && csv.contains(&format!(",{},", run.actions())));
}

#[test]
fn a_request_that_was_sent_allows_no_program() {
    let mut study = study();
    study.agents = vec!["exec:no-such-agent".to_owned()];
    let sweep = PlaySweep::new(&study, Catalog::new(), Allowed::new(true, []));
    let refusal = served_apart(&sweep, &mut worker()).unwrap_err().to_string();
    assert!(refusal.contains("would start `exec:no-such-agent`"));
}

#[derive(Serialize, Deserialize)]
struct Broken;

impl Request for Broken {
    type Answer = ();

    fn serve(self, _: Server<'_, ()>) -> Result<(), Error> {
        panic!("a bug")
    }
}

#[test]
fn a_panic_becomes_an_error() {
    let error = served_on_a_thread(Broken).unwrap_err();
    assert!(error.to_string().ends_with(": a bug"));
}

/// Works until it is cancelled, and holds its `Arc` for as long.
#[derive(Serialize, Deserialize)]
struct Endless(Arc<()>);

impl Request for Endless {
    type Answer = ();

    fn serve(self, server: Server<'_, ()>) -> Result<(), Error> {
        while !server.progress.is_cancelled() {
            std::thread::yield_now();
        }
        Ok(())
    }
}

#[test]
fn dropping_a_task_ends_its_work() {
    let held = Arc::new(());
    drop(Task::start(Endless(held.clone())));
    let started = std::time::Instant::now();
    while Arc::strong_count(&held) > 1 {
        assert!(started.elapsed().as_secs() < 60, "the work went on");
        std::thread::yield_now();
    }
}

#[test]
fn a_stopped_search_answers_with_no_decision() {
    let run = pacman("plaza", &[("budget", "2000000000"), ("depth", "64")]);
    let mut task = Some(Task::start(think(&run, 0)));
    while task.as_ref().unwrap().done() < 10_000 {
        std::thread::yield_now();
    }
    task.as_ref().unwrap().stop();
    let mut answers = std::iter::repeat_with(|| Task::take_answer(&mut task));
    let thought = answers.find_map(|answer| answer).unwrap().unwrap();
    assert!(thought.decision.is_none());
}
