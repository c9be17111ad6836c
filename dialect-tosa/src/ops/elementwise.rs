//! Ops that compute each element of their result from the same element of their operands.

use mlirs_core::checks::{
    compatible_dimensions, compatible_shapes, same_operands_and_result_element_type, same_operands_and_result_shape,
    same_operands_element_type,
};
use mlirs_core::constraints::BoolAttr;
use std::cmp::Ordering;

use mlirs_core::interfaces::Speculation;
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};

use crate::NanPropagationMode;
use crate::checks::{
    constant_integer, input_and_output, keeps_element_type, output_shape, same_element_type, storage_type,
    zero_point_type, zero_point_value,
};
use crate::constraints::{
    BOOL_TENSOR, FLOAT_TENSOR, I8_SCALAR, NumberAttr, TENSOR, TENSOR_1D, WIDE_INTEGER_TENSOR, ZERO_POINT,
};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, components, like_input, require};
use crate::release_rules::{if_newest, unless_newer, warn_of_dropped};
use crate::simplify;
use crate::sizes::{Shown, Sizes};
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};

const UNARY: &[mlirs_core::definition::Check] =
    &[same_operands_and_result_shape, same_operands_and_result_element_type];
const BINARY: &[mlirs_core::definition::Check] = &[same_operands_and_result_element_type, verify_broadcast];
const COMMUTATIVE: &[Traits] = &[Traits::COMMUTATIVE];

