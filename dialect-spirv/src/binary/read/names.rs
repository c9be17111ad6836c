//! Names. A binary's may be missing, or be given twice, so one that no symbol or struct can have is kept beside it.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::Name;
use mlirs_core::data::NamedAttribute;
use mlirs_core::{Attribute, OperationState, Result, Type};

use super::input::Instruction;
use crate::StructType;
use crate::binary::format::mark;

#[derive(Default)]
pub(super) struct Names {
    /// What each `OpName` says, until an op or a type has taken it.
    given: HashMap<u32, Vec<u8>>,
    /// The names that symbols are to have, if those are free.
    suggested: HashMap<u32, Vec<u8>>,
    members: HashMap<u32, HashMap<u32, Vec<u8>>>,
    /// The names by which a pipeline knows functions and graphs.
    entry_points: HashMap<u32, Vec<u8>>,
    references: HashMap<u32, Attribute>,
    symbols: HashSet<Vec<u8>>,
    structs: HashMap<Vec<u8>, (Type, StructNames)>,
}

#[derive(PartialEq)]
struct StructNames {
    given: Option<Vec<u8>>,
    members: HashMap<u32, Vec<u8>>,
}

impl Names {
    pub(super) fn note(&mut self, id: u32, name: Vec<u8>) {
        self.suggest(id, name.clone());
        self.given.insert(id, name);
    }

    pub(super) fn note_member(&mut self, mut instruction: Instruction<'_>) -> Result<()> {
        self.members.entry(instruction.word()?).or_default().insert(instruction.word()?, instruction.string()?);
        Ok(())
    }

    /// The attribute for the name of `id`, unless it has none or that is `implied`.
    #[inline]
    pub(super) fn take(&mut self, id: u32, implied: &[u8]) -> Option<NamedAttribute> {
        let name = self.given.remove(&id).filter(|name| name != implied)?;
        Some(NamedAttribute::new(mark::NAME, Attribute::string(name)))
    }

    /// The ids whose names nothing has taken, in order.
    pub(super) fn left(&self) -> Vec<u32> {
        let mut ids = Vec::from_iter(self.given.keys().copied());
        ids.sort_unstable();
        ids
    }

    /// Gives the op of `id` the symbol that `reference` names.
    pub(super) fn with_symbol(&mut self, state: OperationState, id: u32, reference: &Attribute) -> OperationState {
        let symbol = reference.as_flat_symbol_ref().unwrap_or_default();
        let name = self.take(id, symbol).into_iter();
        let state = name.fold(state, |state, name| state.with_attribute(name.name(), name.into_value()));
        state.with_attribute("sym_name", Attribute::string(symbol))
    }

    fn suggest(&mut self, id: u32, name: Vec<u8>) {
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
        self.suggested.contains_key(&id) || self.members.contains_key(&id)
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
        let names =
            StructNames { given: self.given.remove(&id), members: self.members.remove(&id).unwrap_or_default() };
        let is_taken =
            |name: &[u8]| self.structs.get(name).is_some_and(|(ty, known)| *ty != make(name) || *known != names);
        let name = with_suffix(name, id as usize, is_taken);
        self.structs.entry_ref(&name[..]).or_insert_with(|| (make(&name), names)).0
    }

    /// What the types of structs cannot hold of their names.
    pub(super) fn of_structs(&self) -> Option<Attribute> {
        let describe = |(name, (ty, names)): (&Vec<u8>, &(Type, StructNames))| {
            let count = ty.downcast().map_or(0, |it: &StructType| it.members().len() as u32);
            let member = |index| names.members.get(&index).map_or_else(Attribute::unit, Attribute::string);
            let members = (!names.members.is_empty()).then(|| Attribute::array((0..count).map(member).collect()));
            let given = names.given.as_ref().filter(|given| *given != name).map(Attribute::string);
            let fields = [(mark::MEMBERS, members), (mark::TRUE_NAME, given)].into_iter();
            let fields = Vec::from_iter(fields.filter_map(|(key, value)| Some(NamedAttribute::new(key, value?))));
            (!fields.is_empty()).then(|| NamedAttribute::new(Name::new(name), Attribute::dictionary(fields)))
        };
        let all = Vec::from_iter(self.structs.iter().filter_map(describe));
        (!all.is_empty()).then(|| Attribute::dictionary(all))
    }
}

fn with_suffix(mut name: Vec<u8>, suffix: usize, is_taken: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    while is_taken(&name) {
        name.extend(format!("_{suffix}").bytes());
    }
    name
}
