//! Constants that are worked out from others: `OpSpecConstantOp`, and the composites that hold one.

use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, OpRef, Operation, Result, Type, Value};

use super::Writer;
use super::generic::opcode_of;
use super::section::Words;
use crate::Opcode::{self, *};
use crate::binary::format::mark;
use crate::binary::layout::{Code, Layout};
use crate::rules::is_spec_constant;
use crate::{
    ConstantNullOp, ConstantOp, EXTConstantCompositeReplicateOp, InstructionOp, SpecConstantOperationOp, UndefOp,
};

impl<'m> Writer<'m> {
    pub(super) fn write_spec_operation(&mut self, operation: SpecConstantOperationOp<'m>) -> Result<u32> {
        let wrapped = operation.yielded_op().and_then(|op| Some((op, Layout::of_op(op.definition())?)));
        let Some((op, layout @ Layout { code: Code::Core(opcode), .. })) = wrapped else {
            return Err(operation.emit_op_error("must have the result of the op that it wraps, to be serialized"));
        };
        self.write_computation(op, layout, *opcode)
    }

    /// An op that is marked as a constant. It stays in its function, with `None`, if it cannot be one after all.
    pub(super) fn write_marked(&mut self, op: OpRef<'m>) -> Result<Option<u32>> {
        if let Some(length) = op.cast::<InstructionOp>().filter(|&instruction| is_matrix_length(instruction)) {
            return self.write_matrix_length(length).map(Some);
        }
        let parts: Option<Vec<bool>> = op.operands().iter().map(|operand| self.is_specialized(operand)).collect();
        let (Some(parts), Some(layout @ &Layout { code: Code::Core(opcode), .. })) =
            (parts, Layout::of_op(op.definition()))
        else {
            return Ok(None);
        };
        let (result, mut is_specialized) = (op.result_at(0), parts.contains(&true));
        let id = match opcode {
            OpBitcast if changes_only_sign(op) && result.uses().all(|each| takes_any_sign(each.user())) => {
                self.value_id(op.operand(0))?
            }
            OpCompositeConstruct if !result.ty().is_vector() || op.operands().types().all(|ty| !ty.is_vector()) => {
                let ids = op.operands().iter().map(|operand| self.value_id(operand)).collect::<Result<Words>>()?;
                let opcode = if is_specialized { OpSpecConstantComposite } else { OpConstantComposite };
                let (first_free, id) = (self.bound, self.simple_constant(opcode, result.ty(), &ids)?);
                if let Some(name) = op.attribute(mark::NAME).and_then(Attribute::as_bytes).filter(|_| id >= first_free)
                {
                    self.write_name(id, name)?;
                }
                id
            }
            _ if opcode.can_be_spec_constant() => {
                is_specialized = true;
                self.write_computation(op, layout, opcode)?
            }
            _ => return Ok(None),
        };
        self.global_values.insert(result, is_specialized);
        Ok(Some(id))
    }

    fn write_matrix_length(&mut self, length: InstructionOp<'m>) -> Result<u32> {
        let (op, words) = (length.as_op(), self.listed_words(length.words(), None)?);
        self.global_values.insert(op.result_at(0), true);
        Ok(self.spec_operation_id(op, op.result_at(0).ty(), opcode_of(length.opcode())? as u32, &words)?.0)
    }

    /// `None` unless the instruction of `value` stands among the constants.
    fn is_specialized(&self, value: Value<'m>) -> Option<bool> {
        let op = value.defining_op()?;
        let is_plain = op.is::<ConstantOp>() || op.is::<UndefOp>() || op.is::<ConstantNullOp>();
        match is_spec_constant(value) {
            true => Some(true),
            false if is_plain || op.is::<EXTConstantCompositeReplicateOp>() => Some(false),
            false => self.global_values.get(&value).copied(),
        }
    }

    fn write_computation(&mut self, op: OpRef<'m>, layout: &Layout, opcode: Opcode) -> Result<u32> {
        let mut words = Words::new();
        self.write_fields(op, layout, &mut words)?;
        let (id, is_new) = self.spec_operation_id(op, op.result_at(0).ty(), opcode.value(), &words)?;
        if is_new { self.decorate_result(op, id).map(|()| id) } else { Ok(id) }
    }

    /// Returns too whether it is declared just now. An op is repeated at each use, and all share one instruction.
    pub(super) fn spec_operation_id(
        &mut self,
        op: OpRef<'m>,
        ty: Type,
        opcode: u32,
        words: &[u32],
    ) -> Result<(u32, bool)> {
        let ty = self.type_id(ty)?;
        let copy = op.attribute(mark::GLOBAL_CONSTANT).and_then(Attribute::as_i64).map_or(0, |number| number as u32);
        let key = [OpSpecConstantOp.value(), copy, ty, opcode].iter().chain(words).copied().collect();
        let id = *self.unique.entry(key).or_insert(self.bound);
        let is_new = id == self.bound;
        if is_new {
            self.bound += 1;
            self.sections.globals.push(self.origin, OpSpecConstantOp, &[&[ty, id, opcode], words].concat())?;
        }
        Ok((id, is_new))
    }
}

fn is_matrix_length(instruction: InstructionOp<'_>) -> bool {
    let is_length =
        |opcode| matches!(opcode, spirv::Op::CooperativeMatrixLengthNV | spirv::Op::CooperativeMatrixLengthKHR);
    instruction.result().is_some() && opcode_of(instruction.opcode()).is_ok_and(is_length)
}

fn changes_only_sign(cast: OpRef<'_>) -> bool {
    let (from, to) = (cast.operand(0).ty(), cast.result_at(0).ty());
    from.shape() == to.shape() && from.element_type().is_integer() && to.element_type().is_integer()
}

/// Whether its instruction reads the bits of an integer in the same way, whatever the sign of their type.
fn takes_any_sign(op: OpRef<'_>) -> bool {
    op.definition().interface::<Opcode>().is_some_and(|opcode| {
        matches!(opcode, OpSNegate | OpIAdd | OpISub | OpIMul | OpSDiv | OpSRem | OpSMod | OpSConvert | OpUConvert)
            || (OpIEqual..=OpSLessThanEqual).contains(opcode)
            || (OpShiftRightLogical..=OpNot).contains(opcode)
    })
}
