//! From a file to a module: a function for its main graph, and the variables before that.
//!
//! Offsets may lead to one table or string any number of times, so all that is read counts towards the expanded size
//! limit.

mod attributes;
mod graphs;
mod tables;
mod tensors;
mod variables;

use hashbrown::{HashMap, HashSet};
use mlirs_core::builtin::ModuleOp;
use mlirs_core::data::NamedAttribute;
use mlirs_core::load::Importer;
use mlirs_core::{
    Attribute, BlockId, Diagnostic, InsertionPoint, Op, OpId, Operation, OperationState, RegionId, Result, Type,
};
use mlirs_dialect_std::func::{FuncOp, ReturnOp};
use tables::Table;
use variables::Variable;

use super::names::{FILE_VERSION, TENSOR_NAME, shown};
use super::schema::{MAIN, Slot, Version, block, compatibility, has_identifier, model, region, version};

/// What a table counts for, besides its strings and lists: about the text that it becomes.
const TABLE_COST: usize = 48;

struct Reader<'r, 'm, 'b> {
    importer: &'r mut Importer<'m>,
    /// The body of the module.
    top: BlockId,
    /// Every block of the file, and which one a name stands for.
    blocks: Vec<Block<'b>>,
    by_name: HashMap<&'b [u8], usize>,
    /// How many graphs have been begun, and how many of those are not finished.
    graph_count: usize,
    depth: usize,
    variables: HashMap<&'b [u8], Variable<'b>>,
    /// The main function, which the variables go before.
    main: Option<OpId>,
}

struct Block<'b> {
    name: &'b [u8],
    table: Table<'b>,
    is_open: bool,
    was_read: bool,
}

pub(super) fn read_file(bytes: &[u8], importer: &mut Importer<'_>) -> Result<()> {
    if !has_identifier(bytes) {
        return Err(Diagnostic::error("this is not a .tosa file, which has 'TOSA' after its first four bytes"));
    }
    let root = Table::root(bytes)?;
    importer.seek(root.start);
    let version = Attribute::string(read_version(root)?.to_string());
    let module = OperationState::new(ModuleOp::DEFINITION).with_discardable_attribute(FILE_VERSION, version);
    let module = importer.insert(module.with_regions(1))?;
    let body = region_of(importer, module, 0)?;
    let top = importer.add_block(body, &[])?;

    let (blocks, by_name, variables) = Default::default();
    let mut reader = Reader { importer, top, blocks, by_name, graph_count: 0, depth: 0, variables, main: None };
    reader.find_blocks(root)?;
    reader.read_functions()
}

fn read_version(root: Table<'_>) -> Result<Version> {
    if !root.has(model::VERSION) {
        return Err(Diagnostic::error("the file states no version of TOSA"));
    }
    let table = root.table(model::VERSION)?;
    let number = |slot| table.i32(slot).map(|number| number.unwrap_or(-1));
    let (major, minor, patch) = (number(version::MAJOR)?, number(version::MINOR)?, number(version::PATCH)?);
    let stated = Version { major, minor, patch, is_draft: table.bool(version::DRAFT)?.unwrap_or(true) };
    // The first files left out a major version of 0.
    if major == 0 || (major == -1 && minor > 0) {
        let error = Diagnostic::error(format_args!(
            "this file is of TOSA 0.{minor}, whose operators have other numbers and attributes than those of TOSA 1.0"
        ));
        return Err(error.with_note("export it again for TOSA 1.0, or convert it to MLIR with the tools that wrote it"));
    }
    if !stated.is_known() {
        return Err(Diagnostic::error(format_args!("this file is of TOSA {stated}, and only 1.0 and 1.1 are read")));
    }
    // The known features are refused where they are used.
    const KNOWN_FEATURES: u64 = 0b111;
    let unknown = root.table(model::COMPATIBILITY)?.u64(compatibility::FEATURES)? & !KNOWN_FEATURES;
    if unknown != 0 {
        let number = unknown.trailing_zeros();
        return Err(Diagnostic::error(format_args!("this file needs feature {number} of a later .tosa format")));
    }
    Ok(stated)
}

