//! Tests through the binary. They are one crate, so that Bevy is linked once.

#![expect(
    clippy::unwrap_used,
    reason = "a failed unwrap in a test's helper is a failed test"
)]

mod boulders;
mod commands;
mod connect_four;
mod docs;
mod examples;
mod export;
mod external;
mod formats;
mod grade;
mod imports;
mod inputs;
mod layers;
mod lessons;
mod outputs;
mod own_search;
mod programs;
mod puzzle;
mod rankings;
mod report;
// With `test = true` in the manifest, `cargo test` would run the example's tests but not build
// the program that `external` runs.
#[path = "../../examples/rollouts.rs"]
#[expect(dead_code, reason = "only the example's tests run here")]
mod rollouts;
mod rows;
mod sandbox;
mod statistics;
mod sweep;
#[path = "../../examples/tic_tac_toe.rs"]
#[expect(dead_code, reason = "only the example's tests run here")]
mod tic_tac_toe;
mod tree;
mod tune;
mod versions;
#[path = "../../examples/water_jugs.rs"]
#[expect(dead_code, reason = "only the example's tests run here")]
mod water_jugs;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
