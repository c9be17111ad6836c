//! What the specification says of each instruction and of each case of an enumeration: the operands that it takes,
//! and the version, capabilities and extensions that it needs.
//!
//! The `rspirv` crate has all of that but the versions. Nothing is worked out before it is asked for.

mod environment;
mod need;
mod operands;
mod versions;

use std::fmt;
use std::sync::LazyLock;

use hashbrown::HashMap;
use rspirv::dr::Operand as Case;
pub(crate) use rspirv::grammar::OperandKind;
use rspirv::grammar::{
    GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, LogicalOperand, OPENCL_STD_100_INSTRUCTION_TABLE,
};
use spirv::Op;

pub(crate) use environment::{Addition, Environment};
pub(crate) use need::{Need, directly_implied_by, name_of_capability};
pub(crate) use operands::{Grammar, Mismatch, Operand};

/// Something that a module may use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Feature {
    Instruction(Op),
    /// An instruction of `GLSL.std.450`, or of `OpenCL.std`.
    Gl(u32),
    Cl(u32),
    /// A case of an enumeration, or one bit of a mask.
    Case(OperandKind, u32),
}

impl Feature {
    /// The operands of an instruction, or those that follow a case. `None` if SPIR-V has no such feature.
    pub(crate) fn operands(self) -> Option<Vec<LogicalOperand>> {
        match self {
            Self::Instruction(opcode) => Some(INSTRUCTION_TABLE.lookup_opcode(opcode as u32)?.operands.to_vec()),
            Self::Gl(number) => Some(GLSL_STD_450_INSTRUCTION_TABLE.lookup_opcode(number)?.operands.to_vec()),
            Self::Cl(number) => Some(OPENCL_STD_100_INSTRUCTION_TABLE.lookup_opcode(number)?.operands.to_vec()),
            Self::Case(kind, value) => Some(case(kind, value)?.additional_operands()),
        }
    }

    /// Whether a decoration or an execution mode needs the `Id` form of its instruction.
    pub(crate) fn takes_ids(self) -> bool {
        self.first_operand().is_some_and(is_id)
    }

    pub(crate) fn first_operand(self) -> Option<OperandKind> {
        Some(self.operands()?.first()?.kind)
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Instruction(opcode) => write!(f, "Op{opcode:?}"),
            Self::Gl(number) => write!(f, "the instruction {number} of GLSL.std.450"),
            Self::Cl(number) => write!(f, "the instruction {number} of OpenCL.std"),
            Self::Case(kind, value) => match name_of_case(kind, value) {
                Some(name) => write!(f, "the {kind:?} '{name}'"),
                None => write!(f, "the {kind:?} {value}"),
            },
        }
    }
}

/// The instruction with a name such as `OpIAdd`.
pub(crate) fn opcode_called(name: &[u8]) -> Option<Op> {
    static BY_NAME: LazyLock<HashMap<&[u8], Op>> =
        LazyLock::new(|| INSTRUCTION_TABLE.iter().map(|row| (row.opname.as_bytes(), row.opcode)).collect());
    BY_NAME.get(name.strip_prefix(b"Op")?).copied()
}

/// Whether an instruction just stands in a block, and gives no structure to its function or its module.
pub(crate) fn is_plain_instruction(opcode: Op) -> bool {
    use Op::*;
    let is_of_module = opcode.is_type() || opcode.is_constant() || opcode.is_annotation() || opcode.is_debug();
    let is_of_head =
        matches!(opcode, Capability | Extension | ExtInstImport | MemoryModel | SamplerImageAddressingModeNV)
            || matches!(opcode, EntryPoint | ExecutionMode | ExecutionModeId | ExtInstWithForwardRefsKHR);
    let is_of_function = matches!(opcode, Function | FunctionParameter | FunctionEnd | Variable | UntypedVariableKHR)
        || (GraphConstantARM..=GraphEndARM).contains(&opcode);
    let is_of_blocks = (Phi..=Unreachable).contains(&opcode)
        || matches!(opcode, TerminateInvocation | IgnoreIntersectionKHR | TerminateRayKHR | EmitMeshTasksEXT);
    !(is_of_module || is_of_head || is_of_function || is_of_blocks)
}

fn is_id(kind: OperandKind) -> bool {
    matches!(kind, OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics)
}

/// Lists the kinds of operand that are enumerations, each with the dialect's name for it if it has one.
macro_rules! enumerations {
    (masks { $($mask:ident $(= $own_mask:ident)?),* $(,)? } others { $($other:ident $(= $own:ident)?),* $(,)? }) => {
        fn is_mask(kind: OperandKind) -> bool {
            matches!(kind, $(OperandKind::$mask)|*)
        }

        fn is_enumeration(kind: OperandKind) -> bool {
            is_mask(kind) || matches!(kind, $(OperandKind::$other)|*)
        }

        fn case(kind: OperandKind, value: u32) -> Option<Case> {
            match kind {
                $(OperandKind::$mask => spirv::$mask::from_bits(value).map(Case::$mask),)*
                $(OperandKind::$other => spirv::$other::from_u32(value).map(Case::$other),)*
                _ => None,
            }
        }

        /// As the user writes it, where the dialect has the case.
        fn name_of_case(kind: OperandKind, value: u32) -> Option<String> {
            use mlirs_core::definition::Enumeration;
            let own = match kind {
                $($(OperandKind::$mask => crate::$own_mask::CASES.name(value),)?)*
                $($(OperandKind::$other => crate::$own::CASES.name(value),)?)*
                _ => None,
            };
            own.map(str::to_owned).or_else(|| Some(case(kind, value)?.to_string()))
        }
    };
}

enumerations! {
    masks {
        CooperativeMatrixOperands = CooperativeMatrixOperands, FPFastMathMode = FpFastMathMode,
        FunctionControl = FunctionControl, ImageOperands = ImageOperands, LoopControl = LoopControl,
        MemoryAccess = MemoryAccess, MemorySemantics = MemorySemantics, SelectionControl = SelectionControl,
        CooperativeMatrixReduce, MatrixMultiplyAccumulateOperands, RawAccessChainOperands, TensorAddressingOperands,
        TensorOperands,
    }
    others {
        AccessQualifier, AddressingModel = AddressingModel, BuiltIn = BuiltIn, Capability = Capability,
        Decoration = Decoration, Dim = Dim, ExecutionMode = ExecutionMode, ExecutionModel = ExecutionModel,
        FPDenormMode, FPEncoding, FPOperationMode, FPRoundingMode, FunctionParameterAttribute,
        GroupOperation = GroupOperation, ImageFormat, LinkageType, LoadCacheControl, MemoryModel = MemoryModel,
        PackedVectorFormat, Scope = Scope, StorageClass = StorageClass, StoreCacheControl,
    }
}
