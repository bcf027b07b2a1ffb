use std::collections::BTreeMap;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::ecs::{Appearance, Board, OnBoard};
use crate::gui::app::{ScreenCommand, Tab};
use crate::gui::editor::EditorCommand;
use crate::gui::lab::LabCommand;
use crate::gui::lessons::welcome;
use crate::gui::playback::{HistoryCommand, PlayerCommand, RunCommand, SPEEDS, TransportCommand};
use crate::model::{Chance, Dice, Direction, Level};
use crate::run::testing::play_on;
use crate::run::{Player, Run, Setup};
use crate::scene::Key;

const SIXTEEN_TIMES: usize = 6;
const FASTEST: usize = SPEEDS.len() - 1;

/// Each side has one board, which is at the playback's tick and has entities for its pieces.
pub fn assert_boards_agree(window: &mut Driver) {
    let world = window.state_mut().world_mut();
    let boards = world.query::<&Board>().iter(world).count();
    let mut pieces = world.query::<(&OnBoard, &Appearance)>();
    let pieces = pieces
        .iter(world)
        .map(|(board, piece)| ((board.0, piece.now.id), piece.now));
    let pieces = BTreeMap::from_iter(pieces);
    let playback = window.playback();
    assert_eq!(boards, playback.sides().len());
    for side in playback.sides() {
        assert!(
            side.position()
                .is_same_as(&side.run().position_at(playback.tick()))
        );
        let node = side.inspection.and_then(|search| search.position.as_ref());
        for piece in node.unwrap_or(side.position()).picture().pieces() {
            assert_eq!(pieces.get(&(side.entity, piece.id)), Some(&piece));
        }
    }
}

#[test]
fn every_speed_plays_the_headless_game() {
    let mut headless = run("pacman", "classic", "minimin", &[]);
    play_on(&mut headless, usize::MAX);
    for speed in 3..=FASTEST {
        let mut window = pacman();
        window.command(TransportCommand::SetSpeed(speed));
        window.settle_after(TransportCommand::Play);
        assert_eq!(window.playback().tick(), 358);
        assert_eq!(
            window.playback().focused().run().to_ron(),
            headless.to_ron()
        );
        assert_boards_agree(&mut window);
    }
}

#[test]
fn a_change_in_the_past_branches_and_the_old_branch_can_be_picked_again() {
    let mut window = pacman();
    window.play_ticks(60);
    let straight = window.actions(0);
    window.settle_after(TransportCommand::Seek(20));
    let playback = window.playback();
    assert_eq!(playback.focused().decision().unwrap().tick, 20);
    let drawn = playback.focused().drawn_decision().unwrap();
    assert!(!drawn.trace().unwrap().overlays.is_empty());

    window.set("depth", "2");
    assert_eq!(window.playback().length(), 20);
    window.play_ticks(40);
    assert_ne!(window.actions(0), straight);
    assert!(window.actions(0).starts_with(&straight[..20]));

    window.settle_after(HistoryCommand::Reopen(0));
    assert_eq!(window.actions(0), straight);
    assert_eq!((window.playback().tick(), window.history().len()), (20, 1));
}

#[test]
fn each_run_that_was_left_is_named_by_what_was_played_in_it() {
    let mut window = pacman();
    window.play_ticks(4);
    window.set("depth", "2");
    window.play_ticks(4);
    window.set("depth", "30");
    window.command(TransportCommand::Seek(2));
    window.set("depth", "5");
    window.play_ticks(3);
    window.settle_after(RunCommand::Restart);
    let start = format!(
        "{}, classic, seed 0 · {}",
        window.playback().setup().game.look.title,
        pacman().player().caption()
    );
    let expected = [
        format!("{start}, Depth 2 from 4: stopped at 8"),
        format!("{start}, Depth 5 from 2: stopped at 5"),
    ];
    assert_eq!(window.history(), expected);
}

#[test]
fn restarting_keeps_the_run_and_a_repeat_is_kept_once() {
    let mut window = pacman();
    for _ in 0..3 {
        window.play_ticks(5);
        window.command(RunCommand::Restart);
    }
    window.settle();
    assert_eq!((window.playback().length(), window.history().len()), (0, 1));
}

#[test]
fn two_sides_play_in_lockstep_and_their_first_difference_is_found() {
    for speed in [SIXTEEN_TIMES, FASTEST] {
        let mut window =
            Driver::paused(run("pacman", "classic", "minimin", &[("heuristic", "h1")]));
        window.command(RunCommand::Compare);
        window.set("depth", "6");
        window.command(TransportCommand::SetSpeed(speed));
        window.settle_after(TransportCommand::Play);
        let a = window.actions(0);
        let b = window.actions(1);
        assert_eq!((a.len(), b.len(), window.playback().tick()), (564, 76, 564));
        let first_difference = a.chars().zip(b.chars()).position(|(a, b)| a != b);
        assert_eq!(window.playback().first_difference(), first_difference);
        assert_boards_agree(&mut window);
    }
}

