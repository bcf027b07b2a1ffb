//! The export dialog, and the export that goes on while the window plays.

mod exporter;
mod form;

pub use self::exporter::{Exporter, plugin, show};
