//! What the user probably meant.

use std::fmt::Display;

use crate::{Diagnostic, OpRef, Operation, Presence, Region};

/// Each suggestion looks at every candidate, so only the errors that a user reads get one.
pub(crate) const MOST_SUGGESTIONS: usize = 50;
const LONGEST_NAME: usize = 100;

/// The one of `candidates` that is a slip of the keyboard away from `given`.
pub(crate) fn nearest<T: AsRef<[u8]>>(given: &[u8], candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let most = (given.len() / 4).clamp(1, 3);
    let lower = given.get(..given.len().min(LONGEST_NAME))?.to_ascii_lowercase();
    let score = |candidate: T| {
        let name =
            Some(candidate.as_ref()).filter(|&name| name != given && name.len().abs_diff(given.len()) <= most)?;
        let distance =
            strsim::generic_damerau_levenshtein(&lower, &name[..name.len().min(LONGEST_NAME)].to_ascii_lowercase());
        (distance <= most && distance < given.len()).then_some((distance, candidate))
    };
    let scored = candidates.into_iter().filter_map(score);
    scored.min_by(|first, second| (first.0, first.1.as_ref()).cmp(&(second.0, second.1.as_ref()))).map(|(_, name)| name)
}

impl Diagnostic {
    pub(crate) fn suggesting(self, meant: Option<impl Display>) -> Self {
        meant.into_iter().fold(self, |error, meant| error.with_note(format_args!("did you mean '{meant}'?")))
    }
}

/// Adds to a verifier's `error` about `op` what its dialect, its attributes or its symbols suggest.
pub(crate) fn advise(error: Diagnostic, op: OpRef<'_>) -> Diagnostic {
    let advice = op.module.context.advice(op.name(), Some(op));
    let note = advice.or_else(|| mistyped_attribute(op)).or_else(|| mistyped_symbol(op));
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
        Some(format!("did you mean '{}'?", crate::Attribute::symbol_ref(meant)))
    })
}
