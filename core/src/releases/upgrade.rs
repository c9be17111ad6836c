//! Rewriting the ops of another release that have other operands, or that are gone.

use std::fmt::Display;
use std::ops::{Deref, DerefMut, RangeInclusive};

use hashbrown::HashMap;

use super::history::Kind;
use super::{Reading, Releases, Spellings, only};
use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, Type};
use crate::definition::OpDefinition;
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{BlockId, Module, OpId, OpRef, Operation, OperationState, ValueId};

/// An [`Editor`] that stands just before one op of another release, and is located like it.
///
/// Nothing has been verified. The ops before this one have been upgraded, and those in its regions have not.
pub struct Upgrade<'r, 'm> {
    editor: Editor<'m>,
    op: OpId,
    reading: &'r Reading,
    constants: HashMap<(BlockId, Attribute, Type), ValueId>,
    is_refused: bool,
}

/// Returns the errors.
pub(crate) fn upgrade_all(module: &mut Module, reading: &Reading) -> Vec<Diagnostic> {
    let ops: Vec<OpId> = module.walk().map(OpRef::id).collect();
    let (mut spellings, mut errors) = (Spellings::new(reading.release), Vec::new());
    let (editor, constants) = (module.edit(), HashMap::new());
    let mut upgrade = Upgrade { editor, op: ops[0], reading, constants, is_refused: false };
    for op in ops {
        (upgrade.op, upgrade.is_refused) = (op, false);
        if let Err(error) = upgrade.take_steps(&mut spellings) {
            let error = upgrade.editor.op(op).unwrap_or(upgrade.root()).place(error);
            errors.push(if upgrade.is_refused { error } else { reading.refute(error) });
        }
        if reading.is_given_up() {
            break;
        }
    }
    module.forget_indexes();
    errors
}

