//! The attributes of an op in generic form or in bytecode, which come from its dictionary and from its properties.

use crate::base::{Diagnostic, Result};
use crate::data::Attribute;
use crate::definition::signature::SEGMENT_SIZES;
use crate::ir::OperationState;
use crate::releases::{CURRENT, Reading, Spelling, until};

/// The name up to MLIR 16.
const OLD_SEGMENT_SIZES: &str = "operand_segment_sizes";

/// Takes the sizes of the operand groups from an op's dictionary, under either name.
pub(crate) fn adopt_segment_sizes(state: &mut OperationState, reading: &Reading) -> Result<()> {
    let groups = state.definition.operands().len();
    let given = [OLD_SEGMENT_SIZES, SEGMENT_SIZES].map(|name| state.remove_attribute(name));
    for sizes in given.into_iter().flatten() {
        let listed = sizes.as_dense().filter(|old| old.len() == groups && reading.has(until(15)));
        let listed = listed.and_then(|old| old.values::<i32>()).map(Vec::from_iter);
        let sizes = listed.map_or(sizes, |listed| Attribute::i32_array(&listed));
        if sizes.as_i32_array().is_none_or(|sizes| sizes.len() != groups) {
            let message = format_args!("'{SEGMENT_SIZES}' must be an array<i32> of {groups} sizes");
            return Err(Diagnostic::error(message));
        }
        state.set(SEGMENT_SIZES, sizes);
    }
    state.check_nothing_replaced()
}

/// Adds the `<{...}>` of an op to what its dictionary gave. What a registered op does not declare is set aside for
/// the verifier, which may have a better explanation.
pub(crate) fn add_properties(
    state: &mut OperationState,
    properties: Attribute,
    spelling: Option<&Spelling>,
    reading: &Reading,
) -> Result<()> {
    let definition = state.definition;
    if reading.release <= 16 && reading.accepts_as(until(16)) {
        return Err(reading.refute(Diagnostic::error(format_args!("{} has no properties", until(16)))));
    }
    if !definition.is_registered() {
        state.properties = Some(properties);
        return Ok(());
    }
    let invalid = |why: &str| Diagnostic::error(format_args!("invalid properties for op {}: {why}", definition.name()));
    let has_none = definition.attributes().is_empty() && !definition.has_operand_segments();
    if has_none && spelling.is_none() {
        return Err(invalid("this operation does not support properties"));
    }
    let mut unknown = Vec::new();
    for entry in properties.as_dictionary().ok_or_else(|| invalid("expected a dictionary"))? {
        let is_sizes = entry.name() == SEGMENT_SIZES || entry.name() == OLD_SEGMENT_SIZES;
        if is_sizes && definition.has_operand_segments() {
            entry.value().as_i32_array().ok_or_else(|| invalid("the operand segment sizes must be an array<i32>"))?;
            state.set(SEGMENT_SIZES, entry.value().clone());
        } else if definition.is_inherent(entry.name()) || spelling.is_some_and(|it| it.has_own_property(entry.name())) {
            state.put(entry.clone());
        } else if reading.release != CURRENT {
            return Err(reading.refute(invalid(&format!("in MLIR {} it has no '{}'", reading.release, entry.name()))));
        } else {
            unknown.push(entry.clone());
        }
    }
    state.properties = (!unknown.is_empty()).then(|| Attribute::dictionary(unknown));
    state.check_nothing_replaced()
}
