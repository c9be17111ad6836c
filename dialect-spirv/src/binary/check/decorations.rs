//! What each decoration may be attached to.

use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::index::Part;
use super::{Checker, Instruction, demand};
use crate::Decoration::{self, *};
use crate::grammar::Operand;
use crate::{ImageSamplerUseInfo, ImageType, MemoryModel, StorageClass, Version};

/// Of each pair, a target may have one.
const RIVALS: [[Decoration; 2]; 4] =
    [[Block, BufferBlock], [RowMajor, ColMajor], [Restrict, Aliased], [RestrictPointer, AliasedPointer]];

impl<'m> Checker<'_, 'm> {
    pub(super) fn check_decoration(&mut self, decoration: &Instruction<'_, 'm>) {
        let (binary, (target, number, arguments)) = (self.binary, decoration.as_decoration());
        let Some(kind) = Decoration::from_value(number) else { return };
        let subject = binary.definition(target.0);
        let wanted = match target.1 {
            Some(_) => (!is_for_members(kind)).then_some("cannot be on a member of a struct"),
            None => self.fault_of_target(kind, subject, arguments),
        };
        if let Some(fault) = wanted {
            return self.object(decoration, format_args!("has the decoration '{kind}', which {fault}"));
        }
        let first = binary.decoration(target, kind).unwrap_or_default();
        let may_repeat = matches!(kind, UserSemantic | FuncParamAttr | CacheControlLoadINTEL | CacheControlStoreINTEL);
        demand!(self, decoration, may_repeat || std::ptr::eq(first, arguments), "has the decoration '{kind}' twice");
        for [_, rival] in RIVALS.into_iter().filter(|pair| pair[0] == kind) {
            demand!(self, decoration, binary.decoration(target, rival).is_none(), "has both '{kind}' and '{rival}'");
        }
        let fits = !matches!(kind, Coherent | Volatile) || self.module.memory_model() != MemoryModel::Vulkan;
        demand!(self, decoration, fits, "has the decoration '{kind}', which the memory model 'Vulkan' forbids");
        if decoration.opcode == Op::DecorateId {
            let argument = binary.definition(decoration.word(2));
            let (fits, wanted) = match kind {
                CounterBuffer => (argument.opcode == Op::Variable, "a global variable"),
                AliasScopeINTEL | NoAliasINTEL => (false, "a list of scopes"),
                _ => (argument.opcode.is_constant() && binary.ty(argument.ty).is_integer(), "a constant integer"),
            };
            demand!(self, decoration, fits, "has the decoration '{kind}', which takes {wanted}");
        }
    }

    /// In a shader, a mode of rounding is only for a number that is narrowed on its way into memory.
    pub(super) fn check_rounded_operands(&mut self, user: &Instruction<'_, 'm>, operands: &[Operand]) {
        use StorageClass::{Input, Output, PhysicalStorageBuffer, PushConstant, StorageBuffer, Uniform};
        let binary = self.binary;
        let is_rounded = |operand: &Operand| {
            matches!(*operand, Operand::Id(_, id)
                if binary.definition(id).opcode == Op::FConvert && binary.is_decorated(id, FPRoundingMode))
        };
        if user.opcode != Op::FConvert && operands.iter().any(is_rounded) && self.has(Capability::Shader) {
            let class = binary.class_of(user.word(0)).filter(|_| user.opcode == Op::Store);
            let fits =
                matches!(class, Some(StorageBuffer | PhysicalStorageBuffer | Uniform | PushConstant | Input | Output))
                    && binary.contents(binary.pointee_of(user.word(0))).has(Part::Float16);
            demand!(
                self,
                user,
                fits,
                "uses a value with 'FPRoundingMode', which a shader may only store as 16-bit floats"
            );
        }
    }

    fn fault_of_target(
        &self,
        kind: Decoration,
        subject: &Instruction<'_, 'm>,
        arguments: &[u32],
    ) -> Option<&'static str> {
        let (opcode, class) = (subject.opcode, self.binary.class_of(subject.id));
        let is_variable = opcode == Op::Variable;
        let is_memory = is_variable || (opcode == Op::FunctionParameter && class.is_some());
        let (fits, fault) = match kind {
            SpecId => (
                matches!(opcode, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse),
                "is for a scalar specialization constant",
            ),
            Block | BufferBlock | GLSLShared | GLSLPacked | CPacked => (opcode == Op::TypeStruct, "is for a struct"),
            ArrayStride => (
                matches!(opcode, Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer),
                "is for the type of an array or a pointer",
            ),
            RowMajor | ColMajor | MatrixStride => (false, "is for a member of a struct"),
            BuiltIn if arguments == [crate::BuiltIn::WorkgroupSize.value()] && self.has(Capability::Shader) => {
                (opcode.is_constant(), "as 'WorkgroupSize' is for a constant in a shader")
            }
            BuiltIn | Invariant | Constant | Location | Index | Binding | DescriptorSet | InputAttachmentIndex => {
                (is_variable, "is for a variable")
            }
            Component if is_variable => {
                (matches!(class, Some(StorageClass::Input | StorageClass::Output)), "is for an input or an output")
            }
            NonWritable if is_memory => (
                self.can_be_read_only(subject, class),
                "is for a buffer, a storage image or, from version v1.4, a private variable",
            ),
            NoPerspective | Flat | Patch | Centroid | Sample | Restrict | Aliased | Volatile | Coherent
            | NonWritable | NonReadable | XfbBuffer | XfbStride | Component | Stream | RestrictPointer
            | AliasedPointer => (is_memory, "is for a variable, or a parameter that is a pointer"),
            LinkageAttributes => (
                opcode == Op::Function || (is_variable && subject.function == 0),
                "is for a function or a global variable",
            ),
            NoSignedWrap | NoUnsignedWrap => (
                matches!(opcode, Op::IAdd | Op::ISub | Op::IMul | Op::ShiftLeftLogical | Op::SNegate | Op::ExtInst),
                "is for a sum, a difference, a product, a negation or a left shift of integers",
            ),
            FPRoundingMode if self.has(Capability::Shader) => {
                (opcode == Op::FConvert, "in a shader is for 'spirv.FConvert'")
            }
            FPRoundingMode => {
                ((Op::ConvertFToU..=Op::FConvert).contains(&opcode) || opcode == Op::ExtInst, "is for a conversion")
            }
            AlignmentId | MaxByteOffsetId => (class.is_some() && opcode != Op::Function, "is for a pointer"),
            CounterBuffer | UserSemantic | UserTypeGOOGLE | MemoryINTEL | MergeINTEL | ClobberINTEL => {
                (opcode != Op::Function, "cannot be on a function")
            }
            Uniform | UniformId => (opcode != Op::Function && !self.binary.ty(subject.ty).is_none(), "is for a value"),
            RelaxedPrecision => (!opcode.is_type(), "cannot be on a type"),
            _ => return None,
        };
        (!fits).then_some(fault)
    }

    fn can_be_read_only(&self, memory: &Instruction<'_, 'm>, class: Option<StorageClass>) -> bool {
        let object = self.binary.without_arrays(self.binary.pointee_of(memory.id));
        match class {
            Some(StorageClass::Function | StorageClass::Private) => {
                memory.opcode == Op::Variable && self.environment.version() >= Version::V1_4
            }
            Some(StorageClass::StorageBuffer) => self.binary.is_decorated(object, Block),
            Some(StorageClass::Uniform) => self.binary.contents(object).has(Part::Block),
            Some(StorageClass::UniformConstant) => {
                self.binary.ty(object).downcast().map(ImageType::sampler_use) == Some(ImageSamplerUseInfo::NoSampler)
            }
            _ => false,
        }
    }
}

fn is_for_members(kind: Decoration) -> bool {
    let is_for_type = matches!(kind, Block | BufferBlock | ArrayStride | GLSLShared | GLSLPacked | CPacked);
    let is_for_variable = matches!(kind, Aliased | Constant | Index | Binding | DescriptorSet | InputAttachmentIndex)
        || matches!(
            kind,
            RestrictPointer | AliasedPointer | CounterBuffer | LinkageAttributes | FuncParamAttr | SpecId
        );
    let is_for_value = matches!(kind, Uniform | UniformId | NonUniform | SaturatedConversion | NoContraction)
        || matches!(kind, FPRoundingMode | FPFastMathMode | NoSignedWrap | NoUnsignedWrap)
        || matches!(kind, Alignment | MaxByteOffset | AlignmentId | MaxByteOffsetId);
    !is_for_type && !is_for_variable && !is_for_value
}
