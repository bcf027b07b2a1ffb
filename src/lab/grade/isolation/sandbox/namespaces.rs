//! A view of the file system in which only the entry's workspace can be changed.
//!
//! Landlock does not cover `chmod` and its like, and cannot give an entry a `/dev/shm` of its own,
//! which Python's `multiprocessing` needs. A mount namespace does both. Ubuntu and Docker do not
//! let ordinary users make one, so nothing else relies on it.

use std::ffi::{CStr, CString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null;

use rustix::fs::{Mode, OFlags};

use crate::lab::grade::isolation::workspace::Workspace;

const SHARED_MEMORY: &CStr = c"/dev/shm";

/// All that `enter` needs, made beforehand because it must not allocate.
pub struct Namespaces {
    user_map: String,
    group_map: String,
    root: CString,
    entry: CString,
    /// `None` if there is no `/dev/shm`, or if replacing it would hide the workspace.
    shared_memory: Option<CString>,
}

impl Namespaces {
    pub fn new(workspace: &Workspace) -> io::Result<Self> {
        let c_string = |path: &Path| CString::new(path.as_os_str().as_bytes());
        let unchanged = |id: u32| format!("{id} {id} 1");
        let usual = Path::new("/dev/shm");
        let is_replaceable = usual.is_dir() && !workspace.root().starts_with(usual);
        Ok(Self {
            user_map: unchanged(rustix::process::geteuid().as_raw()),
            group_map: unchanged(rustix::process::getegid().as_raw()),
            root: c_string(workspace.root())?,
            entry: c_string(&workspace.entry())?,
            shared_memory: is_replaceable.then_some(c_string(&workspace.temporary())?),
        })
    }

    /// Follows `user_namespaces(7)` and `mount_setattr(2)`.
    pub fn enter(&self) -> io::Result<()> {
        // SAFETY: The call takes only a number, and this process has one thread.
        checked(unsafe { libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS) }.into())?;
        write(c"/proc/self/setgroups", "deny")?;
        write(c"/proc/self/uid_map", &self.user_map)?;
        write(c"/proc/self/gid_map", &self.group_map)?;

        change_mounts(c"/", libc::MOUNT_ATTR_RDONLY, 0)?;
        mount_writable(&self.root, &self.root)?;
        if let Some(folder) = &self.shared_memory {
            mount_writable(folder, SHARED_MEMORY)?;
        }
        // The working folder is still on the mount that has become read-only.
        Ok(rustix::process::chdir(self.entry.as_c_str())?)
    }
}

/// The error of a system call that gave `result`.
pub fn checked(result: libc::c_long) -> io::Result<()> {
    if result < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

fn write(path: &CStr, text: &str) -> io::Result<()> {
    let file = rustix::fs::open(path, OFlags::WRONLY | OFlags::CLOEXEC, Mode::empty())?;
    rustix::io::write(file, text.as_bytes())?;
    Ok(())
}

fn mount_writable(folder: &CStr, at: &CStr) -> io::Result<()> {
    // SAFETY: Both paths are C strings, and a bind mount ignores the null arguments.
    let result =
        unsafe { libc::mount(folder.as_ptr(), at.as_ptr(), null(), libc::MS_BIND, null()) };
    checked(result.into())?;
    change_mounts(at, 0, libc::MOUNT_ATTR_RDONLY)
}

/// Sets and clears attributes of the mount at `path` and of all those below it.
fn change_mounts(path: &CStr, set: u64, clear: u64) -> io::Result<()> {
    let attributes = libc::mount_attr {
        attr_set: set,
        attr_clr: clear,
        propagation: libc::MS_PRIVATE,
        userns_fd: 0,
    };
    // SAFETY: The path is a C string, and the size is that of the struct before it.
    checked(unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            &raw const attributes,
            size_of_val(&attributes),
        )
    })
}