ops! {
    pub(super) static OPS;

    {
        /// The absolute value.
        AbsOp "tosa.abs" .folder(|op, _| simplify::abs(op));
        /// Flips every bit.
        BitwiseNotOp "tosa.bitwise_not";
        /// Rounds up.
        CeilOp "tosa.ceil";
        /// Counts the leading zero bits.
        ClzOp "tosa.clz";
        /// Raises e to the element.
        ExpOp "tosa.exp";
        /// Rounds down.
        FloorOp "tosa.floor";
        /// The natural logarithm.
        LogOp "tosa.log";
        /// Divides 1 by the element.
        ReciprocalOp "tosa.reciprocal" .folder(simplify::reciprocal);
        /// Divides 1 by the square root.
        RsqrtOp "tosa.rsqrt";
    } {
        operands { input1: TENSOR }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(UNARY).infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// The cosine.
        CosOp "tosa.cos";
        /// The sine.
        SinOp "tosa.sin";
    } {
        operands { input1: FLOAT_TENSOR }
        results { output: FLOAT_TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(UNARY).infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// True where the element is false.
        LogicalNotOp "tosa.logical_not";
    } {
        operands { input1: BOOL_TENSOR }
        results { output: BOOL_TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(UNARY).infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// The error function.
        ErfOp "tosa.erf";
        /// The logistic function.
        SigmoidOp "tosa.sigmoid";
        /// The hyperbolic tangent.
        TanhOp "tosa.tanh";
    } {
        operands { input: TENSOR }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(UNARY).infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// Limits each element to a range.
        ClampOp "tosa.clamp" .checks(&[verify_clamp]).interfaces(&[&simplify::CLAMP]);
    } {
        operands { input: TENSOR }
        results { output: TENSOR }
        attributes { min_val: NumberAttr, max_val: NumberAttr, nan_mode[= NanPropagationMode::Propagate]: NanPropagationMode }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(UNARY)
        .infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// Changes the sign, around the zero points.
        NegateOp "tosa.negate" .folder(simplify::negate);
    } {
        operands { input1: TENSOR, input1_zp: ZERO_POINT, output_zp: ZERO_POINT }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[keeps_element_type, verify_negate])
        .infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// Looks each element up in a table, and for 16-bit elements interpolates.
        TableOp "tosa.table";
    } {
        operands { input1: TENSOR, table: TENSOR_1D }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_table])
        .infer_shapes(by_rule).interfaces(&[&One(infer_table)])
    }

    {
        /// The sum.
        AddOp "tosa.add" .traits(COMMUTATIVE).folder(simplify::add);
        /// The bits that both have.
        BitwiseAndOp "tosa.bitwise_and" .traits(COMMUTATIVE);
        /// The bits that either has.
        BitwiseOrOp "tosa.bitwise_or" .traits(COMMUTATIVE);
        /// The bits that just one has.
        BitwiseXorOp "tosa.bitwise_xor" .traits(COMMUTATIVE);
        /// Shifts left.
        LogicalLeftShiftOp "tosa.logical_left_shift";
        /// Shifts right, and fills with zeros.
        LogicalRightShiftOp "tosa.logical_right_shift";
        /// Raises the first to the second.
        PowOp "tosa.pow";
        /// The difference.
        SubOp "tosa.sub" .folder(simplify::sub);
    } {
        operands { input1: TENSOR, input2: TENSOR }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(BINARY).infer_shapes(by_rule).interfaces(&[&One(infer_binary)])
    }

    {
        /// Shifts right, and keeps the sign.
        ArithmeticRightShiftOp "tosa.arithmetic_right_shift";
    } {
        operands { input1: TENSOR, input2: TENSOR }
        results { output: TENSOR }
        attributes { round: BoolAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(BINARY).infer_shapes(by_rule).interfaces(&[&One(infer_binary)])
    }

    {
        /// The quotient, rounded towards zero.
        IntDivOp "tosa.intdiv" .folder(simplify::divide).interfaces(&[&Speculation::OF_DIVISION]);
    } {
        operands { input1: WIDE_INTEGER_TENSOR, input2: WIDE_INTEGER_TENSOR }
        results { output: WIDE_INTEGER_TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(BINARY).infer_shapes(by_rule).interfaces(&[&One(infer_binary)])
    }

    {
        /// True where both are.
        LogicalAndOp "tosa.logical_and";
        /// True where either is.
        LogicalOrOp "tosa.logical_or";
        /// True where just one is.
        LogicalXorOp "tosa.logical_xor";
    } {
        operands { input1: BOOL_TENSOR, input2: BOOL_TENSOR }
        results { output: BOOL_TENSOR }
        .traits(&[Traits::PURE, Traits::COMMUTATIVE]).syntax(FUNCTIONAL).checks(BINARY)
        .infer_shapes(by_rule).interfaces(&[&One(infer_binary)])
    }

    {
        /// The larger.
        MaximumOp "tosa.maximum";
        /// The smaller.
        MinimumOp "tosa.minimum";
    } {
        operands { input1: TENSOR, input2: TENSOR }
        results { output: TENSOR }
        attributes { nan_mode[= NanPropagationMode::Propagate]: NanPropagationMode }
        .traits(&[Traits::PURE, Traits::COMMUTATIVE]).syntax(WITH_KEYWORDS).checks(BINARY)
        .infer_shapes(by_rule).interfaces(&[&One(infer_binary)])
    }

    {
        /// The product, shifted right for 32-bit integers.
        MulOp "tosa.mul" .folder(simplify::mul);
    } {
        operands { input1: TENSOR, input2: TENSOR, shift: I8_SCALAR }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL)
        .checks(&[verify_mul_elements, |op| unless_newer(op, verify_mul_shift), verify_mul_shapes, |op| if_newest(op, verify_product)])
        .verifier(|op, verifier| warn_of_dropped(op, verifier, verify_mul_shift)).infer_shapes(by_rule).interfaces(&[&One(infer_mul)])
    }

    {
        /// True where they are equal.
        EqualOp "tosa.equal" .traits(COMMUTATIVE).folder(|op, known| simplify::compare(op, known, Ordering::is_eq));
        /// True where the first is larger.
        GreaterOp "tosa.greater" .folder(|op, known| simplify::compare(op, known, Ordering::is_gt));
        /// True where the first is not smaller.
        GreaterEqualOp "tosa.greater_equal" .folder(|op, known| simplify::compare(op, known, Ordering::is_ge));
    } {
        operands { input1: TENSOR, input2: TENSOR }
        results { output: BOOL_TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[same_operands_element_type, verify_broadcast])
        .infer_shapes(by_rule).interfaces(&[&One(infer_comparison)])
    }

    {
        /// The second operand where the first is true, else the third.
        SelectOp "tosa.select" .interfaces(&[&simplify::SELECT]).folder(simplify::select);
    } {
        operands { input1: BOOL_TENSOR, input2: TENSOR, input3: TENSOR }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_broadcast, verify_select])
        .infer_shapes(by_rule).interfaces(&[&One(infer_select)])
    }
}

