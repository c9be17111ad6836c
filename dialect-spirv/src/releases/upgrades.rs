//! The ops of older releases that today's rules would not let through as they are.

use mlirs_core::data::NamedAttribute;
use mlirs_core::interfaces::function;
use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Result, Type};

use crate::ops::memory::is_physical_buffer_pointer;
use crate::{
    ArrayType, DECORATION, Decoration, GlobalVariableOp, PointerType, RuntimeArrayType, StorageClass, StructType,
};

pub(super) fn global_variable(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let declared = upgrade.take_optional("builtin", |name| name.as_bytes().map(|_| name.clone()))?;
    let stated = upgrade.subject()?.attribute("built_in").cloned();
    if declared.is_some() && stated.is_some() && declared != stated {
        return Err(upgrade.misfit("cannot have both 'builtin' and 'built_in'"));
    }
    if let Some(name) = declared.or(stated) {
        let name = match name.as_bytes() {
            Some(b"BaryCoordNV") => Attribute::string("BaryCoordKHR"),
            Some(b"BaryCoordNoPerspNV") => Attribute::string("BaryCoordNoPerspKHR"),
            _ => name,
        };
        upgrade.set("built_in", name)?;
    }
    let op = upgrade.subject()?;
    let initializer = op.attribute("initializer").and_then(|name| op.lookup_symbol(name));
    if initializer.is_some_and(|it| it.is::<GlobalVariableOp>()) && upgrade.is_release_established() {
        return Err(upgrade.refuse("its initializer is another variable, and can only be a specialization constant"));
    }
    Ok(())
}

/// A pointer into a physical buffer must now say whether it may alias. That it may is the answer that promises nothing.
pub(super) fn let_arguments_alias(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = upgrade.subject()?;
    let inputs = function::ty(op).map_or(&[][..], |ty| ty.inputs());
    if !upgrade.is_release_established() || inputs.iter().all(|&input| aliasing_of(input).is_none()) {
        return Ok(());
    }
    let decorated = |(index, &input)| {
        let mut all = function::argument_attributes(op, index).to_vec();
        let missing = aliasing_of(input).filter(|_| all.iter().all(|each| each.name() != DECORATION));
        all.extend(missing.map(|kind| NamedAttribute::new(DECORATION, kind.into())));
        Attribute::dictionary(all)
    };
    let dictionaries = inputs.iter().enumerate().map(decorated).collect();
    upgrade.set("arg_attrs", Attribute::array(dictionaries))
}

/// The same for a variable that holds such pointers.
pub(super) fn let_variable_alias(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let pointee = upgrade.result_type()?.downcast().map(PointerType::pointee);
    let holds_pointer =
        pointee.is_some_and(|ty| is_physical_buffer_pointer(ty.downcast().map_or(ty, ArrayType::element)));
    let op = upgrade.subject()?;
    let is_decorated = op.attribute("aliased_pointer").or(op.attribute("restrict_pointer")).is_some();
    if holds_pointer && !is_decorated && upgrade.is_release_established() {
        upgrade.set("aliased_pointer", Attribute::unit())?;
    }
    Ok(())
}

/// `Block` is left out for a release that [implies it](super::implies_blocks), so it must be where that one adds it.
pub(super) fn has_implied_block(op: OpRef<'_>) -> Result<()> {
    use StorageClass::{PhysicalStorageBuffer, PushConstant, StorageBuffer, Uniform};
    let Some(pointer) = op.try_cast::<GlobalVariableOp>()?.ty().downcast::<PointerType>() else { return Ok(()) };
    let element = |ty: &Type| ty.downcast().map(ArrayType::element).or(ty.downcast().map(RuntimeArrayType::element));
    let innermost = std::iter::successors(Some(pointer.pointee()), element).last();
    let decorations = innermost.and_then(Type::downcast).map_or(&[][..], StructType::decorations);
    let is_buffer = matches!(pointer.storage_class(), PhysicalStorageBuffer | PushConstant | StorageBuffer | Uniform);
    let is_implied = is_buffer && innermost == Some(pointer.pointee());
    match is_implied || decorations.iter().all(|decoration| decoration.kind() != Decoration::Block) {
        true => Ok(()),
        false => Err(Diagnostic::error("there only the struct of a single buffer can be a 'Block'")),
    }
}

/// The decoration that an argument of this type needs.
fn aliasing_of(input: Type) -> Option<Decoration> {
    let pointee = input.downcast::<PointerType>()?.pointee();
    if pointee.is::<PointerType>() {
        return is_physical_buffer_pointer(pointee).then_some(Decoration::AliasedPointer);
    }
    is_physical_buffer_pointer(pointee.downcast().map_or(input, ArrayType::element)).then_some(Decoration::Aliased)
}
