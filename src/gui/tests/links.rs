use egui::OutputCommand;

use super::driver::{Driver, pacman};
use crate::Catalog;
use crate::gui::app::{PreferenceCommand, Preferences};
use crate::gui::dialogs::ShareCommand;
use crate::gui::files::FileCommand;
use crate::gui::playback::TransportCommand;
use crate::share::lesson::Start;

pub fn open(window: &mut Driver, link: &str) {
    let start = Start::of_link(link, &Catalog::new()).unwrap();
    window.command(FileCommand::OpenLink(start));
}

fn share(window: &mut Driver) -> String {
    window.command(ShareCommand::Runs);
    window.step();
    let commands = &window.output().platform_output.commands;
    let copied = commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    copied.expect("the link is copied")
}

#[test]
fn a_link_with_a_tick_pauses_there_and_one_without_plays() {
    let mut window = pacman();
    open(&mut window, "#game=pacman&set=depth=2&seed=3&tick=7");
    window.settle();
    assert_eq!(window.playback().tick(), 7);
    assert_eq!(window.player().settings.integer("depth"), 2);
    assert!(!window.playback().is_playing());
    open(&mut window, "#game=tree");
    assert!(window.playback().is_playing());
}

#[test]
fn a_shared_branch_opens_at_its_tick_with_its_future() {
    let mut window = pacman();
    window.play_ticks(3);
    window.set("depth", "2");
    window.play_ticks(3);
    window.command(TransportCommand::Seek(4));
    window.command(PreferenceCommand::SetSite(
        " https://example.org/maze/#old ".into(),
    ));
    let link = share(&mut window);
    assert!(link.starts_with("https://example.org/maze/#v=2&"), "{link}");

    let mut other = pacman();
    open(&mut other, &link);
    other.settle();
    assert_eq!(other.playback().tick(), 4);
    let file = |window: &mut Driver| window.playback().focused().run().to_ron();
    assert_eq!(file(&mut other), file(&mut window));
}

#[test]
fn a_link_opens_with_the_panel_and_the_overlays_that_were_on_show() {
    for hides_all in [false, true] {
        let mut window = pacman();
        window.play_ticks(2);
        window.click("Search");
        window.click(if hides_all {
            "Overlays"
        } else {
            "Ghost targets"
        });
        let link = share(&mut window);
        let mut other = pacman();
        let picture = |window: &Driver| {
            (
                window.shows("INSIDE THE SEARCH"),
                window.resource::<Preferences>().shown_overlays(),
            )
        };
        assert_ne!(picture(&other).1, picture(&window).1);
        open(&mut other, &link);
        other.settle();
        assert_eq!(picture(&other), (true, picture(&window).1), "{link}");
    }
}

#[test]
fn a_long_link_is_shown_whole() {
    let link = format!("#{}end", "x".repeat(3000));
    let mut window = pacman();
    window.command(ShareCommand::Lesson(link.clone()));
    window.run_steps(3);
    assert!(window.shows(&link));
}
