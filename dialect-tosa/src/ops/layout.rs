//! Ops that rearrange elements without changing them.

use mlirs_core::checks::{compatible_sizes, same_operands_and_result_shape};
use mlirs_core::constraints::{DenseI32ArrayAttr, I32Attr};
use mlirs_core::{DYNAMIC, OpRef, Operation, Result, ShapedTypeComponents, Traits, Type, ensure, ops};
use smallvec::SmallVec;

use crate::BlockScaledType;
use crate::attributes::joined;
use crate::checks::{
    constant_sizes, inferred_type_fits, input_and_output, keeps_element_type, ranks_hold_axis, resolvable_shapes,
    same_element_type, shape_operand_rank,
};
use crate::constraints::{SCALAR, SHAPE, TENSOR, TENSOR_WITH_AXES};
use crate::inference::ShapeRule::One;
use crate::inference::{Evidence, by_rule, like_input, require, warn_of_forbidden_shapes};
use crate::release_rules::{if_newest, unless_newer, warn_of_dropped};
use crate::simplify;
use crate::sizes::{self, OPEN, Shown, Sizes, either, element_count, known, open_to_dynamic, product};
use crate::syntax::FUNCTIONAL;

ops! {
    pub(super) static OPS;

    {
        /// Joins tensors along an axis.
        ConcatOp "tosa.concat" .interfaces(&[&simplify::CONCAT]).folder(|op, _| simplify::concat(op));
    } {
        operands { input1[*]: TENSOR_WITH_AXES }
        results { output: TENSOR_WITH_AXES }
        attributes { axis: I32Attr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_concat, verify_concat_agrees, inferred_type_fits])
        .infer_shapes(by_rule).interfaces(&[&One(infer_concat)])
    }

    {
        /// Adds elements before and after each axis.
        PadOp "tosa.pad" .folder(|op, known| simplify::idle_if_all(op, known, 0));
    } {
        operands { input1: TENSOR_WITH_AXES, padding: SHAPE, pad_const: SCALAR }
        results { output: TENSOR_WITH_AXES }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL)
        .checks(&[resolvable_shapes, keeps_element_type, verify_pad, |op| unless_newer(op, verify_padded_sizes)])
        .verifier(|op, verifier| warn_of_dropped(op, verifier, verify_padded_sizes)).infer_shapes(by_rule).interfaces(&[&One(infer_pad)])
    }

    {
        /// The same elements in another shape, of which one size may be -1 and then follows from the rest.
        ReshapeOp "tosa.reshape" .folder(simplify::reshape);
    } {
        operands { input1: TENSOR, shape: SHAPE }
        results { output: TENSOR }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL)
        .checks(&[resolvable_shapes, keeps_element_type, verify_reshape, verify_reshape_elements])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_reshape)])
    }

    {
        /// Reverses one axis.
        ReverseOp "tosa.reverse" .folder(simplify::reverse);
    } {
        operands { input1: TENSOR_WITH_AXES }
        results { output: TENSOR_WITH_AXES }
        attributes { axis: I32Attr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[|op| if_newest(op, verify_same_type), keeps_element_type, verify_reverse])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(like_input)])
    }

    {
        /// A box of elements. A size of -1 reaches to the end of its axis.
        SliceOp "tosa.slice" .interfaces(&[&simplify::SLICE]).folder(simplify::slice);
    } {
        operands { input1: TENSOR_WITH_AXES, start: SHAPE, size: SHAPE }
        results { output: TENSOR_WITH_AXES }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[resolvable_shapes, keeps_element_type, verify_slice])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_slice)])
    }

    {
        /// Repeats a tensor along each axis.
        TileOp "tosa.tile" .folder(|op, known| simplify::idle_if_all(op, known, 1));
    } {
        operands { input1: TENSOR_WITH_AXES, multiples: SHAPE }
        results { output: TENSOR_WITH_AXES }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[resolvable_shapes, keeps_element_type, verify_tile])
        .verifier(warn_of_forbidden_shapes).infer_shapes(by_rule).interfaces(&[&One(infer_tile)])
    }

    {
        /// Reorders the axes: axis `i` of the result is axis `perms[i]` of the input.
        TransposeOp "tosa.transpose" .interfaces(&[&simplify::TRANSPOSE]).folder(simplify::transpose);
    } {
        operands { input1: TENSOR_WITH_AXES }
        results { output: TENSOR_WITH_AXES }
        attributes { perms: DenseI32ArrayAttr }
        .traits(&[Traits::PURE]).syntax(FUNCTIONAL).checks(&[verify_transpose])
        .infer_shapes(by_rule).interfaces(&[&One(infer_transpose)])
    }
}

