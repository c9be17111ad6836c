//! What a release cannot express.

use hashbrown::HashMap;

use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, AttributeKind, Type, Writer};
use crate::definition::{Context, OpDefinition};
use crate::ir::{Module, OpRef, Operation, Region};
use crate::numeric::FloatKind;
use crate::releases::{CURRENT, Certainty, History, Reading, Spellings};
use crate::text::ParseOptions;
use crate::text::read::{FileState, Reader};

struct Judge<'m> {
    context: &'m Context,
    spellings: Spellings,
    /// What the dialects add to MLIR's is an objection only if the release is named.
    certainty: Certainty,
    /// For each kind of op, whether it is added, and whether some of its rules are.
    additions: HashMap<&'static OpDefinition, (bool, bool)>,
    types: HashMap<Type, Result<()>>,
    attributes: HashMap<&'m Attribute, Result<()>>,
}

/// An error for each op that `release` cannot express.
pub(super) fn all(module: &Module, release: u32, certainty: Certainty) -> Vec<Diagnostic> {
    let (context, spellings) = (module.context(), Spellings::new(release));
    let (additions, types, attributes) = Default::default();
    let mut judge = Judge { context, spellings, certainty, additions, types, attributes };
    let objection = |op| {
        let reason = judge.op(op).err()?;
        Some(op.emit_op_error(format_args!("cannot be written for MLIR {release}: {}", reason.message())))
    };
    module.walk().filter_map(objection).collect()
}

/// Whether `module` has what only a release after the current one has.
pub(super) fn is_newer(module: &Module) -> bool {
    if module.input_release() > Some(CURRENT) {
        return !all(module, CURRENT, Certainty::Presumed).is_empty();
    }
    let mut spellings = Spellings::new(CURRENT);
    module.walk().any(|op| spellings.of(op).is_some_and(|spelling| spelling.check(op).is_err()))
}

impl<'m> Judge<'m> {
    fn op(&mut self, op: OpRef<'m>) -> Result<()> {
        self.spellings.of(op).map_or(Ok(()), |spelling| spelling.check(op))?;
        if self.certainty == Certainty::Named {
            self.additions(op)?;
        }
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments().types());
        op.results().types().chain(arguments).try_for_each(|ty| self.ty(ty))?;
        // The release may store an op's own attribute in another form, which has been judged.
        let spelling = self.spellings.of(op).cloned();
        let is_plain = |name| spelling.as_ref().is_none_or(|spelling| !spelling.has_other_form(name));
        op.attributes()
            .into_iter()
            .filter(|each| is_plain(each.name()))
            .try_for_each(|each| self.attribute(each.value()))
    }

    fn additions(&mut self, op: OpRef<'m>) -> Result<()> {
        let (kind, release) = (op.definition(), self.spellings.release);
        let Some(dialect) = self.context.dialect(kind.dialect_name()) else { return Ok(()) };
        let ask = || (History::is_added(kind, dialect, release), History::has_added_rules(kind, dialect, release));
        match *self.additions.entry(kind).or_insert_with(ask) {
            (true, _) => Err(Diagnostic::error("it has no such op")),
            (_, true) => op.fits_rules_of(release),
            _ => Ok(()),
        }
    }

    fn ty(&mut self, ty: Type) -> Result<()> {
        let (context, release, certainty) = (self.context, self.spellings.release, self.certainty);
        self.types.entry(ty).or_insert_with(|| read_back(|writer| writer.ty(ty), context, release, certainty)).clone()
    }

    fn attribute(&mut self, attribute: &'m Attribute) -> Result<()> {
        let (context, release, certainty) = (self.context, self.spellings.release, self.certainty);
        match attribute.kind() {
            AttributeKind::Array(_) | AttributeKind::Dictionary(_) | AttributeKind::Dialect(_) => {
                let judge = || read_back(|writer| writer.attribute(attribute), context, release, certainty);
                self.attributes.entry(attribute).or_insert_with(judge).clone()
            }
            AttributeKind::DenseElements(dense) if dense.has_stand_ins() && release <= CURRENT => {
                Err(Diagnostic::error(format_args!("it has no numbers as elements of '{}'", dense.ty().element_type())))
            }
            _ => attribute.as_type().or(attribute.ty()).map_or(Ok(()), |ty| self.ty(ty)),
        }
    }
}

/// Only a dialect knows what is inside its types and attributes, so their text is read as the release would read it.
fn read_back(print: impl FnOnce(&mut Writer), context: &Context, release: u32, certainty: Certainty) -> Result<()> {
    let mut writer = Writer::for_release(release);
    print(&mut writer);
    let text = writer.into_string();
    if !text.contains(['!', '#']) && !text.contains(FloatKind::F8E5M3FNU.name()) {
        return Ok(());
    }
    let options = ParseOptions::default().allow_unregistered_dialects(true);
    let read = |reading: &Reading| {
        let file = FileState::new(text.as_bytes(), reading);
        Reader::new(&file, &text, context, &options).parse_attribute(None).map(drop)
    };
    let reading = Reading::new(context, release, certainty);
    // What cannot be read out of its file in any release says nothing about this one.
    let is_due_to_release =
        || reading.is_refuted() || read(&Reading::new(context, CURRENT, Certainty::Presumed)).is_ok();
    read(&reading).err().filter(|_| is_due_to_release()).map_or(Ok(()), Err)
}
