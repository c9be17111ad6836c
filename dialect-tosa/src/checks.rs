//! Rules that ops of several families share, in the words of MLIR's verifier.

use std::fmt::Display;

use mlirs_core::checks::{compatible_dimensions, compatible_shapes, compatible_sizes};
use mlirs_core::data::Signedness;
use mlirs_core::definition::AttributeConstraint;
use mlirs_core::numeric::Integer;
use mlirs_core::{DYNAMIC, Diagnostic, OpRef, Operation, Result, Type, Value, ensure};
use mlirs_dialect_std::quant::{QuantizedType, UniformQuantizedType};

use crate::ShapeType;
use crate::attributes::joined;
use crate::constraints::{AccumulatorAttr, is_accumulator};
use crate::inference::{Evidence, Precision};
use crate::release_rules::is_newer;
use crate::sizes::{self, Sizes, either};
use crate::types::shape_rank;

/// The type of the first operand, and that of the first result.
#[inline]
pub(crate) fn input_and_output(op: OpRef<'_>) -> (Type, Type) {
    (op.operand(0).ty(), op.result_at(0).ty())
}

/// The type in which the elements of `ty` are stored: for quantized ones, an integer type.
#[inline]
pub(crate) fn storage_type(ty: Type) -> Type {
    let element = ty.element_type();
    if element.bit_width().is_some() {
        return element;
    }
    let stored = QuantizedType::of(element).and_then(|quantized| {
        let storage = quantized.storage()?;
        Some(if storage.is_signed() { storage.ty() } else { Type::integer_with(storage.width(), Signedness::Unsigned) })
    });
    stored.unwrap_or(element)
}

/// Whether `ty` is an integer type of this width, with any signedness.
#[inline]
pub(crate) fn is_integer_of(ty: Type, width: u32) -> bool {
    ty.is_integer() && ty.bit_width() == Some(width)
}

/// The first element of an integer constant.
pub(crate) fn constant_integer(value: Value<'_>) -> Option<Integer> {
    value.constant()?.as_dense()?.integer(0)
}

/// The value of a `!tosa.shape` operand, if it is a constant.
pub(crate) fn constant_sizes(op: OpRef<'_>, operand: usize) -> Result<Option<Sizes>> {
    sizes::constant(op.operand(operand)).map_err(|error| op.emit_op_error(error.message()))
}

/// The value of a `!tosa.shape` operand of this rank; each size is dynamic if it is not a constant.
pub(crate) fn stated_sizes<const RANK: usize>(op: OpRef<'_>, operand: usize) -> Result<[i64; RANK]> {
    Ok(constant_sizes(op, operand)?.and_then(|sizes| sizes[..].try_into().ok()).unwrap_or([DYNAMIC; RANK]))
}

/// The rank of a `!tosa.shape` operand.
pub(crate) fn shape_operand_rank(op: OpRef<'_>, operand: usize) -> usize {
    shape_rank(op.operand(operand).ty()).unwrap_or_default()
}

/// The first operand and the first result have one element type.
pub(crate) fn keeps_element_type(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    same_element_type(op, "input and output", input, output)
}

/// Element types whose parameters depend on the shape, such as a scale for each channel, are not compared.
#[inline]
pub(crate) fn same_element_type(op: OpRef<'_>, names: &str, first: Type, second: Type) -> Result<()> {
    let (first, second) = (first.element_type(), second.element_type());
    let is_compared = |ty: Type| ty.bit_width().is_some() || ty.is::<UniformQuantizedType>();
    let same = first == second || !is_compared(first) || !is_compared(second);
    ensure!(op, same, "expect {names} to have same element type, got '{first}' and '{second}'");
    Ok(())
}

/// Two values, of which one stands in for the other, have one element type and compatible shapes.
pub(crate) fn interchangeable(
    op: OpRef<'_>,
    (name, ty): (&str, Type),
    (other_name, other): (&str, Type),
) -> Result<()> {
    if !ty.is_shaped() || !other.is_shaped() {
        return Ok(());
    }
    let (element, other_element) = (ty.element_type(), other.element_type());
    ensure!(
        op,
        element == other_element,
        "require same element type for {name} ('{element}') and {other_name} ('{other_element}')"
    );
    ensure!(op, compatible_shapes(ty, other), "require same shapes for {name} ('{ty}') and {other_name} ('{other}')");
    Ok(())
}

/// The zero point at operand `zero_point` has the type in which `tensor` is stored.
#[inline]
pub(crate) fn zero_point_type(op: OpRef<'_>, name: &str, tensor: Type, zero_point: usize) -> Result<()> {
    let (stored, own) = (storage_type(tensor), op.operand(zero_point).ty().element_type());
    ensure!(
        op,
        stored == own,
        "expect both {name} and its zero point are the same element type, got '{stored}' and '{own}'"
    );
    Ok(())
}

/// Only 8-bit integers have a zero point other than 0.
pub(crate) fn zero_point_value(op: OpRef<'_>, name: &str, zero_point: usize) -> Result<()> {
    let value = op.operand(zero_point);
    if is_integer_of(value.ty().element_type(), 8) {
        return Ok(());
    }
    let Some(dense) = value.constant().and_then(|constant| constant.as_dense()) else { return Ok(()) };
    let is_zero = dense.float(0).map_or_else(|| dense.integer(0).is_none_or(|n| n.is_zero()), |float| float.is_zero());
    ensure!(op, is_zero, "{name} zero point must be zero for non-int8 integer types");
    Ok(())
}

