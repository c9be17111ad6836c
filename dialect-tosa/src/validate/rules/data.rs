//! Constants and variables.

use mlirs_core::checks::compatible_shapes;
use mlirs_core::{Attribute, OpRef, Operation, Result, Type, ensure};

use super::Known;
use crate::checks::{is_integer_of, storage_type};
use crate::sizes::element_count;
use crate::{MxInt8Type, VariableOp};

/// For a constant of any dialect.
pub(super) fn constant(op: OpRef<'_>, _: &mut Known<'_>) -> Result<()> {
    let Some(result) = op.results().first().filter(|result| result.ty().is_tensor()) else { return Ok(()) };
    result.constant().map_or(Ok(()), |values| resource_length(op, values))
}

/// For a constant of any dialect.
pub(super) fn narrow_integers<'m>(op: OpRef<'m>, known: &mut Known<'m>) -> Result<()> {
    let Some(result) = op.results().first().filter(|result| result.ty().is_tensor()) else { return Ok(()) };
    if is_integer_of(result.ty().element_type(), 4) {
        let is_symmetric = known.integers(result).is_none_or(|values| values.least > -8);
        ensure!(op, is_symmetric, "requires 4-bit integers from -7 to 7, but got -8");
    }
    Ok(())
}

pub(super) fn variable_element(op: OpRef<'_>, _: &mut Known<'_>) -> Result<()> {
    let Ok(element) = op.try_cast::<VariableOp>()?.tensor_type().map(Type::element_type) else { return Ok(()) };
    let is_legal = !element.is_integer() || element.is_signless_integer();
    ensure!(op, is_legal, "is not profile-aligned: element type '{element}' is not legal");
    Ok(())
}

pub(super) fn variable(op: OpRef<'_>, _: &mut Known<'_>) -> Result<()> {
    let variable = op.try_cast::<VariableOp>()?;
    // A variable that makes no type has its error from the other checks.
    let Ok(ty) = variable.tensor_type() else { return Ok(()) };
    let element = ty.element_type();
    ensure!(op, element_count(ty) != Some(0), "requires sizes of at least 1, but has the type '{ty}'");
    let Some(value) = variable.initial_value() else { return Ok(()) };
    let fits =
        value.ty().is_some_and(|own| own.is_tensor() && own.element_type() == element && compatible_shapes(own, ty));
    ensure!(op, fits, "requires an initial value of its type '{ty}'");
    resource_length(op, value)
}

/// A resource that was not elided has the bytes of its type, with each element in whole bytes.
fn resource_length(op: OpRef<'_>, values: &Attribute) -> Result<()> {
    let Some((resource, ty)) = values.as_resource().zip(values.ty()) else { return Ok(()) };
    let element = storage_type(ty);
    let bits = if element.is::<MxInt8Type>() { Some(8) } else { element.bit_width() };
    let (Some(blob), Some(bits)) = (resource.blob(), bits) else { return Ok(()) };
    let count = element_count(ty);
    let count = count.ok_or_else(|| op.emit_op_error(format_args!("has a resource of the dynamic type '{ty}'")))?;
    let (wanted, length) = (count.saturating_mul(bits.div_ceil(8).into()), blob.bytes().len());
    let key = resource.key().escape_ascii();
    ensure!(op, wanted == length as i128, "needs {wanted} bytes for '{ty}', but the resource '{key}' has {length}");
    Ok(())
}
