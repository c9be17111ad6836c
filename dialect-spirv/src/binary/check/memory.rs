//! The rules of variables, and of loads, stores and atomics.

use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::index::Part;
use super::{Checker, Instruction, alternatives, demand};
use crate::StorageClass::{self, *};
use crate::grammar::Need;
use crate::{AddressingModel, Decoration, ExecutionModel, MemoryAccess, PointerType, Scope, Version};

impl<'a, 'm> Checker<'a, 'm> {
    pub(super) fn check_variable(&mut self, variable: &Instruction<'_, 'm>) {
        let (binary, Some(class)) = (self.binary, variable.case::<StorageClass>(0)) else { return };
        let pointee = binary.pointee_of(variable.id);
        let contents = binary.contents(pointee);
        demand!(
            self,
            variable,
            class != PhysicalStorageBuffer,
            "cannot be in '{class}' memory, which has no variables"
        );
        let is_built_in = contents.has(Part::BuiltIns) || binary.is_decorated(variable.id, Decoration::BuiltIn);
        let fits = !contents.has(Part::Bool) || is_hidden(class) || (matches!(class, Input | Output) && is_built_in);
        demand!(self, variable, fits, "cannot hold a boolean in '{class}' memory, since a boolean has no bit pattern");
        let fits = !contents.has(Part::CooperativeMatrix) || matches!(class, Function | Private);
        demand!(self, variable, fits, "cannot hold a cooperative matrix in '{class}' memory");
        if let Some(&initializer) = variable.operands.get(1) {
            demand!(self, variable, !self.is_imported(variable.id), "is imported, so it cannot have an initializer");
            let fits = !matches!(class, Input | PushConstant | TaskPayloadWorkgroupEXT) && !is_of_rays(class);
            demand!(self, variable, fits, "cannot have an initializer in '{class}' memory");
            let source = binary.definition(initializer);
            demand!(self, variable, source.function == 0, "must start as a constant or a global variable");
        }
        let is_address = binary.ty(pointee).downcast().map(PointerType::storage_class) == Some(PhysicalStorageBuffer);
        let fits = !is_address || self.module.addressing_model() != AddressingModel::Logical;
        demand!(self, variable, fits, "cannot hold an address in the addressing model 'Logical'");
        self.check_aliasing(variable);
        self.check_narrow_variable(variable, class);
        if !contents.has(Part::Bool) {
            self.check_buffer(variable, class);
        }
    }

    pub(super) fn check_access(&mut self, access: &'a Instruction<'a, 'm>) {
        let pointer = access.word(0);
        match access.opcode {
            Op::Load => self.check_transfer(access, pointer, 1, false),
            Op::Store => self.check_transfer(access, pointer, 2, true),
            Op::CooperativeMatrixLoadKHR => self.check_matrix_transfer(access, 3),
            Op::CooperativeMatrixStoreKHR => self.check_matrix_transfer(access, 4),
            Op::CopyMemory => self.check_copy(access),
            opcode if (Op::AtomicLoad..=Op::AtomicXor).contains(&opcode) => self.check_atomic(access),
            Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT => self.check_atomic(access),
            Op::ControlBarrier | Op::ControlBarrierArriveINTEL | Op::ControlBarrierWaitINTEL => {
                self.check_memory_scope(access, 1)
            }
            Op::MemoryBarrier => self.check_memory_scope(access, 0),
            _ => {}
        }
    }

    /// A variable or a parameter that is or holds an address must say whether others reach the same memory.
    pub(super) fn check_aliasing(&mut self, memory: &Instruction<'_, 'm>) {
        let binary = self.binary;
        let is_address =
            |ty: u32| binary.ty(ty).downcast().map(PointerType::storage_class) == Some(PhysicalStorageBuffer);
        let pointee = binary.class_of(memory.id).map(|_| binary.pointee_of(memory.id));
        let (is_itself, held) = match memory.opcode {
            Op::Variable => (false, pointee.map(|ty| binary.without_arrays(ty))),
            _ => (is_address(binary.without_arrays(memory.ty)), pointee),
        };
        let rules = [
            (is_itself, [Decoration::Aliased, Decoration::Restrict]),
            (held.is_some_and(is_address), [Decoration::AliasedPointer, Decoration::RestrictPointer]),
        ];
        for (applies, kinds) in rules {
            let fits = !applies || kinds.iter().any(|&kind| binary.is_decorated(memory.id, kind));
            demand!(self, memory, fits, "needs the decoration {} for an address", alternatives(&kinds));
        }
    }

    pub(super) fn is_imported(&self, id: u32) -> bool {
        let linkage = self.binary.decoration((id, None), Decoration::LinkageAttributes);
        linkage.and_then(<[u32]>::last) == Some(&crate::LinkageType::Import.value())
    }

