//! Writing a binary: its sections, and the ops at the top of a module.
//!
//! Types, constants and variables are written when they are first needed, so they precede their uses. Ids are given
//! out in MLIR's order, since its reader names what has no name after its id.

mod constants;
mod control_flow;
mod decorations;
mod functions;
mod instructions;
mod losses;
mod section;
mod symbols;
mod types;

use hashbrown::{HashMap, HashSet};
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Region, Result, Type, Value};

use super::check::{Binary, check};
use super::format::MAGIC;
use super::layout::InstructionSet;
use crate::Opcode::*;
use crate::{EntryPointOp, ExecutionModeOp, FuncOp, GraphARMOp, GraphEntryPointARMOp, ModuleOp, VerCapExt, Version};
use section::{Section, Words, string};
use types::Types;

/// The specification lets a tool that has no registered number write this one.
const GENERATOR: u32 = 0;

struct Writer<'m> {
    module: ModuleOp<'m>,
    version: Version,
    repairs: bool,
    /// The op that is being written.
    origin: OpRef<'m>,
    /// The next id.
    bound: u32,
    sections: Sections<'m>,
    types: Types<'m>,
    constants: HashMap<(Type, Attribute), u32>,
    /// What must not be declared twice, by its opcode and its words other than the id.
    unique: HashMap<Words, u32>,
    symbols: HashMap<OpRef<'m>, u32>,
    /// Those that have been begun. One that is not among `symbols` yet cannot be referred to.
    open_symbols: HashSet<OpRef<'m>>,
    values: HashMap<Value<'m>, u32>,
    sets: HashMap<InstructionSet, u32>,
}

/// In the order of the file.
#[derive(Default)]
struct Sections<'m> {
    requirements: Section<'m>,
    imports: Section<'m>,
    memory_model: Section<'m>,
    entry_points: Section<'m>,
    execution_modes: Section<'m>,
    names: Section<'m>,
    decorations: Section<'m>,
    globals: Section<'m>,
    declarations: Section<'m>,
    functions: Section<'m>,
    graph_entry_points: Section<'m>,
    graphs: Section<'m>,
}

/// The words, and a warning for each rule that they break. If it `repairs`, it mends what has one right repair.
pub(super) fn write_module(module: ModuleOp<'_>, repairs: bool) -> Result<(Vec<u32>, Vec<Diagnostic>)> {
    let Some(triple) = module.vce_triple() else {
        let error = module.emit_error("module must have 'vce_triple' attribute to be serializeable");
        return Err(error.with_note("after the memory model, write such as: requires #spirv.vce<v1.0, [Shader], []>"));
    };
    let mut writer = Writer::new(module, triple.version(), repairs);
    let models = [module.addressing_model().value(), module.memory_model().value()];
    writer.sections.memory_model.push(writer.origin, OpMemoryModel, &models)?;
    for op in module.body().ops() {
        writer.blaming(op, |writer| writer.write_top_level(op))?;
    }
    writer.blaming(module.as_op(), |writer| writer.write_module_marks().and_then(|()| writer.decorate_blocks()))?;

    let instructions = writer.sections.in_order().into_iter().flat_map(Section::instructions);
    let binary = Binary::new(module.as_op(), instructions, &writer.types.by_id, writer.bound);
    let mut report = check(&binary, module, triple, repairs);
    writer.write_requirements(&report.triple)?;
    writer.replace_entry_points(&report.entry_points)?;
    report.diagnostics.extend(losses::find(module));

    let header = [MAGIC, 1 << 16 | triple.version().value() << 8, GENERATOR, writer.bound, 0];
    let parts: Vec<_> = [&header[..]].into_iter().chain(writer.sections.in_order().map(Section::words)).collect();
    Ok((parts.concat(), report.diagnostics))
}

impl<'m> Writer<'m> {
    fn new(module: ModuleOp<'m>, version: Version, repairs: bool) -> Self {
        Self {
            module,
            version,
            repairs,
            origin: module.as_op(),
            bound: 1,
            sections: Sections::default(),
            types: Types::default(),
            constants: HashMap::new(),
            unique: HashMap::new(),
            symbols: HashMap::new(),
            open_symbols: HashSet::new(),
            values: HashMap::new(),
            sets: HashMap::new(),
        }
    }

    /// Runs `write`, whose instructions and errors are those of `op`.
    fn blaming<T>(&mut self, op: OpRef<'m>, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.origin, op);
        let outcome = write(self).map_err(|error| op.place(error));
        self.origin = outer;
        outcome
    }

    fn write_requirements(&mut self, triple: &VerCapExt) -> Result<()> {
        for capability in triple.capabilities() {
            self.sections.requirements.push(self.origin, OpCapability, &[capability.value()])?;
        }
        for extension in triple.extensions() {
            self.sections.requirements.push(self.origin, OpExtension, &string(extension.to_string().as_bytes())?)?;
        }
        Ok(())
    }

    fn replace_entry_points(&mut self, all: &[Vec<u32>]) -> Result<()> {
        let earlier = std::mem::take(&mut self.sections.entry_points);
        for ((_, op), operands) in earlier.instructions().zip(all) {
            self.sections.entry_points.push(op, OpEntryPoint, operands).map_err(|error| op.place(error))?;
        }
        Ok(())
    }

    fn write_top_level(&mut self, op: OpRef<'m>) -> Result<()> {
        if let Some(function) = op.cast::<FuncOp>() {
            self.write_function(function)
        } else if let Some(graph) = op.cast::<GraphARMOp>() {
            self.write_graph(graph)
        } else if let Some(entry) = op.cast::<EntryPointOp>() {
            let words = self.entry_point(entry.function(), entry.interface())?;
            self.sections.entry_points.push(
                self.origin,
                OpEntryPoint,
                &[&[entry.execution_model().value()], &words[..]].concat(),
            )
        } else if let Some(entry) = op.cast::<GraphEntryPointARMOp>() {
            let words = self.entry_point(entry.function(), entry.interface())?;
            self.sections.graph_entry_points.push(self.origin, OpGraphEntryPointARM, &words)
        } else if let Some(setting) = op.cast::<ExecutionModeOp>() {
            self.write_mode(setting)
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
            self.sections.globals.push(self.origin, opcode, &[ty.as_slice(), &[id], operands].concat())?;
        }
        Ok(known)
    }
}

impl<'m> Sections<'m> {
    fn in_order(&self) -> [&Section<'m>; 12] {
        [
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
        ]
    }
}
