//! What only the draft of TOSA 1.1 has, apart from combinations of types.

use mlirs_core::definition::OpDefinition;
use mlirs_core::{DYNAMIC, Op, OpRef, Operation, Result, Type, ensure};

use super::target;
use crate::release_rules::is_newer;
use crate::{
    ArgMinOp, AssertEqualShapeOp, AvgPool2dAdaptiveOp, CastOp, Conv2DBlockScaledOp, MatMulOp, MatMulTOp,
    MaxPool2dAdaptiveOp, ReshapeBlockScaledOp, RowGatherBlockScaledOp, RowGatherOp, SpecificationVersion, TargetEnv,
};

static OPS: &[&OpDefinition] = &[
    ArgMinOp::DEFINITION,
    AssertEqualShapeOp::DEFINITION,
    AvgPool2dAdaptiveOp::DEFINITION,
    Conv2DBlockScaledOp::DEFINITION,
    MatMulTOp::DEFINITION,
    MaxPool2dAdaptiveOp::DEFINITION,
    ReshapeBlockScaledOp::DEFINITION,
    RowGatherBlockScaledOp::DEFINITION,
    RowGatherOp::DEFINITION,
];

pub(super) fn check(op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
    let (version, draft) = (target.specification_version(), SpecificationVersion::V1_1Draft);
    if version >= draft {
        return Ok(());
    }
    let version = target::number(version);
    let is_new = OPS.contains(&op.definition());
    ensure!(op, !is_new, "illegal: requires specification version compatible with {draft} (got {version})");
    ensure!(
        op,
        !op.cast().is_some_and(CastOp::input_unsigned),
        "failed attribute check: CAST attribute input_unsigned requires version {draft} (got {version})"
    );
    ensure!(
        op,
        !(op.is::<MatMulOp>() && is_newer(op)) || has_one_batch(op),
        "MATMUL ranks other than 3 or batch broadcasting require TOSA specification version {draft}"
    );
    Ok(())
}

fn has_one_batch(matmul: OpRef<'_>) -> bool {
    let shapes = || {
        [matmul.operand(0), matmul.operand(1), matmul.result_at(0)]
            .map(|value| value.ty())
            .into_iter()
            .filter_map(Type::shape)
    };
    let mut batches = shapes().map(|shape| shape[0]).filter(|&batch| batch != DYNAMIC);
    shapes().all(|shape| shape.len() == 3) && batches.next().is_none_or(|first| batches.all(|batch| batch == first))
}
