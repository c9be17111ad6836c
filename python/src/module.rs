//! `mlirs.Module`.

use std::path::PathBuf;

use mlirs_core::overview::GraphOptions;
use mlirs_core::{Operation, PassManager, PrintOptions};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyMapping, PyTuple};

use crate::building::{Draft, Operand, Place};
use crate::errors::{Failure, warn};
use crate::files::{Saving, ensure_valid};
use crate::operation::PyOperation;
use crate::running::{Input, Running};
use crate::shared::Shared;
use crate::structure::PyBlock;
use crate::types::TypeLike;

/// The IR of one file. `str(module)` is its text, and `copy.deepcopy(module)` a module of its own.
#[pyclass(frozen, name = "Module", module = "mlirs")]
pub(crate) struct PyIrModule(pub(crate) Shared);

#[pymethods]
impl PyIrModule {
    /// The op that holds all the others.
    #[getter]
    fn root(&self, py: Python<'_>) -> PyResult<PyOperation> {
        Ok(self.0.read(py, |module| Ok(PyOperation::new(&self.0, module.root())))?)
    }

    /// Every op, or those of this name, each before those inside it. Edits meanwhile do not change which come.
    #[pyo3(signature = (name = None))]
    fn walk<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyIterator>> {
        self.root(py)?.walk(py, name)
    }

    /// The function or other symbol of this name at the top level, if there is one.
    fn symbol(&self, py: Python<'_>, name: &str) -> PyResult<Option<PyOperation>> {
        self.root(py)?.symbol(py, name)
    }

    /// Runs passes, such as `"tosa-specialize{arg0=1x96x96x3}, canonicalize"`.
    ///
    /// If one fails, the module is put back as it was, and all handles into it are stale. `strict` makes warnings
    /// errors, and `lenient` lets a verdict pass in spite of them.
    #[pyo3(signature = (pipeline, *, strict = false, lenient = false))]
    fn run_passes(&self, py: Python<'_>, pipeline: &str, strict: bool, lenient: bool) -> PyResult<()> {
        let warnings = self.0.edit_long(py, |module| {
            let mut passes = PassManager::new(module.context());
            passes.strict(strict).lenient(lenient).add_pipeline(pipeline)?;
            ensure_valid(module)?;
            let before = module.clone();
            Ok(passes.run(module).inspect_err(|_| *module = before)?)
        })?;
        warn(py, &warnings)
    }

    /// Runs a function on one array for each argument, and gives its results, then what its memref arguments hold.
    ///
    /// Without `entry`, that is the only function, the only public one, or `main`. The inputs are never changed.
    /// `max_steps` bounds the ops that run, and `max_memory` the bytes that are alive.
    #[pyo3(signature = (*inputs, entry = None, max_steps = None, max_memory = None, lenient = false))]
    fn run<'py>(
        &self,
        inputs: &Bound<'py, PyTuple>,
        entry: Option<&str>,
        max_steps: Option<u64>,
        max_memory: Option<u64>,
        lenient: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, running) = (inputs.py(), Running { entry, max_steps, max_memory, lenient });
        let inputs = inputs.iter().map(|values| Input::of(&values)).collect::<PyResult<Vec<_>>>()?;
        let (outputs, warnings) = self.0.read_long(py, |module| running.run(module, &inputs))?;
        warn(py, &warnings)?;
        PyTuple::new(py, outputs.into_iter().map(|output| output.into_numpy(py)).collect::<PyResult<Vec<_>>>()?)
    }

    /// Raises unless every op is valid. Edits check only the op that they make.
    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        warn(py, &self.0.read_long(py, |module| Ok(module.verify()?))?)
    }

    /// Makes an op `before` or `after` another, or `at_end` of a block.
    ///
    /// Result types are inferred where the op can. An op whose groups of operands vary takes a list for each such
    /// group. An attribute is an `Attribute`, or a Python value or an array, which gets the type that the op asks for.
    #[pyo3(signature = (
        name, operands = Vec::new(), attributes = None, *, result_types = Vec::new(), regions = 0,
        successors = Vec::new(), before = None, after = None, at_end = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn build(
        &self,
        py: Python<'_>,
        name: &str,
        operands: Vec<Operand>,
        attributes: Option<Bound<'_, PyMapping>>,
        result_types: Vec<TypeLike>,
        regions: u16,
        successors: Vec<PyBlock>,
        before: Option<PyOperation>,
        after: Option<PyOperation>,
        at_end: Option<PyBlock>,
    ) -> PyResult<PyOperation> {
        let place = match (before, after, at_end) {
            (Some(op), None, None) => Place::Before(op.id),
            (None, Some(op), None) => Place::After(op.id),
            (None, None, Some(block)) => Place::End(block.id),
            _ => return Err(Failure::new("say where the op goes with one of before=, after= and at_end=").into()),
        };
        let draft = self.0.read(py, |module| Draft::new(module, name, &operands, &result_types))?;
        let mut draft = draft.with_parts(regions.into(), &successors);
        for item in attributes.map(|all| all.items()).transpose()?.unwrap_or(PyList::empty(py)) {
            let (name, value): (String, Bound<'_, PyAny>) = item.extract()?;
            draft = draft.with_attribute(&name, &value)?;
        }
        let id = self.0.edit(py, |module| draft.build(module, place))?;
        Ok(PyOperation { shared: self.0.clone(), id })
    }

    /// Writes a file, which is replaced only once all has succeeded.
    ///
    /// The `format` is `mlirbc`, `tosa` or `spv` if that is the path's suffix, and otherwise `mlir`. `symbol` picks the
    /// function or the `spirv.module` of a file that holds only one, and `lenient` exports in spite of warnings.
    /// `release` is the MLIR to write for, and `debug_info` keeps locations in text.
    #[pyo3(signature = (path, *, format = None, symbol = None, release = None, debug_info = false, lenient = false))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        symbol: Option<&str>,
        release: Option<u32>,
        debug_info: bool,
        lenient: bool,
    ) -> PyResult<()> {
        let saving = Saving { path: &path, format, symbol, release, debug_info, lenient };
        warn(py, &self.0.read_long(py, |module| saving.save(module))?)
    }

    /// Its text, which is in generic form if it is not valid. Constants of more than `elide_above` elements are left out.
    #[pyo3(signature = (*, generic = false, debug_info = false, elide_above = None))]
    fn to_text(&self, py: Python<'_>, generic: bool, debug_info: bool, elide_above: Option<u64>) -> PyResult<String> {
        let options = PrintOptions::default().generic(generic).debug_info(debug_info);
        let options = options.elide_elements_larger_than(elide_above).elide_resources_larger_than(elide_above);
        Ok(self.0.read_long(py, |module| {
            let mut text = Vec::new();
            module.print(&mut text, &options).map_err(Failure::new)?;
            String::from_utf8(text).map_err(Failure::new)
        })?)
    }

    /// What `mlirs-opt --summary=json` prints, as dictionaries and lists.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json =
            self.0.read_long(py, |module| ensure_valid(module).map(|()| mlirs::host::summary_as_json(module)))?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// The graph of its ops, in the DOT language of Graphviz.
    fn to_graph(&self, py: Python<'_>) -> PyResult<String> {
        let options = GraphOptions::default();
        Ok(self.0.read_long(py, |module| ensure_valid(module).map(|()| module.root().to_graph(&options)))?)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.to_text(py, false, false, None)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.0.read(py, |module| Ok(format!("<mlirs.Module of {} ops>", module.root().walk().count())))?)
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(self.0.read_long(py, |module| Ok(Self(Shared::new(module.clone()))))?)
    }
}
