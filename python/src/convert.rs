//! Errors, actions and JSON, between Rust and Python.

use mazemind::model::Error;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString};
use serde_json::Value as Json;

pub fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Actions as a list of strings, which are made once.
pub fn letters<'py>(py: Python<'py>, actions: &[char]) -> PyResult<Bound<'py, PyList>> {
    static ASCII: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let string = |letter: char| PyString::new(py, &letter.to_string());
    let ascii = ASCII.get_or_init(py, || {
        ('\0'..='~').map(|letter| string(letter).unbind()).collect()
    });
    let item = |&letter: &char| match ascii.get(letter as usize) {
        Some(made) => made.bind(py).clone(),
        None => string(letter),
    };
    PyList::new(py, actions.iter().map(item))
}

/// Calls `play` with an action's letter, which may be given as a number where it is a digit.
pub fn with_action<T>(
    action: &Bound<'_, PyAny>,
    play: impl FnOnce(&str) -> Result<T, Error>,
) -> PyResult<T> {
    if let Ok(text) = action.cast::<PyString>() {
        play(text.to_str()?).map_err(value_error)
    } else if action.is_instance_of::<PyInt>() && !action.is_instance_of::<PyBool>() {
        play(action.str()?.to_str()?).map_err(value_error)
    } else {
        let kind = action.get_type().name()?;
        Err(PyTypeError::new_err(format!(
            "an action is one of `legal_actions()`, such as 'L', not {kind}"
        )))
    }
}

/// This is several times as fast as text and `json.loads`, and a search reads fields at each leaf.
pub fn from_json<'py>(py: Python<'py>, value: &Json) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Json::Null => Ok(py.None().into_bound(py)),
        Json::Bool(truth) => truth.into_bound_py_any(py),
        Json::Number(number) => match (number.as_i64(), number.as_u64()) {
            (Some(whole), _) => whole.into_bound_py_any(py),
            (_, Some(large)) => large.into_bound_py_any(py),
            _ => number.as_f64().into_bound_py_any(py),
        },
        Json::String(text) => text.into_bound_py_any(py),
        Json::Array(items) => {
            let list = PyList::empty(py);
            for item in items {
                list.append(from_json(py, item)?)?;
            }
            Ok(list.into_any())
        }
        Json::Object(fields) => {
            let dict = PyDict::new(py);
            for (name, field) in fields {
                dict.set_item(name, from_json(py, field)?)?;
            }
            Ok(dict.into_any())
        }
    }
}
