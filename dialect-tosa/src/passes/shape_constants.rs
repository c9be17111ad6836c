//! Turns the `!tosa.shape` values that are known into constants without a -1, as TOSA 1.0 needs them.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::Severity;
use mlirs_core::{DYNAMIC, Diagnostic, InsertionPoint, Module, OpId, OpRef, Operation, Result, Type, ValueId, ensure};

use crate::ops::is_shape_op;
use crate::shape_values::ShapeValues;
use crate::sizes::{self, Sizes, either, open_to_dynamic};
use crate::{ConstShapeOp, ReshapeOp, SliceOp, TileOp};

/// An operand, and the value that it is to have.
struct Completion {
    user: OpId,
    operand: usize,
    sizes: Sizes,
}

/// Resolves what the types in `root` allow, and warns of each op whose shape can have no value.
pub(super) fn resolve(module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
    let (mut values, mut completions, mut shape_ops) = (ShapeValues::default(), Vec::new(), Vec::new());
    for op in module.op(root)?.walk() {
        match values.visit(op).and_then(|()| completion(op, &values)) {
            Ok(completion) => completions.extend(completion),
            Err(fault) => diagnostics.push(fault.with_severity(Severity::Warning)),
        }
        if is_shape_op(op) && !op.is::<ConstShapeOp>() {
            shape_ops.push((op.id(), values.get(op.result_at(0))));
        }
    }

    // The ops whose results have lost a use.
    let mut released = HashSet::new();
    let mut made = HashMap::new();
    for Completion { user, operand, sizes } in completions {
        let view = module.op(user)?;
        let Some(source) = view.operand(operand).defining_op().map(OpRef::id) else { continue };
        // Other users of the old shape may need other sizes, or the -1.
        let constant = match made.get(&(source, sizes.clone())) {
            Some(&constant) => constant,
            None => insert_constant(module, source, &sizes)?,
        };
        made.insert((source, sizes), constant);
        module.edit().set_operand(user, operand, constant)?;
        released.insert(source);
    }
    // Users come first, so that only the last op of a computation needs a constant.
    for (op, sizes) in shape_ops.into_iter().rev() {
        let view = module.op(op)?;
        let (is_used, was_released) = (view.result_at(0).is_used(), released.remove(&op));
        if sizes.is_none() && (is_used || !was_released) {
            continue;
        }
        released.extend(view.operands().iter().filter_map(|value| value.defining_op().map(OpRef::id)));
        match sizes.filter(|_| is_used) {
            Some(sizes) => {
                let constant = insert_constant(module, op, &sizes)?;
                module.edit().replace_op(op, &[constant])?;
            }
            None => module.edit().erase(op)?,
        }
    }
    for op in released {
        if module.op(op).is_ok_and(|view| view.definition().is_constant() && !view.result_at(0).is_used()) {
            module.edit().erase(op)?;
        }
    }
    Ok(())
}

/// The operand of `op` with those of its open sizes written out that the types give, if there are any.
fn completion(op: OpRef<'_>, values: &ShapeValues) -> Result<Option<Completion>> {
    if !op.is::<ReshapeOp>() && !op.is::<SliceOp>() && !op.is::<TileOp>() {
        return Ok(None);
    }
    let operand = op.operands().len() - 1;
    let Some(written) = values.get(op.operand(operand)) else { return Ok(None) };
    let mut sizes = written.clone();
    for (axis, size) in sizes.iter_mut().enumerate().filter(|(_, size)| open_to_dynamic(**size) == DYNAMIC) {
        let result = size_at(op.result_at(0).ty(), axis);
        *size = either(if op.is::<TileOp>() { multiple(op, axis, result)? } else { result }, *size);
    }
    Ok((sizes != written).then(|| Completion { user: op.id(), operand, sizes }))
}

/// How often a `tosa.tile` repeats `axis` to give it the size `result`.
fn multiple(op: OpRef<'_>, axis: usize, result: i64) -> Result<i64> {
    let input = size_at(op.operand(0).ty(), axis);
    if input == DYNAMIC || result == DYNAMIC {
        return Ok(DYNAMIC);
    }
    ensure!(op, result.checked_rem(input) == Some(0), "cannot repeat {input} elements of axis {axis} to get {result}");
    Ok(result / input)
}

fn size_at(ty: Type, axis: usize) -> i64 {
    ty.shape().and_then(|shape| shape.get(axis).copied()).unwrap_or(DYNAMIC)
}

/// A `tosa.const_shape` in front of the shape op that it stands in for.
fn insert_constant(module: &mut Module, source: OpId, sizes: &[i64]) -> Result<ValueId> {
    let values = sizes::to_attribute(sizes).ok_or_else(|| Diagnostic::error("a shape has too many sizes"))?;
    let constant = ConstShapeOp::build().with_attribute("values", values);
    module.edit().at(InsertionPoint::Before(source)).locate_like(source)?.build_value(constant)
}
