//! What the releases after MLIR 22 spell otherwise, and today's ops can express.

use mlirs_core::base::with_room;
use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::releases::{Difference, Upgrade, since};
use mlirs_core::{Attribute, Diagnostic, InsertionPoint, OpRef, Operation, Result, Type, ValueId, enumeration};

use super::syntax::QUAD_SWAP;
use crate::types::Composite;
use crate::{ArrayType, CompositeConstructOp, ConstantOp, FuncOp, StoreOp, StructType, VariableOp};

pub(super) const DIFFERENCES: &[Difference] = &[
    since(23).upgrades("Constant", construct_struct),
    since(23).spells_attribute(QuadSwapDirection::DEFINITION),
    since(23).spells_as_stored("GroupNonUniformQuadSwap", &QUAD_SWAP),
    since(23).requires("GroupNonUniformQuadSwap", "direction"),
    since(23).upgrades("GroupNonUniformQuadSwap", direction_to_operand),
    since(23).limits("GroupNonUniformQuadSwap", |_| Err(Diagnostic::error("there its direction is not an operand"))),
];

enumeration! {
    /// The neighbour in a quad with which an invocation swaps.
    pub(super) enum QuadSwapDirection in "spirv.quad_swap_direction", "a direction in a quad" {
        Horizontal = 0, Vertical = 1, Diagonal = 2,
    }
}

fn direction_to_operand(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let (value, direction) = (upgrade.operands(1..=1)?[0], upgrade.take("direction", QuadSwapDirection::read)?);
    let direction = upgrade.constant(Attribute::integer(Type::i32(), i64::from(direction.value())), Type::i32())?;
    upgrade.set_operands(&[value, direction])
}

/// Puts a constant that is or holds a struct together from its parts.
fn construct_struct(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let (op, ty) = (upgrade.subject()?, upgrade.result_type()?);
    let Some(value) = op.attribute("value").filter(|value| value.as_array().is_some() && holds_struct(ty)).cloned()
    else {
        return Ok(());
    };
    let variables: Vec<_> =
        op.result_at(0).uses().map(|each| each.user()).filter(|user| user.is::<VariableOp>()).collect();
    if !variables.iter().copied().all(is_at_start_of_function) {
        return Err(upgrade.refuse("a struct cannot initialize a variable outside the first block of a function"));
    }
    let variables: Vec<_> = variables.into_iter().map(|variable| variable.id()).collect();
    let parts = parts_of(upgrade, &value, ty)?;
    let whole = upgrade.replace(CompositeConstructOp::build(&parts).with_result_types([ty]))?;
    let whole = upgrade.op(whole)?.result_at(0).id();
    // An initializer must be a constant, which this no longer is.
    for variable in variables {
        let pointer = upgrade.op(variable)?.results().first().map(|pointer| pointer.id());
        let Some(pointer) = pointer else { continue };
        let editor = upgrade.locate_like(variable)?.at(InsertionPoint::After(variable));
        editor.set_operands(variable, &[])?;
        editor.insert(StoreOp::build(pointer, whole))?;
    }
    Ok(())
}

fn is_at_start_of_function(op: OpRef<'_>) -> bool {
    let function = op.parent_op().and_then(Operation::cast::<FuncOp>);
    function.is_some_and(|function| mlirs_core::Region::entry_block(function.body()) == op.parent_block())
}

fn holds_struct(mut ty: Type) -> bool {
    while let Some(array) = ty.downcast::<ArrayType>() {
        ty = array.element();
    }
    ty.is::<StructType>()
}

/// A value for each member or element of `ty`.
fn parts_of(upgrade: &mut Upgrade<'_, '_>, value: &Attribute, ty: Type) -> Result<Vec<ValueId>> {
    let fits = |(items, composite): &(&[Attribute], Composite)| composite.count() == Some(items.len() as u64);
    let Some((items, composite)) = value.as_array().zip(Composite::of(ty)).filter(fits) else {
        return Err(upgrade.misfit(format_args!("needs a value for each part of '{ty}'")));
    };
    let types = (0..items.len()).filter_map(|index| composite.element(index));
    let part = |(item, ty): (&Attribute, Type)| {
        let state = match holds_struct(ty) {
            true => CompositeConstructOp::build(&with_room(|| parts_of(upgrade, item, ty))?),
            false => ConstantOp::build().with_attribute("value", item.clone()),
        };
        let op = upgrade.insert(state.with_result_types([ty]))?;
        Ok(upgrade.op(op)?.result_at(0).id())
    };
    items.iter().zip(types).map(part).collect()
}
