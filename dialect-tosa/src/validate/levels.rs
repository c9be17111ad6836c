//! The `LEVEL_CHECK` rules of the specification.

use std::fmt::Display;

use mlirs_core::definition::OpDefinition;
use mlirs_core::{DYNAMIC, Op, OpRef, Operation, Result, Type, ensure};
use mlirs_dialect_std::func::FuncOp;

use super::as_warning;
use crate::ops::is_shape_op;
use crate::shape_values::ShapeValues;
use crate::sizes::{Sizes, element_count, known, sizes_of};
use crate::types::shape_rank;
use crate::{
    ApplyScaleOp, ArgMaxOp, ArgMinOp, AssertEqualShapeOp, AvgPool2dAdaptiveOp, AvgPool2dOp, ConcatOp, ConcatShapeOp,
    ConstShapeOp, Conv2DBlockScaledOp, Conv2DOp, Conv3DOp, CustomOp, DepthwiseConv2DOp, FFT2dOp, GatherOp, IfOp, Level,
    MatmulTBlockScaledOp, MaxPool2dAdaptiveOp, MaxPool2dOp, PadOp, RFFT2dOp, ResizeOp, ScatterOp, SpecificationVersion,
    TargetEnv, TransposeConv2DOp, VariableOp, WhileOp, YieldOp,
};

/// The bounds of one level.
struct Bounds {
    level: Level,
    rank: usize,
    kernel: i128,
    stride: i128,
    scale: i128,
    log2_size: u32,
    nesting: usize,
    tensor_list_size: usize,
    shape_length: usize,
}

const EIGHT_K: Bounds = Bounds {
    level: Level::EightK,
    rank: 6,
    kernel: 8192,
    stride: 8192,
    scale: 256,
    log2_size: 31,
    nesting: 6,
    tensor_list_size: 64,
    shape_length: 16,
};

const NONE: Bounds = Bounds {
    level: Level::None,
    rank: 32,
    kernel: i32::MAX as i128,
    stride: i32::MAX as i128,
    scale: 2048,
    log2_size: 63,
    nesting: 256,
    tensor_list_size: 256,
    shape_length: 64,
};

pub(super) fn check(op: OpRef<'_>, target: &TargetEnv, shapes: &ShapeValues) -> Result<()> {
    // `apply_scale` is MLIR's own, and what is yielded counts as a result of the op around it.
    if op.is::<ApplyScaleOp>() || op.is::<YieldOp>() {
        return Ok(());
    }
    let bounds = Bounds::of(target);
    let check = || {
        bounds.check_ranks_and_sizes(op, target.specification_version())?;
        bounds.check_windows(op, shapes)?;
        bounds.check_lists(op)?;
        bounds.check_nesting(op)?;
        bounds.check_computed_shape(op, shapes).map_err(as_warning)
    };
    // MLIR checks nothing at level `none`.
    check().map_err(|error| if bounds.level == Level::None { as_warning(error) } else { error })
}

/// The bounds hold for a tensor of an op that is no operator too.
pub(super) fn check_tensor(op: OpRef<'_>, part: &str, ty: Type, target: &TargetEnv) -> Result<()> {
    if !ty.is_tensor() {
        return Ok(());
    }
    let bounds = Bounds::of(target);
    bounds.check_rank(op, part, ty, bounds.rank)?;
    bounds.check_size(op, part, ty, target.specification_version())
}

