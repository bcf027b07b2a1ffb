//! Which ticks and frames an export has, and what is in them.

use std::ops::Range;

use super::animation::Animation;
use super::frame::Frame;
use super::paint::Painter;
use super::{Format, Options};
use crate::Catalog;
use crate::run::Run;
use crate::run::testing::{play_on, start};
use crate::scene::{Point, Shape};
use crate::search::Progress;

fn run_of(ticks: usize) -> Run {
    let maze = Catalog::new().game("maze").unwrap();
    let mut run = start(&maze, "trap", "search", &[], 0);
    play_on(&mut run, ticks);
    run
}

/// How many frames the animation of a run of 8 ticks lasts, at 20 frames a second.
fn frames(options: Options) -> u32 {
    let runs = [run_of(8)];
    let ticks = options.ticks_to_play(&runs, Format::Gif).unwrap();
    let progress = Progress::default();
    let mut animation = Animation::new(&runs, ticks, &options, &progress).unwrap();
    let mut total = 0;
    let count = |_: &_, frames| {
        total += frames;
        Ok(())
    };
    animation.play(20, count).unwrap();
    total
}

#[test]
fn an_animation_plays_the_longest_run_and_a_still_shows_one_tick() {
    let runs = [run_of(3), run_of(8)];
    let played = |ticks: Option<Range<usize>>, format| {
        let options = Options {
            ticks,
            ..Options::default()
        };
        options.ticks_to_play(&runs, format).ok()
    };
    assert_eq!(played(None, Format::Gif), Some(0..8));
    assert_eq!(played(None, Format::Png), Some(8..8));
    assert_eq!(played(Some(2..9), Format::Gif), Some(2..8));
    assert_eq!(played(Some(2..9), Format::Svg), Some(2..2));
    assert_eq!(played(Some(2..10), Format::Gif), None);
}

#[test]
fn an_animation_lasts_for_its_ticks_at_the_games_pace_and_then_holds() {
    let pace = run_of(0).setup().game.look.pace;
    for (speed, hold) in [(1.0, 1.0), (0.5, 1.0), (4.0, 2.5)] {
        let options = Options {
            speed,
            hold,
            ..Options::default()
        };
        let seconds = 8.0 / pace / speed + hold;
        assert!(
            (frames(options) as f32 - 20.0 * seconds).abs() <= 1.0,
            "{speed}"
        );
    }
}

#[test]
fn steps_past_the_end_of_the_search_are_refused() {
    let mut run = run_of(1);
    let progress = Progress::default();
    let last = run.search_at(0, &progress).unwrap().last_step();
    let is_accepted = |steps| {
        let options = Options {
            steps: Some(steps),
            overlays: Some(Default::default()),
            ..Options::default()
        };
        Animation::new(std::slice::from_ref(&run), 0..0, &options, &progress).is_ok()
    };
    assert!(is_accepted(last..last + 1) && !is_accepted(last..last + 2));
}

/// Every frame of `run` with its overlays, at 10 frames a second.
fn frames_of(run: &Run, options: Options) -> Vec<Frame> {
    let options = Options {
        overlays: Some(Default::default()),
        ..options
    };
    let (runs, progress) = (std::slice::from_ref(run), Progress::default());
    let ticks = options.ticks_to_play(runs, Format::Gif).unwrap();
    let mut animation = Animation::new(runs, ticks, &options, &progress).unwrap();
    let mut frames = Vec::new();
    let keep = |frame: &Frame, _| {
        frames.push(frame.clone());
        Ok(())
    };
    animation.play(10, keep).unwrap();
    frames
}

/// Each line of lettering, with its column and its height.
fn lines(frame: &Frame) -> Vec<(&str, f32, f32)> {
    let shapes = frame.lettering.iter().map(|mark| &mark.shape);
    let lines = shapes.filter_map(|shape| match shape {
        Shape::Text {
            text,
            centre,
            height,
        } => Some((text.as_str(), centre.x, *height)),
        _ => None,
    });
    lines.collect()
}