fn verify_concat(op: OpRef<'_>) -> Result<()> {
    let (inputs, output) = (op.operands().types(), op.result_at(0).ty());
    ensure!(op, !op.operands().is_empty(), "expect at least one input");
    inputs.clone().try_for_each(|input| same_element_type(op, "input and output", input, output))?;
    let shapes = inputs.clone().filter_map(Type::shape);
    let Some(first) = shapes.clone().next() else { return Ok(()) };
    let (given, rank) = (op.attributes().require::<I32Attr>("axis")?, first.len());
    let axis = usize::try_from(given).unwrap_or(usize::MAX);
    ensure!(
        op,
        axis < rank,
        "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {given}"
    );
    if shapes.clone().count() < inputs.len() {
        return Ok(());
    }
    for (operand, shape) in shapes.clone().enumerate() {
        let own = shape.len();
        ensure!(
            op,
            own == rank,
            "expect all operands to have the same rank, but got {rank} vs {own} on operands 0 and {operand}"
        );
        for (index, (&size, &wanted)) in shape.iter().zip(first).enumerate() {
            ensure!(
                op,
                index == axis || compatible_sizes(size, wanted),
                "expect all operand shapes to have the same sizes on non-axis dimensions, but got {size} vs {wanted} \
                 at index {index} on operands 0 and {operand}"
            );
        }
    }
    let Some(output) = output.shape() else { return Ok(()) };
    ensure!(op, output.len() == rank, "expect output rank to match inputs rank, got {} vs {rank}", output.len());
    if let Some((sum, size)) = shapes.map(|shape| known(shape[axis])).sum::<Option<i128>>().zip(known(output[axis])) {
        ensure!(
            op,
            sum == size,
            "requires sum of axis dimensions of input1 equal to output axis dimension, got {sum} and {size}"
        );
    }
    Ok(())
}

/// Finds what comparing each operand with the first has left open.
fn verify_concat_agrees(op: OpRef<'_>) -> Result<()> {
    let axis = usize::try_from(op.attributes().require::<I32Attr>("axis")?).ok();
    let mut shapes = op.operands().types().filter_map(Type::shape);
    let mut common = Sizes::from_slice(shapes.next().unwrap_or_default());
    for shape in shapes {
        for (index, (so_far, &size)) in common.iter_mut().zip(shape).enumerate() {
            if Some(index) != axis && !compatible_sizes(*so_far, size) {
                let message = "Cannot concat tensors with different sizes on the non-axis dimension";
                return Err(op.emit_error(format_args!("{message} {index}")));
            }
            *so_far = either(*so_far, size);
        }
    }
    Ok(())
}

fn infer_concat(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let shapes = evidence.operands.types().map(Type::shape);
    let Some(mut result) = shapes.clone().flatten().next().map(Sizes::from_slice) else { return evidence.result(None) };
    let axis = evidence.axis(result.len())?;
    for shape in shapes.clone().flatten() {
        // MLIR lets an operand of a lower rank pass while another has none.
        let ranks_fit = shape.len() == result.len() || (!evidence.is_exact() && shape.len() < result.len());
        let mut others = result.iter().zip(shape).enumerate().filter(|&(index, _)| index != axis);
        let sizes_fit = others.all(|(_, (&so_far, &size))| compatible_sizes(so_far, size));
        require!(
            ranks_fit && sizes_fit,
            "cannot join the shapes [{}] and [{}] along axis {axis}",
            Shown(&result),
            Shown(shape)
        );
        result.iter_mut().zip(shape).for_each(|(so_far, &size)| *so_far = either(*so_far, size));
    }
    let lengths = shapes.map(|shape| known(*shape?.get(axis)?));
    result[axis] = lengths.clone().sum::<Option<i128>>().map_or(Ok(DYNAMIC), |sum| {
        evidence.checked_size(sum, std::fmt::from_fn(|f| write!(f, "the sum of {}", joined(lengths.clone().flatten()))))
    })?;
    evidence.result(Some(&result))
}

