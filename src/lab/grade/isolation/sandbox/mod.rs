//! The sandbox on Linux, which needs neither root nor any other program.
//!
//! Landlock decides which files an entry can open, and which processes it can signal or inspect.
//! A seccomp filter refuses the system calls that Landlock does not cover. Where ordinary users may
//! make namespaces, the entry also gets shared memory of its own.
#![expect(
    unsafe_code,
    reason = "a process confines itself between `fork` and `exec`"
)]

mod namespaces;
mod system_calls;
#[cfg(test)]
mod tests;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit};

use self::namespaces::{Namespaces, checked};
use self::system_calls::{Filters, Protections};
use super::readable::Readable;
use super::workspace::Workspace;
use crate::model::files::MIB;
use crate::run::programs::{Caps, can_see_processes};

/// The newest version of Landlock that has been tested. Older kernels use what they have of it.
const NEWEST_LANDLOCK: ABI = ABI::V9;
const LARGEST_FILE: u64 = 256 * MIB;
/// A thread's stack counts towards `RLIMIT_DATA` even while it is unused.
const STACK: u64 = 8 * MIB;

pub struct Sandbox {
    readable: Readable,
    caps: Caps,
    landlock: ABI,
    has_namespaces: bool,
    protections: Protections,
    filters: Filters,
}

impl Sandbox {
    /// The strongest sandbox that works here, or the reason why none does.
    pub fn new(readable: Readable, caps: Caps) -> Result<Self, String> {
        if required()
            .handle_access(AccessFs::from_all(ABI::V1))
            .is_err()
        {
            return Err("this kernel does not offer Landlock (Linux 5.13 and later do)".to_owned());
        }
        if !can_see_processes() {
            return Err("their memory and processes cannot be counted without `/proc`".to_owned());
        }
        Self::tried(readable.clone(), caps, NEWEST_LANDLOCK, true)
            .or_else(|_| Self::tried(readable, caps, NEWEST_LANDLOCK, false))
            .map_err(|error| format!("a trial of the sandbox failed ({error})"))
    }

    /// A sandbox in which a shell has been seen to run.
    fn tried(
        readable: Readable,
        caps: Caps,
        landlock: ABI,
        has_namespaces: bool,
    ) -> io::Result<Self> {
        let protections = Protections {
            signals: landlock >= ABI::V6 && required().scope(Scope::Signal).is_ok(),
            unix_sockets: landlock >= ABI::V9
                && required().handle_access(AccessFs::ResolveUnix).is_ok(),
            file_attributes: has_namespaces,
        };
        let sandbox = Self {
            readable,
            caps,
            landlock,
            has_namespaces,
            protections,
            filters: Filters::new(protections).map_err(io::Error::other)?,
        };
        let workspace = Workspace::empty()?;
        let mut shell = Command::new("/bin/sh");
        sandbox.confine(shell.args(["-c", ":"]), &workspace)?;
        match shell.output()?.status {
            status if status.success() => Ok(sandbox),
            status => Err(io::Error::other(format!("`/bin/sh` ended with {status}"))),
        }
    }

