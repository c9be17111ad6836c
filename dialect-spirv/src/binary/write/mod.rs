//! Writing a binary: its sections, and the ops at the top of a module.
//!
//! Types, constants and variables are written when they are first needed, so they precede their uses. Ids are given
//! out in MLIR's order, since its reader names what has no name after its id.

mod constants;
mod control_flow;
mod decorations;
mod functions;
mod instructions;
mod section;
mod symbols;
mod types;

use hashbrown::HashMap;
use mlirs_core::{Attribute, Diagnostic, Enumeration, OpRef, Operation, Region, Result, Type, Value};

use super::format::MAGIC;
use super::layout::InstructionSet;
use crate::Opcode::*;
use crate::{EntryPointOp, ExecutionModeOp, FuncOp, GraphARMOp, GraphEntryPointARMOp, ModuleOp};
use section::{Section, Words, string};
use types::Types;

/// The specification lets a tool that has no registered number write this one.
const GENERATOR: u32 = 0;

struct Writer<'m> {
    module: ModuleOp<'m>,
    /// The next id.
    bound: u32,
    sections: Sections,
    types: Types,
    constants: HashMap<(Type, Attribute), u32>,
    /// What must not be declared twice, by its opcode and its words other than the id.
    unique: HashMap<Words, u32>,
    symbols: HashMap<OpRef<'m>, u32>,
    values: HashMap<Value<'m>, u32>,
    sets: HashMap<InstructionSet, u32>,
}

/// In the order of the file.
#[derive(Default)]
struct Sections {
    requirements: Section,
    imports: Section,
    memory_model: Section,
    entry_points: Section,
    execution_modes: Section,
    names: Section,
    decorations: Section,
    globals: Section,
    declarations: Section,
    functions: Section,
    graph_entry_points: Section,
    graphs: Section,
}

pub(super) fn write_module(module: ModuleOp<'_>) -> Result<Vec<u32>> {
    let Some(triple) = module.vce_triple() else {
        let error = module.emit_error("module must have 'vce_triple' attribute to be serializeable");
        return Err(error.with_note("after the memory model, write such as: requires #spirv.vce<v1.0, [Shader], []>"));
    };
    let mut writer = Writer::new(module);
    for capability in triple.capabilities() {
        writer.sections.requirements.push(OpCapability, &[capability.value()])?;
    }
    for extension in triple.extensions() {
        writer.sections.requirements.push(OpExtension, &string(extension.to_string().as_bytes())?)?;
    }
    let models = [module.addressing_model().value(), module.memory_model().value()];
    writer.sections.memory_model.push(OpMemoryModel, &models)?;
    for op in module.body().ops() {
        writer.write_top_level(op).map_err(|error| op.place(error))?;
    }
    writer.write_module_marks().and_then(|()| writer.decorate_blocks()).map_err(|error| module.as_op().place(error))?;
    let version = 1 << 16 | triple.version().value() << 8;
    Ok(writer.sections.join(&[MAGIC, version, GENERATOR, writer.bound, 0]))
}

impl<'m> Writer<'m> {
    fn new(module: ModuleOp<'m>) -> Self {
        Self {
            module,
            bound: 1,
            sections: Sections::default(),
            types: Types::default(),
            constants: HashMap::new(),
            unique: HashMap::new(),
            symbols: HashMap::new(),
            values: HashMap::new(),
            sets: HashMap::new(),
        }
    }

    fn write_top_level(&mut self, op: OpRef<'m>) -> Result<()> {
        if let Some(function) = op.cast::<FuncOp>() {
            self.write_function(function)
        } else if let Some(graph) = op.cast::<GraphARMOp>() {
            self.write_graph(graph)
        } else if let Some(entry) = op.cast::<EntryPointOp>() {
            let words = self.entry_point(entry.function(), entry.interface())?;
            self.sections.entry_points.push(OpEntryPoint, &[&[entry.execution_model().value()], &words[..]].concat())
        } else if let Some(entry) = op.cast::<GraphEntryPointARMOp>() {
            let words = self.entry_point(entry.function(), entry.interface())?;
            self.sections.graph_entry_points.push(OpGraphEntryPointARM, &words)
        } else if let Some(setting) = op.cast::<ExecutionModeOp>() {
            let mut words =
                Words::from_slice(&[self.reference_id(setting.function())?, setting.execution_mode().value()]);
            words.extend(instructions::literals(setting.values()));
            self.sections.execution_modes.push(OpExecutionMode, &words)
        } else if op.symbol_name().is_some() {
            self.symbol_id(op).map(drop)
        } else if self.write_constant_op(op)? {
            Ok(())
        } else {
            Err(op.emit_op_error("has no instruction that can stand outside a function"))
        }
    }

    fn new_id(&mut self) -> u32 {
        self.bound += 1;
        self.bound - 1
    }

    fn value_id(&self, value: Value<'m>) -> Result<u32> {
        let missing =
            || Diagnostic::error("this uses a value that is never worked out, so the binary has no id for it");
        self.values.get(&value).copied().ok_or_else(missing)
    }

    /// Declares a type or a constant as `id`, unless an equal one is declared. Returns the id that stands for it.
    fn declare_once(&mut self, opcode: crate::Opcode, ty: Option<u32>, id: u32, operands: &[u32]) -> Result<u32> {
        let key = [opcode.value()].iter().chain(&ty).chain(operands).copied().collect();
        let known = *self.unique.entry(key).or_insert(id);
        if known == id {
            self.sections.globals.push(opcode, &[ty.as_slice(), &[id], operands].concat())?;
        }
        Ok(known)
    }
}

impl Sections {
    fn join(&self, header: &[u32]) -> Vec<u32> {
        let parts: [&[u32]; _] = [
            header,
            &self.requirements,
            &self.imports,
            &self.memory_model,
            &self.entry_points,
            &self.execution_modes,
            &self.names,
            &self.decorations,
            &self.globals,
            &self.declarations,
            &self.functions,
            &self.graph_entry_points,
            &self.graphs,
        ];
        parts.concat()
    }
}
