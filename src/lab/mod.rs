//! Experiments. A [`Study`] is a question, a [`Plan`] numbers its games, each game gives a
//! [`Row`], and a [`Tally`] of rows gives every table and chart.

mod appender;
mod chart;
mod columns;
mod command;
mod comparison;
mod configuration;
pub mod csv_file;
mod fingerprint;
#[cfg(not(target_arch = "wasm32"))]
pub mod grade;
mod json;
mod levels;
mod measure;
mod plan;
mod pool;
mod ranking;
mod ratings;
mod record;
pub mod report;
mod row;
mod schedule;
mod seeds;
mod statistics;
mod study;
mod sweep;
mod table;
mod tables;
mod tally;
mod tune;
mod value_list;
mod versions;
mod worst_games;

pub use chart::{Chart, axis_text};
pub use json::rows_as_json;
pub use plan::Plan;
pub use pool::all_cores;
pub use schedule::Shard;
pub use seeds::seed_of;
pub use study::Study;
pub use sweep::Sweep;
pub use table::Table;
pub use tables::findings;
pub use tally::Tally;
pub use tune::Tuning;
pub use value_list::{join_values, split_values};
