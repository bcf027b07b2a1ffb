//! The Share dialog, which writes a link.

use bevy::prelude::*;
use egui::{ScrollArea, TextEdit, TextStyle, Ui};

use crate::gui::app::{AddHandler, Games, PreferenceCommand, Preferences, RootUi, Screen, notices};
use crate::gui::playback::{Playback, TransportCommand};
use crate::gui::widgets;
use crate::model::Error;
use crate::model::text::grouped;
use crate::platform::IS_BROWSER;
use crate::scene::Ink;
use crate::share::link;

/// Slides and mail programs may cut a link that is longer.
const LONG_LINK: usize = 2000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sharing>()
        .add_handler(handle_command.pipe(notices::show_error));
}

#[derive(Resource, Default)]
pub struct Sharing(Option<Dialog>);

struct Dialog {
    fragment: String,
    /// What it opens, in words.
    subject: String,
    /// The link that was last put on the clipboard.
    copied: String,
}

#[derive(Event)]
pub enum ShareCommand {
    /// Offers a link to the runs being shown.
    Runs,
    /// Offers a lesson's link, which has this fragment.
    Lesson(String),
}

fn handle_command(
    command: On<ShareCommand>,
    mut sharing: ResMut<Sharing>,
    games: Res<Games>,
    playback: Playback,
    (screen, preferences): (Res<Screen>, Res<Preferences>),
    mut commands: Commands,
) -> Result<(), Error> {
    let (fragment, subject) = match &*command {
        ShareCommand::Runs => {
            let (runs, tick) = (playback.runs(), playback.tick());
            let view = link::View {
                panel: Some(screen.panel(&playback)),
                overlays: Some(preferences.shown_overlays()),
            };
            let fragment = link::write(&runs, tick, playback.step_to_share(), &view, &games)?;
            commands.trigger(TransportCommand::Pause);
            let subject = format!("the same game and settings at tick {tick}");
            (fragment, subject)
        }
        ShareCommand::Lesson(fragment) => (fragment.clone(), "the lesson".to_owned()),
    };
    sharing.0 = Some(Dialog {
        fragment,
        subject,
        copied: String::new(),
    });
    Ok(())
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut sharing: ResMut<Sharing>,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    let ui = root.get();
    let Some(dialog) = &mut sharing.0 else { return };
    let is_open = widgets::dialog(ui, "Share", 480.0, |ui| {
        dialog.ui(ui, &site(&preferences));
        if !IS_BROWSER {
            site_ui(ui, &preferences.site, &mut commands);
        }
    });
    if !is_open || widgets::take_escape(ui) {
        sharing.0 = None;
    }
}

/// The address that goes before the fragment.
#[cfg(target_arch = "wasm32")]
fn site(_: &Preferences) -> String {
    crate::platform::page::address()
}

/// The address that goes before the fragment. One that was pasted may have a fragment of its own.
#[cfg(not(target_arch = "wasm32"))]
fn site(preferences: &Preferences) -> String {
    let address = preferences.site.split('#').next().unwrap_or_default();
    address.trim().to_owned()
}

/// egui's own way cannot tell whether the browser allowed it.
#[cfg(target_arch = "wasm32")]
fn copy(_: &Ui, link: &str) {
    crate::platform::page::copy_link(link);
}

#[cfg(not(target_arch = "wasm32"))]
fn copy(ui: &Ui, link: &str) {
    ui.ctx().copy_text(link.to_owned());
}

/// Whether the last link reached the clipboard, once that is known.
#[cfg(target_arch = "wasm32")]
fn has_copied() -> Option<bool> {
    crate::platform::page::has_copied()
}

#[cfg(not(target_arch = "wasm32"))]
fn has_copied() -> Option<bool> {
    Some(true)
}

fn site_ui(ui: &mut Ui, site: &str, commands: &mut Commands) {
    const HELP: &str = "Where you serve Mazemind for the browser. It is remembered.";
    ui.separator();
    let mut text = site.to_owned();
    let field = TextEdit::singleline(&mut text).desired_width(f32::INFINITY);
    if widgets::text_row(ui, "Site", HELP, field).changed() {
        commands.trigger(PreferenceCommand::SetSite(text));
    }
    widgets::aside(
        ui,
        "With your site's address the link opens in a browser. With or without, it opens with \
         mazemind watch 'LINK'.",
    );
}

impl Dialog {
    fn ui(&mut self, ui: &mut Ui, site: &str) {
        let link = format!("{site}{}", self.fragment);
        ui.label(format!("This link opens {}.", self.subject));
        ScrollArea::vertical().max_height(90.0).show(ui, |ui| {
            let text = egui::RichText::new(&link);
            ui.add(egui::Label::new(text.text_style(TextStyle::Monospace).weak()).wrap());
        });
        if link.len() > LONG_LINK {
            let warning = format!(
                "It has {} characters, as it holds so much. Some slides and mail programs cut \
                 links so long; a saved file is safer there.",
                grouped(link.len() as u64)
            );
            widgets::aside(ui, &warning);
        }
        ui.horizontal(|ui| {
            let is_asked = widgets::button(ui, "Copy", "Put the link on the clipboard");
            if is_asked || self.copied.is_empty() {
                copy(ui, &link);
                self.copied.clone_from(&link);
            }
            match has_copied().filter(|_| self.copied == link) {
                Some(true) => drop(ui.weak("Copied to the clipboard")),
                Some(false) => {
                    let text = "The browser would not copy it, so it is in the address bar.";
                    widgets::alert(ui, text, Ink::Orange);
                }
                None if IS_BROWSER => ui.request_repaint_after_secs(0.2),
                None => {}
            }
        });
    }
}
