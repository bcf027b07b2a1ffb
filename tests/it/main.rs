//! Tests through the binary. They are one crate, so that Bevy is linked once.

#![expect(
    clippy::unwrap_used,
    reason = "a failed unwrap in a test's helper is a failed test"
)]

mod commands;
mod connect_four;
mod docs;
mod export;
mod external;
mod formats;
mod imports;
mod lab;
mod layers;
mod puzzle;
mod sandbox;
mod tree;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
