//! A scratch folder in which to run the program as a user would.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value as Json;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_mazemind");

/// A path in the repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Polls until `is_done`, and fails with `what` if that takes unreasonably long.
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !is_done() {
        assert!(
            started.elapsed().as_secs() < 120,
            "gave up waiting until {what}"
        );
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, run here with no display and with settings of its own.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(shell_words::split(arguments).unwrap())
            .current_dir(self.0.path());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_CONFIG_HOME", self.path("config"));
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.program(PROGRAM, arguments)
    }

    /// Standard output and standard error of a command that must succeed.
    pub fn both(&self, arguments: &str) -> (String, String) {
        succeeded(&mut self.command(arguments))
    }

    pub fn run(&self, arguments: &str) -> String {
        self.both(arguments).0
    }

    pub fn json(&self, arguments: &str) -> Json {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// Asserts that the command fails, without a panic, and says `expected`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, expected: &str) {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&stderr);
        assert!(
            matches!(status.code(), Some(1 | 2)) && !said.contains("panicked"),
            "{arguments}: {status}: {said}"
        );
        assert!(said.contains(expected), "{arguments}: {said}");
    }
}

pub fn succeeded(command: &mut Command) -> (String, String) {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let out = text(output.stdout);
    let errors = text(output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}{out}");
    (out, errors)
}
