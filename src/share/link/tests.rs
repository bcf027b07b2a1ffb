use super::fields::pack;
use super::*;
use crate::Catalog;
use crate::model::Level;
use crate::run::testing::{play_on, start};
use crate::run::{Player, Run, Setup};

/// The runs that `link` opens, played up to its tick.
fn opened(link: &str) -> Vec<Run> {
    let mut destination = read(link, &Catalog::new()).unwrap();
    for run in destination.runs.iter_mut().filter(|run| !run.is_over()) {
        let ticks = destination.tick.unwrap_or(0).saturating_sub(run.len());
        play_on(run, ticks);
    }
    destination.runs
}

/// The link to the end of `runs`, which must open as they are.
#[track_caller]
fn shared(runs: &[Run]) -> String {
    let link = write(runs, runs[0].len(), None, &View::default(), &Catalog::new()).unwrap();
    let files = |runs: &[Run]| runs.iter().map(Run::to_ron).collect::<Vec<_>>();
    assert_eq!(files(&opened(&link)), files(runs));
    link
}

fn refusal(link: &str) -> String {
    let error = read(link, &Catalog::new()).err();
    error.expect("the link is refused").to_string()
}

fn pacman(ticks: usize) -> Run {
    let game = Catalog::new().game("pacman").unwrap();
    let mut run = start(&game, "classic", "minimin", &[("depth", "3")], 3);
    play_on(&mut run, ticks);
    run
}

fn branched() -> Run {
    let mut run = pacman(12).branch(6);
    run.seat(0, run.player_at(0, 0).with([("depth", "5")]).unwrap());
    play_on(&mut run, 4);
    run
}

fn drawn() -> Run {
    let game = Catalog::new().game("pacman").unwrap();
    let level = Level::new("<b>mine & #1", "#######\n#P....#\n#######");
    let setup = Setup::plain(&game, level).unwrap();
    let mut run = Run::new(setup, vec![game.agents[0].clone()]);
    play_on(&mut run, 2);
    run
}

#[test]
fn a_typed_link_means_what_the_options_do() {
    let setup = Catalog::new().setup("pacman").rule("start", "random");
    let setup = setup.seed(-3).build().unwrap();
    let player = setup.player("minimin").unwrap().with([("depth", "4")]);
    let mut run = Run::new(setup, vec![player.unwrap()]);
    play_on(&mut run, 9);
    for link in [
        "#game=pacman&level=classic&agent=minimin&seed=-3&set=depth=4&rule=start=random&tick=9",
        " https://example.org/a/?b#tick=9&&Game=PACMAN&seed=-3&set=depth%3D4&rule=start=random&\n",
    ] {
        assert_eq!(opened(link)[0].to_ron(), run.to_ron());
    }
}

#[test]
fn every_agent_of_every_game_is_shared_as_options() {
    for game in Catalog::new().games() {
        for agent in &game.agents {
            let run = start(game, &game.levels[0].name, &agent.name, &[], 5);
            let link = shared(&[run]);
            assert!(link.contains(&format!("&agent={}", agent.name)), "{link}");
        }
    }
}

#[test]
fn a_formula_keeps_its_signs() {
    let typed = "#game=pacman&set=heuristic=dots+1*%20(dots)&tick=3";
    let link = shared(&opened(typed));
    assert!(link.contains("dots%2B1%2A%20%28dots%29"), "{link}");
}

#[test]
fn a_drawn_level_a_branch_a_persons_moves_and_a_pair_are_packed() {
    assert!(shared(&[drawn()]).contains("&map="));
    assert!(shared(&[branched()]).contains("&run="));
    let mut by_hand = pacman(0);
    by_hand.seat(0, Player::human());
    by_hand.play(by_hand.latest().actions()[0]);
    assert!(shared(&[by_hand]).contains("&run="));
    assert_eq!(
        shared(&[pacman(10), branched()]).matches("&run=").count(),
        2
    );
}

#[test]
fn version_1_links_open_whole() {
    let samples = include_str!("../../../tests/formats/links-1.txt").lines();
    let files: Vec<_> = samples.map(|link| opened(link).remove(0)).collect();
    let expected = [pacman(10), drawn(), branched()];
    assert_eq!(files.len(), expected.len());
    for (run, expected) in files.iter().zip(expected) {
        assert_eq!(run.to_ron(), expected.to_ron());
    }
}

