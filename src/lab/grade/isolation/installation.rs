//! The interpreters and libraries that the marker's command would use, wherever they are installed.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;
use std::{env, fs, io};

use itertools::Itertools;
use walkdir::WalkDir;

use super::readable::{Private, Readable};
use crate::lab::grade::command::{EntryCommand, find_program};
use crate::lab::grade::disk::{is_executable, real_path};
use crate::model::Error;
use crate::model::files::names_in;
use crate::run::programs::search_path;

/// A script in an entry may start one of these without the command naming it.
const USUAL_INTERPRETERS: [&str; 3] = ["python3", "java", "node"];
/// Variables that list folders of libraries.
const LIBRARY_VARIABLES: [&str; 5] = [
    "PYTHONPATH",
    "CLASSPATH",
    "NODE_PATH",
    "PERL5LIB",
    "LD_LIBRARY_PATH",
];
/// The only other variables of the marker's that a confined entry gets.
const SETTING_VARIABLES: [&str; 12] = [
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "JAVA_HOME",
    "VIRTUAL_ENV",
    "PYTHONHOME",
    "PYTHONIOENCODING",
    "PYTHONNOUSERSITE",
    "PYTHONUNBUFFERED",
    "PYTHONUTF8",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
];
/// What a program needs of the folder that it is installed in, where that holds other things too.
const LIBRARY_PARTS: [&str; 3] = ["lib", "lib64", "pyvenv.cfg"];
/// Python finds its libraries through virtual environments, version managers, `.pth` files and the
/// import hooks of `pip install -e`, so it is asked where they are.
const PYTHON_QUESTION: &str = "import os, site, sys
paths = [sys.executable, site.getuserbase(), sys.prefix, sys.base_prefix] + sys.path
for name, module in list(sys.modules.items()):
    if name.startswith('__editable__'):
        paths += [path + ending for path in getattr(module, 'MAPPING', {}).values() for ending in ('', '.py')]
sys.stdout.buffer.write('\\0'.join(paths).encode())";
/// How deep the fingerprint looks into installed libraries. An installation changes the top levels,
/// and the rest may be huge.
const INSTALLED_DEPTH: usize = 2;
/// It changes with the system's shared libraries.
const LINKER_CACHE: &str = "/etc/ld.so.cache";

pub struct Installation {
    /// The files and folders that the command needs, besides the system's.
    pub needed: Readable,
    pub variables: Vec<(&'static str, OsString)>,
    /// A checksum that changes when a program or a library is installed, removed or edited.
    pub fingerprint: u32,
    search_path: Vec<PathBuf>,
}

/// An installation while it is being found.
struct Finder<'a> {
    found: Installation,
    /// The paths that the fingerprint covers, each with how many levels of it.
    watched: Vec<(PathBuf, usize)>,
    private: &'a Private,
}

impl Installation {
    /// `readable` are further files and folders that the marker names.
    pub fn find(
        command: &EntryCommand,
        readable: &[PathBuf],
        private: &Private,
    ) -> Result<Self, Error> {
        let passed = LIBRARY_VARIABLES.into_iter().chain(SETTING_VARIABLES);
        let mut finder = Finder {
            found: Self {
                needed: Readable::default(),
                variables: passed
                    .filter_map(|name| Some((name, env::var_os(name)?)))
                    .collect(),
                fingerprint: 0,
                search_path: search_path(),
            },
            watched: Vec::new(),
            private,
        };
        for name in command.names().chain(USUAL_INTERPRETERS).unique() {
            let path = find_program(name).unwrap_or_else(|| name.into());
            match path.metadata() {
                Ok(_) if path.is_relative() => {}
                Ok(file) if file.is_file() && is_executable(&file) => finder.add_program(&path),
                Ok(_) => finder.add_library(&path, usize::MAX),
                Err(_) => {}
            }
        }
        for path in LIBRARY_VARIABLES.into_iter().flat_map(absolute_paths_in) {
            // Java writes `folder/*` for all the jars in a folder.
            let folder = path.parent().filter(|_| path.ends_with("*"));
            finder.add_library(folder.unwrap_or(&path), usize::MAX);
        }
        for path in readable {
            if !path.exists() || private.is_secret(&real_path(path)) {
                let message = "`--allow-read` needs a file or folder that exists, and that is not \
                               the study, a level, the submissions or the marks";
                return Err(Error::new(message).within(path.display()));
            }
            finder.add_whole(path, usize::MAX);
        }
        finder.found.fingerprint = finder.fingerprint();
        Ok(finder.found)
    }

    /// The value of `PATH`, with those folders that `is_usable`.
    pub fn path(&self, is_usable: impl Fn(&Path) -> bool) -> io::Result<OsString> {
        let folders = self.search_path.iter().filter(|folder| is_usable(folder));
        env::join_paths(folders).map_err(io::Error::other)
    }
}

