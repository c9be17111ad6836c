//! The bounds of level 8k. Level `none` has no bounds that are checked.

use std::fmt::Display;

use mlirs_core::{DYNAMIC, Diagnostic, Op, OpDefinition, OpRef, Operation, Result, Type, ensure};
use mlirs_dialect_std::func::FuncOp;

use crate::sizes::{element_count, known, sizes_of};
use crate::types::shape_rank;
use crate::{
    ApplyScaleOp, ArgMaxOp, AvgPool2dOp, ConcatOp, ConcatShapeOp, ConstShapeOp, Conv2DOp, Conv3DOp, CustomOp,
    DepthwiseConv2DOp, FFT2dOp, GatherOp, IfOp, Level, MatMulOp, MatmulTBlockScaledOp, MaxPool2dOp, PadOp, RFFT2dOp,
    ResizeOp, ScatterOp, SpecificationVersion, TargetEnv, TransposeConv2DOp, VariableOp, WhileOp, YieldOp,
};

const MAX_RANK: usize = 6;
const MAX_KERNEL: i128 = 8192;
const MAX_STRIDE: i128 = 8192;
const MAX_SCALE: i128 = 256;
const MAX_LOG2_SIZE: u32 = 31;
const MAX_NESTING: usize = 6;
const MAX_TENSOR_LIST_SIZE: usize = 64;

pub(super) fn check(op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
    // `apply_scale` is MLIR's own, and what is yielded counts as a result of the op around it.
    if target.level() == Level::None || op.is::<ApplyScaleOp>() || op.is::<YieldOp>() {
        return Ok(());
    }
    check_ranks_and_sizes(op, target.specification_version())?;
    check_windows(op)?;
    check_lists(op)?;
    check_nesting(op)
}

fn check_ranks_and_sizes(op: OpRef<'_>, version: SpecificationVersion) -> Result<()> {
    if let Some(variable) = op.cast::<VariableOp>() {
        let ty = variable.tensor_type()?;
        check_rank(op, "variable type", ty, MAX_RANK)?;
        return check_size(op, "variable type", ty, version);
    }
    let operands = op.operands().types().map(|ty| ("operand", ty));
    let parts = || operands.clone().chain(op.results().types().map(|ty| ("result", ty)));
    if op.is::<IfOp>() {
        check_rank(op, "operand", op.operand(0).ty(), MAX_RANK)?;
    } else if op.is::<ArgMaxOp>() {
        check_rank(op, "operand", op.operand(0).ty(), MAX_RANK)?;
        check_rank(op, "result", op.result_at(0).ty(), MAX_RANK - 1)?;
    } else if !has_free_ranks(op) {
        parts().try_for_each(|(part, ty)| check_rank(op, part, ty, MAX_RANK))?;
    }
    parts().try_for_each(|(part, ty)| check_size(op, part, ty, version))
}

/// These pass on values of any rank, or have ranks that their declarations fix.
fn has_free_ranks(op: OpRef<'_>) -> bool {
    static OPS: &[&OpDefinition] = &[
        AvgPool2dOp::DEFINITION,
        ConstShapeOp::DEFINITION,
        Conv2DOp::DEFINITION,
        Conv3DOp::DEFINITION,
        CustomOp::DEFINITION,
        DepthwiseConv2DOp::DEFINITION,
        FFT2dOp::DEFINITION,
        GatherOp::DEFINITION,
        MatMulOp::DEFINITION,
        MatmulTBlockScaledOp::DEFINITION,
        MaxPool2dOp::DEFINITION,
        RFFT2dOp::DEFINITION,
        ResizeOp::DEFINITION,
        ScatterOp::DEFINITION,
        TransposeConv2DOp::DEFINITION,
        WhileOp::DEFINITION,
    ];
    OPS.contains(&op.definition())
}

fn check_rank(op: OpRef<'_>, part: &str, ty: Type, most: usize) -> Result<()> {
    if shape_rank(ty).is_some_and(|rank| rank > most) {
        return Err(long_shape(op, ty));
    }
    let Some(shape) = tensor_shape(op, ty)? else { return Ok(()) };
    at_most(op, format_args!("{part} rank(shape) <= MAX_RANK"), shape.len() as i128, most as i128)
}

#[cold]
fn long_shape(op: OpRef<'_>, ty: Type) -> Diagnostic {
    let error = op.emit_op_error(format_args!("failed shape type level check: '{ty}' exceeds MAX_RANK"));
    if op.is::<PadOp>() {
        return error.with_note("MLIR 22 counts both ends of each axis, so a pad of rank 4 or more needs level=none");
    }
    error
}

fn check_size(op: OpRef<'_>, part: &str, ty: Type, version: SpecificationVersion) -> Result<()> {
    let Some(shape) = tensor_shape(op, ty)? else { return Ok(()) };
    ensure!(
        op,
        version > SpecificationVersion::V1_0 || !shape.contains(&DYNAMIC),
        "failed level check: {part} shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or \
         below"
    );
    let element_bytes = ty.element_type().bit_width().map_or(1, |bits| (bits / 8).max(1));
    let bytes = element_count(ty).unwrap_or_default().saturating_mul(element_bytes.into());
    let rule = format_args!("{part} tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)");
    at_most(op, rule, bytes, (1 << MAX_LOG2_SIZE) - 1)
}

