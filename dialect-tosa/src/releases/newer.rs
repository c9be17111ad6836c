//! How the releases after MLIR 22 differ.

mod syntax;

use mlirs_core::definition::Enumeration;
use mlirs_core::releases::{Difference, only, since, until};
use syntax::{CLAUSES, CLAUSES_OR_DICTIONARY};

use crate::release_rules::{passes_current, passes_newest};
use crate::syntax::VISIBLE_VARIABLE;
use crate::{BlockSize, Extension};

/// The ops that declare attributes, apart from those about variables.
const WITH_ATTRIBUTES: &str = "apply_scale argmax argmin arithmetic_right_shift assert_equal_shape avg_pool2d \
    avg_pool2d_adaptive cast cast_from_block_scaled cast_to_block_scaled clamp concat const const_shape conv2d \
    conv2d_block_scaled conv3d custom depthwise_conv2d dim fft2d matmul_t_block_scaled max_pool2d max_pool2d_adaptive \
    maximum minimum reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum rescale reshape_block_scaled \
    resize reverse rfft2d row_gather_block_scaled transpose transpose_conv2d";

pub(super) const DIFFERENCES: &[Difference] = &[
    // What came after MLIR 22
    until(22).lacks_ops(
        "argmin assert_equal_shape avg_pool2d_adaptive conv2d_block_scaled matmul_t max_pool2d_adaptive \
         reshape_block_scaled row_gather row_gather_block_scaled",
    ),
    until(22).lacks("cast", "input_unsigned"),
    until(22).lacks_data("block_scaled block_shape"),
    until(22).lacks_cases(BlockSize::DEFINITION, "BLOCK_SIZE_1"),
    until(22).lacks_cases(
        Extension::DEFINITION,
        "mx_common mx_fp4e2m1 mx_fp6e2m3 mx_fp6e3m2 mx_fp8e4m3 mx_fp8e5m2 mx_int8 mxfp_conv",
    ),
    // Custom forms and properties
    only(23).spells(WITH_ATTRIBUTES, &CLAUSES_OR_DICTIONARY),
    since(24).spells(WITH_ATTRIBUTES, &CLAUSES),
    since(24).spells("variable", &VISIBLE_VARIABLE),
    since(24).allows("variable", "sym_visibility"),
    // Ops that one verifier accepts and the other does not
    until(22).limits(
        "avg_pool2d conv2d conv3d depthwise_conv2d matmul mul pad rescale resize transpose_conv2d",
        passes_current,
    ),
    since(24).limits("avg_pool2d concat_shape matmul mul rescale reverse", passes_newest),
];
