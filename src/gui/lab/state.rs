//! The lab's background tasks, which go on whichever tab is open.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::form::Form;
use super::results::Results;
use super::suggestions::watched_study;
use crate::Catalog;
use crate::ecs::tasks::{PlaySweep, RunCache, StartGame, Task, WriteReport};
use crate::gui::app::{AddHandler, Games, NoticeCommand, Notify, ScreenCommand, Tab, notices};
use crate::gui::playback::{Opening, Playback};
use crate::gui::widgets;
use crate::lab::Study;
use crate::model::Error;
use crate::platform::{self, IS_BROWSER, Scratch};
use crate::run::programs::Allowed;

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_systems(Update, (receive_results, receive_game, receive_report));
}

#[derive(Resource, Default)]
pub struct Lab {
    pub(super) form: Form,
    /// Why the study could not be played.
    pub(super) error: Option<Error>,
    /// The study's programs that the user has agreed to.
    pub(super) allowed: Allowed,
    /// The programs that the user is being asked about.
    pub(super) unapproved: Vec<String>,
    pub(super) sweep: Option<Sweep>,
    /// The sweep before, until the new one has results. A mistake in the form then loses nothing.
    replaced: Option<Sweep>,
    opening: Option<Task<StartGame>>,
    reporting: Option<Task<WriteReport>>,
    report_folder: PathBuf,
}

pub struct Sweep {
    request: PlaySweep,
    pub task: Option<Task<PlaySweep>>,
    pub results: Results,
    /// The CSV so far, which a report is made from.
    rows: Scratch,
}

impl Sweep {
    pub fn has_results(&self) -> bool {
        self.results.latest.games_played > 0
    }
}

#[derive(Event)]
pub enum LabCommand {
    Open,
    OpenStudy(Box<Study>),
    /// Writes the report on the last sweep into this folder.
    WriteReport(PathBuf),
}

fn handle_command(
    command: On<LabCommand>,
    mut lab: ResMut<Lab>,
    playback: Playback,
    mut commands: Commands,
) -> Result<(), Error> {
    match &*command {
        // The first study is about the game being watched.
        LabCommand::Open if lab.form.study.game.is_empty() => {
            lab.form.fill_in(watched_study(playback.focused()))
        }
        LabCommand::Open => {}
        LabCommand::OpenStudy(study) => {
            lab.form.fill_in((**study).clone());
            lab.error = None;
            lab.allowed = Allowed::default();
            lab.unapproved.clear();
        }
        LabCommand::WriteReport(folder) => return lab.start_report(folder),
    }
    commands.trigger(ScreenCommand::Show(Tab::Lab));
    Ok(())
}

impl Lab {
    /// Starts the form's study, or first asks about its programs.
    pub(super) fn run(&mut self, catalog: &Catalog) {
        let study = &self.form.study;
        if IS_BROWSER && study.programs().next().is_some() {
            let message = widgets::needs_desktop("A study with an external agent");
            self.error = Some(Error::new(message));
            return;
        }
        let unapproved = study
            .programs()
            .filter(|program| !self.allowed.allows(program));
        self.unapproved = unapproved.cloned().collect();
        if !self.unapproved.is_empty() {
            return;
        }
        let request = PlaySweep::new(study, catalog.clone(), self.allowed.clone());
        self.error = None;
        if let Some(old) = self.sweep.take().filter(Sweep::has_results) {
            self.replaced = Some(old);
        }
        self.sweep = Some(Sweep {
            task: Some(Task::start(request.clone())),
            request,
            results: Results::default(),
            rows: Scratch::default(),
        });
    }

    pub(super) fn watch_game(&mut self, index: u64) {
        let Some(played) = &mut self.sweep else {
            return;
        };
        let sweep = played.request.clone();
        match played.rows.read() {
            Ok(csv) => self.opening = Some(Task::start(StartGame { sweep, index, csv })),
            Err(error) => self.error = Some(error),
        }
    }

    fn start_report(&mut self, folder: &Path) -> Result<(), Error> {
        if let Some(sweep) = &mut self.sweep {
            let csv = sweep.rows.read()?;
            let sweep = sweep.request.clone();
            self.reporting = Some(Task::start(WriteReport { sweep, csv }));
            self.report_folder = folder.to_owned();
        }
        Ok(())
    }

    /// Whether a task is running whose result must be shown in any tab.
    pub(super) fn is_awaited(&self) -> bool {
        self.opening.is_some() || self.reporting.is_some()
    }
}

fn receive_results(lab: ResMut<Lab>) {
    let lab = lab.into_inner();
    let Some(sweep) = &mut lab.sweep else { return };
    for part in Task::take_parts(&mut sweep.task) {
        let received = part.and_then(|results| {
            sweep.rows.append(&results.new_rows)?;
            sweep.results.latest = results;
            Ok(())
        });
        if let Err(error) = received {
            lab.error = Some(error);
            sweep.task = None;
        }
    }
    if sweep.has_results() {
        lab.replaced = None;
    } else if sweep.task.is_none() && lab.replaced.is_some() {
        lab.sweep = lab.replaced.take();
    }
}

fn receive_game(mut lab: ResMut<Lab>, games: Res<Games>, mut commands: Commands) {
    if let Some(answer) = Task::take_answer(&mut lab.opening) {
        let run = answer.and_then(|run| RunCache::new(games.games()).open(run));
        commands.trigger_or_notify(run.map(|run| Opening::of(vec![run])));
    }
}

fn receive_report(mut lab: ResMut<Lab>, mut commands: Commands) {
    if let Some(answer) = Task::take_answer(&mut lab.reporting) {
        let folder = &lab.report_folder;
        let written = answer.and_then(|files| platform::write_report(folder, &files));
        let news = format!("Wrote the report: {}", folder.join("index.html").display());
        commands.trigger(NoticeCommand::Show(
            written.map(|notes| [vec![news], notes].concat().join("; ")),
        ));
    }
}
