//! Symbol tables.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{OpRef, Operation, Region, Traits};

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
        let index = self.module.symbols.get_or_init(|| SymbolIndex::new(self.module.root()));
        let (name, module) = (name.as_ref(), self.module);
        let is_it = |&(table, op): &(u32, u32)| table == self.index && module.op_at(op).symbol_name() == Some(name);
        index.entries.find(index.hasher.hash_one((self.index, name)), is_it).map(|&(_, op)| module.op_at(op))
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

/// Every symbol of a module, as (table, op). The editor drops it when a symbol comes, goes or moves.
pub(super) struct SymbolIndex {
    hasher: DefaultHashBuilder,
    entries: HashTable<(u32, u32)>,
}

impl SymbolIndex {
    fn new(root: OpRef<'_>) -> Self {
        let (hasher, mut entries, module) = (DefaultHashBuilder::default(), HashTable::new(), root.module);
        let key = |&(table, op): &(u32, u32)| (table, module.op_at(op).symbol_name().unwrap_or_default());
        // Regions are far fewer than ops, and each leads to its op.
        let owners = module.storage.regions.iter().map(|region| module.op_at(region.op));
        for table in owners.filter(|op| op.has(Traits::SYMBOL_TABLE) && !op.is_erased()) {
            for symbol in table.region_at(0).ops().filter(|op| op.symbol_name().is_some()) {
                let new = (table.index, symbol.index);
                let hash = |entry: &(u32, u32)| hasher.hash_one(key(entry));
                entries.entry(hash(&new), |old| key(old) == key(&new), hash).or_insert(new);
            }
        }
        Self { hasher, entries }
    }
}
