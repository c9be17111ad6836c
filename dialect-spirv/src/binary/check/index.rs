//! The instructions of a binary, found by their ids.

use hashbrown::HashMap;
use mlirs_core::definition::Enumeration;
use mlirs_core::{OpRef, Type};
use smallvec::SmallVec;
use spirv::Op;

use crate::grammar::Grammar;
use crate::{Decoration, PointerType, StorageClass};

pub(in crate::binary) struct Binary<'a, 'm> {
    /// The first stands for the instruction of an id that has none.
    instructions: Vec<Instruction<'a, 'm>>,
    /// The position of each id's instruction.
    definitions: Vec<u32>,
    /// For each id of a type.
    contents: Vec<Contents>,
    types: &'a HashMap<u32, Type>,
    /// The positions of the decorations of each id or member.
    decorations: HashMap<Target, SmallVec<[u32; 2]>>,
}

pub(super) struct Instruction<'a, 'm> {
    pub(super) opcode: Op,
    /// The type and the id of its result, or 0.
    pub(super) ty: u32,
    pub(super) id: u32,
    /// The id of the function that it is part of, or 0.
    pub(super) function: u32,
    /// The label of its block, or 0.
    pub(super) block: u32,
    /// The words after the result.
    pub(super) operands: &'a [u32],
    /// The op that it was written for. For a type or a constant, that is the first to use it.
    pub(super) origin: OpRef<'m>,
}

/// An id, or a member of the struct with this id.
pub(super) type Target = (u32, Option<u32>);

/// What a type is or holds, other than behind a pointer.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    parts: u16,
    /// How many structs lie directly inside one another.
    pub(super) depth: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Bool,
    Int8,
    Int16,
    Float16,
    BFloat16,
    RuntimeArray,
    CooperativeMatrix,
    /// An image, a sampler, or another handle.
    Opaque,
    /// A pointer that is no address in a buffer.
    LogicalPointer,
    /// A struct with `Block` or `BufferBlock`.
    Block,
    /// A struct whose members are built-ins.
    BuiltIns,
}

impl<'a, 'm> Binary<'a, 'm> {
    /// `all` gives the words of each instruction with its op. No id is as large as `bound`.
    pub(in crate::binary) fn new(
        module: OpRef<'m>,
        all: impl Iterator<Item = (&'a [u32], OpRef<'m>)>,
        types: &'a HashMap<u32, Type>,
        bound: u32,
    ) -> Self {
        let mut binary = Self {
            instructions: vec![Instruction {
                opcode: Op::Nop,
                ty: 0,
                id: 0,
                function: 0,
                block: 0,
                operands: &[],
                origin: module,
            }],
            definitions: vec![0; bound as usize],
            contents: vec![Contents::default(); bound as usize],
            types,
            decorations: HashMap::new(),
        };
        let (mut grammar, mut function, mut block) = (Grammar::default(), 0, 0);
        for (words, origin) in all {
            let (opcode, mut operands) = (Op::from_u32(words[0] & 0xffff).unwrap_or(Op::Nop), &words[1..]);
            let mut take = |is_there: bool| if is_there { *operands.split_off_first().unwrap_or(&0) } else { 0 };
            let (has_type, has_id) = grammar.head_of(opcode);
            let (ty, id) = (take(has_type), take(has_id));
            function = if opcode == Op::Function { id } else { function };
            block = if opcode == Op::Label { id } else { block };
            binary.add(Instruction { opcode, ty, id, function, block, operands, origin });
            function = if opcode == Op::FunctionEnd { 0 } else { function };
        }
        binary
    }

    pub(super) fn instructions(&self) -> &[Instruction<'a, 'm>] {
        &self.instructions[1..]
    }

    /// The instructions of each function.
    pub(super) fn functions(&self) -> impl Iterator<Item = &[Instruction<'a, 'm>]> {
        self.instructions.chunk_by(|first, next| first.function == next.function).filter(|all| all[0].function != 0)
    }

    pub(super) fn bound(&self) -> usize {
        self.definitions.len()
    }

    pub(super) fn definition(&self, id: u32) -> &Instruction<'a, 'm> {
        &self.instructions[self.definitions.get(id as usize).copied().unwrap_or(0) as usize]
    }

    /// The type that `id` declares.
    pub(super) fn ty(&self, id: u32) -> Type {
        self.types.get(&id).copied().unwrap_or_else(Type::none)
    }

    pub(super) fn type_of(&self, value: u32) -> Type {
        self.ty(self.definition(value).ty)
    }

    pub(super) fn class_of(&self, pointer: u32) -> Option<StorageClass> {
        self.type_of(pointer).downcast().map(PointerType::storage_class)
    }

    /// The id of the type that the value `pointer` points to.
    pub(super) fn pointee_of(&self, pointer: u32) -> u32 {
        self.definition(self.definition(pointer).ty).word(1)
    }

    /// The id of what the type `id` is an array of, at any depth; or else `id`.
    pub(super) fn without_arrays(&self, mut id: u32) -> u32 {
        while matches!(self.definition(id).opcode, Op::TypeArray | Op::TypeRuntimeArray) {
            id = self.definition(id).word(0);
        }
        id
    }

    pub(super) fn contents(&self, ty: u32) -> Contents {
        self.contents.get(ty as usize).copied().unwrap_or_default()
    }

