//! Recognises ops that were written for TOSA before 1.0, or for MLIR before 22.

use mlirs_core::definition::Presence;
use mlirs_core::{Attribute, OpRef, Operation, Type};

use crate::ShapeType;

const RENAMED: &[(&str, &str)] = &[
    ("div", "intdiv"),
    ("int_div", "intdiv"),
    ("reduce_prod", "reduce_product"),
    ("variable.read", "variable_read"),
    ("variable.write", "variable_write"),
];

/// Each with what does its job now.
const REMOVED: &[(&str, &str)] = &[
    ("fully_connected", "'tosa.matmul' or 'tosa.conv2d'"),
    ("identityn", "one 'tosa.identity' for each value"),
    ("placeholder", "an argument of the function"),
    ("reluN", "'tosa.clamp'"),
];

const ZERO_POINTS: &str =
    "the zero points were in the attribute 'quantization_info'; now they are the last two operands";

/// Ops that had other numbers of operands, those numbers, and what has changed.
const OLD_OPERANDS: &[(&[&str], &[usize], &str)] = &[
    (&["avg_pool2d", "negate"], &[1], ZERO_POINTS),
    (&["conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"], &[3], ZERO_POINTS),
    (&["matmul"], &[2], ZERO_POINTS),
    (&["mul"], &[2], "'shift' was an attribute; now it is a third operand, of type 'tensor<1xi8>'"),
    (&["pad"], &[2], "'pad_const' could be left out; now it is a third operand, of one element"),
    (&["rescale"], &[1, 3], "'multiplier', 'shift', 'input_zp' and 'output_zp' were attributes; now they are operands"),
    (&["reshape"], &[1], "'new_shape' was an attribute; now it is an operand, from 'tosa.const_shape'"),
    (
        &["resize"],
        &[1],
        "'scale', 'offset' and 'border' were attributes; now they are operands, from 'tosa.const_shape'",
    ),
    (&["slice"], &[1], "'start' and 'size' were attributes; now they are operands, from 'tosa.const_shape'"),
    (&["tile"], &[1], "'multiples' was an attribute; now it is an operand, from 'tosa.const_shape'"),
    (&["transpose"], &[2], "'perms' was an operand; now it is an attribute, such as 'array<i32: 1, 0>'"),
];

/// Required attributes, each with one that an op had in its place, and what has changed.
const OLD_ATTRIBUTES: &[(&str, &str, &str)] = &[
    ("values", "value", "the attribute 'values' was called 'value'"),
    (
        "max_val",
        "max_fp",
        "the bounds were 'min_int', 'max_int', 'min_fp' and 'max_fp'; now they are 'min_val' and 'max_val'",
    ),
    ("operator_name", "identifier", "'operator_name' and 'domain_name' were called 'identifier' and 'config'"),
];

/// A note for an unknown op called `name`, or for `op`, which is not valid.
pub(crate) fn advise(name: &str, op: Option<OpRef<'_>>) -> Option<String> {
    let own = name.strip_prefix("tosa.")?;
    let find = |table: &[(&str, &'static str)]| table.iter().find(|&&(old, _)| old == own).map(|&(_, new)| new);
    if let Some(new) = find(RENAMED) {
        return Some(format!("this op is from before TOSA 1.0; now it is called 'tosa.{new}'"));
    }
    if let Some(successor) = find(REMOVED) {
        return Some(format!("this op is from before TOSA 1.0, which removed it; use {successor}"));
    }
    let op = op?;
    let change = old_operands(own, op).or_else(|| old_attributes(op)).or_else(|| old_types(own, op));
    change.map(|change| format!("before TOSA 1.0, {change}")).or_else(|| quoted_case(op))
}

fn old_operands(own: &str, op: OpRef<'_>) -> Option<&'static str> {
    let found =
        OLD_OPERANDS.iter().find(|(ops, counts, _)| ops.contains(&own) && counts.contains(&op.operands().len()));
    found.map(|&(.., change)| change)
}

fn old_attributes(op: OpRef<'_>) -> Option<&'static str> {
    let definition = op.definition();
    let lacks = |name: &str| {
        op.attribute(name).is_none()
            && definition.attributes().iter().any(|each| each.name() == name && each.presence() == Presence::Required)
    };
    // An old name among the properties is dropped while the op is read, and leaves no trace.
    let has_no_strangers = op.attributes().into_iter().all(|each| definition.is_inherent(each.name()));
    let found =
        OLD_ATTRIBUTES.iter().find(|(new, old, _)| lacks(new) && (has_no_strangers || op.attribute(old).is_some()));
    found.map(|&(.., change)| change)
}

fn old_types(own: &str, op: OpRef<'_>) -> Option<&'static str> {
    let declared = || op.attributes().into_iter().filter(|each| op.definition().is_inherent(each.name()));
    if own == "pad" && op.operands().get(1).is_some_and(|padding| !padding.ty().is::<ShapeType>()) {
        Some("the padding was a tensor; now it comes from 'tosa.const_shape'")
    } else if declared().any(|each| each.name() == "axis" && each.value().ty() == Some(Type::i64())) {
        Some("'axis' could be an i64; now it is written 'axis = 0 : i32'")
    } else if declared().any(|each| each.value().as_array().is_some() && each.name() != "initial_value") {
        Some("a list of numbers could be written '[1, 2]'; now it is 'array<i64: 1, 2>'")
    } else {
        None
    }
}

/// MLIR 21 has TOSA 1.0, with strings for its enumerations.
fn quoted_case(op: OpRef<'_>) -> Option<String> {
    [("mode", "resize_mode"), ("nan_mode", "nan_mode"), ("rounding_mode", "rounding_mode")].iter().find_map(
        |(name, kind)| {
            let case = op.attribute(name).and_then(Attribute::as_str)?.escape_debug();
            Some(format!("before MLIR 22, '{name}' was a string; now it is '#tosa.{kind}<{case}>'"))
        },
    )
}
