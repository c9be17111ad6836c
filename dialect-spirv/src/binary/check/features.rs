//! What the grammar asks of every instruction: its arguments, and the needs of it and of its operands.

use mlirs_core::Operation;
use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::{Checker, Instruction, demand};
use crate::grammar::{Feature, Mismatch, Need, Operand, OperandKind, name_of_capability};
use crate::{GlInstruction, GroupOperation, MemoryModel, MemorySemantics, Scope};

impl<'m> Checker<'_, 'm> {
    /// What the module's `requires` lists has needs of its own.
    pub(super) fn check_declarations(&mut self, model: &Instruction<'_, 'm>) {
        for &capability in self.environment.declared() {
            let purpose = format_args!(" for the capability '{}'", name_of_capability(capability));
            self.need(model, Need::of_capability(capability), purpose);
        }
        for extension in self.environment.extensions() {
            self.need(model, Need::of_extension(extension), format_args!(" for the extension '{extension}'"));
        }
        let fits = !self.has(Capability::VulkanMemoryModel) || self.module.memory_model() == MemoryModel::Vulkan;
        demand!(self, model, fits, "has the capability 'VulkanMemoryModel', so its memory model must be 'Vulkan'");
        let fits = !self.has(Capability::BindlessTextureNV);
        demand!(
            self,
            model,
            fits,
            "has the capability 'BindlessTextureNV', but no op can give the size of its handles"
        );
        self.limit(model, self.binary.bound(), 0x3f_ffff, "ids");
        let globals =
            self.binary.instructions().iter().filter(|each| each.opcode == Op::Variable && each.function == 0);
        self.limit(model, globals.count(), 65_535, "global variables");
    }

    pub(super) fn check_features(&mut self, instruction: &Instruction<'_, 'm>, operands: &[Operand]) {
        if instruction.opcode == Op::ExtInstImport {
            let name = Vec::from_iter(
                instruction.operands.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0),
            );
            self.need(instruction, Need::of_set(&name), "");
        } else if instruction.opcode == Op::ExtInst
            && let Some(&GlInstruction(number)) = instruction.origin.definition().interface()
            && self.features.insert(Feature::Gl(number))
        {
            self.need(instruction, Need::of(Feature::Gl(number)), "");
        }
        for &operand in operands {
            match operand {
                Operand::Feature(feature) => self.use_feature(instruction, feature),
                Operand::Id(OperandKind::IdScope, id) => self.check_scope(instruction, id),
                Operand::Id(OperandKind::IdMemorySemantics, id) => self.check_semantics(instruction, id),
                Operand::Id(..) => {}
            }
        }
    }

    fn use_feature(&mut self, instruction: &Instruction<'_, 'm>, feature: Feature) {
        // This extension brought the plain reductions to shaders, and the grammar has no way to say so.
        if let Feature::Case(OperandKind::GroupOperation, operation) = feature
            && operation <= GroupOperation::ExclusiveScan.value()
            && self.environment.has_extension("SPV_AMD_shader_ballot")
        {
            return;
        }
        match feature {
            _ if !self.features.insert(feature) => {}
            Feature::Instruction(opcode)
                if !opcode.is_annotation() && !opcode.is_type() && instruction.function != 0 =>
            {
                self.need(instruction, Need::of(feature), "");
            }
            _ => self.need(instruction, Need::of(feature), format_args!(" for {feature}")),
        }
    }

    fn check_scope(&mut self, instruction: &Instruction<'_, 'm>, id: u32) {
        let Some(scope) = self.binary.constant(id) else { return };
        let feature = Feature::Case(OperandKind::Scope, scope);
        if Scope::from_value(scope).is_none() {
            return self.object(instruction, Mismatch::Unknown(feature));
        }
        self.use_feature(instruction, feature);
    }

    fn check_semantics(&mut self, instruction: &Instruction<'_, 'm>, id: u32) {
        use MemorySemantics as Is;
        let Some(semantics) = self.binary.constant(id).and_then(MemorySemantics::from_value) else { return };
        for bit in Feature::bits(OperandKind::MemorySemantics, semantics.value()) {
            self.use_feature(instruction, bit);
        }
        let has_any = |bits: MemorySemantics| semantics.value() & bits.value() != 0;
        let is_vulkan = self.module.memory_model() == MemoryModel::Vulkan;
        let fits = !is_vulkan || !has_any(Is::SEQUENTIALLY_CONSISTENT);
        demand!(self, instruction, fits, "cannot be 'SequentiallyConsistent' in the memory model 'Vulkan'");
        let is_barrier = matches!(instruction.opcode, Op::ControlBarrier | Op::MemoryBarrier);
        demand!(self, instruction, !is_barrier || !has_any(Is::VOLATILE), "cannot be 'Volatile', which is for atomics");
        let memory = Is::UNIFORM_MEMORY
            | Is::SUBGROUP_MEMORY
            | Is::WORKGROUP_MEMORY
            | Is::CROSS_WORKGROUP_MEMORY
            | Is::ATOMIC_COUNTER_MEMORY
            | Is::IMAGE_MEMORY
            | Is::OUTPUT_MEMORY;
        for (flag, order) in [(Is::MAKE_AVAILABLE, Is::RELEASE), (Is::MAKE_VISIBLE, Is::ACQUIRE)] {
            let fits = !has_any(flag) || (has_any(order | Is::ACQUIRE_RELEASE) && has_any(memory));
            demand!(
                self,
                instruction,
                fits,
                "is '{flag}', which needs a kind of memory and '{order}' or 'AcquireRelease'"
            );
        }
    }
}
