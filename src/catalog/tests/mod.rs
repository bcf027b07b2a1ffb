//! Tests that walk the catalog, so that each new game and agent is covered.

mod games;
mod mutations;
mod pokes;
mod practice;
mod recorder;
mod records;
mod run_files;
