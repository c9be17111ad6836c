//! The attributes and the location of an operator.

use std::borrow::Cow;

use mlirs_core::data::LocationKind;
use mlirs_core::{Attribute, OpRef, Operation, Result, Type, ensure};

use super::Writer;
use super::tables::{Field, Table};
use crate::flatbuffer::elements::ElementType;
use crate::flatbuffer::operators::{Kind, Operator, VARIABLE_READ, VARIABLE_WRITE};
use crate::flatbuffer::schema::{Slot, location};

/// Arm's tools fill the bytes of one element up to this many.
const ELEMENT_BYTES: usize = 8;

impl<'m> Writer<'m> {
    /// The place of an op in the input is left out, so that a file depends neither on a path nor on a layout.
    pub(super) fn location(&self, op: OpRef<'m>) -> Table<'m> {
        let place = op.location();
        let text = match place.as_location() {
            None | Some(LocationKind::Unknown) => String::new(),
            Some(LocationKind::File(place)) if Some(place.file()) == self.input_file.as_ref() => String::new(),
            Some(_) => place.to_string(),
        };
        Table::default().with(location::TEXT, Field::String(text.as_bytes().into()))
    }
}

/// The attributes of `op`, apart from the names of its graphs.
pub(super) fn table<'m>(op: OpRef<'m>, operator: Operator) -> Result<Table<'m>> {
    let definition = op.definition();
    // The values of a constant and the name of a variable go with their tensors.
    if definition.is_constant() || matches!(operator.number, VARIABLE_READ | VARIABLE_WRITE) {
        return Ok(Table::default());
    }
    for name in definition.attributes().iter().map(|declared| declared.name()) {
        let is_set = op.attribute(name).is_some_and(|value| definition.default_value(name) != Some(value));
        let is_held = operator.fields().any(|(Slot(_, own), _)| own == name);
        ensure!(op, is_held || !is_set, "has '{name}', which a .tosa file has no place for");
    }
    let mut table = Table::default();
    for (slot @ Slot(_, name), kind) in operator.fields().filter(|(_, kind)| !matches!(kind, Kind::Graph)) {
        let Some(value) = op.attribute(name).or_else(|| definition.default_value(name)) else { continue };
        let unfit = || op.emit_op_error(format_args!("has '{name} = {value}', which a .tosa file cannot hold"));
        table = table.with(slot, field(kind, value).ok_or_else(unfit)?);
    }
    Ok(table)
}

fn field(kind: Kind, value: &Attribute) -> Option<Field<'_>> {
    Some(match kind {
        Kind::Bool | Kind::Flag => Field::U8(value.as_bool()?.into()),
        Kind::I32 => Field::I32(value.as_i64()?.try_into().ok()?),
        Kind::I32List => Field::Integers(value.as_i32_array()?.to_vec()),
        Kind::I64List => {
            Field::Integers(value.as_i64_array()?.iter().map(|&each| each.try_into().ok()).collect::<Option<_>>()?)
        }
        Kind::ElementType => Field::U32(ElementType::of(value.as_type()?)?.number),
        Kind::Case(_, number) => Field::U32(number(value)?),
        Kind::Element => Field::Bytes(element_bytes(value)?.into()),
        Kind::String => Field::String(value.as_bytes()?.into()),
        Kind::Bytes => Field::Bytes(value.as_bytes()?.into()),
        Kind::Graph => return None,
    })
}

fn element_bytes(value: &Attribute) -> Option<Vec<u8>> {
    let ty = value.ty()?;
    let single = Attribute::dense_from_attributes(Type::tensor(&[], ty), std::slice::from_ref(value))?;
    let mut bytes = ElementType::of(ty)?.pack(Cow::Borrowed(single.tensor_bytes()?)).into_owned();
    bytes.resize(ELEMENT_BYTES, 0);
    Some(bytes)
}
