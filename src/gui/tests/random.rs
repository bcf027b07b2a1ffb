//! Thousands of commands to all the features together.

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use itertools::Itertools;

use super::driver::{Driver, run};
use super::playback::{assert_boards_agree, send_any_command};
use crate::Catalog;
use crate::gui::app::{PreferenceCommand, Screen, ScreenCommand, Tab};
use crate::gui::dialogs::{ExportCommand, OpenTuner, ShareCommand};
use crate::gui::editor::{Editor, EditorCommand};
use crate::gui::lab::LabCommand;
use crate::gui::lessons::{DraftCommand, LessonCommand, LessonDraft, ToggleRecording};
use crate::gui::playback::{History, PlayerCommand, RunCommand, TransportCommand};
use crate::gui::undo::UndoCommand;
use crate::model::{Cell, Chance, Dice, Level, Tool};
use crate::run::{GameKind, Player, Run};
use crate::scene::Editing;

/// Each game has at most one of these, and it decides quickly.
const QUICK_AGENTS: [&str; 4] = ["astar", "search", "minimin", "alphabeta"];

fn seat_quick_agent(window: &mut Driver, game: &GameKind, seat: usize) {
    if let Some(agent) = QUICK_AGENTS.iter().find_map(|name| game.agent(name).ok()) {
        window.command(PlayerCommand::Seat {
            game: game.name,
            seat,
            player: agent.with([("budget", "1000")]).unwrap_or(agent),
        });
    }
}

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
        20 => match dice.below(6) {
            0 => window.command(EditorCommand::Open),
            1 => window.command(LabCommand::Open),
            2 => window.command(ExportCommand::Open),
            3 => window.command(ShareCommand::Runs),
            4 => window.command(EditorCommand::Edit(setup.game.clone(), setup.level.clone())),
            _ => window.command(OpenTuner { seat: number }),
        },
        21 => window.command(ScreenCommand::Show(Tab::Watch)),
        22 => seat_quick_agent(window, game, number),
        _ => {
            let actions = game.actions.iter().map(|(letter, _)| *letter).collect_vec();
            send_any_command(window, dice, &actions);
        }
    }
}

/// Something that the user has typed.
#[derive(Clone, Debug)]
enum Typed {
    Formula(String),
    Position(Level),
}

impl Typed {
    fn is_in(&self, run: &Run) -> bool {
        match self {
            Self::Formula(text) => run.seatings().any(|(.., player)| has_formula(player, text)),
            Self::Position(level) => run.setup().level == *level,
        }
    }
}

fn has_formula(player: &Player, text: &str) -> bool {
    let formula = player.settings.first_formula();
    formula.is_some_and(|formula| formula.text() == text)
}

/// Whether a run that is on show or under **Runs** passes `test`.
fn is_at_hand(window: &mut Driver, test: impl Fn(&Run) -> bool) -> bool {
    window.playback().runs().iter().any(&test) || window.resource::<History>().runs().any(&test)
}

/// Closes any dialog or presentation, as a user would to reach the left panel.
fn go_to_the_game(window: &mut Driver) {
    window.press(Key::Escape);
    window.command(LessonCommand::Close);
    window.command(ScreenCommand::Show(Tab::Watch));
    window.run_steps(2);
}

/// Returns whether there is such a field to type in.
fn type_and_enter(window: &mut Driver, label: &str, text: &str) -> bool {
    let field = window
        .query_all_by_role_and_label(Role::MultilineTextInput, label)
        .find(|field| !field.accesskit_node().is_disabled());
    if field.map(|field| field.focus()).is_none() {
        return false;
    }
    window.run_steps(2);
    window.replace_text(text);
    window.press(Key::Enter);
    true
}

