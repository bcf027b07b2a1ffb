//! A page in a browser. Its scripts, which these modules call, are in `web/page`.

mod claim;
pub mod page;
pub mod settings;
mod storage;
pub mod video;
pub mod workers;

pub use self::claim::Claim;
pub use self::storage::{Scratch, write_report};
pub use self::video::can_encode;
