//! Notes that say what may have been meant by an op that is not valid.

use crate::base::Diagnostic;
use crate::base::suggestions::nearest;
use crate::data::Attribute;
use crate::definition::Presence;
use crate::ir::{OpRef, Operation, Region};

/// Adds to a verifier's `error` about `op` what its attributes or its symbols suggest.
pub(super) fn advise(error: Diagnostic, op: OpRef<'_>) -> Diagnostic {
    let note = mistyped_attribute(op).or_else(|| mistyped_symbol(op));
    let is_unknown = !op.definition().is_registered() && error.message().starts_with("unregistered operation");
    let meant = (is_unknown && note.is_none()).then(|| op.module.context.nearest_op(op.name())).flatten();
    note.into_iter().fold(error, Diagnostic::with_note).suggesting(meant)
}

fn mistyped_attribute(op: OpRef<'_>) -> Option<String> {
    let definition = op.definition();
    let strangers = op.attributes().into_iter().map(|each| each.name()).filter(|&name| !definition.is_inherent(name));
    let required = definition.attributes().iter().filter(|each| each.presence() == Presence::Required);
    required.map(|each| each.name()).filter(|name| op.attribute(name).is_none()).find_map(|missing| {
        let given = nearest(missing.as_bytes(), strangers.clone())?;
        Some(format!("it has '{given}'; did you mean '{missing}'?"))
    })
}

fn mistyped_symbol(op: OpRef<'_>) -> Option<String> {
    let table = op.parent_op()?.nearest_symbol_table()?;
    let references = op.attributes().into_iter().filter_map(|each| each.value().as_flat_symbol_ref());
    references.filter(|&name| table.symbol(name).is_none()).find_map(|name| {
        let meant = nearest(name, table.regions().flat_map(Region::ops).filter_map(Operation::symbol_name))?;
        Some(format!("did you mean '{}'?", Attribute::symbol_ref(meant)))
    })
}
