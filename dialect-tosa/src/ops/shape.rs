//! Ops that compute `!tosa.shape` values.

use mlirs_core::constraints::{BoolAttr, I32Attr};
use mlirs_core::{DYNAMIC, Diagnostic, InferenceInput, OpRef, Operation, Result, Traits, Type, checks, ensure, ops};

use crate::checks::{constant_integer, input_and_output, resolvable_shapes, shape_operand_rank};
use crate::constraints::{I32_SCALAR, IndexElementsAttr, SHAPE, TENSOR_WITH_AXES};
use crate::inference::ShapeRule::{self, Value};
use crate::inference::{Evidence, require};
use crate::release_rules::if_newest;
use crate::sizes::{self, Sizes, known};
use crate::syntax::FUNCTIONAL;
use crate::types::{shape_of_rank, shape_rank};

ops! {
    pub(super) static OPS;

    {
        /// A constant shape.
        ConstShapeOp "tosa.const_shape";
    } {
        results { output: SHAPE }
        attributes { values: IndexElementsAttr }
        .constant("values").syntax(FUNCTIONAL).checks(&[verify_const]).infer_types(type_of_const)
    }

    {
        /// The sums.
        AddShapeOp "tosa.add_shape" .interfaces(&[&Value(|shapes| combine(shapes, i64::checked_add))]);
        /// The differences.
        SubShapeOp "tosa.sub_shape" .interfaces(&[&Value(|shapes| combine(shapes, i64::checked_sub))]);
        /// The products.
        MulShapeOp "tosa.mul_shape" .interfaces(&[&Value(|shapes| combine(shapes, i64::checked_mul))]);
        /// The quotients, rounded up.
        DivCeilShapeOp "tosa.div_ceil_shape" .interfaces(&[&Value(|shapes| divide(shapes, u64::div_ceil))]);
        /// The quotients, rounded down.
        DivFloorShapeOp "tosa.div_floor_shape" .interfaces(&[&Value(|shapes| divide(shapes, u64::div_euclid))]);
        /// The remainders.
        ModShapeOp "tosa.mod_shape" .interfaces(&[&Value(|shapes| divide(shapes, u64::rem_euclid))]);
        /// The larger of each pair.
        MaxShapeOp "tosa.max_shape" .interfaces(&[&Value(|shapes| combine(shapes, |a, b| Some(a.max(b))))]);
        /// The smaller of each pair.
        MinShapeOp "tosa.min_shape" .interfaces(&[&Value(|shapes| combine(shapes, |a, b| Some(a.min(b))))]);
    } {
        operands { input1: SHAPE, input2: SHAPE }
        results { output: SHAPE }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_ranks, resolvable_shapes])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// Raises 2 to each size.
        Exp2ShapeOp "tosa.exp2_shape" .interfaces(&[&Value(|shape| map(shape, |n| 2i64.checked_pow(n.try_into().ok()?)))]);
        /// The logarithms to base 2, rounded up.
        Log2CeilShapeOp "tosa.log2_ceil_shape" .interfaces(&[&Value(|shape| map(shape, log2_ceil))]);
        /// The logarithms to base 2, rounded down.
        Log2FloorShapeOp "tosa.log2_floor_shape" .interfaces(&[&Value(|shape| map(shape, |n| n.checked_ilog2().map(i64::from)))]);
    } {
        operands { input: SHAPE }
        results { output: SHAPE }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_ranks, resolvable_shapes])
        .infer_types(checks::type_of_operand::<0>)
    }

    {
        /// Joins shapes into one.
        ConcatShapeOp "tosa.concat_shape";
    } {
        operands { input[*]: SHAPE }
        results { output: SHAPE }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[resolvable_shapes, |op| if_newest(op, verify_parts), verify_concat])
        .infer_types(|input| shape_type(total_rank(input.operands.types()))).interfaces(&[&Value(evaluate_concat)])
    }

    {
        /// The size of one axis of a tensor.
        DimOp "tosa.dim";
    } {
        operands { input1: TENSOR_WITH_AXES }
        results { output: SHAPE }
        attributes { axis: I32Attr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_dim])
        .infer_types(|_| shape_type(1)).interfaces(&[&Value(evaluate_dim)])
    }

    {
        /// A run of the sizes of a shape.
        SliceShapeOp "tosa.slice_shape";
    } {
        operands { input: SHAPE, start: I32_SCALAR, size: I32_SCALAR }
        results { output: SHAPE }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[resolvable_shapes, verify_slice])
        .infer_types(type_of_slice).interfaces(&[&Value(evaluate_slice)])
    }

    {
        /// States that two shapes are equal, or can be broadcast to one. MLIR 22 does not have it.
        AssertEqualShapeOp "tosa.assert_equal_shape";
    } {
        operands { input1: SHAPE, input2: SHAPE }
        attributes { allow_broadcast: BoolAttr }
        .syntax(FUNCTIONAL).checks(&[verify_operand_ranks, resolvable_shapes])
    }
}

