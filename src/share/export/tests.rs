//! Which ticks and frames an export has, and what is in them.

use std::ops::Range;

use itertools::Itertools;

use super::animation::Animation;
use super::frame::Frame;
use super::paint::Painter;
use super::projector::Projector;
use super::{Clip, Film, Format, Options, Shot};
use crate::Catalog;
use crate::model::{Cell, Error, Tool};
use crate::run::Run;
use crate::run::testing::{play_on, start};
use crate::scene::{Framing, PieceKind, Point, Shape};
use crate::search::Progress;

fn animate(runs: &[Run], options: &Options) -> Result<Animation, Error> {
    let mut film = Film::of_runs(runs, Format::Gif, options)?;
    Animation::new(film.clips.remove(0), &Progress::default())
}

fn all_frames(mut animation: Animation, frame_rate: f64) -> Vec<Frame> {
    std::iter::from_fn(|| animation.next_frame(frame_rate.recip()).unwrap()).collect()
}

fn cave(level: &str, settings: &[(&str, &str)], seed: i64, ticks: usize) -> Run {
    let mut run = start(
        &Catalog::new().game("cave").unwrap(),
        level,
        "astar",
        settings,
        seed,
    );
    play_on(&mut run, ticks);
    run
}

fn run_of(ticks: usize) -> Run {
    let maze = Catalog::new().game("maze").unwrap();
    let mut run = start(&maze, "trap", "search", &[], 0);
    play_on(&mut run, ticks);
    run
}

/// How many frames the animation of a run of 8 ticks lasts, at 20 frames a second.
fn frames(options: Options) -> usize {
    all_frames(animate(&[run_of(8)], &options).unwrap(), 20.0).len()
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
        animate(std::slice::from_ref(&run), &options).is_ok()
    };
    assert!(is_accepted(last..last + 1) && !is_accepted(last..last + 2));
}

/// Every frame of `run` with its overlays, at 10 frames a second.
fn frames_of(run: &Run, options: Options) -> Vec<Frame> {
    let options = Options {
        overlays: Some(Default::default()),
        ..options
    };
    all_frames(animate(std::slice::from_ref(run), &options).unwrap(), 10.0)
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
            camera: Framing::Following(1.5),
            ..Options::default()
        };
        let frames = frames_of(&run, options);
        let mut painter = Painter::default();
        for (index, frame) in frames.iter().enumerate() {
            let kept = painter.paint(frame);
            if index % 7 == 3 || index + 1 == frames.len() {
                let fresh = Painter::default().paint(frame).clone();
                // Scaled sprites are filtered in the coordinates of the area being painted.
                let pairs = kept.data().iter().zip(fresh.data());
                let worst = pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
                assert!(worst <= 8, "{} frame {index}: {worst}", game.name);
            }
        }
    }
}

#[test]
fn the_legend_stays_still_and_a_long_title_wraps_at_its_full_size() {
    let run = cave("motherlode", &[], 7, 100);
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

    let long = frames_of(&run, titled(&"word ".repeat(30)));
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
    let run = cave("motherlode", &[], 7, 86);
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
    let face = board.origin + (miner.centre - Point::new(0.0, 0.15)) * board.scale;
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
    assert!(animate(&[run], &options).is_ok());
}

#[test]
fn runs_of_any_games_stand_side_by_side_and_each_board_fills_its_room() {
    let catalog = Catalog::new();
    let games = catalog.games().iter();
    let runs = games.map(|game| start(game, &game.levels[0].name, "random", &[], 0));
    let runs = runs.collect_vec();
    let groups = (2..=4).flat_map(|count| runs.iter().cloned().combinations(count));
    for (runs, height) in groups.cartesian_product([None, Some(720)]) {
        let options = Options {
            width: 1280,
            height,
            ..Options::default()
        };
        let frame = animate(&runs, &options).unwrap().still().unwrap();
        for board in &frame.boards {
            assert!(board.size.x.max(board.size.y) > 200.0, "{:?}", board.size);
            let end = board.corner + board.size;
            assert!(end.x <= frame.width as f32 && end.y <= frame.height as f32);
        }
    }
}

#[test]
fn no_caption_or_legend_of_any_agent_has_an_identifier() {
    for game in Catalog::new().games() {
        for agent in game.agents.iter().filter(|agent| agent.agent.is_some()) {
            let entries = agent.settings.entries().iter();
            let phrases = entries.map(|(param, value)| param.phrase(value));
            let run = start(game, &game.levels[0].name, &agent.name, &[], 0);
            let mut frame = Vec::new();
            if agent.name == game.agents[0].name {
                frame = frames_of(
                    &run,
                    Options {
                        hold: 0.0,
                        ..Options::default()
                    },
                );
            }
            let lettering = frame.iter().flat_map(lines).map(|line| line.0.to_owned());
            for text in phrases.chain([run.caption(0)]).chain(lettering) {
                assert!(
                    !text.contains(['_', '=']),
                    "{} {}: {text}",
                    game.name,
                    agent.name
                );
            }
        }
    }
}