/// The type in which `op` sums, if its release has that.
#[inline]
pub(crate) fn accumulator(op: OpRef<'_>) -> Result<Type> {
    let ty = op.attributes().require::<AccumulatorAttr>("acc_type")?;
    let wanted = AccumulatorAttr::DESCRIPTION;
    ensure!(op, is_accumulator(ty) || is_newer(op), "attribute 'acc_type' failed to satisfy constraint: {wanted}");
    Ok(ty)
}

/// A float input is summed in a type that is wide enough.
pub(crate) fn float_accumulator(op: OpRef<'_>, input: Type, accumulator: Type) -> Result<()> {
    let is_f32 = accumulator == Type::f32();
    ensure!(
        op,
        input != Type::f16() || is_f32 || accumulator == input,
        "accumulator type for f16 tensor is not f16/f32"
    );
    ensure!(op, input != Type::bf16() || is_f32, "accumulator type for bf16 tensor is not f32");
    ensure!(op, input != Type::f32() || is_f32, "accumulator type for f32 tensor is not f32");
    Ok(())
}

/// Every number of the attribute or the operand that the message calls `name` is `least` or more. Those of an operand
/// may be unknown.
#[inline]
pub(crate) fn at_least(op: OpRef<'_>, name: &str, values: &[i64], least: i64) -> Result<()> {
    let is_computed = || op.attribute("pad").is_none() && values.iter().all(|&value| value == DYNAMIC);
    let holds = values.iter().all(|&value| value >= least) || is_computed();
    ensure!(op, holds, "expect all {name} values to be >= {least}, got {}", joined(values));
    Ok(())
}

/// The size that an output axis was given is the one that follows from the input.
#[inline]
pub(crate) fn output_size(op: OpRef<'_>, name: &str, calculated: i128, given: i64) -> Result<()> {
    ensure!(
        op,
        given == DYNAMIC || calculated == given.into(),
        "calculated output {name} did not match expected: calculated={calculated}, expected={given}"
    );
    Ok(())
}

/// Dimension `axis` of the tensor called `name` can be `wanted`. Returns what is known of that size now.
pub(crate) fn dimension(op: OpRef<'_>, name: &str, axis: usize, wanted: i64, size: i64) -> Result<i64> {
    ensure!(op, compatible_sizes(wanted, size), "requires {name} dimension {axis} to have size {wanted}, got {size}");
    Ok(either(wanted, size))
}

/// The size that messages call `what` can be `wanted`. Returns what is known of it now.
pub(crate) fn matching_size(op: OpRef<'_>, what: impl Display, wanted: i64, size: i64) -> Result<i64> {
    ensure!(op, compatible_sizes(wanted, size), "expected {what} to match size {wanted}, got {size}");
    Ok(either(wanted, size))
}

/// The result can have the `inferred` shape.
pub(crate) fn output_shape(op: OpRef<'_>, inferred: Option<&[i64]>) -> Result<()> {
    let Some((given, inferred)) = op.result_at(0).ty().shape().zip(inferred) else { return Ok(()) };
    let listed = |shape: &[i64]| joined(shape.iter().map(|&size| sizes::shown(size)));
    ensure!(
        op,
        compatible_dimensions(given, inferred),
        "expected output shape {} to be compatible with inferred shape {}",
        listed(given),
        listed(inferred)
    );
    Ok(())
}

/// Every `!tosa.shape` operand is the result of a shape op.
pub(crate) fn resolvable_shapes(op: OpRef<'_>) -> Result<()> {
    let is_resolvable = |value: Value<'_>| value.defining_op().is_some_and(crate::ops::is_shape_op);
    let holds = op.operands().iter().all(|value| !value.ty().is::<ShapeType>() || is_resolvable(value));
    ensure!(op, holds, "shape operand is not compile time resolvable");
    Ok(())
}

/// The result has the element type of the first operand, and can have the shape that MLIR infers.
pub(crate) fn inferred_type_fits(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let inferred =
        Evidence::of(op, Precision::AsMlir).infer_one().map_err(|error| op.emit_op_error(error.message()))?;
    let fits = input.element_type() == output.element_type() && crate::inference::can_be(output, &inferred);
    if fits { Ok(()) } else { Err(unlike_inferred(op, inferred.shape())) }
}

#[cold]
pub(crate) fn unlike_inferred(op: OpRef<'_>, shape: Option<&[i64]>) -> Diagnostic {
    let (input, output) = input_and_output(op);
    let inferred = Type::tensor_with(shape, input.element_type(), None);
    op.emit_op_error(format_args!(
        "inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{output}'"
    ))
}

/// The input and the output have one rank, in which the `axis` of this `kind` of op exists.
pub(crate) fn ranks_hold_axis(op: OpRef<'_>, kind: &str, axis: usize) -> Result<()> {
    let (input, output) = input_and_output(op);
    if let Some(rank) = input.rank() {
        ensure!(op, axis < rank, "expect input tensor rank ({rank}) to be larger than {kind} axis ({axis})");
    }
    if let Some(rank) = output.rank() {
        let is_kept = input.rank().is_none_or(|input| input == rank);
        ensure!(op, is_kept, "expect output tensor rank to be equal to input tensor rank");
        ensure!(op, axis < rank, "expect output tensor rank ({rank}) to be larger than {kind} axis ({axis})");
    }
    Ok(())
}