impl SliceShapeOp<'_> {
    pub(crate) fn has_constant_bounds(self) -> bool {
        bound(self.start()).and(bound(self.size())).is_some()
    }
}

/// Whether `op` computes a shape.
pub(crate) fn is_shape_op(op: OpRef<'_>) -> bool {
    op.is::<ConstShapeOp>() || matches!(op.definition().interface(), Some(ShapeRule::Value(_)))
}

fn result_rank(op: OpRef<'_>) -> usize {
    shape_rank(op.result_at(0).ty()).unwrap_or_default()
}

fn total_rank(types: impl Iterator<Item = Type>) -> i128 {
    types.filter_map(shape_rank).map(|rank| rank as i128).sum()
}

fn small_constant(value: Option<mlirs_core::Value<'_>>) -> Option<i128> {
    constant_integer(value?)?.to_i128()
}

/// The start or the size of a slice, which may be in a resource, where the verifier does not look.
fn bound(value: mlirs_core::Value<'_>) -> Option<i64> {
    value.constant()?.tensor_values()?.next()
}

fn verify_const(op: OpRef<'_>) -> Result<()> {
    let values = op.attributes().require::<IndexElementsAttr>("values")?.ty();
    let Some(&[count]) = values.and_then(Type::shape) else {
        return Err(op.emit_op_error("expect elements in attribute values with rank 1"));
    };
    let rank = result_rank(op);
    ensure!(
        op,
        usize::try_from(count) == Ok(rank) || (count, rank) == (1, 0),
        "expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) for the result shape type"
    );
    Ok(())
}

fn verify_operand_ranks(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.operands().types().all(|ty| ty == op.operand(0).ty()), "operands don't have matching ranks");
    Ok(())
}

fn verify_ranks(op: OpRef<'_>) -> Result<()> {
    verify_operand_ranks(op)?;
    let (first, output) = input_and_output(op);
    ensure!(op, output == first, "result shape has different rank than operands");
    Ok(())
}

fn verify_parts(op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.operands().is_empty(), "requires at least one input shape");
    let are_filled = op.operands().types().all(|ty| shape_rank(ty) != Some(0));
    ensure!(op, are_filled, "requires all inputs shapes have a rank greater than 0");
    Ok(())
}

fn verify_concat(op: OpRef<'_>) -> Result<()> {
    let (sum, rank) = (total_rank(op.operands().types()), result_rank(op));
    ensure!(
        op,
        sum == rank as i128,
        "requires output shape rank to be equal to the sum of the input shape ranks ({sum}), got {rank}"
    );
    Ok(())
}

fn verify_dim(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    ensure!(op, result_rank(op) == 1, "expect output shape type to contain one element, got '{output}'");
    let Some(rank) = input.rank() else { return Ok(()) };
    let axis = op.attributes().require::<I32Attr>("axis")?;
    let exists = usize::try_from(axis).is_ok_and(|axis| axis < rank);
    ensure!(op, exists, "expect axis to be in the range [0, {rank}), got {axis}");
    Ok(())
}

