//! Finding the program in what a student handed in: in a zip, in a nested folder, or under a name
//! that a browser or Canvas has changed. Where there are two candidates, none is guessed.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::copying::{self, Allowance, MOST_FILES, Problem, children, is_zip, name_of};
use crate::lab::grade::disk::make_executable;
use crate::lab::grade::entry::Contents;
use crate::model::Error;

/// How many zips deep the program is looked for.
const MOST_NESTED_ZIPS: usize = 3;
const MOST_NAMES_LISTED: usize = 6;
const COMPILED_EXTENSIONS: [&str; 8] = ["c", "cc", "cpp", "cs", "go", "java", "kt", "scala"];

/// Copies `parts` into the new `folder`, and finds the one of the `wanted` files that it has.
pub fn entry(
    parts: &[(PathBuf, PathBuf)],
    folder: &Path,
    wanted: &[PathBuf],
    is_from_canvas: bool,
) -> Result<Contents, Error> {
    let mut contents = Contents {
        folder: folder.to_owned(),
        ..Contents::default()
    };
    let mut arrange = || {
        let mut allowance = Allowance::for_entry();
        fs::create_dir(folder)?;
        for (part, path) in parts {
            copying::copy(part, &folder.join(path), &mut allowance)?;
        }
        if is_from_canvas {
            contents.restored_names = restore_names(folder, wanted)?;
        }
        find_program(&mut contents, wanted, &mut allowance)
    };
    match arrange() {
        Ok(()) => {}
        Err(Problem::Content(problem)) => contents.problem = Some(problem),
        Err(problem @ Problem::Machine(_)) => return Err(Error::new(problem.to_string())),
    }
    Ok(contents)
}

/// Canvas renames a resubmitted `helper.py` to `helper-1.py`, which nothing would then import. It
/// is kept under both names, since the student may have chosen the longer one. A compiled
/// language's file is moved instead, since `javac *.java` would compile both. Gives the new names.
fn restore_names(folder: &Path, wanted: &[PathBuf]) -> Result<Vec<String>, Problem> {
    let renamed = children(folder)?.into_iter().filter_map(|file| {
        let (stem, number) = file.file_stem()?.to_str()?.rsplit_once('-')?;
        let original = file
            .with_file_name(stem)
            .with_added_extension(file.extension()?);
        let is_wanted = wanted.iter().any(|wanted| file.ends_with(wanted));
        let is_renamed = number.parse::<u16>().is_ok() && !is_zip(&file) && !original.exists();
        (is_renamed && !is_wanted).then_some((original, file))
    });
    let mut restored = Vec::new();
    for (original, files) in renamed.into_group_map().into_iter().sorted() {
        let [file] = files.as_slice() else { continue };
        let extension = file.extension().unwrap_or_default();
        if COMPILED_EXTENSIONS.iter().any(|known| extension == *known) {
            fs::rename(file, &original)?;
        } else {
            fs::copy(file, &original)?;
        }
        restored.push(name_of(&original));
    }
    Ok(restored)
}

/// Whether `folder` has one of the `wanted` files, at any depth.
pub fn holds_program(folder: &Path, wanted: &[PathBuf]) -> bool {
    !best_candidates(folder, wanted).is_empty()
}

/// A file that may be the one that the command names.
struct Candidate<'a> {
    /// From the top of what was handed in.
    path: PathBuf,
    /// The folder in which the command would find it.
    root: PathBuf,
    /// The name that the command expects, if the file has another.
    rename_to: Option<&'a Path>,
}

