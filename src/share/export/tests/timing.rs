//! Which ticks and frames an export has.

use super::*;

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

#[test]
fn a_search_is_replayed_beside_a_longer_one_that_is_not_replayed_alone() {
    let catalog = Catalog::new();
    let [tree, discs] = ["tree", "connect-four"].map(|game| {
        let game = catalog.game(game).unwrap();
        let mut run = start(&game, &game.levels[0].name, "alphabeta", &[], 0);
        play_on(&mut run, 1);
        run
    });
    let steps = |run: &Run| {
        let record = run.clone().search_at(0, &Progress::default());
        record.unwrap().last_step()
    };
    assert!(steps(&tree) < steps(&discs));
    let is_replayed = |runs: &[Run]| {
        let [with, without] = [true, false].map(|replays_searches| {
            let options = Options {
                overlays: Some(Default::default()),
                replays_searches,
                ..Options::default()
            };
            all_frames(animate(runs, &options).unwrap(), 2.0).len()
        });
        with > without
    };
    assert!(!is_replayed(std::slice::from_ref(&discs)));
    assert!(is_replayed(&[tree, discs]));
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
