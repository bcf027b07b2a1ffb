//! A program that leads a process group, with a watchdog that ends the group if we are killed.

use std::io::{self, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

pub struct Leader {
    child: Child,
    watchdog: Option<Child>,
}

impl Leader {
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn()?;
        let watchdog = start_watchdog(&child);
        Ok(Self { child, watchdog })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        let child = &mut self.child;
        Some((
            child.stdin.take()?,
            child.stdout.take()?,
            child.stderr.take()?,
        ))
    }

    /// How the program itself ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Tells the watchdog of a descendant that has left the group.
    pub fn also_end(&mut self, id: u32) {
        if let Some(input) = self.watchdog.as_mut().and_then(|sh| sh.stdin.as_mut()) {
            let _ = writeln!(input, "{id}");
        }
    }

    /// Kills the group, and gives the ids of the processes that it waited for. Errors only say that
    /// they have ended already.
    pub fn kill(&mut self) -> Vec<u32> {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let mut children = Vec::new();
        for process in [Some(&mut self.child), self.watchdog.as_mut()]
            .into_iter()
            .flatten()
        {
            let _ = process.kill();
            let _ = process.wait();
            children.push(process.id());
        }
        children
    }
}

/// Starts a shell in the child's group, which kills that group, and the processes named to it, when
/// its input closes. The system closes it however we end, even when we are killed and can run no
/// code of our own.
#[cfg(unix)]
fn start_watchdog(child: &Child) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    let script = r#"while read id; do ids="$ids $id"; done; kill -s KILL $ids 0"#;
    shell.args(["-c", script]);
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
