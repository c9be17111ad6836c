//! `mlirs.Type`.

use mlirs_core::{DYNAMIC, Type};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::{Outcome, guarded};
use crate::{CONTEXT, arrays};

/// The type of a value. `Type("tensor<?x3xf32>")` reads one, and `str` gives its text.
#[pyclass(frozen, eq, hash, from_py_object, name = "Type", module = "mlirs")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct PyIrType(pub(crate) Type);

#[derive(FromPyObject)]
pub(crate) enum TypeLike {
    #[pyo3(annotation = "Type")]
    Type(PyIrType),
    #[pyo3(annotation = "str")]
    Text(String),
}

impl TypeLike {
    pub(crate) fn resolve(&self) -> Outcome<Type> {
        match self {
            Self::Type(PyIrType(ty)) => Ok(*ty),
            Self::Text(text) => guarded(|| Ok(CONTEXT.parse_type(text)?)),
        }
    }
}

#[pymethods]
impl PyIrType {
    #[new]
    fn new(text: String) -> PyResult<Self> {
        Ok(Self(TypeLike::Text(text).resolve()?))
    }

    /// Its sizes, with None for a dynamic one. It is None for a type without a shape, or without a rank.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let sizes = |shape: &[i64]| PyTuple::new(py, shape.iter().map(|&size| (size != DYNAMIC).then_some(size)));
        self.0.shape().map(sizes).transpose()
    }

    /// The type of its elements, or else itself.
    #[getter]
    fn element_type(&self) -> Self {
        Self(self.0.element_type())
    }

    /// The NumPy dtype in which arrays hold its elements, if there is one.
    #[getter]
    fn dtype<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let name = arrays::Carrier::of(self.0.element_type()).ok().map(|carrier| carrier.dtype);
        name.map(|name| py.import("numpy")?.call_method1("dtype", (name,))).transpose()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Type({:?})", self.0.to_string())
    }
}
