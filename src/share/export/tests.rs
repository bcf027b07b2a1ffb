//! Which ticks and frames an export has.

use std::ops::Range;

use super::animation::Animation;
use super::{Format, Options};
use crate::Catalog;
use crate::run::Run;
use crate::run::testing::{play_on, start};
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
