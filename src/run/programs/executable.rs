//! Which file the first word of a command starts.

use std::path::{Path, PathBuf, is_separator};
use std::process::Command;

/// A virtual environment on Windows has this interpreter, and no `python3.exe`.
const WINDOWS_PYTHON: &str = "python.exe";

/// The folders of `PATH`.
pub fn search_path() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH");
    path.iter().flat_map(std::env::split_paths).collect()
}

/// The file that a command starting with `name` would run.
pub fn find_executable(name: &str) -> Option<PathBuf> {
    let folders = if name.contains(is_separator) {
        vec![PathBuf::new()]
    } else {
        search_path()
    };
    folders.iter().find_map(|folder| find_in(folder, name))
}

/// The command that starts `name`. On Windows, `python3` starts the active virtual environment's
/// interpreter, as it does elsewhere. The system's own search would pass over that environment.
pub fn command_for(name: &str) -> Command {
    if cfg!(windows)
        && name == "python3"
        && let Some(python) = find_executable(name)
        && python.ends_with(WINDOWS_PYTHON)
    {
        return Command::new(python);
    }
    Command::new(name)
}

fn find_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let with_suffix = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let mut candidates = vec![folder.join(name), folder.join(with_suffix)];
    // Outside a virtual environment, `python.exe` might be Python 2.
    if name == "python3" && folder.with_file_name("pyvenv.cfg").is_file() {
        candidates.push(folder.join(WINDOWS_PYTHON));
    }
    candidates.into_iter().find(|path| path.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python3_is_found_in_a_windows_virtual_environment() {
        let environment = tempfile::tempdir().unwrap();
        let scripts = environment.path().join("Scripts");
        let python = scripts.join("python.exe");
        std::fs::create_dir(&scripts).unwrap();
        std::fs::write(&python, "").unwrap();
        assert_eq!(find_in(&scripts, "python3"), None);

        std::fs::write(environment.path().join("pyvenv.cfg"), "").unwrap();
        assert_eq!(find_in(&scripts, "python3"), Some(python));
        assert_eq!(find_in(&scripts, "java"), None);
    }
}
