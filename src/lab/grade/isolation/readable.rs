//! Which files a confined entry may read.
//!
//! The sandbox can allow a folder but cannot forbid a part of it. So a folder that holds something
//! private is allowed piece by piece.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use crate::lab::grade::disk::{is_public, real_path};

/// The system's programs and libraries, and what they read to learn about the machine.
const SYSTEM: [&str; 21] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    SETTINGS,
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/cgroups",
    "/proc/filesystems",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];
/// Root owns the secrets in here, such as passwords, so only what any user may read is allowed.
const SETTINGS: &str = "/etc";

/// What is the marker's own.
pub struct Private {
    /// The study, its levels and key, the submissions and the marks. None can ever be read.
    secrets: Vec<PathBuf>,
    /// The marker's home, working folder and the like. An installation inside one can be read.
    folders: Vec<PathBuf>,
    home: Option<PathBuf>,
}

#[derive(Clone, Default)]
pub struct Readable {
    /// Files, and folders with all that is in them.
    pub whole: Vec<PathBuf>,
    /// Folders that may only be listed, as Python does to import from one.
    pub listed: Vec<PathBuf>,
}

impl Private {
    pub fn new(secrets: impl IntoIterator<Item = PathBuf>) -> Self {
        let secrets = secrets
            .into_iter()
            .map(|path| real_path(&path))
            .collect_vec();
        let home = std::env::home_dir().map(|home| real_path(&home));
        let mut folders = vec![real_path(Path::new(".")), real_path(&std::env::temp_dir())];
        folders.extend(home.clone());
        folders.extend(
            secrets
                .iter()
                .filter_map(|path| Some(path.parent()?.to_owned())),
        );
        Self {
            secrets,
            folders,
            home,
        }
    }

    /// The folders that feedback must not name.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(PathBuf::as_path)
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.secrets.iter().chain(&self.folders)
    }

    pub fn is_secret(&self, path: &Path) -> bool {
        self.secrets.iter().any(|secret| path.starts_with(secret))
    }

    /// Whether `folder` holds the marker's own files, and not just an installed program. A hidden
    /// folder in the home, such as `.local` or `.cargo`, may hold passwords too.
    pub fn is_mixed(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        let is_settings = folder.parent() == self.home.as_deref() && name.starts_with(b".");
        is_settings || self.paths().any(|path| path.starts_with(folder))
    }

    /// The system's files and those that are `installed`, less all that is private.
    pub fn readable(&self, installed: &Readable) -> Readable {
        let settings = WalkDir::new(SETTINGS).into_iter().flatten();
        let mut excluded = settings
            .filter(|item| !item.metadata().is_ok_and(|metadata| is_public(&metadata)))
            .map(walkdir::DirEntry::into_path)
            .collect_vec();
        excluded.extend(self.paths().cloned());

        let roots = SYSTEM
            .iter()
            .map(Path::new)
            .chain(installed.whole.iter().map(PathBuf::as_path));
        let mut readable = Readable {
            whole: Vec::new(),
            listed: installed.listed.clone(),
        };
        for root in roots.filter_map(|root| root.canonicalize().ok()).unique() {
            if !self.is_secret(&root) && Some(&root) != self.home.as_ref() {
                readable.add(root, &excluded);
            }
        }
        readable
    }
}

impl Readable {
    fn add(&mut self, path: PathBuf, excluded: &[PathBuf]) {
        if !excluded
            .iter()
            .any(|other| *other != path && other.starts_with(&path))
        {
            self.whole.push(path);
            return;
        }
        for item in fs::read_dir(&path).into_iter().flatten().flatten() {
            // A link can be read if its target can, so it needs no rule.
            if !item.path().is_symlink() && !excluded.contains(&item.path()) {
                self.add(item.path(), excluded);
            }
        }
        self.listed.push(path);
    }
}
