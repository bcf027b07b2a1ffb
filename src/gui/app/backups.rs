//! Copies of unsaved work, which are kept beside the settings while the user works.
//!
//! A copy is an ordinary level, lesson or link. Several windows may be open, so each copy takes the
//! first free number, and a window claims its own copies so that no other window recovers them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::Resource;
use itertools::Itertools;
use parking_lot::Mutex;

use crate::model::Error;
use crate::platform::{Claim, settings};

/// For each kind of work. A browser's storage is not listed like a folder, so every name is tried.
const MOST_COPIES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Drawing,
    Lesson,
    /// The last runs in which the user typed or drew something.
    Game,
    /// A [`Work::Game`] that has been recovered, and that the user has been told of.
    RecoveredGame,
}

impl Work {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Drawing | Self::Lesson => "ron",
            Self::Game | Self::RecoveredGame => "txt",
        }
    }
}

impl Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Drawing => "drawing",
            Self::Lesson => "lesson",
            Self::Game => "game",
            Self::RecoveredGame => "recovered-game",
        })
    }
}

/// Its clones share their contents, so that one can outlive the app.
#[derive(Resource, Clone)]
pub struct Backups {
    /// The settings file, if this user has a place for one.
    beside: Option<PathBuf>,
    works: Arc<Mutex<BTreeMap<Work, Backup>>>,
}

#[derive(Default)]
struct Backup {
    /// Serialised in advance, since a failure may be that memory has run out.
    unsaved: Option<String>,
    /// The copy that this window wrote or recovered, and its text.
    copy: Option<(PathBuf, String)>,
    claim: Option<Claim>,
    /// Whether `unsaved` has changed since the last autosave.
    has_changed: bool,
}

impl Backups {
    pub fn beside(settings: Option<PathBuf>) -> Self {
        Self {
            beside: settings,
            works: Arc::default(),
        }
    }

    fn paths(&self, kind: Work) -> impl Iterator<Item = PathBuf> {
        let name = move |number| format!("unsaved-{kind}-{number}.{}", kind.extension());
        let names = (1..=MOST_COPIES).map(name);
        names.filter_map(|name| Some(self.beside.as_ref()?.with_file_name(name)))
    }

    /// Gives the first unclaimed copy of this kind to `open`, and returns its text. The copy stays
    /// until the work is saved or discarded. One that does not open is set aside.
    pub(super) fn recover(
        &self,
        kind: Work,
        open: impl FnOnce(&str, &Path) -> Result<(), Error>,
    ) -> Result<Option<String>, Error> {
        let read = |path: PathBuf| Some((settings::read(&path)?, path));
        let mut unclaimed = self.paths(kind).filter(|path| !Claim::exists(path));
        let Some((text, path)) = unclaimed.find_map(read) else {
            return Ok(None);
        };
        match text.and_then(|text| open(&text, &path).map(|()| text)) {
            Ok(text) => {
                let mut works = self.works.lock();
                works.entry(kind).or_default().set_copy(path, text.clone());
                Ok(Some(text))
            }
            Err(error) => {
                let aside = path.with_extension(format!("damaged.{}", kind.extension()));
                settings::set_aside(&path, &aside)?;
                Err(Error::new(format!(
                    "An unsaved {kind} could not be recovered, and was set aside as {}. {error}",
                    aside.display()
                )))
            }
        }
    }

    /// Notes the work's text, or with `None` that it has been saved or discarded.
    pub(super) fn set_unsaved(&self, kind: Work, text: Option<String>) {
        let mut works = self.works.lock();
        let work = works.entry(kind).or_default();
        if text.is_none() {
            work.remove_copy();
        }
        work.unsaved = text;
        work.has_changed = true;
    }

    /// Deletes every copy, once the user has saved or discarded their work.
    pub(super) fn discard_all(&self) {
        for (_, mut work) in std::mem::take(&mut *self.works.lock()) {
            work.remove_copy();
        }
    }

    /// Each kind of work that has no up-to-date copy, with its text.
    #[cfg(target_arch = "wasm32")]
    pub fn without_copy(&self) -> Vec<(Work, String)> {
        let works = self.works.lock();
        let texts = works.iter().map(|(kind, work)| (*kind, work.to_copy()));
        texts
            .filter_map(|(kind, text)| Some((kind, text?.to_owned())))
            .collect()
    }

    /// Writes a copy of each work that has changed.
    pub(super) fn autosave(&self) {
        for (&kind, work) in &mut *self.works.lock() {
            if std::mem::take(&mut work.has_changed) {
                // `leave_copies` tries again, and reports the error when it matters.
                let _ = self.write_copy(kind, work);
            }
        }
    }

    /// Leaves a copy of all unsaved work for the next window, since this one has failed. Returns a
    /// sentence that says so, if there is any such work.
    pub fn leave_copies(&self) -> Result<Option<String>, Error> {
        let mut works = self.works.lock();
        let mut result = Ok(());
        for (&kind, work) in &mut *works {
            result = result.and(self.write_copy(kind, work));
            work.claim = None;
        }
        result?;
        let is_new =
            |kind: Work, work: &Backup| kind != Work::RecoveredGame && work.unsaved.is_some();
        let kept = works.iter().filter(|(kind, work)| is_new(**kind, work));
        let kinds = kept.map(|(kind, _)| kind).join(" and ");
        let sentence = format!("Your unsaved {kinds} will be back when Mazemind next opens.");
        Ok((!kinds.is_empty()).then_some(sentence))
    }

    fn write_copy(&self, kind: Work, work: &mut Backup) -> Result<(), Error> {
        if let Some(text) = work.to_copy().map(str::to_owned) {
            let free = self.paths(kind).find(|path| settings::read(path).is_none());
            let path = free.ok_or_else(|| Error::new("there is no place to keep it"))?;
            settings::write(&path, &text)?;
            work.remove_copy();
            work.set_copy(path, text);
        }
        Ok(())
    }
}

impl Backup {
    /// The unsaved text, unless the copy has it already.
    fn to_copy(&self) -> Option<&str> {
        let copied = self.copy.as_ref().map(|(_, text)| text.as_str());
        self.unsaved.as_deref().filter(|text| Some(*text) != copied)
    }

    fn set_copy(&mut self, path: PathBuf, text: String) {
        self.claim = Some(Claim::new(&path));
        self.copy = Some((path, text));
    }

    /// Where claims do not work, another window may have replaced the copy with its own.
    fn remove_copy(&mut self) {
        self.claim = None;
        if let Some((path, text)) = self.copy.take()
            && settings::read(&path) == Some(Ok(text))
        {
            // At worst the work is recovered once more.
            let _ = settings::remove(&path);
        }
    }
}
