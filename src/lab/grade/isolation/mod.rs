//! Where an entry runs: in a temporary copy of its folder, and by default inside a sandbox.

mod installation;
mod readable;
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod sandbox;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "no_sandbox.rs"]
mod sandbox;
mod workspace;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf, is_separator};
use std::process::Command;
use std::sync::{Arc, OnceLock};

use self::installation::Installation;
pub use self::readable::Private;
use self::sandbox::Sandbox;
use self::workspace::Workspace;
use super::command::EntryCommand;
use crate::model::Error;
use crate::model::files::MIB;
use crate::run::programs::{Caps, Environment, Launch, Log, Terms, command_for};

pub const DEFAULT_MEMORY_MIB: u64 = 768;
const MOST_THREADS: u64 = 256;
const MOST_WRITTEN: u64 = 512 * MIB;
/// The word of a wrapping command that stands for the entry's folder.
const FOLDER: &str = "{}";

/// Variables that make a program do the same each time. Python and Perl otherwise order a set of
/// strings at random, and numerical libraries spin a thread on every core, at the entry's cost.
const REPEATABLE: [(&str, &str); 6] = [
    ("PYTHONHASHSEED", "0"),
    ("PERL_HASH_SEED", "0"),
    ("PERL_PERTURB_KEYS", "0"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];

/// What the marker chose to keep entries in.
#[derive(Clone)]
pub enum Confinement {
    Sandbox {
        memory_mib: u64,
        /// Further files and folders that entries may read.
        readable: Vec<PathBuf>,
    },
    /// The marker's own sandbox, as the words that go before the command.
    Wrapped(Vec<String>),
    Trusted,
}

impl Confinement {
    /// The words that go before the command.
    pub fn wrap(&self) -> &[String] {
        match self {
            Self::Wrapped(words) => words,
            Self::Sandbox { .. } | Self::Trusted => &[],
        }
    }
}

pub struct Isolation {
    installation: Installation,
    wrap: Vec<String>,
    sandbox: Option<(Sandbox, Caps)>,
    /// What the machine lacked when an entry was to be started.
    shortage: OnceLock<String>,
}

impl Isolation {
    pub fn new(
        confinement: &Confinement,
        command: &EntryCommand,
        private: &Private,
    ) -> Result<Self, Error> {
        let readable = match confinement {
            Confinement::Sandbox { readable, .. } => readable.as_slice(),
            Confinement::Wrapped(_) | Confinement::Trusted => &[],
        };
        let installation = Installation::find(command, readable, private)?;
        let mut sandbox = None;
        if let Confinement::Sandbox { memory_mib, .. } = confinement {
            let caps = Caps {
                memory: memory_mib.saturating_mul(MIB),
                threads: MOST_THREADS,
                disk: MOST_WRITTEN,
            };
            let readable = private.readable(&installation.needed);
            let built = Sandbox::new(readable, caps).map_err(|reason| {
                Error::new(format!(
                    "submissions cannot be confined here, since {reason}; give a sandbox of your \
                     own with `--wrap`, or run them with all your rights with `--trusted`"
                ))
            })?;
            sandbox = Some((built, caps));
        }
        Ok(Self {
            installation,
            wrap: confinement.wrap().to_vec(),
            sandbox,
            shortage: OnceLock::new(),
        })
    }

    /// An error once the machine has been unable to start an entry, which must not count as that
    /// entry's failure.
    pub fn check_machine(&self) -> Result<(), Error> {
        self.shortage.get().map_or(Ok(()), |shortage| {
            Err(Error::new(format!(
                "this machine could not start a submission: {shortage}; the same command goes on \
                 from there, and fewer `--jobs` may help"
            )))
        })
    }

    /// What to say of entries that were refused something, if they are confined.
    pub fn advice_on_refusals(&self) -> Option<String> {
        let (sandbox, _) = self.sandbox.as_ref()?;
        let lacking = sandbox.lacking();
        let of_machine = if lacking.is_empty() {
            String::new()
        } else {
            format!(
                " (on this machine it cannot allow {})",
                lacking.join(", or ")
            )
        };
        Some(format!(
            "these failed at something that the sandbox forbids{of_machine}, so read their logs"
        ))
    }

    /// All about the machine and the sandbox that a game depends on.
    pub fn identity(&self) -> String {
        let memory = self.sandbox.as_ref().map_or(0, |(_, caps)| caps.memory);
        format!("{:08x} {memory}", self.installation.fingerprint)
    }

    /// The folders outside the system's own that an entry's log may name.
    pub fn installed_folders(&self) -> &[PathBuf] {
        &self.installation.needed.whole
    }

    /// How to start `command` for one game, in a new copy of `folder`.
    pub fn launch(
        self: &Arc<Self>,
        command: &EntryCommand,
        folder: &Path,
        simulations: Option<u64>,
    ) -> Result<Launch, Error> {
        let workspace = Workspace::with_copy_of(folder)?;
        let terms = Terms {
            log: Log::relative_to(&workspace.entry()),
            simulations,
            environment: Box::new(Isolated {
                isolation: self.clone(),
                workspace,
            }),
        };
        Ok(Launch {
            words: command.words.clone(),
            terms: Some(Arc::new(terms)),
        })
    }

    /// Java reads neither `TMPDIR` nor the caps, and starts threads for each of the machine's cores.
    fn java_options(&self, workspace: &Workspace) -> OsString {
        let mut options = "-XX:ActiveProcessorCount=1".to_owned();
        if let Some((_, caps)) = &self.sandbox {
            let heap = caps.memory / MIB * 2 / 3;
            let temporary = workspace.temporary();
            let temporary = temporary.display();
            options += &format!(" -XX:-UsePerfData -Xmx{heap}m \"-Djava.io.tmpdir={temporary}\"");
        }
        options.into()
    }
}

struct Isolated {
    isolation: Arc<Isolation>,
    workspace: Workspace,
}

impl Environment for Isolated {
    fn command(&self, words: &[String]) -> io::Result<Command> {
        let Isolation {
            installation,
            wrap,
            sandbox,
            ..
        } = &*self.isolation;
        let folder = self.workspace.entry();
        let with_folder = |word: &String| word.replace(FOLDER, &folder.to_string_lossy());
        let mut all_words = Vec::from_iter(wrap.iter().map(with_folder));
        // A wrapping command may clear the environment, so `env` sets these again inside it.
        if cfg!(unix) && !wrap.is_empty() {
            all_words.push("env".to_owned());
            all_words.extend(REPEATABLE.map(|(name, value)| format!("{name}={value}")));
        }
        all_words.extend_from_slice(words);

        // Systems differ on which folder a relative path to a program starts from.
        let mut command = if all_words[0].contains(is_separator) {
            Command::new(folder.join(&all_words[0]))
        } else {
            command_for(&all_words[0])
        };
        command.args(&all_words[1..]).current_dir(&folder);
        if let Some((sandbox, _)) = sandbox {
            let temporary = self.workspace.temporary();
            command.env_clear().envs(installation.variables.clone());
            command.env("HOME", &temporary).env("TMPDIR", &temporary);
            command.env(
                "PATH",
                installation.path(|folder| sandbox.can_run_from(folder))?,
            );
            sandbox.confine(&mut command, &self.workspace)?;
        } else {
            command.env("PATH", installation.path(|_| true)?);
        }
        let mut java_options = self.isolation.java_options(&self.workspace);
        if sandbox.is_none()
            && let Some(markers_own) = std::env::var_os("JAVA_TOOL_OPTIONS")
        {
            java_options.extend([" ".as_ref(), markers_own.as_os_str()]);
        }
        command
            .envs(REPEATABLE)
            .env("JAVA_TOOL_OPTIONS", java_options);
        sandbox::fix_addresses(&mut command);
        Ok(command)
    }

    fn note_start_error(&self, error: &io::Error) {
        use io::ErrorKind::{Other, OutOfMemory, StorageFull, WouldBlock};
        /// `ENFILE` and `EMFILE`, for which Rust has no kind.
        const TOO_MANY_FILES: [Option<i32>; 2] = [Some(23), Some(24)];
        let lacks_files = cfg!(unix) && TOO_MANY_FILES.contains(&error.raw_os_error());
        if lacks_files || matches!(error.kind(), OutOfMemory | StorageFull | WouldBlock | Other) {
            self.isolation.shortage.get_or_init(|| error.to_string());
        }
    }

    fn caps(&self) -> Option<Caps> {
        self.isolation.sandbox.as_ref().map(|(_, caps)| *caps)
    }

    fn bytes_written(&self) -> u64 {
        self.workspace.growth()
    }
}
