//! Reading processes and threads from Linux's `/proc`, as `proc(5)` describes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

/// The unit of the times in `/proc`, which is the same on every Linux that Rust builds for.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Whether this system shows its processes.
pub fn is_available() -> bool {
    Status::of(std::process::id()).is_some()
}

/// The id of every process.
pub fn all_ids() -> Vec<u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

/// A process or a thread, as its file `stat` describes it.
#[derive(Clone, Copy)]
pub struct Status {
    pub id: u32,
    pub parent: u32,
    pub group: u32,
    /// When it started, which tells it from a later process with the same id.
    pub started: u64,
    /// Its own CPU time, and that of the children that it has waited for.
    pub cpu: Duration,
    pub threads: u64,
    /// Whether it is running, or waiting only for a core or a disk. For a process this describes
    /// only the main thread.
    is_busy: bool,
}

/// The resident memory of a process, in bytes.
pub struct Memory {
    /// What it holds now, apart from mapped files, which processes share.
    pub own: u64,
    pub peak: u64,
}

impl Status {
    pub fn of(id: u32) -> Option<Self> {
        Self::read(Path::new(&format!("/proc/{id}")))
    }

    fn read(folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The program's name stands after the id, in brackets, and may hold anything.
        let (id, _) = stat.split_once(' ')?;
        let (_, rest) = stat.rsplit_once(") ")?;
        let fields: Vec<&str> = rest.split(' ').collect();
        let times = fields.get(11..15)?.iter();
        let ticks: u32 = times.filter_map(|time| time.parse::<u32>().ok()).sum();
        Some(Self {
            id: id.parse().ok()?,
            parent: fields[1].parse().ok()?,
            group: fields[2].parse().ok()?,
            started: fields.get(19)?.parse().ok()?,
            cpu: CLOCK_TICK * ticks,
            threads: fields[17].parse().ok()?,
            is_busy: matches!(fields[0], "R" | "D"),
        })
    }

    pub fn has_busy_thread(&self) -> bool {
        if self.is_busy || self.threads == 1 {
            return self.is_busy;
        }
        let threads = fs::read_dir(format!("/proc/{}/task", self.id));
        let mut threads = threads.into_iter().flatten().flatten();
        threads.any(|thread| is_busy(&thread.path()))
    }

    pub fn memory(&self) -> Option<Memory> {
        let [anonymous, shared, peak] =
            self.sizes("status", ["RssAnon:", "RssShmem:", "VmHWM:"])?;
        Some(Memory {
            own: anonymous + shared,
            peak,
        })
    }

    /// As [`Memory::own`], with each page divided among the processes that share it. It is slow to
    /// read.
    pub fn proportional_memory(&self) -> Option<u64> {
        let [anonymous, shared] = self.sizes("smaps_rollup", ["Pss_Anon:", "Pss_Shmem:"])?;
        Some(anonymous + shared)
    }

    /// The bytes on the lines of `file` that begin with `names`.
    fn sizes<const N: usize>(&self, file: &str, names: [&str; N]) -> Option<[u64; N]> {
        // A main thread that has ended shows no memory, though its process may live on.
        let threads = fs::read_dir(format!("/proc/{}/task", self.id)).ok()?;
        threads.flatten().find_map(|thread| {
            let text = fs::read(thread.path().join(file)).ok()?;
            let text = String::from_utf8_lossy(&text);
            let mut sizes = [0; N];
            for (size, name) in sizes.iter_mut().zip(names) {
                let value = text.lines().find_map(|line| line.strip_prefix(name))?;
                *size = value.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10;
            }
            Some(sizes)
        })
    }
}

fn is_busy(thread: &Path) -> bool {
    Status::read(thread).is_some_and(|status| status.is_busy)
}

/// Some threads of our own. Its copies share one list.
#[derive(Clone, Default)]
pub struct OwnThreads(Arc<Mutex<Vec<PathBuf>>>);

impl OwnThreads {
    /// Starts a thread, and adds it to the list.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        let list = self.0.clone();
        std::thread::spawn(move || {
            if let Ok(folder) = fs::read_link("/proc/thread-self") {
                list.lock().push(Path::new("/proc").join(folder));
            }
            work();
        });
    }

    pub fn is_any_busy(&self) -> bool {
        self.0.lock().iter().any(|thread| is_busy(thread))
    }
}
