//! Ops that read or write at computed places: gather, scatter and resize.

use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, ensure, ops};

use super::window::{Axis, spatial_axes};
use crate::attributes::joined;
use crate::checks::{
    constant_sizes, dimension, input_and_output, keeps_element_type, output_size, resolvable_shapes, same_element_type,
};
use crate::constraints::{INDICES, SHAPE_OF_2, SHAPE_OF_4, TENSOR_3D, TENSOR_4D};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, require};
use crate::release_rules::{unless_newer, warn_of_dropped};
use crate::simplify;
use crate::sizes::{known, sizes_of};
use crate::syntax::{FUNCTIONAL, WITH_KEYWORDS};
use crate::{BlockScaledType, ResizeMode};

ops! {
    pub(super) static OPS;

    {
        /// The rows of an NKC tensor that NW indices pick.
        GatherOp "tosa.gather";
    } {
        operands { values: TENSOR_3D, indices: INDICES }
        results { output: TENSOR_3D }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[keeps_element_type, verify_gather])
        .infer_shapes(by_rule).interfaces(&[&One(infer_gather)])
    }

    {
        /// An NKC tensor in which the rows that NW indices pick are replaced by those of an NWC one.
        ScatterOp "tosa.scatter";
    } {
        operands { values_in: TENSOR_3D, indices: INDICES, input: TENSOR_3D }
        results { values_out: TENSOR_3D }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[keeps_element_type, verify_scatter])
        .infer_shapes(by_rule).interfaces(&[&One(infer_scatter)])
    }

    {
        /// Scales the height and the width of an NHWC tensor, each by a fraction.
        ResizeOp "tosa.resize" .folder(simplify::resize);
    } {
        operands { input: TENSOR_4D, scale: SHAPE_OF_4, offset: SHAPE_OF_2, border: SHAPE_OF_2 }
        results { output: TENSOR_4D }
        attributes { mode: ResizeMode }
        .traits(&[Traits::PURE]).syntax(WITH_KEYWORDS).checks(&[resolvable_shapes, verify_mode, |op| unless_newer(op, verify_resize)])
        .verifier(|op, verifier| warn_of_dropped(op, verifier, verify_resize)).infer_shapes(by_rule).interfaces(&[&One(infer_resize)])
    }
}

fn verify_gather(op: OpRef<'_>) -> Result<()> {
    let ([batch, _, channels], [index_batch, picked]) = (sizes_of(op.operand(0).ty()), sizes_of(op.operand(1).ty()));
    let batch = dimension(op, "indices", 0, batch, index_batch)?;
    verify_dimensions(op, "output", [batch, picked, channels], sizes_of(op.result_at(0).ty())).map(drop)
}

fn verify_scatter(op: OpRef<'_>) -> Result<()> {
    let (input, output) = (op.operand(2).ty(), op.result_at(0).ty());
    same_element_type(op, "input and output", input, output)?;
    let ([batch, rows, channels], [index_batch, picked]) = (sizes_of(op.operand(0).ty()), sizes_of(op.operand(1).ty()));
    let batch = dimension(op, "indices", 0, batch, index_batch)?;
    let [batch, picked, channels] = verify_dimensions(op, "input", [batch, picked, channels], sizes_of(input))?;
    let [_, rows, _] = verify_dimensions(op, "values_out", [batch, rows, channels], sizes_of(output))?;
    ensure!(op, rows == DYNAMIC || rows >= picked, "requires dimensions K >= W, got K={rows} and W={picked}");
    Ok(())
}

/// Returns what is known of the sizes now.
fn verify_dimensions(op: OpRef<'_>, name: &str, mut wanted: [i64; 3], given: [i64; 3]) -> Result<[i64; 3]> {
    for (axis, size) in given.into_iter().enumerate() {
        wanted[axis] = dimension(op, name, axis, wanted[axis], size)?;
    }
    Ok(wanted)
}

fn infer_gather(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let ([batch, _, channels], [index_batch, picked]) = (evidence.sizes(0)?, evidence.sizes(1)?);
    evidence.result(Some(&[evidence.agreed("batch size", batch, index_batch)?, picked, channels]))
}

fn infer_scatter(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let ([batch, rows, channels], [index_batch, _]) = (evidence.sizes(0)?, evidence.sizes(1)?);
    let [input_batch, _, input_channels] = evidence.sizes(2)?;
    let batch = evidence.agreed("batch size", evidence.agreed("batch size", batch, index_batch)?, input_batch)?;
    evidence.result(Some(&[batch, rows, evidence.agreed("number of channels", channels, input_channels)?]))
}

