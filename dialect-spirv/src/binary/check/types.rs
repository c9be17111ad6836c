//! The rules of types, and of the narrow numbers that a shader may only load, convert and store.

use mlirs_core::Type;
use mlirs_core::numeric::FloatKind;
use spirv::{Capability, Op};

use super::index::Part;
use super::{Checker, Instruction, demand};
use crate::grammar::Operand;
use crate::{CooperativeMatrixType, Decoration, ImageType, StorageClass, TensorArmType};

/// Each narrow number, with its name and the capability to compute with it.
const NARROW: [(Part, &str, Capability); 3] = [
    (Part::Int8, "8-bit integers", Capability::Int8),
    (Part::Int16, "16-bit integers", Capability::Int16),
    (Part::Float16, "16-bit floats", Capability::Float16),
];

impl<'m> Checker<'_, 'm> {
    pub(super) fn check_type(&mut self, declaration: &Instruction<'_, 'm>) {
        let ty = self.binary.ty(declaration.id);
        let purpose = format_args!(" for '{ty}'");
        match (declaration.opcode, declaration.operands) {
            (Op::TypeInt, &[width, signedness]) => {
                demand!(self, declaration, matches!(width, 8 | 16 | 32 | 64), "uses '{ty}', which SPIR-V lacks");
                let fits = signedness == 0 || !self.has(Capability::Kernel);
                demand!(self, declaration, fits, "uses '{ty}', but the integers of a kernel have no sign");
                if width == 64 {
                    self.need_capability(declaration, &[Capability::Int64], purpose);
                }
            }
            (Op::TypeFloat, [64]) => self.need_capability(declaration, &[Capability::Float64], purpose),
            (Op::TypeVector, [_, 8 | 16]) => self.need_capability(declaration, &[Capability::Vector16], purpose),
            (Op::TypeVector, [_, length]) => {
                demand!(self, declaration, matches!(length, 2..=4), "uses '{ty}', which SPIR-V lacks");
            }
            (Op::TypeArray, &[element, length]) => {
                self.check_parts(declaration, &[element]);
                let fits =
                    self.binary.definition(length).opcode.is_constant() && self.binary.type_of(length).is_integer();
                demand!(self, declaration, fits, "uses '{ty}', whose length is no constant integer");
            }
            (Op::TypeRuntimeArray, element) => self.check_parts(declaration, element),
            (Op::TypeStruct, members) => self.check_struct(declaration, members),
            (Op::TypePointer, _) => self.check_addressed_buffer(declaration),
            (Op::TypeSampledImage, _) => self.check_sampled_image_type(declaration),
            (Op::TypeFunction, [_, parameters @ ..]) => {
                self.check_parts(declaration, parameters);
                self.limit(declaration, parameters.len(), 255, "parameters");
            }
            (Op::TypeForwardPointer, &[pointer, _]) => {
                let (ty, pointee) = (self.binary.ty(pointer), self.binary.definition(pointer).word(1));
                let fits = self.binary.definition(pointee).opcode == Op::TypeStruct;
                demand!(
                    self,
                    declaration,
                    fits,
                    "uses '{ty}', but a struct can only refer to itself by a pointer to a struct"
                );
            }
            _ => {}
        }
        if let Some(image) = ty.downcast::<ImageType>() {
            self.check_image_type(declaration, image);
        } else if let Some(matrix) = ty.downcast::<CooperativeMatrixType>() {
            let fits = is_number(matrix.element()) && matrix.rows() > 0 && matrix.columns() > 0;
            demand!(self, declaration, fits, "uses '{ty}', which must have rows and columns of numbers");
            if matrix.element().float_kind() == Some(FloatKind::BF16) {
                self.need_capability(declaration, &[Capability::BFloat16CooperativeMatrixKHR], purpose);
            }
            if self.has(Capability::Shader) {
                self.need_capability(declaration, &[Capability::VulkanMemoryModel], purpose);
            }
        } else if let Some(tensor) = ty.downcast::<TensorArmType>() {
            demand!(self, declaration, tensor.element().bit_width().is_some(), "uses '{ty}', which must hold scalars");
        }
    }

    /// A narrow type needs some capability for it. What is done with the type has had its say on which.
    pub(super) fn check_narrow_types(&mut self) {
        use StorageClass::{Input, PushConstant, StorageBuffer, Uniform, Workgroup};
        let scalars =
            self.binary.instructions().iter().filter(|each| matches!(each.opcode, Op::TypeInt | Op::TypeFloat));
        for scalar in scalars {
            for (part, _, full) in NARROW.into_iter().filter(|each| self.binary.contents(scalar.id).has(each.0)) {
                let stores =
                    [StorageBuffer, Uniform, PushConstant, Input, Workgroup].map(|class| to_store(part, class));
                let buffer = (full == Capability::Float16).then_some(Capability::Float16Buffer);
                let all: Vec<_> = [full].into_iter().chain(stores.into_iter().flatten()).chain(buffer).collect();
                self.need_capability(scalar, &all, format_args!(" for '{}'", self.binary.ty(scalar.id)));
            }
        }
    }

    pub(super) fn check_narrow_values(&mut self, instruction: &Instruction<'_, 'm>, operands: &[Operand]) {
        let binary = self.binary;
        let is_aggregate = |ty: u32| matches!(binary.definition(ty).opcode, Op::TypeStruct | Op::TypeArray);
        match instruction.opcode {
            Op::FConvert | Op::SConvert | Op::UConvert | Op::Function | Op::FunctionParameter | Op::Name => {}
            Op::CopyObject | Op::CopyLogical => {}
            opcode if opcode.is_annotation() => {}
            Op::Load | Op::Store if !is_aggregate(binary.pointee_of(instruction.word(0))) => {}
            Op::Load | Op::Store | Op::CopyMemory => {
                self.compute_with(instruction, binary.pointee_of(instruction.word(0)))
            }
            _ => {
                self.compute_with(instruction, instruction.ty);
                for operand in operands {
                    if let Operand::Id(_, id) = *operand {
                        self.compute_with(instruction, binary.definition(id).ty);
                    }
                }
            }
        }
    }

    pub(super) fn check_narrow_variable(&mut self, variable: &Instruction<'_, 'm>, class: StorageClass) {
        let pointee = self.binary.pointee_of(variable.id);
        let is_buffer = class == StorageClass::Uniform
            && self.binary.is_decorated(self.binary.without_arrays(pointee), Decoration::BufferBlock);
        for (part, name, full) in NARROW {
            if self.binary.contents(pointee).has(part) && self.has(Capability::Shader) {
                let store = to_store(part, if is_buffer { StorageClass::StorageBuffer } else { class });
                // Shared memory has a layout only if the module says so.
                let store = store.filter(|&store| class != StorageClass::Workgroup || self.has(store));
                let all: Vec<_> = store.into_iter().chain([full]).collect();
                self.need_capability(variable, &all, format_args!(" to hold {name} in '{class}' memory"));
            }
        }
    }

    #[inline]
    fn compute_with(&mut self, instruction: &Instruction<'_, 'm>, ty: u32) {
        let contents = self.binary.contents(ty);
        for (part, name, full) in NARROW {
            if contents.has(part) && self.has(Capability::Shader) {
                self.need_capability(instruction, &[full], format_args!(" to work with {name}"));
            }
        }
    }

    fn check_parts(&mut self, declaration: &Instruction<'_, 'm>, parts: &[u32]) {
        let is_value = |&part: &u32| !matches!(self.binary.definition(part).opcode, Op::TypeVoid | Op::TypeFunction);
        let ty = self.binary.ty(declaration.id);
        demand!(self, declaration, parts.iter().all(is_value), "uses '{ty}', of which a part is no type of a value");
    }

    fn check_struct(&mut self, declaration: &Instruction<'_, 'm>, members: &[u32]) {
        let (binary, id) = (self.binary, declaration.id);
        let ty = binary.ty(id);
        self.check_parts(declaration, members);
        self.limit(declaration, members.len(), 16_383, "members of a struct");
        // Only the struct that passes the limit is blamed, and not each one around it.
        if binary.contents(id).depth == 256 {
            self.limit(declaration, 256, 255, "levels of structs");
        }
        let holds = |part| members.iter().any(|&member| binary.contents(member).has(part));
        let is_block = binary.is_block(id);
        demand!(self, declaration, !is_block || !holds(Part::Block), "uses '{ty}', which nests a 'Block' in another");
        demand!(self, declaration, !holds(Part::BuiltIns), "uses '{ty}', which holds a struct of built-ins");
        let is_built_in = |&index: &u32| binary.decoration((id, Some(index)), Decoration::BuiltIn).is_some();
        let built_ins = (0..members.len() as u32).filter(is_built_in).count();
        let fits = built_ins == 0 || built_ins == members.len();
        demand!(self, declaration, fits, "uses '{ty}', of which only some members are built-ins");
    }
}

/// The capability to keep a narrow number in one kind of memory.
fn to_store(part: Part, class: StorageClass) -> Option<Capability> {
    use Capability::*;
    let (of_bytes, of_halves) = match class {
        StorageClass::StorageBuffer => (Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess),
        StorageClass::Uniform => (Some(UniformAndStorageBuffer8BitAccess), UniformAndStorageBuffer16BitAccess),
        StorageClass::PushConstant => (Some(StoragePushConstant8), StoragePushConstant16),
        StorageClass::Input | StorageClass::Output => (None, StorageInputOutput16),
        StorageClass::Workgroup => {
            (Some(WorkgroupMemoryExplicitLayout8BitAccessKHR), WorkgroupMemoryExplicitLayout16BitAccessKHR)
        }
        _ => return None,
    };
    if matches!(part, Part::Int8) { of_bytes } else { Some(of_halves) }
}

pub(super) fn is_number(ty: Type) -> bool {
    ty.bit_width().is_some_and(|width| width > 1)
}
