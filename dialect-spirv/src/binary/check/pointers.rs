//! What may be done with a pointer that is no address. Unless the module has variable pointers, it must always be
//! known which variable that points into.

use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::index::Part;
use super::{Checker, Instruction, demand};
use crate::StorageClass::{self, *};
use crate::{AddressingModel, Decoration, Opcode};

impl<'m> Checker<'_, 'm> {
    pub(super) fn check_pointers(&mut self, instruction: &Instruction<'_, 'm>) {
        if instruction.opcode == Op::PtrAccessChain {
            self.check_stride(instruction);
        }
        if matches!(instruction.opcode, Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff) && !self.has_physical_pointers() {
            self.binary
                .class_of(instruction.word(0))
                .into_iter()
                .for_each(|class| self.vary(instruction, class, "compare"));
        }
        let gives_pointer = self.binary.contents(instruction.ty).has(Part::LogicalPointer);
        if !(gives_pointer || instruction.opcode == Op::FunctionCall) || self.has_physical_pointers() {
            return;
        }
        let class = self.binary.class_of(instruction.id);
        match (instruction.opcode, class) {
            (Op::Variable, _) => self.check_held_pointers(instruction),
            (Op::FunctionCall, _) => self.check_arguments(instruction),
            (Op::FunctionParameter | Op::AccessChain | Op::InBoundsAccessChain | Op::ImageTexelPointer, _) => {}
            (Op::Undef | Op::CopyObject, Some(_)) => {}
            // Its extension says what it may do.
            (opcode, _) if Opcode::from_value(opcode as u32).is_none() => {}
            (Op::Function, Some(class)) => self.vary(instruction, class, "return"),
            (Op::Phi, Some(class)) => self.vary(instruction, class, "pass on"),
            (Op::Select, Some(class)) => self.vary(instruction, class, "choose"),
            (Op::Load, Some(class)) => self.vary(instruction, class, "load"),
            (Op::PtrAccessChain, Some(class)) => self.vary(instruction, class, "move"),
            (Op::ConstantNull, Some(class)) => self.vary(instruction, class, "make"),
            _ => {
                let (ty, model) = (self.binary.ty(instruction.ty), self.module.addressing_model());
                self.object(instruction, format_args!("cannot make a '{ty}' in the addressing model '{model}'"));
            }
        }
    }

    /// `pointer` is read or written through.
    pub(super) fn check_source(&mut self, access: &Instruction<'_, 'm>, pointer: u32) {
        let source = self.binary.definition(pointer);
        let is_logical = self.binary.contents(source.ty).has(Part::LogicalPointer) && !self.has_physical_pointers();
        demand!(self, access, !is_logical || source.opcode != Op::Undef, "cannot access an undefined pointer");
    }

    fn has_physical_pointers(&self) -> bool {
        matches!(self.module.addressing_model(), AddressingModel::Physical32 | AddressingModel::Physical64)
    }

    /// The instruction makes a variable pointer.
    fn vary(&mut self, instruction: &Instruction<'_, 'm>, class: StorageClass, verb: &str) {
        let model = self.module.addressing_model();
        let purpose = format_args!(" to {verb} a pointer to '{class}' memory");
        match class {
            StorageBuffer => self.need_capability(instruction, &[Capability::VariablePointersStorageBuffer], purpose),
            Workgroup => self.need_capability(instruction, &[Capability::VariablePointers], purpose),
            _ => self.object(
                instruction,
                format_args!("cannot {verb} a pointer to '{class}' memory in the addressing model '{model}'"),
            ),
        }
    }

    fn check_held_pointers(&mut self, variable: &Instruction<'_, 'm>) {
        let pointee = self.binary.pointee_of(variable.id);
        if !self.binary.contents(pointee).has(Part::LogicalPointer) {
            return;
        }
        let held = self.binary.definition(self.binary.without_arrays(pointee));
        match (variable.case(0), held.opcode, held.case(0)) {
            (Some(Function | Private), Op::TypePointer, Some(class)) => self.vary(variable, class, "hold"),
            (Some(Function | Private), ..) => {
                self.need_capability(variable, &[Capability::VariablePointersStorageBuffer], " to hold a pointer");
            }
            _ => self.object(variable, "can hold a logical pointer only in 'Function' or 'Private' memory"),
        }
    }

    fn check_arguments(&mut self, call: &Instruction<'_, 'm>) {
        for &argument in call.operands.iter().skip(1) {
            let is_whole = matches!(self.binary.definition(argument).opcode, Op::Variable | Op::FunctionParameter);
            match self.binary.class_of(argument) {
                None | Some(UniformConstant | PhysicalStorageBuffer) => {}
                Some(Function | Private | Workgroup | AtomicCounter) if is_whole => {}
                Some(class @ (Function | Private | AtomicCounter)) => {
                    self.object(call, format_args!("can pass only a whole variable of '{class}' memory, not a part"));
                }
                Some(class) => self.vary(call, class, "pass"),
            }
        }
    }

    fn check_stride(&mut self, chain: &Instruction<'_, 'm>) {
        let base = self.binary.definition(chain.word(0)).ty;
        let is_laid_out = match self.binary.class_of(chain.word(0)) {
            Some(Workgroup) => self.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
            class => matches!(class, Some(Uniform | StorageBuffer | PhysicalStorageBuffer | PushConstant)),
        };
        if is_laid_out && self.has(Capability::Shader) && !self.binary.is_decorated(base, Decoration::ArrayStride) {
            let ty = self.binary.ty(base);
            self.object(chain, format_args!("needs an 'array_stride' for '{ty}' in the module's 'decorations'"));
        }
    }
}
