//! Where the boards and the lettering of a frame go.

use super::*;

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