fn verify_clamp(op: OpRef<'_>) -> Result<()> {
    let bound = |name| op.attributes().require::<NumberAttr>(name);
    let (min, max, element) = (bound("min_val")?, bound("max_val")?, storage_type(op.operand(0).ty()));
    let fit = min.ty() == Some(element) && max.ty() == Some(element);
    ensure!(op, fit, "min/max attributes types are incompatible with input/output element types.");
    let is_ordered = if let Some((low, high)) = min.as_float().zip(max.as_float()) {
        let are_numbers = !low.is_nan() && !high.is_nan();
        ensure!(op, are_numbers, "min/max attributes should not be 'NaN', got min_val={min}, max_val={max}");
        low.compare(&high).is_some_and(|order| order.is_le())
    } else if element == Type::i1() {
        min.as_bool() <= max.as_bool()
    } else {
        min.as_integer() <= max.as_integer()
    };
    ensure!(op, is_ordered, "expected min_val <= max_val, got min_val={min}, max_val={max}");
    Ok(())
}

fn verify_negate(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    ensure!(op, compatible_shapes(input, output), "requires the same shape for input1 and output");
    zero_point_type(op, "input1", input, 1)?;
    zero_point_type(op, "output", output, 2)?;
    zero_point_value(op, "input1", 1)?;
    zero_point_value(op, "output", 2)
}

fn verify_table(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let Some((input, output)) = input.shape().zip(output.shape()) else { return Ok(()) };
    ensure!(op, input.len() == output.len(), "expected input tensor rank to equal result tensor rank");
    for (axis, (&from, &to)) in input.iter().zip(output).enumerate() {
        ensure!(
            op,
            to == DYNAMIC || to == from,
            "dim(result, {axis}) = {to} doesn't match dim(input, {axis}) = {from}"
        );
    }
    Ok(())
}

fn verify_select(op: OpRef<'_>) -> Result<()> {
    let output = op.result_at(0).ty();
    op.operands().slice(1..).types().try_for_each(|choice| same_element_type(op, "input and output", choice, output))
}

fn verify_mul_elements(op: OpRef<'_>) -> Result<()> {
    let [first, second, result] =
        [op.operand(0), op.operand(1), op.result_at(0)].map(|value| value.ty().element_type());
    if result.is_integer() {
        ensure!(op, first.is_integer() && first == second, "requires the same element type for all operands");
        ensure!(op, first.bit_width() <= result.bit_width(), "invalid data type size for operands or result");
    } else {
        ensure!(op, first == result && second == result, "requires the same element type for all operands and results");
    }
    Ok(())
}

fn verify_mul_shift(op: OpRef<'_>) -> Result<()> {
    let is_unshifted = || constant_integer(op.operand(2)).is_none_or(|shift| shift.is_zero());
    ensure!(
        op,
        op.result_at(0).ty().element_type().is_integer() || is_unshifted(),
        "require shift to be 0 for float type"
    );
    Ok(())
}

fn verify_product(op: OpRef<'_>) -> Result<()> {
    let shapes = op.operand(0).ty().shape().zip(op.operand(1).ty().shape());
    output_shape(op, shapes.and_then(|(first, second)| broadcast([first, second].into_iter())).as_deref())
}

fn verify_mul_shapes(op: OpRef<'_>) -> Result<()> {
    let (a, b) = (op.operand(0).ty(), op.operand(1).ty());
    if let Some((first, second)) = a.shape().zip(b.shape()) {
        let (rank, other) = (first.len(), second.len());
        ensure!(op, rank == other, "a and b operands don't have matching ranks, got {rank} and {other}");
        let fit = first.iter().zip(second).all(|(&first, &second)| broadcast_size(first, second).is_some());
        ensure!(op, fit, "a and b operands don't have broadcast-compatible shapes, got '{a}' and '{b}'");
    }
    for (name, operand) in [("a", a), ("b", b)] {
        if let Some((result, rank)) = op.result_at(0).ty().rank().zip(operand.rank()) {
            ensure!(op, result == rank, "result type has different rank than {name}, got {result} vs {rank}");
        }
    }
    Ok(())
}