fn verify_pad(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    same_element_type(op, "input and output", op.operand(2).ty(), output)?;
    let Some((input, output)) = input.shape().zip(output.shape()) else { return Ok(()) };
    let (rank, output_rank) = (input.len(), output.len());
    ensure!(
        op,
        rank == output_rank,
        "expect same input and output tensor rank, but got inputRank: {rank}, outputRank: {output_rank}"
    );
    let Some(padding) = constant_sizes(op, 1)? else { return Ok(()) };
    let count = padding.len();
    ensure!(op, count == 2 * rank, "padding tensor must have {rank} * 2 = {} elements, but got {count}", 2 * rank);
    Ok(())
}

fn verify_padded_sizes(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let Some((input, output)) = input.shape().zip(output.shape()) else { return Ok(()) };
    for (axis, &[before, after]) in constant_sizes(op, 1)?.unwrap_or_default().as_chunks().0.iter().enumerate() {
        ensure!(
            op,
            before >= OPEN && after >= OPEN,
            "invalid padding values at dimension {axis}: values must be non-negative or -1 for dynamic padding, got \
             [{before}, {after}]"
        );
        let Some((size, given)) = known(input[axis]).zip(known(output[axis])) else { continue };
        let sum = size + i128::from(before) + i128::from(after);
        ensure!(
            op,
            sum == given,
            "mismatch in output shape at dimension {axis}: expected {size} + {before} + {after} = {sum}, but got {given}"
        );
    }
    Ok(())
}

fn infer_pad(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let padding = evidence.shape_value(1)?;
    let (input, count) = (evidence.shape(0)?, padding.len());
    let mut shape = input.map_or_else(|| sizes::unknown(count / 2), |shape| Ok(Sizes::from_slice(shape)))?;
    let rank = shape.len();
    require!(count == 2 * rank || !evidence.is_exact(), "needs {rank} * 2 padding sizes, but got {count}");
    for (axis, size) in shape.iter_mut().enumerate() {
        *size = match (known(*size), padding.as_chunks().0.get(axis)) {
            (Some(size), Some(&[before, after])) if before >= 0 && after >= 0 => {
                let sum = size + i128::from(before) + i128::from(after);
                evidence.checked_size(sum, format_args!("{size} + {before} + {after}"))?
            }
            _ => DYNAMIC,
        };
    }
    evidence.result(Some(&shape))
}

fn verify_reshape(op: OpRef<'_>) -> Result<()> {
    let Some(shape) = constant_sizes(op, 1)? else { return Ok(()) };
    let open = shape.iter().filter(|&&size| size == OPEN).count();
    ensure!(op, open <= 1, "expected at most one target dimension to be -1");
    let (input, output) = input_and_output(op);
    let Some(given) = output.shape() else { return Ok(()) };
    ensure!(op, shape.len() == given.len(), "new shape does not match result rank");
    for (&size, &given) in shape.iter().zip(given) {
        ensure!(op, compatible_sizes(open_to_dynamic(size), given), "new shape is inconsistent with result shape");
        ensure!(op, size >= OPEN || size == DYNAMIC, "new shape has invalid tensor dimension size {size}");
    }
    let Some(count) = element_count(input) else { return Ok(()) };
    let given = element_count(output).unwrap_or(count);
    ensure!(op, count == given, "cannot reshape {count} elements into {given}");
    let stated = product(shape.iter().copied().filter(|&size| size > 0));
    let fits = stated == count || (stated < count && shape.iter().any(|&size| size <= 0));
    ensure!(op, fits, "cannot reshape {count} elements into {stated}");
    Ok(())
}

fn verify_reshape_elements(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    if input.element_type() == output.element_type() { Ok(()) } else { inferred_type_fits(op) }
}

