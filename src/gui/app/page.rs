//! The page around the window in a browser: what happens there, and what it is told.

use std::cell::RefCell;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::output::OutputEvent;
use itertools::Itertools;

use super::backups::Backups;
use super::games::Games;
use super::layout::PanelSystems;
use super::notices::{Notice, NoticeCommand, Notify};
use super::screen::{Screen, ScreenCommand, Tab};
use crate::gui::dialogs::Exporter;
use crate::gui::editor::Editor;
use crate::gui::files::{FileChooser, FileCommand, Purpose};
use crate::gui::lessons::{LessonDraft, Lessons, Recorder};
use crate::gui::playback::{Playback, Preparation};
use crate::gui::search::Practice;
use crate::model::files;
use crate::platform::page;
use crate::share::lesson::Start;

/// Something that happened outside the canvas.
pub enum PageEvent {
    /// The address has this fragment.
    Link(String),
    /// The file of this name was picked in the browser's dialog.
    FileChosen(String),
    /// The file of this name was dropped on the page.
    FileDropped(String),
    /// The browser left full screen. It does not pass that Escape key on to the page.
    FullScreenEnded,
}

thread_local! {
    static EVENTS: RefCell<Vec<PageEvent>> = RefCell::default();
    static WAKE: RefCell<Option<Box<dyn Fn()>>> = RefCell::default();
    /// Kept outside the app, so that they can be reached after a panic.
    static BACKUPS: RefCell<Option<Backups>> = RefCell::default();
}

/// Hands `event` to the next frame, and asks for that frame.
pub fn send(event: PageEvent) {
    EVENTS.with_borrow_mut(|events| events.push(event));
    WAKE.with_borrow(|wake| {
        if let Some(wake) = wake {
            wake();
        }
    });
}

/// Keeps the unsaved work, and tells the user that the page must be reloaded because of `cause`.
/// Only the first call does anything.
pub fn stop(cause: &str) {
    let Some(backups) = BACKUPS.take() else {
        return;
    };
    let of_work = backups.leave_copies().unwrap_or_else(|_| {
        for (kind, text) in backups.without_copy() {
            // A download cannot fail.
            let name = format!("unsaved-{kind}.{}", kind.extension());
            let _ = files::write(name.as_ref(), text);
        }
        Some("The browser would not keep your unsaved work, so it has been downloaded.".to_owned())
    });
    let sentences = [Some(format!("{cause} Reload it to go on.")), of_work];
    page::show_failure(&sentences.iter().flatten().join(" "));
    page::set_unsaved(false);
}

pub fn plugin(app: &mut App) {
    BACKUPS.set(Some(app.world().resource::<Backups>().clone()));
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    WAKE.set(Some(Box::new(move || {
        // This fails only once the window has ended.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    })));
    let tell_page = (describe, announce_focus, report_typing, guard_unsaved_work);
    app.add_systems(First, receive_events)
        .add_systems(EguiPrimaryContextPass, tell_page.after(PanelSystems));
}

fn receive_events(
    games: Res<Games>,
    chooser: Res<FileChooser>,
    screen: Res<Screen>,
    mut commands: Commands,
) {
    for event in EVENTS.take() {
        let command = match event {
            PageEvent::Link(link) => Start::of_link(&link, &games).map(FileCommand::OpenLink),
            PageEvent::FileChosen(name) => Ok(FileCommand::Use(name.into(), chooser.purpose())),
            PageEvent::FileDropped(name) => Ok(FileCommand::Use(name.into(), Purpose::Open)),
            PageEvent::FullScreenEnded => {
                if screen.is_presenting() {
                    commands.trigger(ScreenCommand::TogglePresentation);
                }
                continue;
            }
        };
        commands.trigger(NoticeCommand::Clear);
        commands.trigger_or_notify(command);
    }
}

/// A canvas is blank to a screen reader, so the page gets the status lines as text.
fn describe(
    playback: Playback,
    preparation: Res<Preparation>,
    screen: Res<Screen>,
    notice: Res<Notice>,
    lessons: Res<Lessons>,
    practice: Res<Practice>,
) {
    let setup = playback.setup();
    let mut lines = vec![match screen.tab() {
        Tab::Watch => format!("{}, {}", setup.game.look.title, setup.level.name),
        Tab::Lab => "Lab".to_owned(),
        Tab::Editor => "Editor".to_owned(),
    }];
    if let Some(scene) = lessons.scene() {
        lines.extend([scene.title.clone(), scene.text.clone()]);
    }
    for side in playback.sides() {
        lines.push(side.labelled(&side.run().caption(side.position().tick())));
        let scoreboard = side.scoreboard();
        lines.extend([scoreboard.counts.join(", "), scoreboard.work]);
        lines.extend(scoreboard.banner.map(|(text, _)| text));
        lines.extend(side.prompt().map(str::to_owned));
        lines.extend(side.drawn_search().and_then(|search| search.caption()));
        lines.extend(side.thinking_notice());
    }
    lines.extend(practice.lines());
    lines.extend(preparation.label());
    lines.extend(notice.text());
    page::describe(&lines.join("\n"));
}

fn announce_focus(mut contexts: EguiContexts) -> Result {
    for event in contexts.ctx_mut()?.output(|output| output.events.clone()) {
        if let OutputEvent::FocusGained(widget) = event {
            page::announce(&widget.description());
        }
    }
    Ok(())
}

/// bevy_egui opens a touch screen's keyboard only if a field had the focus before the tap ended. That
/// leaves out a field that the tap opens, and it never closes the keyboard after Enter.
fn report_typing(mut contexts: EguiContexts) -> Result {
    page::set_typing(contexts.ctx_mut()?.text_edit_focused());
    Ok(())
}

fn guard_unsaved_work(
    editor: Res<Editor>,
    lesson: Res<LessonDraft>,
    recorder: Res<Recorder>,
    exporter: Res<Exporter>,
) {
    let has_stopped = BACKUPS.with_borrow(Option::is_none);
    page::set_unsaved(
        !has_stopped
            && (editor.has_unsaved_work()
                || lesson.has_unsaved_work()
                || recorder.is_recording()
                || exporter.is_busy()),
    );
}
