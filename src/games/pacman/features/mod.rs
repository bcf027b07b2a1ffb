//! Measuring what a heuristic asks of a state.

mod geometry;
mod language;
mod measurer;
mod overlays;

pub(crate) use language::LANGUAGE;
pub(crate) use measurer::Measurer;
