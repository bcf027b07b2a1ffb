//! The command line, one file a command. Results go to standard output and all else to standard
//! error.

mod bench;
mod book;
mod check;
mod export;
mod grade;
mod launch;
mod lesson;
mod list;
mod options;
mod playing;
mod replay;
mod report;
mod run;
mod signals;
mod solve;
mod subject;
mod sweep;
mod terminal;
mod tree;
mod tune;
mod watch;

pub use launch::{launch, launch_with};
pub use terminal::print_tables;
use terminal::{Done, print_tally, table, tell, with_progress};