pub(super) fn infer_reshape(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let mut shape = evidence.shape_value(evidence.operands.len().max(2) - 1)?;
    for size in &mut shape {
        // Once the result has a rank, MLIR's verifier has words of its own for a negative size.
        *size = if *size < 0 && !evidence.is_exact() { DYNAMIC } else { open_to_dynamic(*size) };
        if let Some(size) = known(*size) {
            evidence.checked_size(size, "a size in its shape")?;
        }
    }
    let Some(count) = element_count(evidence.operands.ty(0)?) else { return evidence.result(Some(&shape)) };
    let stated = product(shape.iter().copied().filter(|&size| size != DYNAMIC));
    let open: SmallVec<[usize; 8]> = (0..shape.len()).filter(|&axis| shape[axis] == DYNAMIC).collect();
    let fits = match *open {
        // MLIR's verifier has its own words for a count that is not kept.
        _ if !evidence.is_exact() => stated != 0 || open.is_empty(),
        [] => stated == count,
        _ => count % stated == 0,
    };
    require!(fits, "cannot reshape {count} elements into the shape [{}]", Shown(&shape));
    let is_stated = evidence.is_exact() || evidence.operands.constant(evidence.operands.len() - 1).is_some();
    if let (&[axis], true) = (&*open, is_stated) {
        // A count that was cut off at the largest number gives no quotient.
        let size = if count == i128::MAX { count } else { count / stated };
        shape[axis] = evidence.checked_size(size, format_args!("{count} / {stated}"))?;
    }
    evidence.result(Some(&shape))
}

fn verify_same_type(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let keeps_rank = input.rank().zip(output.rank()).is_none_or(|(input, output)| input == output);
    ensure!(op, keeps_rank, "result type has different rank than operands");
    same_operands_and_result_shape(op)?;
    let is_kept = input.element_type() == output.element_type();
    ensure!(op, is_kept, "requires the same element type for all operands and results");
    Ok(())
}

fn verify_reverse(op: OpRef<'_>) -> Result<()> {
    let axis = usize::try_from(op.attributes().require::<I32Attr>("axis")?);
    ranks_hold_axis(op, "reverse", axis.map_err(|_| op.emit_op_error("expected non-negative reverse axis"))?)
}

fn verify_slice(op: OpRef<'_>) -> Result<()> {
    let (input, output) = input_and_output(op);
    let Some(rank) = input.rank() else { return Ok(()) };
    let given = output.rank().unwrap_or(rank);
    ensure!(op, rank == given, "expect input1 and output to have the same ranks, got {rank} and {given}");
    ensure!(op, shape_operand_rank(op, 1) == rank, "length of start is not equal to rank of input shape");
    ensure!(op, shape_operand_rank(op, 2) == rank, "length of size is not equal to rank of input shape");
    Ok(())
}

fn infer_slice(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (input, starts, mut shape) = (evidence.shape(0)?, evidence.shape_value(1)?, evidence.shape_value(2)?);
    let (rank, is_exact) = (shape.len(), evidence.is_exact());
    let ranks_fit =
        input.map_or(!is_exact || starts.len() == rank, |input| input.len() == rank && starts.len() == rank);
    require!(ranks_fit || !is_exact, "needs one start and one size for each axis, but got {} and {rank}", starts.len());
    if !ranks_fit || (!is_exact && evidence.operands.constant(1).is_none()) {
        return evidence.result(Some(&sizes::unknown(rank)?));
    }
    for (axis, size) in shape.iter_mut().enumerate() {
        if input.is_none() && !is_exact {
            *size = known(open_to_dynamic(*size)).map_or(Ok(DYNAMIC), |size| evidence.checked_size(size, "a size"))?;
            continue;
        }
        let (length, start) = (input.map_or(DYNAMIC, |input| input[axis]), starts[axis]);
        // A start of -1 is one that is only known when the model runs.
        let is_open = open_to_dynamic(start) == DYNAMIC;
        let end = if is_open { 0 } else { i128::from(start) } + i128::from((*size).max(1));
        let fits = (start >= 0 || (is_open && is_exact))
            && (*size > 0 || open_to_dynamic(*size) == DYNAMIC)
            && known(length).is_none_or(|length| end <= length);
        require!(
            fits || !is_exact,
            "cannot take {} elements from index {} of axis {axis}, which has {}",
            sizes::shown(*size),
            sizes::shown(start),
            sizes::shown(length)
        );
        *size = match *size {
            OPEN if fits && !is_open && length != DYNAMIC => length - start,
            size if fits && size > 0 => size,
            _ => DYNAMIC,
        };
    }
    evidence.result(Some(&shape))
}

