//! Global variables, specialization constants, and what refers to them.

use mlirs_core::base::with_room;
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Result, Type};

use super::Writer;
use super::constants::literal;
use super::debug::{line_before, malformed};
use super::generic::opcode_of;
use super::instructions::literals;
use super::section::{Words, string};
use crate::Opcode::{self, *};
use crate::binary::format::{mark, number};
use crate::binary::layout::Word;
use crate::grammar::{Feature, OperandKind};
use crate::types::expect;
use crate::{
    EXTSpecConstantCompositeReplicateOp, ExecutionMode, ExecutionModeOp, FuncOp, GlobalSpecConstantOperationOp,
    GlobalVariableOp, GraphARMOp, PointerType, SpecConstantCompositeOp, SpecConstantOp,
};

impl<'m> Writer<'m> {
    pub(super) fn reference_id(&mut self, reference: &Attribute) -> Result<u32> {
        let symbol = self.symbol(reference)?;
        self.symbol_id(symbol)
    }

    /// A function only gets its id here; anything else is also written.
    pub(super) fn symbol_id(&mut self, op: OpRef<'m>) -> Result<u32> {
        if let Some(&id) = self.symbols.get(&op) {
            return Ok(id);
        }
        let id = match op.is::<FuncOp>() || op.is::<GraphARMOp>() {
            true => self.new_id(),
            false => with_room(|| self.blaming(op, |writer| writer.write_global(op)))?,
        };
        self.symbols.insert(op, id);
        Ok(id)
    }

    /// The function, its name, and its variables.
    pub(super) fn entry_point(&mut self, function: &Attribute, interface: &[Attribute]) -> Result<Words> {
        let function = self.symbol(function)?;
        let name = function.attribute(mark::ENTRY_NAME).and_then(Attribute::as_bytes).or(function.symbol_name());
        let mut words = Words::from_slice(&[self.symbol_id(function)?]);
        words.extend(string(name.unwrap_or_default())?);
        words.extend(self.reference_ids(interface)?);
        Ok(words)
    }

    /// A mode that takes ids gets those of constants with its values.
    pub(super) fn write_mode(&mut self, setting: ExecutionModeOp<'m>) -> Result<()> {
        let mode = setting.execution_mode().value();
        let mut words = Words::from_slice(&[self.reference_id(setting.function())?, mode]);
        let takes_ids = Feature::Case(OperandKind::ExecutionMode, mode).takes_ids();
        for value in literals(setting.values()) {
            words.push(if takes_ids { self.number_id(value)? } else { value });
        }
        let opcode = if takes_ids { number::EXECUTION_MODE_ID } else { OpExecutionMode.value() };
        self.sections.execution_modes.push_number(self.origin, opcode, &words)
    }

    /// Writes what the module's own attributes hold.
    pub(super) fn write_module_marks(&mut self) -> Result<()> {
        for entry in self.entries(mark::DECORATIONS)? {
            let parts = entry.get(mark::TARGET).zip(entry.as_dictionary());
            let (target, decorations) = parts.ok_or_else(|| malformed(mark::DECORATIONS, entry))?;
            let id = self.target_id(target)?;
            self.decorate_by_names(id, decorations.iter().filter(|each| each.name() != mark::TARGET))?;
        }
        for entry in self.entries(mark::EXECUTION_MODES)? {
            let Some([function, mode, operands @ ..]) = entry.as_array() else {
                return Err(malformed(mark::EXECUTION_MODES, entry));
            };
            let mode = mode.downcast().copied().map(ExecutionMode::value).or_else(|| (Word::NUMBER.write)(mode));
            let head = [self.reference_id(function)?, mode.ok_or_else(|| malformed(mark::EXECUTION_MODES, entry))?];
            let words = [&head, &self.listed_words(operands, None)?[..]].concat();
            let has_literals = operands.iter().any(|operand| operand.as_i32_array().is_some());
            let opcode = if has_literals { OpExecutionMode.value() } else { number::EXECUTION_MODE_ID };
            self.sections.execution_modes.push_number(self.origin, opcode, &words)?;
        }
        Ok(())
    }

