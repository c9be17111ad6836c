//! The capabilities and extensions of a module: its `vce_triple`, and beside that those which the dialect has no case for.

use mlirs_core::definition::Enumeration;
use mlirs_core::edit::Editor;
use mlirs_core::{Attribute, OpId, Operation, Result};

use super::format::mark;
use crate::grammar::Environment;
use crate::{Capability, Extension, ModuleOp, VerCapExt};

pub(super) fn of_module(module: ModuleOp<'_>) -> Result<Environment> {
    let Some(triple) = module.vce_triple() else {
        let error = module.emit_error("module must have 'vce_triple' attribute to be serializeable");
        return Err(error.with_note("after the memory model, write such as: requires #spirv.vce<v1.0, [Shader], []>"));
    };
    let names = |list| {
        let all = module.attribute(list).map_or(Some(&[][..]), Attribute::as_array);
        let names = all.and_then(|all| all.iter().map(Attribute::as_str).collect::<Option<Vec<_>>>());
        names.ok_or_else(|| module.emit_op_error(format_args!("must have an array of names as its '{list}'")))
    };
    let mut environment = Environment::of_triple(triple);
    for name in names(mark::CAPABILITIES)? {
        let unknown = |()| module.emit_op_error(format_args!("has the capability {name:?}, which SPIR-V lacks"));
        environment.add_capability(name.parse().map_err(unknown)?);
    }
    names(mark::EXTENSIONS)?.into_iter().for_each(|name| environment.add_extension(name));
    Ok(environment)
}

/// Makes `environment` what `module` requires, and returns the part that the dialect has cases for.
pub(crate) fn record(environment: &Environment, module: OpId, editor: &mut Editor<'_>) -> Result<VerCapExt> {
    let (mut capabilities, mut other_capabilities) = (Vec::new(), Vec::new());
    for &capability in environment.declared() {
        match Capability::from_value(capability as u32) {
            Some(own) => capabilities.push(own),
            None => other_capabilities.push(Attribute::string(format!("{capability:?}"))),
        }
    }
    let (mut extensions, mut other_extensions) = (Vec::new(), Vec::new());
    for name in environment.extensions() {
        match Extension::from_name(name.as_bytes()) {
            Some(own) => extensions.push(own),
            None => other_extensions.push(Attribute::string(name)),
        }
    }
    for (list, names) in [(mark::CAPABILITIES, other_capabilities), (mark::EXTENSIONS, other_extensions)] {
        match names.is_empty() {
            true => editor.remove_attribute(module, list)?,
            false => editor.set_discardable_attribute(module, list, Attribute::array(names))?,
        }
    }
    let triple = VerCapExt::new(environment.version(), capabilities, extensions);
    editor.set_attribute(module, "vce_triple", triple.clone()).map(|()| triple)
}
