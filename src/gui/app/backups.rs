//! Copies of unsaved work, which are written beside the settings when the window fails.
//!
//! A copy is an ordinary level or lesson file. Several windows may fail together, so each copy
//! takes the first free number, and a window deletes a copy only if its text is unchanged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::Resource;
use parking_lot::Mutex;

use crate::model::Error;
use crate::platform::settings;

/// For each kind of work. A browser's storage is not listed like a folder, so every name is tried.
const MOST_COPIES: usize = 100;

/// Its clones share their contents, so that one can outlive the app.
#[derive(Resource, Clone)]
pub struct Backups {
    /// The settings file, if this user has a place for one.
    beside: Option<PathBuf>,
    /// By the kind of work: `drawing` or `lesson`.
    works: Arc<Mutex<BTreeMap<&'static str, Backup>>>,
}

#[derive(Default)]
struct Backup {
    /// Serialised in advance, since the failure may be that memory has run out.
    unsaved: Option<String>,
    /// The copy that this window wrote or recovered, and its text.
    copy: Option<(PathBuf, String)>,
}

impl Backups {
    pub fn beside(settings: Option<PathBuf>) -> Self {
        Self {
            beside: settings,
            works: Arc::default(),
        }
    }

    fn paths(&self, kind: &str) -> impl Iterator<Item = PathBuf> {
        let names = (1..=MOST_COPIES).map(move |number| format!("unsaved-{kind}-{number}.ron"));
        names.filter_map(|name| Some(self.beside.as_ref()?.with_file_name(name)))
    }

    /// Gives the first copy of this kind to `open`, and says whether there was one. The copy stays
    /// until the work is saved or discarded. One that does not open is set aside.
    pub(super) fn recover(
        &self,
        kind: &'static str,
        open: impl FnOnce(&str, &Path) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let read = |path: PathBuf| Some((settings::read(&path)?, path));
        let Some((text, path)) = self.paths(kind).find_map(read) else {
            return Ok(false);
        };
        match text.and_then(|text| open(&text, &path).map(|()| text)) {
            Ok(text) => self.works.lock().entry(kind).or_default().copy = Some((path, text)),
            Err(error) => {
                let aside = path.with_extension("damaged.ron");
                settings::set_aside(&path, &aside)?;
                return Err(Error::new(format!(
                    "An unsaved {kind} could not be recovered, and was set aside as {}. {error}",
                    aside.display()
                )));
            }
        }
        Ok(true)
    }

    /// Notes the work's text, or with `None` that it has been saved or discarded.
    pub(super) fn set_unsaved(&self, kind: &'static str, text: Option<String>) {
        let mut works = self.works.lock();
        let work = works.entry(kind).or_default();
        if text.is_none() {
            work.remove_copy();
        }
        work.unsaved = text;
    }

    /// Deletes every copy, once the user has saved or discarded their work.
    pub(super) fn discard_all(&self) {
        for (_, mut work) in std::mem::take(&mut *self.works.lock()) {
            work.remove_copy();
        }
    }

    /// Each kind of work that has no up-to-date copy, with its text.
    #[cfg(target_arch = "wasm32")]
    pub fn without_copy(&self) -> Vec<(&'static str, String)> {
        let works = self.works.lock();
        let texts = works.iter().map(|(kind, work)| (*kind, work.to_copy()));
        texts
            .filter_map(|(kind, text)| Some((kind, text?.to_owned())))
            .collect()
    }

    /// Writes a copy of all unsaved work, and returns a sentence that says so, if there is any.
    pub fn write_copies(&self) -> Result<Option<String>, Error> {
        let mut kept = Vec::new();
        for (kind, work) in &mut *self.works.lock() {
            if let Some(text) = work.to_copy().map(str::to_owned) {
                let free = self.paths(kind).find(|path| settings::read(path).is_none());
                let path = free.ok_or_else(|| Error::new("there is no place to keep it"))?;
                settings::write(&path, &text)?;
                work.remove_copy();
                work.copy = Some((path, text));
            }
            kept.extend(work.unsaved.as_ref().map(|_| *kind));
        }
        let kinds = kept.join(" and ");
        let sentence = format!("Your unsaved {kinds} will be back when Mazemind next opens.");
        Ok((!kept.is_empty()).then_some(sentence))
    }
}

impl Backup {
    /// The unsaved text, unless the copy has it already.
    fn to_copy(&self) -> Option<&str> {
        let copied = self.copy.as_ref().map(|(_, text)| text.as_str());
        self.unsaved.as_deref().filter(|text| Some(*text) != copied)
    }

    fn remove_copy(&mut self) {
        if let Some((path, text)) = self.copy.take()
            && settings::read(&path) == Some(Ok(text))
        {
            // At worst the work is recovered once more.
            let _ = settings::remove(&path);
        }
    }
}
