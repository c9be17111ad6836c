//! Running a function on NumPy arrays.

use mlirs_core::{Diagnostic, Module};
use mlirs_interpreter::{Element, Fault, Interpreter, Memory, Tensor};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyByteArray;

use crate::arrays::{Carrier, HELPERS, element_of};
use crate::errors::{Failure, Outcome};
use crate::files::ensure_valid;

/// The arguments of `Module.run`.
pub(crate) struct Running<'a> {
    pub(crate) entry: Option<&'a str>,
    pub(crate) max_steps: Option<u64>,
    pub(crate) max_memory: Option<u64>,
    pub(crate) lenient: bool,
}

impl Running<'_> {
    /// The results and then the memref arguments, with the warnings.
    pub(crate) fn run(&self, module: &Module, inputs: &[Input]) -> Outcome<(Vec<Output>, Vec<Diagnostic>)> {
        ensure_valid(module)?;
        let memory = self.max_memory.map_or_else(Memory::default, Memory::new);
        let interpreter = Interpreter::new(module, self.entry)?.memory(memory.clone()).lenient(self.lenient);
        let inputs = inputs.iter().map(|input| input.to_tensor(&memory)).collect::<Outcome<Vec<_>>>()?;
        let outputs = interpreter.max_steps(self.max_steps.unwrap_or(u64::MAX)).run(&inputs)?;
        let arrays = outputs.iter().map(|(_, tensor)| Output::of(tensor, &memory)).collect::<Outcome<_>>()?;
        Ok((arrays, outputs.warnings))
    }
}

/// A copy of an array, which other threads of Python cannot change.
pub(crate) struct Input {
    element: Element,
    shape: Vec<usize>,
    bytes: PyBackedBytes,
}

impl Input {
    pub(crate) fn of(values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let helpers = values.py().import(HELPERS)?;
        let (_, dtype): (Vec<usize>, String) = helpers.call_method1("describe", (values,))?.extract()?;
        let element = element_of(&dtype)?;
        let (shape, bytes) = helpers.call_method1("to_bytes", (values, Carrier::of(element)?.dtype))?.extract()?;
        Ok(Self { element: Element::of(element).map_err(Failure::from)?.exchanged(), shape, bytes })
    }

    fn to_tensor(&self, memory: &Memory) -> Outcome<Tensor> {
        let mut tensor = memory.tensor(self.element, &self.shape)?;
        let data = tensor.bytes_mut(memory)?;
        data.copy_from_slice(&self.bytes);
        if self.element == Element::BOOL {
            data.iter_mut().for_each(|truth| *truth = (*truth != 0).into());
        }
        Ok(tensor)
    }
}

/// What becomes an array once the GIL is held again.
pub(crate) struct Output {
    dtype: String,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

impl Output {
    fn of(tensor: &Tensor, memory: &Memory) -> Outcome<Self> {
        let tensor = tensor.exchanged(memory)?;
        let width = 8 * tensor.element().size();
        let dtype = match tensor.element() {
            Element::BOOL => "bool".to_owned(),
            Element::Integer(_) => format!("int{width}"),
            Element::Unsigned(_) => format!("uint{width}"),
            Element::Complex(_) => format!("complex{width}"),
            _ => format!("float{width}"),
        };
        Ok(Self { dtype, shape: tensor.shape().to_vec(), bytes: tensor.bytes().to_vec() })
    }

    pub(crate) fn into_numpy(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, &self.bytes), self.dtype));
        flat.and_then(|flat| flat.call_method1("reshape", (self.shape,))).map_err(|error| Failure::new(error).into())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(fault)
    }
}