    fn symbol(&self, reference: &Attribute) -> Result<OpRef<'m>> {
        let symbol = reference.as_flat_symbol_ref().and_then(|name| self.module.as_op().symbol(name));
        symbol.ok_or_else(|| Diagnostic::error(format_args!("{reference} is no symbol of this 'spirv.module'")))
    }

    fn reference_ids(&mut self, references: &[Attribute]) -> Result<Words> {
        references.iter().map(|reference| self.reference_id(reference)).collect()
    }

    pub(super) fn target_id(&mut self, target: &Attribute) -> Result<u32> {
        match (target.as_type(), target.ty()) {
            (Some(ty), _) => self.type_id(ty),
            (None, Some(ty)) => self.constant_id(ty, target),
            (None, None) => self.reference_id(target),
        }
    }

    fn write_global(&mut self, op: OpRef<'m>) -> Result<u32> {
        if !self.open_symbols.insert(op) {
            return Err(op.emit_op_error("refers to itself"));
        }
        self.declare_arguments_of_decorations(op)?;
        if let Some(operation) = op.cast::<GlobalSpecConstantOperationOp>() {
            let (opcode, words) = (opcode_of(operation.opcode())?, self.listed_words(operation.words(), None)?);
            let (id, is_new) = self.spec_operation_id(op, operation.ty(), opcode as u32, &words)?;
            return if is_new { self.describe_symbol(op, id).map(|()| id) } else { Ok(id) };
        }
        let id = if let Some(variable) = op.cast::<GlobalVariableOp>() {
            let pointer = expect::<PointerType>(variable.ty())?;
            self.declare(OpVariable, variable.ty(), |writer| {
                let initializer = match (variable.initializer(), op.attribute(mark::NULL_INITIALIZER)) {
                    (Some(constant), _) => Some(writer.reference_id(constant)?),
                    (None, Some(_)) => Some(writer.simple_constant(OpConstantNull, pointer.pointee(), &[])?),
                    (None, None) => None,
                };
                Ok([pointer.storage_class().value()].into_iter().chain(initializer).collect())
            })
        } else if let Some(value) = op.cast().map(SpecConstantOp::default_value) {
            let (opcode, words) = match value.as_bool() {
                Some(true) => (OpSpecConstantTrue, Words::new()),
                Some(false) => (OpSpecConstantFalse, Words::new()),
                None => (OpSpecConstant, literal(value).unwrap_or_default()),
            };
            self.declare(opcode, value.ty().unwrap_or_else(Type::none), |_| Ok(words))
        } else if let Some(composite) = op.cast::<SpecConstantCompositeOp>() {
            self.declare(OpSpecConstantComposite, composite.ty(), |writer| {
                writer.reference_ids(composite.constituents())
            })
        } else if let Some(replicate) = op.cast::<EXTSpecConstantCompositeReplicateOp>() {
            let part = std::slice::from_ref(replicate.constituent());
            self.declare(OpSpecConstantCompositeReplicateEXT, replicate.ty(), |writer| writer.reference_ids(part))
        } else {
            Err(op.emit_op_error("has no instruction in SPIR-V"))
        }?;
        self.describe_symbol(op, id).map(|()| id)
    }

    fn declare(&mut self, opcode: Opcode, ty: Type, operands: impl FnOnce(&mut Self) -> Result<Words>) -> Result<u32> {
        let head = [self.type_id(ty)?, self.new_id()];
        let words = [&head, &operands(self)?[..]].concat();
        let line = line_before(self.origin).map(|line| self.words_of_line(line)).transpose()?;
        let globals = &mut self.sections.globals;
        line.map_or(Ok(()), |line| globals.push(self.origin, OpLine, &line))?;
        globals.push(self.origin, opcode, &words)?;
        line.map_or(Ok(()), |_| globals.push(self.origin, OpNoLine, &[])).map(|()| head[1])
    }
}
