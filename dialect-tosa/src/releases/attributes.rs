//! Attributes that had other forms.

use mlirs_core::definition::Enumeration;
use mlirs_core::numeric::{Float, Rounding};
use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, InsertionPoint, Operation, Result, Traits, Type};

use super::old_op::{OldOp, numbers, range_of};
use crate::checks::storage_type;
use crate::{RoundingMode, sizes};

pub(super) fn list_to_array(list: &Attribute) -> Option<Attribute> {
    list.as_array().and_then(|_| numbers(list)).map(|numbers| Attribute::i64_array(&numbers))
}

pub(super) fn narrow_axis(axis: &Attribute) -> Option<Attribute> {
    axis.as_i64().filter(|_| axis.ty() == Some(Type::i64()))?.try_into().ok().map(Attribute::i32)
}

pub(super) fn unquote<E: Enumeration>(case: &Attribute) -> Option<Attribute> {
    E::CASES.iter().find(|&(name, _)| case.as_str() == Some(name)).and_then(|(_, it)| E::from_value(it)).map(Into::into)
}

pub(super) fn quote<E: Enumeration>(case: &Attribute) -> Option<Attribute> {
    E::CASES.name(E::read(case)?.value()).map(Attribute::string)
}

pub(super) fn complete_custom(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    upgrade.set("domain_name", Attribute::string(""))?;
    upgrade.set("implementation_attrs", Attribute::string(""))
}

pub(super) fn rounding_mode(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let is_double = upgrade.take("double_round", Attribute::as_bool)?;
    upgrade.set("rounding_mode", if is_double { RoundingMode::DoubleRound } else { RoundingMode::SingleRound })
}

/// A clamp had bounds for integers and for floats, whichever its elements were.
pub(super) fn clamp_bounds(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let input = upgrade.operands(1..=1)?[0];
    for (bound, of_integers, of_floats) in [("min_val", "min_int", "min_fp"), ("max_val", "max_int", "max_fp")] {
        let (integer, float) =
            (upgrade.take(of_integers, Attribute::as_i64)?, upgrade.take(of_floats, Attribute::as_float)?);
        let value = bound_for(upgrade, upgrade.type_of(input)?, integer, &float)?;
        upgrade.set(bound, value)?;
    }
    Ok(())
}

/// The nearest element of `tensor` to whichever bound is for its kind.
pub(super) fn bound_for(upgrade: &mut Upgrade<'_, '_>, tensor: Type, integer: i64, float: &Float) -> Result<Attribute> {
    let element = storage_type(tensor);
    let range = range_of(element);
    let bound = match element.float_kind() {
        Some(kind) => float.convert(kind, Rounding::NearestEven).map(Attribute::from_float),
        None => element.is_integer().then(|| Attribute::integer(element, integer.clamp(*range.start(), *range.end()))),
    };
    bound.ok_or_else(|| upgrade.refuse(format_args!("'{element}' has no value for its bound")))
}

/// A variable had one attribute for its shape and its element type, and could be declared inside a function.
pub(super) fn declare_variable(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = upgrade.subject()?;
    let (variable, ty) = (op.id(), op.attribute("type").and_then(Attribute::as_type));
    let is_in_table =
        |op: &mlirs_core::OpRef<'_>| op.parent_op().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    let outermost = std::iter::once(op).chain(op.ancestors()).find(is_in_table).map(|outermost| outermost.id());
    if let Some(ty) = ty.filter(|ty| ty.is_tensor() && op.attribute("var_shape").is_none()) {
        let shape =
            ty.shape().and_then(sizes::to_attribute).ok_or_else(|| upgrade.refuse("a variable needs a rank"))?;
        upgrade.set("var_shape", shape)?;
        upgrade.set("type", ty.element_type())?;
    }
    match outermost.filter(|&outermost| outermost != variable) {
        Some(function) => upgrade.at(InsertionPoint::Before(function)).move_op(variable),
        None => Ok(()),
    }
}
