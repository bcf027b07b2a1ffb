//! What `python/` and `web/` call. They are built and released with this crate, so this module is no
//! part of the public API, and may change in any release.

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub mod python;
