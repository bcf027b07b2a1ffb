//! Thousands of commands to all the features together.

use itertools::Itertools;

use super::driver::{Driver, run};
use super::playback::{assert_boards_agree, send_any_command};
use crate::Catalog;
use crate::gui::app::{PreferenceCommand, ScreenCommand, Tab};
use crate::gui::dialogs::{ExportCommand, OpenTuner, ShareCommand};
use crate::gui::editor::EditorCommand;
use crate::gui::lab::LabCommand;
use crate::gui::lessons::{DraftCommand, LessonCommand, LessonDraft, ToggleRecording};
use crate::gui::playback::{History, PlayerCommand, RunCommand, TransportCommand};
use crate::gui::undo::UndoCommand;
use crate::model::{Cell, Chance, Dice, Tool};
use crate::run::{GameKind, Run};

/// Each game has at most one of these, and it decides quickly.
const QUICK_AGENTS: [&str; 4] = ["astar", "search", "minimin", "alphabeta"];

fn send_to_any_feature(window: &mut Driver, dice: &mut Dice, game: &GameKind) {
    let number = dice.below(3) as usize;
    let setup = window.playback().setup().clone();
    match dice.below(44) {
        0..4 => window.command(UndoCommand::Undo),
        4 | 5 => window.command(UndoCommand::Redo),
        6..10 => {
            let cell = Cell::new(dice.below(12) as i32, dice.below(8) as i32);
            window.poke(dice.pick(&[Tool::Rock, Tool::Dig, Tool::Wall]).at(cell));
        }
        10 => window.command(RunCommand::ChangeSetup(
            setup.reseeded(number as i64).unwrap(),
        )),
        11 => {
            let level = game.levels[number % game.levels.len()].clone();
            window.command(RunCommand::PlayLevel(setup.game.clone(), level));
        }
        12 => window.command(RunCommand::RemoveFocusedSide),
        13 => window.command(TransportCommand::ToggleStepping),
        14 => window.command(TransportCommand::LayerForward),
        15 => window.command(ScreenCommand::NextPanel),
        16 => window.command(PreferenceCommand::ToggleOverlays),
        17 if number == 0 => window.command(DraftCommand::AddScene),
        18 if number == 0 => window.command(ToggleRecording),
        19 => {
            let lesson = window.resource::<LessonDraft>().lesson().clone();
            window.command(LessonCommand::ShowScene(lesson.into(), number));
        }
        20 => match dice.below(5) {
            0 => window.command(EditorCommand::Open),
            1 => window.command(LabCommand::Open),
            2 => window.command(ExportCommand::Open),
            3 => window.command(ShareCommand::Runs),
            _ => window.command(OpenTuner { seat: number }),
        },
        21 => window.command(ScreenCommand::Show(Tab::Watch)),
        22 => {
            let quick = QUICK_AGENTS.iter().find_map(|name| game.agent(name).ok());
            if let Some(agent) = quick {
                let player = agent.with([("budget", "1000")]).unwrap_or(agent);
                window.command(PlayerCommand::Seat {
                    game: game.name,
                    seat: number,
                    player,
                });
            }
        }
        _ => {
            let actions = game.actions.iter().map(|(letter, _)| *letter).collect_vec();
            send_any_command(window, dice, &actions);
        }
    }
}

/// Whatever has gone before, a level that replaces the user's runs can be undone.
fn assert_runs_come_back(window: &mut Driver) {
    let files = |window: &mut Driver| {
        window
            .playback()
            .runs()
            .iter()
            .map(|run| run.to_ron())
            .collect_vec()
    };
    window.command(LessonCommand::Close);
    window.command(ScreenCommand::Show(Tab::Watch));
    window.command(TransportCommand::Pause);
    window.run_steps(2);
    let before = files(window);
    let game = window.playback().setup().game.clone();
    window.command(RunCommand::PlayLevel(game.clone(), game.levels[0].clone()));
    window.command(UndoCommand::Undo);
    assert_eq!(files(window), before);
}

/// The edits of `earlier` are still in a run that is on show or under **Runs**.
fn assert_edits_are_kept(window: &mut Driver, earlier: &Run) {
    let edits = |run: &Run| run.pokes().collect_vec();
    let has_them = |run: &Run| {
        run.setup().level == earlier.setup().level && edits(run).starts_with(&edits(earlier))
    };
    let is_on_show = window.playback().runs().iter().any(has_them);
    assert!(
        edits(earlier).is_empty()
            || is_on_show
            || window.resource::<History>().runs().any(has_them)
    );
}

#[test]
fn no_commands_panic_or_lose_the_runs() {
    let mut dice = Dice::new(30);
    for game in Catalog::new().games() {
        let mut window = Driver::paused(run(game.name, &game.levels[0].name, "random", &[]));
        for round in 1..=120 {
            let earlier = window.playback().focused().run().clone();
            for _ in 0..3 {
                send_to_any_feature(&mut window, &mut dice, game);
            }
            window.step();
            assert_edits_are_kept(&mut window, &earlier);
            if round % 20 == 0 {
                assert_runs_come_back(&mut window);
                window.run_steps(2);
                assert_boards_agree(&mut window);
            }
        }
    }
}