/// `None` for what is not a tensor, and an error for a tensor without a rank.
fn tensor_shape(op: OpRef<'_>, ty: Type) -> Result<Option<&'static [i64]>> {
    ensure!(op, !ty.is_tensor() || ty.shape().is_some(), "failed level check: unranked tensor");
    Ok(ty.shape())
}

fn check_windows(op: OpRef<'_>) -> Result<()> {
    let numbers = |name| op.attribute(name).and_then(|list| list.as_i64_array()).unwrap_or_default();
    let each = |name, rule, most| numbers(name).iter().try_for_each(|&number| at_most(op, rule, number.into(), most));
    let kernel = |name, rule| each(name, rule, MAX_KERNEL);
    let stride = || each("stride", "stride <= MAX_STRIDE", MAX_STRIDE);
    if op.is::<AvgPool2dOp>() || op.is::<MaxPool2dOp>() {
        kernel("kernel", "kernel <= MAX_KERNEL")?;
        stride()?;
        kernel("pad", "pad <= MAX_KERNEL")
    } else if op.is::<Conv2DOp>() || op.is::<Conv3DOp>() || op.is::<DepthwiseConv2DOp>() {
        kernel("dilation", "dilation <= MAX_KERNEL")?;
        kernel("pad", "pad <= MAX_KERNEL")?;
        stride()?;
        check_dilated_kernel(op, numbers("dilation"))
    } else if op.is::<TransposeConv2DOp>() {
        let [_, height, width, _] = sizes_of(op.operand(1).ty());
        check_extents(op, [("KH", height), ("KW", width)])?;
        kernel("out_pad", "pad <= MAX_KERNEL")?;
        stride()
    } else if op.is::<FFT2dOp>() || op.is::<RFFT2dOp>() {
        let mut inputs = op.operands().types().map(sizes_of);
        inputs.try_for_each(|[_, height, width]| check_extents(op, [("H", height), ("W", width)]))
    } else if op.is::<ResizeOp>() {
        check_scale(op)
    } else {
        Ok(())
    }
}

fn check_dilated_kernel(op: OpRef<'_>, dilation: &[i64]) -> Result<()> {
    const RULES: [&str; 3] = ["dilation_d * KD", "dilation_y * KH", "dilation_x * KW"];
    let weight = op.operand(1).ty().shape().unwrap_or_default();
    let kernel = weight.iter().skip(if op.is::<DepthwiseConv2DOp>() { 0 } else { 1 });
    for ((rule, &dilation), &size) in RULES[RULES.len() - dilation.len()..].iter().zip(dilation).zip(kernel) {
        let reach = known(size).unwrap_or(1) * i128::from(dilation);
        at_most(op, format_args!("{rule} <= MAX_KERNEL)"), reach, MAX_KERNEL)?;
    }
    Ok(())
}

fn check_extents(op: OpRef<'_>, extents: [(&str, i64); 2]) -> Result<()> {
    let check = |(name, size)| at_most(op, format_args!("{name} <= MAX_KERNEL"), known(size).unwrap_or(1), MAX_KERNEL);
    extents.into_iter().try_for_each(check)
}

fn check_scale(op: OpRef<'_>) -> Result<()> {
    let scale = super::constants::shape(op, 1)?;
    for (axis, fraction) in ["y", "x"].into_iter().zip(scale.chunks_exact(2)) {
        let factor = i128::from(fraction[0]).checked_div(fraction[1].into()).unwrap_or_default();
        at_most(op, format_args!("scale_{axis}_n/scale_{axis}_d <= MAX_SCALE"), factor, MAX_SCALE)?;
    }
    Ok(())
}

fn check_lists(op: OpRef<'_>) -> Result<()> {
    let (inputs, outputs) = (op.operands().len(), op.results().len());
    let lists: &[(&str, usize)] = if op.is::<ConcatOp>() {
        &[("input1", inputs)]
    } else if op.is::<ConcatShapeOp>() {
        &[("input", inputs)]
    } else if op.is::<CustomOp>() {
        &[("input_list", inputs), ("output_list", outputs)]
    } else if op.is::<IfOp>() {
        &[("inputs", inputs - 1), ("outputs", outputs)]
    } else if op.is::<WhileOp>() {
        &[("inputs", inputs)]
    } else {
        &[]
    };
    for &(name, length) in lists {
        ensure!(op, length <= MAX_TENSOR_LIST_SIZE, "failed level check for MAX_TENSOR_LIST_SIZE: {name}");
    }
    Ok(())
}

fn check_nesting(op: OpRef<'_>) -> Result<()> {
    if op.is::<IfOp>() || op.is::<WhileOp>() {
        let is_outermost = |around: &OpRef<'_>| around.is::<FuncOp>() || around.name() == "builtin.module";
        let depth = 1 + op.ancestors().take_while(|around| !is_outermost(around)).count();
        ensure!(op, depth < MAX_NESTING, "failed level check: {depth} >= MAX_NESTING");
    }
    Ok(())
}

fn at_most(op: OpRef<'_>, rule: impl Display, value: i128, most: i128) -> Result<()> {
    if value <= most {
        return Ok(());
    }
    let error = op.emit_op_error(format_args!("failed level check: {rule}"));
    Err(error.with_note(format_args!("it is {value}, and level 8k allows {most}")))
}
