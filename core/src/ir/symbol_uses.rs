//! Which ops refer to which symbols.

use hashbrown::HashMap;

use super::references::References;
use crate::definition::Traits;
use crate::ir::{OpId, OpRef, Operation};

/// The users of every symbol, found in one walk. It holds ids, so it can be kept across edits, which it does not follow.
#[derive(Clone, Debug, Default)]
pub struct SymbolUses(HashMap<OpId, Vec<OpId>>);

impl SymbolUses {
    /// Finds the references in `root` and all that is in it.
    pub fn new(root: OpRef<'_>) -> Self {
        let mut users: HashMap<OpId, Vec<OpId>> = HashMap::new();
        for user in root.walk() {
            for symbol in user.referenced_symbols() {
                let known = users.entry(symbol.id()).or_default();
                known.extend(Some(user.id()).filter(|user| known.last() != Some(user)));
            }
        }
        Self(users)
    }

    /// The ops that refer to `symbol`, each once, in the order of the text.
    pub fn users(&self, symbol: OpId) -> &[OpId] {
        self.0.get(&symbol).map_or(&[], Vec::as_slice)
    }
}

impl<'m> OpRef<'m> {
    /// The symbols that this op's own attributes, location and types refer to. `@outer::@inner` refers to both. In
    /// a dialect's attribute or type, all text that looks like a reference counts.
    pub fn referenced_symbols(self) -> Vec<OpRef<'m>> {
        References::default().new_in(self).iter().flat_map(|path| self.symbols_along(path)).collect()
    }

    /// The op for each name of a reference in this op, as far as they exist.
    pub(crate) fn symbols_along(self, path: &[impl AsRef<[u8]>]) -> impl Iterator<Item = OpRef<'m>> {
        // Nothing says where a dialect looks for a name that the nearest table lacks.
        let mut around = self.ancestors().filter(|op| op.has(Traits::SYMBOL_TABLE));
        let mut tables = around.next().into_iter().chain([self]).chain(around);
        let mut holder = path.first().and_then(|root| tables.find(|table| table.symbol(root).is_some()));
        path.iter().map_while(move |name| {
            holder = holder?.symbol(name);
            holder
        })
    }
}
