//! The `ERROR_IF` rules of the specification that the ops' verifiers leave out, and its `REQUIRE` rules as far as
//! constants decide them. Each is a plain function of an op and of what is known of its operands, one family to a file.

mod data;
mod elementwise;
pub(super) mod indexing;
mod layout;
mod quantization;
mod reduction;
mod windows;

use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs_core::definition::OpDefinition;
use mlirs_core::{Op, OpRef, Operation, Result};

use super::known::Known;
use super::stored::{Number, Span};
use super::{as_warning, support};

type Check = for<'m> fn(OpRef<'m>, &mut Known<'m>) -> Result<()>;

type Table = &'static [(&'static [&'static OpDefinition], &'static [Rule])];

enum Rule {
    /// A strict MLIR has it too, if these operands are constants that are written in place.
    Shared(Check, &'static [usize]),
    /// MLIR lacks it, or has it only for what its verifier sees.
    Own(Check),
    /// MLIR lacks it too, and a model that breaks it has a meaning, though not in the terms of the specification.
    Form(Check),
}

macro_rules! rules {
    ($($($op:ident)+: $rules:expr;)*) => {
        &[$((&[$(crate::$op::DEFINITION),+], &$rules)),*]
    };
}

use Rule::{Form, Own, Shared};

/// The rules that hold only for the element types that TOSA has. An op's first broken rule is reported, so those that
/// MLIR has come first.
static ON_ELEMENTS: Table = rules! {
    AvgPool2dOp Conv2DOp Conv3DOp DepthwiseConv2DOp MatMulOp MatMulTOp TransposeConv2DOp: [Own(quantization::zero_points)];
    AvgPool2dAdaptiveOp: [Own(quantization::zero_points), Own(windows::computed), Own(layout::computed_shapes)];
    AbsOp: [Own(elementwise::sign_change)];
    NegateOp: [Own(quantization::zero_points), Own(elementwise::sign_change)];
    AddOp: [Own(elementwise::sum)];
    SubOp: [Own(elementwise::difference)];
    MulOp: [Shared(elementwise::mul_shift, &[2]), Own(elementwise::product)];
    IntDivOp: [Own(elementwise::quotient)];
    PowOp: [Own(elementwise::power)];
    ArithmeticRightShiftOp LogicalLeftShiftOp LogicalRightShiftOp: [Own(elementwise::shift_amounts)];
    TableOp: [Shared(elementwise::table_size, &[]), Own(elementwise::table_slopes)];
    ReduceSumOp: [Own(reduction::running_sums)];
};

/// The rules of the other ops, which hold for any element type.
static ON_ANY_TYPE: Table = rules! {
    RescaleOp: [
        Shared(quantization::rescale_modes, &[]),
        Own(quantization::rescale_zero_points),
        Own(quantization::rescale_scales),
        Own(quantization::rescale_values),
    ];

    PadOp: [Shared(layout::padding, &[1]), Own(layout::computed_shapes)];
    ReshapeOp: [Own(layout::computed_shapes), Form(layout::new_shape)];
    SliceOp: [Own(layout::computed_shapes), Own(layout::slice_starts), Form(layout::slice_sizes)];
    TileOp: [Own(layout::computed_shapes), Form(layout::multiples)];
    ConcatShapeOp: [Own(layout::joined_shapes)];
    ReshapeBlockScaledOp: [Own(layout::computed_shapes)];
    AssertEqualShapeOp: [Own(layout::equal_shapes)];
    Conv2DBlockScaledOp MaxPool2dAdaptiveOp: [Own(windows::computed), Own(layout::computed_shapes)];

    RowGatherOp RowGatherBlockScaledOp: [Own(indexing::runs_in_range)];
    GatherOp: [Own(indexing::indices_in_range)];
    ScatterOp: [Shared(indexing::indices_unique, &[1]), Own(indexing::indices_in_range)];
    ResizeOp: [Shared(indexing::resize, &[1, 2, 3]), Own(layout::computed_shapes)];

    VariableOp: [Form(data::variable_element), Own(data::variable)];
};

static ON_CONSTANTS: &[Rule] = &[Own(data::constant), Form(data::narrow_integers)];

/// The first rule that `op`, of any dialect, breaks: an error if a strict MLIR refuses that too, and else a warning.
pub(super) fn check<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let is_in_place = |&operand: &usize| op.operand(operand).constant().is_some_and(|it| it.as_resource().is_none());
    for rule in rules_of(op) {
        match *rule {
            Shared(check, operands) if operands.iter().all(is_in_place) => check(op, known)?,
            Shared(check, _) | Own(check) | Form(check) => check(op, known).map_err(as_warning)?,
        }
    }
    Ok(())
}

/// The first rule that leaves `op` without a meaning, where it may still have open sizes and types that TOSA lacks.
pub(super) fn check_meaning<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let needs_elements = || ON_ELEMENTS.iter().any(|(ops, _)| ops.contains(&op.definition()));
    if support::check_elements(op, true).is_err() && needs_elements() {
        return Ok(());
    }
    rules_of(op).iter().try_for_each(|rule| match *rule {
        Shared(check, _) | Own(check) => check(op, known),
        Form(_) => Ok(()),
    })
}

fn rules_of(op: OpRef<'_>) -> &'static [Rule] {
    static BY_NAME: LazyLock<HashMap<&str, &[Rule]>> = LazyLock::new(|| {
        let rows = ON_ELEMENTS.iter().chain(ON_ANY_TYPE);
        rows.flat_map(|&(ops, rules)| ops.iter().map(move |op| (op.name(), rules))).collect()
    });
    if op.definition().is_constant() { ON_CONSTANTS } else { BY_NAME.get(op.name()).copied().unwrap_or_default() }
}
