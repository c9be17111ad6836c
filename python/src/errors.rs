//! Diagnostics and panics as Python's exceptions and warnings.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlirs_core::{Diagnostic, Diagnostics};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

const CLASSES: &str = "mlirs._errors";

/// What becomes an `mlirs.Error`. It can be made without the GIL.
pub(crate) struct Failure(Diagnostics);

pub(crate) type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Diagnostic::error(message).into()
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self(error.into())
    }
}

impl From<Diagnostics> for Failure {
    fn from(all: Diagnostics) -> Self {
        Self(all)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(all): Failure) -> Self {
        let exception = |py: Python<'_>| {
            Ok(PyErr::from_value(py.import(CLASSES)?.getattr("Error")?.call1(all_to_python(py, &all)?)?))
        };
        Python::attach(exception).unwrap_or_else(|error| error)
    }
}

/// Turns a panic, which is a fault of ours, into an error like any other.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::new(format_args!("internal error in mlirs: {}", message.unwrap_or("a panic"))))
    })
}

pub(crate) fn warn(py: Python<'_>, warnings: &[Diagnostic]) -> PyResult<()> {
    for warning in warnings {
        let warning = py.import(CLASSES)?.getattr("DiagnosticWarning")?.call1((to_python(py, warning)?,))?;
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    Ok(())
}

fn all_to_python<'py>(py: Python<'py>, all: &[Diagnostic]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, all.iter().map(|each| to_python(py, each)).collect::<PyResult<Vec<_>>>()?)
}

fn to_python<'py>(py: Python<'py>, diagnostic: &Diagnostic) -> PyResult<Bound<'py, PyAny>> {
    let at = diagnostic.position();
    let (file, line, column) = (at.map(|at| at.file.to_string()), at.map(|at| at.line), at.map(|at| at.column));
    let (severity, notes) = (diagnostic.severity().to_string(), all_to_python(py, diagnostic.notes())?);
    py.import(CLASSES)?.getattr("Diagnostic")?.call1((severity, diagnostic.message(), file, line, column, notes))
}
