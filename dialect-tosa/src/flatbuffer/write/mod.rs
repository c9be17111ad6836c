//! From a module to a file: a region for the entry function, and one for each graph of a branch or a loop.

mod attributes;
mod entry;
mod graphs;
mod interface;
mod losses;
mod regions;
mod tables;
mod tensors;

use std::rc::Rc;

use graphs::Graph;
use hashbrown::{HashMap, HashSet};
use losses::Losses;
use mlirs_core::base::FileName;
use mlirs_core::{Diagnostics, Module, OpId, OpRef, Operation, Result, ensure};
use mlirs_dialect_std::func::FuncOp;
use tables::{Field, LARGEST_FLATBUFFER, Table};

use super::names::FILE_VERSION;
use super::schema::{Version, model, version};
use super::{SerializeOptions, Serialized};
use crate::SpecificationVersion;

/// No larger binary is read.
const LARGEST_FILE: u64 = u32::MAX as u64 - 1;
/// Calls are inlined, so a few functions can stand for any number of ops.
const MOST_COPIED_OPS: usize = 250_000;

type Name = Rc<[u8]>;

struct Writer<'m> {
    /// The graphs that are finished, and how many have been begun.
    graphs: Vec<Graph<'m>>,
    graph_count: usize,
    graph_names: HashSet<Name>,
    /// The tensor of each variable, and all of their names, which no other tensor may have.
    variables: HashMap<OpId, Name>,
    variable_names: HashSet<Name>,
    /// The functions that are being inlined, and how many calls and regions are open.
    running: HashSet<OpId>,
    depth: usize,
    ops_left: usize,
    /// At least the bytes of all that has been written.
    size: u64,
    /// Whether the model needs TOSA 1.1.
    is_draft: bool,
    /// The text that the module was read from.
    input_file: Option<FileName>,
    losses: Losses,
}

pub(super) fn write_file(module: &Module, options: &SerializeOptions) -> Result<Serialized, Diagnostics> {
    // All that follows relies on valid IR.
    Diagnostics::verdict(module.root().objections(), true)?;
    let name = options.function.as_deref();
    let entry = entry::choose(module, name)?;
    let (mut objections, edition) = entry::judge(module, name)?;
    if let Some(first) = objections.first_mut().filter(|_| !options.lenient) {
        *first =
            first.clone().with_note("no TOSA target accepts this; --lenient writes the model if a file can hold it");
    }
    let mut warnings = Diagnostics::verdict(objections, options.lenient)?;

    let mut writer = Writer::new(entry, edition);
    writer.write_main(entry)?;
    warnings.extend(std::mem::take(&mut writer.losses).remarks(entry));
    Ok(Serialized { bytes: writer.finish(entry)?, warnings })
}

impl<'m> Writer<'m> {
    fn new(entry: FuncOp<'m>, edition: SpecificationVersion) -> Self {
        Self {
            graphs: Vec::new(),
            graph_count: 0,
            graph_names: HashSet::new(),
            variables: HashMap::new(),
            variable_names: HashSet::new(),
            running: HashSet::from([entry.as_op().id()]),
            depth: 0,
            ops_left: entry.module().walk().count() + MOST_COPIED_OPS,
            size: 0,
            is_draft: edition > SpecificationVersion::V1_0,
            input_file: entry.emit_error("").position().map(|position| position.file.clone()),
            losses: Losses::default(),
        }
    }

    fn finish(mut self, entry: FuncOp<'m>) -> Result<Vec<u8>> {
        let Version { major, minor, patch, is_draft } = self.version(entry)?;
        let version = Table::default()
            .with(version::MAJOR, Field::I32(major))
            .with(version::MINOR, Field::I32(minor))
            .with(version::PATCH, Field::I32(patch))
            .with(version::DRAFT, Field::U8(is_draft.into()));
        // Some readers take the first region for the main one.
        self.graphs.sort_by_key(Graph::number);
        let has_data_outside = self.size > LARGEST_FLATBUFFER;
        let regions = self.graphs.into_iter().map(|graph| graph.into_region(has_data_outside));
        let root =
            Table::default().with(model::VERSION, Field::Table(version)).with(model::REGIONS, Field::tables(regions));
        root.into_file().ok_or_else(|| entry.emit_op_error("is past the size limit of 2 GiB, even without its weights"))
    }

    /// That of the file which the model came from, unless it has outgrown it.
    fn version(&self, entry: FuncOp<'m>) -> Result<Version> {
        let least = if self.is_draft { Version::V1_1_DRAFT } else { Version::V1_0 };
        let stated = entry.parent_op().and_then(|module| Some((module, module.attribute(FILE_VERSION)?)));
        let Some((module, stated)) = stated else { return Ok(least) };
        let Some(version) = stated.as_str().and_then(Version::parse) else {
            return Err(module.emit_error(format_args!("'{FILE_VERSION}' must be like \"1.0.0\", not {stated}")));
        };
        Ok(if version.is_known() && version.minor >= least.minor { version } else { least })
    }

    /// Counts bytes that `op` adds to the file.
    fn count(&mut self, op: OpRef<'_>, bytes: u128) -> Result<()> {
        self.size = self.size.saturating_add(bytes.try_into().unwrap_or(u64::MAX));
        ensure!(op, self.size <= LARGEST_FILE, "takes the file past the size limit of 4 GiB");
        Ok(())
    }
}

/// `name`, with a number after it if it is taken. `number` should differ from call to call.
fn free_name(name: &[u8], number: usize, is_taken: impl Fn(&[u8]) -> bool) -> Name {
    let mut name = name.to_vec();
    while is_taken(&name) {
        name.extend(format!("_{number}").bytes());
    }
    name.into()
}
