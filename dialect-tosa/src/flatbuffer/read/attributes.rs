//! The attributes and the location of an operator.

use mlirs_core::{Attribute, Diagnostic, Limits, Operation, OperationState, ParseOptions, Result, Source, Type};

use super::Reader;
use super::tables::Table;
use crate::flatbuffer::elements::ElementType;
use crate::flatbuffer::operators::{Kind, Operator};
use crate::flatbuffer::schema::{Slot, location, operator};

/// A location that is nested deeper is kept as a name.
const DEEPEST_LOCATION: usize = 256;

impl<'b> Reader<'_, '_, 'b> {
    /// Adds the attributes in `table` to `state`. `element` is the element type of the first operand.
    pub(super) fn read_attributes(
        &mut self,
        operator: Operator,
        table: Table<'b>,
        element: Option<Type>,
        state: &mut OperationState,
    ) -> Result<()> {
        for (slot @ Slot(_, name), kind) in operator.fields() {
            let value = self.read_field(table, slot, kind, element);
            let explained =
                |error: Diagnostic| fault(operator, format_args!("has no valid '{name}': {}", error.message()));
            let value = value.map_err(explained)?;
            if let Some(value) = value.filter(|value| state.definition().default_value(name) != Some(value)) {
                state.set(name, value);
            }
        }
        Ok(())
    }

    /// Arm's translator writes a location as MLIR prints it. Any other text becomes the name of a location.
    pub(super) fn read_location(&mut self, operator: Table<'b>) -> Result<Option<Attribute>> {
        let text = self.string(operator.table(operator::LOCATION)?, location::TEXT)?;
        if text.is_empty() {
            return Ok(None);
        }
        // Without a `#` it can define no aliases, and so is no larger than its text.
        let is_plain = text.starts_with(b"loc(") && text.ends_with(b")") && !text.contains(&b'#');
        let parsed = is_plain.then(|| self.parse_location(text)).flatten();
        Ok(Some(parsed.unwrap_or_else(|| Attribute::name_location(text, None))))
    }

    fn parse_location(&self, text: &[u8]) -> Option<Attribute> {
        let mut limits = Limits::default();
        limits.nesting = DEEPEST_LOCATION;
        let options = ParseOptions::default().implicit_module(false).verify(false).threads(1).limits(limits);
        let located = [b"module {} ", text].concat();
        Some(self.importer.context().parse(&Source::new("", &located), &options).ok()?.root().location())
    }

    /// `None` for a field that gives no attribute.
    fn read_field(
        &mut self,
        table: Table<'b>,
        slot: Slot,
        kind: Kind,
        element: Option<Type>,
    ) -> Result<Option<Attribute>> {
        let unknown = |number: u32| Diagnostic::error(format_args!("the number {number} stands for none"));
        Ok(Some(match kind {
            Kind::Bool | Kind::Flag => Attribute::bool(table.bool(slot)?.unwrap_or_default()),
            Kind::I32 => Attribute::i32(table.i32(slot)?.unwrap_or_default()),
            Kind::I32List => Attribute::i32_array(&self.integers(table, slot)?.collect::<Vec<_>>()),
            Kind::I64List => Attribute::i64_array(&self.integers(table, slot)?.map(i64::from).collect::<Vec<_>>()),
            Kind::ElementType => {
                let number = table.u32(slot)?;
                Attribute::from_type(ElementType::numbered(number).ok_or_else(|| unknown(number))?.ty)
            }
            Kind::Case(numbered, _) => match table.u32(slot)? {
                // Writers leave it out where there can be no NaN.
                0 if slot.1 == "nan_mode" && element.is_some_and(Type::is_integer) => return Ok(None),
                number => numbered(number).ok_or_else(|| unknown(number))?,
            },
            Kind::Element => read_element(table.bytes(slot)?, element)
                .ok_or_else(|| Diagnostic::error("it holds no element of the input's type"))?,
            Kind::String => Attribute::string(self.string(table, slot)?),
            Kind::Bytes => {
                let bytes = table.bytes(slot)?;
                self.count(bytes.len())?;
                Attribute::string(bytes)
            }
            Kind::Graph => return Ok(None),
        }))
    }

    fn integers(&mut self, table: Table<'b>, slot: Slot) -> Result<impl Iterator<Item = i32> + use<'b>> {
        let integers = table.integers(slot)?;
        self.count(4 * integers.len()).map(|()| integers)
    }
}

/// The table with the attributes of `operator`. One that needs none may have none, or another's empty one.
pub(super) fn table_of<'b>(operator: Operator, table: Table<'b>) -> Result<Table<'b>> {
    let attributes = table.table(operator::ATTRIBUTE)?;
    let is_own = table.has(operator::ATTRIBUTE) && table.u8(operator::ATTRIBUTE_TYPE)? == Some(operator.number);
    let needs_any = operator.fields().any(|(_, kind)| !matches!(kind, Kind::Flag));
    if !is_own && (needs_any || attributes.has_more_than(0)) {
        return Err(fault(operator, "does not have the attributes of its kind"));
    }
    if attributes.has_more_than(operator.fields().len()) {
        return Err(fault(operator, "has an attribute that its kind does not have"));
    }
    Ok(attributes)
}

pub(super) fn fault(operator: Operator, message: impl std::fmt::Display) -> Diagnostic {
    let name = operator.name.trim_start_matches("tosa.").to_uppercase();
    Diagnostic::error(format_args!("the operator {name} {message}"))
}

fn read_element(bytes: &[u8], ty: Option<Type>) -> Option<Attribute> {
    let element = ElementType::of(ty?).filter(|element| bytes.len() >= element.size())?;
    Attribute::dense_from_bytes(Type::tensor(&[], element.ty), element.unpack(bytes, 1))?.as_dense()?.attribute(0)
}