impl Finder<'_> {
    fn add_whole(&mut self, path: &Path, depth: usize) {
        self.found.needed.whole.push(path.to_owned());
        self.watched.push((real_path(path), depth));
    }

    /// A folder of the marker's own files may also hold an earlier marking or download, so only its
    /// modules and packages are added.
    fn add_library(&mut self, path: &Path, depth: usize) {
        if !path.is_dir() || !self.private.is_mixed(&real_path(path)) {
            return self.add_whole(path, depth);
        }
        self.found.needed.listed.push(path.to_owned());
        let has_code = |folder: &Path| names_in(folder).iter().any(|name| is_code(name.as_ref()));
        for name in names_in(path) {
            let part = path.join(&name);
            if !name.starts_with('.') && (is_code(&part) || has_code(&part)) {
                self.add_library(&part, depth);
            }
        }
    }

    fn add_program(&mut self, program: &Path) {
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        let is_python = name.starts_with("python") || name.starts_with("pypy");
        let real = is_python.then(|| self.add_python(program)).flatten();
        let real = real.as_deref().unwrap_or(program);
        self.add_library(real, 0);
        for location in [real.to_owned(), real_path(real)] {
            if let Some(bin) = location.parent().filter(|folder| folder.ends_with("bin")) {
                self.add_prefix(bin.parent().unwrap_or(bin));
            }
        }
    }

    /// Adds the folder that a program is installed in. One with no libraries is a folder of the
    /// marker's that happens to have a `bin`.
    fn add_prefix(&mut self, prefix: &Path) {
        let parts = LIBRARY_PARTS.map(|part| prefix.join(part));
        let whole = &mut self.found.needed.whole;
        if self.private.is_mixed(&real_path(prefix)) {
            whole.extend(parts);
        } else if parts.iter().any(|part| part.exists()) {
            whole.push(prefix.to_owned());
        }
    }

    /// Gives the real interpreter, which `program` may be only a script that chooses.
    fn add_python(&mut self, program: &Path) -> Option<PathBuf> {
        // In an entry, a relative part of `PYTHONPATH` means the entry's folder and not ours.
        let libraries = env::join_paths(absolute_paths_in("PYTHONPATH")).ok()?;
        let mut question = Command::new(program);
        question
            .args(["-c", PYTHON_QUESTION])
            .env("PYTHONPATH", libraries);
        let answer = question.stdin(Stdio::null()).output().ok()?.stdout;
        let answer = String::from_utf8(answer).ok()?;
        let paths = answer.split('\0').map(Path::new).collect_vec();
        let &[
            interpreter,
            user_base,
            prefix,
            base_prefix,
            ref modules @ ..,
        ] = paths.as_slice()
        else {
            return None;
        };

        self.found
            .variables
            .push(("PYTHONUSERBASE", user_base.into()));
        let prefixes = [prefix, base_prefix];
        for prefix in prefixes {
            self.add_prefix(prefix);
        }
        for folder in modules.iter().filter(|folder| folder.is_absolute()) {
            let mut roots = prefixes.into_iter().chain([user_base]);
            let is_installed = roots.any(|root| folder.starts_with(root));
            self.add_library(
                folder,
                if is_installed {
                    INSTALLED_DEPTH
                } else {
                    usize::MAX
                },
            );
        }
        // A version manager chooses by the working folder, which for an entry is elsewhere.
        let search_path = &mut self.found.search_path;
        if interpreter.parent() != program.parent()
            && let Some(place) = search_path
                .iter()
                .position(|bin| Some(&**bin) == program.parent())
        {
            search_path.insert(place, interpreter.parent()?.to_owned());
        }
        Some(interpreter.to_owned())
    }

    fn fingerprint(&self) -> u32 {
        let mut crc = crc32fast::Hasher::new();
        crc.update(&fs::read(LINKER_CACHE).unwrap_or_default());
        for (name, value) in &self.found.variables {
            crc.update(name.as_bytes());
            crc.update(value.as_encoded_bytes());
        }
        for (root, depth) in self.watched.iter().unique() {
            // Notes and logs come and go in the marker's own folder, if `--allow-read` names it.
            let is_code_only = root.is_dir() && self.private.is_mixed(root);
            let items = WalkDir::new(root)
                .max_depth(*depth)
                .sort_by_file_name()
                .into_iter();
            let items = items.filter_entry(|item| {
                item.file_name() != "__pycache__" && !self.private.is_secret(item.path())
            });
            for item in items
                .flatten()
                .filter(|item| !is_code_only || is_code(item.path()))
            {
                let Some(file) = item.path().metadata().ok().filter(fs::Metadata::is_file) else {
                    continue;
                };
                let modified = file
                    .modified()
                    .unwrap_or(UNIX_EPOCH)
                    .duration_since(UNIX_EPOCH);
                crc.update(item.path().as_os_str().as_encoded_bytes());
                crc.update(&file.len().to_le_bytes());
                crc.update(&modified.unwrap_or_default().as_nanos().to_le_bytes());
            }
        }
        crc.finalize()
    }
}

fn absolute_paths_in(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).unwrap_or_default();
    env::split_paths(&value)
        .filter(|path| path.is_absolute())
        .collect()
}

fn is_code(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str);
    matches!(extension, Some("py" | "so" | "jar" | "class" | "js" | "pm"))
}
