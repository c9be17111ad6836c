//! The order of an op's properties, which are stored without their names.

use super::format::version;
use crate::base::Name;
use crate::definition::signature::{RESULT_SIZES, SEGMENT_SIZES};
use crate::definition::{OpDefinition, Presence};
use crate::releases::{Spelling, Stored};

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) name: Name,
    pub(super) form: Form,
}

/// How a property is stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The index of an attribute.
    Required,
    /// The same with a flag, or zero.
    Optional,
    /// A byte.
    Flag,
    /// The size of each of so many groups.
    Sizes(usize),
}

/// What a file of this version stores for an op of this kind: the attributes by name, and then the rest as declared.
pub(super) fn slots(definition: &OpDefinition, spelling: Option<&Spelling>, file_version: u64) -> Vec<Slot> {
    let mut slots = Vec::new();
    let sizes =
        |groups| if file_version >= version::NATIVE_SEGMENT_SIZES { Form::Sizes(groups) } else { Form::Required };
    for (declaration, &name) in definition.attributes().iter().zip(definition.attribute_names()) {
        let form = match declaration.presence() {
            _ if declaration.is_native_flag => Form::Flag,
            _ if name == RESULT_SIZES => sizes(definition.results().len()),
            Presence::Required => Form::Required,
            _ => Form::Optional,
        };
        slots.push(Slot { name, form });
    }
    if definition.has_operand_segments() {
        slots.push(Slot { name: definition.intern(SEGMENT_SIZES), form: sizes(definition.operands().len()) });
    }
    for (name, stored) in spelling.map(Spelling::layout).unwrap_or_default() {
        slots.retain(|slot| slot.name != name);
        slots.extend(match stored {
            Stored::Required => Some(Slot { name, form: Form::Required }),
            Stored::Optional => Some(Slot { name, form: Form::Optional }),
            Stored::Elsewhere => None,
        });
    }
    slots.sort_by_key(|slot| matches!(slot.form, Form::Required | Form::Optional).then_some(slot.name).ok_or(()));
    slots
}
