//! Writing a binary: its sections, and the ops at the top of a module.
//!
//! Types, constants and variables are written when they are first needed, so they precede their uses. Ids are given
//! out in MLIR's order, since its reader names what has no name after its id.

mod computed;
mod constants;
mod control_flow;
mod debug;
mod decorations;
mod functions;
mod generic;
mod instructions;
mod losses;
mod section;
mod symbols;
mod types;

use hashbrown::{HashMap, HashSet};
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Region, Result, Type, Value};

use super::check::{Binary, Wish, check, wishes};
use super::format::MAGIC;
use super::requirements;
use crate::Opcode::*;
use crate::grammar::Environment;
use crate::{EntryPointOp, ExecutionModeOp, FuncOp, GraphARMOp, GraphEntryPointARMOp, LineOp, ModuleOp, Version};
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
    /// The results of the marked ops that became constants, each with whether a pipeline may change it.
    global_values: HashMap<Value<'m>, bool>,
    /// The ids of the phis that have not been decorated.
    phis: HashSet<u32>,
    sets: HashMap<&'m [u8], u32>,
    strings: HashMap<Vec<u8>, u32>,
    struct_names: HashMap<&'m [u8], &'m Attribute>,
}

/// In the order of the file.
#[derive(Default)]
struct Sections<'m> {
    requirements: Section<'m>,
    imports: Section<'m>,
    memory_model: Section<'m>,
    entry_points: Section<'m>,
    execution_modes: Section<'m>,
    strings: Section<'m>,
    sources: Section<'m>,
    names: Section<'m>,
    processes: Section<'m>,
    decorations: Section<'m>,
    globals: Section<'m>,
    declarations: Section<'m>,
    functions: Section<'m>,
    graph_entry_points: Section<'m>,
    graphs: Section<'m>,
}

/// The words, and a warning for each rule that they break. If it `repairs`, it mends what has one right repair.
pub(super) fn write_module(module: ModuleOp<'_>, repairs: bool) -> Result<(Vec<u32>, Vec<Diagnostic>)> {
    let environment = requirements::of_module(module)?;
    let mut writer = Writer::of_module(module, environment.version(), repairs)?;
    let mut report = check(&writer.binary(), module, environment, repairs);
    writer.write_requirements(&report.environment)?;
    writer.replace_entry_points(&report.entry_points)?;
    report.diagnostics.extend(losses::find(module));

    let header = [MAGIC, 1 << 16 | writer.version.value() << 8, GENERATOR, writer.bound, 0];
    let parts: Vec<_> = [&header[..]].into_iter().chain(writer.sections.in_order().map(Section::words)).collect();
    Ok((parts.concat(), report.diagnostics))
}

/// What the binary of `module` needs, and `environment` lacks.
pub(crate) fn wishes_of<'m>(module: ModuleOp<'m>, environment: &Environment) -> Result<Vec<Wish<'m>>> {
    Ok(wishes(&Writer::of_module(module, environment.version(), true)?.binary(), module, environment))
}

impl<'m> Writer<'m> {
    /// Writes all but the capabilities and the extensions.
    fn of_module(module: ModuleOp<'m>, version: Version, repairs: bool) -> Result<Self> {
        let mut writer = Self::new(module, version, repairs);
        let models = [module.addressing_model().value(), module.memory_model().value()];
        writer.sections.memory_model.push(writer.origin, OpMemoryModel, &models)?;
        for op in module.body().ops() {
            writer.blaming(op, |writer| writer.write_top_level(op))?;
        }
        writer.blaming(module.as_op(), |writer| {
            writer.write_module_marks()?;
            writer.write_sources()?;
            writer.decorate_blocks()
        })?;
        Ok(writer)
    }

    fn binary(&self) -> Binary<'_, 'm> {
        let instructions = self.sections.in_order().into_iter().flat_map(Section::instructions);
        Binary::new(self.module.as_op(), instructions, &self.types.by_id, self.bound)
    }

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
            global_values: HashMap::new(),
            phis: HashSet::new(),
            sets: HashMap::new(),
            strings: HashMap::new(),
            struct_names: debug::struct_names(module),
        }
    }

    /// Runs `write`, whose instructions and errors are those of `op`.
    fn blaming<T>(&mut self, op: OpRef<'m>, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.origin, op);
        let outcome = write(self).map_err(|error| op.place(error));
        self.origin = outer;
        outcome
    }

    fn write_requirements(&mut self, environment: &Environment) -> Result<()> {
        for &capability in environment.declared() {
            self.sections.requirements.push(self.origin, OpCapability, &[capability as u32])?;
        }
        for extension in environment.extensions() {
            self.sections.requirements.push(self.origin, OpExtension, &string(extension.as_bytes())?)?;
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
        } else if op.is::<LineOp>() || self.write_constant_op(op)? {
            // The op after a line writes it.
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
    fn declare_once(&mut self, opcode: u32, ty: Option<u32>, id: u32, operands: &[u32]) -> Result<u32> {
        let key = [opcode].iter().chain(&ty).chain(operands).copied().collect();
        let known = *self.unique.entry(key).or_insert(id);
        if known == id {
            self.sections.globals.push_number(self.origin, opcode, &[ty.as_slice(), &[id], operands].concat())?;
        }
        Ok(known)
    }
}

impl<'m> Sections<'m> {
    fn in_order(&self) -> [&Section<'m>; 15] {
        [
            &self.requirements,
            &self.imports,
            &self.memory_model,
            &self.entry_points,
            &self.execution_modes,
            &self.strings,
            &self.sources,
            &self.names,
            &self.processes,
            &self.decorations,
            &self.globals,
            &self.declarations,
            &self.functions,
            &self.graph_entry_points,
            &self.graphs,
        ]
    }
}
