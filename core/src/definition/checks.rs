//! Rules that ops of many dialects share, in the words of MLIR's verifier.

use crate::base::Result;
use crate::data::{DYNAMIC, Type};
use crate::definition::InferenceInput;
use crate::ir::{OpRef, Operation};

/// Fails with `'name' op message` unless `condition` holds. The message is formatted only then.
#[macro_export]
macro_rules! ensure {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Operation::emit_op_error($op, format_args!($($message)+)));
        }
    };
}

/// As [`ensure!`], for the messages that do not start with the name of the op.
#[macro_export]
macro_rules! ensure_bare {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Operation::emit_error($op, format_args!($($message)+)));
        }
    };
}

/// Whether two sizes can be equal.
#[inline]
pub fn compatible_sizes(first: i64, second: i64) -> bool {
    first == second || first == DYNAMIC || second == DYNAMIC
}

/// Whether two shapes can be equal.
pub fn compatible_dimensions(first: &[i64], second: &[i64]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&first, &second)| compatible_sizes(first, second))
}

/// Whether neither type is shaped, or both are and can have the same shape.
pub fn compatible_shapes(first: Type, second: Type) -> bool {
    first == second
        || (first.is_shaped() == second.is_shaped()
            && first.shape().zip(second.shape()).is_none_or(|(first, second)| compatible_dimensions(first, second)))
}

/// Whether none of the types is shaped, or all are and can have one shape.
fn all_shapes_compatible(types: impl Iterator<Item = Type> + Clone) -> bool {
    let Some(first) = types.clone().next() else { return true };
    if types.clone().all(|ty| ty == first) {
        return true;
    }
    let is_scalable = |ty: Type| ty.as_vector().is_some_and(|vector| vector.is_scalable());
    if types.clone().any(|ty| ty.is_shaped() != first.is_shaped() || is_scalable(ty) != is_scalable(first)) {
        return false;
    }
    let shapes = types.filter_map(Type::shape);
    let rank = shapes.clone().next().map_or(0, <[i64]>::len);
    shapes.clone().all(|shape| shape.len() == rank)
        && (0..rank).all(|axis| all_equal(shapes.clone().map(|shape| shape[axis]).filter(|&size| size != DYNAMIC)))
}

/// All operands have one type.
pub fn same_type_operands(op: OpRef<'_>) -> Result<()> {
    ensure!(op, all_equal(op.operands().types()), "requires all operands to have the same type");
    Ok(())
}

/// All operands and results have one element type and encoding, and compatible shapes.
pub fn same_operands_and_result_type(op: OpRef<'_>) -> Result<()> {
    if all_equal(all_types(op)) {
        return Ok(());
    }
    let encoding = |ty: Type| ty.as_tensor().and_then(|tensor| tensor.encoding());
    let mut types = op.results().types().chain(op.operands().types());
    let Some(first) = types.next() else { return Ok(()) };
    for ty in types {
        let alike = ty.element_type() == first.element_type() && compatible_shapes(ty, first);
        ensure!(op, alike, "requires the same type for all operands and results");
        let agrees = encoding(first).is_none() || encoding(ty) == encoding(first);
        ensure!(op, agrees, "requires the same encoding for all operands and results");
    }
    Ok(())
}

/// All operands have compatible shapes.
pub fn same_operands_shape(op: OpRef<'_>) -> Result<()> {
    ensure!(op, all_shapes_compatible(op.operands().types()), "requires the same shape for all operands");
    Ok(())
}

/// All operands and results have compatible shapes.
pub fn same_operands_and_result_shape(op: OpRef<'_>) -> Result<()> {
    ensure!(op, all_shapes_compatible(all_types(op)), "requires the same shape for all operands and results");
    Ok(())
}

/// All operands have one element type.
pub fn same_operands_element_type(op: OpRef<'_>) -> Result<()> {
    let same = all_equal(op.operands().types().map(Type::element_type));
    ensure!(op, same, "requires the same element type for all operands");
    Ok(())
}

/// All operands and results have one element type.
pub fn same_operands_and_result_element_type(op: OpRef<'_>) -> Result<()> {
    let same = all_equal(all_types(op).map(Type::element_type));
    ensure!(op, same, "requires the same element type for all operands and results");
    Ok(())
}

/// The op maps scalars to scalars, or vectors or tensors of one shape to the like.
pub fn elementwise(op: OpRef<'_>) -> Result<()> {
    if all_equal(all_types(op)) && !op.operands().is_empty() {
        return Ok(());
    }
    let is_mappable = |ty: &Type| ty.is_vector() || ty.is_tensor();
    let operands = op.operands().types().filter(is_mappable).count();
    let results = op.results().types().filter(is_mappable).count();
    if operands + results == 0 {
        return Ok(());
    }
    ensure!(op, operands > 0, "if a result is non-scalar, then at least one operand must be non-scalar");
    ensure!(op, results > 0, "if an operand is non-scalar, then there must be at least one non-scalar result");
    ensure!(op, results == op.results().len(), "if an operand is non-scalar, then all results must be non-scalar");
    let mapped = all_types(op).filter(is_mappable);
    let one_kind = all_equal(mapped.clone().map(|ty| (ty.is_vector(), ty.rank().is_some())));
    ensure!(
        op,
        one_kind && all_shapes_compatible(mapped),
        "all non-scalar operands/results must have the same shape and base type"
    );
    Ok(())
}

/// The parts called `names`, such as `"lhs, rhs"`, have one type.
pub fn all_types_match(op: OpRef<'_>, names: &str, types: &[Type]) -> Result<()> {
    ensure!(op, all_equal(types.iter()), "failed to verify that all of {{{names}}} have same type");
    Ok(())
}

/// The results have exactly the types that the op [infers](crate::definition::OpDefinition::infer_types).
pub fn inferred_result_types(op: OpRef<'_>) -> Result<()> {
    let Some(infer) = op.definition().infer_types else { return Ok(()) };
    let inferred = infer(&InferenceInput::of(op)).map_err(|error| op.place(error))?;
    ensure!(
        op,
        op.results().types().eq(inferred.iter().copied()),
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted(inferred.iter().copied()),
        quoted(op.results().types())
    );
    Ok(())
}

/// The results agree with the shapes and element types that the op [infers](crate::definition::OpDefinition::infer_shapes).
pub fn inferred_result_shapes(op: OpRef<'_>) -> Result<()> {
    let Some(infer) = op.definition().infer_components else { return Ok(()) };
    let inferred = infer(&InferenceInput::of(op)).map_err(|error| op.emit_op_error(error.message()))?;
    for (index, (known, ty)) in inferred.iter().zip(op.results().types()).enumerate() {
        let element = known.element_type().unwrap_or(ty.element_type());
        let fits = known.shape().zip(ty.shape()).is_none_or(|(known, given)| compatible_dimensions(known, given));
        ensure!(
            op,
            fits && element == ty.element_type(),
            "result #{index} is '{ty}', but its operands and attributes make it '{}'",
            Type::tensor_with(known.shape(), element, None)
        );
    }
    Ok(())
}

/// Infers that the one result has the type of operand `INDEX`.
pub fn type_of_operand<const INDEX: usize>(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![input.operands.ty(INDEX)?])
}

/// Types as a message lists them: `'i32', 'f32'`.
pub fn quoted(types: impl IntoIterator<Item = Type>) -> String {
    types.into_iter().map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}

#[inline]
fn all_types(op: OpRef<'_>) -> impl Iterator<Item = Type> + Clone {
    op.operands().types().chain(op.results().types())
}

#[inline]
fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}