fn verify_tile(op: OpRef<'_>) -> Result<()> {
    let ((input, output), count) = (input_and_output(op), shape_operand_rank(op, 1));
    if let Some(rank) = input.rank() {
        ensure!(op, rank == count, "expect 'multiples' to have rank {rank} but got {count}.");
        ensure!(op, output.rank().is_none_or(|given| given == rank), "expect same input and output tensor rank.");
    } else if let Some(rank) = output.rank() {
        ensure!(op, rank == count, "expect 'multiples' array to have length {rank} but got {count}.");
    }
    let are_valid = constant_sizes(op, 1)?.iter().flatten().all(|&multiple| multiple > 0 || multiple == OPEN);
    ensure!(op, are_valid, "expect element of 'multiples' to be positive integer or -1.");
    Ok(())
}

fn infer_tile(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (input, mut shape) = (evidence.shape(0)?, evidence.shape_value(1)?);
    let (rank, count) = (input.map_or(shape.len(), <[i64]>::len), shape.len());
    require!(rank == count, "needs a multiple for each of {rank} axes, but got {count}");
    for (axis, multiple) in shape.iter_mut().enumerate() {
        *multiple = match input.and_then(|input| known(input[axis])).zip(known(open_to_dynamic(*multiple))) {
            Some((size, multiple)) => evidence.checked_size(size * multiple, format_args!("{size} * {multiple}"))?,
            None => DYNAMIC,
        };
    }
    evidence.result(Some(&shape))
}

fn is_permutation(perms: &[i32]) -> bool {
    let mut sorted = SmallVec::<[i32; 8]>::from_slice(perms);
    sorted.sort_unstable();
    sorted.iter().zip(0..).all(|(&axis, position)| axis == position)
}

fn verify_transpose(op: OpRef<'_>) -> Result<()> {
    let ((input, output), perms) = (input_and_output(op), op.attributes().require::<DenseI32ArrayAttr>("perms")?);
    let is_kept = input.element_type() == output.element_type();
    ensure!(op, is_kept, "failed to verify that all of {{input1, output}} have same element type");
    let count = perms.len();
    let rank = input.rank().unwrap_or(count);
    ensure!(op, rank == count, "expected perms attribute to have size {rank} (input rank) but got size {count}");
    let rank = output.rank().unwrap_or(count);
    ensure!(op, rank == count || input.rank().is_none(), "expected input tensor rank to equal result tensor rank");
    ensure!(op, rank == count, "expected perms attribute to have size {rank} (output rank) but got size {count}");
    ensure!(op, is_permutation(perms), "expected valid permutation indices");
    let keeps_blocks = || perms.last().is_none_or(|&last| last as usize + 1 == count);
    let is_scaled = input.element_type().is::<BlockScaledType>();
    ensure!(
        op,
        !is_scaled || keeps_blocks(),
        "expected no-op permutation on innermost dimension for block scaled input"
    );
    if let Some((from, to)) = element_count(input).zip(element_count(output)) {
        ensure!(op, from == to, "expected input1 and output to have same numbers of elements, got {from} and {to}");
    }
    let Some((input, output)) = input.shape().zip(output.shape()) else { return Ok(()) };
    for (axis, (&source, &given)) in perms.iter().zip(output).enumerate() {
        let size = input[source as usize];
        let fits = compatible_sizes(size, given);
        ensure!(op, fits, "expected output tensor dim {axis} to match input dim {source} with value of {size}");
    }
    Ok(())
}

fn infer_transpose(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    let (input, perms) = (evidence.shape(0)?, evidence.attributes.require::<DenseI32ArrayAttr>("perms")?);
    let rank = input.map_or(perms.len(), <[i64]>::len);
    require!(rank == perms.len() && is_permutation(perms), "cannot reorder {rank} axes as [{}]", joined(perms));
    let shape: Sizes = perms.iter().map(|&source| input.map_or(DYNAMIC, |input| input[source as usize])).collect();
    evidence.result((input.is_some() || evidence.is_exact()).then_some(&shape))
}
