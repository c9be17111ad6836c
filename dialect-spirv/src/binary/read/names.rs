//! Names for symbols and structs. A binary's names are only hints: they may be missing, or be given twice.

use hashbrown::{HashMap, HashSet};
use mlirs_core::{Attribute, Result, Type};

use super::input::Instruction;

#[derive(Default)]
pub(super) struct Names {
    suggested: HashMap<u32, Vec<u8>>,
    /// The names by which a pipeline knows functions and graphs.
    entry_points: HashMap<u32, Vec<u8>>,
    references: HashMap<u32, Attribute>,
    symbols: HashSet<Vec<u8>>,
    structs: HashMap<Vec<u8>, Type>,
}

impl Names {
    pub(super) fn suggest(&mut self, id: u32, name: Vec<u8>) {
        if !name.is_empty() {
            self.suggested.insert(id, name);
        }
    }

    /// `instruction` is at the function. That takes the name of its entry point, ahead of any other symbol.
    pub(super) fn note_entry_point(&mut self, mut instruction: Instruction<'_>) -> Result<()> {
        let (id, name) = (instruction.word()?, instruction.string()?);
        if *self.entry_points.entry(id).or_insert_with(|| name.clone()) != name {
            return Err(instruction.error("gives its function a second name, and the spirv dialect can hold only one"));
        }
        self.suggest(id, name);
        self.reference(id, "fn");
        Ok(())
    }

    /// The name of `id` as an entry point, if its symbol has another.
    pub(super) fn other_entry_name(&self, id: u32) -> Option<Attribute> {
        let symbol = self.references.get(&id)?.as_flat_symbol_ref()?;
        self.entry_points.get(&id).filter(|name| *name != symbol).map(Attribute::string)
    }

    /// A reference to the symbol of `id`. One without a name is called after its `kind`.
    pub(super) fn reference(&mut self, id: u32, kind: &str) -> Attribute {
        if let Some(known) = self.references.get(&id) {
            return known.clone();
        }
        let reference = self.new_reference(id, kind);
        self.references.insert(id, reference.clone());
        reference
    }

    /// As [`reference`](Self::reference), for one of the several symbols that `id` may need.
    pub(super) fn new_reference(&mut self, id: u32, kind: &str) -> Attribute {
        let name = self.suggested.remove(&id).unwrap_or_else(|| format!("spirv_{kind}_{id}").into());
        let name = with_suffix(name, self.symbols.len(), |name| self.symbols.contains(name));
        let reference = Attribute::symbol_ref(&name);
        self.symbols.insert(name);
        reference
    }

    pub(super) fn is_named(&self, id: u32) -> bool {
        self.suggested.contains_key(&id)
    }

    /// The struct that `make` gives for the first name that no other struct has.
    pub(super) fn name_struct(&mut self, id: u32, make: impl Fn(&[u8]) -> Type) -> Type {
        let mut name = self.suggested.remove(&id).unwrap_or_else(|| format!("spirv_struct_{id}").into());
        // MLIR reads only a bare word here.
        name.iter_mut()
            .filter(|byte| !byte.is_ascii_alphanumeric() && !b"$.".contains(byte))
            .for_each(|byte| *byte = b'_');
        if name.first().is_some_and(|first| !first.is_ascii_alphabetic() && *first != b'_') {
            name.insert(0, b'_');
        }
        let name =
            with_suffix(name, id as usize, |name| self.structs.get(name).is_some_and(|&known| known != make(name)));
        *self.structs.entry_ref(&name[..]).or_insert_with(|| make(&name))
    }
}

/// The `sym_name` that a reference names.
pub(super) fn symbol_name(reference: &Attribute) -> Attribute {
    Attribute::string(reference.as_flat_symbol_ref().unwrap_or_default())
}

fn with_suffix(mut name: Vec<u8>, suffix: usize, is_taken: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    while is_taken(&name) {
        name.extend(format!("_{suffix}").bytes());
    }
    name
}
