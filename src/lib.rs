//! Watch, tune and test search agents.
//!
//! The `mazemind` program is this library's [`launch`] with the built-in [`Catalog`]. To play an
//! agent of your own, implement [`agent::Agent`] for one of the [`games`], register it and launch:
//! it then has its sliders in the window and works with every command.
//!
//! | To | See |
//! |---|---|
//! | Load a level, and step and hash its states | [`Catalog::setup`], [`model::Rules::from_map`] |
//! | Call a search, and have it stepped through | [`search`], [`agent::Turn::search`] |
//! | Play, save and replay a run | [`run::Run`] |
//! | Add a game | [`Catalog::with_game`], and `examples/tic_tac_toe.rs` |
//! | Play inside a Bevy app of your own | `MazemindPlugin`, with the feature `ecs` |
//! | Draw its boards there | `sprites::BoardSpritesPlugin`, with the feature `gui` |
//!
//! ```no_run
//! use mazemind::agent::{Agent, Turn};
//! use mazemind::model::Game;
//!
//! #[derive(Clone)]
//! struct First;
//!
//! impl<G: Game> Agent<G> for First {
//!     fn name(&self) -> &str {
//!         "first"
//!     }
//!
//!     fn about(&self) -> &str {
//!         "Plays the first legal action."
//!     }
//!
//!     fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
//!         turn.game.actions(turn.state)[0]
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     mazemind::launch(mazemind::Catalog::new().with_agent::<mazemind::games::cave::Cave>(First))
//! }
//! ```

// Much of a scene and a run is read only by the window. The build with the window checks for dead
// code.
#![cfg_attr(
    not(feature = "gui"),
    expect(dead_code, unused_imports, reason = "only the window uses these")
)]
#![cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, unused_imports, reason = "a page has no commands")
)]

pub mod agent;
#[doc(hidden)]
pub mod bindings;
mod catalog;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(feature = "ecs")]
pub mod ecs;
pub mod games;
#[cfg(feature = "gui")]
mod gui;
mod lab;
pub mod model;
pub mod params;
#[cfg(feature = "ecs")]
mod platform;
pub mod run;
pub mod scene;
pub mod search;
mod share;

pub use catalog::Catalog;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::launch;
#[cfg(feature = "ecs")]
pub use ecs::plugin::MazemindPlugin;
#[cfg(feature = "gui")]
pub use gui::sprites;
