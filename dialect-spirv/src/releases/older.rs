//! How the ops of the releases before MLIR 22 differ. MLIR 18 is taken to be like 19.

use mlirs_core::Attribute;
use mlirs_core::definition::Enumeration;
use mlirs_core::releases::{Difference, between, only, until};

use super::syntax::*;
use super::upgrades;
use crate::enums::*;

/// Lists of ops that are also parts of longer ones.
macro_rules! list {
    (atomics) => {
        "AtomicAnd AtomicExchange AtomicIAdd AtomicIDecrement AtomicIIncrement AtomicISub AtomicOr AtomicSMax \
         AtomicSMin AtomicUMax AtomicUMin AtomicXor EXT.AtomicFAdd "
    };
    (exchanges) => {
        "AtomicCompareExchange AtomicCompareExchangeWeak "
    };
    (reductions) => {
        "GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor GroupNonUniformFAdd \
         GroupNonUniformFMax GroupNonUniformFMin GroupNonUniformFMul GroupNonUniformIAdd GroupNonUniformIMul \
         GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor GroupNonUniformSMax \
         GroupNonUniformSMin GroupNonUniformUMax GroupNonUniformUMin "
    };
}

const WITH_SEMANTICS: &str = concat!(list!(atomics), list!(exchanges), "ControlBarrier MemoryBarrier");
const WITH_EXECUTION_SCOPE: &str = concat!(
    list!(reductions),
    "ControlBarrier GroupBroadcast GroupNonUniformBallot GroupNonUniformBroadcast GroupNonUniformElect"
);
const SEMANTICS: &str = "equal_semantics memory_semantics semantics unequal_semantics";

pub(super) const NV_MATRICES: &str = "SPV_NV_cooperative_matrix is gone, and a matrix of SPV_KHR_cooperative_matrix needs a use that this does not state";
pub(super) const JOINT_MATRICES: &str = "SPV_INTEL_joint_matrix is gone";

