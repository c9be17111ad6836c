//! Ops that combine the elements along one axis.

use mlirs_core::checks::compatible_dimensions;
use mlirs_core::constraints::I32Attr;
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};

use crate::NanPropagationMode;
use crate::attributes::joined;
use crate::checks::{inferred_type_fits, input_and_output, ranks_hold_axis};
use crate::constraints::{TENSOR, TENSOR_WITH_AXES};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, components};
use crate::simplify;
use crate::sizes::Sizes;
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};

ops! {
    pub(super) static OPS;

    {
        /// Whether all elements along an axis are true.
        ReduceAllOp "tosa.reduce_all" .folder(|op, _| simplify::reduce(op));
        /// Whether any element along an axis is true.
        ReduceAnyOp "tosa.reduce_any" .folder(|op, _| simplify::reduce(op));
        /// The product along an axis.
        ReduceProductOp "tosa.reduce_product" .folder(|op, _| simplify::reduce(op));
        /// The sum along an axis.
        ReduceSumOp "tosa.reduce_sum" .folder(|op, _| simplify::reduce(op));
    } {
        operands { input: TENSOR_WITH_AXES }
        results { output: TENSOR_WITH_AXES }
        attributes { axis: I32Attr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_reduce, inferred_type_fits])
        .infer_shapes(by_rule).interfaces(&[&One(infer_reduce)])
    }

    {
        /// The largest element along an axis.
        ReduceMaxOp "tosa.reduce_max" .folder(|op, _| simplify::reduce(op));
        /// The smallest element along an axis.
        ReduceMinOp "tosa.reduce_min" .folder(|op, _| simplify::reduce(op));
    } {
        operands { input: TENSOR_WITH_AXES }
        results { output: TENSOR_WITH_AXES }
        attributes { axis: I32Attr, nan_mode[= NanPropagationMode::Propagate]: NanPropagationMode }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[verify_reduce, inferred_type_fits])
        .infer_shapes(by_rule).interfaces(&[&One(infer_reduce)])
    }

    {
        /// The index of the largest element along an axis, which the result lacks.
        ArgMaxOp "tosa.argmax" .folder(|op, _| simplify::only_position(op));
        /// The index of the smallest element along an axis, which the result lacks. MLIR 22 does not have it.
        ArgMinOp "tosa.argmin" .folder(|op, _| simplify::only_position(op));
    } {
        operands { input: TENSOR_WITH_AXES }
        results { output: TENSOR }
        attributes { axis: I32Attr, nan_mode[= NanPropagationMode::Propagate]: NanPropagationMode }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[verify_argmax])
        .infer_shapes(by_rule).interfaces(&[&One(infer_argmax)])
    }
}

fn verify_reduce(op: OpRef<'_>) -> Result<()> {
    let axis = op.attributes().require::<I32Attr>("axis")?;
    let axis = usize::try_from(axis).map_err(|_| op.emit_op_error("reduce axis must not be negative"))?;
    ranks_hold_axis(op, "reduce", axis)?;
    let size = op.result_at(0).ty().shape().map_or(DYNAMIC, |shape| shape[axis]);
    ensure!(op, size == 1 || size == DYNAMIC, "expect reduced dimension size to be 1, got {size}");
    Ok(())
}

fn verify_argmax(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    ensure!(op, output.element_type().is_integer(), "result tensor is not of integer type");
    let Some(mut expected) = input.shape().map(Sizes::from_slice) else { return Ok(()) };
    let axis = usize::try_from(op.attributes().require::<I32Attr>("axis")?).unwrap_or(usize::MAX);
    ensure!(op, axis < expected.len(), "specified axis is outside the rank of the tensor");
    expected.remove(axis);
    let Some(given) = output.shape() else { return Ok(()) };
    let fits = compatible_dimensions(&expected, given);
    ensure!(op, fits, "expected output shape '{}', got '{}'", joined(&expected), joined(given));
    Ok(())
}

fn infer_reduce(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let mut shape = evidence.shape(0)?.map(Sizes::from_slice);
    if let Some(shape) = &mut shape {
        let axis = evidence.axis(shape.len())?;
        shape[axis] = 1;
    }
    evidence.result(shape.as_deref())
}

fn infer_argmax(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let mut shape = evidence.shape(0)?.map(Sizes::from_slice);
    if let Some(shape) = &mut shape {
        shape.remove(evidence.axis(shape.len())?);
    }
    Ok(components(shape.as_deref()).with_element_type(Type::i32()))
}
