//! The kinds of op that have been used so far, and the attributes of each op.

use hashbrown::HashMap;

use super::tables::Numbering;
use super::{Buffer, Tables};
use crate::base::Result;
use crate::bytecode::format::version;
use crate::bytecode::properties::{Form, Slot, slots};
use crate::data::Attribute;
use crate::definition::constraints::UnitProp;
use crate::definition::{AttributeConstraint, OpDefinition};
use crate::ensure;
use crate::ir::{Attributes, OpRef, Operation};
use crate::releases::Spellings;

pub(super) struct OpKinds<'m> {
    spellings: Spellings,
    indices: HashMap<&'static OpDefinition, usize>,
    all: Vec<OpKind>,
    properties: Numbering,
    known: HashMap<(&'static OpDefinition, Attributes<'m>, Option<&'m Attribute>), Head>,
}

struct OpKind {
    definition: &'static OpDefinition,
    /// Without the dialect's.
    name: String,
    slots: Vec<Slot>,
}

/// The indices of what an op is called and what attributes it has.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub(super) kind: usize,
    pub(super) dictionary: Option<u64>,
    pub(super) properties: Option<u64>,
}

impl<'m> OpKinds<'m> {
    pub(super) fn new(release: u32) -> Self {
        let (spellings, properties) = (Spellings::new(release), Numbering::default());
        Self { spellings, indices: HashMap::new(), all: Vec::new(), properties, known: HashMap::new() }
    }

    #[inline]
    pub(super) fn head(&mut self, op: OpRef<'m>, tables: &mut Tables) -> Result<Head> {
        let key = (op.definition(), op.attributes(), op.opaque_properties());
        if let Some(&head) = self.known.get(&key) {
            return Ok(head);
        }
        let head = self.new_head(op, tables)?;
        Ok(*self.known.entry(key).or_insert(head))
    }

    /// The sections of the dialects with their ops' names, and of the properties.
    pub(super) fn finish(self, tables: &mut Tables) -> (Buffer<'static>, Buffer<'static>) {
        let (mut dialects, mut names, mut properties) = (Buffer::default(), Buffer::default(), Buffer::default());
        let since = |first: u64| tables.version >= first;
        let (marks_ops, marks_dialects) = (since(version::PROPERTIES), since(version::DIALECT_VERSIONS));
        if since(version::OPTIONAL_ARGUMENT_LOCATIONS) {
            names.count(self.all.len());
        }
        for run in self.all.chunk_by(|left, right| left.definition.dialect_name() == right.definition.dialect_name()) {
            names.varint(tables.dialects.index(run[0].definition.dialect_name().as_bytes()));
            names.count(run.len());
            for OpKind { definition, name, .. } in run {
                names.flagged_if(marks_ops, tables.strings.index(name.as_bytes()), definition.is_registered());
            }
        }
        let used = tables.dialects.in_order();
        dialects.count(used.len());
        used.into_iter().for_each(|name| dialects.flagged_if(marks_dialects, tables.strings.index(name), false));
        dialects.append(&mut names);

        let all = self.properties.in_order();
        properties.count(all.len());
        all.into_iter().for_each(|bytes| properties.sized(bytes));
        (dialects, properties)
    }

    #[inline(never)]
    fn new_head(&mut self, op: OpRef<'m>, tables: &mut Tables) -> Result<Head> {
        let (definition, spelling) = (op.definition(), self.spellings.of(op).map(|it| &**it));
        let kind = *self.indices.entry(definition).or_insert_with(|| {
            let name = spelling.and_then(|it| it.name.as_deref()).unwrap_or(definition.name());
            let name = name.split_once('.').unwrap_or_default().1.to_owned();
            self.all.push(OpKind { definition, name, slots: slots(definition, spelling, tables.version) });
            self.all.len() - 1
        });
        ensure!(op, !definition.is_registered() || op.opaque_properties().is_none(), "has unknown properties");
        let stored = spelling.map(|spelling| spelling.stored(op));
        let all = stored.as_ref().map_or(op.attributes().as_slice(), |it| &it.attributes);
        if tables.version < version::PROPERTIES {
            let first = version::PROPERTIES;
            ensure!(op, op.opaque_properties().is_none(), "has properties, which need bytecode version {first}");
            let dictionary = (!all.is_empty()).then(|| tables.attribute(&Attribute::dictionary(all.to_vec())));
            return Ok(Head { kind, dictionary, properties: None });
        }
        let slots = &self.all[kind].slots;
        let discardable = all.iter().filter(|attribute| slots.iter().all(|slot| slot.name != attribute.name()));
        let discardable: Vec<_> = discardable.cloned().collect();
        let dictionary = (!discardable.is_empty()).then(|| tables.attribute(&Attribute::dictionary(discardable)));

        let mut out = Buffer::default();
        op.opaque_properties().into_iter().for_each(|all| out.varint(tables.attribute(all)));
        slots.iter().try_for_each(|&slot| write_slot(op, all.into(), slot, tables, &mut out))?;
        Ok(Head { kind, dictionary, properties: (out.len() > 0).then(|| self.properties.index(&out.bytes)) })
    }
}

fn write_slot(op: OpRef<'_>, all: Attributes<'_>, slot: Slot, tables: &mut Tables, out: &mut Buffer<'_>) -> Result<()> {
    let value = all.get(slot.name.as_str().unwrap_or_default());
    let missing = || op.emit_op_error(format_args!("requires attribute '{}'", slot.name));
    match slot.form {
        Form::Required => out.varint(tables.attribute(value.ok_or_else(missing)?)),
        Form::Optional => out.flagged(value.map_or(0, |value| tables.attribute(value)), value.is_some()),
        Form::Flag => out.byte(value.and_then(UnitProp::read).unwrap_or_default().into()),
        Form::Sizes(_) => {
            let sizes = value.and_then(Attribute::as_i32_array).ok_or_else(missing)?;
            out.flagged(sizes.len() as u64, false);
            sizes.iter().for_each(|size| out.varint(size.cast_unsigned().into()));
        }
    }
    Ok(())
}
