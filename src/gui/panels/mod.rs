//! The menu bar, and the panels around the boards. `app/layout.rs` puts them in order.

mod diagram;
pub mod explanation;
pub mod menu;
mod parts;
mod players;
mod plot;
pub mod program;
pub mod settings;
mod setup;
mod timeline;
pub mod transport;
mod why;
