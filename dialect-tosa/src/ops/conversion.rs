//! Ops that change the type or the scale of elements.

use mlirs_core::checks::{elementwise, same_operands_and_result_shape};
use mlirs_core::constraints::BoolAttr;
use mlirs_core::{
    Attribute, DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, Value, ensure, ops,
};

use crate::checks::{constant_integer, input_and_output, output_shape, storage_type};
use crate::constraints::{I8_LIKE, INTEGER_LIKE, MULTIPLIERS, SHIFTS, TENSOR, ZERO_POINT};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, components};
use crate::release_rules::{if_newest, unless_newer, warn_of_dropped};
use crate::simplify;
use crate::sizes::{Sizes, sizes_of};
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};
use crate::{BlockScaledType, RoundingMode};

ops! {
    pub(super) static OPS;

    {
        /// Converts each element to the result's element type, which a builder must therefore be given. MLIR 22 does
        /// not have `input_unsigned`.
        CastOp "tosa.cast" .folder(simplify::cast);
    } {
        operands { input: TENSOR }
        results { output: TENSOR }
        attributes { input_unsigned[? = Attribute::bool(false)]: BoolAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[same_operands_and_result_shape, verify_cast])
        .infer_shapes(by_rule).interfaces(&[&One(|evidence| evidence.shape(0).map(components))])
    }

    {
        /// Moves quantized integers to another scale and zero point, as a whole or for each channel.
        RescaleOp "tosa.rescale";
    } {
        operands { input: TENSOR, multiplier: MULTIPLIERS, shift: SHIFTS, input_zp: ZERO_POINT, output_zp: ZERO_POINT }
        results { output: TENSOR }
        attributes {
            scale32: BoolAttr,
            rounding_mode: RoundingMode,
            per_channel: BoolAttr,
            input_unsigned: BoolAttr,
            output_unsigned: BoolAttr,
        }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS)
        .checks(&[verify_zero_point_types, |op| unless_newer(op, verify_zero_points), verify_scales])
        .checks(&[|op| if_newest(op, |op| output_shape(op, op.operand(0).ty().shape()))])
        .verifier(|op, verifier| warn_of_dropped(op, verifier, verify_zero_points)).infer_shapes(by_rule).interfaces(&[&One(infer_rescale)])
    }

    {
        /// Multiplies integers, and shifts the product right with rounding.
        ApplyScaleOp "tosa.apply_scale";
    } {
        operands { value: INTEGER_LIKE, multiplier: INTEGER_LIKE, shift: I8_LIKE }
        results { output: INTEGER_LIKE }
        attributes { rounding_mode: RoundingMode }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[elementwise])
    }
}

const MULTIPLIER: usize = 1;
const SHIFT: usize = 2;
const INPUT_ZERO_POINT: usize = 3;
const OUTPUT_ZERO_POINT: usize = 4;

fn verify_cast(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let (input, output) = (input.element_type(), output.element_type());
    if op.attributes().read::<BoolAttr>("input_unsigned") == Some(true) {
        let stored = storage_type(input);
        let has_sign = stored.is_integer() && stored.bit_width() != Some(1);
        ensure!(op, has_sign, "attribute input_unsigned requires integer type inputs. Got: '{input}'");
    }
    let other = match (input.is::<BlockScaledType>(), output.is::<BlockScaledType>()) {
        (false, false) => return Ok(()),
        (true, false) => output,
        (false, true) => input,
        (true, true) => {
            return Err(op.emit_op_error("requires exactly one of input or output to have block scaled element type"));
        }
    };
    ensure!(
        op,
        other.is_float(),
        "requires non-block-scaled element type to be floating-point when casting to or from block scaled element type, \
         got '{other}'"
    );
    Ok(())
}

/// Of the input and the output of a rescale: the name, the stored type, the zero point, and the flag for its sign.
#[inline]
fn sides(op: OpRef<'_>) -> [(&'static str, Type, Value<'_>, &'static str); 2] {
    let (input, output) = input_and_output(op);
    [
        ("input", storage_type(input), op.operand(INPUT_ZERO_POINT), "input_unsigned"),
        ("output", storage_type(output), op.operand(OUTPUT_ZERO_POINT), "output_unsigned"),
    ]
}

fn verify_zero_point_types(op: OpRef<'_>) -> Result<()> {
    let sides = sides(op);
    for (name, element, ..) in sides {
        ensure!(op, element.is_integer(), "expect {name} to have integer element type, got '{element}'");
    }
    for (name, element, zero_point, _) in sides {
        let own = zero_point.ty().element_type();
        ensure!(
            op,
            own.is_integer() && own.bit_width() == element.bit_width(),
            "expected {name} and {name}_zp to both be integer of the same bitwidth, but got '{element}' vs. '{own}'"
        );
    }
    Ok(())
}

fn verify_zero_points(op: OpRef<'_>) -> Result<()> {
    for (name, element, zero_point, unsigned) in sides(op) {
        let Some(width) = element.bit_width().filter(|&width| width != 8) else { continue };
        let Some(value) = constant_integer(zero_point).filter(|value| !value.is_zero()) else { continue };
        let is_unsigned = op.attributes().require::<BoolAttr>(unsigned)?;
        let value = value.wrapped(width, !is_unsigned);
        ensure!(op, width == 16 && is_unsigned, "expect {name}_zp of 0, got {value}");
        let is_middle = value.to_i64() == Some(1 << 15);
        ensure!(op, is_middle, "expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {value}");
    }
    Ok(())
}

fn verify_scales(op: OpRef<'_>) -> Result<()> {
    let scale32 = op.attributes().require::<BoolAttr>("scale32")?;
    let (width, multiplier) = (if scale32 { 32 } else { 16 }, op.operand(MULTIPLIER).ty().element_type());
    let fits = multiplier.is_signless(width);
    ensure!(op, fits, "expect i{width} element type for multiplier for scale32={scale32}, got '{multiplier}'");
    let Some(shape) = op.operand(0).ty().shape() else { return Ok(()) };
    let channels = if op.attributes().require::<BoolAttr>("per_channel")? { shape.last() } else { Some(&1) };
    let &channels = channels.ok_or_else(|| {
        op.emit_op_error("requires input to be at least rank 1 when per_channel is true, but got rank 0")
    })?;
    for (name, operand) in [("multiplier", MULTIPLIER), ("shift", SHIFT)] {
        let [count] = sizes_of(op.operand(operand).ty());
        let fits = count == DYNAMIC || count == channels;
        ensure!(op, fits, "expect shape of {{ {channels} }} for {name} input, got {{ {count} }}");
    }
    Ok(())
}

fn infer_rescale(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let mut shape = evidence.shape(0)?.map(Sizes::from_slice);
    if let Some(channels) = shape.as_mut().and_then(|shape| shape.last_mut())
        && evidence.is_exact()
        && evidence.attributes.require::<BoolAttr>("per_channel")?
    {
        for operand in [MULTIPLIER, SHIFT] {
            *channels = evidence.agreed("number of channels", *channels, evidence.sizes::<1>(operand)?[0])?;
        }
    }
    Ok(components(shape.as_deref()).with_element_type(evidence.element(OUTPUT_ZERO_POINT)?))
}