#[test]
fn a_person_takes_the_controls_and_hands_them_back() {
    let mut window = Driver::paused(run("pacman", "classic", "minimin", &[("depth", "7")]));
    window.play_ticks(2);
    window.command(PlayerCommand::ToggleControl(None));
    window.command(PlayerCommand::Press(Key::Arrow(Direction::Left)));
    window.play_ticks(2);
    assert_eq!(&window.actions(0)[2..], "LL");
    window.command(PlayerCommand::ToggleControl(None));
    window.play_ticks(1);
    assert_eq!(window.player().settings.integer("depth"), 7);
    let run = window.playback().runs().remove(0);
    assert!(run.states_before(5) > run.states_before(4));
    window.command(PlayerCommand::Press(Key::Arrow(Direction::Left)));
    assert!(!window.playback().is_playing());
}

#[test]
fn a_deep_search_holds_up_no_frame_and_a_change_replaces_it() {
    let settings = [("budget", "2000000000"), ("depth", "2")];
    let mut window = Driver::paused(run("pacman", "plaza", "minimin", &settings));
    window.set("depth", "64");
    window.update_until(|window| {
        let progress = window.playback().focused().thinking_progress();
        progress.is_some_and(|(_, states)| states > 10_000)
    });
    window.set("depth", "3");
    window.play_ticks(1);
    assert!((1..1000).contains(&window.playback().focused().run().states_before(1)));
}

#[test]
fn a_step_back_and_a_move_in_one_frame_branch_there() {
    let puzzle = Catalog::new().game("puzzle").unwrap();
    let setup = Setup::plain(&puzzle, Level::new("typed", "1 2 3 4 0 6 7 5 8")).unwrap();
    let mut window = Driver::paused(Run::new(setup, vec![Player::human()]));
    let arrow = |direction| PlayerCommand::Press(Key::Arrow(direction));
    window.settle_after(arrow(Direction::Down));
    let first = window.actions(0);
    window.command(TransportCommand::StepBack);
    window.settle_after(arrow(Direction::Up));
    assert_eq!(window.actions(0).len(), 1);
    assert_ne!(window.actions(0), first);
    window.settle_after(arrow(Direction::Down));
    assert_eq!(window.actions(0).len(), 2);
    assert_boards_agree(&mut window);
}

pub fn send_any_command(window: &mut Driver, dice: &mut Dice, actions: &[char]) {
    let number = dice.below(3) as usize;
    match dice.below(20) {
        0 => window.command(TransportCommand::TogglePlaying),
        1 | 2 => window.command(TransportCommand::StepForward),
        3 => window.command(TransportCommand::StepBack),
        4 => window.command(TransportCommand::Seek(dice.below(12) as usize)),
        5 => window.command(TransportCommand::SetSpeed(4 + dice.below(5) as usize)),
        6 => window.command(RunCommand::Restart),
        7 => window.command(HistoryCommand::Reopen(number)),
        8 => window.command(RunCommand::Compare),
        9 => window.command(RunCommand::Focus(number)),
        10 => window.command(RunCommand::KeepFocusedSide),
        11 => window.command(PlayerCommand::Nudge(-1)),
        12 => window.command(PlayerCommand::SwapSeats),
        13 => window.command(PlayerCommand::ToggleControl(Some(number))),
        14 => window.command(TransportCommand::ReplaySearches(number == 0)),
        15 => window.command(PlayerCommand::PickAgent {
            seat: number,
            name: "random".to_owned(),
        }),
        16 | 17 => window.command(PlayerCommand::Press(Key::Arrow(dice.pick(&Direction::ALL)))),
        _ => window.command(PlayerCommand::Click {
            side: number,
            action: dice.pick(actions),
        }),
    }
}

#[test]
fn any_commands_in_any_order_leave_the_boards_and_runs_in_step() {
    let mut dice = Dice::new(11);
    for game in Catalog::new().games() {
        let actions: Vec<char> = game.actions.iter().map(|(letter, _)| *letter).collect();
        let mut window = Driver::paused(run(game.name, &game.levels[0].name, "random", &[]));
        for _ in 0..600 {
            for _ in 0..dice.below(4) {
                send_any_command(&mut window, &mut dice, &actions);
            }
            for _ in 0..=dice.below(4) {
                window.update_until(|_| true);
                assert_boards_agree(&mut window);
            }
        }
        window.settle_after(TransportCommand::Pause);
    }
}

#[test]
fn a_window_in_which_nothing_moves_asks_for_no_frame() {
    for tab in [Tab::Watch, Tab::Lab, Tab::Editor] {
        let mut window = pacman();
        window.command(EditorCommand::Open);
        window.command(ScreenCommand::Show(Tab::Watch));
        window.command(TransportCommand::SetSpeed(SIXTEEN_TIMES));
        window.command(TransportCommand::Play);
        window.update_until(|window| window.playback().tick() > 10);
        window.command(LabCommand::Open);
        window.command(ScreenCommand::Show(tab));
        if tab == Tab::Watch {
            window.command(TransportCommand::Pause);
        }
        window.settle();
        window.run_steps(10);
        assert!(!window.ctx.has_requested_repaint(), "{tab:?}");
    }
}

#[test]
fn the_first_screen_starts_again_when_it_ends() {
    let mut window = Driver::new(welcome(&Catalog::new(), &Default::default()).unwrap());
    window.command(TransportCommand::SetSpeed(SIXTEEN_TIMES));
    window.update_until(|window| !window.history().is_empty());
    let playback = window.playback();
    assert!(playback.is_playing() && playback.tick() == 0);
    assert!(window.history()[0].ends_with("win at 121"));
}