    /// The low word of a constant that no pipeline can change.
    pub(super) fn constant(&self, id: u32) -> Option<u32> {
        Some(self.definition(id)).filter(|constant| constant.opcode == Op::Constant).map(|constant| constant.word(0))
    }

    pub(super) fn decorations(&self, target: Target) -> impl Iterator<Item = &Instruction<'a, 'm>> {
        self.decorations.get(&target).into_iter().flatten().map(|&position| &self.instructions[position as usize])
    }

    /// The arguments of a decoration, if `target` has it.
    pub(super) fn decoration(&self, target: Target, kind: Decoration) -> Option<&'a [u32]> {
        self.decorations(target).map(Instruction::as_decoration).find(|each| each.1 == kind.value()).map(|each| each.2)
    }

    pub(super) fn is_decorated(&self, id: u32, kind: Decoration) -> bool {
        self.decoration((id, None), kind).is_some()
    }

    pub(super) fn is_block(&self, id: u32) -> bool {
        self.is_decorated(id, Decoration::Block) || self.is_decorated(id, Decoration::BufferBlock)
    }

    fn add(&mut self, instruction: Instruction<'a, 'm>) {
        let position = self.instructions.len() as u32;
        if instruction.id != 0 {
            self.definitions[instruction.id as usize] = position;
        }
        if instruction.opcode.is_annotation() {
            self.decorations.entry(instruction.as_decoration().0).or_default().push(position);
        } else if instruction.opcode == Op::TypeForwardPointer {
            self.contents[instruction.word(0) as usize] = Contents::of_pointer(instruction.case(1));
        } else if instruction.opcode.is_type() {
            self.contents[instruction.id as usize] = self.contents_of(&instruction);
        }
        self.instructions.push(instruction);
    }

    fn contents_of(&self, ty: &Instruction<'_, '_>) -> Contents {
        let (nothing, element) = (Contents::default(), Contents { depth: 0, ..self.contents(ty.word(0)) });
        match (ty.opcode, ty.operands) {
            (Op::TypeBool, _) => nothing.with(Part::Bool),
            (Op::TypeInt, [8, _]) => nothing.with(Part::Int8),
            (Op::TypeInt, [16, _]) => nothing.with(Part::Int16),
            (Op::TypeFloat, [16]) => nothing.with(Part::Float16),
            (Op::TypeFloat, [16, _]) => nothing.with(Part::BFloat16),
            (Op::TypeImage | Op::TypeSampledImage, _) => element.with(Part::Opaque),
            (Op::TypeSampler | Op::TypeAccelerationStructureKHR | Op::TypeRayQueryKHR, _) => nothing.with(Part::Opaque),
            (Op::TypeVector | Op::TypeMatrix | Op::TypeArray, _) => element,
            (Op::TypeRuntimeArray, _) => element.with(Part::RuntimeArray),
            (Op::TypeCooperativeMatrixKHR, _) => element.with(Part::CooperativeMatrix),
            (Op::TypePointer, _) => Contents::of_pointer(ty.case(0)),
            (Op::TypeStruct, members) => {
                let mut all = Contents { parts: 0, depth: 1 };
                for member in members.iter().map(|&member| self.contents(member)) {
                    all = Contents {
                        parts: all.parts | member.parts,
                        depth: all.depth.max(member.depth.saturating_add(1)),
                    };
                }
                if self.is_block(ty.id) {
                    all = all.with(Part::Block);
                }
                let has_built_ins = self.decoration((ty.id, Some(0)), Decoration::BuiltIn).is_some();
                if has_built_ins { all.with(Part::BuiltIns) } else { all }
            }
            _ => nothing,
        }
    }
}

impl<'a> Instruction<'a, '_> {
    /// The operand at `position`, or 0.
    pub(super) fn word(&self, position: usize) -> u32 {
        self.operands.get(position).copied().unwrap_or(0)
    }

    pub(super) fn case<E: Enumeration>(&self, position: usize) -> Option<E> {
        E::from_value(*self.operands.get(position)?)
    }

    /// The target, the number and the arguments of a decoration.
    pub(super) fn as_decoration(&self) -> (Target, u32, &'a [u32]) {
        let is_of_member = matches!(self.opcode, Op::MemberDecorate | Op::MemberDecorateString);
        let (target, next) = ((self.word(0), is_of_member.then(|| self.word(1))), 1 + usize::from(is_of_member));
        (target, self.word(next), self.operands.get(next + 1..).unwrap_or_default())
    }
}

impl Contents {
    pub(super) fn has(self, part: Part) -> bool {
        self.parts & 1 << part as u16 != 0
    }

    fn of_pointer(class: Option<StorageClass>) -> Self {
        let is_address = class == Some(StorageClass::PhysicalStorageBuffer);
        if is_address { Self::default() } else { Self::default().with(Part::LogicalPointer) }
    }

    fn with(self, part: Part) -> Self {
        Self { parts: self.parts | 1 << part as u16, ..self }
    }
}

/// The words of the string that starts `words`, and the rest.
pub(super) fn split_name(words: &[u32]) -> (&[u32], &[u32]) {
    words.split_at(words.iter().position(|word| word >> 24 == 0).map_or(words.len(), |last| last + 1))
}