impl Upgrade<'_, '_> {
    /// The op in hand.
    pub fn subject(&self) -> Result<OpRef<'_>> {
        self.editor.op(self.op)
    }

    /// Whether the file is read as one of `releases`.
    pub fn is_in(&self, releases: Releases) -> bool {
        self.reading.is_in(releases)
    }

    /// Whether the release was stated, or the file has shown a sign of it. Without that, an op that only today's rules
    /// forbid is more likely a mistake in a current file, and a step should leave it to the verifier.
    pub fn is_release_established(&self) -> bool {
        self.reading.is_established()
    }

    /// The operands of the op, whose number must be among `counts`.
    pub fn operands(&self, counts: RangeInclusive<usize>) -> Result<Vec<ValueId>> {
        let op = self.subject()?;
        let (count, release) = (op.operands().len(), self.reading.release);
        crate::ensure!(op, counts.contains(&count), "cannot have {count} operands in MLIR {release}");
        Ok(op.operands().ids())
    }

    /// The type of the op's only result.
    pub fn result_type(&self) -> Result<Type> {
        let op = self.subject()?;
        crate::ensure!(op, op.results().len() == 1, "requires one result");
        Ok(op.result_at(0).ty())
    }

    /// Takes an attribute off the op, and gives what `read` makes of it.
    pub fn take<T>(&mut self, name: &str, read: impl FnOnce(&Attribute) -> Option<T>) -> Result<T> {
        let value = self.take_optional(name, read)?;
        value.ok_or_else(|| self.misfit(format_args!("needs '{name}'")))
    }

    /// The same, for an attribute that may be missing.
    pub fn take_optional<T>(&mut self, name: &str, read: impl FnOnce(&Attribute) -> Option<T>) -> Result<Option<T>> {
        let Some(value) = self.subject()?.attribute(name).cloned() else { return Ok(None) };
        if !self.subject()?.definition().is_inherent(name.into()) {
            self.reading.note_evidence();
        }
        self.editor.remove_attribute(self.op, name)?;
        read(&value).map(Some).ok_or_else(|| self.misfit(format_args!("cannot have {} as '{name}'", value.brief())))
    }

    /// Sets an attribute of the op, which a later step may take again.
    pub fn set(&mut self, name: &str, value: impl Into<Attribute>) -> Result<()> {
        self.editor.set_discardable_attribute(self.op, name, value)
    }

    /// Gives the op other operands, and erases the constants that only it has used.
    pub fn set_operands(&mut self, values: &[ValueId]) -> Result<()> {
        let old = self.subject()?.operands().ids();
        self.editor.set_operands(self.op, values)?;
        for value in old {
            let unused = self.value(value).ok().filter(|value| !value.is_used() && value.constant().is_some());
            if let Some(constant) = unused.and_then(|value| value.defining_op()).map(OpRef::id) {
                self.editor.erase(constant)?;
            }
        }
        Ok(())
    }

    /// A constant of the op's dialect. The ops of one block share those that are equal.
    pub fn constant(&mut self, value: Attribute, ty: Type) -> Result<ValueId> {
        let op = self.subject()?;
        let block = op.parent_block().ok_or_else(|| self.misfit("cannot be the root"))?.id();
        let key = (block, value, ty);
        if let Some(&known) = self.constants.get(&key).filter(|&&known| self.value(known).is_ok()) {
            return Ok(known);
        }
        let dialect = self.context().dialect(op.definition().dialect_name());
        let state = dialect.and_then(|dialect| dialect.materialize_constant(&key.1, ty));
        let state = state.ok_or_else(|| self.misfit(format_args!("cannot have a constant of type '{ty}'")))?;
        let constant = self.editor.insert(state)?;
        let constant = self.editor.op(constant)?.result_at(0).id();
        self.constants.insert(key, constant);
        Ok(constant)
    }

    /// Makes the op one of another kind, with all its parts. No further step is taken on it.
    pub fn redefine(&mut self, definition: &'static OpDefinition) -> Result<()> {
        self.subject()?;
        self.editor.redefine(self.op, definition);
        Ok(())
    }

    /// Puts a new op in the place of this one. It gets the discardable attributes, and the result types if it has none.
    pub fn replace(&mut self, mut state: OperationState) -> Result<OpId> {
        let op = self.subject()?;
        let discardable = op.attributes().into_iter().filter(|each| !op.definition().is_inherent(each.name()));
        discardable.for_each(|each| state.put(each.clone()));
        if state.result_types().is_empty() {
            state.add_result_types(op.results().types());
        }
        let count = op.results().len();
        let new = self.editor.insert(state)?;
        let results = self.editor.op(new)?.results().slice(..count).ids();
        self.editor.replace_op(self.op, &results).map(|()| new)
    }

    /// The error for an op that is valid in its release, and that nothing can stand for today.
    pub fn refuse(&mut self, reason: impl Display) -> Diagnostic {
        self.is_refused = true;
        self.reading.refuse(self.subject().map_or("", |op| op.name()), only(self.reading.release), reason)
    }

    /// The error for an op that is not as its release wrote it.
    pub fn misfit(&self, fault: impl Display) -> Diagnostic {
        let name = self.subject().map_or("", |op| op.name());
        Diagnostic::error(format_args!("'{name}' {fault} in MLIR {}", self.reading.release))
    }

    fn take_steps(&mut self, spellings: &mut Spellings) -> Result<()> {
        let Ok(op) = self.subject() else { return Ok(()) };
        let (definition, Some(spelling)) = (op.definition(), spellings.of(op)) else { return Ok(()) };
        let is_gone = self.context().op(definition.name()) != Some(definition);
        if is_gone {
            op.verify()?;
        }
        let is_in_hand = |this: &Self| this.subject().is_ok_and(|op| op.definition() == definition);
        for &(kind, _) in &spelling.kinds {
            if let (Kind::Upgraded(step), true) = (kind, is_in_hand(self)) {
                self.editor.locate_like(self.op)?.at(InsertionPoint::Before(self.op));
                step(self)?;
            }
        }
        if is_gone && is_in_hand(self) { Err(self.refuse("its dialect does not replace it")) } else { Ok(()) }
    }
}

impl<'m> Deref for Upgrade<'_, 'm> {
    type Target = Editor<'m>;

    fn deref(&self) -> &Editor<'m> {
        &self.editor
    }
}

impl DerefMut for Upgrade<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.editor
    }
}
