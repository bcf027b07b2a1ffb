//! Tests that walk the catalog, so that each new game and agent is covered.

mod games;
mod pokes;
mod practice;
mod records;