#[test]
fn repainting_what_changed_gives_the_picture_of_painting_afresh() {
    for game in Catalog::new().games() {
        let mut run = start(game, &game.levels[0].name, &game.agents[0].name, &[], 0);
        play_on(&mut run, 9);
        let options = Options {
            width: 400,
            speed: 2.0,
            ..Options::default()
        };
        let frames = frames_of(&run, options);
        let mut painter = Painter::default();
        for (index, frame) in frames.iter().enumerate() {
            let kept = painter.paint(frame);
            if index % 7 == 3 || index + 1 == frames.len() {
                let fresh = Painter::default().paint(frame).clone();
                // Rounding errors in a patch's coordinates change the anti-aliasing a little.
                let pairs = kept.data().iter().zip(fresh.data());
                let worst = pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
                assert!(worst <= 64, "{} frame {index}: {worst}", game.name);
            }
        }
    }
}

#[test]
fn the_legend_stays_still_and_a_long_title_wraps_at_its_full_size() {
    let mut run = start(
        &Catalog::new().game("cave").unwrap(),
        "motherlode",
        "astar",
        &[],
        7,
    );
    play_on(&mut run, 100);
    let titled = |title: &str| Options {
        title: title.to_owned(),
        ticks: Some(90..100),
        ..Options::default()
    };
    let frames = frames_of(&run, titled("word"));
    let path_entry = |frame| lines(frame).into_iter().find(|line| line.0 == "Path");
    assert!(path_entry(&frames[0]).is_some());
    assert!(
        frames
            .iter()
            .all(|frame| path_entry(frame) == path_entry(&frames[0]))
    );

    let long = frames_of(&run, titled(&"word ".repeat(24)));
    let title = Vec::from_iter(
        lines(&long[0])
            .into_iter()
            .filter(|line| line.0.starts_with("word")),
    );
    assert_eq!(title.len(), 3);
    assert!(title.iter().all(|line| line.2 == lines(&frames[0])[0].2));
}

#[test]
fn a_solved_maze_shows_its_whole_path() {
    let run = run_of(usize::MAX);
    let end = frames_of(
        &run,
        Options {
            ticks: Some(run.len()..run.len() + 1),
            ..Options::default()
        },
    );
    let is_path = |shape: &Shape| matches!(shape, Shape::Line { points, .. } if points.len() == run.len() + 1);
    assert!(
        end[0].boards[0].marks[0]
            .iter()
            .any(|mark| is_path(&mark.shape))
    );
}

#[test]
fn an_overlay_does_not_cover_the_miner() {
    let mut run = start(
        &Catalog::new().game("cave").unwrap(),
        "motherlode",
        "astar",
        &[],
        7,
    );
    play_on(&mut run, 86);
    let options = Options {
        ticks: Some(85..86),
        speed: 0.25,
        ..Options::default()
    };
    // By now he is well into the first cell of his path.
    let overlaid = &frames_of(&run, options)[4];
    let mut plain = overlaid.clone();
    plain.boards[0].marks = Default::default();
    let board = &overlaid.boards[0];
    let miner = board.poses.iter().rfind(|pose| pose.is_actor).unwrap();
    // His face is opaque.
    let face = board.corner + (miner.centre - Point::new(0.0, 0.15)) * board.scale;
    let colour = |frame| {
        Painter::default()
            .paint(frame)
            .pixel(face.x as u32, face.y as u32)
    };
    assert!(!board.marks[0].is_empty());
    assert_eq!(colour(overlaid), colour(&plain));
}

#[test]
fn the_legend_has_what_only_a_searchs_last_step_shows_and_a_low_picture_has_room_for_any_title() {
    let mut run = start(
        &Catalog::new().game("tree").unwrap(),
        "lecture",
        "alphabeta",
        &[],
        0,
    );
    let last = run.search_at(0, &Progress::default()).unwrap().last_step();
    let options = Options {
        steps: Some(0..last + 1),
        speed: 50.0,
        ..Options::default()
    };
    let frames = frames_of(&run, options);
    assert!(lines(&frames[0]).iter().any(|line| line.0 == "Best path"));

    let options = Options {
        width: 320,
        height: Some(120),
        title: "word ".repeat(100),
        ..Options::default()
    };
    assert!(Animation::new(&[run], 0..0, &options, &Progress::default()).is_ok());
}