/// The operands broadcast to the result's shape, and all have one rank.
fn verify_broadcast(op: OpRef<'_>) -> Result<()> {
    let output = op.result_at(0).ty();
    if op.operands().types().all(|ty| ty == output) {
        return Ok(());
    }
    let shapes = op.operands().types().filter_map(Type::shape);
    let Some(rank) = shapes.clone().next().map(<[i64]>::len) else { return Ok(()) };
    let common =
        broadcast(shapes.clone()).ok_or_else(|| op.emit_op_error("operands don't have broadcast-compatible shapes"))?;
    if let Some(result) = output.shape() {
        ensure!(
            op,
            compatible_dimensions(&common, &result[result.len().saturating_sub(common.len())..]),
            "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
            Shown(result),
            Shown(&common)
        );
    }
    ensure!(op, shapes.clone().all(|shape| shape.len() == rank), "operands don't have matching ranks");
    ensure!(op, output.rank().is_none_or(|result| result == rank), "result type has different rank than operands");
    Ok(())
}

/// The size that two sizes broadcast to, unless they cannot.
#[inline]
fn broadcast_size(first: i64, second: i64) -> Option<i64> {
    match (first, second) {
        (1, size) | (size, 1) => Some(size),
        (DYNAMIC, size) | (size, DYNAMIC) => Some(size),
        _ => (first == second).then_some(first),
    }
}

/// The shape that `shapes` broadcast to, when they are aligned at their last axes.
pub(super) fn broadcast<'a>(shapes: impl Iterator<Item = &'a [i64]> + Clone) -> Option<Sizes> {
    let mut common = Sizes::from_elem(1, shapes.clone().map(<[i64]>::len).max()?);
    for shape in shapes {
        for (so_far, &size) in common.iter_mut().rev().zip(shape.iter().rev()) {
            *so_far = broadcast_size(*so_far, size)?;
        }
    }
    Some(common)
}

/// The shape that the first `N` operands broadcast to.
#[inline]
fn infer_broadcast<const N: usize>(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let mut operands = [None; N];
    for (index, operand) in operands.iter_mut().enumerate() {
        *operand = evidence.shape(index)?;
    }
    if operands.iter().all(|&shape| shape == operands[0]) {
        return Ok(components(operands[0]));
    }
    let shapes = operands.iter().flatten().copied();
    let common = broadcast(shapes.clone());
    if !evidence.is_exact() {
        // MLIR gives up at an operand without a rank, and where a dynamic size meets a static one other than 1.
        let is_plain = |common: &Sizes, shape: &[i64]| {
            common.iter().rev().zip(shape.iter().rev()).all(|(&result, &size)| size == 1 || size == result)
        };
        let common =
            common.filter(|common| operands.iter().all(|shape| shape.is_some_and(|shape| is_plain(common, shape))));
        return Ok(components(common.as_deref()));
    }
    let mut common = common.filter(|common| shapes.clone().all(|shape| shape.len() == common.len()));
    let listed = || shapes.clone().map(|shape| format!("[{}]", Shown(shape))).collect::<Vec<_>>().join(" with ");
    require!(common.is_some(), "cannot broadcast the shapes {}", listed());
    if operands.contains(&None) {
        common.iter_mut().flatten().filter(|size| **size == 1).for_each(|size| *size = DYNAMIC);
    }
    Ok(components(common.as_deref()))
}

fn infer_binary(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    Ok(infer_broadcast::<2>(evidence)?.with_element_type(evidence.element(0)?))
}

fn infer_comparison(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    Ok(infer_broadcast::<2>(evidence)?.with_element_type(Type::i1()))
}

fn infer_select(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    Ok(infer_broadcast::<3>(evidence)?.with_element_type(evidence.element(1)?))
}

fn infer_mul(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let element = evidence.element(0)?;
    let is_widened = element == Type::i8() || element == Type::i16();
    Ok(infer_broadcast::<2>(evidence)?.with_element_type(if is_widened { Type::i32() } else { element }))
}

fn infer_table(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let entry = evidence.element(1)?;
    let is_interpolated = storage_type(entry).bit_width() == Some(16);
    Ok(components(evidence.shape(0)?).with_element_type(if is_interpolated { Type::i32() } else { entry }))
}
