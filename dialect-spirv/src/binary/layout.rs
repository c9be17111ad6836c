//! Where the operands and attributes of an op lie in its instruction, worked out from its declaration.

use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs_core::Attribute;
use mlirs_core::base::Name;
use mlirs_core::constraints::I32Attr;
use mlirs_core::definition::{Arity, AttributeConstraint, Enumeration, OpDefinition, Presence};

use crate::{
    ClInstruction, CooperativeMatrixLayout, CooperativeMatrixOperands, DIALECT, GlInstruction, GroupOperation,
    ImageOperands, MemoryAccess, MemorySemantics, Opcode, PackedVectorFormat, PrintfInstruction, Scope, StorageClass,
};

/// An op that is one instruction, with no block among its operands.
pub(super) struct Layout {
    pub(super) definition: &'static OpDefinition,
    pub(super) code: Code,
    /// What follows the type and the id of the result.
    pub(super) fields: Vec<Field>,
}

/// Which instruction an op is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Code {
    Core(Opcode),
    Extended(InstructionSet, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum InstructionSet {
    Gl,
    Cl,
    Printf,
}

pub(super) enum Field {
    Operand,
    /// All that are left.
    Operands,
    Attribute {
        name: Name,
        is_optional: bool,
        encoding: Encoding,
    },
    /// The storage class of the result.
    ResultClass,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Literal(Word),
    /// The id of an integer constant.
    Constant(Word),
    /// A number that is there only if the word before it asks for [`MemoryAccess::ALIGNED`].
    Alignment,
    /// All words that are left.
    Literals,
    Type,
    Function,
    /// The id of an `OpString`.
    String,
}

/// Turns a word into an attribute, and back.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) read: fn(u32) -> Option<Attribute>,
    pub(super) write: fn(&Attribute) -> Option<u32>,
}

/// Where an attribute stands among the operands.
#[derive(Clone, Copy)]
enum Place {
    First,
    AfterPointer,
    BeforeLastOperand,
    Last,
}

static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| DIALECT.op_definitions().filter_map(Layout::new).collect());

impl Layout {
    pub(super) fn of_op(definition: &OpDefinition) -> Option<&'static Self> {
        static BY_OP: LazyLock<HashMap<&OpDefinition, &Layout>> =
            LazyLock::new(|| LAYOUTS.iter().map(|layout| (layout.definition, layout)).collect());
        BY_OP.get(definition).copied()
    }

    pub(super) fn of_code(code: Code) -> Option<&'static Self> {
        static BY_CODE: LazyLock<HashMap<Code, &Layout>> =
            LazyLock::new(|| LAYOUTS.iter().map(|layout| (layout.code, layout)).collect());
        BY_CODE.get(&code).copied()
    }

    /// Whether the instruction has a result. That of a call or of printing may be `void`, and then the op has none.
    pub(super) fn has_result(&self) -> bool {
        !self.definition.results().is_empty() || matches!(self.code, Code::Extended(..))
    }

    fn new(definition: &'static OpDefinition) -> Option<Self> {
        let code = Code::of(definition).filter(|_| definition.successors().is_empty())?;
        let count = definition.operands().len();
        let mut placed = Vec::new();
        // A call's descriptions of its arguments are no part of the binary.
        for attribute in definition.attributes().iter().filter(|attribute| !attribute.name().ends_with("_attrs")) {
            let (place, encoding) = place_and_encoding(attribute.name())?;
            let operands_before = match place {
                Place::First => 0,
                Place::AfterPointer => count.min(1),
                Place::BeforeLastOperand => count - 1,
                Place::Last => count,
            };
            let (name, is_optional) = (Name::new(attribute.name()), attribute.presence() != Presence::Required);
            placed.push((operands_before, Field::Attribute { name, is_optional, encoding }));
        }
        let operands = definition.operands().iter();
        placed.extend(
            operands
                .map(|group| if group.arity() == Arity::One { Field::Operand } else { Field::Operands })
                .enumerate(),
        );
        placed.extend((code == Code::Core(Opcode::OpGenericCastToPtrExplicit)).then_some((count, Field::ResultClass)));
        placed.sort_by_key(|&(operands_before, _)| operands_before);
        Some(Self { definition, code, fields: placed.into_iter().map(|(_, field)| field).collect() })
    }
}

impl Code {
    pub(super) fn of(definition: &OpDefinition) -> Option<Self> {
        let gl = || definition.interface().map(|&GlInstruction(number)| Self::Extended(InstructionSet::Gl, number));
        let cl = || definition.interface().map(|&ClInstruction(number)| Self::Extended(InstructionSet::Cl, number));
        let printf = || definition.interface().map(|PrintfInstruction| Self::Extended(InstructionSet::Printf, 1));
        definition.interface().copied().map(Self::Core).or_else(gl).or_else(cl).or_else(printf)
    }
}

impl InstructionSet {
    pub(super) fn called(name: &[u8]) -> Option<Self> {
        [Self::Gl, Self::Cl, Self::Printf].into_iter().find(|set| set.name().as_bytes() == name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gl => "GLSL.std.450",
            Self::Cl => "OpenCL.std",
            Self::Printf => "NonSemantic.DebugPrintf",
        }
    }
}

impl Word {
    pub(super) const NUMBER: Self = Self {
        read: |word| Some(Attribute::i32(word.cast_signed())),
        write: |attribute| I32Attr::read(attribute).map(i32::cast_unsigned),
    };

    pub(super) fn of<E: Enumeration>() -> Self {
        Self { read: |word| E::from_value(word).map(Into::into), write: |attribute| E::read(attribute).map(E::value) }
    }
}

/// Throughout the dialect, the name of an attribute tells what it is. The ops with other attributes than these have
/// code of their own.
fn place_and_encoding(name: &str) -> Option<(Place, Encoding)> {
    use Encoding::{Constant, Literal};
    Some(match name {
        "callee" => (Place::First, Encoding::Function),
        "message" => (Place::First, Encoding::String),
        "storage_class" => (Place::First, Literal(Word::of::<StorageClass>())),
        "execution_scope" => (Place::First, Constant(Word::of::<Scope>())),
        "group_operation" => (Place::First, Literal(Word::of::<GroupOperation>())),
        "memory_scope" => (Place::AfterPointer, Constant(Word::of::<Scope>())),
        "semantics" | "equal_semantics" | "unequal_semantics" | "memory_semantics" => {
            (Place::AfterPointer, Constant(Word::of::<MemorySemantics>()))
        }
        "image_operands" => (Place::BeforeLastOperand, Literal(Word::of::<ImageOperands>())),
        "matrix_layout" => (Place::BeforeLastOperand, Constant(Word::of::<CooperativeMatrixLayout>())),
        "memory_access" | "source_memory_access" | "memory_operand" => {
            (Place::Last, Literal(Word::of::<MemoryAccess>()))
        }
        "alignment" | "source_alignment" => (Place::Last, Encoding::Alignment),
        "format" => (Place::Last, Literal(Word::of::<PackedVectorFormat>())),
        "matrix_operands" => (Place::Last, Literal(Word::of::<CooperativeMatrixOperands>())),
        "graph_constant_id" | "array_member" => (Place::Last, Literal(Word::NUMBER)),
        "indices" | "components" => (Place::Last, Encoding::Literals),
        "cooperative_matrix_type" => (Place::Last, Encoding::Type),
        _ => return None,
    })
}