fn find_program(
    contents: &mut Contents,
    wanted: &[PathBuf],
    allowance: &mut Allowance,
) -> Result<(), Problem> {
    let top = contents.folder.clone();
    for _ in 0..MOST_NESTED_ZIPS {
        // A zip beside the program may be its data, and stays as it is.
        if holds_program(&top, wanted) {
            break;
        }
        let zips = paths_in(&top).into_iter().map(|path| top.join(path));
        for zip in zips.filter(|path| is_zip(path) && !path.is_symlink()) {
            let unpacked = zip.with_added_extension("unpacking");
            copying::unpack(&zip, &unpacked, allowance)?;
            fs::remove_file(&zip)?;
            fs::rename(unpacked, zip)?;
        }
    }

    match best_candidates(&top, wanted).as_slice() {
        [] => {
            // The command may build its program, as `make && ./agent` does.
            while let [only] = children(&contents.folder)?.as_slice()
                && only.symlink_metadata()?.is_dir()
            {
                contents.folder.clone_from(only);
            }
            let paths = paths_in(&top);
            let files = paths.iter().filter(|path| top.join(path).is_file());
            contents.other_files = Some(listed(files));
        }
        [found] => {
            contents.folder = top.join(&found.root);
            if let Some(name) = found.rename_to {
                fs::rename(top.join(&found.path), contents.folder.join(name))?;
            }
            if found.rename_to.is_some() || found.root.file_name().is_some() {
                contents.program_found_at = Some(found.path.display().to_string());
            }
            // A download keeps no file's permissions.
            if let Some(program) = wanted.first().map(|file| contents.folder.join(file))
                && program
                    .extension()
                    .is_none_or(|extension| extension == "sh")
                && program.symlink_metadata().is_ok_and(|file| file.is_file())
            {
                make_executable(&program)?;
            }
        }
        several => {
            let names = listed(several.iter().map(|candidate| &candidate.path));
            return Err(Problem::Content(format!(
                "any of these could be its program: {names}"
            )));
        }
    }
    Ok(())
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    walk.into_iter()
        .flatten()
        .take(MOST_FILES)
        .filter_map(|item| Some(item.path().strip_prefix(folder).ok()?.to_owned()))
        .collect()
}

/// The candidates nearest to the top. Among those, the right name comes before a changed one.
fn best_candidates<'a>(top: &Path, wanted: &'a [PathBuf]) -> Vec<Candidate<'a>> {
    let paths = paths_in(top);
    let candidates = wanted.iter().flat_map(|wanted| {
        let mut found = Vec::from_iter(paths.iter().filter_map(|path| candidate(path, wanted)));
        // `java Agent` means `Agent/Agent.class` and not its folder, but Python can run a folder.
        let can_run = |found: &Candidate<'_>| {
            let path = top.join(&found.path);
            !path.is_dir() || path.join("__main__.py").exists()
        };
        if found.iter().any(can_run) {
            found.retain(can_run);
        }
        found
    });
    let best =
        candidates.min_set_by_key(|found| (found.root.iter().count(), found.rename_to.is_some()));
    let place = |found: &Candidate<'_>| {
        let renamed = found.rename_to.map(|_| found.path.clone());
        (found.root.clone(), renamed)
    };
    best.into_iter().unique_by(place).collect()
}

fn candidate<'a>(path: &Path, wanted: &'a Path) -> Option<Candidate<'a>> {
    let under = |ending: &Path, rename_to| {
        let root = path.ancestors().nth(ending.iter().count());
        Candidate {
            path: path.to_owned(),
            root: root.unwrap_or(path).to_owned(),
            rename_to,
        }
    };
    // `java game.Agent` and `python3 -m game.agent` name a file without its extension.
    let module = PathBuf::from(wanted.to_string_lossy().replace('.', "/"));
    let is_code = ["py", "class", "java"]
        .iter()
        .any(|code| path.extension().is_some_and(|own| own == *code));
    if path.ends_with(wanted) {
        Some(under(wanted, None))
    } else if is_code && path.with_extension("").ends_with(&module) {
        Some(under(&module, None))
    } else {
        let is_renamed = path.with_file_name("").ends_with(wanted.with_file_name(""))
            && wanted.extension().is_some()
            && plain_name(path)? == wanted.file_name()?.to_str()?.to_lowercase();
        is_renamed.then(|| under(wanted, Some(wanted)))
    }
}

/// A file's name in lower case, without what is added to a second copy or by a text editor, as in
/// `Agent (1).py`, `agent-2.py`, `agent copy.py` and `agent.py.txt`.
fn plain_name(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    let (stem, extension) = name.rsplit_once('.')?;
    let unnumbered = stem
        .trim_end_matches(')')
        .trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stem = unnumbered
        .strip_suffix(['(', '-', ' '])
        .unwrap_or(stem)
        .trim_end();
    let stem = stem.trim_end_matches(" - copy").trim_end_matches(" copy");
    Some(format!("{stem}.{extension}"))
}

fn listed<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> String {
    let mut names = paths
        .map(|path| format!("`{}`", path.display()))
        .collect_vec();
    if names.len() > MOST_NAMES_LISTED {
        names.truncate(MOST_NAMES_LISTED);
        names.push("and more".to_owned());
    }
    names.join(", ")
}
