//! Reading a binary.
//!
//! A first pass notes what is said about an id ahead of it: names and decorations. The second makes the ops. Types
//! and constants are no ops of the module, so they wait in tables until a function uses them.

mod constants;
mod debug;
mod decorations;
mod emit;
mod functions;
mod generic;
mod globals;
mod input;
mod names;
mod plan;
mod signedness;
mod steps;
mod structure;
mod types;

use hashbrown::{HashMap, HashSet};
use mlirs_core::load::Importer;
use mlirs_core::{Attribute, BlockId, Diagnostic, InsertionPoint, Op, OpId, Operation, OperationState, Result, Type};

use super::format::{mark, number};
use super::requirements;
use crate::Opcode::*;
use crate::grammar::{Environment, Grammar};
use crate::rules::is_constant;
use crate::{
    AddressingModel, GroupNonUniformBroadcastOp, MemoryModel, ModuleOp, ResourceLimits, TARGET_ENV, TargetEnv, Version,
};
use constants::Constants;
use debug::DebugInfo;
use decorations::Decorations;
use input::{Instruction, Instructions};
use names::Names;
use types::Types;

/// Several times as many as there are. They are found by searching, so their number must be bounded.
const MOST_EXTENSIONS: usize = 1024;

struct Reader<'a, 'i, 'm> {
    importer: &'i mut Importer<'m>,
    input: Instructions<'a>,
    structurizes: bool,
    module: OpId,
    body: BlockId,
    ids: HashSet<u32>,
    names: Names,
    decorations: Decorations<'a>,
    types: Types,
    constants: Constants,
    /// The names of the extended instruction sets, and the texts of `OpString`.
    strings: HashMap<u32, Vec<u8>>,
    functions: HashSet<u32>,
    /// What the last `OpLine` said, while it holds.
    location: Option<Attribute>,
    debug: DebugInfo,
    environment: Environment,
    grammar: Grammar,
    /// The entry points and their modes, which follow the functions in a `spirv.module`.
    deferred: Vec<Instruction<'a>>,
    graph_entry_points: HashMap<u32, Vec<Instruction<'a>>>,
}

pub(super) fn read_module(bytes: &[u8], importer: &mut Importer<'_>, structurizes: bool) -> Result<()> {
    let (file, version) = input::words_of(bytes, importer)?;
    let module = importer.insert(OperationState::new(ModuleOp::DEFINITION).with_regions(1))?;
    let body = add_entry_block(importer, module, &[])?;
    let mut reader = Reader {
        importer,
        input: Instructions::new(&file),
        structurizes,
        module,
        body,
        ids: HashSet::new(),
        names: Names::default(),
        decorations: Decorations::default(),
        types: Types::default(),
        constants: Constants::default(),
        strings: HashMap::new(),
        location: None,
        functions: HashSet::new(),
        debug: DebugInfo::default(),
        environment: Environment::new(version),
        grammar: Grammar::default(),
        deferred: Vec::new(),
        graph_entry_points: HashMap::new(),
    };
    while let Some(instruction) = reader.input.next(reader.importer)? {
        reader.note(instruction)?;
    }
    reader.input = Instructions::new(&file);
    while let Some(mut instruction) = reader.next()? {
        reader.read_top_level(&mut instruction)?;
        instruction.finish()?;
    }
    reader.finish(version)
}

impl<'a> Reader<'a, '_, '_> {
    /// The first pass.
    fn note(&mut self, mut instruction: Instruction<'a>) -> Result<()> {
        let whole = instruction;
        match (instruction.opcode(), instruction.place.number) {
            (Some(OpName), _) => self.names.note(instruction.word()?, instruction.string()?),
            (Some(OpMemberName), _) => self.names.note_member(instruction)?,
            (Some(OpFunction), _) => drop(self.functions.insert(instruction.word().and_then(|_| instruction.word())?)),
            (_, number::DECORATION_GROUP) => self.decorations.start_group(instruction.word()?),
            (_, number::GROUP_DECORATE | number::GROUP_MEMBER_DECORATE) => {
                self.decorations.apply_group(instruction, self.importer)?
            }
            (Some(OpDecorate), _) | (_, number::DECORATE_STRING | number::DECORATE_ID) => {
                self.decorations.note(instruction)?
            }
            (Some(OpMemberDecorate), _) | (_, number::MEMBER_DECORATE_STRING) => {
                self.decorations.note_member(instruction)?
            }
            (Some(OpTypePointer), _) => self.types.note_pointer(instruction)?,
            (Some(OpExecutionMode), _) | (_, number::EXECUTION_MODE_ID) => self.deferred.push(whole),
            (Some(OpEntryPoint), _) => {
                instruction.word()?;
                self.names.note_entry_point(instruction)?;
                self.deferred.push(whole);
            }
            (Some(OpGraphEntryPointARM), _) => {
                self.names.note_entry_point(instruction)?;
                self.graph_entry_points.entry(instruction.word()?).or_default().push(whole);
            }
            _ => {}
        }
        Ok(())
    }

