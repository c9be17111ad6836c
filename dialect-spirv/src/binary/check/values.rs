//! The rules of ops on values that are stricter than MLIR's, or that depend on the version or the capabilities.

use mlirs_core::{Operation, Type};
use spirv::{Capability, Op};

use super::index::{Part, split_name};
use super::{Checker, Instruction, demand};
use crate::grammar::Need;
use crate::types::{Composite, element_count};
use crate::{GroupOperation, PointerType, StorageClass, StructType, Version};

const MOST_INDICES: usize = 255;

impl<'m> Checker<'_, 'm> {
    pub(super) fn check_value(&mut self, instruction: &Instruction<'_, 'm>) {
        let (binary, count) = (self.binary, instruction.operands.len());
        let result = || binary.ty(instruction.ty);
        let is_long = || result().is_integer() && result().bit_width() == Some(64);
        if binary.contents(instruction.ty).has(Part::BFloat16) {
            self.check_bfloat(instruction);
        }
        match instruction.opcode {
            Op::UDiv | Op::UMod | Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended => self.check_unsigned(instruction),
            Op::Select if result().is_vector() && !binary.type_of(instruction.word(0)).is_vector() => {
                self.need(instruction, Need::version(Version::V1_4), " to choose a vector by one condition");
            }
            Op::Select if Composite::of(result()).is_some() && !result().is_vector() => {
                self.need(instruction, Need::version(Version::V1_4), " to choose a composite");
            }
            Op::AccessChain | Op::InBoundsAccessChain | Op::CompositeExtract => {
                self.limit(instruction, count - 1, MOST_INDICES, "indices")
            }
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain | Op::CompositeInsert => {
                self.limit(instruction, count - 2, MOST_INDICES, "indices");
            }
            Op::CompositeConstruct => {
                let is_sized = !binary.contents(instruction.ty).has(Part::RuntimeArray);
                demand!(self, instruction, is_sized, "cannot make a whole runtime array");
                demand!(self, instruction, count > 1 || !result().is_vector(), "must make a vector of several parts");
            }
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
                self.check_replicate(instruction)
            }
            Op::ConstantNull => {
                let has = |part| binary.contents(instruction.ty).has(part);
                let is_address =
                    result().downcast().map(PointerType::storage_class) == Some(StorageClass::PhysicalStorageBuffer);
                let fits = !has(Part::RuntimeArray) && !has(Part::Opaque) && !is_address;
                demand!(self, instruction, fits, "cannot start as null, which no '{}' is", result());
            }
            Op::GraphEntryPointARM => {
                let ty = binary.definition(binary.definition(instruction.word(0)).ty);
                let (found, wanted) =
                    (split_name(&instruction.operands[1..]).1.len(), ty.operands.len().saturating_sub(1));
                demand!(
                    self,
                    instruction,
                    found == wanted,
                    "lists {found} variable(s) for {wanted} inputs and outputs"
                );
            }
            Op::Phi => {
                let opcode = binary.definition(instruction.ty).opcode;
                let is_barred = matches!(opcode, Op::TypeVoid | Op::TypeSampledImage)
                    || (opcode == Op::TypeImage && self.has(Capability::Shader));
                demand!(self, instruction, !is_barred, "cannot pass a '{}' to a block", result());
            }
            Op::Undef => {
                demand!(self, instruction, !result().is_none(), "has no type of a value");
            }
            Op::SpecConstantOp => self.check_spec_operation(instruction),
            Op::ExtInst if instruction.origin.is::<crate::CLPrintfOp>() => self.check_printf(instruction),
            Op::EmitMeshTasksEXT if count > 3 => {
                let is_variable = binary.definition(instruction.word(3)).opcode == Op::Variable;
                demand!(self, instruction, is_variable, "needs a whole variable as its payload");
            }
            Op::AtomicFAddEXT => {
                let capability = match result().bit_width() {
                    Some(16) => Capability::AtomicFloat16AddEXT,
                    Some(32) => Capability::AtomicFloat32AddEXT,
                    _ => Capability::AtomicFloat64AddEXT,
                };
                self.need_capability(instruction, &[capability], format_args!(" for '{}'", result()));
            }
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
                let capability = match result().bit_width() {
                    Some(16) => Capability::AtomicFloat16MinMaxEXT,
                    Some(32) => Capability::AtomicFloat32MinMaxEXT,
                    _ => Capability::AtomicFloat64MinMaxEXT,
                };
                self.need_capability(instruction, &[capability], format_args!(" for '{}'", result()));
            }
            opcode if (Op::AtomicLoad..=Op::AtomicXor).contains(&opcode) && is_long() => {
                self.need_capability(instruction, &[Capability::Int64Atomics], format_args!(" for '{}'", result()));
            }
            opcode if (Op::SDot..=Op::SUDotAccSat).contains(&opcode) => self.check_integer_dot(instruction),
            opcode if (Op::GroupNonUniformElect..=Op::GroupNonUniformQuadSwap).contains(&opcode) => {
                self.check_group(instruction);
            }
            _ => {}
        }
    }

    fn check_bfloat(&mut self, instruction: &Instruction<'_, 'm>) {
        let is_among = |first: Op, last: Op| (first..=last).contains(&instruction.opcode);
        let is_barred = is_among(Op::VectorTimesScalar, Op::OuterProduct)
            || is_among(Op::AtomicLoad, Op::AtomicXor)
            || is_among(Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap);
        demand!(self, instruction, !is_barred, "cannot work with 'bf16'");
        if instruction.opcode == Op::Dot {
            self.need_capability(instruction, &[Capability::BFloat16DotProductKHR], " for 'bf16'");
        }
    }

    fn check_unsigned(&mut self, instruction: &Instruction<'_, 'm>) {
        let ty = self.binary.ty(instruction.ty);
        let number = ty.downcast::<StructType>().and_then(|pair| pair.members().first()).map_or(ty, |low| low.ty());
        demand!(self, instruction, !number.element_type().is_signed_integer(), "must not be signed, but is '{ty}'");
    }

    fn check_replicate(&mut self, constant: &Instruction<'_, 'm>) {
        let (ty, part) = (self.binary.ty(constant.ty), self.binary.definition(constant.word(0)).ty);
        let declaration = self.binary.definition(constant.ty);
        let fits = match declaration.opcode {
            Op::TypeStruct => declaration.operands.iter().all(|&member| member == part),
            opcode => opcode != Op::TypeRuntimeArray,
        };
        demand!(self, constant, fits, "cannot fill '{ty}' with one value");
    }

    fn check_spec_operation(&mut self, operation: &Instruction<'_, 'm>) {
        match Op::from_u32(operation.word(0)) {
            Some(Op::UConvert) if !self.has(Capability::Kernel) => {
                self.need(operation, Need::version(Version::V1_4), " for 'spirv.UConvert', outside a kernel");
            }
            Some(opcode) => self.check_value(&Instruction { opcode, operands: &operation.operands[1..], ..*operation }),
            None => {}
        }
    }

    fn check_printf(&mut self, call: &Instruction<'_, 'm>) {
        let (format, result) = (self.binary.type_of(call.word(2)), self.binary.ty(call.ty));
        let is_text = format.downcast::<PointerType>().is_some_and(|pointer| {
            pointer.storage_class() == StorageClass::UniformConstant && pointer.pointee().bit_width() == Some(8)
        });
        demand!(self, call, is_text, "needs a '!spirv.ptr<i8, UniformConstant>' as its format, but has '{format}'");
        demand!(self, call, result.bit_width() == Some(32), "must give a 32-bit integer, but gives '{result}'");
    }

    fn check_integer_dot(&mut self, product: &Instruction<'_, 'm>) {
        use Capability::{DotProductInput4x8Bit, DotProductInput4x8BitPacked, DotProductInputAll};
        let factor = self.binary.type_of(product.word(0));
        let capabilities: &[_] = match (element_count(factor), factor.element_type().bit_width()) {
            _ if !factor.is_vector() => &[DotProductInput4x8BitPacked],
            (4, Some(8)) => &[DotProductInput4x8Bit, DotProductInputAll],
            _ => &[DotProductInputAll],
        };
        self.need_capability(product, capabilities, format_args!(" for '{factor}'"));
        if matches!(product.opcode, Op::UDot | Op::UDotAccSat) {
            self.check_unsigned(product);
        }
        let is_unsigned = !factor.is_vector() || !factor.element_type().is_signed_integer();
        let fits = is_unsigned || matches!(product.opcode, Op::SDot | Op::SDotAccSat);
        demand!(self, product, fits, "needs unsigned factors, but has '{factor}'");
    }

    fn check_group(&mut self, instruction: &Instruction<'_, 'm>) {
        use Capability::{GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT};
        let (binary, result) = (self.binary, self.binary.ty(instruction.ty));
        let is_ballot = |ty: Type| ty.element_type().bit_width() == Some(32);
        match instruction.opcode {
            Op::GroupNonUniformBallot => {
                demand!(self, instruction, is_ballot(result), "must give 32-bit integers, but gives '{result}'");
            }
            Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB => {
                let ballot = binary.type_of(instruction.word(1));
                demand!(self, instruction, is_ballot(ballot), "needs 32-bit integers, but has '{ballot}'");
            }
            Op::GroupNonUniformBroadcast => {
                let is_plain = result.is_vector() || result.bit_width().is_some();
                demand!(self, instruction, is_plain, "can only share a scalar or a vector, but has '{result}'");
                let id = binary.definition(instruction.word(2));
                demand!(self, instruction, !binary.ty(id.ty).is_signed_integer(), "needs an id that is not signed");
                if !id.opcode.is_constant() {
                    self.need(instruction, Need::version(Version::V1_5), " for an id that is no constant");
                }
            }
            opcode if (Op::GroupNonUniformIAdd..=Op::GroupNonUniformLogicalXor).contains(&opcode) => {
                let Some(operation) = instruction.case::<GroupOperation>(1) else { return };
                let fits = operation <= GroupOperation::ClusteredReduce;
                demand!(self, instruction, fits, "lacks the ballot that '{operation}' takes");
                if operation < GroupOperation::ClusteredReduce {
                    let all = [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT];
                    self.need_capability(instruction, &all, "");
                }
                let is_signed = binary.type_of(instruction.word(3)).is_signed_integer();
                demand!(self, instruction, !is_signed, "needs a cluster size that is not signed");
                if matches!(opcode, Op::GroupNonUniformUMin | Op::GroupNonUniformUMax) {
                    self.check_unsigned(instruction);
                }
            }
            _ => {}
        }
    }
}
