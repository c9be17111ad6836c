//! What the reader and the writer agree on: the numbers of the format, and the names of attributes.

use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs_core::base::Name;
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, Type};
use smallvec::SmallVec;

use crate::types::array_parts;
use crate::{Decoration, InstructionType, MatrixType, PointerType, SampledImageType, StructMember, StructType};

pub(super) const MAGIC: u32 = 0x0723_0203;
pub(super) const HEADER_WORDS: usize = 5;

/// The instructions that we need, and that [`Opcode`](crate::Opcode) lacks because MLIR does.
pub(super) mod number {
    pub(in crate::binary) const EXECUTION_MODE_ID: u32 = spirv::Op::ExecutionModeId as u32;
    pub(in crate::binary) const DECORATE_ID: u32 = spirv::Op::DecorateId as u32;
    pub(in crate::binary) const DECORATE_STRING: u32 = spirv::Op::DecorateString as u32;
    pub(in crate::binary) const MEMBER_DECORATE_STRING: u32 = spirv::Op::MemberDecorateString as u32;
    pub(in crate::binary) const DECORATION_GROUP: u32 = spirv::Op::DecorationGroup as u32;
    pub(in crate::binary) const GROUP_DECORATE: u32 = spirv::Op::GroupDecorate as u32;
    pub(in crate::binary) const GROUP_MEMBER_DECORATE: u32 = spirv::Op::GroupMemberDecorate as u32;
    pub(in crate::binary) const EXT_INST_WITH_FORWARD_REFS: u32 = spirv::Op::ExtInstWithForwardRefsKHR as u32;
}

/// The discardable attributes that hold what the dialect has no field for. Text that a release wrote has these
/// names, so they never change.
pub(super) mod mark {
    /// On a module: dictionaries of a [`TARGET`] and its decorations, where the target cannot show any itself.
    pub(in crate::binary) const DECORATIONS: &str = "decorations";
    /// A symbol, a type, or the value of a constant.
    pub(in crate::binary) const TARGET: &str = "target";
    /// On a module: for each mode that no op can hold, an array of its function, its case or number, and its words.
    pub(crate) const EXECUTION_MODES: &str = "execution_modes";
    /// On a module: the names of the capabilities and of the extensions that `#spirv.vce` cannot hold.
    pub(crate) const CAPABILITIES: &str = "capabilities";
    pub(crate) const EXTENSIONS: &str = "extensions";
    /// On a module: for the name of a struct, a dictionary of its [`MEMBERS`] and of its [`TRUE_NAME`].
    pub(crate) const STRUCT_NAMES: &str = "struct_names";
    /// The name of each member, or `unit`.
    pub(crate) const MEMBERS: &str = "members";
    /// The name in the binary, where that is taken or is no bare word.
    pub(in crate::binary) const TRUE_NAME: &str = "name";
    /// On a module: for each `OpSource`, an array of its language and its version, and of its file and text if it has them.
    pub(in crate::binary) const SOURCES: &str = "sources";
    /// On a module: the strings of `OpSourceExtension`, and of `OpModuleProcessed`.
    pub(in crate::binary) const SOURCE_EXTENSIONS: &str = "source_extensions";
    pub(in crate::binary) const PROCESSES: &str = "processes";
    /// Wherever a decoration can be: the `OpName`, unless that is the name of a symbol.
    pub(in crate::binary) const NAME: &str = "debug.name";
    /// On an op whose instruction stands among the constants. A number tells it from an equal one.
    pub(in crate::binary) const GLOBAL_CONSTANT: &str = "global_constant";
    /// On a loop: the numbers that its controls take.
    pub(in crate::binary) const LOOP_PARAMETERS: &str = "loop_parameters";
    /// On a function: its name as an entry point, where that is not its symbol.
    pub(crate) const ENTRY_NAME: &str = "entry_name";
    /// On a global variable that starts as `OpConstantNull`.
    pub(in crate::binary) const NULL_INITIALIZER: &str = "null_initializer";
    /// Starts the name of each further decoration of an argument, since `spirv.decoration` holds only one.
    pub(in crate::binary) const ARGUMENT_PREFIX: &str = "decoration.";
    /// On a branch to the header of a selection that is no region: a number for that selection.
    pub(crate) const OPENS_SELECTION: &str = "opens_selection";
    /// On the branch that ends the merge block of the selection with this number.
    pub(in crate::binary) const CLOSES_SELECTION: &str = "closes_selection";
    /// On the branch that ends a loop's continue target, where that is not the block that goes back to the header.
    pub(in crate::binary) const CONTINUE_TARGET: &str = "continue_target";
}

/// Starts the name of a decoration that the dialect does not know; its number follows.
const UNKNOWN_DECORATION: &str = "decoration_";

/// The attribute for the decoration of this number: `FPFastMathMode` is `fp_fast_math_mode`.
pub(super) fn name_of_decoration(number: u32) -> Name {
    static NAMES: LazyLock<HashMap<u32, Name>> =
        LazyLock::new(|| Decoration::CASES.iter().map(|(name, number)| (number, snake_case(name))).collect());
    NAMES.get(&number).copied().unwrap_or_else(|| Name::new(format!("{UNKNOWN_DECORATION}{number}")))
}

pub(super) fn decoration_called(name: &str) -> Option<u32> {
    static NUMBERS: LazyLock<HashMap<&[u8], u32>> = LazyLock::new(|| {
        Decoration::CASES.iter().map(|(name, number)| (snake_case(name).as_bytes(), number)).collect()
    });
    NUMBERS.get(name.as_bytes()).copied().or_else(|| name.strip_prefix(UNKNOWN_DECORATION)?.parse().ok())
}

/// The types that are spelt inside `ty`, where they may have parts themselves.
pub(super) fn parts_of(ty: Type) -> SmallVec<[Type; 4]> {
    if let Some(structure) = ty.downcast::<StructType>() {
        return structure.members().iter().map(StructMember::ty).collect();
    }
    if let Some(function) = ty.as_function() {
        return function.inputs().iter().chain(function.results()).copied().collect();
    }
    if let Some(instruction) = ty.downcast::<InstructionType>() {
        return instruction.words().iter().filter_map(Attribute::as_type).collect();
    }
    let part = element_of_array(ty).or_else(|| ty.downcast().map(PointerType::pointee));
    let part = part.or_else(|| ty.downcast().map(MatrixType::column));
    part.or_else(|| ty.downcast().map(SampledImageType::image)).into_iter().collect()
}

pub(super) fn element_of_array(ty: Type) -> Option<Type> {
    array_parts(ty).map(|(element, _)| element)
}

fn snake_case(name: &str) -> Name {
    let (letters, mut snake) = (name.as_bytes(), Vec::new());
    for (index, letter) in letters.iter().enumerate() {
        let starts_word =
            || !letters[index - 1].is_ascii_uppercase() || letters.get(index + 1).is_some_and(u8::is_ascii_lowercase);
        if index > 0 && letter.is_ascii_uppercase() && starts_word() {
            snake.push(b'_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    Name::new(snake)
}
