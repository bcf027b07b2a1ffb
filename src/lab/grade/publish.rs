//! Writing a marking's results: the marks, the marker's pages, the feedback and the upload.

use super::class::Class;
use super::entry::Entry;
use super::entry_page::{EntryPage, Reader, against_baseline};
use super::folder::{FOR_MARKER, FOR_STUDENT, Folder, GAME_LIST, MARKS, OVERVIEW, PAGE, WORST_RUN};
use super::mark::Mark;
use super::overview;
use super::redaction::Redaction;
use super::results::Results;
use super::upload::{self, Feedback};
use crate::lab::report::tables::csv;
use crate::model::Error;
use crate::run::Run;
use crate::scene::Theme;
use crate::search::Progress;
use crate::share::export::{self, Format};

/// What the marker should know: its kind, such as "warning", and its text.
pub type Message = (&'static str, String);

/// The folder of an entry's pages. A student's has the name that it had in the download.
fn folder_of(entry: &Entry, reader: Reader<'_>) -> String {
    match reader {
        Reader::Marker => format!("{FOR_MARKER}/{}", entry.slug),
        Reader::Student(_) => format!("{FOR_STUDENT}/{}", entry.name),
    }
}

/// The files that may be written.
pub fn names(class: &Class) -> Vec<String> {
    let mut names = Vec::from([MARKS, GAME_LIST, OVERVIEW].map(String::from));
    let redaction = Redaction::of(class);
    for (_, entry) in class.entries() {
        for reader in [Reader::Marker, Reader::Student(&redaction)] {
            names.extend(
                [PAGE, WORST_RUN].map(|file| format!("{}/{file}", folder_of(entry, reader))),
            );
        }
    }
    names.extend(upload::systems(class).flat_map(upload::names));
    names
}

/// `marks` is by participant. What an earlier marking wrote, and this one does not, is removed.
pub fn write(
    folder: &Folder,
    results: &Results<'_>,
    marks: &[Mark],
) -> Result<Vec<Message>, Error> {
    let class = results.class;
    let mut messages = Vec::new();
    let mut writer = folder.open(&names(class))?;
    let output = &mut writer.output;
    let table = csv(&overview::marks(results, marks));
    let earlier = std::fs::read(folder.path.join(MARKS));
    // If all have failed, the command may be mistyped and the earlier marks right.
    let is_worth_keeping = folder.may_lose_edits() || results.have_all_failed();
    if is_worth_keeping && earlier.is_ok_and(|earlier| earlier != table.as_bytes()) {
        let copy = output.keep_copy(MARKS)?;
        messages.push((
            "note",
            format!("the earlier marks are kept as {}", copy.display()),
        ));
    }
    output.write(MARKS, table)?;
    output.write(GAME_LIST, csv(&overview::games(results)))?;
    output.write(OVERVIEW, overview::html(results, marks))?;

    let compared = against_baseline(results);
    let redaction = Redaction::of(class);
    let mut all_feedback = Vec::new();
    for (place, entry) in class.entries() {
        let page = |reader| EntryPage {
            results,
            place,
            mark: &marks[place],
            compared: compared.get(place).map(String::as_str),
            reader,
        };
        let mut publish = |page: &EntryPage<'_>| {
            let files = files_of(page)?;
            for (name, contents) in &files {
                let path = format!("{}/{name}", folder_of(entry, page.reader));
                output.write(&path, contents)?;
            }
            Ok::<_, Error>(files)
        };
        publish(&page(Reader::Marker))?;
        let page = page(Reader::Student(&redaction));
        let files = publish(&page)?;
        all_feedback.extend(entry.origin.as_ref().map(|origin| Feedback {
            origin,
            mark: &marks[place],
            text: page.text(),
            files,
        }));
    }
    for system in upload::systems(class) {
        for (name, contents) in upload::files(system, &all_feedback)? {
            output.write(&name, contents)?;
            messages.push(("upload", folder.path.join(name).display().to_string()));
        }
        messages.extend(upload::advice(system).map(|text| ("note", text.to_owned())));
    }
    writer.output.finish()?;
    Ok(messages)
}

/// The page, and a copy of the worst game if it shows one.
fn files_of(page: &EntryPage<'_>) -> Result<Vec<(&'static str, String)>, Error> {
    let Some(worst) = page.worst() else {
        return Ok(vec![(PAGE, page.html(&[]))]);
    };
    let results = page.results;
    let mut run = results.games.run(worst.stored)?;
    if let Reader::Student(redaction) = page.reader {
        let is_against_entry = worst
            .opponent()
            .is_some_and(|place| results.class.is_entry(place));
        run = redaction.run(&run, worst.seat, is_against_entry);
    }
    let text = run.to_ron();
    Ok(vec![
        (PAGE, page.html(&picture_of_end(run)?)),
        (WORST_RUN, text),
    ])
}

fn picture_of_end(run: Run) -> Result<Vec<u8>, Error> {
    let options = export::Options {
        width: 640,
        caption: false,
        theme: Theme::Light,
        ..export::Options::default()
    };
    export::to_bytes(&[run], Format::Svg, &options, &Progress::default())
}
