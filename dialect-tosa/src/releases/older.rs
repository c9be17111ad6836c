//! How the releases before MLIR 22 differ.

use mlirs_core::releases::{Difference, between, only, until};

use super::attributes::{list_to_array, narrow_axis, quote, unquote};
use super::syntax::{DICTIONARY, IF};
use super::{attributes, layout, quantization, removed, resize, windows};
use crate::{NanPropagationMode, ResizeMode, RoundingMode};

const CONVOLUTIONS: &str = "conv2d conv3d depthwise_conv2d transpose_conv2d";
const WINDOWS: &str = "avg_pool2d max_pool2d conv2d conv3d depthwise_conv2d";
const WITH_AXIS: &str = "argmax concat reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum reverse";
const ALONG_AXES: &str = "reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum reverse tile";
const WITH_NAN_MODE: &str = "argmax clamp max_pool2d maximum minimum reduce_max reduce_min";
const BROADCASTING: &str = "add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor equal greater greater_equal \
    intdiv logical_and logical_left_shift logical_or logical_right_shift logical_xor maximum minimum mul pow select sub";
const WITH_ZERO_POINTS: &str = "avg_pool2d conv2d conv3d depthwise_conv2d matmul negate pad transpose_conv2d";

pub(super) const DIFFERENCES: &[Difference] = &[
    // Ops that came, went or were renamed. Which side of a change MLIR 18 is on is not known, so it may have both.
    until(15).has_ops(removed::RELU),
    until(15).upgrades("reluN", removed::relu_to_clamp),
    until(15).lacks_ops("rfft2d"),
    until(16).lacks_ops("erf fft2d"),
    until(17).lacks_ops("cos sin variable variable_read variable_write"),
    until(18).calls("intdiv", "div"),
    between(18, 20).calls("intdiv", "int_div"),
    until(19).lacks_ops("const_shape"),
    until(19).lacks_data("shape"),
    until(20).calls("reduce_product", "reduce_prod"),
    between(18, 20).calls("variable_read", "variable.read"),
    between(18, 20).calls("variable_write", "variable.write"),
    until(20).has_ops(removed::FULLY_CONNECTED),
    until(20).upgrades("fully_connected", removed::fully_connected_to_convolution),
    until(21).lacks_ops(
        "add_shape cast_from_block_scaled cast_to_block_scaled concat_shape dim div_ceil_shape div_floor_shape \
         exp2_shape log2_ceil_shape log2_floor_shape matmul_t_block_scaled max_shape min_shape mod_shape mul_shape \
         slice_shape sub_shape",
    ),
    until(21).lacks_data("block_size mxint8 nan_mode resize_mode rounding_mode specification_version target_env"),
    // Custom forms
    until(20).spells_as_stored(WITH_AXIS, &DICTIONARY),
    until(20).spells_as_stored(WITH_ZERO_POINTS, &DICTIONARY),
    until(20).spells_as_stored("const_shape custom mul reshape slice tile", &DICTIONARY),
    until(21).spells_as_stored(WITH_NAN_MODE, &DICTIONARY),
    until(21).spells_as_stored("apply_scale rescale resize", &DICTIONARY),
    until(21).spells("cond_if", &IF),
    // Attributes that had other names or forms
    only(15).stores(WINDOWS, "dilation kernel pad stride", list_to_array),
    only(15).stores("transpose_conv2d", "out_pad stride", list_to_array),
    only(15).lacks("custom", "domain_name implementation_attrs"),
    only(15).upgrades("custom", attributes::complete_custom),
    between(16, 17).renames("custom", "domain_name", "config"),
    until(17).renames("custom", "operator_name", "identifier"),
    until(17).stores(WITH_AXIS, "axis", narrow_axis),
    until(17).lacks("conv2d conv3d depthwise_conv2d fft2d rfft2d transpose_conv2d", "local_bound"),
    until(19).lacks(WITH_NAN_MODE, "nan_mode"),
    until(20).renames("const const_shape", "values", "value"),
    until(20).lacks("clamp", "max_val min_val"),
    until(20).requires("clamp", "max_fp max_int min_fp min_int"),
    until(20).upgrades("clamp", attributes::clamp_bounds),
    until(20).lacks("apply_scale rescale", "rounding_mode"),
    until(20).requires("apply_scale rescale", "double_round"),
    until(20).upgrades("apply_scale rescale", attributes::rounding_mode),
    only(21).converts("apply_scale rescale", "rounding_mode", unquote::<RoundingMode>, quote::<RoundingMode>),
    between(20, 21).converts(WITH_NAN_MODE, "nan_mode", unquote::<NanPropagationMode>, quote::<NanPropagationMode>),
    until(21).converts("resize", "mode", unquote::<ResizeMode>, quote::<ResizeMode>),
    until(20).keeps_in_dictionary("variable", "var_shape"),
    until(21).renames("variable", "sym_name", "name"),
    until(21).upgrades("variable", attributes::declare_variable),
    // Accumulators and zero points
    until(16).lacks("avg_pool2d", "acc_type"),
    until(16).upgrades("avg_pool2d", quantization::add_accumulator),
    until(19).lacks(CONVOLUTIONS, "acc_type"),
    until(19).upgrades(CONVOLUTIONS, quantization::add_accumulator),
    until(20).allows(WITH_ZERO_POINTS, "quantization_info"),
    until(20).upgrades(CONVOLUTIONS, quantization::of_convolution),
    until(20).upgrades("avg_pool2d", quantization::of_unary),
    until(20).upgrades("negate", quantization::of_negation),
    until(20).upgrades("matmul", quantization::of_matmul),
    until(19).requires("mul", "shift"),
    until(20).upgrades("mul", quantization::shift_of_product),
    until(19).lacks("rescale", "input_unsigned output_unsigned"),
    only(20).allows("rescale", "input_unsigned output_unsigned"),
    until(20).requires("rescale", "input_zp multiplier output_zp shift"),
    until(20).upgrades("rescale", quantization::of_rescale),
    // Sizes
    until(20).upgrades("pad", layout::pad),
    until(20).requires("reshape", "new_shape"),
    until(20).upgrades("reshape", |upgrade| layout::sizes_to_operands(upgrade, &["new_shape"])),
    until(20).requires("slice", "size start"),
    until(20).upgrades("slice", |upgrade| layout::sizes_to_operands(upgrade, &["start", "size"])),
    until(19).requires("tile", "multiples"),
    until(19).upgrades("tile", |upgrade| layout::sizes_to_operands(upgrade, &["multiples"])),
    until(20).lacks("transpose", "perms"),
    until(20).upgrades("transpose", layout::permutation_to_attribute),
    only(15).requires("resize", "offset offset_fp output_size shift stride stride_fp"),
    only(15).upgrades("resize", resize::strides_to_scales),
    between(16, 20).requires("resize", "border offset scale"),
    between(16, 20).upgrades("resize", resize::fit_border),
    until(20).upgrades("resize", |upgrade| layout::sizes_to_operands(upgrade, &["scale", "offset", "border"])),
    // Shapes that TOSA 1.0 no longer allows
    until(20).upgrades(ALONG_AXES, layout::skip_scalar),
    until(20).upgrades(BROADCASTING, layout::equalize_ranks),
    until(20).upgrades(WINDOWS, windows::trim_unread_input),
    until(20).requires("transpose_conv2d", "out_shape"),
    until(20).upgrades("transpose_conv2d", windows::pad_to_output_shape),
];