/// How one axis is resized. Any part may be dynamic.
#[derive(Clone, Copy)]
struct Sampling {
    input: i64,
    numerator: i64,
    denominator: i64,
    offset: i64,
    border: i64,
}

impl Sampling {
    /// The height's and the width's.
    fn both(input: [i64; 4], scale: &[i64], offset: &[i64], border: &[i64]) -> Option<[Self; 2]> {
        let along = |axis: usize| {
            let (&numerator, &denominator) = (scale.get(2 * axis)?, scale.get(2 * axis + 1)?);
            Some(Self {
                input: input[axis + 1],
                numerator,
                denominator,
                offset: *offset.get(axis)?,
                border: *border.get(axis)?,
            })
        };
        Some([along(0)?, along(1)?])
    }

    /// The distance from the first sample to the last, and from each to the next.
    fn span_and_step(self) -> Option<(i128, i128)> {
        let span = (known(self.input)? - 1) * known(self.numerator)? - known(self.offset)? + known(self.border)?;
        Some((span, known(self.denominator)?))
    }
}

impl std::fmt::Display for Sampling {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { input, numerator, denominator, offset, border } = self;
        write!(f, "(({input} - 1) * {numerator} - {offset} + {border}) / {denominator}")
    }
}

fn verify_mode(op: OpRef<'_>) -> Result<()> {
    let is_nearest = || op.attributes().read::<ResizeMode>("mode") == Some(ResizeMode::NearestNeighbor);
    let is_scaled = op.operand(0).ty().element_type().is::<BlockScaledType>();
    ensure!(op, !is_scaled || is_nearest(), "requires NEAREST_NEIGHBOR mode for block scaled input");
    Ok(())
}

fn verify_resize(op: OpRef<'_>) -> Result<()> {
    let (Some(scale), Some(offset), Some(border)) =
        (constant_sizes(op, 1)?, constant_sizes(op, 2)?, constant_sizes(op, 3)?)
    else {
        return Ok(());
    };
    ensure!(op, scale.iter().all(|&part| part > 0), "expect all scale values to be > 0, got {}", joined(&scale));
    let (input, output) = input_and_output(op);
    let Some((both, output)) = Sampling::both(sizes_of(input), &scale, &offset, &border).zip(output.shape()) else {
        return Ok(());
    };
    for ((sampling, Axis { name, letter, .. }), &given) in both.into_iter().zip(spatial_axes(2)).zip(&output[1..]) {
        // MLIR lets an axis of one element be broadcast to any size.
        let Some((span, step)) = sampling.span_and_step().filter(|_| sampling.input != 1) else { continue };
        ensure!(
            op,
            span % step == 0,
            "expected (input_{name} - 1) * scale_{letter}_n - offset_{letter} + border_{letter} to be wholly divisible \
             by scale_{letter}_d, got {sampling}"
        );
        output_size(op, name, span / step + 1, given)?;
    }
    Ok(())
}

fn infer_resize(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let mut shape = evidence.sizes::<4>(0)?;
    let (scale, offset, border) = (evidence.shape_value(1)?, evidence.shape_value(2)?, evidence.shape_value(3)?);
    let both = Sampling::both(shape, &scale, &offset, &border);
    require!(both.is_some(), "needs a scale of 4 numbers, an offset of 2 and a border of 2");
    if !evidence.is_exact() && both.iter().flatten().any(|sampling| sampling.span_and_step().is_none()) {
        return evidence.result(None);
    }
    for (size, sampling) in shape[1..3].iter_mut().zip(both.into_iter().flatten()) {
        *size = sampling.span_and_step().map_or(Ok(DYNAMIC), |(span, step)| {
            require!(step > 0, "needs a positive scale, not {}/{step}", sampling.numerator);
            require!(!evidence.is_exact() || span % step == 0, "has no result size, as {sampling} is not whole");
            evidence.checked_size(span / step + 1, format_args!("{sampling} + 1"))
        })?;
    }
    let element = evidence.element(0)?;
    let is_bilinear = evidence.attributes.read::<ResizeMode>("mode") == Some(ResizeMode::Bilinear);
    let element = if is_bilinear { super::matmul::integer_sum(element).unwrap_or(element) } else { element };
    Ok(ShapedTypeComponents::ranked(shape).with_element_type(element))
}
