//! The opening book: bounds on the early boards that are costly to search.
//!
//! A board and its mirror image share an entry. In the file, a record is its key as a delta from
//! the previous key, its lower bound and its upper bound. The records are transposed (all the first
//! bytes, then all the second bytes, and so on), which zlib compresses best.

use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use crate::games::connect_four::board::Board;

/// Fuller boards are quick to search, and are never looked up.
pub(super) const MOST_DISCS: i32 = 14;
const RECORD_BYTES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Book {
    entries: FxHashMap<u64, Bounds>,
}

impl Book {
    /// The book that `mazemind book` made.
    pub fn bundled() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| Book::unpack(include_bytes!("book.bin")));
        &BOOK
    }

    pub fn get(&self, board: Board) -> Bounds {
        let entry = self.entries.get(&board.shared_key());
        entry.copied().unwrap_or(Bounds::UNKNOWN)
    }

    /// Adds `bounds` to what is known of the board with this [`shared_key`].
    pub fn add(&mut self, key: u64, bounds: Bounds) {
        let entry = self.entries.entry(key).or_insert(bounds);
        *entry = entry.and(bounds);
    }

    pub fn pack(&self) -> Vec<u8> {
        const IN_MEMORY: &str = "memory takes any write";
        let mut records = Vec::new();
        let mut previous = 0;
        for (&key, bounds) in self.entries.iter().sorted_by_key(|entry| entry.0) {
            let mut record = [0; RECORD_BYTES];
            record[..8].copy_from_slice(&(key - previous).to_le_bytes());
            record[8] = bounds.least as u8;
            record[9] = bounds.most as u8;
            records.push(record);
            previous = key;
        }
        let planes = (0..RECORD_BYTES).flat_map(|byte| records.iter().map(move |row| row[byte]));
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&planes.collect_vec()).expect(IN_MEMORY);
        encoder.finish().expect(IN_MEMORY)
    }

    /// Whether `file` is laid out as [`Book::pack`] lays it out.
    pub fn is_packed(file: &[u8]) -> bool {
        const LARGEST: u64 = 1 << 30;
        let mut planes = Vec::new();
        let read = ZlibDecoder::new(file)
            .take(LARGEST)
            .read_to_end(&mut planes);
        let count = planes.len() / RECORD_BYTES;
        let is_entry = |index: usize| bounds_at(&planes, index).are_possible();
        read.is_ok() && planes.len() == count * RECORD_BYTES && (0..count).all(is_entry)
    }

    pub fn unpack(file: &[u8]) -> Self {
        let mut planes = Vec::new();
        let read = ZlibDecoder::new(file).read_to_end(&mut planes);
        read.expect("only our own books are unpacked");
        let count = planes.len() / RECORD_BYTES;
        let mut entries = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let mut key = 0;
        for index in 0..count {
            let byte = |plane: usize| planes[plane * count + index];
            key += u64::from_le_bytes(std::array::from_fn(byte));
            entries.insert(key, bounds_at(&planes, index));
        }
        Self { entries }
    }
}

/// The bounds of record `index` of an unzipped file.
fn bounds_at(planes: &[u8], index: usize) -> Bounds {
    let count = planes.len() / RECORD_BYTES;
    let [least, most] = [8, 9].map(|plane| planes[plane * count + index].cast_signed().into());
    Bounds { least, most }
}
