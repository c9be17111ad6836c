//! Ops as the verifier's messages quote them.
//!
//! The names in a quoted op depend on its whole function. They are worked out once for each function, and not for
//! each message.

use super::names::Names;
use super::operations::Printer;
use crate::data::PrintOptions;
use crate::definition::Traits;
use crate::ir::{OpId, OpRef, Operation};

/// A message quotes no more of a constant than this many elements.
const MOST_QUOTED_ELEMENTS: u64 = 16;

/// The function that was named last, and its names, for each number of functions around it. The verifier is done with
/// one function before it comes to the next of that depth.
type Named = Vec<Option<(OpId, Names<'static>)>>;

/// Generic, and without large constants.
pub(super) fn options() -> PrintOptions {
    PrintOptions::default().generic(true).local_scope(true).elide_elements_larger_than(MOST_QUOTED_ELEMENTS)
}

/// The text of `op`, whose module this thread is verifying.
pub(super) fn quote(op: OpRef<'_>) -> String {
    op.module.verifying.with_cache(|named| quote_with(op, named))
}

fn quote_with(op: OpRef<'_>, named: &mut Named) -> String {
    let mut isolated = std::iter::once(op).chain(op.ancestors()).filter(|op| op.has(Traits::ISOLATED_FROM_ABOVE));
    let root = isolated.next().unwrap_or(op.module.root());
    let depth = isolated.count();
    named.resize_with(named.len().max(depth + 1), || None);
    let names = match named[depth].take() {
        Some((known, names)) if known == root.id() => names,
        other => {
            let mut names = other.map_or_else(|| Names::new(op.module, None), |(_, names)| names);
            names.counters = Default::default();
            names.name_all_apart(root);
            names
        }
    };
    let options = options();
    let mut printer = Printer::with_names(names, &options);
    printer.threads = 1;
    printer.operation(op);
    let Printer { writer, names, .. } = printer;
    named[depth] = Some((root.id(), names));
    writer.into_string()
}
