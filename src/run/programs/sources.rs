//! The files that a program is made of.
//!
//! No language's import rules are followed. A file counts if the command names it or its folder, or
//! if it lies beside a file of code that mentions its name, as `import helper` mentions `helper.py`.
//! Installed libraries do not count.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};

use indexmap::IndexSet;

use super::executable::find_executable;
use super::named_agent::command_of;
use super::words::split;
use crate::model::files::{self, MIB};
use crate::run::Run;

const CODE_EXTENSIONS: &str = "bash bat c cc cjs class clj cmd cpp cs dart dll dylib erl ex exe \
    exs fs go h hpp hs jar java jl js kt kts lisp lua m mjs ml nim php pl pm ps1 py pyd pyz r rb \
    rkt rs scala scm sh so swift ts wasm zig";
/// These build and start the project in the current folder, and need name none of its files.
const BUILD_TOOLS: [&str; 9] = [
    "cabal", "cargo", "dotnet", "go", "gradle", "make", "mvn", "npm", "stack",
];
/// What those tools make or download, at the top of a project.
const BUILD_FOLDERS: [&str; 6] = ["bin", "build", "dist", "node_modules", "obj", "target"];
/// The files that are loaded when their folder is imported.
const PACKAGE_STEMS: [&str; 3] = ["__init__", "__main__", "index"];
/// Bounds the search from a program that lies in a huge tree, such as a home folder.
const MOST_FOLDERS: usize = 200;

#[derive(Default)]
pub struct Sources {
    /// Its executable, scripts and modules, in an order that depends only on names and contents.
    pub code: IndexSet<PathBuf>,
    /// Other files that its command or its code names, and the folders that its command names. It
    /// may read them, or write them.
    pub data: IndexSet<PathBuf>,
    /// The files that the command itself names.
    named: Vec<PathBuf>,
    /// Where modules are looked for, and the names that have been mentioned.
    folders: IndexSet<PathBuf>,
    mentions: BTreeSet<String>,
}

impl Sources {
    /// The files of the agent called `agent`. An agent that is no program has none.
    pub fn of(agent: &str) -> Self {
        let mut sources = Self::default();
        let Some(words) = command_of(agent).and_then(split) else {
            return sources;
        };
        // A page has no files, and `split_paths` panics there.
        if cfg!(target_arch = "wasm32") {
            return sources;
        }
        let executable = find_executable(&words[0]);
        let is_on_path = !words[0].contains(is_separator);
        if let Some(executable) = executable.as_deref().filter(|_| !is_on_path) {
            sources.add_code(executable);
        }
        sources.add_folder(Path::new("."));
        for variable in ["PYTHONPATH", "CLASSPATH"] {
            for entry in std::env::split_paths(&std::env::var_os(variable).unwrap_or_default()) {
                sources.add_named(&entry);
            }
        }
        for word in &words[1..] {
            sources.add_argument(word);
        }
        sources.follow_mentions(BUILD_TOOLS.contains(&words[0].as_str()));
        // An interpreter is no part of its script, and differs between the machines of one sweep.
        if let Some(executable) = executable {
            if sources.code.is_empty() {
                sources.add_code(&executable);
            }
            sources.named.push(executable);
        }
        sources
    }

    /// The files that no output may replace.
    pub fn inputs(self) -> impl Iterator<Item = PathBuf> {
        self.code.into_iter().chain(self.named)
    }

    /// An argument may be a path, or hold paths, as `--model=a.bin`, `a.jar:b.jar` and the
    /// argument of `sh -c` do.
    fn add_argument(&mut self, word: &str) {
        self.add_mentions(word);
        self.add_named(Path::new(word));
        self.add_contents(Path::new(word));
        let is_break = |letter: char| letter.is_whitespace() || "=,;&|<>@'\"".contains(letter);
        for path in word.split(is_break).flat_map(std::env::split_paths) {
            self.add_named(&path);
            self.add_contents(&path);
        }
    }

    /// A folder on the command line may be a project to run, or hold a model to load.
    fn add_contents(&mut self, folder: &Path) {
        if !folder.is_dir() {
            return;
        }
        for file in files_in(folder).filter(|file| is_code(file)) {
            self.add_code(&file);
        }
        if !files::is_same_file(folder, Path::new(".")) {
            self.data.insert(plain(folder));
        }
    }