    /// The next instruction that the first pass has left, and that is more than debug information.
    fn next(&mut self) -> Result<Option<Instruction<'a>>> {
        while let Some(mut instruction) = self.input.next(self.importer)? {
            match (instruction.opcode(), instruction.place.number) {
                (Some(OpNop | OpName | OpMemberName | OpDecorate | OpMemberDecorate), _)
                | (Some(OpEntryPoint | OpExecutionMode | OpGraphEntryPointARM), _)
                | (_, number::DECORATE_ID | number::DECORATE_STRING | number::MEMBER_DECORATE_STRING)
                | (_, number::DECORATION_GROUP | number::GROUP_DECORATE | number::GROUP_MEMBER_DECORATE)
                | (_, number::EXECUTION_MODE_ID) => {}
                (Some(opcode @ (OpSource | OpSourceContinued | OpSourceExtension | OpModuleProcessed)), _) => {
                    self.read_source(opcode, &mut instruction)?
                }
                (Some(opcode @ (OpLine | OpNoLine)), _) => self.read_line(opcode, &mut instruction)?,
                (Some(OpExtInst), _) | (_, number::EXT_INST_WITH_FORWARD_REFS)
                    if self.leaves_out(instruction, debug::describes_source) => {}
                _ => return Ok(Some(instruction)),
            }
        }
        Ok(None)
    }

    fn read_top_level(&mut self, instruction: &mut Instruction<'a>) -> Result<()> {
        let Some(opcode) = instruction.opcode() else { return self.read_generic_type(instruction) };
        match opcode {
            OpCapability => {
                let word = instruction.word()?;
                let unknown = || instruction.error(format_args!("asks for {word}, which is newer than this program"));
                self.environment.add_capability(spirv::Capability::from_u32(word).ok_or_else(unknown)?);
            }
            OpExtension => {
                let name = String::from_utf8(instruction.string()?).map_err(|_| instruction.error("is not UTF-8"))?;
                if self.environment.extensions().len() == MOST_EXTENSIONS {
                    return Err(instruction.error(format_args!("is past the limit of {MOST_EXTENSIONS} extensions")));
                }
                self.environment.add_extension(&name);
            }
            OpExtInst if self.leaves_out(*instruction, |set| set.starts_with(b"NonSemantic.")) => {
                instruction.rest();
            }
            OpMemoryModel => {
                self.importer.set_attribute(self.module, "addressing_model", instruction.case::<AddressingModel>()?)?;
                self.importer.set_attribute(self.module, "memory_model", instruction.case::<MemoryModel>()?)?;
            }
            OpExtInstImport | OpString => {
                let id = self.new_id(instruction)?;
                self.strings.insert(id, instruction.string()?);
            }
            OpTypeForwardPointer => self.read_forward_pointer(instruction)?,
            OpTypeTensorARM | OpTypeGraphARM | OpTypeCooperativeMatrixKHR => self.read_type(opcode, instruction)?,
            OpTypeAccelerationStructureKHR | OpTypeRayQueryKHR => self.read_type(opcode, instruction)?,
            _ if (OpTypeVoid..=OpTypeFunction).contains(&opcode) => self.read_type(opcode, instruction)?,
            OpVariable => self.read_global_variable(instruction)?,
            OpFunction => self.read_function(instruction)?,
            OpGraphARM => self.read_graph(instruction)?,
            _ => self.read_constant(opcode, instruction)?,
        }
        Ok(())
    }

    fn finish(&mut self, version: Version) -> Result<()> {
        if self.importer.op(self.module)?.attribute("memory_model").is_none() {
            return Err(Diagnostic::error("the file ends without an OpMemoryModel"));
        }
        self.finish_types()?;
        self.location = None;
        let modes = self.read_entry_points()?;
        let decorations = self.finish_decorations()?;
        self.keep_unused_constants()?;
        let lists = [(mark::EXECUTION_MODES, modes), (mark::DECORATIONS, decorations)];
        for (name, entries) in lists.into_iter().chain(self.debug.take_lists()) {
            if !entries.is_empty() {
                self.importer.set_discardable_attribute(self.module, name, Attribute::array(entries))?;
            }
        }
        if let Some(names) = self.names.of_structs() {
            self.importer.set_discardable_attribute(self.module, mark::STRUCT_NAMES, names)?;
        }
        let triple = requirements::record(&self.environment, self.module, self.importer)?;
        // The verifier takes the version that allows this from the target, and not from the module.
        let is_dynamic = |broadcast: GroupNonUniformBroadcastOp<'_>| !is_constant(broadcast.id());
        if version >= Version::V1_5 && self.importer.walk().filter_map(Operation::cast).any(is_dynamic) {
            let target = TargetEnv::new(triple, ResourceLimits::default());
            self.importer.set_attribute(self.module, TARGET_ENV, target)?;
        }
        Ok(())
    }

    /// Reads the id that `instruction` defines.
    fn new_id(&mut self, instruction: &mut Instruction<'_>) -> Result<u32> {
        let id = instruction.word()?;
        if self.ids.insert(id) { Ok(id) } else { Err(instruction.error(format_args!("defines %{id} a second time"))) }
    }

    /// Appends an op to the module.
    fn add_to_module(&mut self, state: OperationState) -> Result<OpId> {
        let state = self.location.iter().cloned().fold(state, OperationState::with_location);
        self.importer.at(InsertionPoint::End(self.body)).insert(state)
    }
}

/// Gives the first region of `op` a block.
fn add_entry_block(importer: &mut Importer<'_>, op: OpId, arguments: &[Type]) -> Result<BlockId> {
    let region = importer.op(op)?.region_at(0).id();
    importer.add_block(region, arguments)
}