/// Types a formula or a position, which `number` makes different from the others.
fn type_something(window: &mut Driver, game: &GameKind, number: usize) -> Option<Typed> {
    go_to_the_game(window);
    if let Editing::Text { label, .. } = game.look.editing
        && number.is_multiple_of(2)
    {
        let position = match game.name {
            "graph" => format!("S -- G {number}"),
            "tree" => format!("[[1, {number}], [3, 4]]"),
            "puzzle" => [
                "1 2 3 4 0 6 7 5 8",
                "1 2 3 0 5 6 4 7 8",
                "1 0 3 4 2 6 7 5 8",
            ][number % 3]
                .into(),
            _ => format!("{}{}", 1 + number % 7, 1 + number / 7 % 7),
        };
        assert!(type_and_enter(window, label, &position));
        let setup = window.playback().setup().clone();
        assert!(setup.is_users(), "{position} was not taken");
        return Some(Typed::Position(setup.level.clone()));
    }
    if window.player().settings.first_formula().is_none() {
        seat_quick_agent(window, game, 0);
        window.run_steps(2);
    }
    let formula = format!("{number} / 1000");
    let typed = type_and_enter(window, "formula", &formula).then_some(Typed::Formula(formula))?;
    assert!(
        is_at_hand(window, |run| typed.is_in(run)),
        "{typed:?} was not taken"
    );
    Some(typed)
}

/// Drags the mouse between two places of the Editor's drawing.
fn paint_something(window: &mut Driver, dice: &mut Dice) {
    go_to_the_game(window);
    window.command(EditorCommand::Open);
    window.run_steps(2);
    let area = window.get_by_label("Drawing").rect();
    let mut share = || (1 + dice.below(9)) as f32 / 10.0;
    let stroke = [(); 2].map(|()| area.lerp_inside(egui::vec2(share(), share())));
    window.drag_through(&stroke);
}

fn unsaved_drawing(window: &Driver) -> Option<Level> {
    let unsaved = window.resource::<Editor>().unsaved_level();
    unsaved.map(|(_, level)| level)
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
    let before = files(window);
    let game = window.playback().setup().game.clone();
    window.command(RunCommand::PlayLevel(game.clone(), game.levels[0].clone()));
    window.command(UndoCommand::Undo);
    assert_eq!(files(window), before);
}

/// All that was typed is on show, is under **Runs**, or comes back with Undo.
fn assert_typing_comes_back(window: &mut Driver, typed: &[Typed]) {
    let mut missing = typed.to_vec();
    for _ in 0..=100 {
        missing.retain(|typed| !is_at_hand(window, |run| typed.is_in(run)));
        if missing.is_empty() {
            return;
        }
        window.command(UndoCommand::Undo);
    }
    panic!("{missing:?} cannot be got back");
}

fn assert_edits_are_kept(window: &mut Driver, earlier: &Run) {
    let edits = |run: &Run| run.pokes().collect_vec();
    let has_them = |run: &Run| {
        run.setup().level == earlier.setup().level && edits(run).starts_with(&edits(earlier))
    };
    assert!(edits(earlier).is_empty() || is_at_hand(window, has_them));
}

#[test]
fn no_commands_panic_or_lose_what_was_typed_or_drawn() {
    let mut dice = Dice::new(30);
    let mut typed_in_all = Vec::new();
    let mut rounds_with_a_drawing = 0;
    for game in Catalog::new().games() {
        let mut window = Driver::paused(run(game.name, &game.levels[0].name, "random", &[]));
        let mut typed = Vec::new();
        for round in 1..=120 {
            match dice.below(24) {
                0..4 => typed.extend(type_something(&mut window, game, round)),
                4 => paint_something(&mut window, &mut dice),
                _ => {}
            }
            let earlier = window.playback().focused().run().clone();
            for _ in 0..3 {
                let drawing = unsaved_drawing(&window);
                // There Undo and Redo are meant to change the drawing.
                let is_in_editor = window.resource::<Screen>().tab() == Tab::Editor;
                send_to_any_feature(&mut window, &mut dice, game);
                assert!(is_in_editor || unsaved_drawing(&window) == drawing);
            }
            window.step();
            assert_edits_are_kept(&mut window, &earlier);
            rounds_with_a_drawing += usize::from(unsaved_drawing(&window).is_some());
            if round % 20 == 0 {
                window.command(TransportCommand::Pause);
                go_to_the_game(&mut window);
                assert_runs_come_back(&mut window);
                assert_typing_comes_back(&mut window, &typed);
                window.run_steps(2);
                assert_boards_agree(&mut window);
            }
        }
        typed_in_all.extend(typed);
    }
    let is_formula = |typed: &&Typed| matches!(typed, Typed::Formula(_));
    let formulas = typed_in_all.iter().filter(is_formula).count();
    let counts = [
        formulas,
        typed_in_all.len() - formulas,
        rounds_with_a_drawing,
    ];
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}