#[test]
fn links_keep_the_meaning_that_their_runs_and_maps_had() {
    let pack = super::fields::pack;
    let old = include_str!("../../../tests/formats/run-1-three-branches.ron");
    let migrated = opened(&format!("#v=1&run={}", pack(old)));
    assert_eq!(migrated[0].actions(), "32");

    let two_rows = "1 2 3 4 5 6 7 8\n9 10 11 12 0 13 14 15";
    let width = |run: &Run| run.latest().json().details()["width"].clone();
    let square = opened(&format!("#v=1&game=puzzle&map={}", pack(two_rows))).remove(0);
    assert_eq!(width(&square), 4);
    let typed = Run::new(
        square.setup().with_map(two_rows).unwrap(),
        square.players_at(0),
    );
    assert_eq!(width(&opened(&shared(&[typed]))[0]), 8);
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_in_its_run_is_refused() {
    let link = shared(&[branched()]);
    let start = link.find("run=").unwrap() + "run=".len();
    let end = link.find("&tick").unwrap();
    for at in start..end {
        assert!(refusal(&link[..at]).contains("cut short"), "cut at {at}");
    }
    for at in (start..end - 1).step_by(7) {
        let mut changed = link.clone();
        let other = if &link[at..=at] == "A" { "w" } else { "A" };
        changed.replace_range(at..=at, other);
        assert!(refusal(&changed).contains("damaged"), "changed at {at}");
    }
}

#[test]
fn a_bad_link_names_its_fault() {
    let run = format!("run={}", pack(&pacman(2).to_ron()));
    let other = format!("run={}", pack(&drawn().to_ron()));
    let bomb = pack(&" ".repeat(5 << 20));
    for (link, expected) in [
        ("#colour=red&v=3", "newer Mazemind"),
        ("#v=x&game=tree", "no version"),
        ("#tick=3", "names no game"),
        ("#gaem=tree", "did you mean `game`"),
        ("#game=tree&game=cave", "twice"),
        ("#game=tree&tick=-1", "from 0 to 1000000"),
        ("#game=tree&tick=4294967297", "from 0 to 1000000"),
        ("#game=tree&seed=1.5", "whole number"),
        ("#game=tree&set=depth", "KEY=VALUE"),
        ("#game=%FF", "damaged"),
        ("#game=pacman&set=depth=999", "depth"),
        ("#game=pacman&opponent=random", "one player"),
        ("#game=pacman&level=Cargo.toml", "unknown level"),
        (
            "#game=pacman&agent=exec:true",
            "no link starts an external agent",
        ),
        ("#game=connect-four&opponent=%20EXEC:true", "no link starts"),
        (&format!("#game={}", "x".repeat(600_000)), "512 KiB"),
        (&format!("#run={bomb}"), "4 MiB"),
        (&format!("#game=cave&map={bomb}"), "1 MiB"),
        (&format!("#{run}&seed=1"), "leave `seed` out"),
        (&format!("#{run}&{run}&{run}&{run}&{run}"), "from 1 to 4"),
        ("#game=maze&step=-1", "counts from 0"),
        (&format!("#{run}&{other}"), "side by side"),
    ] {
        let message = refusal(link);
        assert!(message.contains(expected), "{message}");
        assert!(message.len() < 300, "{message}");
    }
}

#[test]
fn a_programs_run_is_shared_as_its_record() {
    let catalog = Catalog::new();
    let file = include_str!("../../../tests/formats/run-2-program.ron");
    let run = Run::from_ron(file, catalog.games()).unwrap();
    let link = shared(&[run]);
    assert!(opened(&link)[0].player_at(0, 0).agent.is_none());
}

#[test]
fn a_link_of_options_that_is_cut_anywhere_is_refused() {
    let link = shared(&[pacman(4)]);
    for at in 1..link.len() {
        refusal(&link[..at]);
    }
}

#[test]
fn a_version_2_link_has_its_panel_and_overlays_and_is_refused_if_a_run_is_cut_off() {
    let catalog = Catalog::new();
    let sample = include_str!("../../../tests/formats/links-2.txt").trim();
    let destination = read(sample, &catalog).unwrap();
    assert_eq!(destination.runs[0].to_ron(), pacman(0).to_ron());
    let view = destination.view;
    assert_eq!(view.panel, Some(Some(crate::search::views::Panel::Search)));
    let switches = view.overlays.clone().flatten().unwrap();
    assert_eq!(Vec::from_iter(switches.iter()), [("Ghost targets", false)]);

    let link = write(&[pacman(2), pacman(2)], 0, None, &view, &catalog).unwrap();
    assert!(link.starts_with("#v=2&") && read(&link, &catalog).is_ok());
    refusal(&link[..link.rfind("&run=").unwrap()]);
}
