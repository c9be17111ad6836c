//! The ops that a dialect adds to MLIR's, where a file may mean another op by the same name.

use cranelift_entity::EntityRef;

use crate::base::{Diagnostic, Severity, Source};
use crate::definition::OpDefinition;
use crate::ir::{Module, OpRef};
use crate::releases::Reading;

/// To MLIR, an added op in generic form is an unknown one, and it passes that through whatever it is like. So one that
/// breaks the rules of its name stays unknown here too. Returns a warning for each.
pub(super) fn pass_through_misfits(module: &mut Module, source: &Source<'_>, reading: &Reading) -> Vec<Diagnostic> {
    let kinds = reading.generic_additions();
    if kinds.is_empty() {
        return Vec::new();
    }
    let is_generic = |op: &OpRef<'_>| {
        let start = op.data().origin.offset.expand().and_then(|offset| source.text().as_bytes().get(offset.index()));
        source.is_bytecode() || start == Some(&b'"')
    };
    let candidates = module.storage.ops.iter().filter(|(_, op)| kinds.contains(&op.definition));
    let candidates = candidates.map(|(index, _)| OpRef { module, index }).filter(is_generic);
    let misfits: Vec<_> = candidates.filter_map(|op| Some((op.index, op.verify().err()?))).collect();
    let mut warnings = Vec::new();
    for (index, fault) in misfits {
        let definition = &mut module.storage.ops[index].definition;
        *definition = OpDefinition::shared_unregistered(definition.name());
        warnings.push(fault.with_severity(Severity::Warning).with_note("so it is kept as an op that is not known"));
    }
    warnings
}
