//! From what the marker downloaded to a folder for each entry, in which the command can start.
//!
//! The entries are copied to a temporary folder first. So nothing in the download is ever changed,
//! and a change to it during the marking cannot mix two versions of an entry.

mod arrange;
mod copying;
mod gradescope;
mod names;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::copying::{Allowance, children, is_zip, name_of};
pub use self::copying::{LARGEST_ENTRY, MOST_FILES};
pub use self::names::{Origin, Student, System};
use super::command::EntryCommand;
use super::disk::{PrivateFolder, real_path};
use super::entry::Entry;
use crate::model::Error;

/// How many folders or zips may lie round the submissions.
const MOST_WRAPPERS: usize = 4;

pub struct Download {
    /// In the order of their names.
    pub entries: Vec<Entry>,
    /// The files that lie beside the entries, and belong to none.
    pub loose: Vec<String>,
    /// Where the entries' files are, besides the download: the copies, and what it links to.
    pub sources: Vec<PathBuf>,
    _copies: PrivateFolder,
}

/// What one student or group handed in.
#[derive(Default)]
struct Submission {
    name: String,
    origin: Option<Origin>,
    /// Each file or folder, with its path in the entry's folder.
    parts: Vec<(PathBuf, PathBuf)>,
}

impl Download {
    /// `source` is a folder or a zip. The marking's own folder, `out`, may be inside it.
    pub fn read(source: &Path, out: &Path, command: &EntryCommand) -> Result<Self, Error> {
        let problem = |message: String| Error::new(message).within(source.display());
        let copies = PrivateFolder::new()
            .map_err(|error| problem(format!("cannot make a temporary folder: {error}")))?;
        let wanted = command.entry_files();
        let items = top_items(source, &real_path(out), &wanted, copies.path()).map_err(problem)?;
        let mut sources = items.clone();
        sources.retain(|item| item.is_symlink());
        sources.push(copies.path().to_owned());
        let (submissions, loose) = submissions(items).map_err(problem)?;
        if submissions.is_empty() {
            return Err(problem(
                "there is no submission in here; give a download from Moodle, Canvas or \
                Gradescope, or put each submission in a folder or zip of its own"
                    .to_owned(),
            ));
        }
        let mut entries = Vec::new();
        for (place, submission) in submissions.into_iter().enumerate() {
            let folder = copies.path().join(place.to_string());
            let system = submission.origin.as_ref().map(|origin| origin.system);
            let is_canvas = system == Some(System::Canvas);
            let arranged = arrange::entry(&submission.parts, &folder, &wanted, is_canvas);
            entries.push(Entry::new(submission.name, submission.origin, arranged?));
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self {
            entries,
            loose,
            sources,
            _copies: copies,
        })
    }
}

/// The files and folders among which the submissions are, without the zips and folders round them.
fn top_items(
    source: &Path,
    out: &Path,
    wanted: &[PathBuf],
    scratch: &Path,
) -> Result<Vec<PathBuf>, String> {
    let is_named = |item: &PathBuf| {
        names::of_item(&name_of(item), item.is_dir()).is_some()
            || item.ends_with(gradescope::METADATA)
    };
    let visible = |folder: &Path| -> Result<Vec<PathBuf>, String> {
        let items =
            children(folder).map_err(|error| format!("cannot list this folder: {error}"))?;
        // A student who has one name is often enrolled with a full stop for the other.
        let is_hidden = |item: &PathBuf| name_of(item).starts_with('.') && !is_named(item);
        let is_visible = |item: &PathBuf| !is_hidden(item) && !out.starts_with(item);
        Ok(items.into_iter().filter(is_visible).collect())
    };
    let open = |item: &Path, depth: usize| {
        if !item.is_file() {
            return visible(item);
        }
        let folder = scratch.join(format!("download-{depth}"));
        let unpacked = copying::unpack(item, &folder, &mut Allowance::for_download());
        unpacked.map_err(|problem| problem.to_string())?;
        visible(&folder)
    };

    // A lone folder is an entry, unless what is in it shows that it holds the class.
    let holds_program = |item: &PathBuf| is_zip(item) || arrange::holds_program(item, wanted);
    let mut outermost = open(&real_path(source), 0)?;
    let mut items = outermost.clone();
    for depth in 1..=MOST_WRAPPERS {
        match items.as_slice() {
            [only] if !is_named(only) && (only.is_dir() || is_zip(only)) => {
                let Ok(inner) = open(only, depth) else { break };
                let is_entry = wanted
                    .iter()
                    .any(|file| inner.iter().any(|item| item.ends_with(file)));
                let holds_entries =
                    !is_entry && inner.iter().filter(|item| holds_program(item)).count() > 1;
                if inner.iter().any(is_named) || holds_entries {
                    outermost.clone_from(&inner);
                }
                items = inner;
            }
            _ => break,
        }
    }
    Ok(outermost)
}

/// Groups `items` by who handed them in. Also gives the names of those that belong to nobody.
fn submissions(items: Vec<PathBuf>) -> Result<(Vec<Submission>, Vec<String>), String> {
    let (metadata, items): (Vec<_>, Vec<_>) = items
        .into_iter()
        .partition(|item| item.ends_with(gradescope::METADATA));
    let mut from_gradescope = BTreeMap::new();
    if let Some(metadata) = metadata.first() {
        from_gradescope = gradescope::origins(metadata).map_err(|error| error.to_string())?;
    }
    let folders = items.iter().filter(|item| item.is_dir());
    let folders = folders.map(|item| name_of(item)).collect_vec();

    let mut by_key: BTreeMap<String, Submission> = BTreeMap::new();
    let mut loose = Vec::new();
    for item in items {
        let name = name_of(&item);
        let stem = item.file_stem().unwrap_or_default().display().to_string();
        if let Some(named) = names::of_item(&name, item.is_dir()) {
            let submission = by_key.entry(named.key).or_default();
            // Feedback goes back under the name of an uploaded file, not that of typed text.
            if submission.parts.is_empty() {
                submission.name = named.entry;
                submission.origin = Some(named.origin);
            }
            submission.parts.extend(named.path.map(|path| (item, path)));
        } else if item.is_dir() {
            let submission = by_key.entry(name.clone()).or_default();
            submission.origin = from_gradescope.remove(&name);
            submission.name = name;
            submission.parts.push((item, PathBuf::new()));
        } else if is_zip(&item) && !folders.contains(&stem) && !by_key.contains_key(&stem) {
            let submission = by_key.entry(stem.clone()).or_default();
            submission.name = stem;
            submission.parts.push((item, name.into()));
        } else {
            loose.push(name);
        }
    }
    // Gradescope lists a submission with no files, but makes no folder for it.
    let empty = from_gradescope
        .into_iter()
        .map(|(name, origin)| Submission {
            name,
            origin: Some(origin),
            parts: Vec::new(),
        });
    Ok((by_key.into_values().chain(empty).collect(), loose))
}