pub(super) const DIFFERENCES: &[Difference] = &[
    // Ops that came, went or were renamed
    only(15).calls("EXT.AtomicFAdd", "AtomicFAddEXT"),
    only(15).calls("INTEL.SubgroupBlockRead", "SubgroupBlockReadINTEL"),
    only(15).calls("INTEL.SubgroupBlockWrite", "SubgroupBlockWriteINTEL"),
    only(15).calls("KHR.AssumeTrue", "AssumeTrueKHR"),
    only(15).calls("KHR.SubgroupBallot", "SubgroupBallotKHR"),
    only(15).refuses(
        "CooperativeMatrixLengthNV CooperativeMatrixLoadNV CooperativeMatrixMulAddNV CooperativeMatrixStoreNV",
        NV_MATRICES,
    ),
    between(16, 17).refuses(
        "NV.CooperativeMatrixLength NV.CooperativeMatrixLoad NV.CooperativeMatrixMulAdd NV.CooperativeMatrixStore",
        NV_MATRICES,
    ),
    between(16, 19).refuses(
        "INTEL.JointMatrixLoad INTEL.JointMatrixMad INTEL.JointMatrixStore INTEL.JointMatrixWorkItemLength",
        JOINT_MATRICES,
    ),
    only(15).lacks_ops(
        "CL.fmax CL.fmin CL.rint CL.s_max CL.s_min CL.u_max CL.u_min GL.RoundEven GenericCastToPtr \
         GenericCastToPtrExplicit GroupFAdd GroupFMax GroupFMin GroupIAdd GroupNonUniformShuffle \
         GroupNonUniformShuffleDown GroupNonUniformShuffleUp GroupNonUniformShuffleXor GroupSMax GroupSMin GroupUMax \
         GroupUMin IAddCarry KHR.GroupFMul KHR.GroupIMul PtrCastToGeneric SDot SDotAccSat SMulExtended SUDot \
         SUDotAccSat UDot UDotAccSat UMulExtended",
    ),
    until(16).lacks_ops(
        "CL.printf ConvertPtrToU ConvertUToPtr INTEL.ConvertBF16ToF INTEL.ConvertFToBF16 KHR.CooperativeMatrixLength \
         KHR.CooperativeMatrixLoad KHR.CooperativeMatrixStore",
    ),
    until(17).lacks_ops(
        "CL.acos CL.acosh CL.asin CL.asinh CL.atan CL.atan2 CL.atanh CL.cosh CL.mix CL.sinh CL.tan Dot \
         GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor GroupNonUniformLogicalAnd \
         GroupNonUniformLogicalOr GroupNonUniformLogicalXor KHR.CooperativeMatrixMulAdd",
    ),
    until(19).lacks_ops(
        "EmitVertex EndPrimitive GL.Cross GL.Distance GL.Normalize GL.Reflect GroupNonUniformBallotFindLSB \
         GroupNonUniformBallotFindMSB INTEL.ControlBarrierArrive INTEL.ControlBarrierWait MatrixTimesVector",
    ),
    until(20).lacks_ops(
        "EXT.ConstantCompositeReplicate EXT.EmitMeshTasks EXT.SetMeshOutputs EXT.SpecConstantCompositeReplicate \
         GL.Acosh GL.Asinh GL.Atanh GL.Exp2 GL.FindILsb GL.FindSMsb GL.Fract GL.Length GL.Log2 GL.PackHalf2x16 \
         GL.UnpackHalf2x16 GroupNonUniformAll GroupNonUniformAllEqual GroupNonUniformAny \
         GroupNonUniformBallotBitCount GroupNonUniformRotateKHR ImageFetch ImageRead ImageSampleExplicitLod \
         ImageSampleImplicitLod ImageSampleProjDrefImplicitLod ImageWrite Kill VectorTimesMatrix",
    ),
    until(21).lacks_ops(
        "ARM.Graph ARM.GraphConstant ARM.GraphEntryPoint ARM.GraphOutputs GL.PackSnorm4x8 GL.UnpackSnorm4x8 \
         GroupNonUniformQuadSwap INTEL.RoundFToTF32 IsFinite Switch",
    ),
    // Custom forms
    only(15).spells("FNegate SNegate", &NEGATE),
    only(15).spells("CompositeConstruct", &CONSTRUCT),
    only(15).spells("MatrixTimesScalar", &MATRIX_SCALAR),
    only(15).spells("ControlBarrier", &CONTROL_BARRIER),
    only(15).spells("MemoryBarrier", &MEMORY_BARRIER),
    only(15).spells("GroupBroadcast GroupNonUniformBroadcast", &GROUP_EXCHANGE),
    only(15).spells("GroupNonUniformElect", &GROUP_ELECT),
    only(15).spells("GroupNonUniformBallot", &GROUP_BALLOT),
    until(17).spells(list!(atomics), &ATOMIC),
    until(17).spells(list!(exchanges), &ATOMIC_COMPARE),
    until(17).spells("SDot SDotAccSat SUDot SUDotAccSat UDot UDotAccSat", &INTEGER_DOT),
    until(17).spells("VectorShuffle", &SHUFFLE),
    until(17).spells("KHR.CooperativeMatrixLoad", &MATRIX_LOAD),
    until(17).spells("KHR.CooperativeMatrixStore", &MATRIX_STORE),
    until(19).spells("AccessChain", &ACCESS_CHAIN),
    until(19).spells("InBoundsPtrAccessChain PtrAccessChain", &POINTER_CHAIN),
    until(19).spells(list!(reductions), &GROUP_CLUSTERED),
    until(19).spells("INTEL.SubgroupBlockRead", &BLOCK_READ),
    until(19).spells("CL.printf", &PRINTF),
    until(20).spells("ImageDrefGather", &GATHER),
    // Attributes that had other names or places
    until(16).lacks("GlobalVariable func", "linkage_attributes"),
    until(20).renames("ImageDrefGather", "image_operands", "imageoperands"),
    until(20).keeps_in_dictionary("FunctionCall", "arg_attrs res_attrs"),
    until(20).keeps_in_dictionary("KHR.CooperativeMatrixLoad KHR.CooperativeMatrixStore", "alignment"),
    // They declare `builtin`, but their custom form and their binaries go by `built_in`.
    until(21).keeps_in_dictionary("GlobalVariable", "built_in"),
    until(21).allows("GlobalVariable", "builtin"),
    until(21).upgrades("GlobalVariable", upgrades::global_variable),
    until(20).hints("imageoperands"),
    until(21).hints("builtin"),
    // Enumerations that were stored as numbers
    only(15).stores(WITH_SEMANTICS, "memory_scope", case_of::<Scope>),
    only(15).stores(WITH_SEMANTICS, SEMANTICS, case_of::<MemorySemantics>),
    only(15).stores(WITH_EXECUTION_SCOPE, "execution_scope", case_of::<Scope>),
    only(15).stores(list!(reductions), "group_operation", case_of::<GroupOperation>),
    only(15).stores("CopyMemory Load Store", "memory_access source_memory_access", case_of::<MemoryAccess>),
    only(15).stores("EntryPoint", "execution_model", case_of::<ExecutionModel>),
    only(15).stores("ExecutionMode", "execution_mode", case_of::<ExecutionMode>),
    only(15).stores("ImageDrefGather", "image_operands", case_of::<ImageOperands>),
    only(15).stores("Variable", "storage_class", case_of::<StorageClass>),
    only(15).stores("func", "function_control", case_of::<FunctionControl>),
    only(15).stores("mlir.loop", "loop_control", case_of::<LoopControl>),
    only(15).stores("mlir.selection", "selection_control", case_of::<SelectionControl>),
    only(15).stores("module", "addressing_model", case_of::<AddressingModel>),
    only(15).stores("module", "memory_model", case_of::<MemoryModel>),
    // Rules that were added
    until(17).upgrades("func", upgrades::let_arguments_alias),
    until(17).upgrades("Variable", upgrades::let_variable_alias),
    until(21).limits("GlobalVariable", upgrades::has_implied_block),
];

pub(super) fn case_of<E: Enumeration>(number: &Attribute) -> Option<Attribute> {
    E::from_value(number.as_i64()?.try_into().ok()?).map(Into::into)
}
