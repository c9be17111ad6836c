//! Which `spirv.` attributes an op, an argument or a result may have.

use mlirs_core::data::NamedAttribute;
use mlirs_core::{OpRef, Operation, Result, Type};

use super::{DECORATION, ENTRY_POINT_ABI, EntryPointAbi, INTERFACE_VAR_ABI, InterfaceVarAbi, TARGET_ENV, TargetEnv};
use crate::rules::require;
use crate::{Decoration, GraphARMOp};

pub(crate) fn verify_on_op(op: OpRef<'_>, attribute: &NamedAttribute) -> Result<()> {
    let (name, value) = (attribute.name(), attribute.value());
    if name == ENTRY_POINT_ABI {
        require!(op, value.is::<EntryPointAbi>(), "'{name}' attribute must be an entry point ABI attribute");
    } else {
        require!(op, name == TARGET_ENV, "found unsupported '{name}' attribute on operation");
        require!(op, value.is::<TargetEnv>(), "'{name}' must be a spirv::TargetEnvAttr");
    }
    Ok(())
}

pub(crate) fn verify_on_argument(op: OpRef<'_>, ty: Type, attribute: &NamedAttribute) -> Result<()> {
    let (name, value) = (attribute.name(), attribute.value());
    if name == DECORATION {
        require!(op, value.is::<Decoration>(), "'{name}' must be a spirv::DecorationAttr");
        return Ok(());
    }
    require!(op, name == INTERFACE_VAR_ABI, "found unsupported '{name}' attribute on region argument");
    require!(op, value.is::<InterfaceVarAbi>(), "'{name}' must be a spirv::InterfaceVarABIAttr");
    let storage_class = value.downcast().and_then(InterfaceVarAbi::storage_class);
    require!(
        op,
        storage_class.is_none() || ty.is_integer_or_index() || ty.is_float(),
        "'{name}' attribute cannot specify storage class when attaching to a non-scalar value"
    );
    Ok(())
}

pub(crate) fn verify_on_result(op: OpRef<'_>, ty: Type, attribute: &NamedAttribute) -> Result<()> {
    require!(
        op,
        op.is::<GraphARMOp>(),
        "cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type"
    );
    verify_on_argument(op, ty, attribute)
}
