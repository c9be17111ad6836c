//! The ops and the types that name their instruction and list its words.

use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, Diagnostic, Operation, Result, Type};

use super::Writer;
use super::section::{Section, Words};
use crate::InstructionOp;
use crate::grammar::{Grammar, opcode_called};

impl<'m> Writer<'m> {
    pub(super) fn write_generic(&mut self, instruction: InstructionOp<'m>, code: &mut Section<'m>) -> Result<()> {
        let (opcode, result, mut words) = (opcode_of(instruction.opcode())?, instruction.result(), Words::new());
        if Grammar::default().head_of(opcode).0 {
            let (ty, id) = (self.type_id(result.map_or_else(Type::none, |result| result.ty()))?, self.new_id());
            words.extend([ty, id]);
            self.values.extend(result.map(|result| (result, id)));
            self.decorate_result(instruction.as_op(), id)?;
        }
        words.extend(instruction.set().map(|set| self.set_id(set)).transpose()?);
        words.extend(self.listed_words(instruction.words(), Some(instruction.as_op().operands()))?);
        code.push_number(self.origin, opcode as u32, &words)
    }

    pub(super) fn listed_words(&mut self, listed: &[Attribute], operands: Option<ValueRange<'m>>) -> Result<Words> {
        let (mut words, mut operands) = (Words::new(), operands.into_iter().flatten());
        for word in listed {
            if let Some(literals) = word.as_i32_array() {
                words.extend(literals.iter().map(|literal| literal.cast_unsigned()));
            } else if let Some(text) = word.as_bytes() {
                words.push(self.string_id(text)?);
            } else if word.is_unit() {
                let operand =
                    operands.next().ok_or_else(|| Diagnostic::error("these words have no operand for 'unit'"))?;
                words.push(self.value_id(operand)?);
            } else {
                words.push(self.target_id(word)?);
            }
        }
        Ok(words)
    }
}

pub(super) fn opcode_of(name: &[u8]) -> Result<spirv::Op> {
    opcode_called(name).ok_or_else(|| Diagnostic::error(format_args!("{} is no instruction", name.escape_ascii())))
}
