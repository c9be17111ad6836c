//! The `ERROR_IF` rules of the specification that the ops' verifiers leave out, and its `REQUIRE` rules as far as
//! constants decide them. Each is a plain function of an op and of what is known of its operands, one family to a file.

mod data;
mod elementwise;
mod indexing;
mod layout;
mod quantization;

use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs_core::{Op, OpDefinition, OpRef, Operation, Result};

use super::as_warning;
use super::known::Known;

type Check = for<'m> fn(OpRef<'m>, &mut Known<'m>) -> Result<()>;

enum Rule {
    /// A strict MLIR has it too, if these operands are constants that are written in place.
    Shared(Check, &'static [usize]),
    /// MLIR lacks it, or has it only for what its verifier sees.
    Own(Check),
}

macro_rules! rules {
    ($($($op:ident)+: $rules:expr;)*) => {
        &[$((&[$(crate::$op::DEFINITION),+], &$rules)),*]
    };
}

use Rule::{Own, Shared};

/// An op's first broken rule is reported, so those that MLIR has come first.
static RULES: &[(&[&OpDefinition], &[Rule])] = rules! {
    AvgPool2dOp Conv2DOp Conv3DOp DepthwiseConv2DOp MatMulOp TransposeConv2DOp: [Own(quantization::zero_points)];
    RescaleOp: [
        Shared(quantization::rescale_modes, &[]),
        Own(quantization::rescale_zero_points),
        Own(quantization::rescale_scales),
    ];

    AbsOp: [Own(elementwise::sign_change)];
    NegateOp: [Own(quantization::zero_points), Own(elementwise::sign_change)];
    AddOp: [Own(elementwise::sum)];
    SubOp: [Own(elementwise::difference)];
    MulOp: [Shared(elementwise::mul_shift, &[2]), Own(elementwise::product)];
    IntDivOp: [Own(elementwise::quotient)];
    PowOp: [Own(elementwise::power)];
    ArithmeticRightShiftOp LogicalLeftShiftOp LogicalRightShiftOp: [Own(elementwise::shift_amounts)];
    TableOp: [Shared(elementwise::table_size, &[]), Own(elementwise::table_slopes)];

    PadOp: [Shared(layout::padding, &[1]), Own(layout::computed_shapes)];
    ReshapeOp: [Own(layout::computed_shapes), Own(layout::new_shape)];
    SliceOp: [Own(layout::computed_shapes), Own(layout::slice_bounds)];
    TileOp: [Own(layout::computed_shapes), Own(layout::multiples)];
    ConcatShapeOp: [Own(layout::joined_shapes)];

    GatherOp: [Own(indexing::indices_in_range)];
    ScatterOp: [Shared(indexing::indices_unique, &[1]), Own(indexing::indices_in_range)];
    ResizeOp: [Shared(indexing::resize, &[1, 2, 3]), Own(layout::computed_shapes)];

    VariableOp: [Own(data::variable)];
};

/// The first rule that `op`, of any dialect, breaks: an error if a strict MLIR refuses that too, and else a warning.
pub(super) fn check<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    static BY_NAME: LazyLock<HashMap<&str, &[Rule]>> =
        LazyLock::new(|| RULES.iter().flat_map(|&(ops, rules)| ops.iter().map(move |op| (op.name(), rules))).collect());
    if op.definition().is_constant() {
        return data::constant(op, known).map_err(as_warning);
    }
    let is_in_place = |&operand: &usize| op.operand(operand).constant().is_some_and(|it| it.as_resource().is_none());
    for rule in BY_NAME.get(op.name()).copied().unwrap_or_default() {
        match *rule {
            Shared(check, operands) if operands.iter().all(is_in_place) => check(op, known)?,
            Shared(check, _) | Own(check) => check(op, known).map_err(as_warning)?,
        }
    }
    Ok(())
}
