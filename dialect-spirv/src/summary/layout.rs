//! Where the members of a buffer lie.

use mlirs_core::base::with_room;
use mlirs_core::overview::Record;
use mlirs_core::{Attribute, Operation, Type};

use super::plain;
use crate::binary::{MEMBERS, STRUCT_NAMES};
use crate::types::array_parts;
use crate::{ArrayType, ModuleOp, SpecArrayType, StructDecoration, StructType};

/// The names that a module has for the members of its structs.
pub(super) struct Layouts<'m>(Option<&'m Attribute>);

impl<'m> Layouts<'m> {
    pub(super) fn of(module: ModuleOp<'m>) -> Self {
        Self(module.attribute(STRUCT_NAMES))
    }

    /// Adds `ty` to `record`, with a row for each member at any depth.
    pub(super) fn describe(&self, record: Record, ty: Type) -> Record {
        let mut rows = Vec::new();
        self.add_members(&mut rows, without_arrays(ty).0, "", Some(0));
        record.with("type", self.type_name(ty)).with_some("layout", (!rows.is_empty()).then_some(rows))
    }

    /// A struct goes by its name, and an array as in C.
    pub(super) fn type_name(&self, ty: Type) -> String {
        let (element, lengths) = without_arrays(ty);
        let name = match element.downcast::<StructType>() {
            Some(structure) => format!("struct {}", String::from_utf8_lossy(structure.name().unwrap_or_default())),
            None => element.to_string(),
        };
        name.trim_end().to_owned() + &lengths.iter().map(|length| format!("[{length}]")).collect::<String>()
    }

    /// In an array, the offsets are those of the first element.
    fn add_members(&self, rows: &mut Vec<Record>, ty: Type, path: &str, start: Option<u64>) {
        let Some(structure) = ty.downcast::<StructType>() else { return };
        let names = structure.name().and_then(|name| self.0?.get(name)?.get(MEMBERS)?.as_array()).unwrap_or_default();
        for (position, member) in structure.members().iter().enumerate() {
            let name = names.get(position).and_then(Attribute::as_str).map_or(position.to_string(), str::to_owned);
            let offset = start.zip(member.offset()).map(|(start, offset)| start + u64::from(offset));
            let stride = array_parts(member.ty()).and_then(|(_, stride)| stride);
            let decorations: Vec<String> = member.decorations().iter().map(spelling).collect();
            let row = Record::new().with("offset", offset).with("member", format!("{path}{name}"));
            let row = row.with("type", self.type_name(member.ty())).with_some("stride", stride);
            rows.push(row.with_some("decorations", (!decorations.is_empty()).then_some(decorations)));

            let (element, lengths) = without_arrays(member.ty());
            with_room(|| {
                self.add_members(rows, element, &format!("{path}{name}{}.", "[0]".repeat(lengths.len())), offset)
            });
        }
    }
}

/// The innermost element, and the length of each array around it, which is empty if the host decides it.
fn without_arrays(mut ty: Type) -> (Type, Vec<String>) {
    let mut lengths = Vec::new();
    while let Some((element, _)) = array_parts(ty) {
        let constant = ty.downcast::<SpecArrayType>().map(|array| format!("@{}", array.length().escape_ascii()));
        lengths
            .push(ty.downcast::<ArrayType>().map(|array| array.length().to_string()).or(constant).unwrap_or_default());
        ty = element;
    }
    (ty, lengths)
}

fn spelling(decoration: &StructDecoration) -> String {
    let value = decoration.value().map(|value| format!("={}", plain(value)));
    format!("{}{}", decoration.kind(), value.unwrap_or_default())
}