impl<'b> Reader<'_, '_, 'b> {
    /// A graph is called by the name of its region. Older writers put all blocks in one, and call them by their own.
    fn find_blocks(&mut self, root: Table<'b>) -> Result<()> {
        for region in root.tables(model::REGIONS)? {
            let region = self.enter(region?)?;
            let (name, first) = (self.string(region, region::NAME)?, self.blocks.len());
            for table in region.tables(region::BLOCKS)? {
                let table = self.enter(table?)?;
                let name = self.string(table, block::NAME)?;
                self.blocks.push(Block { name, table, is_open: false, was_read: false });
            }
            let namesake = (first..self.blocks.len()).find(|&index| self.blocks[index].name == name);
            if first < self.blocks.len() && self.by_name.insert(name, namesake.unwrap_or(first)).is_some() {
                return Err(Diagnostic::error(format_args!("two regions are called {}", shown(name))));
            }
        }
        for (index, block) in self.blocks.iter().enumerate() {
            self.by_name.entry(block.name).or_insert(index);
        }
        Ok(())
    }

    /// A graph that nothing runs is kept as a private function.
    fn read_functions(&mut self) -> Result<()> {
        if self.blocks.is_empty() {
            return Err(Diagnostic::error("the file holds no graph"));
        }
        let main = self.by_name.get(MAIN).copied().unwrap_or_default();
        let mut functions = vec![(self.read_function(main)?, MAIN)];
        for index in 0..self.blocks.len() {
            if !self.blocks[index].was_read {
                let function = self.read_function(index)?;
                self.importer.set_attribute(function, "sym_visibility", Attribute::string("private"))?;
                functions.push((function, self.blocks[index].name));
            }
        }
        // Functions and variables are symbols of one module, and only the names of variables mean anything.
        let mut taken: HashSet<Vec<u8>> = self.variables.keys().map(|name| name.to_vec()).collect();
        for (function, name) in functions {
            let mut name = name.to_vec();
            while !taken.insert(name.clone()) {
                name.extend(format!("_{}", taken.len()).bytes());
                self.count(name.len())?;
            }
            self.importer.set_attribute(function, "sym_name", Attribute::string(name))?;
        }
        Ok(())
    }

    fn read_function(&mut self, block: usize) -> Result<OpId> {
        self.importer.seek(self.blocks[block].table.start);
        let function = OperationState::new(FuncOp::DEFINITION).with_regions(1);
        let function = self.importer.at(InsertionPoint::End(self.top)).insert(function)?;
        self.main.get_or_insert(function);
        let body = region_of(self.importer, function, 0)?;
        let ends = self.read_graph(block, body, ReturnOp::DEFINITION)?;

        let [inputs, outputs] = [&ends.inputs, &ends.outputs].map(|ends| ends.iter().map(|&(_, ty)| ty));
        let ty = Type::function(&inputs.collect::<Vec<_>>(), &outputs.collect::<Vec<_>>());
        self.importer.set_attribute(function, "function_type", Attribute::from_type(ty))?;
        for (attribute, ends) in [("arg_attrs", ends.inputs), ("res_attrs", ends.outputs)] {
            let named = |name| Attribute::dictionary(vec![NamedAttribute::new(TENSOR_NAME, Attribute::string(name))]);
            if !ends.is_empty() {
                let all = ends.into_iter().map(|(name, _)| named(name)).collect();
                self.importer.set_attribute(function, attribute, Attribute::array(all))?;
            }
        }
        Ok(function)
    }

    /// Counts a table, and places errors at it.
    fn enter(&mut self, table: Table<'b>) -> Result<Table<'b>> {
        self.importer.seek(table.start);
        self.count(TABLE_COST).map(|()| table)
    }

    fn string(&mut self, table: Table<'b>, slot: Slot) -> Result<&'b [u8]> {
        let string = table.string(slot)?;
        self.count(string.len()).map(|()| string)
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.importer.count_copy(bytes as u64)
    }
}

fn region_of(importer: &Importer<'_>, op: OpId, index: usize) -> Result<RegionId> {
    Ok(importer.op(op)?.region_at(index).id())
}
