//! The notes for bufferization that other dialects' ops can carry.

use mlirs_core::data::NamedAttribute;
use mlirs_core::interfaces::EffectKind;
use mlirs_core::{OpRef, Operation, Region, Result, Type, ensure, ensure_bare};

pub(super) fn verify_on_op(op: OpRef<'_>, attribute: &NamedAttribute) -> Result<()> {
    let name = attribute.name();
    ensure_bare!(
        op,
        name == "bufferization.manual_deallocation",
        "attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect"
    );
    let effects = op.memory_effects().unwrap_or_default();
    ensure!(
        op,
        effects.iter().any(|effect| effect.op == op && matches!(effect.kind, EffectKind::Allocate | EffectKind::Free)),
        "attribute '{name}' can be used only on ops that have an allocation and/or free side effect"
    );
    Ok(())
}

pub(super) fn verify_on_argument(function: OpRef<'_>, _: Type, attribute: &NamedAttribute) -> Result<()> {
    let (name, value) = (attribute.name(), attribute.value());
    if name == "bufferization.writable" {
        ensure_bare!(function, value.as_bool().is_some(), "'{name}' is expected to be a boolean attribute");
        let has_body = function.regions().any(|body| !body.is_empty());
        ensure_bare!(function, has_body, "'{name}' is invalid on external functions");
    } else if name == "bufferization.access" {
        ensure_bare!(function, value.as_bytes().is_some(), "'{name}' is expected to be a string attribute");
        let is_known = matches!(value.as_str(), Some("none" | "read" | "write" | "read-write"));
        ensure_bare!(function, is_known, "invalid value for '{name}'");
    } else {
        ensure_bare!(
            function,
            name == "bufferization.buffer_layout",
            "attribute '{name}' not supported as a region arg attribute by the bufferization dialect"
        );
        ensure_bare!(function, value.is_memref_layout(), "'{name}' is expected to be a memref layout attribute");
    }
    Ok(())
}
