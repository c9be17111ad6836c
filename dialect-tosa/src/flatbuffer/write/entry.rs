//! Which function of a module is the model, and whether any target can run it.

use hashbrown::HashSet;
use mlirs_core::base::Severity;
use mlirs_core::builtin::ModuleOp;
use mlirs_core::definition::Enumeration;
use mlirs_core::ir::Visibility;
use mlirs_core::{Diagnostic, Module, OpId, OpRef, Operation, PassManager, Result};
use mlirs_dialect_std::func::{CallOp, FuncOp};

use crate::attributes::joined;
use crate::passes::{callee, defined_functions};
use crate::{Extension, Level, Profile, SpecificationVersion, TargetEnv, Validate};

/// The function called `name`, or else the only public one that no other calls.
pub(super) fn choose<'m>(module: &'m Module, name: Option<&str>) -> Result<FuncOp<'m>> {
    const MOST_LISTED: usize = 20;
    let all: Vec<FuncOp<'m>> = defined_functions(module.root()).collect();
    let called: HashSet<OpId> = callees(module.root()).map(|function| function.as_op().id()).collect();
    let is_wanted = |function: &FuncOp<'m>| match name {
        Some(name) => function.sym_name() == name.as_bytes(),
        None if all.len() == 1 => true,
        None => function.as_op().visibility() == Visibility::Public && !called.contains(&function.as_op().id()),
    };
    let found: Vec<FuncOp<'m>> = all.iter().copied().filter(is_wanted).collect();
    let names = joined(all.iter().take(MOST_LISTED).map(|function| format!("@{}", function.sym_name().escape_ascii())));
    // A module that the file only implies has no line to point at.
    let place = found.get(1).or(all.first()).map(|function| function.as_op()).or_else(|| module.walk().nth(1));
    Err(place.unwrap_or(module.root()).emit_error(match (&*found, name) {
        (&[entry], _) if entry.parent_op().is_some() => return Ok(entry),
        ([_], _) => "a function must be in a module to be serialized".into(),
        _ if all.is_empty() => "there is no function with a body to serialize".into(),
        ([], Some(name)) => format!("there is no function @{name} with a body, only {names}"),
        (_, Some(name)) => format!("several modules have a function @{name}"),
        (_, None) => format!("a .tosa file holds one function; choose among {names} with --tosa-function=NAME"),
    }))
}

/// The functions with a body that `entry` never leads to.
pub(super) fn other_functions(entry: FuncOp<'_>) -> Vec<FuncOp<'_>> {
    let mut reached: HashSet<OpId> = HashSet::from([entry.as_op().id()]);
    let mut pending = vec![entry];
    while let Some(function) = pending.pop() {
        pending.extend(callees(function.as_op()).filter(|function| reached.insert(function.as_op().id())));
    }
    reached.extend(entry.ancestors().map(OpRef::id));
    defined_functions(entry.module().root()).filter(|function| !reached.contains(&function.as_op().id())).collect()
}

/// What `--tosa-validate` has against the model even for a target that has everything, and the first edition of the
/// specification that has no more against it.
pub(super) fn judge(module: &Module, name: Option<&str>) -> Result<(Vec<Diagnostic>, SpecificationVersion)> {
    let mut model = module.clone();
    let others: Vec<OpId> = other_functions(choose(&model, name)?).iter().map(|other| other.as_op().id()).collect();
    others.into_iter().rev().try_for_each(|other| model.edit().erase(other))?;

    let released = objections(&mut model, SpecificationVersion::V1_0)?;
    if released.is_empty() {
        return Ok((released, SpecificationVersion::V1_0));
    }
    let draft = objections(&mut model, SpecificationVersion::V1_1Draft)?;
    let version = if draft == released { SpecificationVersion::V1_0 } else { SpecificationVersion::V1_1Draft };
    Ok((draft, version))
}

fn objections(model: &mut Module, version: SpecificationVersion) -> Result<Vec<Diagnostic>> {
    let extensions = Extension::CASES.iter().filter_map(|(_, number)| Extension::from_value(number));
    let exists = |extension: &Extension| match version {
        SpecificationVersion::V1_0 => (Extension::Int16..=Extension::Dynamic).contains(extension),
        _ => *extension != Extension::None,
    };
    let target = TargetEnv::new(version, Level::None, [Profile::Int, Profile::Fp], extensions.filter(exists));
    let modules: Vec<OpId> = model.walk().filter(|op| op.is::<ModuleOp>()).map(OpRef::id).collect();
    for module in modules {
        model.edit().set_attribute(module, "tosa.target_env", target.clone())?;
    }
    let verdict = PassManager::new(model.context()).add_pass("tosa-validate", Validate::new()).run(model);
    let found = verdict.err().into_iter().flatten().filter(|each| each.severity() == Severity::Error);
    Ok(found.map(|objection| objection.with_severity(Severity::Warning)).collect())
}

fn callees(op: OpRef<'_>) -> impl Iterator<Item = FuncOp<'_>> {
    op.walk().filter_map(Operation::cast::<CallOp>).filter_map(callee)
}