    /// The harmless things that must be forbidden here, because this kernel cannot keep them within
    /// the entry.
    pub fn lacking(&self) -> Vec<&'static str> {
        let features = [
            (
                self.has_namespaces,
                "`chmod` and Python's `multiprocessing`",
            ),
            (self.protections.signals, "signals to child processes"),
            (self.protections.unix_sockets, "named Unix sockets"),
        ];
        let lacking = features.into_iter().filter(|(is_allowed, _)| !is_allowed);
        lacking.map(|(_, feature)| feature).collect()
    }

    /// Whether `folder` holds a program that an entry may run.
    pub fn can_run_from(&self, folder: &Path) -> bool {
        let Readable { whole, .. } = &self.readable;
        folder.canonicalize().is_ok_and(|folder| {
            let allows_all = whole.iter().any(|allowed| folder.starts_with(allowed));
            // A virtual environment's interpreter is a link to one that is installed elsewhere.
            let is_allowed = |program: std::fs::DirEntry| {
                let program = program.path().canonicalize().unwrap_or_default();
                whole.iter().any(|allowed| program.starts_with(allowed))
            };
            allows_all
                || folder
                    .read_dir()
                    .into_iter()
                    .flatten()
                    .flatten()
                    .any(is_allowed)
        })
    }

    /// Makes `command` start inside the sandbox, able to write only in `workspace`.
    pub fn confine(&self, command: &mut Command, workspace: &Workspace) -> io::Result<()> {
        let namespaces = self
            .has_namespaces
            .then(|| Namespaces::new(workspace))
            .transpose()?;
        let mut ruleset = Some(self.ruleset(workspace).map_err(io::Error::other)?);
        let mut filters = self.filters.clone();
        let caps = self.caps;
        let enter = move || {
            if let Some(namespaces) = &namespaces {
                namespaces.enter()?;
                // Outside a namespace this would count all of the marker's processes.
                lower_limit(Resource::Nproc, 2 * caps.threads)?;
            }
            // The caps are enforced by sampling. These limits hold between two samples.
            lower_limit(
                Resource::Data,
                caps.memory.saturating_add(caps.threads * STACK),
            )?;
            lower_limit(Resource::Fsize, LARGEST_FILE)?;
            lower_limit(Resource::Core, 0)?;
            close_inherited_files()?;
            drop_capabilities()?;
            restrict(ruleset.take().ok_or(io::ErrorKind::InvalidInput)?)?;
            filters.apply()
        };
        // SAFETY: `enter` only makes system calls. It neither allocates nor takes a lock, either of
        // which could hang in the child of a process that has several threads.
        unsafe { command.pre_exec(enter) };
        Ok(())
    }

    fn ruleset(&self, workspace: &Workspace) -> Result<RulesetCreated, RulesetError> {
        let everything = AccessFs::from_all(self.landlock);
        let mut ruleset = Ruleset::default().handle_access(everything)?;
        if self.landlock >= ABI::V6 {
            ruleset = ruleset
                .handle_access(AccessNet::from_all(ABI::V6))?
                .scope(Scope::from_all(ABI::V6))?;
        }
        let writable = [
            &workspace.entry(),
            &workspace.temporary(),
            Path::new("/dev/null"),
        ];
        let reading = AccessFs::from_read(self.landlock);
        ruleset
            .create()?
            .add_rules(path_beneath_rules(&self.readable.whole, reading))?
            .add_rules(path_beneath_rules(&self.readable.listed, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(writable, everything))
    }
}

/// A ruleset to which adding what the kernel lacks is an error.
fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

/// The rest of `/proc` shows other processes' command lines, so only this one's part is allowed.
fn restrict(ruleset: RulesetCreated) -> io::Result<()> {
    let own = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let rule = PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir);
    match ruleset
        .add_rule(rule)
        .and_then(RulesetCreated::restrict_self)
    {
        Ok(status) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
        _ => Err(io::ErrorKind::PermissionDenied.into()),
    }
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let present = rustix::process::getrlimit(resource).maximum;
    let most = Some(present.map_or(most, |present| present.min(most)));
    let limit = Rlimit {
        current: most,
        maximum: most,
    };
    Ok(rustix::process::setrlimit(resource, limit)?)
}

/// Landlock does not apply to files that are open already, such as any that the marker's shell left.
fn close_inherited_files() -> io::Result<()> {
    const AFTER_STANDARD_ERROR: u32 = 3;
    let flags = libc::CLOSE_RANGE_CLOEXEC;
    // SAFETY: The call takes only numbers, and closes nothing before `exec`.
    checked(unsafe { libc::syscall(libc::SYS_close_range, AFTER_STANDARD_ERROR, u32::MAX, flags) })
}

/// Leaves root with no more rights than the owner of its files has. See `capset(2)`.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const NO_ROOT: libc::c_ulong = 0b11;
    // `exec` would otherwise offer root its capabilities again, and so undo `fix_addresses`. This
    // fails for an ordinary user, who is offered none.
    // SAFETY: The call takes only numbers.
    unsafe { libc::prctl(libc::PR_SET_SECUREBITS, NO_ROOT) };
    let mut header = [VERSION_3, 0];
    let no_capabilities = [0_u32; 6];
    // SAFETY: Both arrays have the layout that this version of the call reads.
    checked(unsafe {
        libc::syscall(
            libc::SYS_capset,
            header.as_mut_ptr(),
            no_capabilities.as_ptr(),
        )
    })
}

/// Switches off the random layout of memory. Python hashes an object by its address, so the order
/// of a set of objects would differ from game to game. Some containers refuse this, which is no
/// reason not to mark.
pub fn fix_addresses(command: &mut Command) {
    // SAFETY: The closure makes one system call, which takes only a number.
    unsafe {
        command.pre_exec(|| {
            libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
            Ok(())
        })
    };
}
