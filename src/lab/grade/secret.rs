//! The random number from which a marking's seeds are made.
//!
//! From the study's seeds 0, 1, 2 and so on, a student could predict every random number. So each
//! seed is hashed with a secret key, which is kept beside the study. Every marking of that study
//! then plays the same games.

use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use siphasher::sip::SipHasher24;

use crate::model::{Error, files};

const EXTENSION: &str = "secret";
const HEADING: &str = "# Mazemind makes a marking's seeds from this number. Keep it from students.";
/// Too many seeds to try them all, and few enough digits for a spreadsheet to keep.
const SEED_BITS: u32 = 48;

#[derive(Clone, Copy)]
pub struct Secret(u128);

impl Secret {
    /// Where the secret of the study at `study` is kept.
    pub fn path_beside(study: &Path) -> PathBuf {
        study.with_extension(EXTENSION)
    }

    /// The secret at `path`, if there is a file.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let text = files::read_text(path, files::MIB)?;
        let mut lines = text.lines().map(str::trim);
        let digits = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
        let digits = digits.filter(|digits| digits.len() == 32);
        match digits.and_then(|digits| u128::from_str_radix(digits, 16).ok()) {
            Some(number) => Ok(Some(Self(number))),
            None => {
                let message = "a marking keeps its secret here, as 32 hexadecimal digits, but this \
                               file holds something else; restore it, or move it away";
                Err(Error::new(message).within(path.display()))
            }
        }
    }

    pub fn random() -> Result<Self, Error> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| Error::new(format!("the system gives no random numbers: {error}")))?;
        Ok(Self(u128::from_le_bytes(bytes)))
    }

    /// Writes it for its owner alone to read. Of several shards that do so at once, the first wins.
    pub fn write_unless_present(self, path: &Path) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        write!(file, "{HEADING}\n{:032x}\n", self.0)?;
        match file.persist_noclobber(&path) {
            Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
            _ => Ok(()),
        }
    }

    /// The seed that `number` stands for on `level`. SipHash is a keyed hash, so the seeds that
    /// feedback shows tell nothing of those of a hidden level.
    pub fn seed(self, level: &str, number: i64) -> i64 {
        let mut hasher = SipHasher24::new_with_key(&self.0.to_le_bytes());
        hasher.write(&number.to_le_bytes());
        hasher.write(level.as_bytes());
        (hasher.finish() >> (64 - SEED_BITS)).cast_signed()
    }
}
