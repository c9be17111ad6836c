//! Fourier transforms.

use mlirs_core::checks::{
    compatible_shapes, compatible_sizes, quoted, same_operands_and_result_element_type, same_operands_and_result_shape,
};
use mlirs_core::constraints::BoolAttr;
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Result, Traits, ensure, ops};
use smallvec::smallvec;

use crate::checks::input_and_output;
use crate::constraints::TENSOR_3D;
use crate::inference::ShapeRule::Several;
use crate::inference::{Evidence, Inferred, by_rule, require, warn_of_forbidden_shapes};
use crate::sizes::sizes_of;
use crate::syntax::FUNCTIONAL;

ops! {
    pub(super) static OPS;

    {
        /// Transforms a batch of complex images, NHW.
        FFT2dOp "tosa.fft2d";
    } {
        operands { input_real: TENSOR_3D, input_imag: TENSOR_3D }
        results { output_real: TENSOR_3D, output_imag: TENSOR_3D }
        attributes { inverse: BoolAttr, local_bound[? = Attribute::bool(false)]: BoolAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).declared_result_names()
        .checks(&[same_operands_and_result_element_type, same_operands_and_result_shape, verify_float, verify_complex])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&Several(infer_complex)])
    }

    {
        /// Transforms a batch of real images, NHW, and keeps the half that the rest mirrors.
        RFFT2dOp "tosa.rfft2d";
    } {
        operands { input_real: TENSOR_3D }
        results { output_real: TENSOR_3D, output_imag: TENSOR_3D }
        attributes { local_bound[? = Attribute::bool(false)]: BoolAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).declared_result_names()
        .checks(&[same_operands_and_result_element_type, verify_float, verify_real])
        .infer_shapes(by_rule).interfaces(&[&Several(infer_real)])
    }
}

fn verify_float(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.result_at(0).ty().element_type().is_float(), "requires a floating point type");
    Ok(())
}

fn can_be_power_of_two(size: i64) -> bool {
    size == DYNAMIC || size.count_ones() == 1
}

fn verify_powers_of_two(op: OpRef<'_>, height: i64, width: i64) -> Result<()> {
    for (name, size) in [("height", height), ("width", width)] {
        ensure!(op, can_be_power_of_two(size), "expected {name} to be a power of two, got {size}");
    }
    Ok(())
}

fn verify_complex(op: OpRef<'_>) -> Result<()> {
    let Some((real, imaginary)) = op.operand(0).ty().shape().zip(op.operand(1).ty().shape()) else { return Ok(()) };
    // MLIR judges only a size that both parts state.
    let [height, width] = [1, 2].map(|axis| if real[axis] == DYNAMIC { DYNAMIC } else { imaginary[axis] });
    verify_powers_of_two(op, height, width)
}

fn verify_real(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let are_alike = compatible_shapes(output, op.result_at(1).ty());
    ensure!(op, are_alike, "expected output shapes to match, got {}", quoted(op.results().types()));
    let ([batch, height, width], [output_batch, output_height, output_width]) = (sizes_of(input), sizes_of(output));
    verify_powers_of_two(op, height, width)?;
    ensure!(
        op,
        compatible_sizes(batch, output_batch) && compatible_sizes(height, output_height),
        "expected batch and height dimensions of input/output to match, got input='{input}' output='{output}'"
    );
    let is_half = compatible_sizes(half_spectrum(width), output_width);
    ensure!(op, is_half, "expected output width to be equal to input_width / 2 + 1, got {output_width}");
    Ok(())
}

fn half_spectrum(width: i64) -> i64 {
    if width == DYNAMIC { DYNAMIC } else { width / 2 + 1 }
}

fn infer_complex(evidence: &Evidence<'_>) -> Result<Inferred> {
    if !evidence.is_exact() {
        return Ok(smallvec![evidence.result(evidence.shape(0)?)?, evidence.result(evidence.shape(1)?)?]);
    }
    let mut shape = evidence.sizes::<3>(0)?;
    for (size, imaginary) in shape.iter_mut().zip(evidence.sizes::<3>(1)?) {
        *size = evidence.agreed("size of both parts", *size, imaginary)?;
    }
    for size in [shape[1], shape[2]] {
        require!(can_be_power_of_two(size), "needs a height and a width that are powers of two, not {size}");
    }
    Ok(smallvec![evidence.result(Some(&shape))?; 2])
}

fn infer_real(evidence: &Evidence<'_>) -> Result<Inferred> {
    let [batch, height, width] = evidence.sizes(0)?;
    let is_ranked = evidence.is_exact() || evidence.shape(0)?.is_some();
    Ok(smallvec![evidence.result(is_ranked.then_some(&[batch, height, half_spectrum(width)]))?; 2])
}
