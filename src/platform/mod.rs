//! What the system that Mazemind runs on provides: threads or workers, a clock and places to keep
//! things. Code that differs between the desktop and the browser belongs here.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

pub use web_time::Instant;

#[cfg(target_arch = "wasm32")]
pub use self::browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::*;

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");
