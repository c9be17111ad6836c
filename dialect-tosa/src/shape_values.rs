//! The values of `!tosa.shape`s, as far as constants and the types in the IR give them.

use hashbrown::HashMap;
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, Value, ValueId, ensure};

use crate::SliceShapeOp;
use crate::inference::{Evidence, Precision, ShapeRule};
use crate::sizes::{self, Sizes};
use crate::types::shape_rank;

/// What the shape ops that have been visited compute.
#[derive(Default)]
pub(crate) struct ShapeValues(HashMap<ValueId, Sizes>);

impl ShapeValues {
    /// Takes the ops in the order of the file. Fails for a shape op that has no result for its operands.
    pub(crate) fn visit(&mut self, op: OpRef<'_>) -> Result<()> {
        let Some(ShapeRule::Value(evaluate)) = op.definition().interface() else { return Ok(()) };
        if op.cast::<SliceShapeOp>().is_some_and(|slice| !slice.has_constant_bounds()) {
            return Ok(());
        }
        let sizes = evaluate(&self.evidence(op)).map_err(|fault| op.emit_op_error(fault.message()))?;
        let (ty, count) = (op.result_at(0).ty(), sizes.len());
        ensure!(op, shape_rank(ty) == Some(count), "has the result type '{ty}', but gives {count} sizes");
        self.0.insert(op.result_at(0).id(), sizes);
        Ok(())
    }

    /// The value of `shape`, if all of it is known.
    pub(crate) fn get(&self, shape: Value<'_>) -> Option<Sizes> {
        let computed = || self.0.get(&shape.id()).filter(|sizes| !sizes.contains(&DYNAMIC)).cloned();
        let mut sizes = sizes::constant(shape).ok()?.or_else(computed)?;
        // An empty shape may be written with one placeholder.
        sizes.truncate(shape_rank(shape.ty())?);
        Some(sizes)
    }

    /// What the shape rule of `op` can reason from.
    pub(crate) fn evidence<'a>(&'a self, op: OpRef<'a>) -> Evidence<'a> {
        Evidence { computed: Some(&self.0), ..Evidence::of(op, Precision::Exact) }
    }
}
