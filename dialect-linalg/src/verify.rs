//! The rules that all structured ops share.

use mlirs_core::affine::AffineMap;
use mlirs_core::{DYNAMIC, OpRef, Operation, Region, Result, Type, Verifier, ensure};

use crate::StructuredOp;
use crate::attributes::{MEMOIZED_MAPS, declares, maps_in};
use crate::body::Payload;
use crate::ops::contractions;
use crate::structured::{Loops, Structure, as_loop, bounds_of_loops, element_of, indexed_shape};

pub(crate) fn structured<'m>(op: OpRef<'m>, _: &mut Verifier<'m>) -> Result<()> {
    whole(op)
}

/// The rules that are judged once the ops of the body have been.
pub(crate) fn whole(op: OpRef<'_>) -> Result<()> {
    let Some(view) = StructuredOp::of(op) else { return Ok(()) };
    destinations(op)?;
    let has = |test: fn(Type) -> bool| op.operands().types().any(test);
    let is_pure = op.operands().is_empty() || has(Type::is_tensor) != has(Type::is_memref);
    ensure!(op, is_pure, "expected to have pure tensor or buffer semantics");
    let maps = view.indexing_maps();
    let is_memoized = matches!(view.structure.0, Loops::Named(_)) && !declares(op.definition(), "indexing_maps");
    let memoized = op.attribute(MEMOIZED_MAPS).filter(|_| is_memoized).map(maps_in);
    indexing(view, memoized.as_ref().and_then(Option::as_ref).unwrap_or(&maps))?;
    // MLIR would compute by those, but print a custom form that means the others.
    let agrees = memoized.is_none_or(|memoized| memoized.as_ref() == Some(&maps));
    ensure!(op, agrees, "has other '{MEMOIZED_MAPS}' than its name and attributes imply");
    arguments(view)?;
    match view.structure {
        Structure(Loops::Named(formula), _) if formula.has_window() => Ok(()),
        Structure(_, Payload::Product) => contractions::verify_product(view, &maps),
        _ => Ok(()),
    }
}

/// The second group of operands are outputs, and each that is a tensor has a result of its type.
pub(crate) fn destinations(op: OpRef<'_>) -> Result<()> {
    let outputs = (op.operand_group(0).len()..).zip(op.operand_group(1).types());
    for (position, ty) in outputs.clone() {
        ensure!(op, ty.is_tensor() || ty.is_memref(), "expected that operand #{position} is a tensor or a memref");
    }
    let tensors = outputs.filter(|(_, ty)| ty.is_tensor());
    let (found, wanted) = (op.results().len(), tensors.clone().count());
    ensure!(
        op,
        found == wanted,
        "expected the number of tensor results ({found}) to be equal to the number of output tensors ({wanted})"
    );
    for ((position, ty), result) in tensors.zip(op.results().types()) {
        ensure!(
            op,
            ty == result,
            "expected type of operand #{position} ('{ty}') to match type of corresponding result ('{result}')"
        );
    }
    Ok(())
}

fn indexing(op: StructuredOp<'_>, maps: &[AffineMap]) -> Result<()> {
    let shapes: Vec<&[i64]> = op.operands().types().map(indexed_shape).collect();
    let (found, wanted) = (maps.len(), shapes.len());
    ensure!(
        op,
        found == wanted,
        "expected the number of indexing_map ({found}) to be equal to the number of input/output operands ({wanted})"
    );
    for (position, (map, shape)) in maps.iter().zip(&shapes).enumerate() {
        ensure!(op, map.num_symbols() == 0, "unexpected symbols in indexing_map #{position}");
        let (rank, results) = (shape.len(), map.num_results());
        ensure!(
            op,
            rank == results,
            "expected operand #{position} rank ({rank}) to match the result rank of indexing_map ({results})"
        );
    }
    let Some(bounds) = bounds_of_loops(maps) else {
        let dims = maps.iter().map(AffineMap::num_dims).max().unwrap_or(0) as u32;
        let joined = AffineMap::new(dims, 0, maps.iter().flat_map(AffineMap::results).cloned().collect());
        return Err(op.emit_op_error(format_args!("invalid indexing maps are non-invertible: ({joined})")));
    };
    let trips: Vec<i64> = bounds.into_iter().map(|(operand, dimension)| shapes[operand][dimension]).collect();
    if !trips.contains(&DYNAMIC) {
        stays_inside(op, maps, &shapes, &trips)?;
    }
    let loops = op.iterator_types().len();
    if let Some(position) = maps.iter().position(|map| map.num_dims() != loops) {
        let message =
            format_args!("expected indexing_map #{position} to have {loops} dim(s) to match the number of loops");
        return Err(op.emit_op_error(message));
    }
    Ok(())
}

/// The first and the last point of the loops lie inside each operand.
fn stays_inside(op: StructuredOp<'_>, maps: &[AffineMap], shapes: &[&[i64]], trips: &[i64]) -> Result<()> {
    let (first, last) = (vec![0; trips.len()], trips.iter().map(|count| count - 1).collect::<Vec<_>>());
    for (operand, (map, shape)) in maps.iter().zip(shapes).enumerate() {
        for (dimension, (subscript, &size)) in map.results().iter().zip(*shape).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let Some((start, end)) = subscript.evaluate(&first, &[]).zip(subscript.evaluate(&last, &[])) else {
                return Err(op.emit_op_error(format_args!("cannot compute expression #{dimension} in {map}")));
            };
            ensure!(op, start.min(end) >= 0, "unexpected result less than 0 at expression #{dimension} in {map}");
            let (needed, is_exact) = (start.max(end).saturating_add(1), as_loop(subscript).is_some());
            ensure!(
                op,
                needed == size || (needed < size && !is_exact),
                "inferred input/output operand #{operand} has shape's dimension #{dimension} to be {}{needed}, but found {size}",
                if is_exact { "" } else { "greater than or equal to " }
            );
        }
    }
    Ok(())
}

fn arguments(op: StructuredOp<'_>) -> Result<()> {
    ensure!(op, op.body().single_block().is_some(), "expects to have 1 region with 1 block");
    ensure!(
        op,
        op.body().arguments().len() == op.operands().len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (position, (found, operand)) in op.body().arguments().types().zip(op.operands().types()).enumerate() {
        let wanted = element_of(operand);
        ensure!(
            op,
            found == wanted,
            "expected type of bb argument #{position} ('{found}') to match element or self type of the corresponding operand ('{wanted}')"
        );
    }
    Ok(())
}