#[test]
fn a_large_cave_is_followed_in_a_film_and_whole_in_a_still() {
    let builder = Catalog::new().setup("cave").level("generated");
    let setup = builder
        .rule("width", "120")
        .rule("height", "80")
        .build()
        .unwrap();
    let agent = setup.player("astar").unwrap();
    let mut run = Run::new(setup, vec![agent]);
    play_on(&mut run, 60);
    let options = Options {
        height: Some(440),
        speed: 4.0,
        ..Options::default()
    };
    let frames = all_frames(animate(std::slice::from_ref(&run), &options).unwrap(), 10.0);
    for board in frames.iter().map(|frame| &frame.boards[0]) {
        let miner = board.poses.iter().rfind(|pose| pose.is_actor).unwrap();
        let place = board.origin + miner.centre * board.scale - board.corner;
        assert_eq!(place, place.max(Point::default()).min(board.size));
        assert!(board.scale > 20.0 && board.poses.len() < 2000);
    }
    assert!(
        !frames
            .iter()
            .map(|frame| frame.boards[0].origin.x as i32 + frame.boards[0].origin.y as i32)
            .all_equal()
    );

    let still = Film::of_runs(&[run], Format::Png, &options).unwrap();
    let still = Projector::new(still, &Progress::default())
        .unwrap()
        .still()
        .unwrap();
    assert_eq!(still.boards[0].size.x, 120.0 * still.boards[0].scale);
}

#[test]
fn a_changed_parameter_gets_a_slider_that_moves_and_nothing_else_does() {
    let mut run = start(
        &Catalog::new().game("pacman").unwrap(),
        "classic",
        "minimin",
        &[("depth", "2")],
        0,
    );
    play_on(&mut run, 4);
    run.seat(0, run.player_at(0, 0).with([("depth", "12")]).unwrap());
    play_on(&mut run, 40);
    let frames = frames_of(&run, Options::default());
    let knob = |frame: &Frame| {
        let has_change = lines(frame).iter().any(|line| line.0 == "2 → 12");
        frame
            .lettering
            .iter()
            .filter(|_| has_change)
            .find_map(|mark| match mark.shape {
                Shape::Disc { centre, .. } if centre.y < frame.boards[0].corner.y => Some(centre.x),
                _ => None,
            })
    };
    assert_eq!(
        [knob(&frames[0]), knob(&frames[frames.len() - 1])],
        [None; 2]
    );
    let places = frames.iter().filter_map(knob).collect_vec();
    assert!(
        places.is_sorted() && places[places.len() - 1] - places[0] > 10.0,
        "{places:?}"
    );
    assert!(
        frames
            .iter()
            .map(|frame| frame.boards[0].corner.y as i32)
            .all_equal()
    );
}

#[test]
fn a_death_shows_its_cause_and_the_banner_leaves_the_board_free() {
    let setup = Catalog::new()
        .setup("cave")
        .map("wow\nw-w\nwAw\nwew")
        .build()
        .unwrap();
    let mut run = Run::new(setup, vec![crate::run::Player::human()]);
    while !run.is_over() {
        run.play('N');
    }
    let pieces = run.latest().picture().pieces();
    let centre_of = |kind| {
        pieces
            .iter()
            .find(|piece| piece.id.kind == kind)
            .unwrap()
            .centre
    };
    assert!((centre_of(PieceKind::Rock) - centre_of(PieceKind::Avatar)).length() < 0.2);

    let frames = frames_of(
        &run,
        Options {
            width: 400,
            ..Options::default()
        },
    );
    let last = &frames[frames.len() - 1];
    let banner = last.lettering.iter().find(
        |mark| matches!(&mark.shape, Shape::Text { text, .. } if text == "Crushed by a rock"),
    );
    assert!(banner.unwrap().bounds()[0].y > last.boards[0].corner.y + last.boards[0].size.y);
}

#[test]
fn a_dropped_rock_appears_after_the_move_before_it() {
    let mut run = cave("motherlode", &[], 0, 3);
    let rocks = |frame: &Frame| {
        frame.boards[0]
            .poses
            .iter()
            .filter(|pose| pose.centre == Cell::new(23, 8).into())
            .count()
    };
    run.poke(Tool::Rock.at(Cell::new(23, 8))).unwrap();
    let frames = frames_of(
        &run,
        Options {
            hold: 0.0,
            speed: 0.25,
            frame_rate: Some(10),
            ..Options::default()
        },
    );
    let counts = frames.iter().map(rocks).collect_vec();
    assert!(counts[..counts.len() - 1].iter().all_equal());
    assert_eq!(counts[counts.len() - 1], counts[0] + 1);
}

#[test]
fn one_clip_dissolves_into_the_next_and_each_caption_has_its_times() {
    let card = |title: &str, text: &str, fade| {
        let options = Options {
            title: title.to_owned(),
            text: text.to_owned(),
            width: 320,
            height: Some(180),
            frame_rate: Some(10),
            hold: 1.0,
            ..Options::default()
        };
        let shots = vec![Shot {
            runs: Vec::new(),
            ticks: 0..0,
            options,
        }];
        Clip { shots, fade }
    };
    let clips = vec![
        card("One", "a --> <b>\n\nc", 0.0),
        card("Two", "", 0.5),
        card("Three", "last", 0.0),
    ];
    let mut projector =
        Projector::new(Film::new(clips, Format::Mp4).unwrap(), &Progress::default()).unwrap();
    let next = || Some(projector.next_picture().unwrap()?.pixels.clone());
    let pictures = std::iter::from_fn(next)
        .dedup_with_count()
        .map(|(count, _)| count)
        .collect_vec();
    assert_eq!(pictures, [10, 1, 1, 1, 1, 1, 5, 10]);
    let cues = "\n00:00:00.000 --> 00:00:01.000\na --&gt; &lt;b&gt; c\n\n00:00:02.000 --> 00:00:03.000\nlast\n";
    let subtitles = projector.subtitles();
    assert!(
        subtitles.starts_with("WEBVTT ") && subtitles.ends_with(cues),
        "{subtitles}"
    );
}