    fn add_named(&mut self, path: &Path) {
        if path.is_dir() {
            self.add_folder(path);
        } else if path.is_file() {
            self.named.push(path.to_owned());
            if is_code(path) {
                self.add_code(path);
            } else {
                self.data.insert(plain(path));
            }
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        if let Ok(whole) = folder.canonicalize()
            && self.folders.len() < MOST_FOLDERS
        {
            self.folders.insert(whole);
        }
    }

    fn add_code(&mut self, path: &Path) {
        if !self.code.insert(plain(path)) {
            return;
        }
        let bytes = files::head(path, MIB);
        // Binaries are skipped, since their bytes match names by accident. A Java class file is
        // not, since it lists the classes that it uses.
        if !bytes.contains(&0) || path.extension().is_some_and(|ending| ending == "class") {
            let text = String::from_utf8_lossy(&bytes);
            self.add_mentions(&text);
            // A path such as `../lib` leads to the folder above.
            let folders = if text.contains("../") { 2 } else { 1 };
            let whole = path.canonicalize().unwrap_or_default();
            for folder in whole.ancestors().skip(1).take(folders) {
                self.add_folder(folder);
            }
        }
    }

    fn add_mentions(&mut self, text: &str) {
        let is_break = |letter: char| !letter.is_alphanumeric() && !"_-.".contains(letter);
        for name in text.split(is_break) {
            self.mentions.insert(name.to_owned());
            self.mentions.extend(name.split('.').map(str::to_owned));
        }
    }

    /// Adds what has been mentioned, and what that mentions, until there is no more. For a
    /// `whole_project` all code counts, mentioned or not.
    fn follow_mentions(&mut self, whole_project: bool) {
        let here = Path::new(".").canonicalize().unwrap_or_default();
        loop {
            let known = (self.code.len(), self.folders.len());
            for folder in self.folders.clone() {
                for name in files::names_in(&folder) {
                    let path = folder.join(&name);
                    let stem = name.split(['.', '$']).next().unwrap_or_default();
                    let is_wanted = self.mentions.contains(stem)
                        || (folder != here && PACKAGE_STEMS.contains(&stem))
                        || whole_project;
                    let is_built =
                        whole_project && folder == here && BUILD_FOLDERS.contains(&&*name);
                    let is_named = self.mentions.contains(&name);
                    if stem.is_empty() || is_built || !(is_wanted || is_named) {
                        continue;
                    }
                    if path.is_dir() {
                        self.add_folder(&path);
                    } else if path.is_file() && is_code(&path) {
                        self.add_code(&path);
                    } else if path.is_file() && is_named {
                        self.data.insert(plain(&path));
                    }
                }
            }
            if known == (self.code.len(), self.folders.len()) {
                return;
            }
        }
    }
}

/// The files that are directly in `folder`, by name.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = files::names_in(folder)
        .into_iter()
        .map(|name| folder.join(name));
    paths.filter(|path| path.is_file())
}

/// A canonical path for each file: relative to the current folder if it lies inside that.
fn plain(path: &Path) -> PathBuf {
    let folder = std::path::absolute(path).ok();
    let folder = folder.and_then(|whole| whole.parent()?.canonicalize().ok());
    let whole = match (folder, path.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => return path.to_owned(),
    };
    let here = Path::new(".").canonicalize().unwrap_or_default();
    whole.strip_prefix(here).unwrap_or(&whole).to_owned()
}

fn is_code(path: &Path) -> bool {
    match path.extension() {
        Some(ending) => CODE_EXTENSIONS
            .split_whitespace()
            .any(|known| ending.eq_ignore_ascii_case(known)),
        None => files::head(path, 2) == b"#!",
    }
}

/// The files that `runs` were played from: their levels, and the programs that had a seat.
pub fn inputs_of(runs: &[Run]) -> Vec<PathBuf> {
    let mut inputs = Vec::new();
    for run in runs {
        inputs.extend(run.setup().level.file.clone());
        for (.., player) in run.seatings() {
            inputs.extend(Sources::of(&player.name).inputs());
        }
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_followed_through_a_shell_and_into_the_folder_above() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("bot/start.sh", "exec node player.js"),
            (
                "bot/player.js",
                "require('../shared/rules'); load('weights.json')",
            ),
            ("bot/weights.json", "[]"),
            ("bot/charts.js", ""),
            ("shared/rules.js", ""),
        ] {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let script = folder.path().join("bot/start.sh");
        let sources = Sources::of(&format!("exec:sh '{}'", script.display()));
        let names = |paths: &IndexSet<PathBuf>| {
            Vec::from_iter(
                paths
                    .iter()
                    .map(|path| path.file_name().unwrap().to_owned()),
            )
        };
        assert_eq!(names(&sources.code), ["start.sh", "player.js", "rules.js"]);
        assert_eq!(names(&sources.data), ["weights.json"]);
    }
}
