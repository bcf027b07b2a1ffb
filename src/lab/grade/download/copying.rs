//! Copying and unpacking what students handed in, within limits, and never outside the target.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::lab::grade::disk::{make_executable, make_link, real_path};
use crate::model::files::{self, MIB};

/// What tools leave in a folder, which is no part of anybody's work.
const LITTER: [&str; 5] = ["__pycache__", "__MACOSX", ".git", ".DS_Store", "Thumbs.db"];
pub const LARGEST_ENTRY: u64 = 512 * MIB;
/// In a whole download.
pub const MOST_FILES: usize = 200_000;

pub enum Problem {
    /// What was handed in is at fault, so that entry cannot start.
    Content(String),
    /// The machine is at fault, as when its disk is full, so the marking must stop.
    Machine(io::Error),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{OutOfMemory, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | ReadOnlyFilesystem | OutOfMemory => Self::Machine(error),
            _ => Self::Content(format!("its files cannot be read: {error}")),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Content(problem) => f.write_str(problem),
            Self::Machine(error) => {
                write!(
                    f,
                    "cannot copy the submissions: {error}; make room, or set `TMPDIR`"
                )
            }
        }
    }
}

/// How much may be written.
pub struct Allowance {
    most_bytes: u64,
    most_files: usize,
    bytes: u64,
    files: usize,
}

impl Allowance {
    pub fn for_download() -> Self {
        Self::new(4096 * MIB, MOST_FILES)
    }

    pub fn for_entry() -> Self {
        Self::new(LARGEST_ENTRY, 20_000)
    }

    fn new(most_bytes: u64, most_files: usize) -> Self {
        Self {
            most_bytes,
            most_files,
            bytes: 0,
            files: 0,
        }
    }

    fn add_file(&mut self, bytes: u64) -> Result<(), Problem> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += 1;
        if self.bytes <= self.most_bytes && self.files <= self.most_files {
            return Ok(());
        }
        Err(Problem::Content(format!(
            "unpacked, it is past the limit of {} MiB or {} files",
            self.most_bytes / MIB,
            self.most_files
        )))
    }
}

fn is_litter(name: &std::ffi::OsStr) -> bool {
    LITTER.iter().any(|litter| name == *litter) || name.as_encoded_bytes().starts_with(b"._")
}

pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

pub fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && path.is_file()
}

/// What is directly in `folder`, by name.
pub fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let items = fs::read_dir(folder)?.map(|item| Ok(item?.path()));
    let mut items = items.collect::<io::Result<Vec<_>>>()?;
    items.retain(|item| !item.file_name().is_some_and(is_litter));
    items.sort();
    Ok(items)
}

/// Copies a file or a folder. No link inside it is followed, since it could lead to the marker's
/// files.
pub fn copy(from: &Path, to: &Path, allowance: &mut Allowance) -> Result<(), Problem> {
    let from = real_path(from);
    let walk = WalkDir::new(&from).into_iter();
    let walk = walk.filter_entry(|item| item.depth() == 0 || !is_litter(item.file_name()));
    let mut items = Vec::new();
    for item in walk {
        let item = item.map_err(io::Error::from)?;
        allowance.add_file(item.metadata().map_err(io::Error::from)?.len())?;
        items.push(item);
    }
    for item in items {
        let inside = item.path().strip_prefix(&from).map_err(io::Error::other)?;
        let copy = PathBuf::from_iter(to.join(inside).components());
        if item.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if copy.symlink_metadata().is_ok() {
            let problem = format!("it has two files called `{}`", name_of(&copy));
            return Err(Problem::Content(problem));
        } else if item.file_type().is_file() {
            fs::copy(item.path(), copy)?;
        } else if item.file_type().is_symlink() {
            // A relative link that leads out of the folder would lead elsewhere from the copy.
            let target = fs::read_link(item.path())?;
            let reached = real_path(&item.path().with_file_name(&target));
            let leads_out = target.starts_with("..") && !reached.starts_with(&from);
            make_link(if leads_out { &reached } else { &target }, &copy)?;
        }
    }
    Ok(())
}

/// Unpacks `zip` into the new folder `to`. A link in it becomes an ordinary file.
pub fn unpack(zip: &Path, to: &Path, allowance: &mut Allowance) -> Result<(), Problem> {
    let zip_name = name_of(zip);
    let damaged =
        |why: &dyn Display| Problem::Content(format!("`{zip_name}` cannot be unpacked: {why}"));
    let mut archive =
        ZipArchive::new(BufReader::new(File::open(zip)?)).map_err(|why| damaged(&why))?;
    // All is checked before anything is written, so that too large a zip is refused quickly.
    let mut wanted = Vec::new();
    for index in 0..archive.len() {
        let item = archive.by_index_raw(index).map_err(|why| damaged(&why))?;
        // Macs write UTF-8 without saying so, and some Windows tools write backslashes.
        let name = str::from_utf8(item.name_raw())
            .unwrap_or(item.name())
            .replace('\\', "/");
        let path = PathBuf::from(&name);
        if name != "/" && !files::is_inside(path.strip_prefix(".").unwrap_or(&path)) {
            return Err(damaged(&format!("`{name}` would lie outside its folder")));
        }
        if name != "/" && !path.iter().any(is_litter) {
            allowance.add_file(item.size())?;
            wanted.push((index, to.join(path), name.ends_with('/')));
        }
    }
    fs::create_dir(to)?;
    for (index, path, is_folder) in wanted {
        if is_folder {
            fs::create_dir_all(path)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(to))?;
        let item = archive.by_index(index).map_err(|why| damaged(&why))?;
        let (size, mode) = (item.size(), item.unix_mode());
        // A zip may understate a size. One byte more also makes the reader verify its checksum.
        if io::copy(&mut item.take(size + 1), &mut File::create(&path)?)? > size {
            return Err(damaged(&"a file is larger than it says"));
        }
        if mode.is_some_and(|mode| mode & 0o100 != 0) {
            make_executable(&path)?;
        }
    }
    Ok(())
}