    /// The memory operands, if there are any, start at `options_at`.
    fn check_transfer(&mut self, access: &'a Instruction<'a, 'm>, pointer: u32, options_at: usize, writes: bool) {
        use ExecutionModel::IntersectionKHR;
        let Some(class) = self.binary.class_of(pointer) else { return };
        let options = access.case::<MemoryAccess>(options_at).unwrap_or_default();
        self.check_source(access, pointer);
        let is_sized = !self.binary.contents(self.binary.pointee_of(pointer)).has(Part::RuntimeArray);
        demand!(self, access, is_sized, "cannot move a whole runtime array");
        let fits = class != PhysicalStorageBuffer || options.contains(MemoryAccess::ALIGNED);
        demand!(self, access, fits, "must be 'Aligned', to access '{class}' memory");
        let is_shared = matches!(class, Uniform | Workgroup | CrossWorkgroup | Generic | Image | StorageBuffer)
            || class == PhysicalStorageBuffer;
        let fits = is_shared || !options.contains(MemoryAccess::NON_PRIVATE_POINTER);
        demand!(self, access, fits, "cannot be 'NonPrivatePointer' in '{class}' memory");
        demand!(
            self,
            access,
            !writes || class != ShaderRecordBufferKHR,
            "writes to '{class}' memory, which is read-only"
        );
        if writes && class == HitAttributeKHR {
            self.confine(access, &[IntersectionKHR], "writes an attribute of a hit");
        }
    }

    fn check_matrix_transfer(&mut self, access: &'a Instruction<'a, 'm>, options_at: usize) {
        let Some(class) = self.binary.class_of(access.word(0)) else { return };
        let fits = matches!(class, Workgroup | StorageBuffer | PhysicalStorageBuffer) || self.has(Capability::Kernel);
        demand!(self, access, fits, "cannot access '{class}' memory, but only a buffer or that of the workgroup");
        let has_booleans = self.binary.contents(self.binary.pointee_of(access.word(0))).has(Part::Bool);
        demand!(self, access, !has_booleans, "cannot access booleans");
        self.check_transfer(access, access.word(0), options_at, false);
    }

    fn check_copy(&mut self, copy: &'a Instruction<'a, 'm>) {
        let is_aligned = copy.case(2).is_some_and(|options: MemoryAccess| options.contains(MemoryAccess::ALIGNED));
        let second = 3 + usize::from(is_aligned);
        let has_second = copy.operands.len() > second;
        if has_second {
            self.need(copy, Need::version(Version::V1_4), " to access the source and the target differently");
        }
        self.check_transfer(copy, copy.word(0), 2, true);
        self.check_transfer(copy, copy.word(1), if has_second { second } else { 2 }, false);
    }

    fn check_atomic(&mut self, atomic: &Instruction<'_, 'm>) {
        let Some(class) = self.binary.class_of(atomic.word(0)) else { return };
        let is_shared = matches!(class, Uniform | StorageBuffer | PhysicalStorageBuffer | AtomicCounter | Image)
            || matches!(class, Workgroup | CrossWorkgroup | Generic | TaskPayloadWorkgroupEXT);
        let fits = is_shared || (class == Function && !self.has(Capability::Shader));
        demand!(self, atomic, fits, "cannot access '{class}' memory");
        self.check_memory_scope(atomic, 1);
        if matches!(atomic.opcode, Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak) {
            let [equal, unequal] = [2, 3].map(|position| self.binary.constant(atomic.word(position)).unwrap_or(0));
            let agree = (equal ^ unequal) & crate::MemorySemantics::VOLATILE.value() == 0;
            demand!(self, atomic, agree, "must be 'Volatile' in both of its semantics, or in neither");
        }
    }

    fn check_memory_scope(&mut self, instruction: &Instruction<'_, 'm>, position: usize) {
        let is_device = self.binary.constant(instruction.word(position)) == Some(Scope::Device.value());
        if is_device && self.has(Capability::VulkanMemoryModel) {
            self.need_capability(instruction, &[Capability::VulkanMemoryModelDeviceScope], " for the Scope 'Device'");
        }
    }
}

/// Whether only shaders see this kind of memory, so that its layout is the implementation's choice.
fn is_hidden(class: StorageClass) -> bool {
    matches!(class, Workgroup | CrossWorkgroup | Private | Function | TaskPayloadWorkgroupEXT) || is_of_rays(class)
}

fn is_of_rays(class: StorageClass) -> bool {
    matches!(class, RayPayloadKHR | IncomingRayPayloadKHR | HitAttributeKHR | CallableDataKHR | IncomingCallableDataKHR)
        || matches!(class, HitObjectAttributeNV | HitObjectAttributeEXT)
}
