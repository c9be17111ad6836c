//! `mlirs.Value`, `mlirs.Block` and `mlirs.Region`, and what all handles have in common.

use std::collections::HashSet;

use mlirs_core::{BlockId, BlockRef, Region, RegionId, RegionRef, Value, ValueId};
use pyo3::prelude::*;

use crate::errors::Outcome;
use crate::operation::PyOperation;
use crate::types::{PyIrType, TypeLike};

/// Declares a class that names something in a module, and that raises once that is gone.
macro_rules! handle {
    ($(#[$doc:meta])* $class:ident $name:literal, $id:ty, $view:ident $lookup:ident) => {
        $(#[$doc])*
        #[pyclass(frozen, eq, hash, from_py_object, name = $name, module = "mlirs")]
        #[derive(Clone, PartialEq, Hash)]
        pub(crate) struct $class {
            pub(crate) shared: $crate::shared::Shared,
            pub(crate) id: $id,
        }

        impl $class {
            pub(crate) fn new(shared: &$crate::shared::Shared, view: $view<'_>) -> Self {
                Self { shared: shared.clone(), id: view.id() }
            }

            fn find<'m>(&self, module: &'m mlirs_core::Module) -> $crate::errors::Outcome<$view<'m>> {
                let message = concat!("this ", $name, " is stale: it was erased, or passes have failed since it was got");
                module.$lookup(self.id).map_err(|_| $crate::errors::Failure::new(message))
            }

            fn read<T: Send>(&self, py: Python<'_>, read: impl FnOnce($view<'_>) -> T + Send) -> PyResult<T> {
                Ok(self.shared.read(py, |module| self.find(module).map(read))?)
            }
        }
    };
}

pub(crate) use handle;

handle! {
    /// A result of an op, or an argument of a block.
    PyValue "Value", ValueId, Value value
}

handle! {
    /// Arguments, and a list of ops.
    PyBlock "Block", BlockId, BlockRef block
}

handle! {
    /// The blocks that make up a body of an op.
    PyRegion "Region", RegionId, RegionRef region
}

#[pymethods]
impl PyValue {
    /// Its type.
    #[getter]
    fn r#type(&self, py: Python<'_>) -> PyResult<PyIrType> {
        self.read(py, |value| PyIrType(value.ty()))
    }

    /// The op whose result it is; None for an argument.
    #[getter]
    fn defining_op(&self, py: Python<'_>) -> PyResult<Option<PyOperation>> {
        self.read(py, |value| value.defining_op().map(|op| PyOperation::new(&self.shared, op)))
    }

    /// The ops that use it, each once.
    #[getter]
    fn users(&self, py: Python<'_>) -> PyResult<Vec<PyOperation>> {
        self.read(py, |value| {
            let mut seen = HashSet::new();
            let users = value.uses().map(|each| each.user()).filter(|user| seen.insert(user.id()));
            users.map(|user| PyOperation::new(&self.shared, user)).collect()
        })
    }

    /// Makes every op that uses it use `new`, but for the op that gives `new`.
    fn replace_uses(&self, py: Python<'_>, new: &Self) -> PyResult<()> {
        Ok(self.shared.edit(py, |module| {
            let source = module.value(new.id)?.defining_op().map(|op| op.id());
            let old = self.find(module)?.id();
            Ok(module.edit().replace_uses_where(old, new.id, |each| Some(each.user().id()) != source)?)
        })?)
    }

    /// Gives it another type. Its users are not changed.
    fn set_type(&self, py: Python<'_>, r#type: TypeLike) -> PyResult<()> {
        let ty = r#type.resolve()?;
        Ok(self.shared.edit(py, |module| Ok(module.edit().set_type(self.id, ty)?))?)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.read(py, |value| format!("<mlirs.Value of {}>", value.ty())).unwrap_or("<stale mlirs.Value>".to_owned())
    }
}

#[pymethods]
impl PyBlock {
    /// Its arguments.
    #[getter]
    fn arguments(&self, py: Python<'_>) -> PyResult<Vec<PyValue>> {
        self.read(py, |block| block.arguments().iter().map(|value| PyValue::new(&self.shared, value)).collect())
    }

    /// The ops directly in it.
    #[getter]
    fn ops(&self, py: Python<'_>) -> PyResult<Vec<PyOperation>> {
        self.read(py, |block| block.ops().map(|op| PyOperation::new(&self.shared, op)).collect())
    }
}

#[pymethods]
impl PyRegion {
    /// Its blocks.
    #[getter]
    fn blocks(&self, py: Python<'_>) -> PyResult<Vec<PyBlock>> {
        self.read(py, |region| region.blocks().map(|block| PyBlock::new(&self.shared, block)).collect())
    }

    /// Appends an empty block with arguments of these types.
    #[pyo3(signature = (argument_types = Vec::new()))]
    fn add_block(&self, py: Python<'_>, argument_types: Vec<TypeLike>) -> PyResult<PyBlock> {
        let types = argument_types.iter().map(TypeLike::resolve).collect::<Outcome<Vec<_>>>()?;
        let id = self.shared.edit(py, |module| Ok(module.edit().add_block(self.id, &types)?))?;
        Ok(PyBlock { shared: self.shared.clone(), id })
    }
}