fn verify_slice(op: OpRef<'_>) -> Result<()> {
    let [start, size] = [1, 2].map(|operand| small_constant(op.operands().get(operand)));
    if let Some(start) = start {
        ensure!(op, start >= 0, "expected non-negative start index, got {start}");
    }
    let Some(size) = size else { return Ok(()) };
    ensure!(op, size > 0, "expected positive size, got {size}");
    let rank = result_rank(op);
    ensure!(op, rank as i128 == size, "expected output type size to be equal to size attribute, got {rank} vs {size}");
    let Some(end) = start.map(|start| start + size) else { return Ok(()) };
    let rank = shape_operand_rank(op, 0);
    let fits = end <= rank as i128;
    ensure!(op, fits, "expected start + size to be less than or equal to input shape rank ({rank}), got {end}");
    Ok(())
}

fn shape_type(rank: i128) -> Result<Vec<Type>> {
    let ty = shape_of_rank(rank).ok_or_else(|| Diagnostic::error(format_args!("cannot give a shape of {rank} sizes")));
    Ok(vec![ty?])
}

fn type_of_const(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let values = input.attributes.require::<IndexElementsAttr>("values")?;
    shape_type(values.ty().and_then(sizes::element_count).unwrap_or_default())
}

fn type_of_slice(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    let size = small_constant(input.operands.value(2));
    shape_type(size.ok_or_else(|| Diagnostic::error("has no constant size, so it needs its result type"))?)
}

/// Applies `operation` to the known sizes of one shape.
fn map(evidence: &Evidence<'_>, operation: fn(i64) -> Option<i64>) -> Result<Sizes> {
    let apply = |size: i64| match size {
        DYNAMIC => Ok(DYNAMIC),
        size => operation(size).ok_or_else(|| Diagnostic::error(format_args!("has no 64-bit result for {size}"))),
    };
    evidence.shape_value(0)?.into_iter().map(apply).collect()
}

/// Applies `operation` to the known pairs of sizes of two shapes.
fn combine(evidence: &Evidence<'_>, operation: impl Fn(i64, i64) -> Option<i64>) -> Result<Sizes> {
    let apply = |(first, second): (i64, i64)| match known(first).and(known(second)) {
        None => Ok(DYNAMIC),
        Some(_) => operation(first, second)
            .filter(|&size| size != DYNAMIC)
            .ok_or_else(|| Diagnostic::error(format_args!("has no 64-bit result for {first} and {second}"))),
    };
    evidence.shape_value(0)?.into_iter().zip(evidence.shape_value(1)?).map(apply).collect()
}

/// The specification divides only what is not negative by what is positive.
fn divide(evidence: &Evidence<'_>, operation: fn(u64, u64) -> u64) -> Result<Sizes> {
    combine(evidence, |dividend, divisor| {
        let divisor = u64::try_from(divisor).ok().filter(|&divisor| divisor > 0)?;
        operation(dividend.try_into().ok()?, divisor).try_into().ok()
    })
}

fn log2_ceil(size: i64) -> Option<i64> {
    Some(i64::from(size.checked_ilog2()?) + i64::from(size.count_ones() > 1))
}

fn evaluate_concat(evidence: &Evidence<'_>) -> Result<Sizes> {
    let mut all = Sizes::new();
    for operand in 0..evidence.operands.len() {
        all.extend(evidence.shape_value(operand)?);
        sizes::check_count(all.len())?;
    }
    Ok(all)
}

fn evaluate_dim(evidence: &Evidence<'_>) -> Result<Sizes> {
    let size = evidence.shape(0)?.map_or(Ok(DYNAMIC), |shape| evidence.axis(shape.len()).map(|axis| shape[axis]))?;
    Ok(Sizes::from_slice(&[size]))
}

fn evaluate_slice(evidence: &Evidence<'_>) -> Result<Sizes> {
    let [start, size] = [1, 2].map(|operand| usize::try_from(bound(evidence.operands.value(operand)?)?).ok());
    let shape = evidence.shape_value(0)?;
    let run = start.zip(size).and_then(|(start, size)| shape.get(start..)?.get(..size));
    require!(run.is_some(), "has no constant start and size within its shape");
    Ok(Sizes::from_slice(run.unwrap_or_default()))
}
