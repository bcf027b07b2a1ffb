//! A child process with all that it starts, none of which outlives us.

use std::io::{self, Write};
use std::process::{Child, Command};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::clock::Usage;
use super::family::{self, Family, Status};

/// Every group that is running, or `None` once we are shutting down.
static GROUPS: Mutex<Option<Vec<Weak<Mutex<Group>>>>> = Mutex::new(Some(Vec::new()));

pub struct Group {
    pub child: Child,
    watchdog: Option<Child>,
    /// For a program whose descendants are followed even out of its group.
    family: Option<Family>,
    /// The processes that the watchdog has been told of.
    named: Vec<u32>,
}

impl Group {
    pub fn start(command: &mut Command, is_followed: bool) -> io::Result<Arc<Mutex<Self>>> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut family = None;
        if is_followed {
            family::adopt_orphans();
            family = Some(Family::unborn());
        }
        // Held across the spawn, so that a shutdown cannot miss the child.
        let mut groups = GROUPS.lock();
        let Some(groups) = groups.as_mut() else {
            return Err(io::Error::other("Mazemind is shutting down"));
        };
        let child = command.spawn()?;
        let watchdog = start_watchdog(&child);
        let group = Arc::new(Mutex::new(Self {
            child,
            watchdog,
            family,
            named: Vec::new(),
        }));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        Ok(group)
    }

    /// What the family is doing, if it is followed.
    pub fn usage(&mut self) -> Usage {
        self.family.as_mut().map(Family::usage).unwrap_or_default()
    }

    /// Looks for new descendants, and tells the watchdog of those that have left the group.
    pub fn search(&mut self) {
        let Some(family) = &mut self.family else {
            return;
        };
        let group = self.child.id();
        family.search(group);
        for member in family.members() {
            if member.group != group
                && !self.named.contains(&member.id)
                && let Some(input) = self.watchdog.as_mut().and_then(|it| it.stdin.as_mut())
            {
                let _ = writeln!(input, "{}", member.id);
                self.named.push(member.id);
            }
        }
    }

    /// Errors only say that the processes have ended already.
    pub fn kill(&mut self) {
        // Once their parents are dead, those outside the group could no longer be told from others.
        self.search();
        // This forgets those that have ended, whose ids may be another's by now.
        self.usage();
        let family = self.family.take();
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
        let members = family.iter().flat_map(Family::members);
        for member in members.filter(|it| !children.contains(&it.id)) {
            family::end(member);
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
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

/// Kills every group. None starts afterwards.
pub fn kill_all() {
    // The lock is held throughout, so that a second caller waits until all have ended.
    let mut groups = GROUPS.lock();
    for group in groups.take().iter().flatten().filter_map(Weak::upgrade) {
        group.lock().kill();
    }
}

/// Ends the orphans that we have adopted from followed programs, but for any that is young enough
/// to belong to one that is still playing.
pub fn end_strays() {
    // Held so that no program starts meanwhile, and is taken for a stray.
    let groups = GROUPS.lock();
    let running = groups.iter().flatten().filter_map(Weak::upgrade);
    let running: Vec<u32> = running.map(|group| group.lock().child.id()).collect();
    let Some(own) = Status::of(std::process::id()) else {
        return;
    };
    loop {
        let all = Vec::from_iter(family::all_ids().into_iter().filter_map(Status::of));
        let playing = all.iter().filter(|it| running.contains(&it.group));
        let oldest = playing.map(|it| it.started).min().unwrap_or(u64::MAX);
        let is_stray =
            |it: &&Status| it.parent == own.id && it.group != own.group && it.started < oldest;
        let strays = Vec::from_iter(all.iter().filter(is_stray));
        if strays.is_empty() {
            return;
        }
        // Their own children are then ours, for the next time round.
        for stray in strays {
            family::end(stray);
        }
    }
}
