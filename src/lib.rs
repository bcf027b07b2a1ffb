//! Watch, tune and test search agents.

pub mod agent;
pub mod games;
pub mod model;
pub mod params;
pub mod scene;
pub mod search;
