//! What is drawn on a board, and which part of it the camera shows.

use super::*;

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