impl Bounds {
    fn of(target: &TargetEnv) -> &'static Self {
        if target.level() == Level::None { &NONE } else { &EIGHT_K }
    }

    fn check_ranks_and_sizes(&self, op: OpRef<'_>, version: SpecificationVersion) -> Result<()> {
        if let Some(variable) = op.cast::<VariableOp>() {
            let ty = variable.tensor_type()?;
            self.check_rank(op, "variable type", ty, self.rank)?;
            return self.check_size(op, "variable type", ty, version);
        }
        let operands = op.operands().types().map(|ty| ("operand", ty));
        let parts = || operands.clone().chain(op.results().types().map(|ty| ("result", ty)));
        if op.is::<IfOp>() {
            self.check_rank(op, "operand", op.operand(0).ty(), self.rank)?;
        } else if op.is::<ArgMaxOp>() || op.is::<ArgMinOp>() {
            self.check_rank(op, "operand", op.operand(0).ty(), self.rank)?;
            self.check_rank(op, "result", op.result_at(0).ty(), self.rank - 1)?;
        } else if !has_free_ranks(op) {
            parts().try_for_each(|(part, ty)| self.check_rank(op, part, ty, self.rank))?;
        }
        parts().try_for_each(|(part, ty)| self.check_size(op, part, ty, version))
    }

    fn check_rank(&self, op: OpRef<'_>, part: &str, ty: Type, most: usize) -> Result<()> {
        if let Some(length) = shape_rank(ty) {
            return self.check_shape_length(op, ty, length);
        }
        let Some(shape) = self.tensor_shape(op, ty)? else { return Ok(()) };
        self.at_most(op, format_args!("{part} rank(shape) <= MAX_RANK"), shape.len() as i128, most as i128)
    }

    fn check_shape_length(&self, op: OpRef<'_>, ty: Type, length: usize) -> Result<()> {
        let (most, bound) = if is_shape_op(op) || op.is::<AssertEqualShapeOp>() {
            (self.shape_length, "MAX_SHAPE_LEN")
        } else if op.is::<PadOp>() {
            (2 * self.rank, "2 * MAX_RANK")
        } else {
            (self.rank, "MAX_RANK")
        };
        ensure!(op, length <= most, "failed shape type level check: '{ty}' exceeds {bound}");
        Ok(())
    }

    /// What a shape op computes fits the integers in which the level holds sizes.
    fn check_computed_shape(&self, op: OpRef<'_>, shapes: &ShapeValues) -> Result<()> {
        if !is_shape_op(op) || op.is::<ConstShapeOp>() {
            return Ok(());
        }
        let largest = (1 << self.log2_size) - 1;
        for size in shapes.get(op.result_at(0)).into_iter().flatten() {
            self.at_most(op, "result size < (1 << MAX_LOG2_SIZE)", i128::from(size).abs(), largest)?;
        }
        Ok(())
    }

    fn check_size(&self, op: OpRef<'_>, part: &str, ty: Type, version: SpecificationVersion) -> Result<()> {
        let Some(shape) = self.tensor_shape(op, ty)? else { return Ok(()) };
        ensure!(
            op,
            self.level == Level::None || version > SpecificationVersion::V1_0 || !shape.contains(&DYNAMIC),
            "failed level check: {part} shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or \
         below"
        );
        let element_bytes = ty.element_type().bit_width().map_or(1, |bits| (bits / 8).max(1));
        let bytes = element_count(ty).unwrap_or_default().saturating_mul(element_bytes.into());
        let rule = format_args!("{part} tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)");
        self.at_most(op, rule, bytes, (1 << self.log2_size) - 1)
    }

    /// `None` for what is not a tensor with a rank. Only level `none` lets a tensor lack one.
    fn tensor_shape(&self, op: OpRef<'_>, ty: Type) -> Result<Option<&'static [i64]>> {
        let is_allowed = self.level == Level::None || !ty.is_tensor() || ty.shape().is_some();
        ensure!(op, is_allowed, "failed level check: unranked tensor");
        Ok(ty.shape())
    }

    fn check_windows(&self, op: OpRef<'_>, shapes: &ShapeValues) -> Result<()> {
        let numbers = |name| {
            let operand = op.definition().operands().iter().position(|declared| declared.name() == name);
            let stated = || op.attribute(name)?.as_i64_array().map(Sizes::from_slice);
            operand.map_or_else(stated, |operand| shapes.get(op.operand(operand))).unwrap_or_default()
        };
        let each =
            |name, rule, most| numbers(name).iter().try_for_each(|&number| self.at_most(op, rule, number.into(), most));
        let kernel = |name, rule| each(name, rule, self.kernel);
        let stride = || each("stride", "stride <= MAX_STRIDE", self.stride);
        let is_adaptive = op.is::<AvgPool2dAdaptiveOp>() || op.is::<MaxPool2dAdaptiveOp>();
        let is_convolution = op.is::<Conv2DOp>() || op.is::<Conv3DOp>() || op.is::<DepthwiseConv2DOp>();
        if op.is::<AvgPool2dOp>() || op.is::<MaxPool2dOp>() || is_adaptive {
            kernel("kernel", "kernel <= MAX_KERNEL")?;
            stride()?;
            kernel("pad", "pad <= MAX_KERNEL")
        } else if is_convolution || op.is::<Conv2DBlockScaledOp>() {
            kernel("dilation", "dilation <= MAX_KERNEL")?;
            kernel("pad", "pad <= MAX_KERNEL")?;
            stride()?;
            self.check_dilated_kernel(op, &numbers("dilation"))
        } else if op.is::<TransposeConv2DOp>() {
            let [_, height, width, _] = sizes_of(op.operand(1).ty());
            self.check_extents(op, [("KH", height), ("KW", width)])?;
            kernel("out_pad", "pad <= MAX_KERNEL")?;
            stride()
        } else if op.is::<FFT2dOp>() || op.is::<RFFT2dOp>() {
            let mut inputs = op.operands().types().map(sizes_of);
            inputs.try_for_each(|[_, height, width]| self.check_extents(op, [("H", height), ("W", width)]))
        } else if op.is::<ResizeOp>() {
            self.check_scale(op, &shapes.get(op.operand(1)).unwrap_or_default())
        } else {
            Ok(())
        }
    }

    fn check_dilated_kernel(&self, op: OpRef<'_>, dilation: &[i64]) -> Result<()> {
        const RULES: [&str; 3] = ["dilation_d * KD", "dilation_y * KH", "dilation_x * KW"];
        let weight = op.operand(if op.is::<Conv2DBlockScaledOp>() { 2 } else { 1 }).ty().shape().unwrap_or_default();
        let kernel = weight.iter().skip(if op.is::<DepthwiseConv2DOp>() { 0 } else { 1 });
        for ((rule, &dilation), &size) in RULES[RULES.len() - dilation.len()..].iter().zip(dilation).zip(kernel) {
            let reach = known(size).unwrap_or(1) * i128::from(dilation);
            self.at_most(op, format_args!("{rule} <= MAX_KERNEL)"), reach, self.kernel)?;
        }
        Ok(())
    }

    fn check_extents(&self, op: OpRef<'_>, extents: [(&str, i64); 2]) -> Result<()> {
        let check = |(name, size)| {
            self.at_most(op, format_args!("{name} <= MAX_KERNEL"), known(size).unwrap_or(1), self.kernel)
        };
        extents.into_iter().try_for_each(check)
    }

    fn check_scale(&self, op: OpRef<'_>, scale: &[i64]) -> Result<()> {
        for (axis, fraction) in ["y", "x"].into_iter().zip(scale.chunks_exact(2)) {
            let factor = i128::from(fraction[0]).checked_div(fraction[1].into()).unwrap_or_default();
            self.at_most(op, format_args!("scale_{axis}_n/scale_{axis}_d <= MAX_SCALE"), factor, self.scale)?;
        }
        Ok(())
    }

    fn check_lists(&self, op: OpRef<'_>) -> Result<()> {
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
            ensure!(op, length <= self.tensor_list_size, "failed level check for MAX_TENSOR_LIST_SIZE: {name}");
        }
        Ok(())
    }

    fn check_nesting(&self, op: OpRef<'_>) -> Result<()> {
        if op.is::<IfOp>() || op.is::<WhileOp>() {
            let is_outermost = |around: &OpRef<'_>| around.is::<FuncOp>() || around.name() == "builtin.module";
            let depth = 1 + op.ancestors().take_while(|around| !is_outermost(around)).count();
            ensure!(op, depth < self.nesting, "failed level check: {depth} >= MAX_NESTING");
        }
        Ok(())
    }

    fn at_most(&self, op: OpRef<'_>, rule: impl Display, value: i128, most: i128) -> Result<()> {
        if value <= most {
            return Ok(());
        }
        let error = op.emit_op_error(format_args!("failed level check: {rule}"));
        Err(error.with_note(format_args!("it is {value}, and level {} allows {most}", self.level)))
    }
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
