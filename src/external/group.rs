//! A child process with all that it starts, none of which outlives us.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

/// Every group that is running, or `None` once we are shutting down.
static GROUPS: Mutex<Option<Vec<Weak<Mutex<Group>>>>> = Mutex::new(Some(Vec::new()));

pub struct Group {
    pub child: Child,
    watchdog: Option<Child>,
}

impl Group {
    pub fn start(command: &mut Command) -> io::Result<Arc<Mutex<Self>>> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Held across the spawn, so that a shutdown cannot miss the child.
        let mut groups = GROUPS.lock();
        let Some(groups) = groups.as_mut() else {
            return Err(io::Error::other("Mazemind is shutting down"));
        };
        let child = command.spawn()?;
        let watchdog = start_watchdog(&child);
        let group = Arc::new(Mutex::new(Self { child, watchdog }));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        Ok(group)
    }

    /// Errors only say that the processes have ended already.
    pub fn kill(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        for process in [Some(&mut self.child), self.watchdog.as_mut()]
            .into_iter()
            .flatten()
        {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Starts a shell in the child's group, which kills that group when its input closes. The system
/// closes it however we end, even when we are killed and can run no code of our own.
#[cfg(unix)]
fn start_watchdog(child: &Child) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read line; kill -s KILL 0"]);
    shell
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // This fails if the group has ended already.
    shell.process_group(child.id().cast_signed()).spawn().ok()
}

#[cfg(not(unix))]
fn start_watchdog(_: &Child) -> Option<Child> {
    None
}

/// Kills every group. None starts afterwards.
pub fn kill_all() {
    // The lock is held throughout, so that a second caller waits until all have ended.
    let mut groups = GROUPS.lock();
    for group in groups.take().iter().flatten().filter_map(Weak::upgrade) {
        group.lock().kill();
    }
}
