//! `mlirs.Operation`.

use mlirs_core::{Attribute, Editor, OpId, OpRef, Operation, PrintOptions, Result, Value, ValueId};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyIterator, PyList, PyMappingProxy};

use crate::arrays;
use crate::attributes::PyAttribute;
use crate::building::{Operand, attribute_for};
use crate::errors::Failure;
use crate::structure::{PyBlock, PyRegion, PyValue, handle};

handle! {
    /// An op in a module. `str` gives its text. Once it is erased, using it raises.
    PyOperation "Operation", OpId, OpRef op
}

#[derive(FromPyObject)]
enum Replacement {
    #[pyo3(annotation = "Operation")]
    Op(PyOperation),
    #[pyo3(annotation = "Value | Sequence[Value]")]
    Values(Operand),
}

#[pymethods]
impl PyOperation {
    /// Its full name, such as `tosa.add`.
    #[getter]
    fn name(&self, py: Python<'_>) -> PyResult<&'static str> {
        self.read(py, |op| op.name())
    }

    /// The values that it uses.
    #[getter]
    fn operands(&self, py: Python<'_>) -> PyResult<Vec<PyValue>> {
        self.read(py, |op| op.operands().iter().map(|value| PyValue::new(&self.shared, value)).collect())
    }

    /// The values that it defines.
    #[getter]
    fn results(&self, py: Python<'_>) -> PyResult<Vec<PyValue>> {
        self.read(py, |op| op.results().iter().map(|value| PyValue::new(&self.shared, value)).collect())
    }

    /// Its only result. It raises if there is not exactly one.
    #[getter]
    fn result(&self, py: Python<'_>) -> PyResult<PyValue> {
        let only = |op: OpRef<'_>| match op.results().len() {
            1 => Ok(PyValue::new(&self.shared, op.result_at(0))),
            count => Err(op.emit_op_error(format_args!("has {count} results, not one"))),
        };
        Ok(self.read(py, only)?.map_err(Failure::from)?)
    }

    /// Its attributes by name, read-only.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let all: Vec<_> = self.read(py, |op| {
            op.attributes()
                .into_iter()
                .map(|each| (each.name().to_string(), PyAttribute(each.value().clone())))
                .collect()
        })?;
        Ok(PyMappingProxy::new(py, all.into_py_dict(py)?.as_mapping()))
    }

    /// Its regions.
    #[getter]
    fn regions(&self, py: Python<'_>) -> PyResult<Vec<PyRegion>> {
        self.read(py, |op| op.regions().map(|region| PyRegion::new(&self.shared, region)).collect())
    }

    /// The blocks that it may branch to.
    #[getter]
    fn successors(&self, py: Python<'_>) -> PyResult<Vec<PyBlock>> {
        self.read(py, |op| op.successors().map(|block| PyBlock::new(&self.shared, block)).collect())
    }

    /// The op that holds it; None for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        self.read(py, |op| op.parent_op().map(|parent| Self::new(&self.shared, parent)))
    }

    /// Its `loc(...)`, or else its place in the input.
    #[getter]
    fn location(&self, py: Python<'_>) -> PyResult<PyAttribute> {
        self.read(py, |op| PyAttribute(op.location()))
    }

    /// The data of a constant tensor as a read-only array, which shares its memory if NumPy has the element type. It is
    /// None for other ops, and for data that is elided. Assign an array of the same shape to replace it.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let constant = self.read(py, |op| constant_of(op).cloned())?;
        let is_elided = |constant: &Attribute| constant.as_resource().is_some_and(|data| data.blob().is_none());
        constant.filter(|constant| !is_elided(constant)).map(|constant| arrays::to_numpy(py, &constant)).transpose()
    }

    #[setter]
    fn set_weights(&self, py: Python<'_>, values: &Bound<'_, PyAny>) -> PyResult<()> {
        let stored = self.read(py, |op| {
            let holder = op.attributes().into_iter().find(|each| Some(each.value()) == constant_of(op));
            let stored = holder.and_then(|holder| Some((holder.name(), holder.value().ty()?)));
            stored.ok_or_else(|| op.emit_op_error("is no constant tensor"))
        })?;
        let (name, ty) = stored.map_err(Failure::from)?;
        let new = arrays::to_attribute(values, Some(ty))?;
        if let Some(given) = new.ty().filter(|given| given.shape() != ty.shape()) {
            return Err(Failure::new(format_args!("these weights are a '{ty}', not a '{given}'")).into());
        }
        self.edit(py, |editor| editor.set_attribute(self.id, name, new))
    }

    /// It and every op inside it, or those of this name, each before those inside it.
    #[pyo3(signature = (name = None))]
    pub(crate) fn walk<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyIterator>> {
        let ops: Vec<Self> = self.read(py, |root| {
            let chosen = root.walk().filter(|op| name.is_none_or(|name| op.name() == name));
            chosen.map(|op| Self::new(&self.shared, op)).collect()
        })?;
        PyList::new(py, ops)?.try_iter()
    }

    /// The symbol of this name directly in it, if there is one.
    pub(crate) fn symbol(&self, py: Python<'_>, name: &str) -> PyResult<Option<Self>> {
        self.read(py, |op| op.symbol(name).map(|symbol| Self::new(&self.shared, symbol)))
    }

    /// Sets an attribute, from a value as `Module.build` takes it. One that the op does not declare needs a prefix.
    fn set_attribute(&self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (definition, like) = self.read(py, |op| {
            (op.definition(), op.attribute(name).and_then(Attribute::ty).or(op.results().first().map(Value::ty)))
        })?;
        let attribute = attribute_for(definition, name, value, like)?;
        self.edit(py, |editor| editor.set_attribute(self.id, name, attribute))
    }

    /// Removes an attribute, if it has it.
    fn remove_attribute(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.edit(py, |editor| editor.remove_attribute(self.id, name))
    }

    /// Makes it use `value` at this position.
    fn set_operand(&self, py: Python<'_>, index: usize, value: &PyValue) -> PyResult<()> {
        self.edit(py, |editor| editor.set_operand(self.id, index, value.id))
    }

    /// Puts the results of another op, or these values, in the place of its results, and erases it.
    fn replace_with(&self, py: Python<'_>, new: Replacement) -> PyResult<()> {
        self.edit(py, |editor| {
            let values: Vec<ValueId> = match &new {
                Replacement::Op(op) => editor.op(op.id)?.results().ids(),
                Replacement::Values(values) => values.ids(),
            };
            editor.replace_op(self.id, &values)
        })
    }

    /// Erases it and all in it. It raises if a result is still used.
    fn erase(&self, py: Python<'_>) -> PyResult<()> {
        self.edit(py, |editor| editor.erase(self.id))
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.shared.read_long(py, |module| Ok(self.find(module)?.to_text(&PrintOptions::default())))?)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.name(py).map_or("<stale mlirs.Operation>".to_owned(), |name| format!("<mlirs.Operation {name:?}>"))
    }
}

impl PyOperation {
    fn edit(&self, py: Python<'_>, edit: impl FnOnce(&mut Editor<'_>) -> Result<()> + Send) -> PyResult<()> {
        Ok(self.shared.edit(py, |module| {
            self.find(module)?;
            Ok(edit(&mut module.edit())?)
        })?)
    }
}

/// That of a constant op, or the initial value of a global.
fn constant_of(op: OpRef<'_>) -> Option<&Attribute> {
    op.results().first().and_then(Value::constant).or(op.attribute("initial_value")).filter(|value| value.is_elements())
}
