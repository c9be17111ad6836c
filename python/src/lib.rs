//! The native part of the Python package. Doc comments on its classes and functions are their docstrings.
#![forbid(unsafe_code)]

mod arrays;
mod attributes;
mod building;
mod errors;
mod files;
mod module;
mod operation;
mod running;
mod shared;
mod structure;
mod types;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

use mlirs_core::Context;
use pyo3::prelude::*;

static CONTEXT: LazyLock<Context> = LazyLock::new(mlirs::runnable_dialects);

/// Runs a tool, and returns the status with which the process must then end.
#[pyfunction]
fn run_tool(py: Python<'_>, name: &str, arguments: Vec<OsString>) -> u8 {
    u8::from(py.detach(|| mlirs::host::run_tool(name, arguments)) != ExitCode::SUCCESS)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(files::load, module)?)?;
    module.add_function(wrap_pyfunction!(files::parse, module)?)?;
    module.add_function(wrap_pyfunction!(run_tool, module)?)?;
    module.add_class::<attributes::PyAttribute>()?;
    module.add_class::<module::PyIrModule>()?;
    module.add_class::<operation::PyOperation>()?;
    module.add_class::<structure::PyBlock>()?;
    module.add_class::<structure::PyRegion>()?;
    module.add_class::<structure::PyValue>()?;
    module.add_class::<types::PyIrType>()
}
