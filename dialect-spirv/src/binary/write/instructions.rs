//! The ops that are one instruction each.

use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, OpRef, Operation, Result, Type};

use super::Writer;
use super::section::{Section, Words, string};
use crate::Opcode::{OpExtInst, OpExtInstImport};
use crate::binary::layout::{Code, Encoding, Field, Layout, Word};
use crate::ops::memory::{ACCESS, AccessNames, SOURCE_ACCESS};
use crate::types::expect;
use crate::{MemoryAccess, PointerType};

impl<'m> Writer<'m> {
    pub(super) fn write_instruction(&mut self, op: OpRef<'m>, code: &mut Section<'m>) -> Result<()> {
        if let Some(instruction) = op.cast() {
            return self.write_generic(instruction, code);
        }
        let layout = Layout::of_op(op.definition()).ok_or_else(|| op.emit_op_error("has no instruction in SPIR-V"))?;
        let (mut words, result) = (Words::new(), op.results().first());
        if layout.has_result() {
            let (ty, id) = (self.type_id(result.map_or_else(Type::none, |result| result.ty()))?, self.new_id());
            words.extend([ty, id]);
            self.values.extend(result.map(|result| (result, id)));
            self.decorate_result(op, id)?;
        }
        let opcode = match layout.code {
            Code::Core(opcode) => opcode,
            Code::Extended(set, number) => {
                words.extend([self.set_id(set.name().as_bytes())?, number]);
                OpExtInst
            }
        };
        self.write_fields(op, layout, &mut words)?;
        code.push(self.origin, opcode, &words)
    }

    pub(super) fn write_fields(&mut self, op: OpRef<'m>, layout: &Layout, words: &mut Words) -> Result<()> {
        let mut operands = op.operands().iter();
        // A mask that is left out must be written after all if another follows it.
        let (mut skipped_masks, mut is_aligned) = (0, false);
        for field in &layout.fields {
            match *field {
                Field::Operand | Field::Operands => {
                    let count = if matches!(field, Field::Operand) { 1 } else { operands.len() };
                    for operand in operands.by_ref().take(count) {
                        words.push(self.value_id(operand)?);
                    }
                }
                Field::Attribute { encoding: Encoding::Alignment, .. } if !is_aligned => {}
                Field::Attribute { name, .. } if name == SOURCE_ACCESS.access && has_one_access(op) => break,
                Field::Attribute { name, encoding, .. } => {
                    let Some(attribute) = op.attributes().into_iter().find(|each| each.name() == name) else {
                        skipped_masks += usize::from(matches!(encoding, Encoding::Literal(_)));
                        continue;
                    };
                    let access = attribute.value().downcast::<MemoryAccess>();
                    is_aligned = access.is_some_and(|access| access.contains(MemoryAccess::ALIGNED));
                    words.extend(std::iter::repeat_n(0, std::mem::take(&mut skipped_masks)));
                    self.write_attribute(attribute.value(), encoding, words)?;
                }
                Field::ResultClass => words.push(expect::<PointerType>(op.result_at(0).ty())?.storage_class().value()),
            }
        }
        Ok(())
    }

    fn write_attribute(&mut self, value: &Attribute, encoding: Encoding, words: &mut Words) -> Result<()> {
        match encoding {
            Encoding::Literal(word) => words.extend((word.write)(value)),
            Encoding::Constant(word) => words.extend((word.write)(value).map(|word| self.number_id(word)).transpose()?),
            Encoding::Alignment => words.extend((Word::NUMBER.write)(value)),
            Encoding::Literals => words.extend(literals(value.as_array().unwrap_or_default())),
            Encoding::Type => words.extend(self.type_ids(&value.as_type())?),
            Encoding::String => words.push(self.string_id(value.as_bytes().unwrap_or_default())?),
            Encoding::Function => words.push(self.reference_id(value)?),
        }
        Ok(())
    }

    pub(super) fn set_id(&mut self, set: &'m [u8]) -> Result<u32> {
        if let Some(&id) = self.sets.get(set) {
            return Ok(id);
        }
        let id = self.new_id();
        self.sets.insert(set, id);
        self.sections.imports.push(self.origin, OpExtInstImport, &[&[id], &string(set)?[..]].concat())?;
        Ok(id)
    }
}

/// Whether a copy accesses its source as it does its target, which every version can say with one operand.
fn has_one_access(copy: OpRef<'_>) -> bool {
    let access = |names: AccessNames| (copy.attribute(names.access), copy.attribute(names.alignment));
    access(ACCESS) == access(SOURCE_ACCESS)
}

/// The words of `i32` attributes.
pub(super) fn literals(numbers: &[Attribute]) -> impl Iterator<Item = u32> {
    numbers.iter().filter_map(Word::NUMBER.write)
}
