//! The versions of SPIR-V that have a feature without an extension.

use spirv::Op;

use super::{Feature, OperandKind};
use crate::Version::{self, *};

/// The version that brought `feature`, if it is later than 1.0.
pub(super) fn first_with(feature: Feature) -> Option<Version> {
    match feature {
        Feature::Instruction(opcode) => first_with_instruction(opcode),
        Feature::Case(kind, value) => first_with_case(kind, value),
        Feature::Gl(_) | Feature::Cl(_) => None,
    }
}

/// The last version that has `feature`, if a later one took it away.
pub(super) fn last_with(feature: Feature) -> Option<Version> {
    const BUFFER_BLOCK: u32 = spirv::Decoration::BufferBlock as u32;
    match feature {
        Feature::Instruction(Op::AtomicCompareExchangeWeak) => Some(V1_3),
        Feature::Instruction(Op::LessOrGreater) => Some(V1_5),
        Feature::Case(OperandKind::Decoration, BUFFER_BLOCK) => Some(V1_3),
        _ => None,
    }
}

/// The first version that an extension can extend.
pub(super) fn first_for_extension(name: &str) -> Version {
    match name {
        "SPV_KHR_vulkan_memory_model" => V1_3,
        "SPV_EXT_mesh_shader" | "SPV_KHR_workgroup_memory_explicit_layout" => V1_4,
        _ => V1_0,
    }
}

fn first_with_instruction(opcode: Op) -> Option<Version> {
    let is_among = |first: Op, last: Op| (first..=last).contains(&opcode);
    Some(match opcode {
        _ if is_among(Op::SizeOf, Op::ModuleProcessed) => V1_1,
        Op::ExecutionModeId | Op::DecorateId => V1_2,
        _ if is_among(Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap) => V1_3,
        Op::CopyLogical | Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => V1_4,
        Op::DecorateString | Op::MemberDecorateString => V1_4,
        Op::TerminateInvocation | Op::DemoteToHelperInvocation => V1_6,
        _ if is_among(Op::SDot, Op::SUDotAccSat) => V1_6,
        _ => return None,
    })
}

/// Lists, for each kind of operand, the cases that a version brought. `A..B` stands for all from `A` to `B`.
macro_rules! cases_by_version {
    ($($kind:ident by $number:tt { $($version:ident: $($first:ident $(..$last:ident)?),+;)+ })+) => {
        fn first_with_case(kind: OperandKind, value: u32) -> Option<Version> {
            match kind {
                $(OperandKind::$kind => {
                    $($(
                        let ends = [spirv::$kind::$first $(, spirv::$kind::$last)?].map(cases_by_version!(@$number));
                        if (ends[0]..=ends[ends.len() - 1]).contains(&value) {
                            return Some($version);
                        }
                    )+)+
                    None
                })+
                _ => None,
            }
        }
    };
    (@bit) => { |case| case.bits() };
    (@number) => { |case| case as u32 };
}

cases_by_version! {
    ImageOperands by bit {
        V1_4: SIGN_EXTEND, ZERO_EXTEND;
        V1_5: MAKE_TEXEL_AVAILABLE..VOLATILE_TEXEL;
        V1_6: NONTEMPORAL;
    }
    LoopControl by bit {
        V1_1: DEPENDENCY_INFINITE, DEPENDENCY_LENGTH;
        V1_4: MIN_ITERATIONS..PARTIAL_COUNT;
    }
    MemoryAccess by bit { V1_5: MAKE_POINTER_AVAILABLE..NON_PRIVATE_POINTER; }
    MemorySemantics by bit { V1_5: OUTPUT_MEMORY..VOLATILE; }
    AddressingModel by number { V1_5: PhysicalStorageBuffer64; }
    BuiltIn by number { V1_3: SubgroupEqMask..SubgroupLtMask, BaseVertex..DrawIndex, DeviceIndex, ViewIndex; }
    Capability by number {
        V1_0: Groups;
        V1_1: SubgroupDispatch..PipeStorage;
        V1_3: GroupNonUniform..GroupNonUniformQuad, DrawParameters, StorageBuffer16BitAccess..MultiView,
            VariablePointersStorageBuffer, VariablePointers;
        V1_4: DenormPreserve..RoundingModeRTZ;
        V1_5: ShaderLayer, ShaderViewportIndex, StorageBuffer8BitAccess..StoragePushConstant8,
            ShaderNonUniform..StorageTexelBufferArrayNonUniformIndexing,
            VulkanMemoryModel..PhysicalStorageBufferAddresses;
        V1_6: UniformDecoration, DemoteToHelperInvocation, DotProductInputAll..DotProduct;
    }
    Decoration by number {
        V1_1: MaxByteOffset;
        V1_2: AlignmentId, MaxByteOffsetId;
        V1_4: UniformId, NoSignedWrap, NoUnsignedWrap, CounterBuffer, UserSemantic;
        V1_5: NonUniform, RestrictPointer, AliasedPointer;
    }
    ExecutionMode by number {
        V1_1: Initializer..SubgroupsPerWorkgroup;
        V1_2: SubgroupsPerWorkgroupId..LocalSizeHintId;
        V1_4: DenormPreserve..RoundingModeRTZ;
    }
    GroupOperation by number { V1_3: ClusteredReduce; }
    MemoryModel by number { V1_5: Vulkan; }
    PackedVectorFormat by number { V1_6: PackedVectorFormat4x8Bit; }
    Scope by number { V1_5: QueueFamily; }
    StorageClass by number { V1_3: StorageBuffer; V1_5: PhysicalStorageBuffer; }
}
