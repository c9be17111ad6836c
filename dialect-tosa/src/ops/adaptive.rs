//! Pooling whose kernel, strides and padding are operands. MLIR 22 has none of it.

use mlirs_core::{OpRef, Result, ShapedTypeComponents, Traits, ops};

use super::window::{Pool, infer_windows, verify_average, verify_windows};
use crate::NanPropagationMode;
use crate::checks::{keeps_element_type, resolvable_shapes, stated_sizes};
use crate::constraints::{AccumulatorAttr, SHAPE_OF_2, SHAPE_OF_4, TENSOR_4D, ZERO_POINT};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, warn_of_forbidden_shapes};
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};

ops! {
    pub(super) static OPS;

    {
        /// The mean of each window of an NHWC tensor, for windows that are computed. MLIR 22 does not have it.
        AvgPool2dAdaptiveOp "tosa.avg_pool2d_adaptive";
    } {
        operands {
            input: TENSOR_4D,
            input_zp: ZERO_POINT,
            output_zp: ZERO_POINT,
            kernel: SHAPE_OF_2,
            stride: SHAPE_OF_2,
            pad: SHAPE_OF_4,
        }
        results { output: TENSOR_4D }
        attributes { acc_type: AccumulatorAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL)
        .checks(&[resolvable_shapes, keeps_element_type, verify_pool::<3>, verify_average])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_pool::<3>)])
    }

    {
        /// The largest element in each window of an NHWC tensor, for windows that are computed. MLIR 22 does not have it.
        MaxPool2dAdaptiveOp "tosa.max_pool2d_adaptive";
    } {
        operands { input: TENSOR_4D, kernel: SHAPE_OF_2, stride: SHAPE_OF_2, pad: SHAPE_OF_4 }
        results { output: TENSOR_4D }
        attributes { nan_mode[= NanPropagationMode::Propagate]: NanPropagationMode }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[resolvable_shapes, keeps_element_type, verify_pool::<1>])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_pool::<1>)])
    }
}

/// Operand `KERNEL` is the kernel, and the strides and the padding follow it.
fn verify_pool<const KERNEL: usize>(op: OpRef<'_>) -> Result<()> {
    let (kernel, stride) = (stated_sizes::<2>(op, KERNEL)?, stated_sizes::<2>(op, KERNEL + 1)?);
    verify_windows(op, &Pool { kernel: &kernel, stride: &stride, pad: &stated_sizes::<4>(op, KERNEL + 2)? })
}

fn infer_pool<const KERNEL: usize>(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (kernel, stride) = (evidence.shape_values::<2>(KERNEL)?, evidence.shape_values::<2>(KERNEL + 1)?);
    infer_windows(evidence, &Pool { kernel: &kernel, stride: &stride, pad: &evidence.shape_values::<4>(KERNEL + 2)? })
}
