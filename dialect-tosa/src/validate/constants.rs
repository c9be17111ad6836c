//! The operands that a backend must know when it compiles the model.

use mlirs_core::definition::OpDefinition;
use mlirs_core::{Op, OpRef, Operation, Result, ensure};

use crate::{
    AvgPool2dAdaptiveOp, AvgPool2dOp, Conv2DOp, Conv3DOp, DepthwiseConv2DOp, Extension, MatMulOp, MatMulTOp, MulOp,
    NegateOp, PadOp, RescaleOp, ShapeType, SliceShapeOp, TableOp, TargetEnv, TransposeConv2DOp,
};

/// Each op with the first of its constant operands, which are its last tensors: zero points, shifts, multipliers, a table, a
/// padding value, or the bounds of a slice.
static FIRST_CONSTANT: &[(&OpDefinition, usize)] = &[
    (AvgPool2dAdaptiveOp::DEFINITION, 1),
    (AvgPool2dOp::DEFINITION, 1),
    (Conv2DOp::DEFINITION, 3),
    (Conv3DOp::DEFINITION, 3),
    (DepthwiseConv2DOp::DEFINITION, 3),
    (MatMulOp::DEFINITION, 2),
    (MatMulTOp::DEFINITION, 2),
    (MulOp::DEFINITION, 2),
    (NegateOp::DEFINITION, 1),
    (PadOp::DEFINITION, 2),
    (RescaleOp::DEFINITION, 1),
    (SliceShapeOp::DEFINITION, 1),
    (TableOp::DEFINITION, 1),
    (TransposeConv2DOp::DEFINITION, 3),
];

pub(super) fn check(op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
    let listed = FIRST_CONSTANT.iter().find(|(definition, _)| *definition == op.definition());
    let Some(&(_, first)) = listed.filter(|_| !target.extensions().contains(&Extension::Dynamic)) else {
        return Ok(());
    };
    for index in (first..op.operands().len()).filter(|&index| !op.operand(index).ty().is::<ShapeType>()) {
        ensure!(
            op,
            op.operand(index).constant().is_some(),
            "expected compile time resolvable constant, but got variable value for operand #{index}"
        );
    }
    Ok(())
}
