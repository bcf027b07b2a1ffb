//! `mazemind._core`: Python's types for what `mazemind::bindings::python` does. `_core.pyi`
//! describes them.

mod batch;
mod convert;
mod run;
mod state;
mod worker;

/// A search makes and drops a state at every node, which the system's allocator is slower at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::run::{Recording, command_line, export_lesson, list_parts, play, sweep};
    #[pymodule_export]
    use crate::state::{Game, State};

    #[pymodule_export]
    const MOST_EVENTS: usize = mazemind::bindings::python::MOST_EVENTS;

    #[pymodule_export]
    const LARGEST_PARAMETER: i64 = mazemind::bindings::python::LARGEST_PARAMETER as i64;

    #[pyo3::pyfunction]
    fn slider_range(default: f64) -> (f64, f64) {
        mazemind::bindings::python::slider_range(default)
    }

    /// To use a game of your own from Python, register it here and build the wheel.
    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        mazemind::bindings::python::use_catalog(mazemind::Catalog::new());
        Ok(())
    }
}
