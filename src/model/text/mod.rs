//! Text that people type and read: names, numbers, and pasted maps and tables.

pub mod cleaning;
pub mod grid;
mod names;
mod numbers;
pub mod ranges;
mod shortening;
pub mod table;
mod words;

pub use self::names::{find_named, key_and_value, unknown_name};
pub use self::numbers::{brief, clock, counted, grouped, json_number, round_to, rounded};
pub use self::shortening::{elided, excerpt, one_line, shortened, shortened_pair};
pub use self::words::{in_lower_case_words, in_words};
