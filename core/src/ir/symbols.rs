//! Symbol tables.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use cranelift_entity::EntityRef;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::index::{OpIndex, RegionIndex};
use crate::base::short_bytes::Key;
use crate::definition::Traits;
use crate::ir::{Module, OpRef, Operation, Region, RegionRef};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// Anything, also outside this IR.
    Public,
    /// Only ops in its own symbol table.
    Private,
    /// Only ops in this IR.
    Nested,
}

impl<'m> OpRef<'m> {
    /// The first op called `name` directly in this op, if this op is a symbol table. It takes constant time.
    pub fn symbol(self, name: impl AsRef<[u8]>) -> Option<OpRef<'m>> {
        if self.is_stand_in() {
            return self.symbol_of_original(name.as_ref());
        }
        let region = self.symbol_region()?;
        match only_op(region) {
            Some(only) => (only.symbol_name() == Some(name.as_ref())).then_some(only),
            None => SymbolTable::of(region)?.find(self.module, name.as_ref()),
        }
    }

    /// Whether two of the symbols directly in this op have one name.
    pub(crate) fn has_clashing_symbols(self) -> bool {
        let region = self.symbol_region().filter(|&region| only_op(region).is_none());
        region.and_then(SymbolTable::of).is_some_and(|table| table.has_clash)
    }

    fn symbol_region(self) -> Option<RegionRef<'m>> {
        self.regions().find(|_| self.has(Traits::SYMBOL_TABLE))
    }

    /// This op if it is a symbol table, else the nearest one around it. An unregistered op with one region might be
    /// a table too, so the search ends there without a result.
    pub fn nearest_symbol_table(self) -> Option<OpRef<'m>> {
        let mut around = std::iter::once(self).chain(self.ancestors());
        around.find(|op| op.may_be_symbol_table()).filter(|op| op.has(Traits::SYMBOL_TABLE))
    }

    /// What its `sym_visibility` says.
    pub fn visibility(self) -> Visibility {
        match self.attribute("sym_visibility").and_then(|visibility| visibility.as_str()) {
            Some("private") => Visibility::Private,
            Some("nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    pub(crate) fn may_be_symbol_table(self) -> bool {
        self.has(Traits::SYMBOL_TABLE) || (!self.definition().is_registered() && self.regions().len() == 1)
    }
}

/// Most modules hold one function, and need no table.
fn only_op(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    let mut ops = region.ops();
    ops.next().filter(|_| ops.next().is_none())
}

/// A table for each region, made when first asked for. The editor keeps them up to date.
pub(crate) struct SymbolIndex(Vec<OnceLock<Box<SymbolTable>>>);

#[derive(Default)]
struct SymbolTable {
    hasher: DefaultHashBuilder,
    /// The first op of each name, with the hash of that name.
    entries: HashTable<(u64, OpIndex)>,
    has_clash: bool,
}

impl Module {
    /// To be called when `op` has come into its block, or has got its name.
    #[inline]
    pub(crate) fn add_symbol(&mut self, op: OpIndex) {
        self.update_table(op, SymbolTable::add);
    }

    /// To be called before `op` leaves its block, or loses its name.
    #[inline]
    pub(crate) fn remove_symbol(&mut self, op: OpIndex) {
        self.update_table(op, |table, op, name| {
            let entry = table.entries.find_entry(table.hasher.hash_one(Key(name)), |&(_, known)| known == op.index);
            if let Ok(entry) = entry {
                entry.remove();
            }
        });
    }

    /// Has the table of `region` made again when it is next asked for.
    pub(crate) fn forget_symbols_in(&mut self, region: RegionIndex) {
        self.table_slot(region).map(OnceLock::take);
    }

    #[inline]
    fn update_table(&mut self, op: OpIndex, update: fn(&mut SymbolTable, OpRef<'_>, &[u8])) {
        let view = self.symbols.get().map(|_| self.op_at(op)).filter(|view| view.symbol_name().is_some());
        let Some(region) = view.and_then(Operation::parent_region).map(|region| region.index) else { return };
        // Among ops of one name the first counts, which only a new table can tell.
        let Some(mut table) = self.table_slot(region).and_then(OnceLock::take).filter(|table| !table.has_clash) else {
            return;
        };
        update(&mut table, self.op_at(op), self.op_at(op).symbol_name().unwrap_or_default());
        if let Some(slot) = self.table_slot(region).filter(|_| !table.has_clash) {
            *slot = table.into();
        }
    }

    fn table_slot(&mut self, region: RegionIndex) -> Option<&mut OnceLock<Box<SymbolTable>>> {
        let SymbolIndex(tables) = self.symbols.get_mut()?;
        tables.resize_with(self.storage.regions.len(), OnceLock::new);
        tables.get_mut(region.index())
    }
}

impl SymbolTable {
    fn of(region: RegionRef<'_>) -> Option<&Self> {
        let count = region.module.storage.regions.len();
        let index = region.module.symbols.get_or_init(|| SymbolIndex((0..count).map(|_| OnceLock::new()).collect()));
        // A region that is newer than the index has no symbol, or the editor would have made room for it.
        Some(index.0.get(region.index.index())?.get_or_init(|| Box::new(Self::new(region))))
    }

    fn new(region: RegionRef<'_>) -> Self {
        let mut table = Self::default();
        for (op, name) in region.ops().filter_map(|op| Some((op, op.symbol_name()?))) {
            table.add(op, name);
        }
        table
    }

    fn add(&mut self, op: OpRef<'_>, name: &[u8]) {
        if self.find(op.module, name).is_some() {
            self.has_clash = true;
        } else {
            let hash = self.hasher.hash_one(Key(name));
            self.entries.insert_unique(hash, (hash, op.index), |&(hash, _)| hash);
        }
    }

    fn find<'m>(&self, module: &'m Module, name: &[u8]) -> Option<OpRef<'m>> {
        let hash = self.hasher.hash_one(Key(name));
        let is_it = |&(known, op): &(u64, OpIndex)| known == hash && module.op_at(op).symbol_name() == Some(name);
        self.entries.find(hash, is_it).map(|&(_, op)| module.op_at(op))
    }
}
